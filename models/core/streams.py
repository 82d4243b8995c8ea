"""Random streams, keyed so that nothing but the scenario decides a run's luck."""

import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Streams:
    """The source of every generator for one block of runs."""

    seed: int
    block: int = 0

    def generator(self, role: str) -> np.random.Generator:
        """A stream that only `role` draws from."""
        return np.random.Generator(np.random.PCG64(self._key(role)))

    def by_round(self, role: str) -> "RoundStream":
        """A stream that starts afresh each round, so an edit never shifts later luck."""
        return RoundStream(self._key(role))

    def _key(self, role: str) -> np.random.SeedSequence:
        return np.random.SeedSequence(self.seed, spawn_key=(self.block, zlib.crc32(role.encode())))


class RoundStream:
    """A Philox generator whose counter is set from the round number."""

    def __init__(self, key: np.random.SeedSequence) -> None:
        #: The generator as it stands, for a round that draws nothing. Setting its counter is slow.
        self.unwound = np.random.Generator(np.random.Philox(key))
        self._bits = self.unwound.bit_generator
        # NumPy reads a state of plain lists twice as fast as one of its own arrays.
        start: dict[str, Any] = dict(self._bits.state)
        start["state"] = {name: words.tolist() for name, words in start["state"].items()}
        self._start = start | {"buffer": start["buffer"].tolist()}

    def at(self, round: int) -> np.random.Generator:
        """The generator, wound to the first draw of `round`."""
        self._start["state"]["counter"][2] = round
        self._bits.state = self._start
        return self.unwound
