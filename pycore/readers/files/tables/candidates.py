"""The roles that each column may have, and the readings of a table that they add up to.

Each comes with its surprise, in points. A heading's plain meaning has none, and `scoring` adds what the sums show.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pycore.readers.files.lexicon import KINDS, TOURNAMENT_FORMATS, kind_of
from pycore.readers.files.tables.column import Column
from pycore.readers.files.tables.dates import looks_like_date
from pycore.readers.files.tables.headings import Heading
from pycore.readers.files.tables.ledgers.cash import LOOKS_LIKE_BLINDS
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.number_format import is_currency
from pycore.readers.files.tables.roles import DESCRIPTIVE, IN_NO_SUM, MONEY, RESULTS, SHARED, SO_FAR, Role, roles
from pycore.readers.files.tables.table import Table

# For a heading's second meaning, a heading with unknown words in it, and a role that no heading suggests.
SECOND, HINTED, UNHEADED = 1, 2, 4
# For passing over a column whose heading is plain, or is a hint.
PLAIN_CLAIM, HINTED_CLAIM = 7, 3
# Nobody enters one tournament more often than this.
MOST_ENTRIES = 15
# More than any proof takes off. No sum that adds up without the outcomes, for one, is a reason to ignore them.
_RULED_OUT = 25
# With any of these a row can say how it ended.
_SETTLING = {*RESULTS, Role.PRIZE, Role.STATUS}
_ENDS = {(Role.START,), (Role.END,)}
_MOST_BETTORS, _MOST_CANDIDATES = 8, 250
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d(?::\d\d)?")
_WORD = re.compile(r"[^\W\d]{2}")
_OMAHA_VARIANT = re.compile(r"(?:plo|пло)\W?[4568]\b", re.IGNORECASE)


class Guess(NamedTuple):
    role: Role
    surprise: float
    # No heading suggests it, so only arithmetic or the player can confirm it.
    is_unheaded: bool = False


def _names_people(column: Column, game: str, table: Table) -> bool:
    """In a log of bets a «Player» may be the athlete, and elsewhere a «Name» may be a tournament's."""
    are_few = len(np.unique(column.codes[~column.blank])) <= min(_MOST_BETTORS, len(column.codes) / 2)
    if column.is_numeric or "bettor" in column.heading.said:
        return not column.is_numeric
    if game in {"bets", "plain"} and any("athlete" in other.heading.said for other in table.columns):
        return False
    return are_few or (game != "bets" and (game != "mtt" or "player" in column.heading.said))


def _is_quoted(column: Column, table: Table) -> bool:
    """A «Price» is no stake if it is a contract's, or gives the odds of another column in its own notation."""
    others = (each for each in table.columns if each is not column and Role.ODDS in each.heading.roles)
    is_twin = any(column.share(np.isclose(each.odds, column.odds, rtol=0.02)) > 0.9 for each in others)
    return is_twin or (not column.has_currency and bool(column.sizes.max() < 1))


def _times(column: Column, table: Table, own: list[Role]) -> list[Role]:
    """A bare «Time» is more often the time of day, but few people sit down to play in the small hours."""
    is_wanted = all({Role.HANDS, Role.HOURS}.isdisjoint(other.heading.roles[:1]) for other in table.columns)
    has_date = any(other.heading.roles[:1] == (Role.DATE,) for other in table.columns if other is not column)
    are_lengths = has_date and column.share(_TIME_OF_DAY.fullmatch) < 0.5 and column.share(column.hours > 0) > 0.8
    hours = column.hours[column.hours > 0]
    # `8h` and `20:00-4:00` are lengths, but a bare 8 may be the hour of a start, and so may `19h`.
    are_short = np.median(hours) < 7 and hours.max() <= 16
    if is_wanted and are_lengths and (are_short or (not column.is_numeric and np.median(hours) < 14)):
        return [Role.HOURS]
    return own if is_wanted and are_short else [role for role in own if role != Role.HOURS]


def _start_and_end_are_sums(table: Table) -> bool:
    """It takes both, with no other stake or result beside them, and they must not be times, as 19 and 1930 may be."""
    ends = [each for each in table.columns if each.heading.roles[:1] in _ENDS and each.is_numeric]
    sizes = np.array([each.sizes for each in ends])
    are_times = (sizes <= 24).all() or ((sizes < 2400) & (sizes % 100 < 60) & (sizes % 5 == 0)).all()
    is_pair = len(ends) == len({each.heading.roles[0] for each in ends}) == 2
    others = {role for each in table.columns if each not in ends and each.is_numeric for role in each.heading.roles}
    return is_pair and others.isdisjoint(roles("profit prize odds")) and (ends[0].has_currency or not are_times)


def _are_headed_alike(own: Heading, its: Heading) -> bool:
    """As «Profit Stars» and «Profit GG» are, and «Profit» and «Net» are not."""
    return own.said == its.said or (own.roles == its.roles and not own.is_plain and not its.is_plain)


def _are_kinds(column: Column) -> bool:
    has_terms = column.share(lambda text: KINDS.meaning(text) in {"each_way", "free_bet", "lay", "online", "live"})
    return has_terms > 0 or column.share(lambda text: kind_of(text) or TOURNAMENT_FORMATS.meaning(text)) > 0.8


def _are_flagged_results(column: Column) -> bool:
    return bool(column.heading.said & {"result", "won"}) and not column.heading.unit and column.is_flags


def _may_be_outcomes(column: Column) -> bool:
    are_codes = column.is_flags or (column.heading.said == {"status"} and column.counts_to(9))
    return are_codes or (not column.is_numeric and column.share(looks_like_date) < 0.6)


def _are_outcomes(column: Column) -> bool:
    """«Win» and «Place» alone are kinds of bet."""
    return column.share(column.outcome) > 0.5 and not {"lost", "behind", "open"}.isdisjoint(column.outcomes)


def _is_amount(column: Column) -> bool:
    """A cost may be written with a minus, but not now with one and now without."""
    negative = column.share(column.values < 0)
    return column.is_numeric and not 0.2 < negative < 0.9


def _are_american(column: Column) -> bool:
    return column.format.is_american and column.share(column.sizes >= 100) > 0.95


def _name_their_odds(column: Column) -> bool:
    return column.share(_WORD.search) > 0.8 and column.share(column.odds > 1) > 0.8


def _is_rate(column: Column) -> bool:
    is_marked = "derived" in column.heading.said or bool((column.marks == "%").any())
    is_steady = len(column.distinct) <= 3 and column.share(column.shares > 0) > 0.9 and not column.has_currency
    return (is_marked or is_steady) and 0 < column.shares.max() < 0.5


def _is_price(column: Column) -> bool:
    """Of a contract that pays 1, perhaps in cents."""
    is_cents = column.counts_to(99) and column.numbers.mean() > 20
    return is_cents or (column.is_numeric and not column.has_losses and bool(column.sizes.max() < 1))


def _has_moments(column: Column) -> bool:
    is_sum = column.is_numeric and column.sizes.max() < 20_000 and (column.is_signed or column.step == 1)
    return column.share(~np.isnan(column.moments()).all(axis=1)) > 0.3 and not is_sum


# Whether a column's cells can have a role. Any other role needs numbers.
_FITS: dict[Role, Callable[[Column], object]] = {
    **dict.fromkeys(roles("buy_in cost paid received rake rake_within to_return"), _is_amount),
    **dict.fromkeys(roles("date start end"), _has_moments),
    **dict.fromkeys(roles("unused player id tournament pick each_way free_bet"), lambda _: True),
    **dict.fromkeys(roles("profit prize"), lambda column: column.is_numeric and not _are_flagged_results(column)),
    Role.KIND: lambda column: not (column.is_numeric or _are_outcomes(column) or column.share(looks_like_date) > 0.9),
    Role.CURRENCY: lambda column: not column.is_numeric,
    Role.PLACE: lambda column: column.is_numeric or not column.is_flags,
    Role.STATUS: _may_be_outcomes,
    Role.FEE_RATE: _is_rate,
    Role.BLINDS: lambda column: column.share(column.blinds > 0) >= 0.5 and not column.has_losses,
    Role.HOURS: lambda column: (column.hours > 0).any() and not column.has_losses,
    Role.HANDS: lambda column: column.counts_to(1e9),
    Role.REENTRIES: lambda column: column.counts_to(3 * MOST_ENTRIES),
    Role.ENTRIES: lambda column: column.counts_to(500) and column.numbers.min() >= 1,
    Role.ENTRANTS: lambda column: column.counts_to(1e7),
    Role.ODDS: lambda column: (
        column.share(column.odds > 1) > 0.8 and not column.has_currency and column.heading.scale == 1
    ),
    **dict.fromkeys(roles("closing_odds boosted_odds"), lambda column: column.share(column.odds > 1) > 0.8),
    Role.TERMS: lambda column: column.share((column.odds > 1) & (column.odds <= 1.5)) > 0.8,
    Role.NET_ODDS: lambda column: not column.has_losses and column.share(column.values < 1) > 0.2,
    Role.PRICE: _is_price,
    Role.MULTIPLIER: lambda column: not column.has_losses and column.share(column.values == 0) > 0.1,
    Role.LOSS: lambda column: column.is_numeric and not (column.is_flags and column.share(column.values == 0) > 0),
}


def fits(role: Role, column: Column) -> bool:
    return column.is_filled and bool(_FITS.get(role, lambda each: each.is_numeric)(column))


def _are_stakes(column: Column) -> bool:
    """Where the kind of game may stand too, «PLO5» is Omaha with five cards."""
    if column.is_numeric or column.share(LOOKS_LIKE_BLINDS.search) <= 0.7:
        return False
    return column.share(_OMAHA_VARIANT.search) < 0.5 and fits(Role.BLINDS, column)


def _misfit(role: Role, column: Column) -> float:
    """How unlike its role a column's own cells are."""
    if role == Role.STATUS:
        is_decided = (column.outcomes == "won") | (column.outcomes == "lost")
        is_understood = _are_outcomes(column) or (column.share(column.outcome) > 0.3 and is_decided.any())
        return 0 if is_understood else 3.2 if is_decided.any() else 3.6
    if role in RESULTS:
        return column.is_smooth * (3 if column.is_signed else 6)
    if role == Role.BALANCE:
        return 3 * (len(column.codes) > 5 and not column.is_smooth and not column.heading.roles)
    if role == Role.TO_RETURN and "possible" not in column.heading.said:
        # Every bet has something that it might pay.
        return 5 * (float(np.mean(column.sizes == 0)) > 0.1)
    if role == Role.REENTRIES:
        return 3 * ((len(column.codes) > 2 or "entries" in column.heading.said) and bool(column.sizes.all()))
    if role == Role.ENTRIES:
        return 4 * bool(column.numbers.min() > MOST_ENTRIES)
    if (role in SO_FAR and column.is_rising) or (role == Role.PRIZE and not _is_amount(column)):
        return 5
    return 3 if role == Role.RAKE_WITHIN else 2.5 * (role == Role.ENTRANTS and column.counts_to(MOST_ENTRIES))


def _mislook(role: Role, column: Column) -> float:
    """With no heading to go by: what is paid is round and never nothing, and what comes back is neither."""
    signs = column.is_round + bool(column.sizes.all())
    return {Role.OUTLAY: 2 - signs, Role.PRIZE: signs}.get(role, 0) / 4


def evidence_against(game: str, column: Column) -> int:
    """A heading may speak for other games. Odds and blinds can be nothing else, so they count for several headings."""
    heading = column.heading
    for role, own in ((Role.ODDS, "bets"), (Role.BLINDS, "cash")):
        may_be_outlay = Role.OUTLAY in heading.roles and column.is_numeric
        if heading.roles[:1] == (role,) and heading.is_plain and not may_be_outlay and fits(role, column):
            return 4 * (game != own)
    # «NL25» speaks for cash under any heading that leaves room for it, where «5/2» might be odds.
    may_be_stakes = game != "cash" and (heading.is_unknown or heading.roles[:1] == (Role.KIND,))
    if (
        may_be_stakes
        and _are_stakes(column)
        and column.share(column.parsed(column.format.big_blind)[1] == "named") > 0.7
    ):
        return 1
    games = heading.games or ({"bets"} if KINDS.mentions(column.name, "betting") else set())
    return column.is_filled and bool(games) and game not in games


class Guesser:
    """For one table and one game."""

    def __init__(self, table: Table, ledger: type[Ledger], fixed: Mapping[int, Role], barred: set[Role]) -> None:
        """`fixed` are the roles that the player or a format gives, and `barred` those that no other column may take."""
        self._table, self._game, self._fixed = table, ledger.game, fixed
        self._offered = [role for role in ledger.offered if role not in barred]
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
        own = [role for role in heading.roles if role in self._offered and fits(role, column)]
        if Role.PLAYER in own and not _names_people(column, self._game, self._table):
            own.remove(Role.PLAYER)
        if "price" in heading.said and Role.OUTLAY in own and _is_quoted(column, self._table):
            own.remove(Role.OUTLAY)
        if Role.HOURS in own and heading.said == {"time"}:
            own = _times(column, self._table, own)
        if heading.roles[:1] in _ENDS and not _start_and_end_are_sums(self._table):
            own = [role for role in own if role not in MONEY]
        # Where the home and the away side each have their odds, neither column has those of the bets.
        sides = (each.heading for each in self._table.columns if "side" in each.heading.said)
        if "side" in heading.said and sum(each.roles == heading.roles for each in sides) > 1:
            own = [role for role in own if role not in {Role.ODDS, Role.CLOSING_ODDS}]
        # Sums with no minus that are headed like a stake are one, unless nothing else can be the result.
        is_stake = own[:1] == [Role.OUTLAY] and not column.has_losses
        is_of_match = not heading.is_plain and Role.STATUS in own and column.is_flags  # as under «Home win»
        if self._game == "cash" and Role.ENTRIES in own:
            own.remove(Role.ENTRIES)
            # A session's buy-in may be one of several, or their sum.
            if heading.said & {"entries", "buy_in_count"}:
                yield Guess(Role.ENTRIES, SECOND, is_unheaded=True)
        for rank, role in enumerate(own):
            surprise = SECOND * bool(rank) + HINTED * (not heading.is_plain) + UNHEADED * self._is_copy(column)
            surprise += (_RULED_OUT if self._game == "bets" else UNHEADED) * (is_stake and role == Role.PROFIT)
            yield Guess(role, surprise + _misfit(role, column), is_unheaded=is_of_match)
            if role in SO_FAR and column.is_rising:
                yield Guess(SO_FAR[role], surprise + (1 if heading.is_whole else UNHEADED))

    def _is_copy(self, column: Column) -> bool:
        """It is in blinds or units, and another column has the same in money."""
        in_money = (other for other in self._table.columns if not other.unit and other.is_numeric)
        is_sum = column.unit in {"bb", "bi", "units", "rate"} and column.heading.roles[0] != Role.BLINDS
        return is_sum and any(other.heading.roles[:1] == column.heading.roles[:1] for other in in_money)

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
        if not column.is_numeric and Role.ODDS in offered - self._hinted and _name_their_odds(column):
            guesses = [Guess(Role.ODDS, HINTED)]
        if not headed and self._may_be_busts(column):
            guesses.append(Guess(Role.PRIZE, SECOND if column.heading.roles else UNHEADED, is_unheaded=True))
        is_free = (each for each in guesses if each.role in SHARED or each.role not in self._fixed.values())
        return [*is_free, Guess(Role.UNUSED, self._claim(column, guesses))]

    def _may_be_stakes(self, column: Column) -> bool:
        """«NL25» also answers the heading «Game» or «Where»."""
        is_wanted = Role.BLINDS in self._offered and Role.BLINDS not in self._hinted | self._taken
        return is_wanted and _are_stakes(column)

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
        if own is None or own in IN_NO_SUM or (heading.roles and self._is_copy(column)):
            return 0
        if own in roles("balance running rate"):
            return 1
        if own == Role.STATUS and column.share(column.outcome) > 0.5:
            return _RULED_OUT
        return PLAIN_CLAIM if heading.is_plain or not heading.roles else HINTED_CLAIM

    def _beside_heading(self, column: Column, headed: Sequence[Guess]) -> Iterator[Guess]:
        """What else a column may be that is headed like a result."""
        if headed[0].role == Role.OUTLAY and self._is_numbered_on(column):
            yield Guess(Role.PAID, HINTED)
        if headed[0].role == Role.TO_WIN and Role.ODDS in self._hinted:
            yield Guess(Role.TO_RETURN, HINTED)  # the odds show which it is
        has_all_losses = [each for each in self._table.columns if each.is_signed] == [column]
        if headed[0].role == Role.PRIZE and (has_all_losses or not self._hinted & {*RESULTS}):
            yield Guess(Role.PROFIT, UNHEADED + (1 if _is_amount(column) else -1), is_unheaded=True)
        if headed[0].role == Role.BALANCE and column.is_signed and not column.is_smooth:
            yield Guess(Role.PROFIT, UNHEADED, is_unheaded=True)  # a row's own balance
        if headed[0].role == Role.BALANCE and not column.has_losses and column.share(column.values == 0) > 0.05:
            yield Guess(Role.PRIZE, UNHEADED, is_unheaded=True)  # what was left of a session's money
        if headed[0].role != Role.PROFIT:
            return
        if column.share(column.values == 0) < 0.3:
            yield Guess(Role.RUNNING, 2 if column.is_smooth else UNHEADED + 1, is_unheaded=True)
        if not column.has_losses or Role.ODDS in self._hinted:
            yield Guess(Role.PRIZE, UNHEADED + bool(column.sizes.all() or column.has_losses), is_unheaded=True)
        if Role.RAKEBACK in self._hinted:
            yield Guess(Role.WITH_RAKEBACK, UNHEADED + 1, is_unheaded=True)
        if any(_are_headed_alike(column.heading, other.heading) for other in self._table.columns[: column.index]):
            yield Guess(Role.MORE_PROFIT, self._claim(column, headed) + 1)

    def _by_look(self, column: Column) -> Iterator[Guess]:
        """For a column whose heading is unknown, or is not borne out by its cells."""
        is_no_time = column.heading.roles[:1] in _ENDS and column.sizes.max() > 24 and self._lacks_a_sum
        if not column.is_numeric:
            yield from self._by_words(column)
        elif len(self._table.names) == 1:
            yield Guess(Role.PROFIT, 0)
        elif (column.heading.is_unknown or is_no_time) and 0 < column.sizes.max() < 1e9:
            for role in self._by_numbers(column):
                if role in SHARED or role not in self._taken or (role == Role.PROFIT and column.is_signed):
                    surprise = HINTED if role == Role.HANDS else UNHEADED
                    yield Guess(role, surprise + _misfit(role, column) + _mislook(role, column), is_unheaded=True)
        elif column.heading.roles[:1] == (Role.STATUS,) and column.is_signed and not column.is_flags:
            # Under «W/L» they are money, but among bets they may be the margins of the matches.
            yield Guess(Role.PROFIT, HINTED, is_unheaded=self._game == "bets" and not column.has_currency)
        elif not column.heading.roles and _are_american(column) and column.has_losses:
            yield Guess(Role.ODDS, UNHEADED, is_unheaded=True)  # Americans head their odds «Line».

    def _by_words(self, column: Column) -> Iterator[Guess]:
        words, lacks_outcomes = len(column.distinct), self._game == "bets" and not self._hinted & _SETTLING
        if column.share(looks_like_date) > 0.6:
            yield Guess(Role.DATE, HINTED + 1)
        elif column.share(is_currency) > 0.9:
            yield Guess(Role.CURRENCY, 0)
        elif column.share(LOOKS_LIKE_BLINDS.search) > 0.7 and Role.BLINDS not in self._taken:
            yield Guess(Role.BLINDS, 0)
        elif _are_outcomes(column) and Role.STATUS not in self._taken:
            yield Guess(Role.STATUS, HINTED + _misfit(Role.STATUS, column))
        elif words <= 12 and _are_kinds(column):
            yield Guess(Role.KIND, 0)
        elif lacks_outcomes and column.heading.is_unknown and words <= min(3, len(column.codes) / 2):
            yield Guess(Role.STATUS, UNHEADED + 1, is_unheaded=True)

    def _by_numbers(self, column: Column) -> Iterator[Role]:
        if column.is_flags and self._game == "bets":
            yield Role.STATUS
            return
        if column.is_signed or not self._hinted & {*RESULTS, Role.OUTLAY}:
            yield Role.PROFIT
        if not column.is_signed or self._game == "bets":
            yield Role.PRIZE
        if not column.is_signed and (self._game != "bets" or column.has_currency):
            yield from (Role.PAID, Role.RECEIVED, Role.REENTRIES)
        if Role.BALANCE in self._taken and column.is_round and not column.has_losses and not column.sizes.all():
            yield Role.DEPOSIT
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
        if _are_american(column) or (column.step < 1 and column.sizes.mean() < 30):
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
