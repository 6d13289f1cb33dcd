import numpy as np
import pytest
from scipy import stats

from pycore.models.cash.player import Player


def test_profit_and_the_observed_rate_follow_the_normal_law():
    player = Player(5, 90)
    assert player.process().total(40_000).quantile(0.05) == pytest.approx(stats.norm(20, 18).ppf(0.05))
    assert player.observed(40_000).quantile(0.975) == pytest.approx(stats.norm(5, 4.5).ppf(0.975))
    assert player.observed(40_000).cdf(-1) == pytest.approx(stats.norm(5, 4.5).cdf(-1))


@pytest.mark.parametrize("power", [0.5, 0.8])
def test_the_hands_to_prove_a_rate_prove_it_as_often_as_they_should(power):
    error = 90 / np.sqrt(Player(5, 90).hands_to_prove(power=power) / 100)
    observed = np.random.default_rng(1).normal(5, error, 200_000)
    assert np.mean(observed > stats.norm.ppf(0.95) * error) == pytest.approx(power, abs=0.004)


def test_no_sample_proves_a_rate_that_is_not_winning():
    assert Player(0, 90).hands_to_prove() is None


@pytest.mark.slow
@pytest.mark.parametrize("winrate", [5, 0, -10])
def test_a_graph_drawn_every_100_hands_shows_the_corrected_downswing(winrate):
    player, steps = Player(winrate, 90), np.random.default_rng(2).normal(winrate, 90, (30_000, 300))
    graphs, law = np.cumsum(np.insert(steps, 0, 0, axis=1), axis=1) / 100, player.process().drawdown(30_000)
    seen = np.max(np.maximum.accumulate(graphs, axis=1) - graphs, axis=1)
    for level in (0.5, 0.9):
        assert player.tracked_drawdown(law.quantile(level)) == pytest.approx(np.quantile(seen, level), rel=0.008)
    assert law.mean > 1.02 * seen.mean()
