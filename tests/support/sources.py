"""The app's own source, for tests that hold every view to something."""

from tankards.site.sources import PACKAGE


def view_sources():
    files = (
        each for layer in ("ui", "features", "shell") for each in (PACKAGE / layer).rglob("*.py")
    )
    return "".join(each.read_text("utf-8") for each in files)
