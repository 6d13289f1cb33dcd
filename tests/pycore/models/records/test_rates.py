import numpy as np
import pytest
from scipy import stats

from pycore.models.records import rates
from pycore.models.tournaments.payouts import typical_payouts
from pycore.models.tournaments.tournament import Tournament


def test_with_no_skew_the_interval_is_students():
    profit = np.array([-9.0, -4, -1, 3, 6, 11, 1])
    expected = stats.ttest_1samp(profit, 0).confidence_interval()
    assert rates.roi(profit, np.ones(7)).interval == pytest.approx(tuple(expected), rel=1e-4)


def test_the_skew_of_a_few_records_only_widens_the_interval():
    profit = np.array([-3.0, -2, -1, -1, 1, 2, 40])
    low, high = rates.roi(profit, np.ones(7)).interval
    plain = stats.ttest_1samp(profit, 0).confidence_interval()
    assert low == pytest.approx(plain.low, rel=1e-3)
    assert high > plain.high


@pytest.mark.slow
def test_sessions_of_unequal_length_give_the_true_sd_and_an_honest_interval():
    generator = np.random.default_rng(1)
    hands = generator.integers(50, 3000, 30).astype(float)
    found = [rates.winrate(generator.normal(hands / 20, 9 * np.sqrt(hands)), hands) for _ in range(4000)]
    assert np.mean([rate.sd**2 for rate in found]) == pytest.approx(90**2, rel=0.015)
    assert np.mean([rate.interval[0] < 5 < rate.interval[1] for rate in found]) == pytest.approx(0.95, abs=0.015)


@pytest.mark.slow
@pytest.mark.parametrize(("field", "count", "least"), [(180, 300, 0.93), (500, 300, 0.9), (500, 2000, 0.93)])
def test_for_tournaments_the_interval_covers_the_true_roi_more_often_than_students(field, count, least):
    law = Tournament.played_at(0.2, 0.9 * typical_payouts(field, round(0.15 * field)).prizes, field).profit
    samples = np.random.default_rng(2).choice(law.values, (2000, count), p=law.chances)
    low, high = np.array([rates.roi(sample, np.ones(count)).interval for sample in samples]).T
    covered = np.mean((low < 0.2) & (high > 0.2))
    assert covered > least
    assert covered > np.mean(stats.ttest_1samp(samples, 0.2, axis=1).pvalue > 0.05)
    assert np.mean(low > 0.2) < 0.035


def test_bets_of_unequal_size_give_the_sd_of_one_stake():
    generator = np.random.default_rng(3)
    stakes = generator.choice([10.0, 50.0], 200_000)
    profit = stakes * np.where(generator.random(len(stakes)) < 0.35, 2, -1)
    assert rates.roi(profit, stakes).sd == pytest.approx(3 * (0.35 * 0.65) ** 0.5, rel=0.005)


def test_the_typical_bet_keeps_the_ratio_of_variance_to_expectation():
    stakes, odds, edge = np.array([10.0, 40, 25]), np.array([5, 1.5, 2.2]), 0.04

    def ratio(stakes, odds):
        return np.sum(stats.bernoulli((1 + edge) / odds).var() * (stakes * odds) ** 2) / np.sum(edge * stakes)

    assert ratio(rates.typical_stake(stakes), rates.typical_odds(odds, stakes)) == pytest.approx(ratio(stakes, odds))


def test_many_stakes_are_gathered_into_bands_that_lose_nothing():
    stakes = np.arange(100.0)
    groups = rates.by_stake(stakes, stakes, stakes, stakes, most=15)
    assert [group.lowest for group in groups] == [0, 1, 2, 5, 10, 20, 50]
    assert (sum(group.records for group in groups), sum(group.profit for group in groups)) == (100, 4950)


def test_a_trackers_deviations_are_pooled_by_their_hands():
    rate = rates.winrate_with_known_sd(np.array([100.0, 100]), np.array([3000.0, 1000]), np.array([80.0, 120]))
    sd = (0.75 * 80**2 + 0.25 * 120**2) ** 0.5
    assert (rate.value, rate.sd, *rate.interval) == pytest.approx((5, sd, *stats.norm.interval(0.95, 5, sd / 40**0.5)))
