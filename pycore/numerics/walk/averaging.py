"""The distribution of a depth or a stretch, averaged over the true edge from its calculation at a few edges.

At one level, the quantile's logarithm is a gentle function of asinh(z), where z is the edge's lead over breaking even
in deviations of the whole distance: a loser's drawdown grows as z, and a winner's shrinks as 1/z. So it is interpolated
onto as many edges as the average needs, however narrow the law is at each.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pycore.numerics import normal
from pycore.numerics.arrays import Floats
from pycore.numerics.discrete import Discrete
from pycore.numerics.posterior import Posterior
from pycore.numerics.result import Method
from pycore.numerics.walk.tabulated import Tabulated
from pycore.numerics.work import Work, part_of

AVERAGED = Method("approximate", "averaged")

# In standard errors of the edge. The chance beyond goes to the ends.
_REACH = 4
# Of the calculated edges, in asinh(z).
_SPACING = 1.0
_FEWEST_EDGES, _MOST_EDGES = 65, 400
_LEVELS = np.array([normal.cdf(score / 8) for score in range(-28, 29)])
_DEPTHS = 300
# The largest chance of an edge above those that could be calculated.
_MOST_EXTRAPOLATED = 0.1
# What the averaging adds to the error, as a share of the depth and in any chance.
_DISTORTION, _NOISE = 0.01, 5e-4


def averaged(
    profit: Discrete,
    rounds: int,
    posterior: Posterior,
    law_at: Callable[[float], Work[Tabulated | None]],
    worst: float,
    unit: float | None,
) -> Work[Tabulated | None]:
    """The mixture of the laws that `law_at` gives for each edge, or `None` if it fails at a likely one.

    `profit` is that of a round at the mean edge, on a unit of turnover. `worst` is the depth if no round ever wins.
    Where all depths are multiples of a `unit`, so are those of the average.
    """
    lowest, mean = posterior.lowest, posterior.mean
    # Prizes too rare to expect neither move the point of breaking even nor widen the bend around it.
    bulk = profit.capped(profit.quantile(1 - 0.5 / rounds))
    if lowest >= 0 or not bulk.variance or bulk.mean <= lowest:
        return None
    scale = (mean - lowest) / (bulk.mean - lowest)
    even, width = lowest * (1 - scale), scale * bulk.sd / math.sqrt(rounds)
    # Play that all but never wins, or never loses, is too steady to calculate.
    low = max(mean - _REACH * posterior.sd, lowest)
    high = min(mean + _REACH * posterior.sd, posterior.highest - (posterior.highest - mean) / 10)
    least = max(low, lowest + min((mean - lowest) / 10, (even - lowest) / 4))
    first, last = (math.asinh((edge - even) / width) for edge in (least, high))
    nodes = np.linspace(first, last, max(math.ceil((last - first) / _SPACING) + 1, 4))
    found: list[Tabulated] = []
    beyond = 1.0
    for index, edge in enumerate((even + width * np.sinh(nodes)).tolist()):
        if (law := (yield from part_of(law_at(edge), index / len(nodes), (index + 1) / len(nodes)))) is None:
            # A player who hardly ever loses a round fits no grid. If that is unlikely, the curves are carried on.
            if index < 3 or beyond > _MOST_EXTRAPOLATED:
                return None
            break
        found.append(law)
        beyond = posterior.sf(edge)
    noise = _NOISE + beyond / 4 * (len(found) < len(nodes))

    edges = np.linspace(low, high, min(max(math.ceil(2 * (high - low) / width), _FEWEST_EDGES), _MOST_EDGES))
    borders = ((edges[1:] + edges[:-1]) / 2 - mean) / posterior.sd
    chances = np.diff([0, *map(normal.cdf, borders.tolist()), 1])
    places = np.interp(np.arcsinh((edges - even) / width), nodes, np.arange(len(nodes)))
    # Under the least calculated edge, a depth runs straight to the worst.
    to_worst = np.maximum(least - edges, 0)[:, None] / (least - lowest)
    yield 1.0
    quantiles = _interpolated(np.array([np.interp(_LEVELS, law.levels, law.depths) for law in found]), places)
    highest = max(worst, *(law.highest for law in found))
    quantiles = np.clip(quantiles + to_worst * (worst - quantiles), 0, highest)
    table = _mixed(np.maximum.accumulate(quantiles, axis=1), chances, unit)
    step, distortion = max(law.step for law in found), max(law.distortion for law in found) + _DISTORTION
    return replace(table, step=step, highest=highest, distortion=distortion, noise=noise)


def _interpolated(quantiles: Floats, places: Floats) -> Floats:
    """A row for each place between the rows of `quantiles`, by a cubic through the logarithms of the nearest four.

    Past the last row they go on in a straight line.
    """
    offset = max(float(quantiles[:, len(_LEVELS) // 2].min()), 1e-3 * float(quantiles.max()), 1e-300)
    logs = np.log(quantiles + offset)
    while len(logs) < max(places[-1] + 0.999, 4):
        logs = np.vstack([logs, 2 * logs[-1] - logs[-2]])
    first = np.clip(places.astype(np.intp) - 1, 0, len(logs) - 4)
    result = np.zeros((len(places), len(_LEVELS)))
    for row in range(4):
        weights = math.prod((places - first - other) / (row - other) for other in range(4) if other != row)
        result += np.reshape(weights, (-1, 1)) * logs[first + row]
    return np.exp(result) - offset


def _mixed(quantiles: Floats, chances: Floats, unit: float | None) -> Tabulated:
    """The mixture of the laws that have these rows of quantiles."""
    unit = unit or 1e-9 * float(quantiles.max()) or 1
    ordered = np.sort(quantiles, axis=None)
    depths = unit * np.unique(np.round(ordered[np.linspace(0, len(ordered) - 1, _DEPTHS).astype(np.intp)] / unit))
    sides = (depths[:, None] + [-unit / 2, unit / 2]).ravel()
    cdf = chances @ np.array([np.interp(sides, row, _LEVELS, left=0, right=1) for row in quantiles])
    return Tabulated.from_jumps(depths, cdf[::2], cdf[1::2], AVERAGED, 0)
