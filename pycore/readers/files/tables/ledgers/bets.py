"""Settling bets: those that are open, and those that lack a stake, odds or their terms."""

import numpy as np

from pycore.numerics.arrays import Floats
from pycore.readers.files.lexicon import OUTCOMES
from pycore.readers.files.sheets.grid import shortened
from pycore.readers.files.tables.doubts import say
from pycore.readers.files.tables.ledgers.arithmetic import either, positive, usual, zeroed
from pycore.readers.files.tables.ledgers.bet_arithmetic import PLACE_TERMS, PRICES, BetArithmetic
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.roles import RESULTS, Role
from pycore.readers.files.tables.rows import Rows
from pycore.readers.log import Log, Mask

# Pushes are rare, so a larger share of noughts than this may be bets that are not settled.
_MOST_PUSHES = 0.2
# The odds of this many bets cannot all have stood still until the close.
_SURELY_A_MOVE = 8


class BetLedger(BetArithmetic, Ledger):
    marks_of_play = ("odds", "buy_in")

    @property
    def meanings(self) -> list[str]:
        return [*super().meanings, *["placed"] * bool(self.is_each_way.any())]

    def undecided(self) -> Mask:
        """A bet that is only marked as settled has its outcome in its sum."""
        is_settled = self.column(Role.STATUS).where(lambda text: OUTCOMES.meaning(text) == "settled")
        is_settled &= ~self.column(self.source).blank & (self.source != Role.ODDS)
        return np.asarray((self.has_no_sum & ~is_settled) | super().undecided())

    def contradicted(self, stated: Floats) -> tuple[Floats, Mask]:
        """Commission, boosts and cash-outs change no result's sign, nor by just the stake. A lost bonus is free."""
        if Role.PRIZE in self.ways or Role.ODDS not in self.ways:
            worked, disagree = super().contradicted(stated)
            return worked, disagree & ~self.column(Role.PRIZE).blank & ~(self.mentions("extra") & (stated == 0))
        worked = self.ways[Role.ODDS]
        return worked, (stated * worked < 0) | ((worked > 0) & (np.abs(stated - worked - self.price) < self.slack))

    def settle(self, rows: Rows) -> Log:
        result, stake = self.column(self.source), self.column(Role.OUTLAY)
        # Where losses are written, a row with no stake and no result is a leg of an accumulator or a lost free bet.
        is_idle = np.isnan(self.price) | (stake.blank & result.blank[stake.blank].all())
        is_idle = is_idle if stake.is_filled else np.isnan(self.odds) & self.has(*PRICES) & result.blank
        is_idle &= (self.source in RESULTS and result.has_losses) & ~result.unreadable & (self.amount(Role.PRIZE) == 0)
        rows.leave_out((is_idle | (stake.values == 0)) & self.has_no_sum, say("left_out.no_money"))
        if self.source in RESULTS and not self.has(Role.STATUS):
            is_waiting = result.blank & np.isnan(self.ways[self.source]) & self.column(Role.PRIZE).blank
            rows.leave_out(is_waiting, say("left_out.open"))
            noughts = rows.kept & (self.profit == 0)
            most = 1 if (self.newest(noughts, rows) == noughts).all() else max(2, _MOST_PUSHES * rows.kept.sum())
            if noughts.sum() > most and rows.ask("noughts", noughts, ["open", "push"]) == "open":
                rows.leave_out(noughts, say("left_out.open"))
        if self.source in RESULTS and (self.outcomes == "lost").any():
            # A formula may charge the stake of any bet that is not marked as won.
            unmarked = self.is_unmarked & (result.values == -self.risked) & (self.risked > 0)
            if rows.ask("charged", unmarked, ["open", "lost"]) == "open":
                rows.leave_out(unmarked, say("left_out.open"))
        if self.source == Role.EXIT_PRICE:
            rows.leave_out(result.blank & (self.outcomes == ""), say("left_out.open"))
        bonuses = self.mentions("extra") & ~self.marked(Role.FREE_BET) & rows.kept & (self.outcomes == "lost")
        if bonuses.any() and (self.source not in RESULTS or self.is_unsigned):
            rows.inquiry.ask("bonus_bets", say("ask.bonus_bets"), ["own_money", "free"], rows.examples(bonuses))
        if self.source == Role.ODDS:
            if (on_no := self.is_on_no & rows.kept).any():
                question = say("ask.resolution", column=self.column(Role.STATUS).name)
                rows.inquiry.ask("resolution", question, ["of_bet", "of_market"], rows.examples(on_no))
            self._settle_unstaked(rows)
            self._settle_unpriced(rows)
        profit = super().settle(rows).profit
        if self.owes_fees:
            rows.notes.append(say("notes.before_fees", column=result.name))
        if not self.has_outlay:
            return Log(self.game, "", profit)
        if self.unit_size != 1:
            rows.notes.append(say("notes.unit_size", column=stake.name, size=f"{self.unit_size:.6g}"))
        rows.note("to_win", self.is_to_win, column=stake.name)
        if self.further_stakes:
            self._doubt_further_stakes(rows, profit)
        risked = self._settle_stakes(rows, profit)
        if self.source == Role.PRIZE:
            profit = self._settle_payouts(rows, profit)
        if self.source not in RESULTS:
            self._doubt_parts(rows)
        odds = self.odds
        if self.source == Role.ODDS:
            odds = self._settle_terms(rows)
            profit = zeroed(self.by_outcome(self.outcomes, odds))
        prices = odds, self._closing_odds(rows)
        # To lay an outcome is to back all the others.
        odds, closing_odds = (np.where(self.is_lay, own / positive(own - 1), own) for own in prices)
        return Log(self.game, "", profit, stake=risked, cost=risked, odds=odds, closing_odds=closing_odds)

    def _closing_odds(self, rows: Rows) -> Floats:
        """Some logs fill them with a copy of the odds, and never bring it up to date."""
        if not (column := self.column(Role.CLOSING_ODDS)).is_filled:
            return column.odds
        moves = np.abs(column.odds / self.quoted_odds - 1)[rows.kept]
        if np.sum(moves > 1) > np.sum(moves <= 1):  # as a coin's price at the close is
            return self.table.no_column.values
        if np.sum(moves >= 0) < _SURELY_A_MOVE or (moves > 0.004).any():
            return column.odds
        rows.notes.append(say("notes.copied_odds", column=column.name))
        return self.table.no_column.values

    def _settle_unstaked(self, rows: Rows) -> None:
        if not (stake := self.column(Role.OUTLAY)).is_filled:
            return
        unstaked = ((self.outcomes == "won") | (self.outcomes == "lost")) & np.isnan(self.price)
        rows.lose(unstaked & ~stake.blank, say("left_out.unreadable", column=stake.name), stake)
        if (is_blank := unstaked & stake.blank).any():
            pooled = (self.table.pooled or self.table).column(stake.index).sizes
            sizes = pooled if pooled.any() else stake.sizes
            size = f"{usual(sizes[sizes > 0]):.2f}".removesuffix(".00")
            remedies = [rows.inquiry.remedy("usual_stake", {"flat_stake": size}, stake=size)] * bool(stake.sizes.any())
            rows.lose(is_blank, say("left_out.blank", column=stake.name), stake, remedies=remedies)
        rows.note("flat_stake", stake.blank & (self.outlay == self.flat_stake), stake=f"{self.flat_stake:.10g}")

    def _settle_unpriced(self, rows: Rows) -> None:
        won, quoted = self.outcomes == "won", self.column(*PRICES)
        if (unpriced := won & np.isnan(self.odds)).any():
            known = self.odds[won & (self.odds > 1)]
            odds = f"{usual(known):.2f}"
            remedies = [rows.inquiry.remedy("usual_odds", {"flat_odds": odds}, odds=odds)] if len(known) else []
            rows.lose(unpriced, say("left_out.no_odds", column=quoted.name), quoted, remedies=remedies)
        is_assumed = won & np.isnan(self.written_odds) & (self.odds == self.flat_odds)
        rows.note("flat_odds", is_assumed & self.has(*PRICES), odds=f"{self.flat_odds:.4g}")

    def _doubt_further_stakes(self, rows: Rows, profit: Floats) -> None:
        first = positive(self.outlay) * self.unit_size
        whole = first + sum(each.sizes for each in self.further_stakes)
        is_plain = rows.kept & ~self.is_lay & ~self.is_to_win & ~self.is_each_way
        if (needs_them := is_plain & (-profit > 1.1 * first + 0.011) & (-profit < whole + 0.011)).any():
            question = say("ask.further_stakes", names=shortened(", ".join(each.name for each in self.further_stakes)))
            rows.inquiry.ask("further_stakes", question, ["without", "further_stakes"], rows.examples(needs_them))

    def _settle_stakes(self, rows: Rows, profit: Floats) -> Floats:
        """A stated result shows a stake that was not written: a loss is the stake, and a win follows from the odds."""
        risked, column = self.risked, self.column(Role.OUTLAY, Role.COST, Role.CONTRACTS, Role.TO_WIN)
        reason = say("left_out.not_positive", column=column.name)
        if self.source in RESULTS and (risked[rows.kept] > 0).any():
            # Money with neither a stake, odds nor an outcome may be no bet at all.
            is_bare = column.blank & np.isnan(risked) & np.isnan(self.odds) & (self.outcomes == "")
            rows.lose(is_bare, reason, column, unless=["count"])
            is_plain = ~self.is_lay & ~self.is_each_way & np.isin(self.outcomes, ["won", "lost", ""])
            shown = positive(np.where(profit < 0, -profit, profit / positive(self.odds - 1)))
            rows.note("stakes", found := np.isnan(risked) & is_plain & ~np.isnan(shown))
            risked = np.where(found, np.round(shown, 2), risked)
            # Leaving out the rest would spoil the total, for the sake of the ROI.
            size = usual(risked[rows.kept & (risked > 0)])
            rows.note("usual_stake", np.isnan(risked), stake=f"{size:.10g}")
            risked = either(risked, size)
        rows.lose(np.isnan(risked), reason, column)
        return risked

    def _settle_payouts(self, rows: Rows, profit: Floats) -> Floats:
        """Some books show what a bet would have paid, and some nothing for a stake that was given back."""
        outcomes, column, by_outcome = self.outcomes, self.column(Role.PRIZE), self.by_outcome(self.outcomes, self.odds)
        rows.note("by_outcome", column.blank & (outcomes == "won") & column.is_filled, column=column.name)
        is_unpaid = ((outcomes == "won") | (outcomes == "push")) & (column.values == 0)
        against = is_unpaid | ((outcomes == "lost") & (profit > 0))
        if rows.ask("outcome_or_payout", against, ["by_outcome", "by_payout"], column=column.name) == "by_outcome":
            rows.lose(against & np.isnan(by_outcome), say("left_out.no_result"))
            return np.where(against, zeroed(by_outcome), profit)
        return profit

    def _doubt_parts(self, rows: Rows) -> None:
        unclear, stake = self.is_each_way & ~self.is_staked_by_part & rows.kept, self.column(Role.OUTLAY, Role.COST)
        if unclear.any() and stake.is_filled and not stake.heading.is_whole and "outlay" not in stake.heading.said:
            question = say("ask.each_way", column=stake.name)
            rows.inquiry.ask("each_way", question, ["both_parts", "each_part"], rows.examples(unclear))

    def _settle_terms(self, rows: Rows) -> Floats:
        """The odds, once all is known that a result by them depends on."""
        is_paid = (self.outcomes == "won") | (self.outcomes == "placed")
        if (unstated := self.is_each_way & rows.kept & is_paid & np.isnan(self.column(Role.TERMS).odds)).any():
            rows.inquiry.ask("terms", say("ask.terms"), list(PLACE_TERMS), rows.examples(unstated))
        # Among decimal odds, a win at 150 is more likely +150.
        unclear = (self.outcomes == "won") & (self.odds >= 100) & (self.odds % 1 == 0)
        cells = rows.cells(unclear, self.column(Role.ODDS))
        is_american = rows.ask("long_odds", unclear, ["american", "as_written"], (), cells) == "american"
        return np.where(unclear & is_american, 1 + self.odds / 100, self.odds)
