"""From tournament results to a schedule, and from spins to their calculator."""

import math

import numpy as np

from pycore.calculators.records._case import say
from pycore.calculators.records._plan import MOST_ROWS, Plan
from pycore.calculators.tournaments._schedule import MOST_MONTHS
from pycore.calculators.tournaments._tournament import KINDS, MOST_ENTRANTS, MOST_ENTRIES
from pycore.locales import Phrase
from pycore.models.records import rates
from pycore.models.records.groups import bands, finest_groups
from pycore.models.tournaments.spins import likeliest_room, room_table
from pycore.numerics.arrays import Floats
from pycore.readers.log import Log
from pycore.report.money import Money
from pycore.report.quantities import Amount, Percent

_USUAL_FIELD, _USUAL_RAKE, _USUAL_PAID = 500, 0.1, 0.15
# A sit-and-go pays about a third of its table.
_LARGEST_TABLE, _TABLE_PAID = 10, 0.3
# No payout table can give every ROI. These stay clear of its limits, the second as a share of cashing every time.
_LOWEST_ROI, _MOST_CASHES = -0.7, 0.7
_HIGHEST_ROI = 9.99
_MONTHS_IN_A_YEAR = 12


def plan_tournaments(plan: Plan) -> None:
    log = plan.case.log
    if log.stake is None or log.cost is None:
        return
    paid = (log.stake > 0) & (log.cost > 0)
    if not paid.all():
        plan.notes.append(say("onward.freerolls", count=Amount(int((~paid).sum()))))
    if log.add_ons is not None and log.add_ons.any():
        plan.notes.append(say("onward.add_ons"))
    is_spin = np.zeros_like(paid) if log.kinds is None else log.kinds == "spin"
    # Rakeback is paid in lumps, so it is spread over all the buy-ins.
    rakeback = 0.0 if log.rakeback is None else max(float(log.rakeback.sum() / np.nansum(log.cost)), 0)
    plan.notes.append(say("onward.tournament_rakeback" if rakeback else "onward.no_rakeback"))
    parts = [(_schedule, log.only(paid & ~is_spin)), (_spins, log.only(paid & is_spin))]
    for carry, part in sorted(parts, key=lambda each: -len(each[1].profit)):
        if len(part.profit):
            carry(plan, part, rakeback)


def _columns(log: Log) -> tuple[Floats, Floats]:
    assert log.stake is not None
    assert log.cost is not None
    return log.stake, log.cost


def _rake_terms(log: Log, rakeback: float, usual: float) -> dict[str, float]:
    prices, rake = _columns(log)[0], usual
    if log.rake is not None and (known := ~np.isnan(log.rake)).any():
        rake = float(log.rake[known].sum() / prices[known].sum())
    return {"rake_pct": round(100 * rake, 1), "rakeback_pct": round(100 * min(rakeback / rake, 1), 1) if rake else 0}


def _schedule(plan: Plan, log: Log, rakeback: float) -> None:
    (prices, costs), count = _columns(log), len(log.profit)
    fields = np.full(count, np.nan) if log.entrants is None else np.where(log.entrants >= 2, log.entrants, np.nan)
    known = np.sort(fields[~np.isnan(fields)])
    usual = float(known[len(known) // 2]) if len(known) else _USUAL_FIELD
    if len(known) < count:
        plan.warnings.append(say("onward.no_field", field=Amount(usual), count=Amount(count - len(known))))
    fields = np.minimum(np.where(np.isnan(fields), usual, fields), MOST_ENTRANTS)
    kinds = np.zeros(count)
    for number, kind in enumerate(KINDS if log.kinds is not None else ()):
        kinds[log.kinds == kind] = number
    ways = [
        *((np.round(prices, 6), kinds, bands(fields, width)) for width in (10**0.5, 10)),
        *((bands(prices, ratio), kinds, bands(fields, width)) for ratio, width in ((1.5, 10), (2, 30), (4, 30))),
        *((bands(prices, ratio), kinds) for ratio in (4, 30, 1e30)),
    ]
    overall, entries = rates.roi(log.profit, costs), round(log.entries)
    if overall.value > _HIGHEST_ROI:
        plan.warnings.append(say("onward.out_of_range"))
        return
    sample = {"sample_tournaments": plan.sample(entries)}
    # A longer record is played in the same proportions.
    scale = min(1, (MOST_ENTRIES - MOST_ROWS) / entries) if entries else 1
    rows = []
    for members in finest_groups(ways, MOST_ROWS):
        kind, field = KINDS[int(kinds[members[0]])], round(float(np.median(fields[members])))
        rows.append(_row(plan, log.only(members), kind, field, overall, rakeback, scale))
    if not (months := plan.case.months):
        plan.notes.append(say("onward.a_year"))
    months = max(round((months or _MONTHS_IN_A_YEAR) * scale, 1), 1)
    plan.inputs["mtt-schedule"] = {"tournaments": rows, "months": min(months, MOST_MONTHS), **sample}
    plan.notes.append(say("onward.structure" if log.rake is not None else "onward.structure_and_rake"))

    # As further entries, add-ons would understate the swings, since they all ride on one finish.
    price = rates.typical_stake(costs / log.entries_of_each)
    plan.inputs["mtt"] = {
        "roi_pct": round(100 * overall.value, 1),
        "tournaments": min(entries, MOST_ENTRIES),
        "buy_in": plan.sum(price),
        "field": min(int(usual), MOST_ENTRANTS),
        "kind": KINDS[int(np.bincount(kinds.astype(np.intp), costs).argmax())],
        **_rake_terms(log, rakeback, _USUAL_RAKE),
        **sample,
    }
    if prices.max() > 1.01 * prices.min():
        plan.notes.append(say("onward.buy_in", price=Money(price, log.currency)))


def _row(
    plan: Plan, log: Log, kind: str, field: int, overall: rates.Rate, rakeback: float, scale: float
) -> dict[str, object]:
    costs = _columns(log)[1]
    entries, terms = log.entries, _rake_terms(log, rakeback, _USUAL_RAKE)
    price = float(costs.sum()) / entries
    paid = max(_TABLE_PAID if field <= _LARGEST_TABLE else _USUAL_PAID, 1 / field)
    # A record with no deep run in it understates the spread, which in a typical table grows about so with the field.
    error = max(overall.sd or 0, field**0.28) / math.sqrt(entries)
    highest = _MOST_CASHES * (1 - terms["rake_pct"] / 100) / (math.ceil(paid * field - 1e-9) / field) - 1
    label = Phrase(f"mtt-schedule.label.{kind}", buy_in=Money(round(price, 2), log.currency))
    name = say("onward.groups.tournaments", label=label, field=Amount(field))
    own = float(log.profit.sum() / costs.sum())
    roi = plan.group_rate(name, entries, (own, overall.value), error, (_LOWEST_ROI, highest))
    row = {"buy_in": plan.sum(price), "count": max(round(entries * scale), 1), "roi_pct": round(100 * roi, 1)}
    return row | {"field": field, "kind": kind, "paid_pct": round(100 * paid, 3), **terms}


def _spins(plan: Plan, log: Log, rakeback: float) -> None:
    prices, costs = _columns(log)
    prizes = (log.profit + costs) / prices
    room = likeliest_room(prizes)
    table, games = room_table(room), len(prizes)
    win = min(max(table.win_chance_if_paid(float(np.mean(prizes > 0.01))), 0.01), 0.99)
    plan.inputs["spins"] = {
        "room": room,
        "buy_in": plan.sum(rates.typical_stake(prices)),
        "win_pct": round(100 * win, 2),
        "games": min(games, MOST_ENTRIES),
        "rakeback_pct": round(100 * min(rakeback / table.rake, 1), 1),
        "sample_games": plan.sample(games),
    }
    plan.notes.append(say("onward.spins_from", win=Percent(win), room=Phrase(f"spins.fields.room.options.{room}")))
