"""The examples in docstrings, the README and the manual run, and give what they show."""

import doctest
import importlib
import re
import shutil
import subprocess
import sys

import pytest

from build_scripts.paths import PROJECT, PYCORE

WITH_EXAMPLES = [path for path in sorted(PYCORE.rglob("*.py")) if ">>> " in path.read_text(encoding="utf-8")]


def test_both_public_functions_have_an_example():
    assert {"runner", "description"} <= {path.stem for path in WITH_EXAMPLES}


@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=lambda path: path.stem)
def test_a_docstring(path):
    module = importlib.import_module(".".join(path.relative_to(PYCORE.parent).with_suffix("").parts))
    failed, tried = doctest.testmod(module)
    assert (failed, tried > 0) == (0, True)


def test_the_readme():
    text = (PROJECT / "README.md").read_text(encoding="utf-8").replace("```", "")
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "README", None, 0))
    assert (failed, tried > 0) == (0, True)


@pytest.mark.slow
def test_the_manuals_new_calculator_passes_its_own_test(tmp_path):
    page = (PROJECT / "docs/manual/adding-a-calculator.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)^```", page, re.MULTILINE | re.DOTALL))
    assert len(files) == 4
    shutil.copytree(PYCORE, tmp_path / "pycore")
    for name, source in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source, encoding="utf-8")
    done = subprocess.run([sys.executable, "-m", "pytest", "tests"], cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout.decode(errors="replace")
