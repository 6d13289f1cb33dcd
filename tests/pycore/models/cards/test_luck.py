import math
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from pycore.models.cards.all_in import AllIn, Pot, side_pots
from pycore.models.cards.luck import luck_of
from pycore.numerics.result import error_of, method_of
from tests.support.cards import cards, share_of_the_first

# Nine hearts are left of 44 cards, and two of them fill the other's house.
DRAW = 7 / 44


def all_in(*hands, board="", pots=None, runs=1, won=0, number="1"):
    pots = pots or [Pot(100, tuple(range(len(hands))))]
    return AllIn(number, list(map(cards, hands)), cards(board), pots, runs, won)


def draw(won, size=100, runs=1):
    return all_in("Ah 4h", "Qs Qd", board="Qh 7h 9c 2d", pots=[Pot(size, (0, 1))], runs=runs, won=won)


def test_each_pot_holds_what_its_players_could_match():
    assert list(side_pots([100, 40, 100, 70], folded=[1, 50], dead=6)) == [
        (4 * 40 + 1 + 40 + 6, (0, 1, 2, 3)),
        (3 * 30 + 10, (0, 2, 3)),
        (2 * 30, (0, 2)),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hands", "board"),
    [
        (("Ah Kh", "Qs Qd", "Ad Kc"), "2h 7h Tc"),
        (("Ah Kh 9c 8d", "Qs Qd Jc 9h", "Ad Kc 9s 8s"), "2h 7h Tc 6s"),
        (("Ah Kh 9c 8d 3c 3d", "Qs Qd Jc 9h 5h 4h", "Ad Kc 9s 8s 2c 2d"), "2h 7h Tc 6s"),
    ],
)
def test_after_the_flop_every_board_is_counted(hands, board):
    hand = all_in(*hands, board=board, pots=[Pot(90, (0, 1, 2)), Pot(40, (0, 2))])
    deck = set(range(52)) - set(cards(" ".join([*hands, board])))
    boards = [[*hand.board, *more] for more in combinations(deck, 5 - len(hand.board))]
    won = [
        90 * share_of_the_first(hand.hands, each) + 40 * share_of_the_first(hand.hands[::2], each) for each in boards
    ]
    equity = hand.equity(2000)
    assert (equity.winnings.mean, equity.winnings.sd, equity.error) == pytest.approx((np.mean(won), np.std(won), 0))


def test_before_the_flop_a_sample_is_within_its_error():
    """Of the 1,712,304 boards, aces beat kings of the other suits on 1,388,072 and tie on 6,538."""
    exact = 100 * (1_388_072 + 6538 / 2) / 1_712_304
    equities = [all_in("Ah As", "Kc Kd", number=str(number)).equity(2000) for number in range(200)]
    scores = np.array([(each.winnings.mean - exact) / each.error for each in equities])
    assert abs(scores.mean()) < 4 / math.sqrt(200)
    assert 0.4 < scores.std() < 1.15
    luck = luck_of([all_in("Ah As", "Kc Kd")])
    assert (method_of(luck.total).kind, luck.total) == ("simulated", pytest.approx(-exact, abs=0.3))
    assert 0 < error_of(luck.total) < 0.2


def test_a_value_does_not_depend_on_what_was_asked_before():
    first, second = all_in("Ah As", "Kc Kd"), all_in("Ah As", "Kc Kd")
    first.equity(5000)
    assert first.equity(2000).winnings.mean == second.equity(2000).winnings.mean


@pytest.mark.parametrize(("won", "chance"), [(100, DRAW), (99.97, DRAW), (0, 1 - DRAW)])
def test_the_chance_of_one_result_is_its_own_and_not_the_normal_laws(won, chance):
    luck = luck_of([draw(won)])
    assert (luck.total, luck.chance) == pytest.approx((won - 100 * DRAW, chance))
    assert (luck.sd, method_of(luck.chance).kind) == (pytest.approx(100 * math.sqrt(DRAW * (1 - DRAW))), "exact")


def test_two_runs_keep_the_value_and_halve_the_variance():
    once, twice = luck_of([draw(50)]), luck_of([draw(50, runs=2)])
    assert (twice.total, twice.sd**2) == pytest.approx((once.total, once.sd**2 / 2))
    assert twice.chance == pytest.approx(1 - (1 - DRAW) ** 2)


@pytest.mark.parametrize(("count", "hits", "tolerance"), [(20, 7, 1e-9), (20, 1, 1e-9), (400, 50, 0.01)])
def test_like_all_ins_are_binomial(count, hits, tolerance):
    luck, hit = luck_of([draw(100 * (index < hits)) for index in range(count)]), stats.binom(count, DRAW)
    assert luck.chance == pytest.approx(hit.sf(hits - 1) if hits > hit.mean() else hit.cdf(hits), abs=tolerance)


def test_one_large_all_in_among_small_ones_decides_the_chance():
    small = [draw(index % 6 == 0, size=1) for index in range(100)]
    assert 0 < luck_of([*small, draw(1000, size=1000)]).chance < DRAW
    assert luck_of([*small, draw(0, size=1000)]).chance > 0.4
