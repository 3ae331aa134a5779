"""Where a site keeps the starters' adventures."""

FOLDER = "adventures"


def path_of(starter_id: str) -> str:
    return f"{FOLDER}/{starter_id}.zip"
