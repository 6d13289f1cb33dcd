"""Tabulated hauls against tournaments played hand by hand, at fields that the table lacks, and against real events."""

import json
import random
from functools import cache

import numpy as np
import pytest

from build_scripts.tabulate_hauls import SIZES, rows_for
from pycore.models.tournaments.bounties import ENVELOPE_PRESETS, Bounties
from pycore.models.tournaments.hauls import TABLE, envelope_counts, progressive_hauls
from pycore.models.tournaments.payouts import paid_places, typical_payouts
from pycore.models.tournaments.tournament import Tournament, UnreachableRoiError

FIELDS = [(10, 3, 6000), (45, 7, 3000), (180, 27, 900)]
ENVELOPES = {100: 1, 10: 9, 1: 140}


def play_one(field, paid, luck):
    """For each place from first down, the progressive haul and the envelopes drawn."""
    left = [{"stack": 1.0, "head": 1.0, "cash": 0.0, "draws": 0} for _ in range(field)]
    out = []
    while len(left) > 1:
        first = int(luck() * len(left))
        second = (first + 1 + int(luck() * (len(left) - 1))) % len(left)
        winner, loser = left[first], left[second]
        pot = min(winner["stack"], loser["stack"], luck() * 2 * field / len(left))
        winner["stack"] += pot
        loser["stack"] -= pot
        if loser["stack"] <= 0:
            winner["cash"] += loser["head"] / 2
            winner["head"] += loser["head"] / 2
            winner["draws"] += len(left) <= paid
            out.append(left.pop(second))
    (champion,) = left
    losers = [(player["cash"], player["draws"]) for player in reversed(out)]
    return [(champion["cash"] + champion["head"], champion["draws"] + 1), *losers]


@cache
def played(field, paid, count):
    luck = random.Random(field).random
    return np.array([play_one(field, paid, luck) for _ in range(count)]).transpose(2, 0, 1)


def tournament(field, paid, roi, envelopes=None, skill="even"):
    prizes = typical_payouts(field, paid).prizes * 0.45
    return Tournament.played_at(roi, prizes, field, skill, bounties=Bounties(0.45, field, paid, envelopes))


@pytest.mark.slow
@pytest.mark.parametrize(("field", "paid", "count"), FIELDS)
def test_each_place_has_the_mean_and_the_spread_of_direct_play(field, paid, count):
    assert field not in SIZES
    cash, draws = played(field, paid, count)
    for hauls, direct in ((progressive_hauls(field), cash), (envelope_counts(field, paid), draws[:, :paid])):
        for places in (slice(0, 1), slice(1, 2), slice(2, 9), slice(len(hauls.mean) // 2, None)):
            assert hauls.mean[places].mean() == pytest.approx(direct[:, places].mean(), rel=0.04, abs=0.01)
            sd = direct[:, places].var(axis=0).mean() ** 0.5
            assert hauls.variance[places].mean() ** 0.5 == pytest.approx(sd, rel=0.08)


@pytest.mark.slow
@pytest.mark.parametrize("envelopes", [None, ENVELOPES], ids=["progressive", "mystery"])
@pytest.mark.parametrize(("field", "paid", "count"), FIELDS)
def test_an_entry_has_the_law_of_direct_play(field, paid, count, envelopes):
    """The exponential moment is what sets the bankroll."""
    model, (cash, draws) = tournament(field, paid, 0.2, envelopes), played(field, paid, count)
    won = 0.45 * cash
    if envelopes:
        shares = np.array(list(envelopes.values())) / 150
        drawn = np.random.default_rng(1).multinomial(np.tile(draws.astype(int), (10, 1)), shares)
        won = drawn @ list(envelopes) / (shares @ list(envelopes)) * 0.45 * field / paid
    won[:, :paid] += model.prizes
    chances = np.append(model.chances, np.full(field - paid, (1 - model.itm) / (field - paid)))
    law = model.profit
    assert law.sd == pytest.approx((((won - 1.2) ** 2).mean(axis=0) @ chances) ** 0.5, rel=0.04)
    assert law.chances[0] == pytest.approx((won == 0).mean(axis=0) @ chances, abs=0.01)
    for rate in (0.02, 0.3):
        direct = -np.expm1(-rate * won).mean(axis=0) @ chances
        assert -np.expm1(-rate * (law.values + 1)) @ law.chances == pytest.approx(direct, rel=0.015)


@pytest.mark.parametrize("envelopes", [None, *ENVELOPE_PRESETS.values()])
@pytest.mark.parametrize("field", [2, 3, 9, 11, 100, 12_790, 100_000])
def test_hauls_sum_to_the_pool_and_an_entry_keeps_its_roi(field, envelopes):
    for skill in ("even", "top"):
        model = tournament(field, paid_places(field, 0.15), 0.1, envelopes, skill)
        assert model.bounties.means.sum() == pytest.approx(0.45 * field)
        assert model.profit.values @ model.profit.chances == pytest.approx(0.1, abs=1e-7)


def test_heads_up_the_winner_takes_both_bounties():
    law = tournament(2, 1, 0.08).profit
    assert law.values == pytest.approx([-1, 0.8])
    assert law.chances == pytest.approx([0.4, 0.6])


@pytest.mark.parametrize("skill", ["even", "top"])
def test_a_player_with_no_edge_is_as_likely_to_take_any_place(skill):
    assert tournament(180, 27, -0.1, skill=skill).chances == pytest.approx(np.full(27, 1 / 180))


@pytest.mark.parametrize(("entries", "haul"), [(12_790, 28_055 / 50), (16_281, 35_971 / 50)])
def test_the_champions_of_two_sunday_millions_are_within_a_standard_deviation(entries, haul):
    hauls = progressive_hauls(entries)
    assert abs(haul - hauls.mean[0]) < hauls.variance[0] ** 0.5 < 0.2 * haul


def test_a_knockout_cannot_lose_more_than_its_bounties_allow():
    with pytest.raises(UnreachableRoiError):
        tournament(500, 75, -0.95)


@pytest.mark.slow
def test_the_table_is_what_its_script_writes():
    table = json.loads(TABLE.read_text(encoding="utf-8"))
    assert [row in table[name] for name, row in rows_for(3).items()] == [True, True]
