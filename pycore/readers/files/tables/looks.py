"""What a column's cells look like, and so which roles they can have."""

import re
from collections.abc import Callable

import numpy as np

from pycore.numerics.arrays import Floats
from pycore.readers.files.lexicon import KINDS, TOURNAMENT_FORMATS, kind_of, outcome_of
from pycore.readers.files.tables.column import Column
from pycore.readers.files.tables.dates import looks_like_date
from pycore.readers.files.tables.ledgers.cash import LOOKS_LIKE_BLINDS
from pycore.readers.files.tables.roles import RESULTS, SO_FAR, Role, roles

# Nobody enters one tournament more often than this.
MOST_ENTRIES = 15
_FRACTION = re.compile(r"\d{1,3}/\d{1,3}")
_WORD = re.compile(r"[^\W\d]{2}")
_OMAHA_VARIANT = re.compile(r"(?:plo|пло)\W?[4568]\b", re.IGNORECASE)


def are_lengths(column: Column) -> bool:
    """With no heading to go by: `5h` is one, but `5:00` and `19h` may be the time of day."""
    is_spelled = column.share(lambda text: ":" not in text and column.format.hours(text).unit == "h") > 0.8
    return is_spelled and column.share(column.hours < 13) > 0.8


def are_kinds(column: Column) -> bool:
    has_terms = column.share(lambda text: KINDS.meaning(text) in {"each_way", "free_bet", "lay", "online", "live"})
    return has_terms > 0 or column.share(lambda text: kind_of(text) or TOURNAMENT_FORMATS.meaning(text)) > 0.8


def _are_flagged_results(column: Column) -> bool:
    """A payout may say «lost» in place of a sum, but not «won»."""
    is_worded = column.share(column.unreadable) > 0.3 and column.share(column.outcomes == "won") > 0.1
    return is_worded or (bool(column.heading.said & {"result", "won"}) and not column.heading.unit and column.is_flags)


def _may_be_outcomes(column: Column) -> bool:
    are_codes = column.is_flags or (column.heading.said == {"status"} and column.counts_to(9))
    return are_codes or (not column.is_numeric and column.share(looks_like_date) < 0.6)


def are_outcomes(column: Column) -> bool:
    """«Win» and «Place» alone are kinds of bet."""
    return column.share(column.outcome) > 0.5 and not {"lost", "behind", "open"}.isdisjoint(column.outcomes)


def is_amount(column: Column) -> bool:
    """A cost may be written with a minus, but not now with one and now without."""
    negative = column.share(column.values < 0)
    return column.is_numeric and not 0.2 < negative < 0.9


def are_moneylines(column: Column) -> bool:
    return column.format.is_american and column.share(column.sizes >= 100) > 0.95 and not column.is_smooth


def are_multipliers_of_spins(column: Column) -> bool:
    """They are whole and at least 2, where those of a slot or a crash game are neither."""
    is_headed = "multiplier" in column.heading.said and column.is_numeric
    return is_headed and column.step == 1 and bool(column.numbers.min() >= 2)


def are_yields(column: Column) -> bool:
    """Results in percent of their stakes, of which some are lost whole and none loses more."""
    is_in_percent = column.share(column.marks == "%") > 0.8 or (column.is_numeric and "%" in column.name)
    return is_in_percent and np.nan_to_num(column.written).min() == -100


def name_their_odds(column: Column) -> bool:
    return column.share(_WORD.search) > 0.8 and column.share(column.odds > 1) > 0.8


def are_fractions(column: Column) -> bool:
    return column.share(_FRACTION.fullmatch) > 0.7 and len(column.distinct) > 4


def _is_rate(column: Column) -> bool:
    is_marked = "derived" in column.heading.said or bool((column.marks == "%").any())
    is_steady = len(column.distinct) <= 3 and column.share(column.shares > 0) > 0.9
    is_steady &= not column.has_currency and column.heading.scale == 1
    return (is_marked or is_steady) and 0 < column.shares.max() < (0.5 if is_marked else 0.21)


def _is_price(column: Column) -> bool:
    """Of a contract that pays 1, perhaps in cents."""
    if "odds" in column.heading.said and column.share(column.marks == "%") > 0.9:
        return bool(column.shares.max() < 1)
    is_cents = column.counts_to(99) and column.numbers.mean() > 20
    return is_cents or (column.is_numeric and not column.has_losses and bool(column.sizes.max() < 1))


def _are_odds(column: Column) -> bool:
    """A nought or «SP» stands for odds that were not recorded, though a casino's multiplier is 0 on a lost round."""
    is_headed = Role.ODDS in column.heading.roles and "multiplier" not in column.heading.said
    missing = column.share(column.values == 0) + min(column.share(str.isalpha), 0.5) if is_headed else 0
    return column.share(column.odds > 1) > 0.8 * (1 - missing) and not column.has_currency and column.heading.scale == 1


def _has_moments(column: Column) -> bool:
    is_sum = column.is_numeric and column.sizes.max() < 20_000 and (column.is_signed or column.step == 1)
    return column.share(~np.isnan(column.moments()).all(axis=1)) > 0.3 and not is_sum


# Whether a column's cells can have a role. Any other role needs numbers.
_FITS: dict[Role, Callable[[Column], object]] = {
    **dict.fromkeys(roles("cost paid received rake rake_within to_return"), is_amount),
    # Under «Ставка», a few picks such as `X2` may pass for numbers.
    Role.OUTLAY: lambda column: is_amount(column) and column.share(column.unreadable) < 0.5,
    **dict.fromkeys(roles("date start end"), _has_moments),
    **dict.fromkeys(roles("unused player id tournament pick each_way free_bet"), lambda _: True),
    **dict.fromkeys(roles("profit prize"), lambda column: column.is_numeric and not _are_flagged_results(column)),
    Role.KIND: lambda column: not (column.is_numeric or are_outcomes(column) or column.share(looks_like_date) > 0.9),
    Role.CURRENCY: lambda column: not column.is_numeric,
    Role.PLACE: lambda column: column.is_numeric or not (column.is_flags or column.share(outcome_of) > 0.9),
    Role.STATUS: _may_be_outcomes,
    Role.FEE_RATE: _is_rate,
    Role.MARKUP: lambda column: column.shares.any() and not column.has_currency,
    Role.YIELD: are_yields,
    # Otherwise a «Win rate» is the share of bets that won.
    Role.RATE: lambda column: column.is_numeric and (column.has_losses or column.sizes.max() > 1),
    Role.BLINDS: lambda column: column.share(column.blinds > 0) >= 0.5 and not column.has_losses,
    Role.HOURS: lambda column: (column.hours > 0).any() and not column.has_losses,
    Role.HANDS: lambda column: column.counts_to(1e9),
    Role.REENTRIES: lambda column: column.counts_to(3 * MOST_ENTRIES),
    Role.ADD_ONS: lambda column: column.counts_to(3),
    Role.ENTRIES: lambda column: column.counts_to(500) and column.numbers.min() >= 1,
    Role.ENTRANTS: lambda column: column.counts_to(1e7),
    Role.ODDS: _are_odds,
    **dict.fromkeys(roles("closing_odds boosted_odds"), lambda column: column.share(column.odds > 1) > 0.8),
    Role.TERMS: lambda column: column.share((column.odds > 1) & (column.odds <= 1.5)) > 0.8,
    Role.NET_ODDS: lambda column: (
        not column.has_losses and column.share((column.values > 0) & (column.values < 1)) > 0.2
    ),
    Role.PRICE: _is_price,
    Role.EXIT_PRICE: lambda column: column.is_numeric and not column.has_losses and column.shares.max() <= 1,
    Role.MULTIPLIER: lambda column: not column.has_losses and column.share(column.values == 0) > 0.1,
    Role.LOSS: lambda column: column.is_numeric and not (column.is_flags and column.share(column.values == 0) > 0),
}


def fits(role: Role, column: Column) -> bool:
    if role in roles("entries reentries contracts buy_in") and column.is_numbering:
        return False
    if role in {Role.PROFIT, Role.PRIZE} and column.share(column.marks == "×") > 0.5:
        return False
    return column.is_filled and bool(_FITS.get(role, lambda each: each.is_numeric)(column))


def are_stakes(column: Column) -> bool:
    """Where the kind of game may stand too, «PLO5» is Omaha with five cards."""
    if column.is_numeric or column.share(LOOKS_LIKE_BLINDS.search) <= 0.7:
        return False
    return column.share(_OMAHA_VARIANT.search) < 0.5 and fits(Role.BLINDS, column)


def misfit(role: Role, column: Column) -> float:
    """How unlike its role a column's own cells are."""
    if role == Role.STATUS:
        if {"won", "lost", "behind"}.isdisjoint(column.outcomes):
            return 3.6
        return (1 - known) / 10 if (known := column.share(column.outcomes != "")) > 0.3 else 3.2
    if role in RESULTS:
        return column.is_smooth * (3 if column.is_signed else 6)
    if role == Role.BALANCE:
        is_in_debt = column.has_losses and "running" in column.heading.said
        return 3 * (is_in_debt or (len(column.codes) > 5 and not column.is_smooth and not column.heading.roles))
    if role == Role.RUNNING and column.heading.said.isdisjoint({"running", "monthly"}):
        return 3 * (len(column.numbers) > 8 and not column.has_losses and not _wanders(column.numbers))
    if role == Role.TO_RETURN and "possible" not in column.heading.said:
        # Every bet has something that it might pay.
        return 5 * (float(np.mean(column.sizes == 0)) > 0.1)
    if role == Role.REENTRIES:
        return 3 * ((len(column.codes) > 2 or "entries" in column.heading.said) and bool(column.sizes.all()))
    if role == Role.ENTRIES:
        return 4 * bool(column.numbers.min() > MOST_ENTRIES and column.heading.said not in ({"played"}, {"count"}))
    if (role in SO_FAR and column.is_rising) or (role == Role.PRIZE and not is_amount(column)):
        return 5
    return 3 if role == Role.RAKE_WITHIN else 2.5 * (role == Role.ENTRANTS and column.counts_to(MOST_ENTRIES))


def _wanders(values: Floats) -> bool:
    """By von Neumann's ratio about the mean, which is near 2 for independent sums."""
    return bool(np.mean(np.diff(values) ** 2) < np.var(values))


def mislook(role: Role, column: Column) -> float:
    """With no heading to go by: what is paid is round and never nothing, and what comes back is neither."""
    signs = column.is_round + bool(column.sizes.all())
    is_balance = role in {Role.OUTLAY, Role.PRIZE} and column.is_smooth and not column.is_round
    return {Role.OUTLAY: 2 - signs, Role.PRIZE: signs}.get(role, 0) / 4 + 3 * is_balance
