"""Where the sources are, and where downloads and intermediate results are kept."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from platformdirs import user_cache_path

import pycore

PYCORE = Path(pycore.__file__).parent
BUILD_SCRIPTS = Path(__file__).parent
# The config, the pages, the templates and the npm manifests: beside the code in a checkout, and inside it in a wheel.
PROJECT = BUILD_SCRIPTS / "project" if (BUILD_SCRIPTS / "project").is_dir() else BUILD_SCRIPTS.parent
SITE_TEMPLATES = PROJECT / "site_templates"


def files_under(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)


def fingerprint(parts: Iterable[Path | str | bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        content = part.name.encode() + part.read_bytes() if isinstance(part, Path) else part
        digest.update(hashlib.sha256(content.encode() if isinstance(content, str) else content).digest())
    return digest.hexdigest()[:12]


def cached(name: str, inputs: Iterable[Path | str | bytes], make: Callable[[Path], None]) -> Path:
    """A folder that `make` fills once for these inputs. It appears whole or not at all, even if builds overlap."""
    shelf = Path(os.environ.get("LONGRUN_CACHE") or user_cache_path("longrun", appauthor=False)).resolve() / name
    folder = shelf / fingerprint(inputs)
    if not folder.exists():
        shelf.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=shelf, prefix=".") as scratch:
            draft = Path(scratch) / "draft"
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():
                    raise
    folder.touch()
    _keep_latest(shelf)
    return folder


def _keep_latest(shelf: Path, count: int = 8) -> None:
    entries = sorted(shelf.glob("[!.]*"), key=lambda entry: entry.stat().st_mtime, reverse=True)
    for stale in entries[count:]:
        shutil.rmtree(stale, ignore_errors=True)
