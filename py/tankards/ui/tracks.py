"""S6: a track as everyone sees it."""

from collections.abc import Sequence

import htpy as h

from tankards.model.content.profile import named
from tankards.model.scenes.tracks import Track
from tankards.ui.widgets.layout import card

MOST_MARKS = 20  # a longer track is drawn as one bar


def track_marks(track: Track) -> h.Element:
    """Draw a mark for each step, filled as far as the count. It only repeats the text beside it."""
    css_class = ["track-marks", track.has_ended and "ended"]
    if track.end > MOST_MARKS:
        return h.progress(class_=css_class, value=track.count, max=track.end, aria_hidden="true")
    marks = (h.i(class_="on" if step < track.count else None) for step in range(track.end))
    return h.span(class_=css_class, aria_hidden="true")[marks]


def count_text(track: Track) -> str:
    return f"{track.count} of {track.end}"


def shown_tracks(tracks: Sequence[Track]) -> h.Node:
    """Draw the tracks that the table is shown, or nothing if there are none."""
    return card(None, track_list(tracks)) if tracks else None


def track_list(tracks: Sequence[Track]) -> h.Element:
    drawn = [
        h.li(class_="track")[
            h.b[named(each.name)], " ", h.span[count_text(each)], " ", track_marks(each)
        ]
        for each in tracks
    ]
    return h.ul(class_="tracks", aria_label="Tracks")[drawn]
