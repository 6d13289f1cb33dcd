import pytest

from build_scripts.errors import BuildError
from build_scripts.output import replacing


def build(out, *names, fault=None):
    with replacing(out) as draft:
        draft.mkdir()
        for name in names:
            (draft / name).write_text("built", encoding="utf-8")
        if fault:
            raise fault


def listing(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != ".longrun-site")


def test_a_rebuild_drops_its_old_files_and_keeps_the_owners(tmp_path):
    build(tmp_path, "index.html", "old.html")
    (tmp_path / "CNAME").touch()
    build(tmp_path, "index.html", "new.html")
    assert listing(tmp_path) == ["CNAME", "index.html", "new.html"]


def test_a_failed_build_leaves_the_previous_one_and_nothing_of_its_own(tmp_path):
    build(tmp_path, "old.html")
    with pytest.raises(KeyboardInterrupt):
        build(tmp_path, "new.html", fault=KeyboardInterrupt())
    assert listing(tmp_path) == ["old.html"]


def test_a_new_page_does_not_overwrite_the_owners_file(tmp_path):
    build(tmp_path, "index.html")
    (tmp_path / "notes.html").write_text("mine", encoding="utf-8")
    with pytest.raises(BuildError, match=r"notes\.html"):
        build(tmp_path, "index.html", "notes.html")
    assert (tmp_path / "notes.html").read_text(encoding="utf-8") == "mine"


def test_a_file_is_not_taken_for_a_folder(tmp_path):
    (tmp_path / "site").touch()
    with pytest.raises(BuildError, match="did not write"):
        build(tmp_path / "site")
