"""Walking a chain of hashes back in time, in memory that does not grow with the distance."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from pycore.models.crash.fairness.scheme import ChainScheme, ChainStep
from pycore.numerics.arrays import Floats
from pycore.numerics.work import Work, batches, stepwise

# Rounds above this many cents are counted together.
HIGHEST_TARGET = 100_000
# A hash takes as long as about this many numbers of an array, and a round takes several hashes.
_HASH, _ROUND = 20, 150
_STRETCH = 100


@stepwise
def steps_between(previous: ChainStep, start: bytes, end: bytes, limit: int) -> Work[int | None]:
    """How many steps lead from `start` to `end`, or `None` if `limit` steps do not."""
    current = start
    for batch in batches(limit + 1, _HASH):
        yield batch.start / limit
        for steps in batch:
            if current == end:
                return steps
            current = previous(current)
    return None


def earlier_hashes(scheme: ChainScheme, game_hash: bytes) -> Iterator[bytes]:
    """Newest first. Hashing could go on for ever, but past the scheme's first round it would invent games."""
    return chain.from_iterable(_stretches(scheme, game_hash))


def _stretches(scheme: ChainScheme, game_hash: bytes) -> Iterator[list[bytes]]:
    previous, foreign = scheme.previous, scheme.last_foreign_round
    ends = [end for end in (scheme.terminating_hash, foreign and foreign[1]) if end]
    while game_hash not in ends:
        hashes = [game_hash := previous(game_hash) for _ in range(_STRETCH)]
        if reached := [hashes.index(end) for end in ends if end in hashes]:
            yield hashes[: min(reached)]
            return
        yield hashes


class Tally:
    """What a stretch of rounds came to. Losing runs are those of a player who cashes out at `target`."""

    def __init__(self, target: int) -> None:
        self.target = target
        self.rounds = self.longest_losing_run = self._losing_run = 0
        self.highest: int | None = 0
        self._counts = np.zeros(HIGHEST_TARGET + 1, dtype=np.intp)

    def add(self, rounds: Floats) -> None:
        """In cents. A round with no end is infinite."""
        self.rounds += len(rounds)
        highest = float(rounds.max(initial=0))
        self.highest = None if highest == np.inf or self.highest is None else max(self.highest, int(highest))
        capped = np.minimum(rounds, HIGHEST_TARGET).astype(np.intp)
        np.add.at(self._counts, capped, 1)
        wins = np.concatenate([[-1 - self._losing_run], (capped >= self.target).nonzero()[0], [len(rounds)]])
        runs = wins[1:] - wins[:-1] - 1
        self._losing_run, self.longest_losing_run = int(runs[-1]), max(self.longest_losing_run, int(runs.max()))

    def reaching(self, target: int) -> int:
        return int(self._counts[target:].sum())


@stepwise
def tally_earlier(scheme: ChainScheme, game_hash: bytes, rounds: int, target: int) -> Work[Tally]:
    """The given round is left out: a player picks it for being remarkable, which would bias the count."""
    tally, hashes = Tally(target), earlier_hashes(scheme, game_hash)
    for batch in batches(rounds, _ROUND):
        yield batch.start / rounds
        tally.add(scheme.rule.all_cents(list(scheme.mix(islice(hashes, len(batch)), scheme.salt))))
    return tally
