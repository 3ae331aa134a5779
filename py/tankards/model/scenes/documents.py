"""The kinds of document that belong to a campaign, but are never sent or published with it."""

from tankards.model.scenes.evening import Evening
from tankards.model.scenes.handout import Handout
from tankards.model.scenes.page import Page
from tankards.model.scenes.scene import Scene

SideDocument = Page | Scene | Handout | Evening
