import ast
import json
import re
import textwrap
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from support.browser import LAN_HOST, START_TIMEOUT_MS, axe_findings, serving, wait_until_ready
from support.deploys import named, stored_at_once, without
from tankards.site.brokers import parse_broker
from tankards.site.build.offline import WORKER
from tankards.site.build.page import NOT_NEEDED_TO_START
from tankards.site.build.whole import build_site
from tankards.site.runtime.bytecode import app_files, imported_names
from tankards.site.runtime.imports import module_name
from tankards.site.runtime.parts import PARTS
from tankards.site.sources import source

pytestmark = pytest.mark.cold_start

SET_READY = "import js; js.document.documentElement.setAttribute('data-ready', '')"


@pytest.fixture
def visit(new_page):
    """Opens a site made of the given files, and does not wait for it to start."""
    with ExitStack() as servers:

        def visit(files, init_script="", **options):
            url = servers.enter_context(serving(files))
            page = new_page(site_url=url, **options)
            page.add_init_script(init_script)
            page.goto(url)
            return page

        yield visit


def running(site, python):
    page = site["index.html"].decode()
    code = textwrap.dedent(python)
    script = r'(<script type="py"[^>]*>).*?(</script>)'
    page = re.sub(script, lambda tag: f"{tag[1]}\n{code}\n{tag[2]}", page, flags=re.DOTALL)
    return site | {"index.html": page.encode()}


def cannot_start(page):
    """The reason and the cause that the page gives."""
    message = page.locator("#cannot-start")
    expect(message).to_be_visible(timeout=START_TIMEOUT_MS)
    expect(page.locator("#loading")).to_be_hidden()
    assert page.locator("html[data-ready]").count() == 0
    reason = message.locator("[data-reason]:visible").get_attribute("data-reason")
    return reason, message.locator("pre").text_content()


def test_it_starts_under_a_sub_path_and_fetches_each_file_once(page, open_app, site, site_url):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url.removeprefix(site_url)))
    open_app()
    code = (".css", ".js", ".json", ".mjs", ".toml", ".wasm", ".zip")
    later = {WORKER, *(named(site, it.replace(".", "-*.")) for it in NOT_NEEDED_TO_START)}
    assert sorted(name for name in fetched if name.endswith(code)) == sorted(
        name for name in stored_at_once(site) - later if name.endswith(code)
    )
    assert page.evaluate("String(fetch).includes('[native code]')")


def test_it_starts_over_plain_http_on_a_local_network(page, site_url):
    page.goto(site_url.replace("127.0.0.1", LAN_HOST))
    wait_until_ready(page)
    assert page.evaluate("isSecureContext") is False


def test_the_bar_shows_the_share_that_has_arrived(page, site, site_url, check_axe):
    held = []
    page.route("**/*.wasm", lambda route: held.append(route))
    page.goto(site_url)
    downloads = json.loads(page.locator("#downloads").text_content())
    total = sum((downloads["modules"] | downloads["files"]).values())
    share = 80 * (total - len(site[named(site, "*.wasm")])) / total
    bar = page.locator("#loading progress")
    expect(bar).to_have_attribute("value", re.compile("^" + re.escape(str(share)[:8])))
    expect(page.locator("#loading").get_by_role("status")).to_have_text("Downloading…")
    assert page.locator("html[data-ready]").count() == 0
    check_axe(page)

    held[0].continue_()
    wait_until_ready(page)
    expect(page.locator("#loading")).to_have_count(0)


def test_the_content_policy_blocks_styles_and_other_hosts(open_app, problems):
    page = open_app()
    blocked = page.evaluate("""async () => {
      const next = () => new Promise((resolve) => addEventListener(
        "securitypolicyviolation", (event) => resolve(event.violatedDirective), { once: true }));
      document.body.setAttribute("style", "color: red");
      const style = await next();
      fetch(location.href.replace("127.0.0.1", "localhost")).catch(() => {});
      return [style, await next()];
    }""")
    assert blocked == ["style-src-attr", "connect-src"]
    assert "Console error: Content policy: style-src-attr blocked inline" in problems
    problems.clear()


def test_axe_notices_a_nameless_button(open_app):
    page = open_app()
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert "button-name" in {finding.split()[0] for finding in axe_findings(page)}
    page.close()


def codecs_named_in(text):
    for call in ast.walk(ast.parse(text)):
        if isinstance(call, ast.Call):
            given = [keyword.value for keyword in call.keywords if keyword.arg == "encoding"]
            if getattr(call.func, "attr", "") in ("encode", "decode", "read_text"):
                given += call.args[:1]
            yield from (each.value for each in given if isinstance(each, ast.Constant))


def test_the_trimmed_python_has_all_that_the_app_can_ask_for(visit):
    site = build_site(brokers=[parse_broker("wss://broker.example")])  # which is never reached
    files = app_files()
    sources = [path for path in files if path.endswith(".py")]
    modules = [module_name(path) for path in sources]
    packages = sorted(name for name in imported_names(files) if "." not in name)
    codecs = sorted({codec for path in sources for codec in codecs_named_in(files[path])})
    data = {path: len(content) for path, content in files.items() if path not in sources}
    parts = {f"/{it}.zip": site[named(site, f"{it}-*.zip")].hex() for it in PARTS[1:]}
    python = f"""
        import codecs, datetime, importlib, importlib.resources, traceback, warnings

        import tankards.browser.main
        for archive, content in {parts}.items():
            with open(archive, "wb") as part:
                part.write(bytes.fromhex(content))

        unpacked = list(importlib.import_module("sys").meta_path[0]._unpacked)
        assert "segno.writers" in unpacked
        for name in {modules + packages} + unpacked:
            importlib.import_module(name)
        for name in {codecs}:
            codecs.lookup(name)
        for path, size in {data}.items():
            folder, _, name = path.rpartition("/")
            file = importlib.resources.files(folder.replace("/", ".")).joinpath(name)
            assert len(file.read_bytes()) == size

        # Each of these makes the interpreter import something by itself.
        assert datetime.datetime.strptime("2012", "%Y").year == 2012
        assert 10**20000 // 10**10000 == 10**10000
        with warnings.catch_warnings(record=True):
            warnings.warn("a warning")
        try:
            datetime.dat
        except AttributeError:
            assert "Did you mean: 'date'?" in traceback.format_exc()

        assert importlib.import_module("pyscript").__file__.endswith(".pyc")
        assert importlib.import_module("os").listdir() == []  # PyScript wrote no copy of itself
        assert "<svg" in importlib.import_module("segno").make("a").svg_inline(title="<a>")
        assert importlib.import_module("json").__file__ == "/lib/python314.zip/json/__init__.pyc"
        assert importlib.import_module("htpy._types").__file__ == "/libraries.zip/htpy/_types.pyc"
        {SET_READY}
    """
    wait_until_ready(visit(running(site, python)))


def test_no_dataclass_or_converter_of_the_app_is_compiled_in_the_browser(site, visit):
    python = f"""
        import sys
        texts = []
        sys.addaudithook(lambda event, given: event == "compile" and texts.append(given[0]))
        import tankards.shell.rendering
        from tankards.storage.exchange.hosted import unbundle
        assert unbundle(open("/campaigns.json", encoding="utf-8").read())
        assert [text for text in texts if b"__create_fn__" in text or b"structure_" in text] == []

        import dataclasses
        assert dataclasses.make_dataclass("Unforeseen", ["tankard"])(3).tankard == 3
        assert sum(b"__create_fn__" in text for text in texts) == 1
        {SET_READY}
    """
    wait_until_ready(visit(running(site, python)))


@pytest.mark.parametrize(
    "pattern",
    [
        "style-*",
        "loader-*",
        "downloads-*",
        "page-*",
        "updates-*",
        "morphdom-*",
        "interpreter-*",
        "pyconfig-*",
        "pyscript-*/core-*",
        "pyscript-*/error-*",
        "pyscript-*/toml-*",
        "*/pyodide.mjs",
        "*/pyodide.asm.mjs",
        "*/pyodide.asm.wasm",
        "*/pyodide-lock.json",
        "stdlib-*",
        "libraries-*",
        "app-*",
        "campaigns-*",
    ],
)
def test_a_missing_file_is_a_failed_download(site, visit, problems, pattern):
    page = visit(without(site, named(site, pattern)))
    assert cannot_start(page)[0] == "download"
    page.close()
    problems.clear()


def test_a_short_file_is_a_failed_download(site, visit, problems):
    name = named(site, "*.wasm")
    page = visit(site | {name: site[name][:1000]})
    reason, cause = cannot_start(page)
    assert (reason, cause) == ("download", f"./{name}: 1000 bytes arrived, not {len(site[name])}")
    page.close()
    problems.clear()


def test_trying_again_after_a_dropped_connection_starts_it(page, site_url, problems, check_axe):
    page.route("**/*.wasm", lambda route: route.abort(), times=1)
    page.goto(site_url)
    assert cannot_start(page)[0] == "download"
    check_axe(page)
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    problems.clear()
    wait_until_ready(page)


def test_it_starts_without_its_font(site, visit, problems):
    wait_until_ready(visit({name: file for name, file in site.items() if "woff2" not in name}))
    problems[:] = [problem for problem in problems if "404" not in problem]


@pytest.mark.parametrize(
    "lacks", ["delete window.WebAssembly", "delete WebAssembly.Tag", "window.Worker = class {}"]
)
def test_an_old_browser_is_told_which_ones_work(site, visit, lacks):
    page = visit(site, init_script=lacks)
    assert cannot_start(page) == ("browser", "")
    expect(page.locator("#cannot-start")).to_contain_text("Safari 16.4, Chrome 112, Firefox 114")


def test_a_script_that_the_browser_cannot_parse_means_an_old_browser(site, visit, problems):
    page = visit(site | {named(site, "loader-*"): b"syntax of the future"})
    assert cannot_start(page)[0] == "browser"
    page.close()
    problems.clear()


def test_refused_webassembly_is_reported_and_does_not_hang(site, visit, problems):
    name = named(site, "*.wasm")
    page = visit(site | {name: bytes(len(site[name]))})
    reason, cause = cannot_start(page)
    assert (reason, cause.partition(":")[0]) == ("error", "CompileError")
    page.close()
    problems.clear()


def test_an_exception_in_python_is_shown_even_after_it_has_drawn(site, visit, problems, check_axe):
    python = """
        import js
        js.document.getElementById("app").innerHTML = "<main>Half drawn</main>"
        raise ValueError("the <ale> ran out")
    """
    page = visit(running(site, python))
    reason, cause = cannot_start(page)
    assert (reason, cause.splitlines()[-1]) == ("error", "ValueError: the <ale> ran out")
    check_axe(page)
    page.close()
    problems.clear()


def test_a_browser_without_javascript_is_told_so(site, visit):
    page = visit(site, java_script_enabled=False)
    expect(page.locator("#loading noscript p")).to_be_visible()
    page.close()


def test_the_repository_published_without_building_says_what_to_do(visit):
    page = visit({name: source(name).read_bytes() for name in ("index.html", "static/favicon.svg")})
    expect(page.get_by_role("main")).to_contain_text("published without building")
    expect(page.get_by_role("main")).to_contain_text("set Source to GitHub Actions")
    assert "{{" not in page.locator("body").inner_text()
