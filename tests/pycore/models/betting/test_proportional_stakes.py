from fractions import Fraction
from itertools import accumulate, product
from math import exp, prod
from operator import mul

import numpy as np
import pytest

from pycore.models.betting.bet import Bet
from pycore.models.betting.proportional_stakes import ProportionalStakes


def every_run(bet, share, bets):
    outcomes = [(bet.win, 1 + share * (bet.odds - 1)), (1 - bet.win, 1 - share)]
    for run in product(outcomes, repeat=bets):
        yield prod(chance for chance, _ in run), list(accumulate((factor for _, factor in run), mul))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("odds", "share", "floor"),
    [("2", "1/2", "1/4"), ("3", "1/2", "1/2"), ("3.5", "1/5", "3/5"), ("1.4", "1/10", "0.81")],
)
def test_against_enumeration_with_exact_touches(odds, share, floor):
    bet, share, floor = Bet(Fraction(11, 20), Fraction(odds)), Fraction(share), Fraction(floor)
    stakes, runs = ProportionalStakes(bet, float(share)), list(every_run(bet, share, 10))
    ruin = sum(chance for chance, path in runs if min(path) <= floor)
    assert stakes.ruin(float(floor), 10) == pytest.approx(ruin)
    assert stakes.chance_behind(10) == pytest.approx(sum(chance for chance, path in runs if path[-1] < 1))
    median = exp(stakes.after(10).quantile(0.5))
    assert (
        sum(c for c, path in runs if path[-1] < median * 0.999)
        < 0.5
        <= sum(c for c, path in runs if path[-1] < median * 1.001)
    )

    simulation = stakes.simulate(float(floor), np.array([0, 10]), 100_000, seed=1)
    assert simulation.ruin == pytest.approx(ruin, abs=4 * 0.5 / 100_000**0.5)
    falls = [
        (c, 1 - min(x / peak for x, peak in zip([1, *path], accumulate([1, *path], max), strict=True)))
        for c, path in runs
    ]
    fall = simulation.drawdown.quantile(0.5)
    assert sum(c for c, each in falls if each < fall - 1e-9) < 0.507
    assert sum(c for c, each in falls if each <= fall + 1e-9) > 0.493
