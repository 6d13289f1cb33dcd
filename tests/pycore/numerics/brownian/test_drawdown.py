"""The deepest fall, against Laplace inversion in high precision."""

import math

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from build_scripts import tabulate_drawdown
from pycore.numerics.brownian.drawdown import Drawdown


def taylors_tail(drift, depth):
    """Taylor (1975) gives the Laplace transform of the time at which the fall first reaches a depth."""

    def transform(s):
        root = mpmath.sqrt(drift**2 + 2 * s)
        return (
            root
            * mpmath.exp(-drift * depth)
            / (root * mpmath.cosh(root * depth) - drift * mpmath.sinh(root * depth))
            / s
        )

    with mpmath.workdps(80):
        drift, depth = mpmath.mpf(drift), mpmath.mpf(depth)
        return float(mpmath.invertlaplace(transform, 1, method="talbot"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("drift", "depth"),
    [
        (0, 1),
        (0, 2.2),
        (0, 2.4),
        (2, 2.1),
        (0, 5),
        (1, 0.99995),
        (1, 1),
        (1, 1.0002),
        (1, 0.9998),
        (2, 0.7),
        (50, 0.09),
        (-1, 2),
        (-3, 3.99),
        (-3, 4.01),
        (-8, 9),
    ],
)
def test_the_chance_of_a_fall(drift, depth):
    assert Drawdown(drift, 1).sf(depth) == pytest.approx(taylors_tail(drift, depth), abs=1e-8)


def test_the_mean_fall_has_its_known_values():
    assert Drawdown(0, 1).mean == pytest.approx(math.sqrt(math.pi / 2), rel=1e-6)
    assert Drawdown(-40, 1).mean == pytest.approx(40 + 1 / 40, rel=1e-6)


@given(st.floats(-5e5, 5e5) | st.floats(-6, 6), st.floats(0.01, 0.99))
def test_a_quantile_has_its_chance_and_grows_for_a_worse_player(drift, level):
    depth = Drawdown(drift, 1).quantile(level)
    assert Drawdown(drift, 1).sf(depth) == pytest.approx(1 - level, abs=1e-3 if drift < -100 else 1e-6)
    assert Drawdown(drift - 0.1 - abs(drift) / 10, 1).quantile(level) > depth


def test_the_spread_of_a_fair_games_drawdown():
    """Its second moment is twice Catalan's constant."""
    assert Drawdown(0, 1).sd == pytest.approx(math.sqrt(2 * float(mpmath.catalan) - math.pi / 2), rel=1e-5)


@pytest.mark.parametrize("drift", [-10.1, -10, -3.3, -0.4, 0.05, 1.76, 6, 10, 10.1])
def test_the_table_and_what_lies_past_it_follow_the_series(drift):
    law = Drawdown(drift, 1)
    error = 1e-9 if abs(drift) <= 10 else 1e-6
    assert law.mean == pytest.approx(tabulate_drawdown.mean(drift), rel=error)
    for level in tabulate_drawdown.LEVELS:
        assert law.quantile(level) == pytest.approx(tabulate_drawdown.quantile(level, drift), rel=error)
