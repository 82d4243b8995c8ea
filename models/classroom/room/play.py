"""Everyone plays the same slot machines, each with luck of their own."""

from dataclasses import dataclass

import numpy as np

from regretlab.models.classroom.room.activity import Activity, Plain, Rows
from regretlab.models.core.arrays import Floats
from regretlab.models.core.limits import BLOCK_RUNS
from regretlab.models.core.streams import Streams
from regretlab.models.engine.simulation import Match
from regretlab.models.live.games import bandit_game
from regretlab.models.scenarios.scenario import Scenario


@dataclass(frozen=True)
class PlayBoard:
    rounds: int
    #: The label and the kind of each policy, with its mean regret after each round.
    rivals: tuple[tuple[str, str, Floats], ...]
    #: The class's regret. Each round adds the mean cost of that round to those who have played it.
    regret: Floats
    #: For each game: its player, its pulls, its reward and its regret.
    games: tuple[tuple[int, int, float, float], ...]
    means: tuple[float, ...] | None
    #: Once play has stopped: a scenario in which each game is a run, in the order of `games`.
    scenario: Scenario | None


class Play(Activity):
    """A player's luck is that of one run of the world, so a policy can be set to meet the same."""

    kind = "play"

    def __init__(self, seed: int, arms: int, rounds: int, gaussian: bool = False) -> None:
        super().__init__()
        self._world = world = bandit_game(seed, arms, rounds, gaussian).edited(runs=BLOCK_RUNS)
        self._means = np.array(world.environment.means_after(0, rounds))
        self._pays_amounts = gaussian
        #: Shape [rounds, runs, arms].
        self._rewards = np.zeros((rounds, world.runs, arms), dtype=float if gaussian else np.int8)
        rivals = []
        for policy in world.policies[1:]:
            match, curve = Match(world, policy, is_watched=False), [0.0]
            for round in range(rounds):
                self._rewards[round] = match.step(world.eras[0])[1].rewards
                curve.append(float(match.ledger.regret.mean()))
            rivals.append((policy.label, policy.kind, np.array(curve)))
        self._rivals = tuple(rivals)
        #: By player, in the order of their first pulls: their run, their pulls and their rewards.
        self._games: dict[int, tuple[int, list[int], list[float]]] = {}

    def turn_of(self, player: int) -> int | None:
        made = len(self._game_of(player)[1])
        has_a_run = player in self._games or len(self._games) < BLOCK_RUNS
        return made if made < self._world.rounds and has_a_run else None

    @property
    def choice_count(self) -> int:
        return len(self._means)

    def move(self, player: int, choice: int) -> None:
        run, pulls, paid = self._games.setdefault(player, self._game_of(player))
        paid.append(self._rewards.item(len(pulls), run, choice))
        pulls.append(choice)

    def for_phone(self, player: int) -> Plain:
        _, pulls, paid = self._game_of(player)
        counts: list[int] = [0] * self.choice_count
        wins: list[float] = [0] * self.choice_count
        for arm, reward in zip(pulls, paid, strict=True):
            counts[arm] += 1
            wins[arm] += reward
        seen = {
            "names": self._world.names,
            "rounds": self._world.rounds,
            "pulls": counts,
            "wins": wins,
            "amounts": self._pays_amounts,
        }
        seen["latest"] = [pulls[-1], paid[-1]] if pulls else None
        if self.phase == "revealed":
            seen["means"] = self._means.tolist()
            seen["place"] = 1 + sum(sum(game[2]) > sum(paid) for game in self._games.values())
            seen["players"] = len(self._games)
        return seen

    def for_projector(self) -> PlayBoard:
        gaps, games = self._means.max() - self._means, []
        costs, players = np.zeros((2, self._world.rounds))
        for player, (_, pulls, paid) in self._games.items():
            costs[: len(pulls)] += (own := gaps[pulls])
            players[: len(pulls)] += 1
            games.append((player, len(pulls), float(sum(paid)), float(own.sum())))
        regret = np.append(0, np.cumsum(costs[players > 0] / players[players > 0]))
        means = tuple(self._means.tolist()) if self.phase == "revealed" else None
        scenario = self._as_scenario() if self.phase != "running" and games else None
        return PlayBoard(self._world.rounds, self._rivals, regret, tuple(games), means, scenario)

    def rows(self, names: dict[int, str]) -> Rows:
        rows: Rows = [["nickname", "round", "arm", "reward", "true_mean"]]
        for player, (_, pulls, paid) in self._games.items():
            for round, (arm, reward) in enumerate(zip(pulls, paid, strict=True), 1):
                rows.append(
                    [names[player], round, self._world.names[arm], reward, self._means[arm]]
                )
        return rows

    def _game_of(self, player: int) -> tuple[int, list[int], list[float]]:
        return self._games.get(player) or (len(self._games), [], [])

    def _as_scenario(self) -> Scenario:
        """The books need whole games, so pulls that were never made are made at random."""
        world, luck = self._world, Streams(self._world.seed).generator("unfinished games")
        games = [
            pulls + luck.integers(self.choice_count, size=world.rounds - len(pulls)).tolist()
            for _, pulls, _ in self._games.values()
        ]
        short = sum(len(pulls) < world.rounds for _, pulls, _ in self._games.values())
        notes = "Each run is one player’s game, and the policies meet the same luck."
        notes += f" Games that were not finished ({short:,}) were finished at random." * bool(short)
        policies = [{"kind": "crowd", "games": games}, *world.policies[:0:-1]]
        return world.edited(
            title="The class plays", notes=notes, runs=len(games), policies=policies
        )
