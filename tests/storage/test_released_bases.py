"""A short link opens whole in every later release, so a released base never changes or goes."""

import json

import pytest

import freeze_format
from freeze_bases import SAMPLE_LINKS, campaign_of, keep_bases, sample_copy, unkept
from support.table import AVATAR, TANKARDS
from tankards.site.build.bases import RELEASED, released_bases
from tankards.site.errors import SiteError
from tankards.storage.exchange import links, short_links
from tankards.storage.formats import FORMAT

SAMPLES = json.loads(SAMPLE_LINKS.read_text("utf-8"))
BASES = released_bases()
FIRST = ("avatar-86db8adfebcd", "tankards-dcd5c640e03e")


def test_every_released_base_is_still_there():
    assert BASES.keys() == SAMPLES.keys()
    assert [BASES[name].format for name in FIRST] == [1, 1]


@pytest.mark.parametrize("name", SAMPLES)
def test_the_link_that_was_made_when_a_base_was_released_opens_whole(name):
    link = links.decode(SAMPLES[name])
    assert link.base == name
    assert short_links.complete(link, BASES[name]) == sample_copy(BASES[name])


def test_a_released_format_has_its_starters_kept_as_bases():
    """While a format is being built nothing can be released, and the starters may change freely."""
    lacking = [each.name for each in unkept(RELEASED)]
    being_built = FORMAT > freeze_format.LAST_RELEASED
    assert being_built or not lacking, "A starter has changed. Run `make freeze ARGS=--bases-only`."


def test_freezing_adds_todays_starters_and_changes_no_earlier_base(tmp_path):
    folder, samples = tmp_path / "bases", tmp_path / "samples.json"
    folder.mkdir()
    (folder / f"{FIRST[1]}.json").write_text(BASES[FIRST[1]].file_text)
    samples.write_text(json.dumps({FIRST[1]: "as released"}))
    assert [campaign_of(each) for each in unkept(folder)][:2] == [AVATAR, TANKARDS]

    keep_bases(folder, samples)
    kept, written = released_bases(folder), json.loads(samples.read_text())
    assert unkept(folder) == []
    assert (kept[FIRST[1]].format, written[FIRST[1]]) == (1, "as released")
    assert written.keys() == kept.keys()


def test_a_changed_starter_can_be_kept_after_its_format_is_released(tmp_path, monkeypatch):
    monkeypatch.setattr(freeze_format, "LAST_RELEASED", FORMAT)
    freeze_format.main(["--under", str(tmp_path), "--bases-only"])
    assert sorted(each.name for each in tmp_path.iterdir()) == ["bases", "released_bases.json"]
    assert list(map(campaign_of, released_bases(tmp_path / "bases").values())) == [AVATAR, TANKARDS]


def test_a_changed_base_stops_the_build_but_other_line_ends_do_not(tmp_path):
    path, text = tmp_path / f"{FIRST[0]}.json", BASES[FIRST[0]].file_text
    path.write_bytes(text.replace("\n", "\r\n").encode())
    assert list(released_bases(tmp_path)) == [FIRST[0]]
    path.write_text(text.replace('"dc":3', '"dc":4', 1))
    with pytest.raises(SiteError, match="has been changed, and players' links depend on it"):
        released_bases(tmp_path)
