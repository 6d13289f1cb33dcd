"""The longest spells, against Laplace inversion in high precision, walks and a known mean."""

import mpmath
import numpy as np
import pytest
from scipy import integrate

from pycore.numerics.brownian.excursions import TimeBelowStart, TimeUnderWater

LAWS = [TimeUnderWater, TimeBelowStart]


def longest_run(flags):
    steps = np.arange(1, flags.shape[1] + 1)
    return (steps - np.maximum.accumulate(np.where(flags, 0, steps), axis=1)).max(axis=1) / flags.shape[1]


def inverted_tail(law, drift, length):
    """The transform of the wait for such a spell, with all of its poles."""
    a = drift * mpmath.sqrt(length)

    def transform(s):
        p = s + a**2 / 2
        kummer = mpmath.sqrt(2 / mpmath.pi) * mpmath.hyp1f1(-0.5, 0.5, -p)
        rate = 2 * (mpmath.npdf(a) - a * mpmath.ncdf(-a))
        return rate / s / (kummer - a if law is TimeUnderWater else kummer + mpmath.sqrt(2 * p))

    return float(mpmath.invertlaplace(transform, 1 / length - 1, method="cohen"))


@pytest.mark.slow
@pytest.mark.parametrize("law", LAWS)
@pytest.mark.parametrize(
    ("drift", "length", "error"),
    [
        (-2, 0.9, 1e-6),
        (1.8, 0.6, 1e-6),
        (-0.7, 0.499, 0.0012),
        (0, 0.3, 2e-5),
        (-3, 0.25, 2e-5),
        (1.8, 0.1, 1e-6),
        (30, 0.01, 1e-6),
        (1e5, 4e-9, 1e-5),
    ],
)
def test_the_chance_of_a_spell(law, drift, length, error):
    assert law(drift, 1).sf(length) == pytest.approx(inverted_tail(law, drift, length), abs=error)


@pytest.mark.slow
@pytest.mark.parametrize("drift", [-1.5, 0, 1.8, 6])
def test_the_longest_spells_against_a_fine_walk(drift):
    paths, steps, generator = 2000, 4000, np.random.default_rng(1)
    walks = np.cumsum(generator.normal(drift / steps, steps**-0.5, (paths, steps)), axis=1)
    under_peak = walks < np.maximum(np.maximum.accumulate(walks, axis=1), 0)
    for law, flags in ((TimeUnderWater, under_peak), (TimeBelowStart, walks < 0)):
        walked = longest_run(flags)
        for level in (0.5, 0.9):
            length = float(law(drift, 1).quantile(level))
            # Four standard errors, and a few steps for what the walk's grid cannot see.
            assert np.mean(walked < length - 3 / steps) - 0.045 < level < np.mean(walked <= length + 3 / steps) + 0.045


def test_a_fair_game_gives_the_known_mean():
    """The mean longest excursion of Brownian motion is 0.626508."""
    mean, _ = integrate.quad(TimeUnderWater(0, 1).sf, 0, 1, points=[0.5])
    assert mean == pytest.approx(0.626508, abs=3e-5)


def test_a_long_career_does_not_lengthen_the_spell_under_the_start():
    shorter, longer = (TimeBelowStart(drift, drift**2).quantile(0.5) for drift in (10, 7e5))
    assert longer == pytest.approx(shorter, rel=1e-4)


@pytest.mark.parametrize("law", LAWS)
@pytest.mark.parametrize("drift", [-300, -4, -0.58, 0.48, 3, 1e3, 7e5])
@pytest.mark.parametrize("level", [0.5, 0.95])
def test_a_quantile_has_its_chance(law, drift, level):
    assert law(drift, 1).cdf(float(law(drift, 1).quantile(level))) == pytest.approx(level, abs=0.0012)
