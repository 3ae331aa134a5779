import pytest

from tankards.site.cache import cached


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "tankards"


def test_a_step_runs_once_for_each_set_of_inputs():
    seen = []
    for content in (b"one", b"one", b"two"):
        cached("step", {"in": content}, lambda folder: seen.append((folder / "in").read_bytes()))
    assert seen == [b"one", b"two"]


def test_a_failed_step_leaves_nothing_behind(cache):
    with pytest.raises(ZeroDivisionError):
        cached("step", {"in": b""}, lambda _: 1 / 0)
    assert list(cache.iterdir()) == []


def test_a_build_that_is_overtaken_uses_the_other_builds_result(cache):
    def overtaken(_):
        cached("step", {"in": b""}, lambda folder: (folder / "out").write_text("first"))

    folder = cached("step", {"in": b""}, overtaken)
    assert (folder / "out").read_text() == "first"
    assert list(cache.iterdir()) == [folder]
