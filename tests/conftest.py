"""Spares every test most of Python's garbage collection, which took a tenth of their time."""

import gc

# The default of 700 scans the many short-lived objects of each drawn page again and again.
ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


def pytest_configure():
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)


def pytest_collection_finish():
    # The modules, the starters and the tests themselves live until the end.
    gc.collect()
    gc.freeze()
