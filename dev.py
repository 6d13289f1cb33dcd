"""Sets the project up in .venv and runs one task. It needs only Python and Node.

python dev.py serve [--port N]     build the site and serve it
python dev.py build [--out DIR]    write the site to a folder
python dev.py test [PYTEST ARGS]   run every test, those in a browser too
python dev.py quick [PYTEST ARGS]  run the core's tests, in about a minute
python dev.py bench [SECTION ...]  measure speed and memory in Chromium
python dev.py check                run the linters and the type checkers
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
PIP: list[str | Path] = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
# There while packages are being installed. One that was cut off half-written can pass with pip for a whole one.
UNFINISHED = VENV / "unfinished"
# The files go to the cores whole, since a file's tests share tabs, and in the order that tests/conftest.py gives.
PYTEST: list[str | Path] = [
    PYTHON,
    "-m",
    "pytest",
    "-n",
    "auto",
    "--maxprocesses=6",
    "--dist=loadfile",
    "--no-loadscope-reorder",
]
SETTINGS = {
    "PYTHONUTF8": "1",
    # NumPy's idle threads spin, on cores that the other test processes need.
    "OPENBLAS_NUM_THREADS": "1",
    # Containers often set it, and every process that a test starts would then compile all that it imports.
    "PYTHONDONTWRITEBYTECODE": "",
}
CORE_TESTS = ["tests/pycore", "--ignore-glob=*/test_any_*.py", "-k", "not test_any_", "-m", "not slow"]


def run(*command: str | Path, cwd: Path | None = ROOT) -> None:
    status = subprocess.run(command, cwd=cwd, env=os.environ | SETTINGS, check=False).returncode
    if status:
        sys.exit(status)


def node_program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"This needs Node.js 20 or newer, and `{name}` is not on PATH.")


def digest(*sources: Path) -> str:
    return hashlib.sha256(b"".join([bytes(ROOT), *(source.read_bytes() for source in sources)])).hexdigest()


def is_stamped(stamp: Path, wanted: str) -> bool:
    return stamp.exists() and stamp.read_text(encoding="utf-8") == wanted


def has_pip() -> bool:
    command: list[str | Path] = [PYTHON, "-m", "pip", "--version"]
    return PYTHON.exists() and subprocess.run(command, capture_output=True, check=False).returncode == 0


def set_up_python(group: str) -> None:
    lock, stamp = ROOT / "requirements" / f"{group}.txt", VENV / f"{group}.stamp"
    wanted = digest(lock, ROOT / "pyproject.toml")
    if PYTHON.exists() and is_stamped(stamp, wanted) and not UNFINISHED.exists():
        return
    print(f"Installing what {lock.name} lists. This happens once.", flush=True)
    if UNFINISHED.exists() or not has_pip():
        # The interpreter goes first, so that an interrupted clearing cannot pass for a working environment.
        PYTHON.unlink(missing_ok=True)
        # A copied interpreter does not find its library under uv's, mise's and some Homebrew Pythons.
        venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=True)
    UNFINISHED.touch()
    run(*PIP, "--require-hashes", "--requirement", lock)
    run(*PIP, "--no-deps", "--no-build-isolation", "--editable", ROOT)
    stamp.write_text(wanted, encoding="utf-8")
    UNFINISHED.unlink()


def set_up_node() -> None:
    stamp, wanted = ROOT / "node_modules" / ".stamp", digest(ROOT / "package-lock.json")
    if is_stamped(stamp, wanted):
        return
    print("Installing what package-lock.json lists. This happens once.", flush=True)
    stamp.unlink(missing_ok=True)
    run(node_program("npm"), "ci")
    stamp.write_text(wanted, encoding="utf-8")


def check() -> None:
    set_up_python("dev")
    set_up_node()
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")
    run(PROGRAMS / "lint-imports")
    run(node_program("npx"), "--no", "--", "biome", "ci", "--error-on-warnings")
    run(node_program("npx"), "--no", "--", "tsc")


def main(task: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Longrun needs Python 3.11 or newer.")
    if task in {"serve", "build"}:
        set_up_python("site")
        run(PROGRAMS / "longrun", task, *arguments, cwd=None)
    elif task in {"test", "bench"}:
        set_up_python("dev")
        set_up_node()
        run(PYTHON, "-m", "tests.support.browsers")
        run(*(PYTEST if task == "test" else [PYTHON, "-m", "tests.benchmarks"]), *arguments)
    elif task == "quick":
        set_up_python("dev")
        run(*PYTEST, *CORE_TESTS, *arguments)
    elif task == "check":
        check()
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
