import json
import subprocess
import sys

import pytest

from pycore import bridge, calculate
from tests.support.reports import ask, replies


def test_the_last_reply_has_the_values_and_a_link_free_of_the_language():
    ask("ruin-edge", "ru", edge_pct="2,5", bankroll="1 тыс. ₽")
    last = replies("ruin-edge")[-1]
    assert last["values"] == calculate("ruin-edge", {"edge_pct": 2.5, "bankroll": 1000}).values
    assert (last["link"]["edge_pct"], last["link"]["bankroll"], last["link"]["odds"]) == ("2.5", "₽1000", "2")


def test_new_input_replaces_unfinished_work():
    ask("ruin-simulation", bets="100000")
    assert "done" not in bridge.step("ruin-simulation")
    ask("ruin-simulation", bets="10")
    assert replies("ruin-simulation")[-1]["values"] == calculate("ruin-simulation", {"bets": 10}).values


def test_every_bad_field_is_reported_at_once():
    ask("kelly", win_pct="", odds="x", fraction="1/4")
    (reply,) = replies("kelly")
    assert reply["status"] == "invalid"
    assert set(reply["errors"]) == {"win_pct", "odds"}
    assert reply["link"]["fraction"] == "0.25"


def test_checking_reads_the_inputs_without_calculating():
    question = {"calculator": "kelly", "inputs": {"odds": "+150"}, "lang": "en"}
    reply = json.loads(bridge.check(json.dumps(question)))
    assert (reply["status"], reply["link"]["odds"]) == ("checked", "2.5")


def test_what_is_on_the_screen_is_sent_at_once_and_the_other_pauses_are_silent(monkeypatch):
    monkeypatch.setattr(bridge, "STEP_SECONDS", 0)
    monkeypatch.setattr(bridge, "NEWS_SECONDS", 1e9)
    ask("cash")
    said = [bridge.step("cash")]
    while '"status": "done"' not in said[-1]:
        said.append(bridge.step("cash"))
    figures, opening, whole = ("".join(json.loads(reply)["blocks"]) for reply in said if reply)
    assert len(said) > 20
    assert ["data-value" in figures, "data-chart" in figures] == [True, False]
    assert ["data-chart" in opening, "data-section" in opening, "data-section" in whole] == [True, False, True]


def test_however_slow_the_work_no_section_is_sent_half_done(monkeypatch):
    monkeypatch.setattr(bridge, "STEP_SECONDS", 0)
    monkeypatch.setattr(bridge, "NEWS_SECONDS", 0)
    ask("cash", winrate=3.21)
    *stages, whole = (reply["blocks"] for reply in replies("cash") if "blocks" in reply)
    assert any("data-section" in stage[-1] for stage in stages)
    assert all(stage == whole[: len(stage)] for stage in stages)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "has_a_walk"), [("cash", False), ("mtt", True)])
def test_a_calculator_imports_a_walk_only_if_it_has_one(name, has_a_walk):
    code = f"import sys, pycore; pycore.calculate({name!r}); print('pycore.numerics.walk' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == str(has_a_walk)
