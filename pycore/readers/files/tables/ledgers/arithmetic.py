"""What every game has in common: what a row cost, what it brought, and the ways to its result."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from pycore.numerics.arrays import Floats
from pycore.readers.files.lexicon import FLAGS, buy_ins_in
from pycore.readers.files.sheets.grid import text_of
from pycore.readers.files.tables.column import Column, last_written, letter
from pycore.readers.files.tables.doubts import checksum
from pycore.readers.files.tables.headings import read_heading
from pycore.readers.files.tables.ledgers.balance import Balance, changes
from pycore.readers.files.tables.number_format import NOT_A_NUMBER, NumberFormat
from pycore.readers.files.tables.roles import SO_FAR, Role, roles
from pycore.readers.files.tables.table import Table
from pycore.readers.log import Labels, Mask

# The answers that change a ledger's sums before any row is settled.
TOPICS_OF_ARITHMETIC = (
    "flat_stake",
    "flat_odds",
    "outcome-",
    "each_way",
    "terms",
    "buy_ins",
    "bonus_bets",
    "blank_",
    "resolution",
)


def zeroed(values: Floats) -> Floats:
    return np.where(np.isnan(values), 0.0, values)


def positive(values: Floats) -> Floats:
    return np.where(values > 0, values, np.nan)


def either(first: Floats, second: Floats | float) -> Floats:
    return np.where(np.isnan(first), second, first)


def usual(values: Floats) -> float:
    """The median, but always one of the values themselves. NaN if there are none."""
    return float(np.sort(values)[len(values) // 2]) if len(values) else math.nan


class Arithmetic:
    """A table with a role on each column. A reading is scored by these sums, before any row is left out."""

    game: ClassVar[str] = "plain"
    # What a column may be in this game.
    offered: ClassVar[tuple[Role, ...]] = roles(
        "unused profit gross more_profit loss buy_in cost prize paid received fee fee_rate yield status running "
        "balance opening deposit withdrawal cost_so_far prize_so_far date currency player kind id unit_value kept sold "
        "sold_for"
    )

    def __init__(self, table: Table, layout: Sequence[Role], answers: Mapping[str, str], chosen: set[int]) -> None:
        """`chosen` are the columns whose roles the player has given."""
        self.table, self.layout, self.answers, self.chosen = table, layout, answers, chosen
        used = [(role, table.column(index)) for index, role in enumerate(layout) if role != Role.UNUSED]
        self._columns = {role: [column for own, column in used if own == role] for role, _ in used}
        self._roles = {*self._columns, *(role for role, so_far in SO_FAR.items() if so_far in self._columns)}

    @cached_property
    def sample(self) -> Self:
        """The same reading of the table's sample."""
        return type(self)(self.table.sample, self.layout, self.answers, self.chosen)

    def has(self, *wanted: Role) -> bool:
        return not self._roles.isdisjoint(wanted)

    def columns(self, *wanted: Role) -> list[Column]:
        return [column for role in wanted if role in self._columns for column in self._columns[role]]

    def column(self, *wanted: Role) -> Column:
        """The first with any of these roles, or one of blanks."""
        return next(iter(self.columns(*wanted)), None) or self.table.no_column

    def amount(self, role: Role) -> Floats:
        """The sizes in all of a role's columns, or the steps of its running total."""
        for totals in self.columns(SO_FAR[role]) if role in SO_FAR else ():
            return zeroed(either(changes(totals, newest_first=np.diff(totals.numbers).sum() < 0), totals.values))
        return sum((column.sizes for column in self.columns(role)), self.table.no_column.sizes)

    def mentions(self, kind: str) -> Mask:
        """The rows that a column of kinds says this of."""
        said = [column.kinds(kind) for column in self.columns(Role.KIND)]
        return np.asarray(np.any([~self.table.no_column.blank, *said], axis=0))

    @cached_property
    def flat_stake(self) -> float:
        """What the player says that each record cost, or what the table says once above its header."""
        typed = self.answers.get("flat_stake", "")
        for caption in self.table.captions[1:] if not typed else ():
            said = re.fullmatch(r"(\D+?)[\s:=]+(\S*\d[^a-zа-я]*\w{0,3})\.?", caption, re.IGNORECASE)
            if said and {"stake", "wager", "buy_in", "outlay", "units"} & read_heading(said[1]).said:
                typed = said[2]
        stake = NumberFormat().sum(typed) if typed else NOT_A_NUMBER
        return stake.value if stake.value > 0 and not stake.unit else math.nan

    @cached_property
    def outlay(self) -> Floats:
        """What the table gives for one buy-in or one bet."""
        column = self.column(Role.OUTLAY)
        is_carried = self.answers.get("blank_stakes") == "above"
        values = column.values[last_written(column.blank)] if is_carried else column.carried_down(column.values)
        return np.abs(either(values, np.where(column.blank, self.flat_stake, np.nan)))

    @cached_property
    def has_outlay(self) -> bool:
        return self.has(Role.OUTLAY, Role.COST) or not np.isnan(self.price).all()

    @cached_property
    def price(self) -> Floats:
        """Of one entry, with its rake."""
        return self.outlay

    @cached_property
    def cost(self) -> Floats:
        """All that was paid to play."""
        if self.has(Role.COST):
            return self.amount(Role.COST)
        price = zeroed(self.price)
        again = self.amount(Role.REBUY_PRICE) if self.has(Role.REBUY_PRICE) else price
        rebuys = self.amount(Role.REBUY_COST) if self.has(Role.REBUY_COST) else again * self.times(Role.REENTRIES)
        entries = np.maximum(self.amount(Role.ENTRIES), 1)
        for index in range(len(self.layout)) if "entries" in self.answers.values() else ():
            if self.answers.get(f"uncounted-{letter(index)}") == "entries":
                entries = np.maximum(entries, self.table.column(index).labels(buy_ins_in).astype(np.float64))
        return price * (entries + self.times(Role.ADD_ONS)) + rebuys + self.amount(Role.PAID)

    def times(self, role: Role) -> Floats:
        """A «yes» is once."""
        counts = self.column(role)
        return counts.sizes + counts.where(lambda text: FLAGS.meaning(text) == "yes", counts.unreadable)

    @cached_property
    def known_outcomes(self) -> Labels:
        """Empty where a word is unknown, or does not say how its row ended."""
        outcomes = self.column(Role.STATUS).outcomes
        return np.where((outcomes == "placed") | (outcomes == "behind"), "", outcomes)

    @cached_property
    def outcomes(self) -> Labels:
        """With what the player has said that words mean, in whatever case they are written."""
        if not any(topic.startswith("outcome-") for topic in self.answers):
            return self.known_outcomes
        column = self.column(Role.STATUS)
        topics = {word: f"outcome-{checksum([word])}" for word in map(text_of, column.distinct)}
        meanings = {word.casefold(): self.answers[topic] for word, topic in topics.items() if topic in self.answers}
        said = column.labels(lambda word: self.answers.get(topics[word]) or meanings.get(word.casefold(), ""))
        return np.where(said == "", self.known_outcomes, said)

    @cached_property
    def is_unmarked(self) -> Mask:
        """The rows with nothing for their outcome. Among pluses a dash is something."""
        return np.asarray(self.column(Role.STATUS).blank & (self.known_outcomes == ""))

    def net(self, gross: Floats) -> Floats:
        """Less fees. A rate of commission falls on winnings alone, and not again if a column has what it came to."""
        rate = self.column(Role.FEE_RATE)
        is_given = any(rate.heading.said & fee.heading.said for fee in self.columns(Role.FEE))
        return gross - self.amount(Role.FEE) - (0 if is_given else rate.shares * np.fmax(gross, 0))

    @cached_property
    def is_unsigned(self) -> bool:
        """The stated results have no minus among them."""
        column = self.column(Role.PROFIT, Role.GROSS)
        return column.index >= 0 and not column.has_losses and not self.has(Role.LOSS)

    def signed(self, results: Floats) -> Floats:
        """For results that are written without their signs."""
        return np.where(self.outcomes == "lost", -results, results)

    def _stated(self, role: Role) -> Floats:
        results = np.where(self.column(role).says("bust"), -positive(self.cost), self.column(role).values)
        for column in self.columns(Role.MORE_PROFIT, Role.LOSS):
            more = -np.abs(column.values) if self.layout[column.index] == Role.LOSS else column.values
            results = either(results + zeroed(more), more)
        for column in self.columns(Role.PAID, Role.RECEIVED) if not self.has(Role.PRIZE) else ():
            if column.index in self.chosen:  # the player has said that these sums are on top of the result
                results = results + (-column.sizes if self.layout[column.index] == Role.PAID else column.sizes)
        return self.signed(results) if self.is_unsigned else results

    @cached_property
    def is_stake_lost(self) -> Mask:
        """Some logs write a win as its payout, and a loss as the stake with a minus."""
        return np.asarray(self.column(Role.PRIZE).values == -self.outlay)

    def worked_out(self) -> dict[Role, Floats]:
        """The results that follow from what was paid and what came back. For now a blank is 0."""
        if not (self.has(Role.PRIZE) and self.has_outlay):
            return {}
        prizes = np.where(self.is_stake_lost, 0, self.amount(Role.PRIZE))
        prizes = np.where(self.column(Role.PRIZE).says("even"), self.cost, prizes)
        return {Role.PRIZE: self.net(prizes + self.amount(Role.RECEIVED) - self.cost)}

    @cached_property
    def ways(self) -> dict[Role, Floats]:
        """Each independent way to the rows' results, by the role that it rests on. The first is the one that counts."""
        ways = {}
        if self.has(Role.PROFIT):
            ways[Role.PROFIT] = self._stated(Role.PROFIT)
        if self.has(Role.GROSS):
            ways[Role.GROSS] = self.net(self._stated(Role.GROSS))
        ways |= self.worked_out()
        if self.has(Role.WITH_RAKEBACK) and (self.has(Role.RAKEBACK) or not ways):
            ways[Role.WITH_RAKEBACK] = self.column(Role.WITH_RAKEBACK).values - self.amount(Role.RAKEBACK)
        for rates in self.columns(Role.YIELD) if self.has_outlay else ():
            ways[Role.YIELD] = positive(self.cost) * rates.written / 100
        for totals in self.columns(Role.RUNNING):
            steps = changes(totals, newest_first=self.column(Role.DATE).is_newest_first)
            steps = self._by_month(totals, steps) if "monthly" in totals.heading.said else steps
            ways[Role.RUNNING] = steps if ways else either(steps, totals.values)
        if self.has(Role.BALANCE):
            ways[Role.BALANCE] = self.balance.results(next(iter(ways.values()), None))
        return ways

    @cached_property
    def balance(self) -> Balance:
        transfers = self.amount(Role.DEPOSIT) - self.amount(Role.WITHDRAWAL)
        columns = self.column(Role.BALANCE), self.column(Role.OPENING)
        return Balance(*columns, transfers, self.amount(Role.RAKEBACK), self.column(Role.DATE).is_newest_first)

    def _by_month(self, totals: Column, steps: Floats) -> Floats:
        """A total for the month to date starts again with each month."""
        date = self.column(Role.DATE)
        step = -1 if date.is_newest_first else 1
        return np.where((np.diff(date.months[::step], prepend=np.nan) != 0)[::step], totals.values, steps)

    @cached_property
    def source(self) -> Role:
        return next(iter(self.ways), Role.UNUSED)

    @property
    def owes_fees(self) -> bool:
        return self.source == Role.GROSS and not self.has(Role.FEE, Role.FEE_RATE, Role.RAKE)

    @cached_property
    def profit(self) -> Floats:
        """Where a stated result is blank, the row's other sums give it, but they know nothing of a formula."""
        profit = self.ways.get(self.source, self.table.no_column.values)
        if self.table.has_formula:
            return profit
        for role in (Role.PRIZE, Role.ODDS, *[Role.BALANCE] * self.has(Role.OPENING)):
            profit = either(profit, self.ways[role]) if role in self.ways else profit
        return profit

    @cached_property
    def witnessed(self) -> Floats:
        """The results without those that were filled in from other columns, and so cannot also confirm them."""
        own = self.ways[self.source]
        return np.where(self.is_unsigned & (own < 0), np.nan, own)

    @cached_property
    def slack(self) -> Floats:
        """How far two ways may differ by rounding: whole numbers by a half, and sums of cents by a cent or two."""
        step, fees = self.column(self.source).step, self.amount(Role.FEE)
        # A fee must not pass for rounding.
        most = np.where(fees > 0, np.maximum(fees / 2, min(2.1 * step, 0.021)), np.inf)
        return np.minimum(np.minimum(most, max(0.51 * step, 0.021)), 0.05 * np.abs(self.profit)) + 1e-6

    def checks(self) -> list[Floats]:
        """What the other ways expect of each row. A copy of the result proves nothing."""
        idle = {self.source, Role.RATE}
        if self.has(Role.GROSS) and np.array_equal(self.column(Role.GROSS).sizes, self.column(Role.PROFIT).sizes):
            idle.add(Role.GROSS)
        return [way for role, way in self.ways.items() if role not in idle]

    def totals(self) -> tuple[float, ...]:
        """What the player would see differ between two readings. The profit comes first."""
        return (round(float(np.nansum(self.profit)), 2),)
