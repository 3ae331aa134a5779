from dataclasses import replace

import pytest

from support.campaigns import ROAD
from tankards.mechanics.errors import IllegalMove
from tankards.model.authoring import paths
from tankards.model.authoring.paths import TRICKS
from tankards.model.content.entry_kinds import EntryKind, entries_of


def dc_of(trick_id):
    return TRICKS.item(trick_id).field(lambda trick: trick.dc)


def test_paths_to_one_place_are_equal_though_made_with_different_functions():
    assert len({dc_of("wallrun"), dc_of("wallrun"), dc_of("gust")}) == 2


def test_a_rewrite_changes_one_field_and_keeps_every_other_object():
    edited = paths.rewritten(ROAD, dc_of("wallrun"), lambda _: 17)
    assert edited.tricks_by_id["wallrun"] == replace(ROAD.tricks_by_id["wallrun"], dc=17)
    assert edited.tricks_by_id["gust"] is ROAD.tricks_by_id["gust"]
    assert edited.feats is ROAD.feats


def test_a_path_into_what_was_removed_is_refused():
    with pytest.raises(IllegalMove, match="no longer in the campaign"):
        paths.read(paths.without(ROAD, TRICKS.item("wallrun")), dc_of("wallrun"))


@pytest.mark.parametrize("kind", EntryKind)
def test_each_kind_of_entry_is_read_and_written_in_the_list_of_its_name(kind):
    assert paths.list_of(kind).steps == (kind.value,)
    assert paths.read(ROAD, paths.list_of(kind)) is entries_of(ROAD, kind)
