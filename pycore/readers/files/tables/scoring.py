"""Scores each candidate reading of a table as a whole, and says whether the best is known, proved or in doubt.

A score is a surprise in points, so the lowest wins. It has four parts:

| Part       | Points for                                                                       |
|------------|----------------------------------------------------------------------------------|
| Headings   | Roles that depart from them, and headed columns left unused (`candidates`)       |
| Arithmetic | Two ways to the result that disagree. Those that agree take points off           |
| Oddities   | Sums that no player's log would have, such as results with no loss (`oddities`)  |
| Leftovers  | Columns that look like money, and that are not explained (`leftovers`)           |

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
from pycore.readers.files.tables.candidates import HINTED, HINTED_CLAIM, UNHEADED, Guess, Guesser
from pycore.readers.files.tables.games import spoken_for
from pycore.readers.files.tables.ledgers.arithmetic import positive, usual, zeroed
from pycore.readers.files.tables.ledgers.bets import BetLedger
from pycore.readers.files.tables.ledgers.cash import CashLedger
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.ledgers.tournaments import TournamentLedger
from pycore.readers.files.tables.leftovers import excuse, may_be_money
from pycore.readers.files.tables.oddities import oddities
from pycore.readers.files.tables.roles import RESULTS, Role
from pycore.readers.files.tables.table import Table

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
    limit, most_off = math.inf, float(_FULL_PROOF + _EXPLAINED)
    for prior, game, guesses in sorted(_proposed(sample, terms), key=lambda each: each[0]):
        # No proof can bring a much less likely candidate level with the best.
        if prior > limit + most_off:
            break
        ledger = LEDGERS[game](sample, [guess.role for guess in guesses], terms.answers, terms.chosen)
        scored.append(_scored(ledger, guesses, prior, limit))
        limit, most_off = min(limit, scored[-1].surprise + _MARGIN), max(most_off, prior - scored[-1].surprise)
        yield 0
    best, *others = sorted(scored, key=lambda each: round(each.surprise, 6))  # a tie goes to the headings
    found = [best]
    for other in (each for each in others if each.surprise < limit and each.ledger.ways):
        if _says_less(other.ledger, best.ledger):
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
    evidence = [spoken_for(column) for column in sample.columns]
    against = {
        game: sum(weight for games, weight in evidence if game not in games)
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


def _says_less(one: Ledger, other: Ledger) -> bool:
    """Its words settle no row, or its column of outcomes only agrees with the other's on some of them."""
    is_decided = (one.outcomes == "won") | (one.outcomes == "lost")
    is_twin = one.has(Role.STATUS) and one.column(Role.STATUS) is not other.column(Role.STATUS) and is_decided.any()
    is_twin = is_twin and one.column(one.source) is other.column(other.source)
    if is_twin and (one.outcomes == other.outcomes)[is_decided].all():
        return bool((one.outcomes == "").sum() > (other.outcomes == "").sum())
    return bool(np.isnan(one.profit).all() and (other.outcomes != "").any())


def _differ(one: Ledger, other: Ledger) -> bool:
    """There is nothing to ask about the same results in units and in money, or about the rounding of odds and rates."""
    results = [each.column(*RESULTS) for each in (one, other)]
    is_in_units = all(each.is_signed for each in results) and bool(results[0].unit) != bool(results[1].unit)
    if is_in_units and (np.sign(zeroed(one.profit)) == np.sign(zeroed(other.profit))).all():
        return False
    (profit, *volumes), (its_profit, *its_volumes) = one.totals(), other.totals()
    rounding = np.nansum(one.slack) if one.source == other.source == Role.ODDS else 0
    rounding += 0.01 * np.nansum(np.abs(one.profit)) * ((one.source == Role.RATE) != (other.source == Role.RATE))
    are_comparable = one.game == other.game and (one.source != Role.ODDS or other.has_outlay)
    return bool(abs(profit - its_profit) > rounding or (are_comparable and not np.allclose(volumes, its_volumes, 1e-3)))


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
        points, unheaded = _by_losses(ledger, unheaded, is_only_check=not agreements)
        surprise += points
    if ledger.source in RESULTS and not is_nameless and not ledger.has_outlay and _is_net_of_flat_stake(ledger):
        unheaded = [at for at in unheaded if at != ledger.column(ledger.source).index]
    claims = {at: guess.surprise for at, guess in enumerate(guesses) if guess.role == Role.UNUSED}
    if surprise - sum(claims.values()) < limit:
        unused = [each for at in claims if at not in ledger.chosen and (each := ledger.table.column(at)).is_numeric]
        surprise += sum(oddities(ledger))
        surprise += sum(excuse(ledger, each, claim, is_proved) for each in unused if (claim := claims[each.index]))
        if ledger.source == Role.BALANCE:
            # Wins and losses under an unknown heading are as likely to be the results as the balance's changes are.
            surprise += (UNHEADED + _CONTRADICTION) * any(each.heading.is_unknown and each.is_signed for each in unused)
        if (not is_proved and (ledger.source not in RESULTS or is_nameless)) or ledger.owes_fees:
            suspects = (each for each in unused if not claims[each.index] and may_be_money(ledger, each))
            surprise += HINTED_CLAIM * len(list(islice(suspects, _MOST_SUSPECTS)))
    return Candidate(surprise, ledger, [] if is_proved else unheaded)


def _by_losses(ledger: Ledger, unheaded: list[int], *, is_only_check: bool) -> tuple[float, list[int]]:
    """That the losses equal what was paid bears out the costs. Gives its points, and the columns still unconfirmed."""
    odds, flaws = _agreement(ledger, np.where(ledger.profit < 0, -positive(ledger.cost), np.nan))
    points = min(flaws - min(odds, _PROOF - 1), 0) * is_only_check
    if ledger.has(Role.OUTLAY) and not ledger.column(Role.OUTLAY).heading.is_plain and not ledger.is_unsigned:
        points += -_MARGIN - HINTED if odds > 0 else _PROOF
    if odds < (_FULL_PROOF if flaws else _PROOF) or not is_only_check:
        return points, unheaded
    # The wins may still be payouts, unless many of them are no more than their stakes.
    is_small = (ledger.profit <= ledger.cost)[(ledger.outcomes == "won") & (ledger.profit > 0)]
    is_net = (
        ledger.game == "bets" and is_small.sum() > max(2, len(is_small) / 3) and not ledger.column(*RESULTS).is_flags
    )
    return points, [at for at in unheaded if ledger.layout[at] in RESULTS and not is_net]


def _is_net_of_flat_stake(ledger: Ledger) -> bool:
    """Nearly all the losses are one sum, and many wins are too small to be payouts of such a stake."""
    losses, wins = -ledger.profit[ledger.profit < 0], ledger.profit[ledger.profit > 0]
    stake = usual(losses) if len(losses) > 4 else math.nan
    return bool(np.sum(losses == stake) > 0.9 * len(losses) and np.sum(wins < stake) > max(2, len(wins) / 10))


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
