"""The link to the notebook."""

import htpy as h

from tankards.app.route import to
from tankards.ui.widgets.buttons import choice_link
from tankards.ui.widgets.icons import icon


def notebook_link() -> h.Node:
    detail = "Your private pages: scenes, places and people"
    return choice_link("Notebook", detail, to("notebook"), icon("feather"))
