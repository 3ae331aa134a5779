from tankards.model.rolls.log import LogEntry, lines
from tankards.model.rolls.results import Noted, Undone


def entry(name, amends=""):
    return LogEntry(name, 0, "", "", Noted(name), amends=amends)


def marker(name, redone=False):
    return LogEntry("marker", 0, "", "", Undone((name,), redone))


def read(*oldest_first):
    return [(line.entry.id, line.undone) for line in lines(reversed(oldest_first))]


def test_an_undone_roll_stays_in_the_log_marked():
    assert read(entry("a"), entry("b"), marker("b")) == [("b", True), ("a", False)]


def test_the_latest_marker_decides():
    redone = [entry("a"), marker("a"), marker("a", redone=True)]
    assert read(*redone) == [("a", False)]
    assert read(*redone, marker("a")) == [("a", True)]


def test_an_amendment_stands_in_for_all_that_it_amends():
    assert read(entry("a"), entry("b", "a"), entry("c", "b")) == [("c", False)]


def test_a_roll_whose_break_point_came_later_is_still_marked_when_undone():
    judged = [entry("roll"), entry("judged", "roll"), marker("roll")]
    assert read(*judged) == [("judged", True)]
    assert read(*judged, marker("roll", redone=True)) == [("judged", False)]
