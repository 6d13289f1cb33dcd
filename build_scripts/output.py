"""Puts a finished build in the place of the previous one, and touches nothing that a build did not write."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from build_scripts.errors import BuildError

# Lists what the last build put into the folder, one name to a line.
MARKER = ".longrun-site"


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """Gives a draft folder to fill, so that a failed build leaves `out` whole. A CNAME or .git added since stays."""
    previous = _written_before(out)
    out.mkdir(parents=True, exist_ok=True)
    # Inside `out`, which is then the only place that has to be writable, and is on the same disk for renaming.
    with tempfile.TemporaryDirectory(dir=out, prefix=f"{MARKER}-") as scratch:
        draft, discarded = Path(scratch, "draft"), Path(scratch, "discarded")
        yield draft
        names = {path.name for path in draft.iterdir()}
        if taken := sorted(name for name in names - previous if (out / name).exists()):
            raise BuildError(f"{out} holds {', '.join(taken)}, which `longrun build` did not write. Move that away.")
        discarded.mkdir()
        for name in previous:
            (out / name).rename(discarded / name)
        (out / MARKER).write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")
        for name in names:
            (draft / name).rename(out / name)


def _written_before(out: Path) -> set[str]:
    if not out.exists():
        return set()
    if out.is_dir():
        present = {path.name for path in out.iterdir() if not path.name.startswith(MARKER)}
        if (out / MARKER).is_file():
            return present & set((out / MARKER).read_text(encoding="utf-8").splitlines())
        if not present:
            return set()
    raise BuildError(f"{out} holds files that `longrun build` did not write. Choose a new or an empty folder.")
