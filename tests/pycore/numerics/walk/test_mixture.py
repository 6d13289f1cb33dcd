"""Players draw their true edges, and play them out."""

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from pycore.numerics.discrete import Discrete
from pycore.numerics.posterior import Evidence
from pycore.numerics.walk import RandomWalk, Rounds
from tests.support.simulation import near, statistics

PRIZES, CHANCES = np.array([0, 1.7, 4.3, 23.9]), np.array([0.75, 0.15, 0.07, 0.03])
TOURNAMENTS = RandomWalk(Rounds(Discrete.of(PRIZES - 1, CHANCES), 300))
COINS = Rounds(Discrete.of([-2, 2], [0.47, 0.53]), 200, 2)
MIX = RandomWalk(*TOURNAMENTS.parts, COINS)


def play(walk, sample, players=8000):
    """The costs and profits of each player's rounds, in a random order."""
    generator = np.random.default_rng(5)
    winnings = sum(part.count * (part.profit.mean + part.cost) for part in walk.parts)
    error = np.sqrt(walk.variance / walk.count / sample) * walk.count
    skill = np.maximum(0, 1 + generator.normal(0, error, (players, 1)) / winnings)
    profits = []
    for part in walk.parts:
        values, chances = part.profit.values, part.profit.chances
        cashes = generator.random((players, part.count)) < skill * (1 - chances[0])
        prizes = generator.choice(values[1:], cashes.shape, p=chances[1:] / chances[1:].sum())
        profits.append(np.where(cashes, prizes, values[0]))
    order = generator.permuted(np.tile(np.arange(walk.count), (players, 1)), axis=1)
    costs = np.repeat([part.cost for part in walk.parts], [part.count for part in walk.parts])
    return costs[order], np.take_along_axis(np.hstack(profits), order, axis=1)


@pytest.mark.slow
@pytest.mark.parametrize(("walk", "sample"), [(TOURNAMENTS, 400), (TOURNAMENTS, 20), (MIX, 200)])
def test_the_total_and_the_bankroll_for_the_distance(walk, sample):
    costs, profits = play(walk, sample)
    balances, mixture = profits.cumsum(axis=1), walk.given(Evidence(sample))
    totals = balances[:, -1].round(6)
    assert mixture.total().below(0) == near(totals < 0)
    assert mixture.total().below(0) > walk.total().below(0) + 0.03
    assert mixture.total().sf(150) == near(totals > 150)
    coarse = mixture.coarse_total(walk.count // 2).law
    assert coarse.below(-20.05) == near(balances[:, walk.count // 2 - 1] < -20.05)
    halfway = mixture.bands([walk.count // 2, walk.count], [0.25])[0][0]
    assert near(balances[:, walk.count // 2 - 1] < halfway) == 0.25
    needed = mixture.bankroll(0.1, walk.count)
    assert np.mean(needed + balances.min(axis=1) < costs.max()) == pytest.approx(0.1, abs=0.025)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("walk", "sample"),
    [(TOURNAMENTS.over(600), 600), (TOURNAMENTS.over(600), 12), (MIX, 200), (RandomWalk(COINS).over(500), 50)],
)
def test_downswings_are_averaged_over_the_edge_without_simulation(walk, sample):
    mixture = walk.given(Evidence(sample))
    laws = mixture.drawdown(walk.count), mixture.time_under_water(walk.count)
    downswing, shortfall, stretch = statistics(play(walk, sample, 5000)[1])
    for level in (0.25, 0.5, 0.95):
        needed = mixture.bankroll(1 - level, walk.count) - walk.largest_cost
        found = *(law.quantile(level) for law in laws), needed
        margin = 3 * np.sqrt(level * (1 - level) / 5000)
        for value, played in zip(found, (downswing, stretch, shortfall), strict=True):
            assert value.method.kind == "approximate"
            assert 0.99 * np.quantile(played, level - margin) <= value <= 1.01 * np.quantile(played, level + margin)


@pytest.mark.parametrize(("count", "sample"), [(1, 10), (30, 1000), (1000, 1000), (50_000, 40)])
def test_the_chance_of_a_loss_on_coins_is_the_binomial_one_averaged(count, sample):
    win = stats.norm(0.53, np.sqrt(0.53 * 0.47 / sample))
    wins = np.linspace(win.ppf(1e-10), win.isf(1e-10), 20_001)
    expected = integrate.trapezoid(stats.binom.cdf((count - 1) // 2, count, wins.clip(0, 1)) * win.pdf(wins), wins)
    assert RandomWalk(Rounds(COINS.profit, count, 2)).given(Evidence(sample)).total().below(0) == pytest.approx(
        expected, abs=3e-5
    )


def test_ruin_is_lundbergs_bound_averaged():
    mixture = TOURNAMENTS.given(Evidence(1000))
    roi = stats.norm(PRIZES @ CHANCES - 1, np.sqrt(TOURNAMENTS.variance / 300 / 1000))

    def ruin_at(true_roi, bankroll):
        cashes = CHANCES[1:] * (1 + true_roi) / (PRIZES @ CHANCES)
        chances = np.array([1 - cashes.sum(), *cashes])
        rate = optimize.brentq(lambda rate: chances @ np.expm1(-rate * (PRIZES - 1)) / rate, 1e-12, 5)
        return np.exp(-rate * (bankroll - 1))

    def ruin(bankroll):
        return roi.cdf(0) + integrate.quad(lambda each: ruin_at(each, bankroll) * roi.pdf(each), 1e-9, 1.2)[0]

    assert mixture.posterior.loser_chance == pytest.approx(roi.cdf(0))
    assert [mixture.ruin(each) for each in (20, 300)] == pytest.approx([ruin(20), ruin(300)], rel=2e-4)
    assert ruin(mixture.bankroll(0.05)) == pytest.approx(0.05, rel=2e-4)
    assert mixture.bankroll(roi.cdf(0) * 0.99) is None


def test_a_huge_sample_leaves_the_known_figures():
    mixture = MIX.given(Evidence(10**9))
    assert (mixture.total().below(0), mixture.bankroll(0.05)) == pytest.approx(
        (MIX.total().below(0), MIX.bankroll(0.05)), 3e-4
    )


def test_a_walk_at_another_edge_has_that_edge():
    assert MIX.at_edge(-0.1).expectation == pytest.approx(-0.1 * MIX.turnover)
