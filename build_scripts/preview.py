"""Serves the built site on this machine."""

import contextlib
import tempfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from build_scripts.errors import BuildError
from build_scripts.site import build_site


class QuietHandler(SimpleHTTPRequestHandler):
    # Windows takes media types from its registry, where scripts are sometimes plain text.
    extensions_map = {".js": "text/javascript", ".css": "text/css"}  # noqa: RUF012

    def log_message(self, format: str, *args: Any) -> None:
        pass


def serve(port: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch) / "site"
        try:
            server = ThreadingHTTPServer(("127.0.0.1", port), partial(QuietHandler, directory=str(site)))
        except (OSError, OverflowError) as error:
            raise BuildError(f"Port {port} cannot be used ({error}). Choose another with --port.") from error
        with server, contextlib.suppress(KeyboardInterrupt):
            build_site(site)
            print(f"Serving at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)", flush=True)
            server.serve_forever()
