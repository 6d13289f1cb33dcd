"""Settling a table's rows: each is counted, left out with its reason, or asked about."""

import math
from collections import Counter
from functools import cached_property
from typing import ClassVar

import numpy as np

from pycore.numerics.arrays import Floats
from pycore.readers.files.lexicon import outcome_of
from pycore.readers.files.sheets.grid import shortened
from pycore.readers.files.tables.column import letter
from pycore.readers.files.tables.doubts import checksum, say
from pycore.readers.files.tables.formats import format_of
from pycore.readers.files.tables.ledgers.arithmetic import Arithmetic, positive, usual, zeroed
from pycore.readers.files.tables.number_format import DIGITS
from pycore.readers.files.tables.roles import MONEY, RESULTS, Role, roles
from pycore.readers.files.tables.rows import Rows
from pycore.readers.log import Log, Mask

_MOST_WORDS, _USUAL_BUY_INS = 8, 3
# In a long log, this share of odd rows is named without a question, if they can hardly change the total.
_FEW = 0.02
# A lost decimal mark or a doubled digit multiplies a sum by more than this.
_MISTYPED_FROM = 4


class Ledger(Arithmetic):
    """This class itself reads results that belong to no particular game."""

    # What a record of play has and a total or a deposit lacks: the first group of which the table has a column.
    marks_of_play: ClassVar[tuple[str, ...]] = ("buy_in",)

    def settle(self, rows: Rows) -> Log:
        """With a record for each row, whether `rows` keeps it or not."""
        self._doubt_counts(rows)
        self._settle_outcomes(rows)
        self._settle_parts(rows)
        return Log(self.game, "", self._settle_results(rows))

    @property
    def meanings(self) -> list[str]:
        """That an unknown outcome may have."""
        return ["open", "won", "lost", "push", "half_won", "half_lost"]

    @property
    def telling(self) -> list[int]:
        """The columns by which a player would know a row."""
        return sorted(column.index for column in self.columns(*MONEY, *roles("date odds status entries reentries")))

    @property
    def has_no_sum(self) -> Mask:
        return np.asarray((self.column(self.source).sizes == 0) | (self.source == Role.ODDS))

    @cached_property
    def moves_balance(self) -> Mask:
        """The rows of a statement at which its balance changes. Elsewhere it may fall by an open bet's stake."""
        moves = np.abs(self.ways.get(Role.BALANCE, self.table.no_column.values))
        return np.asarray((moves > 0.011) & ~self.column(Role.KIND).blank & (not self.has_outlay))

    def newest(self, among: Mask, rows: Rows) -> Mask:
        """Those of the rows that are later than all the others."""
        step = 1 if self.column(Role.DATE).is_newest_first else -1
        return among & np.logical_and.accumulate((among | ~rows.kept)[::step])[::step]

    def undecided(self) -> Mask:
        """The rows whose result only their outcome can give."""
        column, is_written = self.column(Role.STATUS), self.column(self.source).sizes > 0
        # Two or three unknown words beside results that are never a loss or a nought must tell which are losses.
        may_tell = "won" not in self.known_outcomes and 1 < len(column.distinct) <= 4 and is_written.all()
        gives_signs = (self.outcomes == "lost").any() or column.index in self.chosen or may_tell
        return is_written & bool(self.is_unsigned and gives_signs)

    def meanings_of_counts(self, rows: Rows) -> list[str]:
        """The answers to offer if what was paid may be a count of buy-ins, and none if it cannot."""
        column = self.column(Role.OUTLAY, Role.COST)
        paid = column.sizes[rows.kept & (column.marks == "")]
        are_counts = len(paid) == rows.kept.sum() and not (paid % 1).any() and usual(paid) <= _USUAL_BUY_INS
        return ["as_written"] if "buy_ins" in column.heading.said and are_counts else []

    def _doubt_counts(self, rows: Rows) -> None:
        column = self.column(Role.OUTLAY, Role.COST)
        if self.source == Role.PRIZE and (answers := self.meanings_of_counts(rows)):
            counted: dict[str, str] = {letter(column.index): Role.ENTRIES}
            counted |= {letter(each.index): Role.PRIZE for each in self.columns(Role.PRIZE)}
            if price := DIGITS.search(column.name):  # as in «Buy-ins ($20 each)»
                remedy = rows.inquiry.remedy("buy_ins_of", counted | {"flat_stake": price[0]}, price=price[0])
            else:
                remedy = rows.inquiry.remedy("buy_ins", counted)
            question = say("ask.buy_ins", column=column.name)
            rows.inquiry.ask("buy_ins", question, answers, rows.examples(rows.kept), remedies=[remedy])

    def _settle_outcomes(self, rows: Rows) -> None:
        """An unknown word is never taken for a push, a bust or a win."""
        if not self.has(Role.STATUS):
            return
        column, undecided = self.column(Role.STATUS), self.undecided()
        unknown = undecided & rows.kept & (self.known_outcomes == "")
        words = column.labels(str.casefold)
        for folded in list(dict.fromkeys(words[self._worth_asking(unknown, rows)].tolist()))[:_MOST_WORDS]:
            own = words == folded
            word = column.text(int(np.argmax(own)))
            question = say("ask.outcome", word=shortened(word)) if word else say("ask.no_outcome", column=column.name)
            key, granted = f"outcome-{checksum([word])}", {letter(column.index): Role.STATUS}
            rows.inquiry.ask(key, question, self.meanings, rows.examples(own), granted=granted)
        # Where lost bets have a sum too, it is what they might have won, and so says nothing of an unmarked one.
        is_potential = self.game == "bets" and not self.has_no_sum[self.outcomes == "lost"].all()
        is_waiting = undecided & (self.outcomes == "") & (self.has_no_sum | is_potential) & column.blank
        rows.leave_out((self.outcomes == "open") | is_waiting, say("left_out.open"), column)
        rows.leave_out(unknown & (self.outcomes == "") & ~column.blank, say("left_out.no_outcome"), column)

    def _worth_asking(self, unknown: Mask, rows: Rows) -> Mask:
        """Of the rows whose outcome is unknown."""
        blank, stated = self.is_unmarked, self.column(*RESULTS)
        # A blank is a bet that is still open, unless only wins or only losses are marked.
        marked = {*self.outcomes[rows.kept & ~blank]}
        is_one_sided = len(marked & {"won", "lost"}) == 1 and "" not in marked
        if not is_one_sided or (self.newest(unknown & blank, rows) == unknown & blank).all():
            unknown = unknown & ~blank
        if not stated.has_losses:
            return unknown
        # Where every known outcome has its result, a row without one has none. Noughts add nothing either.
        if not (stated.blank & rows.kept & np.isin(self.known_outcomes, ["won", "lost"])).any():
            unknown = unknown & ~stated.blank
        return rows.none if (stated.values[unknown] == 0).all() else unknown

    def _settle_parts(self, rows: Rows) -> None:
        """Where no result is stated, every sum that it is made of must be there."""
        needed = np.isnan(self.ways[self.source]) | (self.source not in RESULTS)
        for column in self.columns(*(role for role in MONEY if role not in {Role.PROFIT, Role.GROSS})):
            is_part = self.layout[column.index] in {Role.PRIZE, Role.OUTLAY}
            unreadable = column.unreadable & (needed | (not is_part))
            if self.layout[column.index] == Role.PRIZE:  # «Lost» may stand in place of a payout
                unreadable &= ~column.where(lambda text: outcome_of(text) == "lost", unreadable)
            rows.nought_or_leave("unreadable", unreadable, column)
        if Role.PRIZE not in self.ways:
            return
        prize, outlay = self.column(Role.PRIZE), self.column(Role.OUTLAY, Role.COST)
        if not self.has(Role.COST):
            is_carried = self.answers.get("blank_stakes") == "above"
            as_above = rows.inquiry.remedy("as_above", {"blank_stakes": "above"})  # as merged cells leave them
            remedies = [] if is_carried or outlay.blank[0] else [as_above]
            rows.nought_or_leave("blank", np.isnan(self.outlay) & outlay.blank & needed, outlay, remedies)
            rows.note("as_above", outlay.blank & is_carried, column=outlay.name)
        is_negative = (prize.values < 0) & (prize.values > 0).any() & needed & ~self.is_stake_lost
        rows.lose(is_negative, say("left_out.negative", column=prize.name), prize)
        self._settle_blank_prizes(rows, needed & (self.outcomes == "") & (self.cost > 0))

    def _settle_blank_prizes(self, rows: Rows, needed: Mask) -> None:
        """A blank is a bust, unless the log writes its busts as 0. Then the newest blanks are still being played."""
        prize = self.column(Role.PRIZE)
        blank = prize.where(lambda text: not text, needed & rows.kept & prize.blank) & (prize.index >= 0)
        if (rows.kept & (prize.values == 0)).any():
            rows.leave_out(self.newest(blank, rows), say("left_out.open"))
            rows.nought_or_leave("blank", blank, prize)
        elif self.game == "cash":
            rows.note("busts", blank, column=prize.name)

    def contradicted(self, stated: Floats) -> tuple[Floats, Mask]:
        """The result by the other columns, and the rows where it cannot be squared with the stated one."""
        worked = self.ways.get(Role.PRIZE, self.table.no_column.values)
        prize = self.column(Role.PRIZE)
        is_unwritten = (prize.blank & (stated > worked)) | ((prize.sizes == 0) & (self.cost == 0))
        return worked, (np.abs(stated - worked) > np.maximum(self.slack, 0.021)) & ~is_unwritten

    def _settle_results(self, rows: Rows) -> Floats:
        column, profit = self.column(self.source), self.profit
        if self.source not in RESULTS:
            if self.source == Role.BALANCE and not self.has(Role.OPENING):
                profit = np.where(np.isnan(profit) & (self.outcomes == "lost"), -positive(self.cost), profit)
                rows.leave_out(np.isnan(profit) & ~np.isnan(column.values) & ~(self.cost > 0), say("left_out.opening"))
            rows.lose(np.isnan(profit) & (self.outcomes == "sold"), say("left_out.no_sale"), self.column(Role.STATUS))
            rows.lose(np.isnan(profit), say("left_out.no_outcome" if self.has(Role.STATUS) else "left_out.no_result"))
            return zeroed(profit)
        stated = self.ways[self.source]
        if not (profit[rows.kept] < 0).any() and Role.PRIZE not in self.ways:
            empty = ((stated == 0) | column.blank) & (self.cost > 0) & (self.outcomes == "")
            if rows.ask("no_result", empty, ["as_written", "lost_buy_in"], column=column.name) == "lost_buy_in":
                profit = np.where(empty, -self.cost, profit)
        if (shared := self._shared_out(rows, profit)) is not None:
            profit = shared
        # A known export's results stand, since they know of boosts and insurance that its odds do not show.
        elif column.index not in self.chosen and column.unit in {"", "units"} and not format_of(self.table.names):
            profit = self._settle_contradictions(rows, profit)
        profit = np.where(column.blank & (self.outcomes == "push"), zeroed(profit), profit)
        blank = column.blank & np.isnan(profit)
        rows.nought_or_leave("blank", blank & self.moves_balance, column)
        blank &= ~self.moves_balance
        rows.leave_out(self.newest(blank & (self.outcomes == "") & column.has_losses, rows), say("left_out.open"))
        # Where each result has its outcome, a row with neither is not over yet.
        if column.has_losses and not (self.is_unmarked & rows.kept & ~blank).any():
            rows.leave_out(blank & self.is_unmarked, say("left_out.open"))
        # Nought is the result of no win and no loss, and leaving out about as many of each favours neither.
        kinds = Counter(self.outcomes[blank & rows.kept].tolist())
        is_even = column.has_losses and {"won", "lost"} == {*kinds} and max(kinds.values()) <= 3 * min(kinds.values())
        if is_even or (blank & rows.kept).sum() <= _FEW * rows.kept.sum():
            rows.leave_out(blank, say("left_out.blank", column=column.name), column)
        rows.nought_or_leave("blank", blank, column)
        rows.nought_or_leave("unreadable", column.unreadable & np.isnan(profit), column)
        return zeroed(profit)

    def _shared_out(self, rows: Rows, profit: Floats) -> Floats | None:
        """A market that was bought in parts may have its whole result on each, which then lose more than they cost."""
        cost, results = self.cost * rows.kept, self.column(self.source).codes[rows.kept]
        is_too_much = (cost > 0) & (profit < -1.1 * cost - self.amount(Role.FEE))
        if self.game == "cash" or is_too_much.sum() <= max(1, rows.kept.sum() / 20):
            return None
        names = (self.table.column(each.index) for each in self.table.sample.columns if not each.is_numeric)
        for name in sorted(names, key=lambda each: len(each.distinct)):
            markets = name.codes[rows.kept].tolist()
            if len({*zip(markets, results.tolist(), strict=True)}) == len({*markets}) < len(markets):
                whole = positive(name.sums_of(cost))
                # It is proved where those rows lose just what their market cost, give or take its fees.
                unclear = is_too_much & (np.mean(np.abs(profit / whole + 1)[is_too_much] < 0.1) < 0.8)
                if rows.ask("fills", unclear, ["shared", "as_written"], column=name.name) == "shared":
                    rows.notes.append(say("notes.fills", column=name.name))
                    return profit * zeroed(cost / whole)
                break
        return None

    def _settle_contradictions(self, rows: Rows, profit: Floats) -> Floats:
        stated = self.ways[self.source]
        worked, disagree = self.contradicted(stated)
        # A stake that came back is neither a profit nor a loss.
        is_refund = (self.outcomes == "push") & np.where(
            stated > 0, ~(np.abs(stated - self.price) > 0.011), (stated < 0) & (stated == -self.price)
        )
        worked, disagree = np.where(is_refund, 0, worked), disagree | is_refund
        for check in self.checks():
            is_mistyped = _outliers(stated, check, rows.kept)
            worked, disagree = np.where(is_mistyped, check, worked), disagree | is_mistyped
        if not (disagree := disagree & rows.kept).any():
            return profit
        first = int(np.argmax(disagree))
        name, sums = self.column(self.source).name, {"stated": f"{stated[first]:.10g}"}
        sums["worked"] = f"{round(worked[first], 2):.10g}"
        luck = math.sqrt(np.nansum(profit[rows.kept] ** 2))
        if disagree.sum() <= _FEW * rows.kept.sum() and np.abs(stated - worked)[disagree].sum() < luck / 10:
            rows.note("slips", disagree, column=name, **sums)
            return profit
        # Formulas that were never worked out are saved as noughts.
        answers = ["stated", "worked_out"] if zeroed(stated)[rows.kept].any() else ["worked_out", "stated"]
        as_payout = rows.inquiry.remedy("payouts", {letter(self.column(self.source).index): Role.PRIZE}, column=name)
        remedies = [as_payout] * (self.is_unsigned and self.has_outlay and not self.has(Role.PRIZE))
        line = rows.first_line(disagree)
        answer = rows.ask("contradiction", disagree, answers, remedies, column=name, line=line, **sums)
        # Columns that are wrong on most rows cannot fill in the rest, as where a surebet has one result for its legs.
        is_discredited = answer == "stated" and 2 * disagree.sum() > np.sum(rows.kept & ~np.isnan(stated))
        return stated if is_discredited else np.where(disagree & (answer == "worked_out"), worked, profit)


def _outliers(stated: Floats, expected: Floats, among: Mask) -> Mask:
    """The results that are too large for a boost or a fee to explain, where nearly all the others are as expected."""
    known = among & (np.abs(expected) > 0) & ~np.isnan(stated)
    are_near = np.abs(stated - expected) <= 0.1 * np.abs(expected)
    is_trusted = np.sum(known & are_near) >= 0.8 * known.sum()
    return np.asarray(known & (np.abs(stated) > _MISTYPED_FROM * np.abs(expected)) & is_trusted)
