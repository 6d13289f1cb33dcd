"""Runs the scripts of this folder under Node, with the npm packages installed in the cache."""

import json
import re
import shutil
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from build_scripts.errors import BuildError
from build_scripts.paths import PROJECT, cached

OLDEST_NODE = 20
SCRIPTS = Path(__file__).parent
MANIFESTS = [PROJECT / "package.json", PROJECT / "package-lock.json"]


def run(command: Sequence[str | Path], purpose: str, *, cwd: Path | None = None, stdin: str = "") -> str:
    done = subprocess.run(
        command, cwd=cwd, input=stdin, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode:
        said = (done.stderr or done.stdout).strip().splitlines()[-30:]
        raise BuildError("\n".join([f"Could not {purpose}.", *said]))
    return done.stdout


@cache
def program(name: str) -> str:
    node, found = shutil.which("node"), shutil.which(name)
    if not node or not found:
        raise BuildError(
            f"Building the site needs Node.js {OLDEST_NODE} or newer with npm, and `{name}` is not on PATH."
        )
    version = run([node, "--version"], "start Node.js").strip()
    if int(re.findall(r"\d+", version)[0]) < OLDEST_NODE:
        raise BuildError(f"Building the site needs Node.js {OLDEST_NODE} or newer, and this is {version}.")
    return found


@cache
def node_modules() -> Path:
    def install(folder: Path) -> None:
        for manifest in MANIFESTS:
            shutil.copyfile(manifest, folder / manifest.name)
        command = [program("npm"), "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
        run(command, "download the npm packages. The first build needs a network connection", cwd=folder)

    program("node")
    return cached("npm", MANIFESTS, install) / "node_modules"


def run_script(name: str, request: dict[str, Any], purpose: str) -> Any:
    """Each script reads one JSON request on standard input and writes one JSON reply."""
    asked = json.dumps(request | {"modules": node_modules()}, default=str)
    return json.loads(run([program("node"), SCRIPTS / f"{name}.mjs"], purpose, stdin=asked))
