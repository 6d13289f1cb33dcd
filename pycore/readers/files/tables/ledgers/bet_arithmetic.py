"""Bets: stakes, odds and outcomes, and the terms that change what a bet risks or wins."""

import math
from functools import cached_property
from itertools import chain

import numpy as np

from pycore.numerics.arrays import Floats
from pycore.readers.files.lexicon import FLAGS, KINDS, SIDES, key_of, sale_in, words_of
from pycore.readers.files.sheets.grid import BATCH, texts_of
from pycore.readers.files.tables.column import Column
from pycore.readers.files.tables.ledgers.accumulators import Accumulators
from pycore.readers.files.tables.ledgers.arithmetic import Arithmetic, either, positive, usual, zeroed
from pycore.readers.files.tables.number_format import NumberFormat
from pycore.readers.files.tables.roles import RESULTS, Role, roles
from pycore.readers.log import Labels, Mask

PRICES = roles("odds net_odds price to_win to_return")
_TERMS = roles("multiplier exit_price contracts liability closing_odds boosted_odds pick each_way terms free_bet")
_STAKES = roles("buy_in cost contracts")
_FEW_SIDES = 12
PLACE_TERMS = {"fifth": 1 / 5, "quarter": 1 / 4}


def names_winners(result: Column, pick: Column) -> bool:
    """Whether a column of results names the winning side, as the column of picks names the side that was taken."""
    words = set(result.distinct[:BATCH]) - {""}
    return len(words.intersection(pick.distinct[:BATCH])) > max(1, len(words) / (2 if len(words) <= _FEW_SIDES else 4))


def _ends_in_draw(text: str) -> bool:
    """A bet on a draw may name a team too, as in «Twente Draw»."""
    return len(word := text.rpartition(" ")[2]) > 1 and SIDES.meaning(word) == "draw"


class BetArithmetic(Arithmetic):
    game = "bets"
    offered = Arithmetic.offered + PRICES + _TERMS

    def marked(self, role: Role) -> Mask:
        """The bets on these terms, by a column of their own or by a word in a column of kinds."""
        if not self.has(role):
            return self.mentions(role)
        return self.column(role).where(lambda text: FLAGS.meaning(text) == "yes" or KINDS.mentions(text, role))

    @cached_property
    def is_staked_by_part(self) -> Mask:
        """As `£5 e/w` is, whose sum already has both parts."""
        return self.column(Role.OUTLAY).kinds("each_way")

    @cached_property
    def is_each_way(self) -> Mask:
        said = self.marked(Role.EACH_WAY) | self.is_staked_by_part
        return said if said.any() or self.has(Role.EACH_WAY) else ~np.isnan(self.column(Role.TERMS).odds)

    @cached_property
    def is_lay(self) -> Mask:
        liability = self.amount(Role.LIABILITY)
        is_named = self.mentions("lay") | self.column(Role.PICK).kinds("lay")
        return np.asarray(is_named | ((liability > 0) & (liability != self.outlay)))

    @property
    def contracts(self) -> Floats:
        return np.abs(self.column(Role.CONTRACTS).values)

    @cached_property
    def contract_price(self) -> Floats:
        """Of a contract that pays 1."""
        return positive(self.column(Role.PRICE).shares)

    @cached_property
    def flat_odds(self) -> float:
        """What the player says that a bet with no odds was struck at."""
        return NumberFormat().odds(self.answers.get("flat_odds", "")).value

    @property
    def is_priced(self) -> bool:
        return self.has(*PRICES) or self.flat_odds > 1

    @cached_property
    def written_odds(self) -> Floats:
        if self.has(Role.ODDS):
            return np.fmax(self.column(Role.ODDS).odds, self.column(Role.BOOSTED_ODDS).odds)
        return either(1 + self.column(Role.NET_ODDS).values, 1 / self.contract_price)

    @cached_property
    def quoted_odds(self) -> Floats:
        odds = either(self.written_odds, self.flat_odds)
        if self.are_legs_multiplied:
            return self.accumulators.odds(odds, self.column(Role.STATUS).outcomes)
        return odds

    @cached_property
    def accumulators(self) -> Accumulators:
        return Accumulators(self, self.written_odds)

    @cached_property
    def are_legs_multiplied(self) -> bool:
        is_wanted = self.answers.get("accumulators", "multiply") == "multiply"
        return is_wanted and self.has(Role.OUTLAY) and bool(self.accumulators.unsummed.any())

    @cached_property
    def outcomes(self) -> Labels:
        own = super().outcomes
        return self.accumulators.outcomes(own) if self.are_legs_multiplied else own

    @cached_property
    def flat_stake(self) -> float:
        """Tips with no sums are one unit each. Otherwise the results may show a stake that is never written."""
        stake = super().flat_stake
        has_odds = self.has(*PRICES[:3]) or self.flat_odds > 1
        has_losses = self.has(Role.STATUS) and self.column(Role.PROFIT).has_losses
        if not math.isnan(stake) or self.has(*_STAKES) or not (has_odds or has_losses):
            return stake
        if self.is_sized_by_win:
            return math.nan
        if not self.has(*RESULTS, Role.PRIZE):
            return 1.0
        if self.has(Role.MORE_PROFIT):  # a row may then hold several bets
            return math.nan
        # A stake that is read off unknown payouts by unknown odds would only go on to prove them both.
        if not self.has(*RESULTS) and all(each.heading.is_unknown for each in self.columns(Role.PRIZE, *PRICES)):
            return math.nan
        stated, paid = self.column(*RESULTS).values, self.column(Role.PRIZE).values
        stakes = -stated[stated < 0] if self.has(*RESULTS) else np.round(paid / positive(self.quoted_odds), 1)[paid > 0]
        stake = usual(stakes)
        return stake if len(stakes) > 1 and np.mean(stakes == stake) >= 0.8 else math.nan

    @cached_property
    def unit_size(self) -> float:
        """Stakes may be in units, or in shares of a bankroll, beside results in money. The losses show the rate."""
        result, stake = self.column(*RESULTS), self.column(Role.OUTLAY)
        if not (result.heading.roles and stake.heading.roles and not stake.has_currency) or self.has(Role.CONTRACTS):
            return 1
        rates = (-result.values / positive(stake.sizes))[(result.values < 0) & (stake.sizes > 0)]
        rate = usual(rates) if len(rates) >= max(2, np.sum(result.values < 0) / 2) else 1
        return rate if rate > 2.5 and np.mean(np.abs(rates / rate - 1) < 0.01) >= 0.8 else 1

    @property
    def is_sized_by_win(self) -> bool:
        """With no stakes written, what a win would pay gives them."""
        return self.has(Role.ODDS) and self.has(Role.TO_WIN, Role.TO_RETURN) and not self.has(*_STAKES)

    @cached_property
    def is_to_win(self) -> Mask:
        """Americans size a bet by what it is to win, often at minus odds alone. The results show which they do."""
        found = ~self.table.no_column.blank
        if not (self.column(Role.OUTLAY).heading.roles and self.has(Role.ODDS) and self.has(*RESULTS)):
            return found
        stake, net_odds, result = self.outlay * self.unit_size, self.quoted_odds - 1, self.column(*RESULTS).values
        risk, slack = stake / positive(net_odds), 0.011 * stake
        as_to_win = np.abs(result - np.where(result > 0, stake, -risk)) < slack
        as_risked = np.abs(result - np.where(result > 0, stake * net_odds, -stake)) < slack
        for side in (net_odds < 1, net_odds > 1):
            # A lay wins its stake too, but its loss rises with the odds.
            is_shown = (side & as_to_win & ~as_risked & (result < 0)).any()
            found = found | (side & is_shown & (np.sum(side & as_to_win) > 0.8 * np.sum(side & (np.abs(result) > 0))))
        return found

    @cached_property
    def further_stakes(self) -> list[Column]:
        """A row may hold a bet on each of several markets, and one result for them all."""
        unused = (each for each in self.table.sample.columns if self.layout[each.index] == Role.UNUSED)
        headed = (each for each in unused if each.heading.roles[:1] == (Role.OUTLAY,))
        return [self.table.column(each.index) for each in headed if each.is_numeric and not each.is_flags]

    @cached_property
    def price(self) -> Floats:
        """What the backer stakes. An each-way stake may be written for each of its two parts."""
        stake = self.amount(Role.COST) if self.has(Role.COST) else self.outlay * self.unit_size
        if self.answers.get("further_stakes") == "further_stakes":
            stake = zeroed(stake) + sum(each.sizes for each in self.further_stakes)
        if self.is_to_win.any() and not self.has(Role.COST):
            stake = np.where(self.is_to_win, stake / positive(self.quoted_odds - 1), stake)
        if self.is_sized_by_win:
            stake = either(positive(self.column(Role.TO_RETURN).values) / self.quoted_odds, stake)
            stake = either(positive(self.column(Role.TO_WIN).values) / positive(self.quoted_odds - 1), stake)
        fee = self.amount(Role.FEE)
        if self.has(Role.CONTRACTS):
            bought = self.contracts * self.contract_price
            has_fee_within = np.abs(bought + fee - stake) < np.minimum(0.011, fee / 2)
            return np.where(has_fee_within | (not self.has(Role.OUTLAY)), bought, stake)
        is_by_part = self.is_each_way & ~self.is_staked_by_part & (self.answers.get("each_way") == "each_part")
        return np.where(is_by_part, 2 * stake, stake)

    @cached_property
    def odds(self) -> Floats:
        """What a win would pay is more exact than odds that were rounded."""
        returns = either(self.column(Role.TO_WIN).values + self.price, self.column(Role.TO_RETURN).values)
        return either(positive(returns) / positive(self.price), self.quoted_odds)

    @cached_property
    def risked(self) -> Floats:
        """A free bet risks nothing, but a lay risks its liability even where it is marked as the hedge of one."""
        liability = self.amount(Role.LIABILITY)
        risked = np.where(self.is_lay, np.where(liability > 0, liability, self.price * (self.odds - 1)), self.price)
        is_free = self.marked(Role.FREE_BET) | (self.mentions("extra") & (self.answers.get("bonus_bets") == "free"))
        return np.where(is_free & ~self.is_lay, 0, risked)

    @cached_property
    def cost(self) -> Floats:
        return zeroed(self.risked) + self.amount(Role.PAID)

    @cached_property
    def known_outcomes(self) -> Labels:
        pick, result = self.column(Role.PICK), self.column(Role.STATUS)
        outcomes = np.where(self.is_each_way & (result.outcomes == "placed"), "placed", super().known_outcomes)
        if (is_behind := result.outcomes == "behind").any():
            is_unpaid = self.has(Role.PRIZE) & (self.amount(Role.PRIZE) == 0)
            needs_first = ~self.is_each_way & (not self._may_be_for_place())
            outcomes = np.where(is_behind & (needs_first | is_unpaid), "lost", outcomes)
        if self.has(Role.BALANCE) and self.has_outlay and (is_unknown := (outcomes == "") & ~result.blank).any():
            # A word means a loss if the balance falls by just the stake wherever it stands.
            falls = np.abs(self.balance.moves + self.price) < 0.011
            is_shown = result.sums_of(falls & (self.price > 0)) >= np.maximum(0.95 * result.sums_of(is_unknown), 3)
            outcomes = np.where(is_unknown & is_shown, "lost", outcomes)
        if self.answers.get("resolution") == "of_market":
            is_decided = (outcomes == "won") | (outcomes == "lost")
            return np.where(self.is_on_no & is_decided, np.where(outcomes == "won", "lost", "won"), outcomes)
        if not names_winners(result, pick):
            return outcomes
        sides = {key_of(str(each)) for each in pick.distinct} - {""}
        is_side = result.where(lambda text: key_of(text) in sides)
        # A side that was never picked is named again in its row, as in that of the match.
        for row in np.flatnonzero(~is_side & (outcomes == "") & ~result.blank).tolist():
            name, *cells = (" ".join(words_of(text)) for text in (result.text(row), *texts_of(self.table.rows[row])))
            is_side[row] = len(name) > 3 and sum(name in cell for cell in cells) > 1
        is_won = result.labels(key_of) == pick.labels(key_of)
        is_won |= result.where(_ends_in_draw) & pick.where(_ends_in_draw)
        return np.where(is_side, np.where(is_won, "won", "lost"), outcomes)

    @cached_property
    def is_on_no(self) -> Mask:
        """The bets against a market's question, where ones and noughts may be its answer and not their outcome."""
        pick, result = self.column(Role.PICK), self.column(Role.STATUS)
        is_unclear = result.is_numeric and result.heading.said != {"won"} and pick.is_flags and not pick.is_numeric
        return (pick if is_unclear else self.table.no_column).where(lambda text: FLAGS.meaning(text) == "no")

    @cached_property
    def sales(self) -> Floats:
        """What a bet was cashed out for, where that stands beside the word."""
        column = self.column(Role.STATUS)
        return column.labels(lambda text: column.format.sum(sale_in(text)).value).astype(np.float64)

    def _may_be_for_place(self) -> bool:
        """Whether any cell, or the sheet's name, speaks of bets that win on less than a first place."""
        others = (each for each in self.table.sample.columns if self.layout[each.index] != Role.STATUS)
        words = (str(cell) for each in others if not each.is_numeric for cell in each.distinct)
        return any(KINDS.mentions(text, "for_place", "lay") for text in chain(self.table.captions, words))

    def by_outcome(self, outcomes: Labels, odds: Floats) -> Floats:
        """Half of an each-way stake is on the place, which pays a fraction of the odds."""
        won, lost = np.where(self.is_lay, self.price, self.price * (odds - 1)), -self.risked
        placed = self.table.no_column.values
        if self.is_each_way.any():
            fraction = either(self.column(Role.TERMS).odds - 1, PLACE_TERMS.get(self.answers.get("terms", ""), 1 / 5))
            placed = np.where(self.is_each_way, (won * fraction + lost) / 2, np.nan)
            won = np.where(self.is_each_way, won * (1 + fraction) / 2, won)
        results = {"won": won, "lost": lost, "half_won": won / 2, "half_lost": lost / 2, "placed": placed}
        results["sold"] = self.sales - self.risked
        otherwise = np.where(outcomes == "push", 0, np.nan)
        gross = np.select([outcomes == outcome for outcome in results], list(results.values()), otherwise)
        return self.net(gross + self.amount(Role.RECEIVED) - self.amount(Role.PAID))

    def signed(self, results: Floats) -> Floats:
        """Where only wins are written, a lost bet costs its stake."""
        if not self.has_outlay:
            lost, stakes = self.outcomes == "lost", np.round(results / positive(self.quoted_odds - 1), 1)
            # A lost bet may show what it would have won. Such sums come to the same few stakes.
            if (stakes[lost] > 0).all() and 2 * len(np.unique(stakes[lost])) < len(np.unique(results[lost])):
                return np.where(lost, -stakes, results)
            return np.where(lost & (results == 0), np.nan, super().signed(results))
        if not self.has(Role.STATUS):
            are_wins = self.has(*PRICES) and (results > 0).any()
            return np.where(results > 0, results, -self.risked) if are_wins else results
        is_unpaid = (self.outcomes == "lost") | (self.outcomes == "half_lost") | (self.outcomes == "push")
        return np.where(is_unpaid, self.by_outcome(self.outcomes, self.odds), results)

    def worked_out(self) -> dict[Role, Floats]:
        ways = super().worked_out()
        if self.has(Role.STATUS) and self.has_outlay and (ways or self.is_priced):
            by_outcome = self.by_outcome(self.outcomes, self.odds)
            if ways:
                # A payout that falls short of the odds by just its tax has already paid it.
                fee = self.amount(Role.FEE)
                ways[Role.PRIZE] += np.where(
                    np.abs(ways[Role.PRIZE] + fee - by_outcome) < np.minimum(0.51, fee / 10), fee, 0
                )
                is_left_to_outcome = self.column(Role.PRIZE).blank | (self.outcomes == "open")
                ways[Role.PRIZE] = np.where(is_left_to_outcome, by_outcome, ways[Role.PRIZE])
            ways |= {Role.ODDS: by_outcome} if self.is_priced else {}
        # A «Price» that is no contract's may be for one of them, and so not what was paid.
        is_paid = self.has_outlay and "price" not in self.column(Role.OUTLAY).heading.said
        if self.has(Role.EXIT_PRICE) and self.has(Role.CONTRACTS, Role.PRICE) and is_paid and Role.PRIZE not in ways:
            # A contract with no exit price was held to its end.
            exits = self.column(Role.EXIT_PRICE)
            contracts = self.contracts if self.has(Role.CONTRACTS) else self.price / self.contract_price
            sold = self.net(contracts * exits.shares - self.cost)
            held = ways.get(Role.ODDS, np.nan)
            ways = {Role.EXIT_PRICE: np.where(np.isnan(exits.written), np.where(exits.blank, held, np.nan), sold)}
        if self.has(Role.MULTIPLIER) and self.has_outlay:
            ways[Role.MULTIPLIER] = self.net(self.price * self.column(Role.MULTIPLIER).values - self.cost)
        return ways

    @cached_property
    def slack(self) -> Floats:
        """Odds are rounded too."""
        return super().slack + (0.006 * zeroed(self.price) * (self.profit > 0) if self.has(*PRICES) else 0)

    def checks(self) -> list[Floats]:
        checks, is_summed = super().checks(), self.source in {*RESULTS, Role.PRIZE}
        is_unexplained = 2 * np.sum(self.outcomes == "") > np.sum(self.outcomes != "open")
        if self.has(*PRICES) and self.has_outlay and is_summed and is_unexplained:
            # With no outcomes that are understood, each result's own sign says what the odds should have paid.
            implied = np.select([self.profit > 0, (self.profit < 0) & (self.source in RESULTS)], ["won", "lost"], "")
            checks.append(self.by_outcome(implied.astype(np.object_), self.odds))
        # A payout that was filled in from its outcome confirms nothing, nor does a stake that was read off the losses.
        # Nor does a push, under which some logs file their cash-outs.
        is_filled_in = self.column(Role.PRIZE).blank | (self.outcomes == "push")
        is_filled_in &= Role.PRIZE in self.ways and self.has(Role.STATUS)
        is_read_off = (self.profit < 0) & (self.outcomes == "") & (self.source in RESULTS and not self.has(*_STAKES))
        payouts = self.ways.get(Role.PRIZE)
        return [
            np.where(is_read_off | (is_filled_in & (check is payouts or self.source == Role.PRIZE)), np.nan, check)
            for check in checks
        ]

    def totals(self) -> tuple[float, ...]:
        return (*super().totals(), round(float(self.cost.sum()), 2))
