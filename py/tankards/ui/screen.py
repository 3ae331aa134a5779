"""What a screen or a dialog hands to the shell."""

from dataclasses import dataclass

import htpy as h


@dataclass(frozen=True)
class Screen:
    """`bar` stays under the thumb, just above the tabs.

    `stage` tells apart views that share an address, each of which keeps its own scroll position.
    A screen with `own_dice` draws the latest roll itself, so a phone's result tray keeps out of it.
    `anchor` is the id to scroll to on arriving; `follow` is one to bring into view when it changes.
    """

    title: str
    body: h.Node
    bar: h.Node = None
    stage: str = ""
    own_dice: bool = False
    with_log: bool = False
    anchor: str = ""
    follow: str = ""


@dataclass(frozen=True)
class Dialog:
    title: h.Node
    body: h.Node
