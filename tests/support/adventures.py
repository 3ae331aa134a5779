"""Taking a starter's adventure, and working its pages, without a browser."""

from functools import cache

from tankards.app.platform_requests import Fetch
from tankards.site.build.adventures import adventure_files

OFFER = "Add the starter adventure"
site_files = cache(adventure_files)


def download(user, answer=lambda path: site_files()[path]):
    """Let the site answer the request for an adventure, and the job that waits for it finish."""
    request = user.platform_request()
    assert isinstance(request, Fetch)
    return user.run(request.then.given(answer(request.path))).wait()


def take(user, route="#/table"):
    return download(user.go(route).tap(OFFER))


def tap_in(user, words, name):
    """Tap a button in the passage, picture or block of the page that holds these words."""

    def holds(element):
        return any(words in each.name + each.attributes.get("alt", "") for each in element.walk())

    parts = (
        each
        for each in user.region("main").walk()
        if each.tag == "blockquote" or each.attributes.get("class") in ("prepared", "page-picture")
    )
    controls = (it for part in parts if holds(part) for it in part.walk() if it.tag == "button")
    return user.press(next(each for each in controls if each.name.startswith(name)))
