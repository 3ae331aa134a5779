import os
import time

import pytest


@pytest.fixture(autouse=True)
def zone():
    """Put the devices in Berlin, and give the function that moves them."""

    def move_to(name):
        os.environ["TZ"] = name
        time.tzset()

    before = os.environ.get("TZ")
    move_to("CET-1")
    yield move_to
    move_to(before or "")
    if before is None:
        del os.environ["TZ"]
        time.tzset()
