"""Times a tap or a keystroke by turns with and without each patch that is there to quicken it."""

from statistics import median

from benchmarks.moves import KEYSTROKE, NEXT_TURN, SHEET_ROLL, time_move
from benchmarks.phone import open_with
from benchmarks.saves import TENFOLD, USUAL, saves
from support.browser import chromium, run_python, serving

ROUNDS = 41

SWITCHES = """
import htpy
from tankards.storage import converter
from tankards.ui import markup

def save_cache(on):
    def hook(kind):
        plain = converter._converter.gen_unstructure_attrs_fromdict
        return converter._unstructure_once(kind) if on else plain(kind)

    converter._converter.register_unstructure_hook_factory(converter._SHARED.__contains__, hook)

def to_html(on, ours=markup._write):
    def theirs(node, chunks):
        chunks.extend(htpy.fragment[node].iter_chunks())

    markup._write = ours if on else theirs
"""
CASES = (
    ("save_cache", KEYSTROKE, USUAL),
    ("save_cache", KEYSTROKE, TENFOLD),
    ("to_html", SHEET_ROLL, USUAL),
    ("to_html", NEXT_TURN, USUAL),
)


def run() -> None:
    """Prints the time in script each way, unthrottled."""
    print("| Patch | Tap | Tricks | In script with it | Without | Saved |")
    print("|---|---|---:|---:|---:|---:|")
    with serving() as site_url, chromium() as browser:
        for patch, move, size in CASES:
            data = saves(size)
            page = open_with(browser, site_url, data, move.route(data))
            run_python(page, SWITCHES)
            times: dict[bool, list[float]] = {True: [], False: []}
            for _ in range(ROUNDS):
                for on, each in times.items():
                    run_python(page, f"{patch}({on})")
                    time_move(page, move, 1)  # has cattrs generate its code again
                    each.append(time_move(page, move, 1)[1])
            quick, slow = map(median, times.values())
            print(
                f"| `{patch}` | {move.name} | {size.tricks} | {quick:.1f} ms | {slow:.1f} ms "
                f"| {1 - quick / slow:.0%} |"
            )
            page.close()
