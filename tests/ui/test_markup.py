"""`to_html` gives what htpy itself would."""

import htpy as h
import pytest
from markupsafe import Markup

from tankards.ui.markup import to_html


@pytest.mark.parametrize(
    ("node", "html"),
    [
        (lambda: h.p(title='"a"')["<b> & 火"], '<p title="&#34;a&#34;">&lt;b&gt; &amp; 火</p>'),
        (lambda: [Markup("<i>"), None, False, True, 0, 12, "", ()], "<i>012"),
        (lambda: h.ul[(h.li[each] for each in "<>")], "<ul><li>&lt;</li><li>&gt;</li></ul>"),
        (lambda: (h.span, h.br, h.input(value="'")), '<span></span><br><input value="&#39;">'),
        (lambda: h.div[map(str, [1]), h.fragment["&"], lambda: "<"], "<div>1&amp;&lt;</div>"),
    ],
)
def test_every_kind_of_node(node, html):
    assert (to_html(node()), Markup(h.fragment[node()])) == (html, html)


@pytest.mark.parametrize(
    ("attributes", "html"),
    [
        (
            {"title": "<'&\">", "value": Markup("<")},
            ' title="&lt;&#39;&amp;&#34;&gt;" value="&lt;"',
        ),
        (
            {"hidden": True, "max": 1, "open": False, "min": 0, "id": None},
            ' hidden max="1" min="0"',
        ),
        ({"class_": ["a", False, [], "", "<"], "aria_label": ""}, ' class="a &lt;" aria-label=""'),
        ({"class_": [None], "for_": "b"}, ' for="b"'),
    ],
)
def test_every_kind_of_attribute(attributes, html):
    by_htpy = h.p({}, **attributes)  # a table of attributes is left to htpy
    assert (str(h.p(**attributes)), str(by_htpy)) == (f"<p{html}></p>",) * 2
