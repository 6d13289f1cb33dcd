from fractions import Fraction

import numpy as np
import pytest

from pycore.numerics.walk.hitting_time import passage_chances
from pycore.numerics.walk.lattice import LatticeWalk


def test_a_walk_that_drops_one_cell_against_its_transition_matrix():
    rises, chances, room, steps = [0, 1, 4], [0.6, 0.15, 0.25], 5, 60
    moves = sum(chance * np.eye(200, k=rise - 1) for rise, chance in zip(rises, chances, strict=True))
    at_the_floor = [np.linalg.matrix_power(moves, played)[room, 0] for played in range(steps)]
    walk = LatticeWalk(np.array(rises), np.array(chances), Fraction(1), Fraction(room), steps)
    assert passage_chances(walk) == pytest.approx(0.6 * np.array(at_the_floor), abs=1e-11)


def test_a_walk_whose_floor_seldom_rises_against_the_same_walk_in_single_drops():
    rises, chances = np.array([0, 1, 3, 40]), np.array([0.985, 0.01, 0.0049, 0.0001])
    fine = LatticeWalk(37 * rises, chances, Fraction(1), Fraction(100), 900, 2000)
    found = LatticeWalk(rises, chances, Fraction(1, 37), Fraction(100, 37), 900, 54).absorption(900)
    assert found.ruins.sum() > 0.5
    assert found.ruins == pytest.approx(passage_chances(fine), abs=1e-11)
