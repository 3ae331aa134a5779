import doctest
import re
from dataclasses import fields
from pathlib import Path

from tankards import mechanics

PAGE = Path(__file__).parents[2] / "docs" / "python-api.md"


def test_the_examples_give_what_the_page_says():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted == PAGE.read_text(encoding="utf-8").count(">>> ")
    assert results.failed == 0


def test_every_public_name_is_on_the_page():
    public = {
        *mechanics.__all__,
        *(f"odds.{name}" for name in mechanics.odds.__all__),
        *(field.name for field in fields(mechanics.Settings)),
    }
    named = re.findall(r"`([\w.]+)[`(]", PAGE.read_text(encoding="utf-8"))
    assert public - set(named) == set()
