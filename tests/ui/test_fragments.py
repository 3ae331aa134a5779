import htpy as h

from tankards.ui.fragments import abridged, part


@part
def item(name, text):
    return h.li(id=name, class_="x")[text]


def test_only_parts_that_the_page_already_has_become_stubs():
    before = str(h.ul[item("a", "one"), item("b", "two")])
    after = str(h.ul[item("c", "new"), item("a", "one"), item("b", "<!--part-->")])
    assert abridged(after, before) == (
        '<ul><li id="c" class="x">new</li><li id="a" data-same></li>'
        '<li id="b" class="x">&lt;!--part--&gt;</li></ul>'
    )
