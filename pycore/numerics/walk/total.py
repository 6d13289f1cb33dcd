"""The distribution of a sum of independent draws, by FFT.

Where the values share a unit and the sum fits on it, the law is exact, ties included. Otherwise the values go onto a
grid. A sum of many different prizes is smooth, so cubic weights and a short FFT serve. A lumpy sum has each value split
between two points of a finer grid.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from pycore.numerics.arrays import Complexes, Floats
from pycore.numerics.discrete import Discrete, binomial
from pycore.numerics.distribution import Distribution
from pycore.numerics.floats import net, power, uncertain
from pycore.numerics.grid import common_unit, fft_size, on_grid, on_grid_cubic
from pycore.numerics.result import Method, Result
from pycore.numerics.walk.reweighting import Reweighting, reweighted
from pycore.numerics.work import Work, batches, part_of, stepwise

# A law, and how many times it is drawn.
Parts = Sequence[tuple[Discrete, int]]

_MOST_POINTS = 2**20
# A limit on points × edges × parts. It counts the edges at which a walk may win nothing, which need every frequency.
_MOST_IN_ALL, _FEWEST_POINTS = 2**21, 2**14
_LEFT_OUT = 1e-11
# Sums that differ by this share of their size are equal but for rounding.
_TIE = 1e-11
_TILTS = 2.0 ** np.arange(-7, 9)
# A sum is tried as smooth from so many hits and values. It is lumpy after all if its negative chances add up to this.
_MANY_HITS, _MANY_VALUES, _RINGING = 30, 16, 1e-4
# Prizes so large that they come into the sum with no more than this chance are jackpots.
_JACKPOT_CHANCE = 0.002
_EDGES_AT_ONCE = 32


class _Sum(NamedTuple):
    law: Discrete
    # By putting the values onto the grid.
    added_variance: float = 0.0

    def error_at(self, value: float) -> float:
        """How far the grid may have moved a value: by a step, and outward by the variance that it adds."""
        law, added = self
        if not added:
            return law.step
        low, median, high = law.values[law.places_at(np.array([0.16, 0.5, 0.84]))].tolist()
        return float(law.step + abs(value - median) * added / (((high - low) / 2) ** 2 + added))


class Total(Distribution):
    """A sum, with care for ties and for what is certain. Its grid is made when it is first needed.

    A draw that clears a value by itself may as well be smaller. So a question is put to a sum of capped draws wherever
    that gives the same answer, and a jackpot then neither lengthens the FFT nor coarsens its grid.
    """

    def __init__(self, parts: Parts, edges: Reweighting | None = None, fineness: float = 1) -> None:
        self.parts, self.edges, self.fineness = parts, edges, fineness
        self._gains = _gains(parts)
        self._sums: dict[float, _Sum] = {}

    @property
    def law(self) -> Discrete:
        return self._capped_sum(math.inf).law

    @property
    def method(self) -> Method:
        return self._up_to_level(0.5).law.method

    @property
    def mean(self) -> float:
        return net([count * law.mean for law, count in self.parts])

    @property
    def sd(self) -> float:
        return self.law.sd if self.edges else _sd(self.parts)

    def prepared(self, value: float | None = None) -> Work[Self]:
        """An infinite `value` asks for the whole `law`."""
        if value is None or value == math.inf:
            yield from self._capped_sum.steps(value or self._bulk[0])
        elif _lowest(self.parts) < value <= _highest(self.parts):
            yield from self._capped_sum.steps(self._cap_for(value - _lowest(self.parts)))
        return self

    def quantile(self, level: float) -> float:
        found = self._up_to_level(level)
        value = found.law.quantile(level)
        return Result.around(value, found.law.method, found.error_at(float(value))) if found.added_variance else value

    def histogram(self, bars: int, tail: float) -> tuple[Floats, Floats]:
        return self._up_to_level(1 - tail).law.histogram(bars, tail)

    def below(self, value: float) -> float:
        room = value - _lowest(self.parts)
        tie = _TIE * max(abs(value), abs(room))
        if room <= tie or _highest(self.parts) < value - tie:
            return float(room > tie)
        found = self._capped_sum(self._cap_for(room))
        if (law := found.law).exact:
            return uncertain(law.below(value - tie))
        # A point of the grid stands for half a step on either side of it.
        shares = np.clip((value - law.values) / law.step + 0.5, 0, 1)
        error = found.error_at(value)
        low, high = (law.chances[: law.values.searchsorted(value + side * error)].sum() for side in (-1, 1))
        return uncertain(Result(float(shares @ law.chances), law.method, low, high))

    def sf(self, value: float) -> float:
        room = value - _lowest(self.parts)
        tie = _TIE * max(abs(value), abs(room))
        if room < -tie or _highest(self.parts) <= value + tie:
            return float(room < -tie)
        law = self._capped_sum(self._cap_for(room)).law
        return uncertain(law.sf(value + tie) if law.exact else 1 - self.below(value))

    def at_least(self, value: float) -> float:
        return 1 - self.below(value)

    @stepwise
    def on_the_way(self, shares: Sequence[float], levels: Sequence[float]) -> Work[list[list[float]]]:
        """The quantiles after each share of the draws, for a chart. One short grid serves them all."""
        gains = _capped(self._gains, self._bulk[0])
        start, end = _reweighted_window(gains, self.edges) if _sd(gains) else (0.0, 0.0)
        width, mean = (end - start) or 1.0, sum(count * law.mean for law, count in gains)
        size = fft_size(min(max(40 * width / (_bulk_sd(gains, self.edges) or width), 512), _FEWEST_POINTS))
        step = 1.2 * width / size
        ones = [np.fft.rfft(on_grid_cubic(law.values / step, law.chances, size)) for law, _ in gains]
        rows = []
        for before, share in pairwise([0, *shares]):
            counts = [max(1, round(share * count)) for _, count in gains]
            # By Doob's inequality no earlier sum strays further from its mean than the last may.
            first = math.floor((max(start - (1 - share) * mean, 0) - 0.1 * width) / step)
            work = _inverted(zip(ones, counts, strict=True), size, first, self.edges)
            cdf = (yield from part_of(work, before, share)).cumsum()
            won = np.interp(levels, np.maximum.accumulate(cdf), np.arange(size) + (first + 0.5))
            lowest = sum(count * law.lowest for (law, _), count in zip(self.parts, counts, strict=True))
            rows.append((np.maximum(won, 0) * step + lowest).tolist())
        return rows

    @cached_property
    def _bulk(self) -> tuple[float, float]:
        """A cap on the gain of one draw, and the gain of all up to which it changes no chance."""
        draws = sum(count for _, count in self.parts) * (float(self.edges.factors.max()) if self.edges else 1)
        usual = max(float(law.quantile(1 - _JACKPOT_CHANCE / max(draws, 1))) for law, _ in self._gains)
        if not 0 < 4 * usual < max(law.highest for law, _ in self._gains):
            return math.inf, math.inf
        gains = _capped(self._gains, usual)
        start, end = _reweighted_window(gains, self.edges) if _sd(gains) else (0.0, _highest(gains))
        return end - start + 2 * usual, end

    def _up_to_level(self, level: float) -> _Sum:
        return self._capped_sum(self._bulk[0] if level < 1 - 2 * _JACKPOT_CHANCE else math.inf)

    def _cap_for(self, gain: float) -> float:
        cap, reach = self._bulk
        # A power of two lets questions about nearby values share a sum.
        enough = 2.0 ** math.ceil(math.log2(1.5 * gain)) if gain > 0 else 0
        return min(cap if gain < reach else math.inf, enough)

    @stepwise
    def _capped_sum(self, cap: float) -> Work[_Sum]:
        """The cap is raised to a multiple of the least gain, so that values with a common unit keep it."""
        largest = max(law.highest for law, _ in self._gains)
        if cap < largest and sum(count for _, count in self.parts) > 1:
            least = min(float(law.values[law.values > 0][0]) for law, _ in self._gains if law.highest > 0)
            cap = min(max(math.ceil(cap / least), 1) * least, largest)
        else:
            cap = largest
        if cap not in self._sums:
            self._sums[cap] = yield from _sum(
                self.parts if cap == largest else _capped(self.parts, cap), self.fineness, self.edges
            )
        return self._sums[cap]


@stepwise
def sum_of(parts: Parts, fineness: float = 1) -> Work[Discrete]:
    """A `fineness` under 1 trades accuracy for speed."""
    return (yield from _sum(parts, fineness, None)).law


def _sum(parts: Parts, fineness: float, edges: Reweighting | None) -> Work[_Sum]:
    (first, count), lowest = parts[0], _lowest(parts)
    if len(parts) == 1 and count == 1:
        return _Sum(first if edges is None else reweighted(first, float(edges.chances @ edges.factors[:, 0])))
    gains = _gains(parts)
    if not _sd(gains) or not _highest(gains):
        return _Sum(Discrete.of([sum(count * float(law.mean) for law, count in parts)], [1]))
    if len(parts) == 1 and len(first.values) == 2 and 0 < first.chances[1] < 1 and edges is None:
        gain, added = binomial(count, float(first.chances[1])).scaled(first.highest - first.lowest), 0.0
    else:
        gain, added = yield from _by_fft(gains, fineness, edges)
    values = gain.values + lowest
    # Breaking even must not show as a tiny profit or loss.
    values[np.abs(values) < -lowest * _TIE] = 0
    return _Sum(Discrete(values, gain.chances, max(gain.step, *(law.step for law, _ in parts))), added)


def _by_fft(gains: Parts, fineness: float, edges: Reweighting | None) -> Work[_Sum]:
    yield 0.0
    start, end = _reweighted_window(gains, edges)
    each_hits = [count * float(1 - law.chances[0]) for law, count in gains]
    lumpy_edges = 0 if edges is None else int(np.sum(edges.factors @ each_hits < -math.log(_LEFT_OUT)))
    affordable = min(_MOST_IN_ALL // (len(gains) * (1 + lumpy_edges)), _MOST_POINTS) * min(fineness, 1) ** 2
    most_points, hits = max(affordable, _FEWEST_POINTS * min(fineness, 1)), sum(each_hits)

    def summed(
        step: float, onto: Callable[[Floats, Floats, int], Floats], margin: float = 0.05
    ) -> Work[tuple[Floats, Floats]]:
        """The values and their chances."""
        width = (end - start) * (1 + 2 * margin)
        size = fft_size(width / step + 4)
        if margin:  # the FFT's size leaves room, which a finer step puts to use
            step = width / (size - 3)
        first = max(0, math.floor((start - margin * (end - start)) / step))
        draws = ((np.fft.rfft(onto(law.values / step, law.chances, size)), count) for law, count in gains)
        chances = yield from _inverted(draws, size, first, edges)
        return step * (first + np.arange(size, dtype=np.float64)), chances

    def law(values: Floats, chances: Floats, *, is_exact: bool = False) -> Discrete:
        chances = np.maximum(chances, 0)
        return Discrete(values, chances / chances.sum(), 0 if is_exact else float(values[1] - values[0]))

    values, finest = np.concatenate([law.values for law, _ in gains]), (end - start) / (most_points / 2)
    if unit := common_unit(values, (end - start) / (most_points - 4)):
        return _Sum(law(*(yield from summed(unit, on_grid, margin=0)), is_exact=True))
    if hits >= _MANY_HITS and len(values) > _MANY_VALUES:
        # Cubic weights err by about hits·(step/SD)⁴ in any chance.
        step = _bulk_sd(gains, edges) * min(0.005 / fineness, (3e-5 / hits) ** 0.25)
        if step >= finest and (found := (yield from summed(step, on_grid_cubic)))[1].clip(max=0).sum() > -_RINGING:
            return _Sum(law(*found))
    # Splitting adds a noise of step·√(hits/6), kept to 1% of the bulk. A sum of few terms is lumpy, and needs less.
    step = _bulk_sd(gains, None) * min(0.025 / math.sqrt(max(hits, 1)), 0.0025 * min(1, hits / 15))
    split = law(*(yield from summed(max(step / fineness, finest), on_grid)))
    return _Sum(split, split.step**2 / 4 * hits)


def _inverted(draws: Iterable[tuple[Complexes, int]], size: int, first: int, edges: Reweighting | None) -> Work[Floats]:
    """The chances of the sum from the point `first` up, given the spectrum of each kind of draw and its count."""
    yield 0.0
    spectrum = yield from (_product(draws, size) if edges is None else _mean_product(draws, size, edges))
    chances = np.fft.irfft(spectrum)
    yield 1.0
    return np.concatenate([chances[first % size :], chances[: first % size]])


def _product(draws: Iterable[tuple[Complexes, int]], size: int) -> Work[Complexes]:
    """The spectrum of the sum. Frequencies that a power would make negligible are dropped before it is taken."""
    spectrum, alive = np.zeros(size // 2 + 1, dtype=np.complex128), np.arange(size // 2 + 1)
    product: Complexes | None = None
    for one_draw, count in draws:
        values = one_draw if product is None else one_draw[alive]
        (kept,) = (values.real**2 + values.imag**2 > 1e-36 ** (1 / count)).nonzero()
        alive, product = alive[kept], power(values[kept], count) * (1 if product is None else product[kept])
        yield 0.0
    spectrum[alive] = product
    return spectrum


def _mean_product(draws: Iterable[tuple[Complexes, int]], size: int, edges: Reweighting) -> Work[Complexes]:
    """`_product` averaged over the edges.

    A factor f turns a spectrum 1 + s into 1 + f·s, whose squared size has a logarithm of at most 2f·Re s + f²·|s|².
    That bound is convex in f, so a frequency that is negligible at this factor and at the last can be dropped for good.
    """
    spectrum, alive = np.zeros(size // 2 + 1, dtype=np.complex128), np.arange(size // 2 + 1)
    each_slope, counts = [], []
    for one_draw, count in draws:
        each_slope.append(one_draw - 1)
        counts.append(count)
        yield 0.0
    slopes = np.array(each_slope)
    terms = np.concatenate([2 * slopes.real, slopes.real**2 + slopes.imag**2])
    weights = np.concatenate([edges.factors * counts, edges.factors**2 * counts], axis=1)
    done, faded = 0, 2 * math.log(_LEFT_OUT)
    while done < len(weights):
        yield done / len(weights)
        bounds, at_last = np.einsum("ij,jk->ik", weights[[done, -1]], terms)
        if (kept := np.maximum(bounds, at_last) > faded).mean() < 0.7:
            alive, terms, slopes, bounds = alive[kept], terms[:, kept], slopes[:, kept], bounds[kept]
        rows = slice(done, done + min(max(_FEWEST_POINTS // int(np.sum(bounds > faded)), 1), _EDGES_AT_ONCE))
        # The last edge of all may be nearly certain to win, and then needs every frequency by itself.
        if done < len(weights) - 1:
            rows = slice(done, min(rows.stop, len(weights) - 1))
        (own,) = (np.maximum(bounds, np.einsum("j,jk->k", weights[rows][-1], terms)) > faded).nonzero()
        for batch in batches(len(own), 2 * len(counts)):
            some, product = own[batch.start : batch.stop], edges.chances[rows, None].astype(np.complex128)
            for slope, factors, count in zip(slopes, edges.factors[rows].T, counts, strict=True):
                product = product * power(1 + factors[:, None] * slope[some], count)
            spectrum[alive[some]] += product.sum(axis=0)
            yield done / len(weights)
        done = rows.stop
    return spectrum


def reach_of(parts: Parts) -> tuple[float, float]:
    """The sum lies between these, but for a chance too small to see."""
    gains = _gains(parts)
    low, high = _window(gains, _sd(gains), 1e-8) if _sd(gains) else (0.0, 0.0)
    return low + _lowest(parts), high + _lowest(parts)


def _gains(parts: Parts) -> Parts:
    """Each law measured from its worst outcome."""
    return [(law.scaled(1, -law.lowest), count) for law, count in parts]


def _capped(parts: Parts, gain: float) -> Parts:
    return [(law.capped(law.lowest + gain) if law.lowest + gain < law.highest else law, count) for law, count in parts]


def _sd(parts: Parts) -> float:
    return math.sqrt(sum(count * law.variance for law, count in parts))


def _highest(parts: Parts) -> float:
    return sum(count * law.highest for law, count in parts)


def _lowest(parts: Parts) -> float:
    return sum(count * law.lowest for law, count in parts)


def _window(gains: Parts, spread: float, left_out: float = _LEFT_OUT) -> tuple[float, float]:
    """Chernoff's bounds on where the sum lies. What falls outside wraps around, and is too rare to see."""
    tilts = _TILTS / spread
    above = below = np.full(len(tilts), -math.log(left_out))
    for whole, count in gains:
        law = whole.coarsened
        with np.errstate(over="ignore", divide="ignore"):
            growth = np.exp(np.minimum(tilts[:, None] * law.values, 700))
            above = above + count * np.where(growth[:, -1] < 1e300, np.log(growth @ law.chances), np.inf)
            below = below + count * np.log((1 / growth) @ law.chances + 1e-300)
    return max(0.0, float(np.max(-below / tilts))), min(_highest(gains), float(np.min(above / tilts)))


def _reweighted_window(gains: Parts, edges: Reweighting | None) -> tuple[float, float]:
    spread = _sd(gains)
    if edges is None:
        return _window(gains, spread)
    worst, best = (
        [(reweighted(law.coarsened, factor), count) for (law, count), factor in zip(gains, factors, strict=True)]
        for factors in (edges.factors[0], edges.factors[-1])
    )
    return _window(worst, spread)[0], _window(best, spread)[1]


def _bulk_sd(gains: Parts, edges: Reweighting | None) -> float:
    """That of the sum, not counting prizes that are too rare to expect."""
    each_mean, variance = [], 0.0
    for law, count in gains:
        bulk = np.minimum(law.values, max(law.quantile(1 - 0.5 / count), law.values[:2][-1]))
        mean = bulk.dot(law.chances)
        each_mean.append(count * mean)
        variance += count * ((bulk - mean) ** 2).dot(law.chances)
    if edges is None:
        return math.sqrt(variance)
    means = edges.factors @ each_mean
    return math.sqrt(variance + edges.chances @ (means - edges.chances @ means) ** 2)
