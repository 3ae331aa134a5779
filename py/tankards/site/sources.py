"""Where the site's own files are, in a checkout or in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent


def source(name: str) -> Path:
    """The file or folder that a checkout has at `name`."""
    packaged = PACKAGE / "site" / "packaged"
    return (packaged if packaged.is_dir() else PACKAGE.parent.parent) / name
