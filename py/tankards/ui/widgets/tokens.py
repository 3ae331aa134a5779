"""Taps stay in Python; the page holds only a short token for each."""

from tankards.app.memo import forget_all
from tankards.app.taps import Tap

MOST = 1000


class _Tokens:
    def __init__(self) -> None:
        self._tokens: dict[Tap, str] = {}
        self._taps: dict[str, Tap] = {}
        self._issued = 0

    def token(self, tap: Tap) -> str:
        token = self._tokens.get(tap)
        if token is None:
            self._issued += 1
            token = self._tokens[tap] = str(self._issued)
            self._taps[token] = tap
        return token

    def tap(self, token: str) -> Tap | None:
        return self._taps.get(token)

    def tidy(self) -> None:
        """Before a render, which hands out anew the few that are still needed."""
        if len(self._taps) > MOST:
            self._tokens.clear()
            self._taps.clear()
            forget_all()


_TOKENS = _Tokens()
token, tap_for, tidy = _TOKENS.token, _TOKENS.tap, _TOKENS.tidy
