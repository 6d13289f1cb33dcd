from itertools import product
from math import prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pycore.numerics.discrete import Discrete
from pycore.numerics.result import interval
from pycore.numerics.walk.total import Total, sum_of


def law(values, weights):
    return Discrete(np.array(values, dtype=float), np.array(weights) / sum(weights))


cent_laws = st.dictionaries(st.integers(-500, 5000), st.integers(1, 50), min_size=1, max_size=4)


@pytest.mark.slow
@given(st.lists(st.tuples(cent_laws, st.integers(1, 3)), min_size=1, max_size=2), st.data())
def test_against_enumeration_with_ties(tables, data):
    parts = [
        (law([cents / 100 for cents in sorted(table)], [table[c] for c in sorted(table)]), n) for table, n in tables
    ]
    draws = [[(c, w / sum(table.values())) for c, w in table.items()] for table, n in tables for _ in range(n)]
    outcomes = [(sum(c for c, _ in each), prod(w for _, w in each)) for each in product(*draws)]
    level, _ = data.draw(st.sampled_from(outcomes))
    assert sum_of(parts).exact
    assert Total(parts).below(level / 100) == pytest.approx(sum(w for c, w in outcomes if c < level), abs=1e-9)


@pytest.mark.parametrize("count", [100, 100_000])
def test_heads_up_games_are_binomial(count):
    parts = [(law([-10, 8], [2, 3]), count)]
    assert Total(parts).below(0) == pytest.approx(
        stats.binom.cdf(np.ceil(count / 1.8) - 1, count, 0.6), rel=1e-8, abs=0
    )
    assert sum_of(parts).quantile(0.05) == pytest.approx(18 * stats.binom.ppf(0.05, count, 0.6) - 10 * count)


@pytest.mark.parametrize("count", [5, 300, 20_000])
def test_a_grid_against_a_sum_over_both_prizes(count):
    small, large, chances = 2**0.5, 100 * 3**0.5, (0.2, 0.005)
    parts = [(law([-1, small - 1, large - 1], [0.795, *chances]), count)]
    larges = np.arange(count + 1)
    smalls_allowed = np.floor((count - larges * large) / small)
    expected = np.sum(
        stats.binom.pmf(larges, count, 0.005) * stats.binom.cdf(smalls_allowed, count - larges, 0.2 / 0.995)
    )
    total = sum_of(parts)
    assert not total.exact
    assert total.mean == pytest.approx(count * parts[0][0].mean, rel=1e-6)
    assert Total(parts).below(0) == pytest.approx(expected, abs=1e-4)
    low, high = interval(Total(parts).below(0))
    assert low - 1e-9 <= expected <= high + 1e-9


def test_a_grid_favours_neither_side_of_a_symmetric_sum():
    parts = [(law([-(3**0.5), -1, 1, 3**0.5], [1, 1, 1, 1]), 20_001)]
    total = sum_of(parts)
    assert not total.exact
    assert Total(parts).below(0) == pytest.approx(0.5, abs=1e-6)


def test_many_different_prizes_on_a_short_grid_against_their_own_unit():
    """In cents the sum is exact. Moving one prize by a millionth leaves it no unit."""
    prizes = np.round(60 / np.arange(1, 41) ** 0.9, 2)[::-1]
    chances = [1 - 40 * 1.2 / prizes.sum(), *[1.2 / prizes.sum()] * 40]
    exact, smooth = (
        Total([(law(np.append(-1, prizes - 1 + np.eye(40)[3] * nudge), chances), 400)]) for nudge in (0, 2**-19.5)
    )
    assert exact.law.exact
    assert 1 < len(smooth.law.values) < len(exact.law.values) / 20
    assert smooth.below(0) == pytest.approx(exact.below(0), abs=5e-5)
    for level in (0.05, 0.5, 0.95):
        assert smooth.quantile(level) == pytest.approx(exact.quantile(level), abs=0.02)


def test_a_jackpot_is_capped_only_where_it_makes_no_difference():
    parts = [(law([-1, 1, 9, 19_999], [600_000, 390_000, 9999, 1]), 500)]
    total, whole = Total(parts), sum_of(parts)
    for level in (0.05, 0.995, 0.9999):
        assert total.quantile(level) == whole.quantile(level)
    for value in (0, 150, 5000, 20_000):
        assert total.sf(value) == pytest.approx(whole.sf(value), abs=1e-9)
