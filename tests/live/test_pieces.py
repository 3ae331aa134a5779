"""A message that is too large for one payload goes in pieces."""

from random import Random

import pytest

from tankards.live import wire
from tankards.live.transport import MAX_PAYLOAD


def text_of(payloads, seed=0):
    """Make a text that packs to about so many payloads."""
    return Random(seed).randbytes(int(payloads * MAX_PAYLOAD / 1.15)).hex()


def sent(text, revision):
    payloads = wire.pack_in_pieces(text, revision)
    return list(zip(wire.piece_topics("sheet", len(payloads)), payloads, strict=True))


def received(messages):
    pieces = wire.Pieces()
    whole = (pieces.add("a", topic, True, wire.envelope_of(it)) for topic, it in messages)
    return [(each[0], each[1].data()) for each in whole if each]


def test_a_small_message_is_one_plain_payload():
    assert sent("hello", 1) == [("sheet", wire.pack("hello", 1))]


@pytest.mark.parametrize("seed", range(3))
def test_pieces_join_in_any_order(seed):
    text = text_of(3.5)
    messages = sent(text, 1)
    assert [topic for topic, _ in messages] == ["sheet", "1-sheet", "2-sheet", "3-sheet"]
    Random(seed).shuffle(messages)
    assert received(messages) == [("sheet", text)]


def test_a_message_that_lacks_a_piece_is_never_mended_with_one_of_another_revision():
    old, new = sent(text_of(2.5), 1), sent(text_of(2.5, seed=1), 2)
    assert received([old[2], new[0], new[1]]) == []
    assert received([old[2], new[0], new[1], old[1], new[2]]) == [("sheet", text_of(2.5, seed=1))]


def test_a_message_past_the_limit_is_refused():
    with pytest.raises(wire.TooLarge, match=r"It can be at most [\d,]+ bytes, packed\."):
        wire.pack_in_pieces(text_of(wire.MAX_PIECES + 2), 1)
