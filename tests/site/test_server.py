import gzip
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from support.browser import serving


@pytest.fixture
def get():
    with serving({"index.html": b"page", "a/b.wasm": b"code"}, base="/table/") as url:

        def get(path, headers=None):
            connection = HTTPConnection(urlsplit(url).netloc)
            connection.request("GET", path, headers=headers or {})
            return connection.getresponse()

        yield get


def test_tests_get_the_page_as_github_pages_sends_it(get):
    response = get("/table/?from=chat")
    assert (response.read(), response.headers["Cache-Control"]) == (b"page", "max-age=600")


def test_webassembly_is_labelled_and_compressed(get):
    response = get("/table/a/b.wasm", {"Accept-Encoding": "gzip"})
    assert response.headers["Content-Type"] == "application/wasm"
    assert gzip.decompress(response.read()) == b"code"


@pytest.mark.parametrize("path", ["/", "/index.html", "/table/a/", "/table/../pyproject.toml"])
def test_nothing_but_the_sites_files_is_served(get, path):
    assert get(path).status == 404
