"""The chance that a count of wins ever drops below a boundary that rises with the trials."""

from functools import cache

import numpy as np

from pycore.numerics.arrays import Floats, Integers
from pycore.numerics.floats import uncertain
from pycore.numerics.work import Work, stepwise

_NEGLIGIBLE = 1e-30
# Trials are taken this many at a time where no ruin can come.
_STRIDE = 256
# Near the boundary they are taken this many at a time. A straight boundary rises in few different ways within so few.
_SHORT_STRIDE = 16


@stepwise
def crossing_chance(win: float, wins_needed: Integers) -> Work[float]:
    """The chance that after some trial n there are fewer than `wins_needed[n − 1]` wins. That list never falls.

    Carries the law of the number of wins among the runs still alive. Dropping its negligible tails costs under
    10⁻²⁴ in all, and makes the work grow as n^1.5 rather than n².
    """
    if not np.any(wins_needed > 0):
        return 0.0
    if np.any(wins_needed > np.arange(1, len(wins_needed) + 1, dtype=np.int64)):
        return 1.0
    alive: Floats = np.ones(1)
    fewest, ruined = 0, 0.0

    @cache
    def wins_in(trials: int) -> Floats:
        if trials == 1:
            return np.array([1 - win, win])
        return np.convolve(wins_in(trials // 2), wins_in(trials - trials // 2))

    @cache
    def passage(rises: tuple[int, ...]) -> Floats:
        """A row for each lead over the boundary that these rises could use up: its chance of ruin, and of each lead."""
        leads, lost = np.eye(sum(rises), sum(rises) + len(rises)), np.zeros(sum(rises))
        for rise in rises:
            leads[:, 1:] += win * (leads[:, :-1] - leads[:, 1:])
            leads[:, 0] *= 1 - win
            lost, leads = lost + leads[:, :rise].sum(axis=1), leads[:, rise:]
        return np.column_stack([lost, leads])

    def along_boundary(leads: Floats, rises: list[int]) -> tuple[float, Floats]:
        """The chance of ruin, and the survivors' chances by their leads over the boundary."""
        lost = 0.0
        for first in range(0, len(rises), _SHORT_STRIDE):
            matrix = passage(own := tuple(rises[first : first + _SHORT_STRIDE]))
            near, far = leads[: len(matrix)], leads[len(matrix) :]
            moved = near.dot(matrix[: len(near)])
            leads = np.correlate(far, wins_in(len(own))[::-1], "full") if len(far) else np.zeros(len(own))
            leads[: len(own)] += moved[1:]
            lost += moved[0]
        return lost, leads

    for first in range(0, len(wins_needed), _STRIDE):
        needed = np.maximum(wins_needed[first : first + _STRIDE] - fewest, 0)
        # Runs that already have all the wins that this stride asks for cross it in one go.
        lowest = int(needed[-1])
        after = np.zeros(max(len(alive), lowest) + len(needed))
        if lowest < len(alive):
            after[lowest:] = np.convolve(alive[lowest:], wins_in(len(needed)))
        if lowest:
            lost, survivors = along_boundary(alive[:lowest], np.diff(needed, prepend=0).tolist())
            survivors = survivors[: len(needed)]
            after[lowest : lowest + len(survivors)] += survivors
            ruined += lost
        kept = np.flatnonzero(after > _NEGLIGIBLE)
        if not kept.size:
            break
        alive, fewest = after[kept[0] : kept[-1] + 1], fewest + int(kept[0])
        yield first / len(wins_needed)
    return uncertain(ruined)
