"""From cash results to the variance calculator and the ladder."""

import math
from dataclasses import replace

import numpy as np

from pycore.calculators.records._case import say
from pycore.calculators.records._plan import Plan
from pycore.models.cash.player import BB_A_BUY_IN
from pycore.models.cash.presets import TYPICAL_SD, preset_sd
from pycore.models.records import rates
from pycore.numerics.arrays import Floats
from pycore.readers.log import Log
from pycore.report.money import Money
from pycore.report.quantities import Amount

_MOST_STAKES = 12
_BUY_INS_IN_A_BANKROLL = 40
# In hands an hour. One table online deals 60 or more.
_FASTEST_LIVE = 50
# A bankroll for as few hands as a short log has would last a few evenings.
_SHORTEST_PLAN = 10_000
_LATEST = 0.2
_FEWEST_HANDS, _MOST_MONTHLY_HANDS = 100, 10_000_000


def plan_cash(plan: Plan) -> None:
    log = plan.case.measured
    assert log.hands is not None
    won, played = _won(plan), max(round(float(log.hands.sum())), _FEWEST_HANDS)
    rakeback = _rakeback(plan, log.hands)
    winrate = 100 * float(won.sum() / log.hands.sum()) + rakeback
    game, table = _game_and_table(log, log.hands)
    sd = _sd(plan, preset_sd(game, table))
    shared: dict[str, object] = {"winrate": round(winrate, 2), "sd": round(sd, 1)}
    ahead = max(played, _SHORTEST_PLAN)
    cash = plan.inputs["cash"] = shared | {"hands": ahead, "sample_hands": played, "game": game, "table": table}
    ruin = shared | {"sample_hands": played}
    if log.stake is not None and (log.stake > 0).all():
        groups = rates.by_stake(log.stake, log.profit, log.hands, won, most=50)
        groups.sort(key=lambda group: -group.volume)
        blind = max(groups[0].highest, 0 if log.is_summary else _latest_blind(log.stake, log.hands))
        cash["blinds"] = ruin["big_blind"] = plan.sum(blind)
        if len(groups) > 1:
            plan.notes.append(say("onward.main_stake", blind=_blind(plan, blind)))
        bankroll = _BUY_INS_IN_A_BANKROLL * BB_A_BUY_IN * blind
        stakes = [
            _stake(plan, group, rakeback, winrate, sd)
            for group in sorted(groups[:_MOST_STAKES], key=lambda group: group.highest)
            if group.volume
        ]
        ladder = {"stakes": stakes, "bankroll": plan.sum(bankroll), "sample_hands": played, "table": table}
        plan.inputs["stake-ladder"] = ladder | _monthly_hands(plan, played)
        plan.notes.append(say("onward.ladder", bankroll=_blind(plan, bankroll), count=Amount(_BUY_INS_IN_A_BANKROLL)))
    else:
        plan.notes.append(say("onward.no_blinds"))
    plan.inputs |= {"winrate": shared | {"hands": played}, "ruin-winrate": ruin}
    if log.all_ins is not None:
        from pycore.calculators.records._hands import refine

        refine(plan, played, sd, preset_sd(game, table))


def _latest_blind(blinds: Floats, hands: Floats) -> float:
    """That of most of the latest hands. Someone who has moved up needs a bankroll for the stake they play now."""
    is_late = np.cumsum(hands) > (1 - _LATEST) * hands.sum()
    stakes, numbers = np.unique(blinds[is_late], return_inverse=True)
    return float(stakes[np.bincount(numbers, hands[is_late]).argmax()])


def _game_and_table(log: Log, hands: Floats) -> tuple[str, str]:
    """Those in which most of the hands were played. Only live players count hours instead of hands."""
    names = np.full(len(hands), "") if log.omaha is None else log.omaha
    game = max(TYPICAL_SD, key=lambda game: float(hands[names == game.replace("nlh", "")].sum()))
    timed = 0.0 if log.hours is None else float(hands[(log.hours > 0) & (hands <= _FASTEST_LIVE * log.hours)].sum())
    return game, "live" if timed > hands.sum() / 2 else "6-max"


def _sd(plan: Plan, typical: float) -> float:
    """A few calm sessions must not shrink the bankroll, so until there are enough the typical one is the least."""
    own = plan.case.rate.sd
    if own is not None and (plan.case.is_enough or own >= typical):
        return own
    plan.notes.append(say("onward.no_sd", sd=Amount(typical)))
    return typical


def _won(plan: Plan) -> Floats:
    """In big blinds, with all-ins at their equity wherever the file has that."""
    log = plan.case.measured
    real, adjusted = log.profit_bb, None if log.profit_ev is None else log.in_bb(log.profit_ev)
    assert real is not None
    if adjusted is None or np.isnan(adjusted).all():
        return real
    plan.notes.append(say("onward.adjusted"))
    return np.where(np.isnan(adjusted), real, adjusted)


def _rakeback(plan: Plan, hands: Floats) -> float:
    """In bb/100. It is paid in lumps, so it is spread over all the hands by their stakes."""
    paid, stakes = plan.case.log.rakeback, plan.case.measured.stake
    if paid is None or not paid.sum():
        plan.notes.append(say("onward.no_rakeback"))
        return 0
    if stakes is None or not (stakes > 0).all() or plan.case.log.currency == "bb":
        plan.notes.append(say("onward.rakeback_left_out"))
        return 0
    rate = 100 * float(paid.sum() / (hands @ stakes))
    plan.notes.append(say("onward.cash_rakeback", rate=Amount(rate, 2)))
    return rate


def _stake(plan: Plan, group: rates.StakeGroup, rakeback: float, overall: float, sd: float) -> dict[str, object]:
    own = 100 * group.won / group.volume + rakeback
    rate = plan.group_rate(
        _blind(plan, group.highest), group.volume, (own, overall), sd / math.sqrt(group.volume / 100)
    )
    return {"blinds": plan.sum(group.highest), "winrate": round(rate, 2), "sd": round(sd, 1)}


def _monthly_hands(plan: Plan, played: int) -> dict[str, object]:
    if not (months := replace(plan.case, log=plan.case.measured).months):
        plan.notes.append(say("onward.no_dates"))
        return {}
    return {"monthly_hands": min(max(round(played / months), _FEWEST_HANDS), _MOST_MONTHLY_HANDS)}


def _blind(plan: Plan, amount: float) -> Money:
    return Money(amount, plan.currency or plan.case.log.currency.replace("bb", ""))
