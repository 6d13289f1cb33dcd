"""One or two bets on each round, played for a number of rounds or until the bankroll is gone."""

import math
from functools import cached_property, partial

import numpy as np

from pycore.calculators.crash._game import (
    TABLE_TARGETS,
    Multiplier,
    bust_field,
    chosen_game,
    model_field,
    rtp_field,
    target_field,
)
from pycore.engine.calculator import Calculator, Outline
from pycore.errors import InputError
from pycore.fields import CountField, Maybe, MoneyField
from pycore.fields.multiplier import MultiplierField
from pycore.locales import Argument, Phrase, Phrases
from pycore.models.crash.bets import Placed, RoundOfBets
from pycore.models.crash.game import LOWEST_TARGET, CrashGame
from pycore.numerics.floats import exact
from pycore.numerics.walk import RandomWalk
from pycore.numerics.walk.absorption import Session
from pycore.numerics.walk.survival import Survival
from pycore.numerics.work import Work, mapped
from pycore.report.blocks import Answer, Facts, Figures, Note, Section, Table
from pycore.report.charts import Axis, Chart, Line, Mark, Point
from pycore.report.figure import Figure
from pycore.report.money import Money
from pycore.report.quantities import Amount, Chance, Percent
from pycore.report.report import Suggestion, Values
from pycore.views.charts import chance_axis, profit_histogram, survival_curve
from pycore.views.percentiles import NAMED_LEVELS
from pycore.views.units import Unit
from pycore.views.words import common

say = Phrases("crash")

CHART_TARGETS = (101, 102, 105, 110, 120, 135, 150, 175, 200, 250, 300, 400, 500, 700, 1000, 2000, 5000, 10_000)
MOST_ROUNDS_WITH_BANKROLL = 100_000
COMPARISON_EFFORT = 0.25


class Crash(Calculator, name="crash"):
    stake = MoneyField(10)
    rounds = CountField(100, 1, 1_000_000)
    target = target_field(1_000_000)
    bankroll = Maybe(MoneyField())
    rtp_pct = rtp_field()
    bust_one_in = bust_field()
    second_target = Maybe(MultiplierField(None, LOWEST_TARGET / 100, 1_000_000, fold="second"))
    second_stake = Maybe(MoneyField(fold="second"))
    model = model_field()

    def report(self) -> Outline:
        self.check()
        played, walk = self.played, self.played.repeated(self.rounds)
        yield Suggestion("second_stake", self.stake if self.second_target else "")
        yield Values(turnover=self.money(played.cost * self.rounds), ev=Percent(float(played.edge), signed=True))
        session = (yield from self.session(played)) if self.bankroll else None
        survival, total = session.survival if session else None, (yield from walk.total().prepared(0))
        if played.edge >= 0:
            yield Note(say("fair"), "warning")
        yield from (
            self.headline_stopping(session.survival, session.ahead(total.sf(0))) if session else self.headline(walk)
        )
        if played.edge < 0:
            yield Note(say("losing"))
        cost, may_stop = float(played.cost), survival is not None and survival.chance < 1
        title = say("results.title" if may_stop else "law")
        histogram = partial(
            profit_histogram,
            title,
            (yield from total.prepared(math.inf)).law.scaled(cost),
            walk.expectation * cost,
            Unit("money", self.money(1)),
        )
        yield partial(survival_curve, survival) if survival and may_stop else histogram

        if survival:
            yield Section("lasting")
            yield self.lasting_facts(survival)
        if self.second_target:
            yield Section("second_bet")
            yield self.outcomes_table()
            yield partial(self.splits_table, walk, survival)
        yield Section("outcomes")
        yield self.facts(walk, survival)
        if may_stop:
            yield histogram
        yield Section("targets")
        yield from (self.targets_table, self.ahead_chart, self.loss_chart)

    def check(self) -> None:
        if self.second_stake and not self.second_target:
            raise InputError("second_target", say("second.needs_target"))
        if self.bankroll and exact(self.bankroll.amount) < self.played.cost:
            raise InputError("bankroll", say("under_one_round", cost=self.money(self.played.cost)))
        if self.bankroll and self.rounds > MOST_ROUNDS_WITH_BANKROLL:
            raise InputError("rounds", say("too_long", limit=Amount(MOST_ROUNDS_WITH_BANKROLL)))

    @cached_property
    def game(self) -> CrashGame:
        return chosen_game(self.model, self.rtp_pct, self.bust_one_in)

    @cached_property
    def played(self) -> RoundOfBets:
        bets = [Placed(self.target, exact(self.stake.amount))]
        if self.second_target:
            bets.append(Placed(self.second_target, exact((self.second_stake or self.stake).amount)))
        return RoundOfBets(self.game, bets)

    def profit(self, costs: float) -> Money:
        """From a number of rounds' costs."""
        return self.money(self.played.cost).times(costs, signed=True)

    def session(self, played: RoundOfBets, effort: float = 1) -> Work[Session]:
        return played.session.steps(self.rounds, exact(self.inputs["bankroll"].amount), effort)

    def ahead_at(self, target: int) -> float:
        """For the first bet alone at this target, with every round played."""
        return self.game.bet(target).repeated(self.rounds).total().sf(0)

    def headline(self, walk: RandomWalk) -> tuple[Answer, Figures]:
        reach = self.reach()
        sentence = say(
            "answer.two_bets" if self.second_target else "answer.one_bet",
            target=Multiplier(self.target),
            reach=reach.quantity,
            rounds=Amount(self.rounds),
            loss=self.money(self.played.cost).times(abs(walk.expectation)),
            ahead=Chance(walk.total().sf(0)),
        )
        return self.answer(sentence), Figures([reach, *self.played_out(walk), self.typical_run()])

    def headline_stopping(self, survival: Survival, stopping: float) -> tuple[Answer, Figures]:
        """Of a player who stops when the bankroll cannot pay for a round."""
        profit = float(self.played.edge) * survival.mean_rounds
        survive, ahead = Chance(survival.chance), Chance(stopping)
        sentence = say(
            "answer.bankroll",
            bankroll=self.inputs["bankroll"],
            rounds=Amount(self.rounds),
            survive=survive,
            loss=self.money(self.played.cost).times(abs(profit)),
            ahead=ahead,
        )
        figures = [
            Figure("survive", say("survive"), survive),
            Figure("ahead_stopping", say("ahead"), ahead, say("no_top_up")),
            Figure("expected_profit_stopping", say("expected"), self.profit(profit), say("no_top_up")),
            self.reach(),
        ]
        return self.answer(sentence), Figures(figures)

    def answer(self, sentence: Phrase) -> Answer:
        return Answer(sentence, "warning" if self.played.edge < 0 else "plain")

    def reach(self) -> Figure:
        win = self.game.bet(self.target).win
        one_in = say("one_in", count=Amount(float(1 / win), 2))
        return Figure(
            "reach", say("second.reach" if self.second_target else "reach"), Chance(float(win)), detail=one_in
        )

    def played_out(self, walk: RandomWalk) -> list[Figure]:
        turnover = say("turnover", turnover=self.money(self.played.cost * self.rounds))
        return [
            Figure("expected_profit", say("expected"), self.profit(walk.expectation), detail=turnover),
            Figure("ahead", say("ahead"), Chance(walk.total().sf(0))),
        ]

    def typical_run(self) -> Figure:
        length = Amount(self.played.longest_losing_run(self.rounds, 0.5))
        return Figure("losing_run_p50", say("losing_run.p50"), length, detail=say("losing_run.typical"))

    def lasting_facts(self, survival: Survival) -> Facts:
        median = Figure("rounds_p50", say("lasting.median"), Amount(survival.median_rounds))
        return Facts([median], say("lasting.title"))

    def outcomes_table(self) -> Table:
        outcomes = self.played.outcomes
        labels = [
            say("second.under", target=Multiplier(outcomes[1].target)),
            *(say("second.from", target=Multiplier(outcome.target)) for outcome in outcomes[1:]),
        ]
        rows: list[list[Argument]] = [
            [label, Chance(float(outcome.chance)), self.money(outcome.profit, signed=True)]
            for label, outcome in zip(labels, outcomes, strict=True)
        ]
        columns = [say("second.flight"), common("chance"), say("second.result")]
        covers = outcomes[1].profit >= 0 and len(outcomes) > 2
        note = say("second.covers" if covers else "second.together", chance=Chance(float(outcomes[0].chance)))
        return Table("flights", say("second.one_round"), columns, rows, note=note)

    def splits_table(self, walk: RandomWalk, survival: Survival | None) -> Work[Table]:
        """The two bets beside the same money on either target alone."""
        cost, walks = self.played.cost, [walk]
        labels: list[Argument] = [say("second.both")]
        lasting = [survival] if survival else []
        for target in sorted({bet.target for bet in self.played.bets}):
            alone = RoundOfBets(self.game, [Placed(target, cost)])
            labels.append(Multiplier(target))
            walks.append(alone.repeated(self.rounds))
            yield 0.0
            lasting += [(yield from self.session(alone, COMPARISON_EFFORT)).survival] if survival else []
        rows: list[list[Argument]] = [
            [say("targets.result"), *(self.profit(each.expectation) for each in walks)],
            [say("targets.ahead"), *(Chance(each.total().sf(0)) for each in walks)],
            [say("second.p05"), *(self.profit(each.total().quantile(0.05)) for each in walks)],
            [say("second.p95"), *(self.profit(each.total().quantile(0.95)) for each in walks)],
        ]
        rows += [[say("second.survive"), *(Chance(each.chance) for each in lasting)]] if lasting else []
        title, note = say("second.splits", cost=self.money(cost)), say(f"second.note.{self.model}")
        note = say("second.played_out", note=note) if survival else note
        return Table("splits", title, [say("second.figure"), *labels], rows, note=note)

    def facts(self, walk: RandomWalk, survival: Survival | None) -> Facts:
        played = self.played
        results = {name: self.profit(walk.total().quantile(level)) for name, level in NAMED_LEVELS.items()}
        per_round = say("per_round", money=self.profit(float(played.edge)))
        return Facts(
            [
                *(self.played_out(walk) if survival else []),
                *(Figure(f"profit_{name}", say(f"results.{name}"), each) for name, each in results.items()),
                Figure("loss_chance", say("loss_chance"), Chance(walk.total().below(0))),
                *([self.typical_run()] if survival else []),
                Figure("losing_run_p95", say("losing_run.p95"), Amount(played.longest_losing_run(self.rounds, 0.95))),
                Figure("ev", say("ev"), Percent(float(played.edge), signed=True), detail=per_round),
                Figure("instant_loss", say("instant_loss"), Chance(float(self.game.instant_loss))),
            ],
            say("results.title") if survival else None,
        )

    def targets_table(self) -> Table:
        bets = {target: self.game.bet(target) for target in sorted({*TABLE_TARGETS, self.target})}
        rows: list[list[Argument]] = [
            [
                Multiplier(target),
                Chance(float(bet.win)),
                self.stake.times(float(bet.edge) * self.rounds, signed=True),
                Chance(self.ahead_at(target)),
            ]
            for target, bet in bets.items()
        ]
        columns = [say("targets.target"), say("targets.reach"), say("targets.result"), say("targets.ahead")]
        note = say("targets.note", rounds=Amount(self.rounds), stake=self.stake)
        return Table("targets", say("targets.title"), columns, rows, highlight=list(bets).index(self.target), note=note)

    @property
    def chart_targets(self) -> list[int]:
        return sorted({*CHART_TARGETS, *TABLE_TARGETS, self.target})

    def ahead_chart(self) -> Work[Chart]:
        chances = yield from mapped.steps(self.ahead_at, self.chart_targets)
        ahead = dict(zip(self.chart_targets, chances, strict=True))
        multipliers, reach = np.array(list(ahead)) / 100, {target: float(self.game.bet(target).win) for target in ahead}
        marks: list[Mark] = [
            Line(multipliers, list(reach.values()), say("reach")),
            Line(multipliers, list(ahead.values()), say("ahead"), "second"),
            Point([self.target / 100] * 2, [reach[self.target], ahead[self.target]]),
        ]
        axes = Axis(say("target_axis"), logarithmic=True), chance_axis()
        return Chart("ahead", say("chances.title"), *axes, marks, say("chances.summary"))

    def loss_chart(self) -> Chart:
        targets = self.chart_targets
        losses = [-float(self.game.bet(target).edge) for target in targets]
        marks: list[Mark] = [
            Line(np.array(targets) / 100, losses, say("loss.axis")),
            Point(self.target / 100, losses[targets.index(self.target)], common("your_case")),
        ]
        axes = Axis(say("target_axis"), logarithmic=True), Axis(say("loss.axis"), "percent", from_zero=True)
        summary = say(f"loss.{self.model}", first=Percent(losses[0]), last=Percent(losses[-1]))
        return Chart("loss", say("loss.title"), *axes, marks, summary)
