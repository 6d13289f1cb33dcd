"""The law of a line slot's whole paid spin, its free spins included, from its reels.

Each reel stops anywhere with equal chance. A line pays its best run from the left, with the wild standing for any
symbol but the scatter. Free spins use the same reels, multiply every win and can start further free spins.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pycore.numerics.arrays import Floats
from pycore.numerics.discrete import Discrete
from pycore.numerics.work import Work, batches, stepwise

Indices = NDArray[np.intp]

# Most lines are settled by this many reels, so stops that leave the same lines open are counted together.
_HEAD = 3
# Wins are followed up to this many line bets. Rarer ones than `_NOISE` are lost in the transform's rounding.
_LARGEST_WIN = 2**16
_NOISE = 1e-16


@dataclass(frozen=True)
class ReelSlot:
    reels: Sequence[Sequence[str]]
    lines: Sequence[Sequence[int]]
    # In line bets, for 1, 2, … of a kind.
    line_pays: Mapping[str, Sequence[int]]
    # In total bets, for 0, 1, … scatters in view. Any that pay also start the free spins.
    scatter_pays: Sequence[int]
    wild: str
    scatter: str
    free_spins: int
    free_spin_multiplier: int

    @stepwise
    def whole_spin(self) -> Work[Discrete]:
        """The payout in total bets.

        With A and B the generating functions of a spin that does not and does start m free spins at multiplier k,
        a free spin with all that it starts has F(z) = A(zᵏ) + B(zᵏ)·F(z)ᵐ, and a paid one A(z) + B(z)·F(z)ᵐ.
        """
        plain, starting = np.fft.rfft((yield from self.one_spin.steps()))
        yield 1.0
        turns = np.arange(len(plain), dtype=np.intp) * self.free_spin_multiplier % _LARGEST_WIN
        free_plain, free_starting = (np.concatenate([each, each[-2:0:-1].conj()])[turns] for each in (plain, starting))
        free, change = free_plain, 1.0
        yield 1.0
        while change > 1e-15:
            better = free_plain + free_starting * free**self.free_spins
            free, change = better, float(np.abs(better - free).max())
            yield 1.0
        chances = np.fft.irfft(plain + starting * free**self.free_spins)
        wins = np.flatnonzero(chances > _NOISE)
        return Discrete(wins / len(self.lines), chances[wins] / chances[wins].sum())

    @stepwise
    def one_spin(self) -> Work[Floats]:
        """The chance of each win in line bets: a row for spins that start no free spins, and one for those that do."""
        pays = self._pays().reshape(len(self._symbols) ** _HEAD, -1)
        yield 0.0
        head_runs, head_scatters = self._stops(range(_HEAD))
        tail_runs, tail_scatters = self._stops(range(_HEAD, len(self.reels)))
        yield 0.0
        # A run's pay is what its head has secured and what the remaining reels add. Many heads share the latter.
        secured = pays.min(axis=1)
        additions = pays - secured[:, None]
        first_alike: dict[bytes, int] = {}
        alike = np.array([first_alike.setdefault(row.tobytes(), run) for run, row in enumerate(additions)], np.intp)
        yield 0.0
        head_pays = secured[head_runs].sum(axis=1)
        yield 0.0
        heads = np.column_stack([alike[head_runs], head_pays, head_scatters]).astype(np.intp)
        yield 0.0
        repeats = Counter(np.frombuffer(heads.tobytes(), f"V{heads[0].nbytes}").tolist())
        heads = np.frombuffer(b"".join(repeats), np.intp).reshape(len(repeats), -1)
        weights = np.array(list(repeats.values()), dtype=np.float64)

        is_open = additions.any(axis=1)
        scatter_pays = np.array(self.scatter_pays, np.intp) * len(self.lines)
        by_head = (scatter_pays + _LARGEST_WIN * (scatter_pays > 0))[
            np.arange(head_scatters.max() + 1)[:, None] + tail_scatters
        ]
        ways = np.zeros(2 * _LARGEST_WIN)
        for places in batches(len(heads), 2 * len(tail_scatters)):
            yield places.start / len(heads)
            batch = heads[places]
            wins = by_head[batch[:, -1]] + batch[:, -2, None]
            for line in range(len(self.lines)):
                rows = np.flatnonzero(is_open[batch[:, line]])
                wins[rows] += additions[batch[rows, line]][:, tail_runs[:, line]]
            ways += np.bincount(wins.ravel(), weights[places].repeat(wins.shape[1]), len(ways))
        return ways.reshape(2, -1) / math.prod(map(len, self.reels))

    @property
    def _symbols(self) -> list[str]:
        return [*self.line_pays, self.scatter]

    def _pays(self) -> Indices:
        """What a line pays, with an axis for the symbol on each reel."""
        symbols = self._symbols
        pays = np.zeros((len(symbols),) * len(self.reels), np.intp)
        for symbol, by_length in self.line_pays.items():
            fitting = sorted({symbols.index(symbol), symbols.index(self.wild)})
            for length, pay in enumerate(by_length, start=1):
                runs = np.ix_(*[fitting] * length)
                pays[runs] = np.maximum(pays[runs], pay)
        return pays

    def _stops(self, reels: range) -> tuple[Indices, Indices]:
        """For every way that these reels can stop: each line's symbols as one number, and the scatters in view."""
        symbols, rows = self._symbols, np.array(self.lines, np.intp)
        runs, scatters = np.zeros((1, len(rows)), np.intp), np.zeros(1, np.intp)
        for reel in reels:
            strip = np.array([symbols.index(symbol) for symbol in self.reels[reel]], np.intp)
            windows = np.column_stack([np.roll(strip, -row) for row in range(rows.max() + 1)])
            runs = (runs[:, None] * len(symbols) + windows[:, rows[:, reel]]).reshape(-1, len(rows))
            scatters = (scatters[:, None] + (windows == symbols.index(self.scatter)).sum(axis=1)).ravel()
        return runs, scatters
