"""The one way onto a grid: a value between two points is shared between them, so that its mean is kept.

`places` are values measured in steps of the grid.
"""

import math

import numpy as np
from numpy.typing import NDArray

from pycore.numerics.arrays import Floats
from pycore.numerics.result import Method

ON_A_GRID = Method("approximate", "grid")
# A place this near a whole number is on the grid.
_ON_THE_GRID = 1e-7


def _neighbours(places: Floats) -> tuple[Floats, Floats]:
    """The point at or below each place, and the share that goes to the next one up."""
    lower = np.floor(places + _ON_THE_GRID)
    share = places - lower
    return lower, share * (share > _ON_THE_GRID)


def _wrapped(points: Floats, size: int) -> NDArray[np.intp]:
    """In a browser NumPy's own remainder is ten times slower."""
    return np.array(points - size * np.floor(points / size), np.intp)


def split(places: Floats, chances: Floats) -> tuple[Floats, Floats]:
    """Whole numbers, unordered and with repeats, and their chances."""
    lower, share = _neighbours(places)
    return np.concatenate([lower, lower + 1]), np.concatenate([chances - chances * share, chances * share])


def on_grid(places: Floats, chances: Floats, size: int) -> Floats:
    """The chance of each point from 0 to `size` − 1. Places beyond them wrap around, as an FFT takes them."""
    points, shares = split(places, chances)
    return np.bincount(_wrapped(points, size), shares, size).astype(np.float64, copy=False)


def shared_out(values: Floats, chances: Floats, points: Floats) -> Floats:
    """The chance of each of these ascending points, which need not be evenly spaced."""
    return on_grid(np.interp(values, points, np.arange(len(points), dtype=np.float64)), chances, len(points))


def on_grid_cubic(places: Floats, chances: Floats, size: int) -> Floats:
    """As `on_grid` with Lagrange's weights on four points, which keep the variance and the skew too.

    The outer two weights are negative, so this suits only a law or a sum that is smooth over a few steps.
    """
    lower, share = _neighbours(places)
    upper = chances * share
    bend = upper * (1 - share) / 6
    before, after = bend * (2 - share), bend * (1 + share)
    weights = np.concatenate([-before, chances - upper + 2 * before - after, upper + 2 * after - before, -after])
    points = _wrapped(lower + np.arange(-1.0, 3)[:, None], size)
    return np.bincount(points.ravel(), weights, size).astype(np.float64, copy=False)


def fft_size(least: float) -> int:
    """The smallest number of the form 2ᵏ or 3·2ᵏ that is large enough. An FFT is quickest at those."""
    return min(factor << math.ceil(math.log2(max(least / factor, 1))) for factor in (1, 3))


def added_variance(places: Floats, chances: Floats) -> float:
    """What splitting adds, in steps squared. It is zero where all the places are on the grid."""
    share = _neighbours(places)[1]
    return float(np.sum(chances * share * (1 - share)))


def common_unit(values: Floats, finest: float) -> float | None:
    """The largest number that all the values are whole multiples of, unless it is under `finest`."""
    largest = unit = float(values.max())
    while True:
        multiples = values / unit
        misfits = np.abs(multiples - np.round(multiples)) * unit > largest * 1e-12
        if not misfits.any():
            return unit if unit >= finest else None
        remainder = float(values[misfits][0])
        while remainder > finest / 2:
            unit, remainder = remainder, abs(math.remainder(unit, remainder))
        if remainder > largest * 1e-9 or unit < finest or round(largest / unit) <= round(float(multiples.max())):
            return None
        unit = largest / round(largest / unit)
