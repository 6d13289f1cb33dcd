"""Modules that are imported as Python starts in the browser, and never used there."""

from pathlib import Path

from build_scripts.paths import files_under

# For these an empty module is not enough. Each file says why the original is not needed.
STAND_INS = Path(__file__).parent / "stand_ins"

# Every name in these becomes None. trim.py fails the build if pycore uses one of NumPy's, but cannot see a use inside
# NumPy: before adding a module, search NumPy for its names.
EMPTIED = [
    "asyncio/__init__.py",  # with sockets, TLS and subprocesses; nothing here awaits
    "ipaddress.py",  # for `urlsplit`
    "jinja2/bccache.py",  # templates come compiled
    "jinja2/compiler.py",
    "jinja2/lexer.py",
    "jinja2/parser.py",
    "numpy/_core/_add_newdocs.py",
    "numpy/_core/_add_newdocs_scalars.py",
    "numpy/_core/records.py",
    "numpy/lib/_arraypad_impl.py",
    "numpy/lib/_arrayterator_impl.py",
    "numpy/lib/_histograms_impl.py",
    "numpy/lib/_npyio_impl.py",
    "numpy/lib/_polynomial_impl.py",
    "numpy/lib/format.py",
    "numpy/lib/scimath.py",
    "numpy/linalg/__init__.py",  # LAPACK, a fifth of the download
    "pickle.py",  # for `ndarray.dump`
    "platform.py",  # for `numpy.show_runtime`
]
_EMPTY = b"""
__all__ = []
def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
"""


def replacements() -> dict[str, bytes]:
    """Sources by the path of the module that each replaces."""
    written = {path.relative_to(STAND_INS).as_posix(): path.read_bytes() for path in files_under(STAND_INS)}
    return dict.fromkeys(EMPTIED, _EMPTY) | written
