"""The range of a session in a game whose pay table is known."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

from pycore.calculators._inputs import required, risk_field
from pycore.calculators.slots._game import ChosenGame, chosen_game, game_field, say, setting_fields, table_field
from pycore.calculators.slots._stopping import plan_of, stop_field
from pycore.engine.calculator import Calculator, Outline
from pycore.errors import InputError
from pycore.fields import CountField, Maybe, MoneyField, PercentField, UnitsField, steps
from pycore.locales import Argument
from pycore.models.slots.known_games import published_ways
from pycore.models.slots.pay_table import Game
from pycore.models.tables.evening import MOST_ROUNDS, evening_of
from pycore.numerics.walk import RandomWalk, absorption
from pycore.numerics.walk.capped_total import CappedTotal, capped_total
from pycore.numerics.walk.survival import Survival
from pycore.numerics.work import Work, remembered
from pycore.report.blocks import Answer, Block, Facts, Figures, Links, Section, Table
from pycore.report.figure import Figure
from pycore.report.quantities import Amount, Chance, Percent
from pycore.report.report import Suggestion, Values
from pycore.views.charts import profit_histogram, survival_curve
from pycore.views.percentiles import NAMED_LEVELS, PERCENTILES, percentiles, profit_columns
from pycore.views.units import Unit
from pycore.views.words import common, verdict

BANKROLL_STOPS = [*steps(10, 100, 10), *steps(125, 300, 25), 400, 500, 750, 1000]
ROUND_STOPS = [10, 25, 50, *steps(100, 1000, 100), 1500, 2000, 3000, 5000, 10_000]
MOST_ROWS = 20
BAND_EDGES = (0, 1e-9, 1, 2, 5, 10, 25, 100, 2000)


class Stopping(NamedTuple):
    """The session of a player who never tops up. The loss is in stakes."""

    survival: Survival
    lasts: float
    # From the chance of being ahead with every round played, which takes longer to find than the rest.
    ahead: Callable[[float], float]
    expected_loss: float
    goal_chance: float | None = None


class PayTable(Calculator, name="pay-table"):
    game = game_field()
    bet, win_pct, multiplier, mines, picks, game_rtp_pct, multipliers = setting_fields()
    bankroll = UnitsField(100, 1, 10**9, slider=BANKROLL_STOPS, fold="units")
    rounds = CountField(500, 1, 100_000, slider=ROUND_STOPS)
    table = table_field()
    stake = Maybe(MoneyField())
    cashback_pct = PercentField(0, 0, 100, fold="more")
    risk_pct = risk_field(1, fold="more")
    balance = Maybe(MoneyField(replaces="bankroll"))
    goal = stop_field()
    loss_limit = stop_field()

    def report(self) -> Outline:
        yield Suggestion("table", say("table_example"))
        chosen, game = (yield from self.chosen()), (yield from self.played())
        plan, rounds = plan_of(self.inputs, game, self.held, self.rounds), game.rounds(self.rounds)
        yield self.of_the_game(game)
        stopping = yield from self.stopping()
        yield Values(survive=Chance(stopping.lasts), rounds_p50=Amount(stopping.survival.median_rounds))
        total, survival = (yield from self.total()), stopping.survival
        yield 1.0
        needed = yield from RandomWalk(rounds).bankroll.steps(self.risk)
        yield from chosen.warnings
        yield from self.headline(game, plan.room, stopping, total, needed)
        yield from chosen.notes
        title = say("law", rounds=Amount(self.rounds))
        histogram, may_stop = (
            partial(profit_histogram, title, total.law, rounds.expectation, self.unit),
            survival.chance < 1,
        )
        yield partial(survival_curve, survival, has_goal=bool(self.goal)) if may_stop else histogram
        yield self.values(total, stopping)

        yield from (Section("lasting"), self.lasting(game, survival, needed))
        yield from (
            Section("outcomes"),
            Facts([Figure("ahead", say("ahead"), Chance(total.above_zero))], say("all_played")),
        )
        if may_stop:
            yield histogram
        title, note, levels = say("percentiles.title"), say("percentiles.note"), (0.01, *PERCENTILES, 0.99)
        yield percentiles(title, total.law, profit_columns(self.unit), levels=levels, note=note)
        yield Section("return")
        yield self.one_round(game)
        yield self.payouts(game)
        # One casino's table often differs from a preset by a line.
        if not self.table and (ways := published_ways(self.game)):
            table = "\n".join(f"{payout} {count}" for payout, count in ways)
            yield Links([(say("edit"), self.scenario.but(table=table).address())])

    @remembered
    def chosen(self) -> Work[ChosenGame]:
        return chosen_game.steps(self.inputs)

    def played(self) -> Work[Game]:
        return replace((yield from self.chosen()).game, cashback=self.cashback_pct / 100)

    @remembered
    def total(self) -> Work[CappedTotal]:
        """The profit if every round is played."""
        return (yield from capped_total.steps((yield from self.played()).rounds(self.rounds)))

    @remembered
    def stopping(self) -> Work[Stopping]:
        """A loss limit is only a smaller balance, but a goal or blackjack's doubles need the evening followed."""
        game = yield from self.played()
        plan = plan_of(self.inputs, game, self.held, self.rounds)
        if not (self.goal or game.short):
            rounds = game.rounds(self.rounds)
            session = yield from absorption.session.steps(rounds, plan.room, recursion_limit=absorption.WORK_LIMIT)
            survival = session.survival
            return Stopping(survival, survival.chance, session.ahead, game.expected_loss(survival.mean_rounds))
        if self.rounds > MOST_ROUNDS:
            raise InputError("rounds", say("errors.too_long_to_follow", limit=Amount(MOST_ROUNDS)))
        evening = yield from evening_of.steps(plan)
        reached = evening.goal_chance if self.goal else None
        return Stopping(
            evening.survival, evening.lasts, lambda _: evening.ahead, 0.0 - evening.expected_profit, reached
        )

    @cached_property
    def held(self) -> float:
        """The balance in stakes."""
        if self.balance is None:
            return self.in_units("bankroll", self.stake)
        stake = required(self.stake, "stake", say("errors.needs_stake"))
        count = PayTable.bankroll.count("balance", self.balance, stake)
        self.check_agrees("bankroll", count, "balance")
        return count

    @property
    def unit(self) -> Unit:
        return Unit("stakes", self.stake)

    def headline(
        self, game: Game, room: float, stopping: Stopping, total: CappedTotal, needed: float | None
    ) -> list[Block]:
        survive, rounds = Chance(stopping.lasts), Amount(self.rounds)
        sentence = say(
            f"answer.{verdict(game.edge)}",
            edge=Percent(abs(game.edge), 3),
            bankroll=self.unit.as_sum(room),
            needed=self.unit.as_sum(needed, "up"),
            risk=self.risk,
            rounds=rounds,
            survive=survive,
        )
        # A winning game shows a profit under a name of its own, so that no label has to be read against a minus.
        name, size = (
            "expected_profit" if game.edge > 0 else "expected_loss",
            abs(stopping.expected_loss),
        )
        in_money = say("stopping_money", sum=self.stake.times(size)) if self.stake else say("stopping")
        with_cashback = say("with_cashback", rtp=Percent(1 + game.edge, 3)) if game.cashback else None
        figures = [
            Figure("survive", say("survive", rounds=rounds), survive),
            Figure("ahead_stopping", say("ahead"), Chance(stopping.ahead(total.above_zero)), say("stopping")),
            Figure(name, say(name), self.unit.shown(size), in_money),
            Figure("rtp", say("rtp"), Percent(game.payouts.mean, 3), with_cashback),
        ]
        if self.goal:
            reached = Chance(stopping.goal_chance)
            sentence = say("answer.goal", answer=sentence, goal=self.goal, reached=reached)
            figures[-1] = Figure("goal_chance", say("goal_chance", goal=self.goal), reached)
        return [Answer(sentence, "warning" if game.edge < 0 else "plain"), Figures(figures)]

    def of_the_game(self, game: Game) -> Values:
        """They need no session, so a guide gets them at once."""
        return Values(
            rtp=Percent(game.payouts.mean, 3),
            edge=Percent(game.edge, 3, signed=True),
            hit_rate=Chance(game.hit_rate),
            profit_rate=Chance(game.profit_rate),
            planned_loss=self.unit.shown(game.expected_loss(self.rounds)),
        )

    def values(self, result: CappedTotal, stopping: Stopping) -> Values:
        shown, loss = self.unit.shown, stopping.expected_loss
        return Values(
            **{
                f"result_{name}": shown(result.law.quantile(level), signed=True) for name, level in NAMED_LEVELS.items()
            },
            loss_chance=Chance(result.below_zero),
            expected_loss=shown(loss),
            expected_profit=shown(0.0 - loss),
        )

    def lasting(self, game: Game, survival: Survival, needed: float | None) -> Facts:
        unit, planned = self.unit, game.expected_loss(self.rounds)
        figures = [
            Figure("turnover", say("lasting.turnover"), unit.shown(survival.mean_rounds), unit.in_money),
            Figure("rounds_p50", say("lasting.median"), Amount(survival.median_rounds)),
        ]
        if planned > 0:
            figures.append(Figure("planned_loss", say("lasting.planned"), unit.shown(planned), unit.in_money))
        label, detail = (
            say("lasting.needed", risk=self.risk),
            unit.in_money(needed, "up") if needed else common("never_enough"),
        )
        return Facts(
            [*figures, Figure("bankroll_needed", label, unit.shown(needed, "up"), detail)], say("lasting.title")
        )

    def one_round(self, game: Game) -> Facts:
        figures = [
            Figure("hit_rate", say("round.hit_rate"), Chance(game.hit_rate)),
            Figure("profit_rate", say("round.profit_rate"), Chance(game.profit_rate)),
            Figure("sd", say("round.sd"), Amount(game.payouts.sd, 2)),
            Figure("variance", say("round.variance"), Amount(game.payouts.variance, 2)),
        ]
        return Facts(figures, say("round.title"))

    def payouts(self, game: Game) -> Table:
        """Every payout where there are few, and otherwise bands of them."""
        values = game.payouts.values.tolist()
        bands = game.bands(values if len(values) <= MOST_ROWS else BAND_EDGES)
        rows: list[list[Argument]] = []
        for band in bands:
            low, high = Amount(band.low, 4), Amount(band.high, 4)
            # Free spins that start more free spins have no largest win.
            spread = say("payouts.from", low=low) if band is bands[-1] else say("payouts.range", low=low, high=high)
            once_in = Amount(1 / band.chance, 1 if band.chance > 0.01 else 0)
            rows.append([low if band.low == band.high else spread, Chance(band.chance), once_in, Percent(band.rtp)])
        columns = [say("payouts.payout"), say("payouts.chance"), say("payouts.once_in"), say("payouts.rtp")]
        return Table("payouts", say("payouts.title"), columns, rows, note=say("payouts.note"))
