"""Variance and bankroll for a schedule of different tournaments, with or without a share sold."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from pycore.calculators._inputs import evidence_of, prior_field, risk_field, sample_field, seed_field
from pycore.calculators._outlook import walk_outlook
from pycore.calculators.tournaments._keep import Package, keep_section
from pycore.calculators.tournaments._schedule import (
    MOST_MONTHS,
    USUAL_PERIODS,
    Schedule,
    one_period,
    read_schedule,
    schedule_field,
)
from pycore.calculators.tournaments._tournament import MOST_ENTRIES, roi_column, roi_values
from pycore.engine.calculator import Calculator, Outline
from pycore.fields import Maybe, MoneyField, NumberField, PercentField
from pycore.locales import Argument, Phrase, Phrases
from pycore.models.tournaments.sale import KellySale, Sale
from pycore.numerics.walk import RandomWalk
from pycore.numerics.work import Work, in_turn, mapped, remembered, then
from pycore.readers.values.numbers import with_one_reading
from pycore.report.blocks import Answer, Facts, Figures, Links, Note, Section, Table
from pycore.report.figure import Figure, Source
from pycore.report.money import Money
from pycore.report.quantities import Amount, Chance, Percent
from pycore.report.report import Part, Values
from pycore.views import posterior
from pycore.views.outlook import Outlook
from pycore.views.percentiles import Columns, percentiles
from pycore.views.units import Unit
from pycore.views.words import shared

say = Phrases("mtt-schedule")


class MttSchedule(Calculator, name="mtt-schedule"):
    tournaments = schedule_field("$11|300|20|500; $22|150|15|1000|knockout; $109|20|5|1500")
    bankroll = Maybe(MoneyField())
    sold_pct = Maybe(PercentField(None, 0, 99, fold="selling"))
    markup = NumberField(1.1, 0.5, 5, fold="selling")
    risk_pct = risk_field(5, fold="risk")
    downswing = Maybe(MoneyField(fold="risk"))
    sample_tournaments = sample_field(fold="sample")
    months = Maybe(NumberField(None, 1, MOST_MONTHS, fold="sample"))
    prior_sample = prior_field()
    seed = seed_field()

    def report(self) -> Outline:
        schedule = yield from self.schedule()
        walk = schedule.walk
        outlook = walk_outlook(self, walk, "tournaments", Unit("money", self.money(1)), rakeback=schedule.rakeback)
        yield from (note for note in schedule.warnings if note.tone == "warning")
        true = outlook.process
        assert isinstance(true, RandomWalk)
        yield 1.0
        sale = Sale(walk, self.sold_pct / 100, self.markup, schedule.rakebacks) if self.sold_pct else None
        if sale:
            played = replace(sale, schedule=true) if outlook.doubts else sale
            risks = self.risks_after(played, outlook)
            yield 1.0
            yield from self.opening_after(played, risks, outlook)
        else:
            yield from (*outlook.opening(outlook.expectation), outlook.histogram)
        package = self.bankroll and Package(true, self.sales(schedule), self.bankroll, self.risk)
        if package and package.changes_anything:
            yield package.summary
        yield from (note for note in schedule.warnings if note.tone != "warning")
        yield partial(self.to_staking, walk)

        yield Section("keep")
        if package:
            yield from keep_section(self.tournaments, schedule.labels, package)
            yield from [Note(say("keep.with_doubt"))] if outlook.evidence else []
        else:
            yield Note(say("keep.needs_bankroll"))
        unsold = [Note(say("nothing_sold"))] if sale else []
        if sale:
            yield Section("selling")
            if outlook.doubts:
                yield Facts(outlook.not_yet_shown(risks), say("sale.with_doubt"))
                risks = self.risks_after(sale, outlook.known)
            yield from self.selling(sale, outlook.not_yet_shown(risks))
        yield from (*outlook.bankroll_section(), *unsold, self.totals(walk))
        yield from (*outlook.outcomes_section(roi_column(walk)), *unsold, *schedule.assumptions, roi_values(walk))
        if len(walk.parts) > 1:
            yield from (Section("rows"), partial(self.shares, schedule))
        yield from (*outlook.downswings_section(), *unsold)
        yield from (*outlook.known_section(), *(unsold if outlook.doubts else []))
        yield self.top_row(walk)

    @remembered
    def schedule(self) -> Work[Schedule]:
        return read_schedule.steps(MttSchedule.tournaments, self.tournaments, self.seed)

    def sales(self, schedule: Schedule) -> list[KellySale]:
        """One for each row, at the ROI that the prior leaves it. There are none without a bankroll."""
        walk = schedule.walk.given(evidence_of(self.inputs), schedule.rakeback / schedule.walk.count)
        rows = zip(walk.parts, schedule.rakebacks, strict=True)
        return (
            [KellySale(part, self.bankroll.amount, self.markup, back) for part, back in rows] if self.bankroll else []
        )

    def top_row(self, walk: RandomWalk) -> Values:
        """Of the row that brings the most variance."""
        index = most_variable(walk)
        part = walk.parts[index]

        def without() -> Work[Money]:
            needed = (yield from _without(walk, index).bankroll.steps(self.risk)) if len(walk.parts) > 1 else None
            return self.money(needed, "up")

        return Values(
            top_row=Amount(self.tournaments[index].number),
            top_buy_in=self.money(part.cost),
            top_entries_share=Percent(part.count / walk.count, 0),
            top_variance_share=Percent(part.variance / walk.variance, 0),
            bankroll_without_top=without,
        )

    def totals(self, walk: RandomWalk) -> Facts:
        average = walk.turnover / walk.count

        def in_buy_ins() -> Work[Amount]:
            needed = yield from walk.bankroll.steps(self.risk)
            return Amount(needed and needed / average, 0, "up")

        totals = [
            Figure("entries", say("entries"), Amount(walk.count)),
            Figure("cost", say("cost"), self.money(walk.turnover)),
            Figure("roi", say("roi"), Percent(walk.expectation / walk.turnover, 1, signed=True)),
            Figure("average_buy_in", say("average_buy_in"), self.money(average)),
            Figure("bankroll_bi", say("needed_bi"), in_buy_ins),
            Figure("sd", say("sd"), self.money(math.sqrt(walk.variance))),
        ]
        return Facts(totals, say("totals"))

    def shares(self, schedule: Schedule) -> Work[Table]:
        parts = schedule.walk.parts
        others = yield from mapped.steps(partial(_without, schedule.walk), range(len(parts)))
        needs = yield from in_turn.steps([walk.bankroll.steps(self.risk) for walk in others])
        rows: list[list[Argument]] = [
            [label, self.money(part.expectation, signed=True), Percent(share, 1), self.money(needed, "up")]
            for label, part, needed in zip(schedule.labels, parts, needs, strict=True)
            for share in [part.variance / schedule.walk.variance]
        ]
        columns = [say("shares.row"), shared("expected"), say("shares.variance"), say("shares.without")]
        note = say("shares.without_doubt", note=say("shares.note")) if self.sample_tournaments else say("shares.note")
        return Table("shares", say("shares.title"), columns, rows, note=note)

    def to_staking(self, walk: RandomWalk) -> Work[Links]:
        """For a year of monthly periods, or of longer ones where a month would have no tournament."""
        months = self.months or 1
        parts = min(months, walk.count)
        rows = one_period(self.tournaments, parts)
        periods = min(max(round(USUAL_PERIODS * parts / months), 1), MOST_ENTRIES // sum(row["count"] for row in rows))
        carried = ("sample_tournaments", "prior_sample", "risk_pct", "markup")
        changes = {"tournaments": with_one_reading(MttSchedule.tournaments.link(rows)), "periods": periods}
        yield 0.3
        deal = self.scenario.carried_to("staking", *carried, sold_pct=self.sold_pct or None, **changes)
        yield 0.7
        return Links([(say("to_staking"), deal.address("staking.html"))])

    def risks_after(self, sale: Sale, outlook: Outlook) -> list[Figure]:
        """The most telling come first."""
        kept, rounded_up = sale.player, partial(self.money, rounding="up")

        def losing(chance: Callable[[], float]) -> Source:
            return lambda: then(sale.schedule.total().prepared(0), lambda _: Chance(chance()))

        figures: list[tuple[str, Phrase, Source]] = [
            (
                "bankroll_distance_after_sale",
                say("sale.needed_within", risk=self.risk),
                lambda: then(kept.bankroll.steps(self.risk, kept.count), rounded_up),
            ),
            (
                "bankroll_after_sale",
                say("sale.needed", risk=self.risk),
                lambda: then(kept.bankroll.steps(self.risk), rounded_up),
            ),
            ("player_loss_chance", say("sale.your_loss"), losing(lambda: sale.player_loss_chance)),
            ("player_profit", say("sale.your_profit"), self.money(kept.expectation, signed=True)),
            ("backer_loss_chance", say("sale.backer_loss"), losing(lambda: sale.backer_loss_chance)),
        ]
        if held := self.bankroll:

            def ruin(rounds: int | None) -> Source:
                return lambda: then(kept.ruin.steps(held.amount, rounds), partial(Chance, limit=self.risk))

            figures.append(figures.pop(1))
            figures.insert(0, ("ruin_within_after_sale", say("sale.ruin_within", bankroll=held), ruin(kept.count)))
            figures.append(("ruin_after_sale", say("sale.ruin", bankroll=held), ruin(None)))
        return [outlook.figure(*each) for each in figures]

    def opening_after(self, sale: Sale, risks: list[Figure], outlook: Outlook) -> Iterator[Part]:
        """The answer for what the player keeps."""
        own = replace(outlook, game=sale.player)
        # The doubt is in that walk already.
        own.process = sale.player
        is_overpriced = sale.backer_profit(sale.schedule.expectation) < 0

        def answer() -> Work[Answer]:
            found = yield from own.answer()
            terms: dict[str, Argument] = {"sold": Percent(sale.sold), "markup": Amount(sale.markup, 4)}
            sentence = say("sale.answer", answer=found.sentence, **terms)
            return replace(found, sentence=sentence, tone="warning" if is_overpriced else found.tone)

        yield answer
        yield Figures(outlook.not_yet_shown(risks[:4]))
        if is_overpriced:
            yield Note(say("sale.only_if_overpaid", limit=Amount(sale.break_even_markup, 3, "down")), "warning")
        else:
            yield Note(say("sale.only_if"))
        yield from posterior.evidence_notes(outlook.evidence, outlook.noun, outlook.edge)
        yield own.histogram

    def selling(self, sale: Sale, risks: list[Figure]) -> Iterator[Part]:
        walk, price = sale.schedule, sale.package_price
        backer = sale.backer_profit(walk.expectation)
        break_even = Amount(sale.break_even_markup, 3, "down")
        deal = [
            Figure("package_price", say("sale.package"), self.money(price)),
            Figure("percent_price", say("sale.percent"), self.money(price / 100)),
            Figure("sale_proceeds", say("sale.proceeds"), self.money(price * sale.sold)),
            Figure("break_even_markup", say("sale.break_even"), break_even),
            Figure("backer_profit", say("sale.backer_profit"), self.money(backer, signed=True)),
        ]
        sides: Columns = {
            say("sale.you"): lambda profit: self.money(sale.player_profit(profit), signed=True),
            say("sale.backer"): lambda profit: self.money(sale.backer_profit(profit), signed=True),
        }
        title = say("sale.title", sold=Percent(sale.sold), markup=Amount(sale.markup, 4))
        yield Facts([*deal, *risks], title)
        if backer < 0:
            yield Note(say("sale.overpriced", limit=break_even, loss=self.money(-backer)), "warning")
        yield lambda: percentiles(say("sale.outcomes"), walk.total(), sides, name="sale")
        yield Note(say("sale.no_makeup"))


def most_variable(walk: RandomWalk) -> int:
    """The index of the part that brings the most variance."""
    return max(range(len(walk.parts)), key=lambda index: walk.parts[index].variance)


def _without(walk: RandomWalk, index: int) -> RandomWalk:
    parts = walk.coarsened.parts
    return RandomWalk(*parts[:index], *parts[index + 1 :])
