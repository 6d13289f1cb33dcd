"""A deal with a backer and makeup, beside selling action and playing one's own money."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pycore.calculators._inputs import evidence_of, prior_field, risk_field, sample_field, seed_field
from pycore.calculators.tournaments._schedule import USUAL_PERIODS, Schedule, read_schedule, schedule_field
from pycore.calculators.tournaments._tournament import MOST_ENTRIES
from pycore.engine.calculator import Calculator, Outline
from pycore.errors import InputError
from pycore.fields import CountField, Maybe, MoneyField, NumberField, PercentField
from pycore.fields.numbers import SplitField
from pycore.locales import Argument, Phrases
from pycore.models.tournaments.makeup import Deal, Settlement
from pycore.models.tournaments.sale import Sale
from pycore.numerics.work import Work, in_turn, remembered, then
from pycore.report.blocks import Answer, Facts, Figures, Note, Section, Table
from pycore.report.figure import Detail, Figure, Source
from pycore.report.money import Money
from pycore.report.quantities import Amount, Chance, Percent, Quantity
from pycore.report.report import Part, Values
from pycore.views import posterior
from pycore.views.charts import profit_histogram
from pycore.views.percentiles import PERCENTILES
from pycore.views.units import Unit
from pycore.views.words import shared

say = Phrases("staking")

_LONG_PERIOD = 1000


class Staking(Calculator, name="staking"):
    words_from = "mtt-schedule"

    tournaments = schedule_field("$22|300|20|500")
    periods = CountField(USUAL_PERIODS, 1, 120)
    player_pct = SplitField(50, 1, 99)
    makeup = MoneyField(0, low=0, fold="deal")
    risk_pct = risk_field(5, fold="deal")
    sold_pct = Maybe(PercentField(None, 1, 99, fold="selling"))
    markup = NumberField(1.1, 0.5, 5, fold="selling")
    sample_tournaments = sample_field(fold="sample")
    prior_sample = prior_field()
    seed = seed_field()

    @remembered
    def settled(self) -> Work[tuple[Schedule, Deal, Settlement]]:
        """With the doubt counted, if there is a sample."""
        schedule = yield from read_schedule.steps(Staking.tournaments, self.tournaments, self.seed)
        if self.periods * schedule.walk.count > MOST_ENTRIES:
            most = Amount(MOST_ENTRIES // schedule.walk.count)
            raise InputError("periods", say("too_long", limit=Amount(MOST_ENTRIES), most=most))
        period = schedule.walk.given(evidence_of(self.inputs), schedule.rakeback / schedule.walk.count)
        deal = Deal(period, self.periods, self.player_pct / 100, self.makeup.amount)
        return schedule, deal, (yield from deal.settlement.steps())

    def sale(self, schedule: Schedule, deal: Deal) -> Sale:
        return Sale(deal.whole, (self.sold_pct or 100 - self.player_pct) / 100, self.markup, schedule.rakebacks)

    def report(self) -> Outline:
        schedule, deal, end = yield from self.settled()
        evidence, walk = evidence_of(self.inputs), schedule.walk
        yield from (note for note in schedule.warnings if note.tone == "warning")
        yield from self.opening(deal, end)
        yield from posterior.evidence_notes(
            evidence, "tournaments", (walk.expectation - schedule.rakeback) / walk.turnover
        )
        yield from (Section("sides"), Facts(self.sides(deal, end)), partial(self.outcomes, deal, end))
        yield from (Section("makeup"), Facts(self.makeups(deal, end)))
        yield from (Section("alternatives"), partial(self.alternatives, schedule, deal, end))
        yield self.compared(schedule, deal, end)
        if self.makeup.amount:
            yield Note(say("ways.owed"))
        yield from (*(note for note in schedule.warnings if note.tone != "warning"), *schedule.assumptions)
        yield from (Section("backer_bankroll"), Facts([self.backer_bankroll(deal)]))
        if deal.period.posterior:
            known = replace(deal, period=walk)
            end = yield from known.settlement.steps()
            yield self.compared(schedule, known, end)
            yield from (Section("known"), Facts([*self.figures(known, end), self.backer_bankroll(known)]))
            yield Values(**{each.name: each.quantity for each in (*self.sides(known, end), *self.makeups(known, end))})

    def figure(self, deal: Deal, name: str, source: Source, detail: Detail = None) -> Figure:
        label = say(f"values.{name}", risk=self.risk)
        return Figure(_named(deal, name), label, source, detail)

    def opening(self, deal: Deal, end: Settlement) -> Iterator[Part]:
        backer, figures = deal.backer_profit(end), self.figures(deal, end)
        sentence = say(
            "answer.backer_wins" if backer > 0 else "answer.backer_loses",
            periods=Amount(self.periods),
            player=self.money(deal.player_profit(end)),
            backer=self.money(abs(backer)),
            makeup=Chance(end.in_makeup),
        )
        if (belief := deal.period.posterior) and (evidence := evidence_of(self.inputs)):
            yield Values(**{figures[-1].name: figures[-1].quantity})
            sentence, figures[-1] = (
                say("answer.doubted", answer=sentence),
                posterior.loser_figure(belief, evidence, "tournaments"),
            )
        yield from (Answer(sentence, "plain" if backer > 0 else "warning"), Figures(figures))
        own, price = self.money(deal.expectation, signed=True), "costs" if backer > 0 else "pays"
        yield Note(say(f"price.{price}", own=own, difference=self.money(abs(backer))))
        yield partial(profit_histogram, say("backer_law"), end.backer, backer, Unit("money", self.money(1)))

    def figures(self, deal: Deal, end: Settlement) -> list[Figure]:
        share = Percent(deal.break_even_share(end), 1, "down")
        return [
            self.figure(deal, "player_profit", self.money(deal.player_profit(end))),
            self.figure(deal, "backer_profit", self.money(deal.backer_profit(end), signed=True)),
            self.figure(deal, "in_makeup", Chance(end.in_makeup)),
            self.figure(deal, "break_even_share", share, None if share.value else say("no_share")),
        ]

    def sides(self, deal: Deal, end: Settlement) -> list[Figure]:
        pay = end.shared.scaled(deal.share)
        return [
            self.figure(deal, "player_nothing_chance", Chance(end.nothing_shared)),
            self.figure(deal, "backer_loss_chance", Chance(end.backer_loss_chance)),
            self.figure(deal, "player_sd", self.money(pay.sd)),
            self.figure(deal, "backer_sd", self.money(end.backer.sd)),
        ]

    def makeups(self, deal: Deal, end: Settlement) -> list[Figure]:
        typical = end.makeup.quantile(1 - end.in_makeup / 2) if end.in_makeup > 1e-9 else None
        return [
            self.figure(deal, "makeup_p50", self.money(typical)),
            self.figure(deal, "makeup_p95", self.money(end.makeup.quantile(0.95))),
            self.figure(deal, "makeup_mean", self.money(end.makeup.mean)),
        ]

    def outcomes(self, deal: Deal, end: Settlement) -> Table:
        laws = end.shared.scaled(deal.share), end.backer
        rows: list[list[Argument]] = [
            [Percent(level), *(self.money(law.quantile(level), signed=True) for law in laws)] for level in PERCENTILES
        ]
        columns = [shared("percentile"), say("player"), say("backer")]
        return Table("sides", say("outcomes"), columns, rows, note=shared("percentiles_note"))

    def compared(self, schedule: Schedule, deal: Deal, end: Settlement) -> Values:
        """What the same play would bring on other terms."""
        sale = self.sale(schedule, deal)

        def own_bankroll() -> Work[Quantity]:
            return self.money((yield from deal.whole.bankroll.steps(self.risk)), "up")

        sources: dict[str, Source] = {
            "shared_profit": self.money(end.shared.mean),
            "settled_once_profit": lambda: then(
                deal.whole.total().prepared(math.inf), lambda _: self.money(deal.player_profit_settled_once())
            ),
            "selling_profit": self.money(sale.player_profit(deal.expectation)),
            "own_profit": self.money(deal.expectation),
            "own_loss_chance": lambda: then(deal.whole.total().prepared(0), lambda law: Chance(law.below(0))),
            "own_bankroll": own_bankroll,
        }
        return Values(**{_named(deal, name): source for name, source in sources.items()})

    def alternatives(self, schedule: Schedule, deal: Deal, end: Settlement) -> Work[Table]:
        own, sale = deal.whole, self.sale(schedule, deal)
        pay, walks = end.shared.scaled(deal.share), (sale.player, own)
        yield 0.0
        needed = yield from in_turn.steps([walk.bankroll.steps(self.risk) for walk in walks])
        profit = yield from own.total().prepared()
        yield from profit.prepared(math.inf)
        expected, worst = own.expectation, profit.quantile(0.05)
        rows: list[list[Argument]] = [
            [shared("expected"), *map(self.money, (pay.mean, sale.player_profit(expected), expected))],
            [say("ways.worst"), *map(self.money, (pay.quantile(0.05), sale.player_profit(worst), worst))],
            [say("ways.sd"), *map(self.money, (pay.sd, (1 - sale.sold) * profit.sd, profit.sd))],
            [shared("loss_chance"), *map(Chance, (0, sale.player_loss_chance, profit.below(0)))],
            [say("ways.bankroll", risk=self.risk), *(self.money(each, "up") for each in (0.0, *needed))],
        ]
        columns = [say(f"ways.{key}") for key in ("you", "backed", "selling", "own")]
        note = say("ways.note", sold=Percent(sale.sold), markup=Amount(self.markup, 4))
        return Table("ways", say("ways.title"), columns, rows, note=note)

    def backer_bankroll(self, deal: Deal) -> Figure:
        def needed() -> Work[Money]:
            # Nothing is paid out before a single period ends, so a long one is a schedule like any other.
            if deal.periods == 1 and deal.period.count > _LONG_PERIOD:
                return self.money((yield from deal.period.bankroll.steps(self.risk, deal.period.count)), "up")
            needs = yield from deal.backer_needs.steps()
            return self.money(needs.quantile(1 - self.risk) if needs.resolves(self.risk) else None, "up")

        return self.figure(
            deal, "backer_bankroll", needed, lambda sum_: say("risk_too_small") if sum_ is None else None
        )


def _named(deal: Deal, name: str) -> str:
    return posterior.uncertain_name(name) if deal.period.posterior else name
