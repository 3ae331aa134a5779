"""A request for a roll once it is made, with the answers that have come."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tankards.mechanics.field_types import Public, Total
from tankards.mechanics.marks import View
from tankards.mechanics.sums import Sum
from tankards.model.asking.request import Consequence
from tankards.model.basics.redaction import redacted
from tankards.model.rolls.results import Made, reaches, total_rolled
from tankards.model.steps import Options


def card_of(call_id: str, about: str) -> str:
    """Get the `move` that puts a call's entries about one character, or one thing, on one card."""
    return f"{call_id}-{about}"


@dataclass(frozen=True)
class Answer:
    """What one character rolled. The players get an answer that is `for_gm` with no `result`."""

    character: str
    result: Made | None
    for_gm: bool = False


@dataclass(frozen=True)
class RollCall:
    """A call for these characters to roll a skill, against `number` if the GM names one.

    With a `resisting_skill` it is an opposed roll, in which the last character resists the others.
    Against one of the GM's people, the players get neither the `opponent` nor the `secret_number`.
    """

    id: Public[str]
    skill: Public[str]
    characters: Public[tuple[str, ...]]
    number: Public[Total | None] = None
    resisting_skill: Public[str] = ""
    answers: Public[tuple[Answer, ...]] = ()
    names: Public[Mapping[str, str]] = field(default_factory=dict)  # of the characters
    weighted: Public[bool] = False
    resisting_modifier: Public[Total] = 0
    resisting_weighted: Public[bool] = False
    opponent: str = ""
    secret_number: Total | None = None
    consequence: Consequence = field(default_factory=Consequence)
    damage: Sum | None = None  # the consequence's, rolled once for everyone
    is_over: bool = False  # its consequence has landed, and it takes no more answers

    @property
    def waiting(self) -> list[str]:
        return [each for each in self.characters if self.waits_for(each)]

    @property
    def is_secret(self) -> bool:
        """Whether the party's rolls are kept from the players too, so that no phone is asked.

        A player's own total and the Negative Balance that they take add up to the `secret_number`.
        """
        return bool(self.opponent) and self.consequence.negative_balance

    def for_players(self) -> "RollCall | None":
        """The call as the players get it: without secrets, and only while it waits for someone."""
        is_sent = self.waiting and not self.is_secret
        return redacted(self.without_secret_answers(), View.SENT) if is_sent else None

    def without_secret_answers(self) -> "RollCall":
        answers = (
            replace(it, result=None) if it.for_gm or self.is_secret else it for it in self.answers
        )
        return replace(self, answers=tuple(answers))

    def answer_of(self, character_id: str) -> Answer | None:
        return next((each for each in self.answers if each.character == character_id), None)

    def result_of(self, character_id: str) -> Made | None:
        answer = self.answer_of(character_id)
        return answer.result if answer else None

    def waits_for(self, character_id: str) -> bool:
        is_asked = character_id in self.characters and not self.is_over
        return is_asked and not self.answer_of(character_id)

    def resists(self, character_id: str) -> bool:
        return bool(self.resisting_skill) and character_id == self.characters[-1]

    def skill_of(self, character_id: str) -> str:
        return self.resisting_skill if self.resists(character_id) else self.skill

    def options_of(self, character_id: str) -> Options:
        if self.resists(character_id):
            return Options(self.resisting_modifier, self.resisting_weighted)
        return Options(weighted=self.weighted, break_point=self.number)

    def with_answer(self, answer: Answer) -> "RollCall":
        """The call with an answer added. Only a character's first one counts."""
        wanted = self.waits_for(answer.character)
        return replace(self, answers=(*self.answers, answer)) if wanted else self

    def succeeded(self, character_id: str) -> bool | None:
        """Whether a character met their number, or held out against all, once that is known."""
        result, number = self.result_of(character_id), self._number_for(character_id)
        if result is None or number is None:
            return None
        if self.resists(character_id):
            return not any(map(self.succeeded, self.characters[:-1]))
        return reaches(result, number)

    def shortfall(self, character_id: str) -> int:
        """T3: give the size of a character's Negative Balance."""
        result, number = self.result_of(character_id), self._number_for(character_id)
        return max(0, number - total_rolled(result)) if result and number is not None else 0

    def _number_for(self, character_id: str) -> int | None:
        if not self.resisting_skill:
            return self.secret_number if self.number is None else self.number
        if self.resists(character_id) and self.waiting:
            return None
        others = (it for it in self.characters if self.resists(it) != self.resists(character_id))
        return max(map(total_rolled, filter(None, map(self.result_of, others))), default=None)
