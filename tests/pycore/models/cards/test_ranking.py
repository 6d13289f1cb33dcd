import random
from itertools import chain, combinations, pairwise

import numpy as np
import pytest

from pycore.models.cards.ranking import KIND_STEP, _tables, strengths
from tests.support.cards import best_rank, cards


def test_the_known_counts_of_five_card_hands():
    kinds, distinct = np.zeros(9, int), set()
    triples = np.fromiter(chain.from_iterable(combinations(range(52), 3)), np.intp).reshape(-1, 3)
    tables = _tables()
    classes = tables.triple(*triples.T)
    for first, second in combinations(range(49), 2):
        found = tables.five(first, np.array(second), classes[triples[:, 0] > second])
        kinds += np.bincount(found // KIND_STEP, minlength=9)
        distinct.update(np.unique(found).tolist())
    assert kinds.tolist() == [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5108, 3744, 624, 40]
    assert np.bincount(np.array(list(distinct)) // KIND_STEP).tolist() == [1277, 2860, 858, 858, 10, 1277, 156, 156, 10]


# The small decks are rich in straights and flushes, and in full houses and fours.
@pytest.mark.slow
@pytest.mark.parametrize("deck", [range(52), [*range(0, 52, 4), *range(1, 52, 4)], [*range(16), *range(48, 52)]])
@pytest.mark.parametrize(("size", "deals"), [(2, 60), (4, 20), (5, 12), (6, 8)])
def test_hands_are_in_the_order_that_the_rules_give(deck, size, deals):
    rng, ranked = random.Random(size), []
    for _ in range(deals):
        dealt = rng.sample(deck, len(deck))
        hands, rest = [dealt[:size], dealt[size : 2 * size]], dealt[2 * size :]
        boards = [rng.sample(rest, 5) for _ in range(4)]
        for hand, row in zip(hands, strengths(hands, np.array(boards).T).tolist(), strict=True):
            ranked += [(best_rank(hand, board), strength) for board, strength in zip(boards, row, strict=True)]
    ranked.sort()
    assert [strength // KIND_STEP for _, strength in ranked] == [kind for (kind, _), _ in ranked]
    for (rank, strength), (next_rank, next_strength) in pairwise(ranked):
        assert strength == next_strength if rank == next_rank else strength < next_strength


@pytest.mark.parametrize(
    ("better", "worse", "board"),
    [
        ("6c Kd", "Ac Kh", "2d 3h 4s 5c Jd"),
        ("2h 3h 8c 9d", "Ah Kc Qc Js", "4h 7h Th Kh 2c"),
        ("2c 2d 5s 9h", "Ac Ad Ah As", "2h 7s 8d Kc Jd"),
    ],
    ids=["the wheel is the lowest straight", "one heart is no flush in Omaha", "four aces are a pair in Omaha"],
)
def test_well_known_traps(better, worse, board):
    first, second = strengths([cards(better), cards(worse)], np.array([cards(board)]).T)
    assert first > second
