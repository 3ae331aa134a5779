"""`python -m benchmarks [SUITE ...]`. A suite is a module whose `run()` prints its figures."""

import argparse
import platform
from importlib import import_module

FIGURES = ("start", "taps", "live", "linking", "years", "odds", "rolling")
ON_REQUEST = ("tap_profile",)
SUITES = FIGURES + ON_REQUEST


def main() -> None:
    """Runs the suites that are named, or else all of `FIGURES`."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}")
    suites = parser.parse_args().suites or FIGURES
    for suite in suites:
        if suite not in SUITES:
            parser.error(f"no suite is called {suite}; choose from {', '.join(SUITES)}")
    print(platform.python_implementation(), platform.python_version(), platform.machine())
    for suite in suites:
        print()
        import_module(f"benchmarks.{suite}").run()


if __name__ == "__main__":
    main()
