"""What a heading can mean beside the table's other columns."""

import re

import numpy as np

from pycore.readers.files.lexicon import KINDS, TOURNAMENT_FORMATS
from pycore.readers.files.tables.column import Column
from pycore.readers.files.tables.contracts import among_contracts, is_fractional_price
from pycore.readers.files.tables.ledgers.bet_arithmetic import names_winners
from pycore.readers.files.tables.looks import are_outcomes, fits
from pycore.readers.files.tables.roles import MONEY, Role, roles
from pycore.readers.files.tables.table import Table
from pycore.readers.log import Labels

ENDS = {(Role.START,), (Role.END,)}
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d(?::\d\d)?")
_SCORE = re.compile(r"\d{1,3} ?[-–:x] ?\d{1,3}")
# As Russian bookmakers write the outcome that is bet on.
_PICK = re.compile(r"П[12]|1[XХ]|[XХ]2?|(?:И?Т[БМ]|Ф)[12]? ?\(?[-+]?\d.*|ОЗ.*")
_FEWEST_TOTALS = 8
_MOST_BETTORS, _MOST_OUTCOMES, _MOST_IN_A_DAY = 8, 12, 50


def borne_out(column: Column, game: str, table: Table) -> list[Role]:
    """The roles of its heading, less those that its cells or the other columns rule out."""
    heading = column.heading
    own = [role for role in heading.roles if fits(role, column)]
    if Role.PLAYER in own and not _names_people(column, game, table):
        own.remove(Role.PLAYER)
    if game == "bets":
        own = among_contracts(column, own, table)
    if Role.OUTLAY in own and _is_no_outlay(column, game, own, table):
        own.remove(Role.OUTLAY)
    if game == "mtt" and Role.RAKE in own:  # a tournament's fee is its rake
        own = [role for role in own if role not in {Role.FEE, Role.FEE_RATE}]
    if Role.STATUS in own and _names_no_outcomes(column, table):
        own.remove(Role.STATUS)
    if Role.HOURS in own and heading.said == {"time"} and game == "cash":
        own = _times(column, table, own)
    is_time = heading.roles[:1] in ENDS and not _start_and_end_are_sums(table)
    if is_time or (heading.said & {"won", "loss"} and _counts_bets(column, table)):
        own = [role for role in own if role not in MONEY]
    if Role.LOSS in own and any(_has_its_losses(each, column) for each in table.columns):
        own.remove(Role.LOSS)
    if "total" in heading.said and any(_adds_up(column, each) for each in table.columns if each is not column):
        own = [role for role in own if role not in MONEY]
    if Role.CLOSING_ODDS in own and (heading.side or _are_points(column, table)):
        own.remove(Role.CLOSING_ODDS)
    if game == "mtt" and heading.said & {"first_chips", "last_chips"}:
        return []
    if heading.side and "units" in heading.said and column.counts_to(200) and column.share(column.values == 0) < 0.3:
        return []  # «Home pts» is a score. Stakes on a side are nought wherever the other was taken
    # Where the home and the away side each have their odds, neither column has those of the bets.
    sides = (each.heading for each in table.columns if each.heading.side)
    if heading.side and sum(each.roles == heading.roles for each in sides) > 1:
        own = [role for role in own if role != Role.ODDS]
    return own


def _names_people(column: Column, game: str, table: Table) -> bool:
    """In a log of bets a «Player» may be the athlete, and elsewhere a «Name» may be a tournament's."""
    are_few = len(np.unique(column.codes[~column.blank])) <= min(_MOST_BETTORS, len(column.codes) / 2)
    if column.is_numeric or column.is_flags or column.heading.key[-1:].isdecimal():
        return False
    if "bettor" in column.heading.said:
        return True
    if game in {"bets", "plain"} and any(other.heading.said & {"athlete", "team"} for other in table.columns):
        return False
    if game == "bets" and any(other.heading.key == "playerid" for other in table.columns):
        return False
    if game == "mtt" and "player" not in column.heading.said and column.share(_is_title) > 0.3:
        return False
    return are_few or (game != "bets" and (game != "mtt" or "player" in column.heading.said))


def _is_title(name: str) -> bool:
    return bool(TOURNAMENT_FORMATS.mentioned(name)) or KINDS.mentions(name, "title")


def _names_no_outcomes(column: Column, table: Table) -> bool:
    """Many different words with no outcome among them are scores or sides. A winning side needs a pick beside it."""
    if column.share(_SCORE.fullmatch) > 0.8:
        return True
    are_picks = not column.is_flags and column.share(_PICK.fullmatch) > 0.5
    if not are_picks and (len(column.distinct) <= _MOST_OUTCOMES or (column.outcomes != "").mean() > 0.05):
        return False
    picks = (each for each in table.columns if Role.PICK in each.heading.roles and each is not column)
    return not any(names_winners(column, each) for each in picks)


def _counts_bets(column: Column, table: Table) -> bool:
    """A day's «Won» and «Lost» do, if they are far too small to be sums of its money."""
    sums = [each.sizes.mean() for each in table.columns if not {*MONEY}.isdisjoint(each.heading.roles)]
    totals = (
        each.numbers for each in table.columns if Role.RUNNING in each.heading.roles[:1] and len(each.numbers) > 1
    )
    sums += [np.abs(np.diff(each)).mean() for each in totals]
    return column.counts_to(min(_MOST_IN_A_DAY, max(sums, default=0) / 10)) and not column.is_round


def _has_its_losses(results: Column, losses: Column) -> bool:
    """Beside results with a minus of their own, or beside a profit on the same rows, «Losses» are a count or a part."""
    is_net = bool(results.heading.said & {"profit", "net"}) and losses.counts_to(1e4) and results.step < 1
    is_on_same_rows = bool((results.sizes * losses.sizes).any())
    return Role.PROFIT in results.heading.roles and (results.is_signed or (is_net and is_on_same_rows))


def _adds_up(totals: Column, parts: Column) -> bool:
    """A running total of several groups, such as one for each tipster, which take turns in the rows."""
    if totals.heading.roles != parts.heading.roles or len(totals.numbers) < _FEWEST_TOTALS or totals.is_smooth:
        return False
    earlier = np.round(totals.values - parts.values, 2)
    return totals.share(earlier != 0) > 0.5 and totals.share(np.isin(earlier, [0, *np.round(totals.numbers, 2)])) > 0.95


def _is_no_outlay(column: Column, game: str, own: list[Role], table: Table) -> bool:
    """A bet's «Limit», its number and its minute are no stakes. Nor is a «Price» that is odds, or a contract's."""
    said = column.heading.said
    if game != "bets":
        return "price" in said and not column.has_currency and bool(column.sizes.max() < 1)
    if said == {"in"}:  # «Entry BTC» beside an «Entry price»
        return any(is_fractional_price(each) for each in table.columns if each is not column)
    is_quoted = "price" in said and (Role.PRICE in own or not column.has_currency)
    return is_quoted or not said.isdisjoint({"limit", "count", "minutes"})


def _are_points(column: Column, table: Table) -> bool:
    """A «Closing line» may be a total or a spread. Those go in halves, where the odds do not, or are far from them."""
    quoted = [each for each in table.columns if Role.ODDS in each.heading.roles and fits(Role.ODDS, each)]
    if _go_in_halves(column) and not any(map(_go_in_halves, quoted)):
        return True
    ratios = (column.odds / each.odds for each in quoted)
    return bool(quoted) and not any(np.sum((each > 0.5) & (each < 2)) >= np.sum(each > 0) / 2 for each in ratios)


def _go_in_halves(column: Column) -> bool:
    return column.is_numeric and not (column.sizes % 0.5).any() and bool((column.sizes % 1).any())


def _times(column: Column, table: Table, own: list[Role]) -> list[Role]:
    """A bare «Time» is more often the time of day, but few people sit down to play in the small hours."""
    is_wanted = all({Role.HANDS, Role.HOURS}.isdisjoint(other.heading.roles[:1]) for other in table.columns)
    has_date = any(other.heading.roles[:1] == (Role.DATE,) for other in table.columns if other is not column)
    may_be_lengths = has_date and column.share(_TIME_OF_DAY.fullmatch) < 0.5 and column.share(column.hours > 0) > 0.8
    hours = column.hours[column.hours > 0]
    # `8h` and `20:00-4:00` are lengths, but a bare 8 may be the hour of a start, and so may `19h`.
    are_short = np.median(hours) < 7 and hours.max() <= 16
    if is_wanted and may_be_lengths and (are_short or (not column.is_numeric and np.median(hours) < 14)):
        return [Role.HOURS]
    return own if is_wanted and are_short else [role for role in own if role != Role.HOURS]


def _start_and_end_are_sums(table: Table) -> bool:
    """It takes both, with no other stake or result beside them, and they must not be times, as 19 and 1930 may be."""
    ends = [each for each in table.columns if each.heading.roles[:1] in ENDS and each.is_numeric]
    sizes = np.array([each.sizes for each in ends])
    are_times = (sizes <= 24).all() or ((sizes < 2400) & (sizes % 100 < 60) & (sizes % 5 == 0)).all()
    is_pair = len(ends) == len({each.heading.roles[0] for each in ends}) == 2
    sums = (each for each in table.columns if each.is_numeric and "withdrawal" not in each.heading.said)
    others = {role for each in sums if each not in ends for role in each.heading.roles}
    return is_pair and others.isdisjoint(roles("profit prize odds")) and (ends[0].has_currency or not are_times)


def are_sales(column: Column, table: Table) -> bool:
    """A few sums under «Cash out» are those of bets that were sold. With no outcomes, its blanks are not all losses."""
    is_sparse = "cash_out" in column.heading.said and column.blank.mean() > 0.5
    return is_sparse and not any(Role.STATUS in each.heading.roles or are_outcomes(each) for each in table.columns)


def may_be_of_match(column: Column, role: Role, table: Table) -> bool:
    """Beside outcomes, a «Result», a «Total» or a «Value» may be no money, but a score, a line or an edge."""
    heading = column.heading
    if column.has_currency or role not in {Role.PROFIT, Role.OUTLAY}:
        return False
    statuses = (each for each in table.columns if Role.STATUS in each.heading.roles[:1] and each.is_flags)
    worded = (each.outcomes for each in (*statuses, *(each for each in table.columns if are_outcomes(each))))
    marked = [outcomes for outcomes in worded if {"won", "lost"} <= {*outcomes}]
    if not marked:
        return False
    has_odds = any(each.heading.roles[:1] == (Role.ODDS,) and each.is_filled for each in table.columns)
    if role == Role.OUTLAY:
        is_vague = heading.said <= {"amount", "bet", "units"} and not _are_like_stakes(column)
        # «Ставки» also means «of the bet», as in «Минута ставки».
        return has_odds and (is_vague or {"stakes", ""} <= heading.said)
    if not column.has_losses:
        is_firm = heading.is_plain and heading.said & {"profit", "amount", "won"}
        return not is_firm and any(np.mean(column.sizes[outcomes == "lost"] > 0) > 0.5 for outcomes in marked)
    if column.is_round or (column.sizes % 0.5).any():  # as no margin or spread is
        return False
    is_unchecked = has_odds or not heading.is_plain or not any(_follows(outcomes, column) for outcomes in marked)
    return is_unchecked and heading.said.isdisjoint({"profit", "amount"})


def _follows(outcomes: Labels, results: Column) -> bool:
    """Or goes against them throughout, as a layer's results do."""
    is_decided = ((outcomes == "won") | (outcomes == "lost")) & (results.sizes > 0)
    agree = ((outcomes == "won") == (results.values > 0))[is_decided]
    return len(agree) < 5 or not 0.25 < agree.mean() < 0.75


def _are_like_stakes(column: Column) -> bool:
    """People come back to a few sums or choose round ones. Lines end in a half, and a «Value» may be anything."""
    if "value" in column.heading.key:
        return False
    are_few = len(column.distinct) <= max(6, len(column.codes) / 2)
    return column.is_round or (are_few and column.share((column.sizes % 1 == 0.5) & (column.sizes > 5)) < 0.3)
