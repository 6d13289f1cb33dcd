"""Tournaments, from a summary or a statement, as logs."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pycore.readers.files.lexicon import TOURNAMENT_FORMATS
from pycore.readers.files.rooms.format import finished, record_id
from pycore.readers.log import Log
from pycore.readers.values.numbers import Reading
from pycore.readers.values.prices import Price


class Tournament(NamedTuple):
    number: int
    # Empty where nothing was paid or won.
    currency: str
    # Of one entry, as is the rake.
    price: float
    cost: float
    prize: float
    rake: float = math.nan
    add_ons: float = 0
    entrants: float = math.nan
    date: float = math.nan
    kind: str = "regular"
    player: str = ""
    # Keys of the phrases that say what was assumed.
    notes: tuple[str, ...] = ()


def kind_of(name: str, buy_in: Sequence[Reading] = (), *, has_bounties: bool = False) -> str:
    has_bounties |= bool(Price(tuple(part.value for part in buy_in)).bounty)
    return TOURNAMENT_FORMATS.mentioned(name) or ("knockout" if has_bounties else "regular")


def as_logs(room: str, tournaments: Sequence[Tournament]) -> list[Log]:
    counts = Counter(each.currency for each in tournaments if each.currency)
    usual = max(counts, key=counts.__getitem__, default="")
    by_currency: dict[str, list[Tournament]] = {}
    for each in tournaments:
        by_currency.setdefault(each.currency or usual, []).append(each)
    players = {each.player for each in tournaments}
    return [_as_log(room, currency, group, players) for currency, group in by_currency.items()]


def _as_log(room: str, currency: str, tournaments: Sequence[Tournament], players: set[str]) -> Log:
    def column(name: str, dtype: type = np.float64) -> NDArray[Any]:
        return np.array([getattr(each, name) for each in tournaments], dtype=dtype)

    log = Log(
        "mtt",
        currency,
        np.round(column("prize") - column("cost"), 4),
        stake=np.round(column("price"), 4),
        cost=np.round(column("cost"), 4),
        add_ons=column("add_ons") if column("add_ons").any() else None,
        rake=column("rake"),
        entrants=column("entrants"),
        dates=column("date"),
        ids=np.array([record_id(room, each.number) for each in tournaments], dtype=np.int64),
        kinds=column("kind", object),
        players=column("player", object),
    )
    return finished(log, room, players, Counter(note for each in tournaments for note in each.notes))
