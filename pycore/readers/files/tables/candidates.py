"""The roles that each column may have, and the readings of a table that they add up to.

Each comes with its surprise, in points. A heading's plain meaning has none, and `scoring` adds what the sums show.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pycore.readers.files.tables.column import Column
from pycore.readers.files.tables.contracts import trades_contracts
from pycore.readers.files.tables.dates import looks_like_date
from pycore.readers.files.tables.games import games_of
from pycore.readers.files.tables.ledgers.cash import LOOKS_LIKE_BLINDS
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.looks import (
    MOST_ENTRIES,
    are_fractions,
    are_kinds,
    are_lengths,
    are_moneylines,
    are_outcomes,
    are_stakes,
    are_yields,
    fits,
    is_amount,
    misfit,
    mislook,
    name_their_odds,
)
from pycore.readers.files.tables.neighbours import ENDS, are_sales, borne_out, may_be_of_match
from pycore.readers.files.tables.number_format import is_currency
from pycore.readers.files.tables.roles import DESCRIPTIVE, IN_NO_SUM, MONEY, RESULTS, SHARED, SO_FAR, Role, roles
from pycore.readers.files.tables.table import Table

# For a heading's second meaning, a heading with unknown words in it, and a role that no heading suggests.
SECOND, HINTED, UNHEADED = 1, 2, 4
# For passing over a column whose heading is plain, or is a hint.
PLAIN_CLAIM, HINTED_CLAIM = 7, 3
# More than any proof takes off. No sum that adds up without the outcomes, for one, is a reason to ignore them.
_RULED_OUT = 25
# With any of these a row can say how it ended.
_SETTLING = {*RESULTS, Role.PRIZE, Role.STATUS}
_MOST_CANDIDATES = 250


class Guess(NamedTuple):
    role: Role
    surprise: float
    # No heading suggests it, so only arithmetic or the player can confirm it.
    is_unheaded: bool = False


def _are_headed_alike(one: Column, other: Column) -> bool:
    """As «Profit Stars» and «Profit GG» are, and «Profit» and «Net» are not."""
    own, its = one.heading, other.heading
    return own.said == its.said or (own.roles == its.roles and own.is_qualified and its.is_qualified)


class Guesser:
    """For one table and one game."""

    def __init__(self, table: Table, ledger: type[Ledger], fixed: Mapping[int, Role], barred: set[Role]) -> None:
        """`fixed` are the roles that the player or a format gives, and `barred` those that no other column may take."""
        self._table, self._game, self._fixed = table, ledger.game, fixed
        self._offered = [role for role in ledger.offered if role not in barred]
        self._is_of_bets = self._game == "bets" or any(games_of(each) == {"bets"} for each in table.columns)
        self._headed = [list(self._by_heading(column)) for column in table.columns]
        plain = (each for column, each in zip(table.columns, self._headed, strict=True) if column.heading.is_plain)
        self._taken = {each[0].role for each in plain if each and each[0].surprise < UNHEADED} | set(fixed.values())
        self._hinted = {min(each, key=lambda guess: guess.surprise).role for each in self._headed if each}
        # A column that was made for results and is still empty shows that no other holds them.
        is_ready = any(not each.is_filled and Role.PROFIT in each.heading.roles[:1] for each in table.columns)
        self._has_no_results = is_ready and not self._hinted & _SETTLING

    def candidates(self) -> list[tuple[float, tuple[Guess, ...]]]:
        """The least surprising ways to give each column one of its roles."""
        found: list[tuple[float, tuple[Guess, ...]]] = [(0.0, ())]
        for guesses in self._described([self._guesses(column) for column in self._table.columns]):
            longer = (
                (surprise + guess.surprise, (*earlier, guess))
                for surprise, earlier in found
                for guess in guesses
                if guess.role in SHARED or all(guess.role != each.role for each in earlier)
            )
            found = sorted(longer, key=lambda each: each[0])[:_MOST_CANDIDATES]
        return found

    def _by_heading(self, column: Column) -> Iterator[Guess]:
        heading = column.heading
        own = [role for role in borne_out(column, self._game, self._table) if role in self._offered]
        # Sums with no minus that are headed like a stake are one, unless nothing else can be the result.
        is_stake = own[:1] == [Role.OUTLAY] and not column.has_losses
        # «Home win» may be the match's outcome, and a large «Number» the tournament's.
        is_unsure = not heading.is_plain and Role.STATUS in own and column.is_flags
        is_unsure |= heading.said == {"count"} and Role.ENTRIES in own and column.sizes.max() > MOST_ENTRIES
        is_unsure |= self._game == "bets" and are_sales(column, self._table)
        is_of_match = bool(own) and may_be_of_match(column, own[0], self._table)
        if self._game == "cash" and Role.ENTRIES in own:
            own.remove(Role.ENTRIES)
            # A session's buy-in may be one of several, or their sum.
            if heading.said & {"entries", "buy_in_count"}:
                yield Guess(Role.ENTRIES, SECOND, is_unheaded=True)
        for rank, role in enumerate(own):
            surprise = SECOND * bool(rank) + HINTED * (not heading.is_plain) + UNHEADED * self._is_secondary(column)
            surprise += (_RULED_OUT if self._is_of_bets else UNHEADED) * (is_stake and role == Role.PROFIT)
            surprise += HINTED * (is_of_match and not column.has_losses and (heading.is_plain or role != Role.OUTLAY))
            yield Guess(role, surprise + misfit(role, column), is_unheaded=is_unsure or is_of_match)
            if role in SO_FAR and column.is_rising:
                yield Guess(SO_FAR[role], surprise + (1 if heading.is_whole else UNHEADED))

    def _is_secondary(self, column: Column) -> bool:
        """It is in a side table, or is as «Size» is to «Stake», «Best odds» to «Odds» and units to money."""
        if column.index > self._table.side_table:
            return True
        if "best_odds" in column.heading.said:
            headings = (each.heading for each in self._table.columns)
            return any("odds" in each.said and each.roles and each.is_plain for each in headings)
        in_money = (
            other
            for other in self._table.columns
            if not other.unit and other.is_numeric and other.share(other.unreadable) < 0.5
        )
        if self._game == "bets" and column.heading.said in ({"amount"}, {"bet"}) and not column.has_losses:
            stakes = (each for each in in_money if each.heading.said in ({"stake"}, {"wager"}))
            # In Russian the same word heads the side that was picked, which may be 1 or 2.
            return any(each.blank.mean() < 0.5 and not each.counts_to(2) for each in stakes)
        if column.unit == "units" and self._are_results_in_units:
            return False
        is_sum = column.unit in {"bb", "bi", "units", "rate"} and column.heading.roles[0] != Role.BLINDS
        return is_sum and any(other.heading.roles[:1] == column.heading.roles[:1] for other in in_money)

    @property
    def _are_results_in_units(self) -> bool:
        results = (each for each in self._table.columns if Role.PROFIT in each.heading.roles[:1] and each.is_signed)
        return {each.unit for each in results} == {"units"}

    def _guesses(self, column: Column) -> list[Guess]:
        if column.index in self._fixed:
            return [Guess(self._fixed[column.index], 0)]
        headed = [each for each in self._headed[column.index] if each.role != Role.GROSS or self._may_be_gross(column)]
        if headed and headed[0].role in self._fixed.values() and headed[0].role not in SHARED:
            return [Guess(Role.UNUSED, 0)]
        if headed and headed[0].role == Role.KIND and self._may_be_stakes(column):
            headed = []
        others = self._beside_heading(column, headed) if headed else self._by_look(column)
        offered = {*self._offered} - ({*_SETTLING, Role.BALANCE} if self._has_no_results else set())
        guesses = [*headed, *(each for each in others if each.role in offered and fits(each.role, column))]
        if not column.is_numeric and Role.ODDS in offered - self._hinted and name_their_odds(column):
            guesses = [Guess(Role.ODDS, HINTED)]
        if not headed and self._may_be_busts(column):
            guesses.append(Guess(Role.PRIZE, SECOND if column.heading.roles else UNHEADED, is_unheaded=True))
        is_free = (each for each in guesses if each.role in SHARED or each.role not in self._fixed.values())
        return [*is_free, Guess(Role.UNUSED, self._claim(column, guesses))]

    def _may_be_stakes(self, column: Column) -> bool:
        """«NL25» also answers the heading «Game» or «Where»."""
        is_wanted = Role.BLINDS in self._offered and Role.BLINDS not in self._hinted | self._taken
        return is_wanted and are_stakes(column)

    @property
    def _lacks_a_sum(self) -> bool:
        """No heading gives a result, nor both what was paid and what came back."""
        return self._hinted.isdisjoint({*RESULTS, Role.ODDS}) and not {Role.OUTLAY, Role.PRIZE} <= self._hinted

    def _is_numbered_on(self, column: Column) -> bool:
        """As «Buy-in 2» is after «Buy-in» or «Buy-in 1»."""
        key, earlier = column.heading.key, {each.heading.key for each in self._table.columns[: column.index]}
        return key[-1:].isdecimal() and not earlier.isdisjoint({key[:-1], f"{key[:-1]}1"})

    def _may_be_busts(self, column: Column) -> bool:
        """The prizes of someone who has won nothing yet are all noughts or blanks."""
        heading, others = column.heading, (other.heading for other in self._table.columns if other is not column)
        is_named = Role.PRIZE in heading.roles[:2] or (heading.is_unknown and bool(heading.key))
        is_empty = not column.sizes.any() and not column.unreadable.any()
        return is_named and is_empty and all(_SETTLING.isdisjoint(each.roles[:1]) for each in others)

    def _may_be_gross(self, column: Column) -> bool:
        has_fees = any(each and each[0].role in {Role.FEE, Role.FEE_RATE} for each in self._headed)
        return has_fees or column.heading.roles[0] == Role.GROSS

    def _claim(self, column: Column, guesses: Sequence[Guess]) -> float:
        """The surprise of leaving a column unused."""
        heading, own = column.heading, next((each.role for each in guesses if not each.is_unheaded), None)
        if own is None and heading.is_plain and (column.is_signed or are_sales(column, self._table)):
            return 1 if column.is_signed else PLAIN_CLAIM
        if own is None or own in IN_NO_SUM or (heading.roles and self._is_secondary(column)):
            return 0
        if own in roles("balance running rate"):  # a running total is kept even where it shows up a typo
            return HINTED if own == Role.RUNNING and heading.is_plain else 1
        if own == Role.STATUS and column.share(column.outcome) > 0.5:
            return _RULED_OUT
        return PLAIN_CLAIM if heading.is_plain or not heading.roles else HINTED_CLAIM

    def _beside_heading(self, column: Column, headed: Sequence[Guess]) -> Iterator[Guess]:
        """What else a column may be that is headed like a result."""
        if headed[0].role == Role.OUTLAY and self._is_numbered_on(column):
            yield Guess(Role.PAID, HINTED)
        if headed[0].role == Role.TO_WIN and {Role.ODDS, Role.OUTLAY} <= self._hinted:
            yield Guess(Role.TO_RETURN, HINTED)  # the odds show which it is
        has_all_losses = column.is_signed and sum(each.is_signed for each in self._table.columns) == 1
        if headed[0].role == Role.PRIZE and (has_all_losses or not self._hinted & {*RESULTS}):
            yield Guess(Role.PROFIT, UNHEADED + (1 if is_amount(column) else -1), is_unheaded=True)
        if headed[0].role == Role.BALANCE and column.is_signed and not column.is_smooth:
            yield Guess(Role.PROFIT, UNHEADED, is_unheaded=True)  # a row's own balance
        if headed[0].role == Role.BALANCE and not column.has_losses and column.share(column.values == 0) > 0.05:
            yield Guess(Role.PRIZE, UNHEADED, is_unheaded=True)  # what was left of a session's money
        if headed[0].role == Role.WITHDRAWAL and any("end" in each.heading.said for each in self._table.columns):
            yield Guess(Role.RECEIVED, SECOND)  # from what was there at the end
        if headed[0].role == Role.PAID and Role.BALANCE in self._taken and Role.OUTLAY not in self._hinted:
            yield Guess(Role.DEPOSIT, SECOND)  # a «Top-up» of the balance
        if headed[0].role != Role.PROFIT:
            return
        if column.heading.said == {"total"} and self._hinted & {Role.DEPOSIT, Role.WITHDRAWAL}:
            yield Guess(Role.BALANCE, SECOND)
        if column.share(column.values == 0) < 0.3 and len(column.numbers) > 1:
            yield Guess(Role.RUNNING, 2 if column.is_smooth else UNHEADED + 1, is_unheaded=True)
        if not column.has_losses or Role.ODDS in self._hinted:
            yield Guess(Role.PRIZE, UNHEADED + bool(column.sizes.all() or column.has_losses), is_unheaded=True)
        if Role.RAKEBACK in self._hinted:
            yield Guess(Role.WITH_RAKEBACK, UNHEADED + 1, is_unheaded=True)
        if twins := [each for each in self._table.columns[: column.index] if _are_headed_alike(column, each)]:
            # One for each bookmaker, say, which take turns.
            is_apart = all(each.is_numeric and not (each.sizes * column.sizes).any() for each in twins)
            # With the same sign on every row, it is the same result at other stakes.
            if not any((np.sign(each.values) == np.sign(column.values)).all() for each in twins):
                yield Guess(Role.MORE_PROFIT, 0 if is_apart else self._claim(column, headed) + 1)

    def _by_look(self, column: Column) -> Iterator[Guess]:
        """For a column whose heading is unknown, or is not borne out by its cells."""
        is_no_time = column.heading.roles[:1] in ENDS and column.sizes.max() > 24 and self._lacks_a_sum
        if self._lacks_a_sum and are_yields(column):
            yield Guess(Role.YIELD, 0)
        elif not column.is_numeric:
            yield from self._by_words(column)
        elif len(self._table.names) == 1:
            yield Guess(Role.PROFIT, 0)
        elif (column.heading.is_unknown or is_no_time) and 0 < column.sizes.max() < 1e9:
            for role in self._by_numbers(column):
                if role in SHARED or role not in self._taken or (role == Role.PROFIT and column.is_signed):
                    is_evident = role == Role.HANDS or (role == Role.ODDS and column.is_signed)
                    surprise = HINTED if is_evident else UNHEADED
                    yield Guess(role, surprise + misfit(role, column) + mislook(role, column), is_unheaded=True)
        elif column.heading.roles[:1] == (Role.STATUS,) and column.is_signed and not column.is_flags:
            # Under «W/L» they are money, but among bets they may be the margins of the matches.
            yield Guess(Role.PROFIT, HINTED, is_unheaded=self._game == "bets" and not column.has_currency)
        elif not column.heading.roles and "odds" in column.heading.said and Role.ODDS not in self._hinted:
            yield Guess(Role.ODDS, UNHEADED, is_unheaded=True)  # «Edge odds» may be those taken, or a model's own
        elif not column.heading.roles and are_moneylines(column) and column.has_losses:
            is_line = column.heading.key == "line"  # as Americans head their odds
            yield Guess(Role.ODDS, 0 if is_line else UNHEADED, is_unheaded=not is_line)

    def _by_words(self, column: Column) -> Iterator[Guess]:
        words, lacks_outcomes = len(column.distinct), self._game == "bets" and not self._hinted & _SETTLING
        if column.share(looks_like_date) > 0.6:
            yield Guess(Role.DATE, HINTED + 1)
        elif self._game == "bets" and are_fractions(column):
            yield Guess(Role.ODDS, HINTED, is_unheaded=True)
        elif column.share(is_currency) > 0.9 and not trades_contracts(self._table):  # which may be on a coin's price
            yield Guess(Role.CURRENCY, 0)
        elif column.share(LOOKS_LIKE_BLINDS.search) > 0.7 and Role.BLINDS not in self._taken:
            yield Guess(Role.BLINDS, 0)
        elif are_lengths(column):
            yield Guess(Role.HOURS, SECOND)
        elif are_outcomes(column) and Role.STATUS not in self._taken:
            yield Guess(Role.STATUS, HINTED + misfit(Role.STATUS, column))
        elif words <= 12 and are_kinds(column):
            yield Guess(Role.KIND, 0)
        elif lacks_outcomes and column.heading.is_unknown and words <= min(3, len(column.codes) / 2):
            yield Guess(Role.STATUS, UNHEADED + 1, is_unheaded=True)

    def _by_numbers(self, column: Column) -> Iterator[Role]:
        if column.is_flags and self._game == "bets":
            yield Role.STATUS
            return
        if column.is_signed or not self._hinted & {*RESULTS, Role.OUTLAY, Role.PRIZE}:
            yield Role.PROFIT
        if not column.is_signed or self._game == "bets":
            yield Role.PRIZE
        if not column.is_signed and (self._game != "bets" or column.has_currency):
            yield from (Role.PAID, Role.RECEIVED, Role.REENTRIES)
        if Role.BALANCE in self._taken and column.is_round and not column.has_losses and not column.sizes.all():
            yield Role.DEPOSIT
        if Role.GROSS in self._hinted and Role.PROFIT not in self._hinted and not column.is_signed:
            yield Role.FEE
        if column.has_losses and not column.is_signed and column.blank.any():  # a statement's money out
            yield Role.LOSS
        # The other roles have a number on nearly every row.
        if np.count_nonzero(column.numbers) <= len(column.codes) / 2:
            return
        yield Role.COST if column.heading.is_whole else Role.OUTLAY
        if self._game == "mtt":
            yield Role.ENTRIES
        if column.sizes.max() > 3 * MOST_ENTRIES or column.has_currency or column.is_signed:
            yield Role.BALANCE
        balances = (each.sizes.mean() for each in self._table.columns if each.heading.roles[:1] == (Role.BALANCE,))
        if any(0.5 < column.sizes.mean() / size < 2 for size in balances if size):
            yield Role.OPENING
        if are_moneylines(column) or (column.step < 1 and column.sizes.mean() < 30):
            yield Role.ODDS
        is_volume = column.sizes.mean() > 200 and not column.is_round and not column.is_rising
        if is_volume and Role.HOURS not in self._taken:
            yield Role.HANDS

    def _described(self, guesses: list[list[Guess]]) -> list[list[Guess]]:
        """A role that enters no sum goes to the column that suits it best, so that it multiplies no readings."""
        wanted = [(each, at) for at, own in enumerate(guesses) for each in own if each.role in DESCRIPTIVE]
        given: dict[int, Guess] = {}
        for guess, at in sorted(wanted, key=lambda each: each[0].surprise):
            is_best = all(each.surprise >= guess.surprise for each in guesses[at] if each.role not in IN_NO_SUM)
            is_free = guess.role in SHARED or all(guess.role != each.role for each in given.values())
            if at not in given and is_best and is_free:
                given[at] = Guess(guess.role, 0)
        spent = {each.role for each in given.values()} | ({*DESCRIPTIVE} - {Role.PLACE, Role.ENTRANTS})
        left = [[each for each in own if each.role not in spent] for own in guesses]
        for at, guess in given.items():
            left[at] = [guess, *(each for each in left[at] if each.role in MONEY)]
        return left
