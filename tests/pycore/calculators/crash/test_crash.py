"""What the crash calculators say, beyond the reference values."""

import json
from hashlib import sha256
from itertools import pairwise

import numpy as np
import pytest
from scipy.stats import binom

from pycore import InputError, bridge, calculate
from pycore.engine.catalogue import find_calculator
from pycore.engine.scenario import Scenario
from pycore.report.blocks import Table
from pycore.report.text import render_text
from tests.support.reports import html_of, links_of, opening_of, replies, text_of
from tests.support.simulation import near

ROUND = "94aa062026624e59a0ace092568d5f46e21b9bf1d5173609db8645dd62bdfc44"
ROUND_BEFORE = "94e66d98029c61ecd27c4fb6b381d401c823cf3dfbdac9246756d5b655e125aa"
STAKE_GAME_10_000 = "4e36a2bb4b2e1f4f618014d67c689f27629654fefa983b976766cb5e2dfb52bc"
# Computed by the players' reconstruction of Aviator, and not a recorded round.
AVIATOR = {
    "scheme": "aviator",
    "server_seed": "DtpP8vUjdiMfn4dVbJt8bZhsdKT1qAz7iZCwXvZ0",
    "player_seed_1": "txcgzPAhctu2f4GzBUID",
    "player_seed_2": "ZPISstqQiNNshsfrm12F",
    "player_seed_3": "HLfMXKrqj4TOGYla5wcL",
}


def said(name, **inputs):
    return text_of(calculate(name, inputs))


def values(name, **inputs):
    return calculate(name, inputs).values


def opened(link):
    return values(link["calc"], **{key: text for key, text in link.items() if key not in {"v", "calc"}})


@pytest.mark.parametrize(
    ("name", "inputs", "field", "reason"),
    [
        ("crash", {"target": 1}, "target", "from 1.01"),
        ("crash", {"target": "1.005"}, "target", "from 1.01"),
        ("crash", {"target": "1.255"}, "target", "hundredths"),
        ("martingale", {"base_bet": 10, "bankroll": 5}, "base_bet", "bankroll"),
        ("martingale", {"base_bet": 10, "max_bet": 5}, "base_bet", "table limit"),
        ("martingale", {"rounds": 100_000, "paths": 2000}, "paths", "at most 1,000"),
        ("crash-verify", {"hash": ROUND[:-1]}, "hash", "this has 63"),
        ("crash-verify", {"hash": "94а" + ROUND[3:]}, "hash", "character 3"),
        ("crash-verify", {"scheme": "aviator", "hash": ROUND}, "server_seed", "all four seeds"),
        ("crash-verify", {"scheme": "aviator", "server_seed": "abc"}, "player_seed_1", "all four seeds"),
        ("crash-history", {"rounds": 1_000_001}, "rounds", "1,000,000"),
        ("crash-chain", {"max_steps": 20_000_001}, "max_steps", "20,000,000"),
        ("crash-chain", {"hash": ROUND, "terminating_hash": ROUND.upper()}, "terminating_hash", "prove nothing"),
        ("crash-chain", {"scheme": "bc-game"}, "terminating_hash", "any earlier round"),
    ],
)
def test_bad_input_names_its_cause(name, inputs, field, reason):
    with pytest.raises(InputError, match=reason) as refusal:
        calculate(name, inputs, "en")
    assert refusal.value.field == field


@pytest.mark.parametrize("typed", ["1,15", "1.15x", "1,15х", "1.15×", 1.15])
def test_a_target_is_read_in_whole_cents(typed):
    assert values("crash", target=typed)["reach"] == 97 / 115


def test_the_expectation_is_given_in_the_money_typed():
    assert "the average loss is $60" in said("crash", stake="$4", rounds=500)


@pytest.mark.parametrize("name", ["crash", "martingale"])
def test_only_a_losing_game_is_called_losing(name):
    assert "losing game" in said(name, rtp_pct=99.99, rounds=10)
    assert "losing game" not in said(name, rtp_pct=100, rounds=10)


def test_the_progression_says_what_ends_it():
    assert "the table limit ends it" in said("martingale", rounds=10)
    assert "Bets in the progression: 11 (the bankroll ends it" in said("martingale", rounds=10, max_bet="")


def test_the_bold_example_is_the_typical_player_and_not_a_lucky_one():
    report = calculate("martingale", {"bankroll": 5000})
    chart = next(block for block in report.blocks if block.kind == "chart" and block.name == "pair")
    martingale, _ = (line.y for line in chart.marks if line.label)
    assert (martingale[0], martingale[-1]) == pytest.approx((5000, 5000 + report.values["martingale_profit_p50"]))


def test_a_run_longer_than_the_session_cannot_happen():
    assert values("martingale", rounds=8)["streak_chance"] == 0
    assert values("martingale", rounds=9)["streak_chance"] == pytest.approx(0.515**9)


def test_a_round_is_compared_with_what_the_game_showed():
    right = values("crash-verify", hash=ROUND, multiplier="10,91x", commitment=ROUND_BEFORE.upper())
    assert (right["multiplier_matches"], right["commitment_matches"]) == (1, 1)
    wrong = said("crash-verify", hash=ROUND, multiplier=10.9, commitment=STAKE_GAME_10_000)
    assert wrong.startswith("The hash shown before the round does not match")
    assert "The multiplier that you saw does not match these settings" in wrong


def test_aviator_keeps_the_case_of_its_seeds_and_is_called_unofficial():
    shown_before = sha256(AVIATOR["server_seed"].encode()).hexdigest()
    padded = values("crash-verify", **AVIATOR | {"player_seed_1": " txcgzPAhctu2f4GzBUID\n"}, commitment=shown_before)
    assert (padded["multiplier_cents"], padded["commitment_matches"]) == (1380, 1)
    assert values("crash-verify", **{key: seed.lower() for key, seed in AVIATOR.items()})["multiplier_cents"] != 1380
    text = said("crash-verify", **AVIATOR)
    assert "unofficial" in text
    assert "ee02c761243b4bb1809f83e187464b93c553d4166cc650adc68b36c2b5ea70b8" in text


@pytest.mark.parametrize("lang", ["ru", "en"])
@pytest.mark.parametrize("scheme", find_calculator("crash-verify").fields["scheme"].options)
def test_every_scheme_shows_its_status_and_links_that_open(scheme, lang):
    report = calculate("crash-verify", {"scheme": scheme}, lang)
    assert {"ru": "Статус:", "en": "Status:"}[lang] in render_text(report, lang)
    for link in links_of(report):
        name, _ = link.pop("calc"), link.pop("v")
        assert Scenario.from_link(name, link, lang).errors == []


def test_settings_that_the_game_never_had_are_pointed_out():
    assert "not known to have used" in said("crash-verify", salt="mine")
    assert "not known to have used" in said("crash-history", scheme="roobet", bust_one_in=7, rounds=5)
    assert "not known to have used" not in said("crash-verify", scheme="roobet", bust_one_in=33)


def test_a_salt_stays_text():
    page = html_of(calculate("crash-verify", {"salt": '"><b>'}))
    assert "<b>" not in page
    assert "&lt;b&gt;" in page


def test_another_salt_of_the_game_is_one_link_away():
    recorded = "9783f1d3dfce677395f0e6d87e153f30ed042f4f6907db6f6f9446148a8ef569"
    report = calculate("crash-verify", {"scheme": "bc-game", "hash": recorded, "multiplier": "16665.54"})
    assert report.values["multiplier_matches"] == 0
    assert opened(links_of(report)[0])["multiplier_matches"] == 1


def test_the_history_counts_the_rounds_that_it_lists_and_leaves_out_the_given_one():
    report = calculate("crash-history", {"hash": ROUND, "rounds": 300, "rows": 2000, "target": 3})
    table = next(block for block in report.blocks if isinstance(block, Table) and block.name == "rounds")
    cents = [multiplier.cents for _, multiplier, _ in table.rows]
    assert (len(cents), cents[:2], table.rows[1][2]) == (301, [1091, 426], ROUND_BEFORE)
    assert report.values["observed_return"] == pytest.approx(3 * sum(each >= 300 for each in cents[1:]) / 300)
    assert report.values["instant_share"] == pytest.approx(cents[1:].count(100) / 300)


def test_the_history_invents_no_rounds_before_the_first():
    assert "only 9,999 rounds" in said("crash-history", scheme="stake", hash=STAKE_GAME_10_000, rounds=20_000)
    terminating = "78a9757d3be42b74a3f70239078ad9317125fe9ee630d5bdada46de963e56752"
    assert values("crash-history", scheme="stake", hash=terminating) == {"rounds": 0}


def test_a_walk_that_misses_says_only_that_the_settings_do_not_match():
    assert "does not match these settings" in said("crash-chain", hash=STAKE_GAME_10_000, max_steps=9999)


def test_an_earlier_round_serves_as_the_end_but_gives_no_game_number():
    assert values("crash-chain", scheme="bustabit", hash=ROUND, terminating_hash=ROUND_BEFORE) == {"steps": 1}


def test_a_walk_that_misses_names_a_known_change_of_chain_and_leads_to_the_next():
    later = {"hash": "bce54d38d70950c25022aae6d143004dffa3d00eba7ce0eccde01fb61a256806", "max_steps": 20_000}
    missed = calculate("crash-chain", later | {"scheme": "gamdom"}, "en")
    assert "changed its chain in October 2026" in text_of(missed)
    assert [link["scheme"] for link in links_of(missed)] == ["gamdom-later"]
    found = calculate("crash-chain", later | {"scheme": "gamdom-later"}, "en")
    assert found.values["steps"] == 13_051
    assert "does not show that the round was fixed" in text_of(found)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_bankroll_and_two_bets_on_one_round_agree_with_plain_play(seed):
    generator = np.random.default_rng(seed)
    first, second = np.round(generator.uniform([1.05, 2], [2, 12]), 2).tolist()
    stakes = generator.integers(1, 20, 2) / 2
    flights = 0.97 / generator.random((20_000, 150))
    profits = (flights >= first) * first * stakes[0] + (flights >= second) * second * stakes[1] - stakes.sum()
    graphs, bankroll = np.cumsum(profits, axis=1), 12.3 * stakes.sum()
    inputs = {"target": first, "stake": stakes[0], "second_target": second, "second_stake": stakes[1]}
    values = calculate("crash", inputs | {"rounds": 150, "bankroll": bankroll, "rtp_pct": 97}).values
    assert values["ahead"] == near(graphs[:, -1] > 1e-9)
    lasts = bankroll + graphs[:, :-1].min(axis=1) >= stakes.sum() - 1e-9
    assert values["survive"] == near(lasts)
    assert values["ahead_stopping"] == near(lasts & (graphs[:, -1] > 1e-9))
    assert values["expected_profit"] == pytest.approx(-0.03 * 150 * stakes.sum())


def test_the_opening_is_of_a_player_who_stops():
    report = calculate("crash", {"bankroll": "$500", "stake": 100, "rounds": 300})
    assert "you lose $268 on average, and the chance of finishing ahead is 11%" in text_of(report)
    assert opening_of(report) == ["survive", "ahead_stopping", "expected_profit_stopping", "reach", "lasting"]
    assert report.values["expected_profit"] == pytest.approx(-900)


def test_a_bankroll_too_deep_to_lose_changes_no_chance():
    found = values("crash", bankroll=1e9, rounds=100_000, target=1000.37)
    assert found["ahead_stopping"] == pytest.approx(binom.sf(99, 100_000, 0.97 / 1000.37), rel=1e-7)


@pytest.mark.parametrize("name", ["crash-verify", "crash-history", "crash-chain"])
def test_a_verdict_on_the_examples_hash_says_so(name):
    short = {"crash-history": {"rounds": 5}, "crash-chain": {"max_steps": 5}}.get(name, {})
    for inputs in ({}, {"hash": ROUND} | short):
        answer = next(block for block in calculate(name, inputs).blocks if block.kind == "answer")
        assert answer.sentence.text("en").startswith("This hash is an example, not your round.")
        assert answer.tone != "good"
    assert "an example" not in said(name, hash=ROUND_BEFORE, **short)


def test_a_seed_left_from_the_example_is_pointed_out():
    own = dict.fromkeys(AVIATOR, "mine") | {"scheme": "aviator"}
    assert "not your round" not in said("crash-verify", **own)
    assert "not your round" in said("crash-verify", **own | {"player_seed_3": AVIATOR["player_seed_3"]})


def test_a_hash_is_never_taken_for_its_own_proof():
    assert "Both boxes hold the same hash" in said("crash-verify", hash=ROUND_BEFORE, commitment=ROUND_BEFORE)
    at_the_end = said("crash-chain", hash="78a9757d3be42b74a3f70239078ad9317125fe9ee630d5bdada46de963e56752")
    assert "nothing has been checked" in at_the_end
    assert "was fixed before" not in at_the_end


def test_the_download_of_a_history_has_every_round_and_none_before_the_first():
    inputs = {"scheme": "stake", "hash": STAKE_GAME_10_000, "rounds": 20_000}
    bridge.start(json.dumps({"calculator": "crash-history", "inputs": inputs, "lang": "en", "everyRow": True}))
    rows = [row for reply in replies("crash-history") for row in reply["rows"]]
    assert [back for back, _, _ in rows] == list(range(10_000))
    assert all(sha256(later[2].encode()).hexdigest() == earlier[2] for later, earlier in pairwise(rows))
    paid = 2 * sum(multiplier >= 2 for _, multiplier, _ in rows[1:]) / 9999
    assert values("crash-history", **inputs)["observed_return"] == pytest.approx(paid)
