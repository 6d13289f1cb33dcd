"""The worker writes every file itself, so Pyodide's installer is needed only for the paths that it names."""

from pathlib import Path

SITE_PACKAGES = Path("/lib/python3.14/site-packages")
DSO_DIR = Path("/usr/lib")


def init_loaded_packages() -> None:
    pass
