"""Builds the whole site into one folder."""

import shutil
import tempfile
from pathlib import Path

from build_scripts.errors import BuildError
from build_scripts.mkdocs_glue import build_language, folder_of
from pycore.locales import LANGUAGES

# Marks a folder as this command's own, which it may therefore replace.
MARKER = ".longrun-site"


def build_site(out: Path, site_url: str | None = None) -> None:
    """Builds beside `out` and swaps at the end, so a failed build leaves the previous one whole."""
    out = out.resolve()
    if out.exists() and not (out.is_dir() and ((out / MARKER).exists() or not any(out.iterdir()))):
        raise BuildError(f"{out} holds files that `longrun build` did not write. Choose a new or an empty folder.")
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=".longrun-") as scratch:
        draft = Path(scratch) / "site"
        # The root goes first, since MkDocs empties the folder that it builds into.
        for lang in sorted(LANGUAGES, key=folder_of):
            build_language(lang, draft, site_url)
        _remove_unused(draft)
        (draft / MARKER).write_text("`longrun build` replaces this folder whole.\n", encoding="utf-8")
        (draft / ".nojekyll").touch()
        if out.exists():
            out.rename(Path(scratch) / "previous")
        shutil.move(draft, out)


def _remove_unused(site: Path) -> None:
    """Material copies its source maps, and search support for dozens of languages."""
    needed = {f"lunr.{part}.min.js" for part in (*LANGUAGES, "stemmer.support", "multi")}
    for path in list(site.rglob("*")):
        if path.is_file() and (
            path.suffix == ".map" or ("lunr" in path.relative_to(site).parts and path.name not in needed)
        ):
            path.unlink()
