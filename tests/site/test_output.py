import pytest

from tankards.site.build.output import RECORD, write_site
from tankards.site.errors import SiteError


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_rebuild_removes_its_own_old_files_and_no_others(tmp_path):
    (tmp_path / "CNAME").write_bytes(b"mine")
    write_site({"a-1/x": b"1", "b-1/x": b"1", "app-1.zip": b"1", "index.html": b"1"}, tmp_path)
    (tmp_path / "b-1/notes").write_bytes(b"mine")
    (tmp_path / "app-0.zip").write_bytes(b"mine")

    write_site({"app-2.zip": b"2", "index.html": b"2"}, tmp_path)

    assert contents(tmp_path) == {
        "CNAME": b"mine",
        "app-0.zip": b"mine",
        "b-1/notes": b"mine",
        "app-2.zip": b"2",
        "index.html": b"2",
    }
    assert not (tmp_path / "a-1").exists()


def test_someone_elses_index_page_stops_the_build_before_it_writes(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(SiteError, match=r"index\.html was not written by tankards"):
        write_site({"app-1.zip": b"1", "index.html": b"1"}, tmp_path)
    assert contents(tmp_path) == {"index.html": b"mine"}


def test_a_damaged_record_cannot_reach_outside_the_folder(tmp_path):
    (tmp_path / "diary").write_bytes(b"mine")
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / RECORD).write_text(f"../diary\n\n{tmp_path / 'diary'}\n")
    write_site({"index.html": b"1"}, tmp_path / "site")
    assert contents(tmp_path) == {"diary": b"mine", "site/index.html": b"1"}
