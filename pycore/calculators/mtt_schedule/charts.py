"""The schedule's chart."""

from pycore.calculators._poker import poker
from pycore.calculators._shared import common
from pycore.calculators.mtt_schedule.case import Case, say
from pycore.locales import Phrase
from pycore.report import Axis, Bars, Chart, Mark, Rule


def law(case: Case) -> Chart:
    profit, mean = case.schedule.total.law, case.schedule.expectation
    edges, chances = profit.histogram(48, tail=0.005)
    bars = Bars(edges[:-1], edges[1:], chances, common("chance"))
    zero = Rule(x=0, label=Phrase("mtt.law.zero"), colour="risk")
    marks: list[Mark] = [bars, zero, Rule(x=mean, label=poker("expected"), colour="second")]
    summary = say("law", median=case.money(profit.quantiles(0.5)[0], signed=True), mean=case.money(mean, signed=True))
    axes = Axis(poker("profit")), Axis(common("chance"), "chance", from_zero=True)
    return Chart("law", Phrase("mtt.law.title"), *axes, marks, summary, case.method)
