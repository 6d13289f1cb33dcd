import numpy as np
import pytest

from pycore.numerics.walk.moving_boundary import crossing_chance


@pytest.mark.parametrize(
    ("win", "slope", "reserve", "trials"),
    [(0.51, 0.5, 5, 700), (0.6, 0.5225, 40, 1033), (0.02, 0.013, 0.5, 530), (0.97, 0.9901, 3, 300), (0.5, 0.5, 0.5, 5)],
)
def test_strides_cross_the_boundary_as_single_trials_do(win, slope, reserve, trials):
    wins_needed = np.ceil(slope * np.arange(1, trials + 1) - reserve).astype(np.int64)
    alive, ruined = np.ones(1), 0.0
    for needed in np.maximum(wins_needed, 0):
        alive = np.convolve(alive, [1 - win, win])
        ruined += alive[:needed].sum()
        alive[:needed] = 0
    assert crossing_chance(win, wins_needed) == pytest.approx(ruined, rel=1e-10, abs=0)
