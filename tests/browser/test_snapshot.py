import json

from support.browser import SAVES, SNAPSHOT_CACHE, SUB_PATH, run_python, wait_for_snapshot
from support.deploys import named, rebuilt, roll

# `repack` gives an altered image a checksum to match.
ALTER = f"""async (url) => {{
  const {{ pack }} = await import(url);
  const cache = await caches.open({SNAPSHOT_CACHE});
  const stored = await cache.match("image");
  const bytes = new Uint8Array(await stored.arrayBuffer());
  const repack = () => pack(bytes, JSON.parse(stored.headers.get("Layout")).memorySize, []);
  %s;
}}"""
DAMAGE = {
    "a flipped bit": "bytes[2 ** 24] ^= 1; await cache.put('image', new Response(bytes, stored))",
    "another runtime's": "bytes[16] ^= 1; await cache.put('image', await repack())",
    "a start that hung": """await cache.put('record', Response.json({
        restoring: true, failures: 0 }))""",
}


def restored(page):
    return run_python(page, "import sys; 'tankards.shell.warm_up' in sys.modules")


def logged(page):
    text = page.evaluate("(key) => localStorage.getItem(key)", f"tankards:{SUB_PATH}:log/0")
    return json.loads(text)["data"]


def test_two_starts_from_one_snapshot_roll_different_dice_and_make_different_ids(
    host, keeping_page
):
    page = wait_for_snapshot(host.open(keeping_page))
    assert (restored(page), ":log/" in page.evaluate(SAVES)) == (False, False)
    for _ in range(2):
        assert restored(host.open(page)) is True
        roll(page, "20d20")
    first, second = logged(page)
    assert first["id"] != second["id"]
    assert first["result"] != second["result"]
    assert run_python(page, "import gc; gc.isenabled()") is True


def test_a_restored_start_tells_the_time_where_the_device_is_now(host, keeping_page):
    page = wait_for_snapshot(host.open(keeping_page))
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Kathmandu"})
    assert restored(host.open(page)) is True
    noon = "import time; time.strftime('%H:%M', time.localtime(1_767_268_800))"
    assert run_python(page, noon) == "17:45"


def test_an_image_larger_than_pythons_starting_memory_is_restored(host, keeping_page, site):
    worker = named(site, "snapshot-worker-*")
    ballast = site[worker].replace(b"WARM_UP = `", b"WARM_UP = `ballast = b'x' * 20_000_000")
    host.deploy(rebuilt(site | {worker: ballast}))
    page = host.open(wait_for_snapshot(host.open(keeping_page)))
    assert run_python(page, "ballast.count(b'x')") == 20_000_000


def test_a_bad_snapshot_gives_a_normal_start_and_is_made_again(host, keeping_page, site, problems):
    page = wait_for_snapshot(host.open(keeping_page))
    for kind, damage in DAMAGE.items():
        page.evaluate(ALTER % damage, host.url + named(site, "image-*"))
        assert (kind, restored(host.open(page))) == (kind, False)
        wait_for_snapshot(page)
    assert restored(host.open(page)) is True
    expected = ("The snapshot is damaged.", "Snapshot build id mismatch")
    problems[:] = [each for each in problems if not any(words in each for words in expected)]


def test_the_other_tests_start_from_a_lent_snapshot(open_app):
    assert restored(open_app()) is True
