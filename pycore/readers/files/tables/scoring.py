"""Scores each candidate reading of a table as a whole, and says whether the best is known, proved or in doubt.

A score is a surprise in points, so the lowest wins. It has four parts:

| Part       | Points for                                                                   |
|------------|------------------------------------------------------------------------------|
| Headings   | Roles that depart from them, and headed columns left unused (`candidates`)   |
| Arithmetic | Two ways to the result that disagree. Those that agree take points off       |
| Oddities   | Sums that no player's log would have, such as results with no loss           |
| Leftovers  | Columns that look like money, and that the reading does not explain          |

Another reading is a rival if it comes within `_MARGIN` points and gives other totals.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import numpy as np

from pycore.numerics.arrays import Floats
from pycore.numerics.work import Work, remembered
from pycore.readers.files.tables.candidates import (
    HINTED,
    HINTED_CLAIM,
    UNHEADED,
    Guess,
    Guesser,
    evidence_against,
)
from pycore.readers.files.tables.column import Column
from pycore.readers.files.tables.ledgers.arithmetic import positive, zeroed
from pycore.readers.files.tables.ledgers.bets import BetLedger
from pycore.readers.files.tables.ledgers.cash import CashLedger
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.ledgers.tournaments import TournamentLedger
from pycore.readers.files.tables.looks import MOST_ENTRIES
from pycore.readers.files.tables.roles import MONEY, RESULTS, TOTALS, Role, roles
from pycore.readers.files.tables.table import Table
from pycore.readers.log import Mask

# Where nothing speaks for any game, the earlier is taken.
LEDGERS = {each.game: each for each in (Ledger, TournamentLedger, CashLedger, BetLedger)}
_OF_NO_GAME = {*Ledger.offered} - {Role.OUTLAY, Role.COST}

_MARGIN = 3
_MOST_RIVALS, _MOST_SUSPECTS = 4, 3
_NO_RESULT, _OTHER_GAME = 20, 2
# Agreement earns no more than the first, and proves a reading from the second. Disagreement costs less than leaving
# out a plainly headed column would, so that a contradiction is shown to the player and not hidden.
_FULL_PROOF, _PROOF, _CONTRADICTION = 14, 7, 3
# About what a second proof or an explained column takes off.
_EXPLAINED = 7


class Candidate(NamedTuple):
    surprise: float
    ledger: Ledger
    # The columns whose roles neither a heading nor arithmetic vouches for.
    unconfirmed: list[int]


@dataclass(frozen=True)
class Terms:
    """What is settled before any scoring: by the player, by a known format, or by a column of kinds."""

    game: str
    # A column's role in each game, since a «stake» is the blinds in one and the buy-in in another.
    fixed: Mapping[int, tuple[Role, ...]] = field(hash=False)
    chosen: set[int] = field(hash=False)
    barred: set[Role] = field(hash=False)
    # Only those that enter a ledger's arithmetic, so that no other answer has the table scored again.
    answers: Mapping[str, str] = field(hash=False)


@remembered
def best_readings(sample: Table, terms: Terms) -> Work[list[Candidate]]:
    """The best, and then its rivals."""
    scored: list[Candidate] = []
    limit = math.inf
    for prior, game, guesses in sorted(_proposed(sample, terms), key=lambda each: each[0]):
        # No proof can bring a much less likely candidate level with the best.
        if prior > limit + _FULL_PROOF + _EXPLAINED:
            break
        ledger = LEDGERS[game](sample, [guess.role for guess in guesses], terms.answers, terms.chosen)
        scored.append(_scored(ledger, guesses, prior, limit))
        limit = min(limit, scored[-1].surprise + _MARGIN)
        yield 0
    best, *others = sorted(scored, key=lambda each: round(each.surprise, 6))  # a tie goes to the headings
    found = [best]
    for other in (each for each in others if each.surprise < limit and each.ledger.ways):
        # A column whose words settle no row is no rival to one whose words do.
        if np.isnan(other.ledger.profit).all() and (best.ledger.outcomes != "").any():
            continue
        # A home game's table may have a column for each player, and each of them must be on offer.
        result = other.ledger.column(Role.PROFIT)
        is_players = result.is_signed and other.unconfirmed == [result.index]
        is_players &= all(each.ledger.column(Role.PROFIT) is not result for each in found)
        if is_players or (len(found) <= _MOST_RIVALS and all(_differ(other.ledger, each.ledger) for each in found)):
            found.append(other)
    return found


def _proposed(sample: Table, terms: Terms) -> Iterator[tuple[float, str, tuple[Guess, ...]]]:
    """For the game that the columns speak least against, and for any that is one heading behind it."""
    against = {
        game: sum(evidence_against(game, column) for column in sample.columns)
        + _NO_RESULT * sum({*wanted}.isdisjoint(LEDGERS[game].offered) for wanted in terms.fixed.values())
        for game in ([terms.game] if terms.game else LEDGERS)
    }
    for order, game in enumerate(against):
        if (behind := against[game] - min(against.values())) <= 1:
            ledger, prior = LEDGERS[game], _OTHER_GAME * behind + order / 10
            offered = {at: [role for role in wanted if role in ledger.offered] for at, wanted in terms.fixed.items()}
            guesser = Guesser(sample, ledger, {at: [*own, Role.UNUSED][0] for at, own in offered.items()}, terms.barred)
            for surprise, guesses in guesser.candidates():
                # Where no heading speaks for a game, a reading that needs none is scored only once.
                if not order or any(against.values()) or any(guess.role not in _OF_NO_GAME for guess in guesses):
                    yield prior + surprise, game, guesses


def _differ(one: Ledger, other: Ledger) -> bool:
    """Two ways to the odds differ by their rounding, which is nothing to ask about."""
    (profit, *volumes), (its_profit, *its_volumes) = one.totals(), other.totals()
    rounding = np.nansum(one.slack) if one.source == other.source == Role.ODDS else 0
    are_comparable = one.game == other.game and (one.source != Role.ODDS or other.has_outlay)
    return bool(abs(profit - its_profit) > rounding or (are_comparable and volumes != its_volumes))


def _scored(ledger: Ledger, guesses: tuple[Guess, ...], surprise: float, limit: float) -> Candidate:
    """One that is sure to pass `limit` is not scored to the end."""
    if not ledger.ways:
        return Candidate(surprise + _NO_RESULT, ledger, [])
    unheaded = [at for at, guess in enumerate(guesses) if guess.is_unheaded]
    agreements = [_agreement(ledger, check) for check in ledger.checks()]
    is_proved = any(odds >= _PROOF + 2 * max(len(unheaded) - 1, 0) for odds, _ in agreements)
    surprise += sum(min(flaws - min(odds, _FULL_PROOF), _CONTRADICTION) for odds, flaws in agreements)
    # A result that no heading names and the other sums contradict is not worth a question. A balance alone cannot
    # rule it out, since more than results is paid into one.
    is_nameless = ledger.column(ledger.source).index in unheaded and not ledger.column(ledger.source).heading.roles
    is_beside_balance = [*ledger.ways][1:] == [Role.BALANCE] and ledger.column(ledger.source).is_signed
    if is_nameless and not is_proved and not is_beside_balance and any(odds < 0 for odds, _ in agreements):
        return Candidate(surprise + _NO_RESULT + _MARGIN, ledger, unheaded)
    if ledger.source in RESULTS and ledger.has_outlay and ledger.game in {"mtt", "bets"} and not is_proved:
        # That the losses equal what was paid bears out the costs, though it says nothing of the wins.
        odds, flaws = _agreement(ledger, np.where(ledger.profit < 0, -positive(ledger.cost), np.nan))
        surprise += min(flaws - min(odds, _PROOF - 1), 0) * (not agreements)
        if ledger.has(Role.OUTLAY) and not ledger.column(Role.OUTLAY).heading.is_plain and not ledger.is_unsigned:
            surprise += -_MARGIN - HINTED if odds > 0 else _PROOF
        if odds >= _PROOF and not flaws and not agreements:
            # The wins may still be payouts, unless many of them are no more than their stakes.
            is_small = (ledger.profit <= ledger.cost)[(ledger.outcomes == "won") & (ledger.profit > 0)]
            is_net = ledger.game == "bets" and not is_nameless and is_small.sum() > max(2, len(is_small) / 3)
            unheaded = [at for at in unheaded if ledger.layout[at] in RESULTS and not is_net]
    claims = {at: guess.surprise for at, guess in enumerate(guesses) if guess.role == Role.UNUSED}
    if surprise - sum(claims.values()) < limit:
        unused = [each for at in claims if at not in ledger.chosen and (each := ledger.table.column(at)).is_numeric]
        surprise += sum(_oddities(ledger))
        surprise += sum(_excuse(ledger, each, claim, is_proved) for each in unused if (claim := claims[each.index]))
        if ledger.source == Role.BALANCE:
            # Wins and losses under an unknown heading are as likely to be the results as the balance's changes are.
            surprise += (UNHEADED + _CONTRADICTION) * any(each.heading.is_unknown and each.is_signed for each in unused)
        if (not is_proved and (ledger.source not in RESULTS or is_nameless)) or _owes_fees(ledger):
            suspects = (each for each in unused if not claims[each.index] and may_be_money(ledger, each))
            surprise += HINTED_CLAIM * len(list(islice(suspects, _MOST_SUSPECTS)))
    return Candidate(surprise, ledger, [] if is_proved else unheaded)


def _owes_fees(ledger: Ledger) -> bool:
    return ledger.source == Role.GROSS and not ledger.has(Role.FEE, Role.FEE_RATE, Role.RAKE)


def _agreement(ledger: Ledger, expected: Floats) -> tuple[float, float]:
    """The odds, in points, that the results follow `expected`, and the points for the rows where they do not quite."""
    profit = ledger.witnessed
    telling = ~np.isnan(profit + expected) & ((profit != 0) | (expected != 0)) & (ledger.outcomes != "open")
    gaps = (expected - profit)[telling]
    exact = np.abs(gaps) <= ledger.slack[telling]
    # An exchange keeps a few per cent of each win.
    near = exact | ((ledger.game == "bets") & (gaps > 0) & (gaps < 0.1 * expected[telling]))
    odds, wins = 5 * math.log2((1 + near.sum()) / (1 + (~near).sum())), near[profit[telling] > 0]
    # Most rows may be lost stakes, on which any column of noughts agrees.
    # A column of the wins alone, or of the losses, agrees with a balance wherever it is filled.
    is_half = np.sum(np.isnan(ledger.profit) & (np.abs(expected) > 0)) > len(gaps) / 3 + 1
    odds = min(odds, -1) if 2 * wins.sum() < len(wins) or is_half else odds
    return odds, 0 if exact.all() else 5 + 5 * min(1, 3 * float(np.mean(~exact)))


def _oddities(ledger: Ledger) -> Iterator[float]:
    profit, price, has = ledger.profit[~np.isnan(ledger.profit)], zeroed(ledger.price), ledger.has
    result = ledger.column(ledger.source)
    is_checked = ledger.has(Role.PRIZE) and ledger.source == Role.PROFIT and "profit" in result.heading.said
    if result.index not in ledger.chosen and not is_checked:
        # Results with no loss among them are more likely prizes, the more so if some are nothing.
        is_like_prizes = ledger.is_unsigned and not result.sizes.all() and (ledger.has_outlay or ledger.game == "mtt")
        yield 2 * is_like_prizes if (profit < 0).any() else 5 if is_like_prizes else min(0.6 * len(profit), 5)
    if ledger.game == "bets":
        # A flat stake is an assumption, and a balance cannot say how the first bet ended.
        yield (ledger.has_outlay and not has(Role.OUTLAY, Role.COST, Role.CONTRACTS)) + 7 * (ledger.source in TOTALS)
    if isinstance(ledger, BetLedger) and has(Role.ODDS):
        # What a win would pay overrules the odds, so it must mostly agree with them.
        for role, stake in ((Role.TO_WIN, 1), (Role.TO_RETURN, 0)):
            gaps = (ledger.column(role).values / positive(price) + stake) / ledger.quoted_odds - 1
            yield 12 * bool(np.sum(np.abs(gaps) > 0.1) > np.sum(np.abs(gaps) <= 0.1))
    if ledger.is_unsigned and ledger.column(Role.STATUS).is_flags and (won := ledger.outcomes == "won").any():
        # A yes that often wins nothing says something else, such as how the market was settled.
        yield 15 * bool(np.mean(result.values[won] == 0) > 0.2)
    if ledger.source in TOTALS:
        yield from _odd_changes(ledger)
    # Roles that contradict the others, or have nothing to act on.
    yield 5 * (has(Role.REBUY_PRICE) and not has(Role.REENTRIES))
    yield 5 * (has(Role.OUTLAY) and has(Role.COST) and bool(np.mean(ledger.cost < price) > 0.1))
    if has(Role.EV) and len(profit) >= 8:
        # An all-in adjusted result follows the real one.
        real, adjusted = zeroed(ledger.profit), zeroed(ledger.column(Role.EV).values)
        yield 8 * bool(real @ adjusted < 0.2 * math.sqrt((real @ real) * (adjusted @ adjusted)))
    yield from _odd_extras(ledger, price) if price.any() else ()


def _odd_changes(ledger: Ledger) -> Iterator[float]:
    """What each row brought back may pass for a balance, whose changes then make no sense."""
    if (lost := ledger.outcomes == "lost").any():
        yield 10 * bool(np.mean(ledger.profit[lost] > 0) > 0.2)
    yield 7 * bool(np.mean((ledger.cost > 0) & (ledger.profit < -1.01 * ledger.cost)) > 0.1)
    yield 5 * bool(np.mean(ledger.amount(Role.DEPOSIT) > 0) > 0.8)
    # These costs would have nothing to act on.
    yield 5 * (ledger.has(Role.PAID) or "deposit" in ledger.column(Role.OUTLAY).heading.said)


def _odd_extras(ledger: Ledger, price: Floats) -> Iterator[float]:
    """A count may pass for money and money for a count, and a part may already be in its whole."""
    typical = float(price[price > 0].mean())
    for column in ledger.columns(Role.PAID, Role.RECEIVED):
        yield 5 * (column.counts_to(min(MOST_ENTRIES, typical / 2)) and bool(column.sizes.any()))
        whole = ledger.column(Role.PRIZE if ledger.layout[column.index] == Role.RECEIVED else Role.OUTLAY)
        yield 6 * (whole.heading.is_whole and bool((column.sizes <= whole.sizes).all()))
    if (rebuys := ledger.amount(Role.REENTRIES)).any() and typical >= 3:
        yield 5 * bool((rebuys[price > 0] % price[price > 0] < 1e-6).all())
    if ledger.has(Role.ENTRIES) or (ledger.has(Role.REENTRIES) and not ledger.has(Role.OUTLAY)):
        # A player comes back to the same few prices, so the right reading is the one that finds fewer of them.
        other = price / np.maximum(ledger.amount(Role.ENTRIES), 1) if ledger.has(Role.OUTLAY) else ledger.cost
        yield max(3 * math.log2(len(np.unique(price.round(2))) / len(np.unique(other.round(2)))), 0)
    if (rake := ledger.amount(Role.RAKE)).any():
        # $11 beside $1 is more likely $10 + $1 than $11 + $1.
        outlay = ledger.column(Role.OUTLAY)
        is_within = _is_one_digit(outlay.sizes - rake) & ~_is_one_digit(outlay.sizes) & (price > outlay.sizes)
        yield 7 if outlay.heading.is_whole else 3 * bool(is_within[rake > 0].mean() > 0.8)


def _is_one_digit(sums: Floats) -> Mask:
    leading = sums / 10 ** np.floor(np.log10(np.maximum(sums, 1e-9)))
    return np.asarray(np.abs(leading - np.round(leading)) < 1e-6)


def _excuse(ledger: Ledger, column: Column, claim: float, is_proved: bool) -> float:
    """What to add to the claim of an unused column. A hint yields to a result that is proved or plainly headed."""
    heading = column.heading
    is_sure = is_proved or (ledger.source in RESULTS and ledger.column(ledger.source).heading.is_plain)
    is_outweighed = is_sure and not heading.is_plain and not {*heading.roles}.isdisjoint(MONEY)
    if is_outweighed or _follows(ledger, column, in_proportion=not heading.is_plain):
        return -claim
    # A stake that is hinted at is still likelier than one that is assumed.
    is_stake = Role.OUTLAY in heading.roles and "idle" not in heading.said
    return HINTED * (is_stake and not ledger.has(Role.OUTLAY))


def may_be_money(ledger: Ledger, column: Column) -> bool:
    is_a_result = column.is_signed or (column.has_losses and ledger.source in RESULTS)
    if not column.heading.is_unknown or is_a_result or not column.sizes.any():
        return False
    if ledger.has(Role.ODDS, Role.PRICE) and not _owes_fees(ledger):  # such logs are full of lines, scores and chances
        looks_so = column.has_currency or (column.is_round and not ledger.has(Role.OUTLAY))
    else:
        are_entries = (
            ledger.game == "mtt" and column.counts_to(MOST_ENTRIES) and 0.5 < column.share(column.values == 1) < 1
        )
        looks_so = column.is_round or column.step < 1 or not column.sizes.all() or are_entries
    return looks_so and not _follows(ledger, column, in_proportion=True)


def _follows(ledger: Ledger, column: Column, *, in_proportion: bool) -> bool:
    """Whether a column only repeats what the reading has: a sum of its parts, or its result as a rate."""
    profit, price, cost = zeroed(ledger.profit), zeroed(ledger.price), ledger.cost
    sums = [profit, price, cost, -cost, profit + cost, np.maximum(profit, 0), np.maximum(-profit, 0)]
    sums += [np.minimum(profit, 0), profit + ledger.amount(Role.RAKEBACK)]
    if isinstance(ledger, BetLedger):
        sums += [ledger.odds, price * ledger.odds, price * (ledger.odds - 1)]
    values = zeroed(column.values)
    if in_proportion and len(values) > 2:
        volumes = [cost, *(ledger.amount(role) for role in roles("hours hands"))]
        volumes += [ledger.blinds] if isinstance(ledger, CashLedger) else []
        for rate in (profit, price, *(profit / positive(each) for each in volumes)):
            largest = int(np.argmax(np.abs(zeroed(rate))))
            sums.append(rate * values[largest] / (rate[largest] or np.nan))
    known = np.array(sums)
    sizes = np.abs(values)
    holds = np.abs(known - values) <= np.minimum(0.51 * column.step, 0.006 + 0.05 * sizes) + 0.01 * sizes
    telling = (np.abs(known) > 0) | (values != 0)
    hits = (holds & telling).sum(axis=1)
    return bool(((hits >= (0.9 if in_proportion else 1) * telling.sum(axis=1)) & (hits > 1)).any())
