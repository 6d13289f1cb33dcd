"""Which game a table's columns speak for."""

import re
from collections.abc import Collection

import numpy as np

from pycore.readers.files.lexicon import KINDS, kind_of
from pycore.readers.files.tables.column import Column
from pycore.readers.files.tables.doubts import Inquiry, say
from pycore.readers.files.tables.looks import (
    are_lengths,
    are_moneylines,
    are_multipliers_of_spins,
    are_stakes,
    are_yields,
    fits,
)
from pycore.readers.files.tables.roles import Role
from pycore.readers.files.tables.table import Table

_OF_BETS_ALONE = {"push", "sold", "half_won", "half_lost"}
# As many headings as one column outweighs, if it can be of only one game.
_DECISIVE = 4
_KINDS_TRIED = 1000
_MATCH = re.compile(r"(\D+) (?:[-–—@]|vs?\.?) (\D+)")


def game_by_kinds(table: Table, inquiry: Inquiry) -> str:
    """By a column that names the game, or by the buy-in and the multiplier that only a spin has together."""
    for column in table.sample.columns:
        if column.is_numeric or "method" in column.heading.said:
            continue
        if column.share(kind_of) > (0 if Role.KIND in column.heading.roles else 0.8):
            kinds = [str(cell) for cell in table.column(column.index).distinct[:_KINDS_TRIED]]
            games = sorted(set(map(kind_of, kinds)) & {"cash", "mtt"})
            if len(games) > 1:
                return inquiry.insist("game", say("ask.game"), {game: say(f"game.{game}") for game in games}, kinds)
            if games and not any(map(_is_headed_as_odds, table.sample.columns)):
                return games[0]
    has_buy_in = any("buy_in" in column.heading.said for column in table.sample.columns)
    return "mtt" if has_buy_in and any(map(are_multipliers_of_spins, table.sample.columns)) else ""


def _is_headed_as_odds(column: Column) -> bool:
    """A spin has a multiplier too."""
    return column.heading.roles[:1] == (Role.ODDS,) and "multiplier" not in column.heading.said


def spoken_for(column: Column) -> tuple[Collection[str], int]:
    """The games that a column speaks for, and for how many headings that counts."""
    heading = column.heading
    # Odds and blinds can be nothing else.
    for role, game in ((Role.ODDS, "bets"), (Role.BLINDS, "cash")):
        may_be_outlay = Role.OUTLAY in heading.roles and column.is_numeric
        if heading.roles[:1] == (role,) and heading.is_plain and not may_be_outlay and fits(role, column):
            return [game], _DECISIVE
    if are_yields(column):
        return ["bets"], 1
    # Few sessions of cash end with nothing, but most tournaments do.
    if "cash_out" in heading.said and np.sum(column.values == 0) > max(5, 0.6 * len(column.codes)):
        return ["mtt", "bets"], 1
    if "price" in heading.said and column.has_losses and are_moneylines(column):
        return ["bets"], _DECISIVE
    if "price" in heading.said and 0 < column.sizes.max() < 1 and not column.has_currency:  # that of a contract
        return ["bets"], 2
    leaves_room = heading.is_unknown or heading.roles[:1] == (Role.KIND,) or Role.STATUS in heading.roles
    if leaves_room and not column.is_numeric and (told := _told_by_words(column)):
        return told
    is_belied = heading.roles == (Role.RATE,) and not fits(Role.RATE, column)
    is_belied |= "stakes" in heading.said and column.is_signed
    return (games := games_of(column)), bool(games and column.is_filled and not is_belied)


def _told_by_words(column: Column) -> tuple[Collection[str], int] | None:
    outcomes = {*column.outcomes} if Role.STATUS in column.heading.roles else set()
    has_terms = column.heading.roles == (Role.KIND,) and (column.kinds("free_bet") | column.kinds("each_way")).any()
    if column.heading.is_unknown and _are_matches(column):
        return ["bets"], 1
    if has_terms or outcomes & _OF_BETS_ALONE:
        # A session of poker may be «cashed out» too.
        return ["bets"], 1 if "sold" in outcomes else _DECISIVE
    # «NL25» is a stake, where «5/2» might be odds.
    are_named = are_stakes(column) and column.share(column.parsed(column.format.big_blind)[1] == "named") > 0.7
    return (["cash"], 1) if are_named or (column.heading.is_unknown and are_lengths(column)) else None


def _are_matches(column: Column) -> bool:
    """A team plays now at home and now away, as no part of a tournament's name does."""
    matches = [found for cell in column.distinct if (found := _MATCH.fullmatch(str(cell)[:100]))]
    at_home, away = ({found[side] for found in matches} for side in (1, 2))
    return len(matches) > 0.8 * len(column.distinct) and not at_home.isdisjoint(away)


def games_of(column: Column) -> frozenset[str]:
    return column.heading.games or frozenset(["bets"] if KINDS.mentions(column.name, "betting") else [])
