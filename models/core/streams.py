"""Random streams, keyed so that nothing but the scenario decides a run's luck."""

import zlib
from dataclasses import dataclass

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
        self._start = self.unwound.bit_generator.state

    def at(self, round: int) -> np.random.Generator:
        """The generator, wound to the first draw of `round`."""
        self._start["state"]["counter"][2] = round
        self.unwound.bit_generator.state = self._start
        return self.unwound
