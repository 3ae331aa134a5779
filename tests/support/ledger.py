"""A record of what people did to their characters, which knows nothing of dots or of the merge.

It sees only what a person would: the values that their own copy showed, in use or on offer, when
they wrote another. Those they knowingly replaced. Everything else that was written must still be
there at the end.
"""

from collections import Counter, defaultdict


class Ledger:
    def __init__(self):
        self.must = defaultdict(set)  # by fact, the values that nobody has replaced
        self.may = defaultdict(set)  # those, and any of which it cannot be told
        self._times_written = Counter()

    def wrote(self, fact, value, shown, *, saved=True):
        """Note a write. `shown` are the values that it replaces, and None is a removal.

        A value that was written more than once may stand though someone replaced it, since they may
        have seen the other write of it. So may whatever an unsaved write replaced.
        """
        self.must[fact] -= shown
        if saved:
            self.may[fact] -= {each for each in shown if self._times_written[fact, each] <= 1}
        if value is not None:
            self._times_written[fact, value] += 1
            self.may[fact].add(value)
            self.must[fact] |= {value} if saved else set()

    def faults(self, shown):
        """List what is missing from the values shown for each fact, and what should be gone."""
        found = []
        for fact in sorted({*self.may, *shown}):
            there = shown.get(fact, set())
            found += [("lost", fact, each) for each in self.must[fact] - there]
            found += [("came back", fact, each) for each in there - self.may[fact]]
        return found
