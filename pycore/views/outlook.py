"""The standard report on a game: what a process holds in store for this reader's distance, bankroll and risk."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from pycore.locales import Argument, Phrase, Phrases
from pycore.numerics.distribution import Distribution
from pycore.numerics.posterior import Evidence
from pycore.numerics.process import Process
from pycore.numerics.work import Work, then
from pycore.report.blocks import Answer, Facts, Figures, Section
from pycore.report.charts import Chart
from pycore.report.figure import Detail, Figure, Source
from pycore.report.quantities import Amount, Chance, Quantity, Risk
from pycore.report.report import Part
from pycore.views import charts, posterior
from pycore.views.percentiles import Columns, percentiles, profit_columns
from pycore.views.units import Unit
from pycore.views.words import common, shared, verdict

say = Phrases("outlook")

_MOST_ON_SHOW = 4


@dataclass
class Outlook:
    """Every figure is worked out when it is first asked for. Sums are in `unit`.

    With `evidence`, figures count the doubt about the edge and have `_uncertain` in their names. `known` then has their
    twins.
    """

    # At the edge that the reader gave.
    game: Process
    # With no distance there are only the figures for endless play.
    distance: int | None
    noun: posterior.Noun
    unit: Unit
    risk: Risk
    bankroll: float | None = None
    evidence: Evidence | None = None
    # The reader's edge before rakeback, for the note on the prior: a win rate for hands, else a share of the stakes.
    edge: float = 0
    # The part of a round's expectation that is no luck.
    rakeback: float = 0
    # A downswing whose chance is wanted.
    depth: float | None = None
    _shown: set[str] = field(default_factory=set, init=False)

    @cached_property
    def process(self) -> Process:
        return self.game.given(self.evidence, self.rakeback)

    @cached_property
    def known(self) -> "Outlook":
        return replace(self, evidence=None) if self.process.posterior else self

    @property
    def rounds(self) -> int:
        assert self.distance is not None
        return self.distance

    @property
    def total(self) -> Distribution:
        return self.process.total(self.rounds)

    def name(self, name: str) -> str:
        return posterior.uncertain_name(name) if self.process.posterior else name

    def figure(self, name: str, label: Phrase, source: Source, detail: Detail = None) -> Figure:
        """For a calculator's own figure that rests on `process`."""
        return Figure(self.name(name), label, source, detail)

    # Figures. One that needs a bankroll or a distance comes in a list, which is empty without them.

    @cached_property
    def needed(self) -> Figure:
        """The bankroll for endless play."""
        name = "bankroll_bi" if self.unit.name == "buy_ins" else f"bankroll_needed{self.unit.suffix}"
        return self._bankroll(name, say("needed", risk=self.risk), None)

    @cached_property
    def needed_within(self) -> list[Figure]:
        if not self.distance:
            return []
        label = say("needed_within", risk=self.risk, distance=self._distance)
        return [self._bankroll(f"bankroll_distance{self.unit.suffix}", label, self.distance)]

    @cached_property
    def ruin(self) -> list[Figure]:
        return self._ruin("ruin", say("ruin"), None)

    @cached_property
    def ruin_within(self) -> list[Figure]:
        return (
            self._ruin("ruin_within", say("ruin_within", distance=self._distance), self.distance)
            if self.distance
            else []
        )

    @cached_property
    def loss_chance(self) -> Figure:
        return self.figure(
            "loss_chance", shared("loss_chance"), lambda: then(self.total.prepared(0), lambda law: Chance(law.below(0)))
        )

    @cached_property
    def expectation(self) -> Figure:
        profit, worth = self.process.mean * self.rounds, self.unit.worth
        if worth is None:
            label = self.unit.labelled(shared("expected"))
            return self.figure("expected_profit", label, self.unit.shown(profit, signed=True))
        return self.figure("expected_profit", shared("expected"), worth.times(profit, signed=True))

    @cached_property
    def doubts(self) -> list[Figure]:
        """The chance of having no edge, and the further play that would settle it."""
        if not (self.evidence and (belief := self.process.posterior)):
            return []
        loser = posterior.loser_figure(belief, self.evidence, self.noun)
        return [loser, *posterior.sample_needed(belief, self.risk, self.noun)]

    def downswing(self, level: int) -> Figure:
        name, label = f"downswing_p{level}{self.unit.suffix}", self.unit.labelled(shared(f"downswing.p{level}"))
        depth = self._of(self.process.drawdown.steps, lambda law: self.unit.shown(law.quantile(level / 100)))
        return self.figure(name, label, depth, self.unit.in_money)

    def stretches(self, name: str, lengths: Callable[[int], Work[Distribution]]) -> list[Figure]:
        """The typical and the worst length of the longest stretch of some kind."""

        def figure(level: int) -> Figure:
            label = say(f"{name}_p{level}", rounds=posterior.say(f"{self.noun}.unit"))
            length = self._of(lengths, lambda law: Amount(law.quantile(level / 100)))
            return self.figure(f"{name}_p{level}", label, length)

        return [figure(50), figure(95)]

    # Parts of the report.

    def report(self) -> Iterator[Part]:
        """All of it, for a calculator with nothing to add."""
        yield from self.opening(self.expectation)
        yield self.histogram
        yield from self.bankroll_section()
        yield from self.outcomes_section()
        yield from self.downswings_section()
        yield from self.known_section()

    def opening(self, *own: Figure) -> Iterator[Part]:
        """The answer and four figures. The calculator's `own` come last, where there is room."""
        first = [*self.ruin_within, *self.needed_within] if self.ruin else [*self.needed_within, self.needed]
        return self.opening_with([*first, self.loss_chance, *self.doubts[:1], *own][:_MOST_ON_SHOW])

    def opening_with(self, figures: Sequence[Figure]) -> Iterator[Part]:
        yield self.answer
        yield Figures(self.not_yet_shown(figures))
        yield from posterior.evidence_notes(self.evidence, self.noun, self.edge)

    def answer(self) -> Work[Answer]:
        """The distance comes first, and endless play straight after, so that neither is taken for the other."""
        figures = [*self.ruin_within, *self.ruin] or [*self.needed_within, self.needed]
        numbers = []
        for figure in figures:
            numbers.append((yield from figure.worked_out.steps()).value)
        first, endless, kind = numbers[0], numbers[-1], verdict(self.process.mean)
        asked = "ruin" if self.ruin else "needed"
        slots: dict[str, Argument] = {"bankroll": self.unit.as_sum(self.bankroll), "risk": self.risk}
        slots |= {"ruin": self._risked(first), "needed": self.unit.as_sum(first, "up"), "distance": self._distance}
        lead = say(f"answer.{asked}{'_within' if self.distance else ''}", **slots)
        lead = say("answer.with_doubt" if self.doubts else "answer.known", lead=lead)
        if kind == "losing" and self.doubts:
            return Answer(say("answer.likely_losing", lead=lead, loser=self.doubts[0].quantity), "warning")
        if kind != "winning":
            return Answer(say(f"answer.{kind}", lead=lead), "warning")
        if endless is None:
            return Answer(say("answer.unproven", lead=lead, loser=self.doubts[0].quantity), "warning")
        if self.distance:
            lead = say(
                f"answer.then_{asked}", lead=lead, ruin=self._risked(endless), needed=self.unit.as_sum(endless, "up")
            )
        if not self.ruin:
            return Answer(lead)
        return Answer(lead, "good" if endless <= self.risk else "warning" if (first or 0) > self.risk else "plain")

    def histogram(self) -> Work[Chart]:
        total = yield from self.total.prepared()
        return charts.profit_histogram(shared("law.title"), total, self.process.mean * self.rounds, self.unit)

    def paths(self) -> Work[Chart]:
        return charts.paths_chart(self.process, self.rounds, posterior.say(f"{self.noun}.axis"), self.unit)

    def career(self, turn: int = 0) -> Chart:
        """Each `turn` is another random player."""
        return charts.career_chart(self.process, self.rounds, self.noun, self.unit, turn)

    def bankroll_section(self, *own: Figure) -> Iterator[Part]:
        figures = [*self.ruin_within, *self.ruin, *self.needed_within, self.needed, *own, *self.doubts]
        held = self.unit.in_money(self.bankroll)
        title = say("yours", bankroll=held, count=self.unit.spoken(self.bankroll, "down")) if held else None
        yield from (Section("bankroll"), Facts(self.not_yet_shown(figures), title))

    def outcomes_section(self, columns: Columns | None = None) -> Iterator[Part]:
        yield from (Section("outcomes"), Facts(self.not_yet_shown([self.loss_chance, self.expectation])))
        shown = {**profit_columns(self.unit), **(columns or {})}
        yield lambda: then(self.total.prepared(), lambda law: percentiles(shared("percentiles"), law, shown))

    def downswings_section(self, *own: Figure) -> Iterator[Part]:
        yield from (Section("downswings"), Facts(self.not_yet_shown([*self._downswings(), *own])), self._drawdown_curve)

    def known_section(self, *own: Figure) -> Iterator[Part]:
        """The twins of all that was shown with the doubt counted. `own` are the calculator's, for a known edge."""
        if (known := self.known) is self:
            return
        figures = [*known.ruin_within, *known.ruin, *known.needed_within, known.needed]
        if self.distance:
            figures += [known.loss_chance, known.expectation, *known._downswings()]
        twins = [figure for figure in figures if self.name(figure.name) in self._shown]
        yield from (Section("known"), Facts([*twins, *own]))

    def not_yet_shown(self, figures: Sequence[Figure]) -> list[Figure]:
        fresh = [figure for figure in figures if figure.name not in self._shown]
        self._shown |= {figure.name for figure in fresh}
        return fresh

    @property
    def _distance(self) -> Phrase:
        return posterior.counted(self.noun, self.distance or 0)

    def _bankroll(self, name: str, label: Phrase, rounds: int | None) -> Figure:
        def count() -> Work[Quantity]:
            return then(self.process.bankroll.steps(self.risk, rounds), partial(self.unit.shown, rounding="up"))

        def detail(count: float | None) -> Argument | None:
            return common("never_enough") if count is None else self.unit.in_money(count, "up")

        return self.figure(name, self.unit.labelled(label), count, detail)

    def _ruin(self, name: str, label: Phrase, rounds: int | None) -> list[Figure]:
        if (held := self.bankroll) is None:
            return []
        return [self.figure(name, label, lambda: then(self.process.ruin.steps(held, rounds), self._risked))]

    def _risked(self, ruin: float | None) -> Chance:
        return Chance(ruin, limit=self.risk)

    def _of(self, law: Callable[[int], Work[Distribution]], shown: Callable[[Distribution], Quantity]) -> Source:
        return lambda: then(law(self.rounds), shown)

    def _downswings(self) -> list[Figure]:
        figures = [self.downswing(50), self.downswing(95)]
        if depth := self.depth:
            chance = self._of(self.process.drawdown.steps, lambda law: Chance(law.at_least(depth)))
            label = shared("downswing.chance", depth=self.unit.spoken(depth))
            figures.append(self.figure("downswing_chance", label, chance))
        return [*figures, *self.stretches("no_peak", self.process.time_under_water.steps)]

    def _drawdown_curve(self) -> Work[Chart]:
        return (yield from charts.drawdown_curve((yield from self.process.drawdown.steps(self.rounds)), self.unit))
