"""A value by itself, as a guide asks for it."""

import pytest

from pycore import InputError, calculate
from pycore.engine.case import Case
from pycore.engine.catalogue import calculator_names, find_calculator
from pycore.engine.runner import Run
from pycore.engine.scenario import Scenario
from pycore.numerics.brownian.drawdown import Drawdown
from pycore.numerics.walk import random_walk, total
from pycore.report.charts import Chart

NAMES = [name for name in calculator_names() if not find_calculator(name).on_demand]


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_values_asked_for_in_any_order_are_those_of_the_report(name):
    inputs = {key: 3000 for key in find_calculator(name).fields if key.startswith("sample_")}
    values, case = calculate(name, inputs).values, Case(Scenario(name, inputs))
    assert {key: case.quantity(key).value for key in reversed(values)} == values
    assert case.quantity("no_such_value") is None


@pytest.mark.parametrize(
    ("name", "inputs", "value"),
    [
        ("cash", {"bankroll": 3000}, "ruin_within"),
        ("cash", {"sample_hands": 20_000}, "bankroll_bi"),
        ("mtt", {}, "bankroll_bi"),
        ("mtt", {"sample_tournaments": 500}, "loser_chance"),
        ("spins", {}, "roi"),
        ("ruin-edge", {}, "units_needed"),
    ],
)
def test_a_cheap_value_pays_for_nothing_dear(monkeypatch, name, inputs, value):
    def refuse(*_, **__):
        raise AssertionError("this work was not asked for")

    for owner, dear in [
        (Drawdown, "quantile"),
        (total, "_sum"),
        (random_walk.RandomWalk, "_depth"),
        (Chart, "__init__"),
    ]:
        monkeypatch.setattr(owner, dear, refuse)
    assert Case(Scenario(name, inputs)).quantity(value).value > 0
    with pytest.raises(AssertionError, match="not asked for"):
        calculate(name, inputs)


def test_a_refusal_names_its_field():
    with pytest.raises(InputError, match="Kelly fraction"):
        Case(Scenario("kelly", {"win_pct": 99, "fraction": 5})).quantity("stake")


def test_a_report_and_single_values_share_their_work_in_either_order():
    scenario = Scenario("ruin-simulation", {"bets": 50})
    alone = Run(scenario).finish()
    for steps_first in (0, 3, 10_000):
        case = Case(scenario)
        run = Run(case)
        for _ in range(steps_first):
            run.step()
        quoted = {name: case.quantity(name) for name in alone.values}
        assert run.finish().values == alone.values
        assert all(run.report.quantities[name] is quantity for name, quantity in quoted.items())


def test_a_refused_case_is_refused_again_and_never_passes_for_a_short_report():
    case = Case(Scenario("kelly", {"win_pct": 99, "fraction": 5}))
    for _ in range(2):
        with pytest.raises(InputError):
            Run(case).finish()
