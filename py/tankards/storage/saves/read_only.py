"""A view of the saves that cannot change them."""

from tankards.storage.saves.backend import Backend


class ReadOnly:
    """A backend that reads another, and drops whatever is written to it."""

    def __init__(self, backend: Backend) -> None:
        self.read, self.names = backend.read, backend.names

    def write(self, key: str, text: str) -> None:
        pass

    def remove(self, key: str) -> None:
        pass
