"""The class votes on a question, perhaps talks and votes again, and then sees the answer."""

from collections import Counter
from dataclasses import dataclass

from regretlab.models.classroom.room.activity import Activity, Plain, Rows


@dataclass(frozen=True)
class VoteBoard:
    question: str
    choices: tuple[str, ...]
    #: For each vote that is over, how many chose each answer.
    counts: tuple[tuple[int, ...], ...]
    #: In the latest vote.
    answered: int
    answer: int | None
    can_vote_again: bool
    has_an_answer: bool


class Vote(Activity):
    kind = "vote"

    def __init__(self, question: str, choices: list[str], answer: int | None) -> None:
        super().__init__()
        self._question, self._choices, self._answer = question, tuple(choices), answer
        self._ballots: list[dict[int, int]] = [{}]
        self._moves = Counter[int]()

    def again(self) -> None:
        if self.phase == "stopped" and len(self._ballots) == 1:
            self._ballots.append({})
            self.phase = "running"

    def drop(self, player: int) -> None:
        for ballot in self._ballots:
            ballot.pop(player, None)

    def turn_of(self, player: int) -> int:
        """A player may change their mind. A first vote that comes late is out of turn."""
        return self._moves[player] * 2 + len(self._ballots)

    @property
    def choice_count(self) -> int:
        return len(self._choices)

    def move(self, player: int, choice: int) -> None:
        self._ballots[-1][player] = choice
        self._moves[player] += 1

    def for_phone(self, player: int) -> Plain:
        seen = {"question": self._question, "choices": self._choices, "vote": len(self._ballots)}
        seen["chosen"] = self._ballots[-1].get(player)
        return seen | ({"answer": self._answer} if self.phase == "revealed" else {})

    def for_projector(self) -> VoteBoard:
        over = self._ballots[: -1 if self.phase == "running" else None]
        tallies = (Counter(ballot.values()) for ballot in over)
        counts = tuple(tuple(tally[n] for n in range(self.choice_count)) for tally in tallies)
        answer = self._answer if self.phase == "revealed" else None
        again = self.phase == "stopped" and len(self._ballots) == 1
        answered, has_one = len(self._ballots[-1]), self._answer is not None
        return VoteBoard(self._question, self._choices, counts, answered, answer, again, has_one)

    def rows(self, names: dict[int, str]) -> Rows:
        rows: Rows = [["question", "vote", "nickname", "choice", "right"]]
        for number, ballot in enumerate(self._ballots, 1):
            for player, choice in ballot.items():
                right = "" if self._answer is None else int(choice == self._answer)
                rows.append([self._question, number, names[player], self._choices[choice], right])
        return rows
