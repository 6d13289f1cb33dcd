"""A session's odds on each of our stand-in slots, since the reader's own publishes no table."""

from typing import NamedTuple

from pycore.locales import Argument, Phrase, Phrases
from pycore.models.slots.bonus_slots import STAND_INS, stand_in_payouts
from pycore.models.slots.pay_table import Game
from pycore.numerics.walk import absorption
from pycore.numerics.walk.capped_total import capped_total
from pycore.numerics.work import Work, in_turn, stepwise
from pycore.report.blocks import Table
from pycore.report.money import Money
from pycore.report.quantities import Amount, Chance

say = Phrases("slots")

MOST_SPINS = 20_000


class Odds(NamedTuple):
    """`ahead` and `median` are for every spin played. Sums are in spins."""

    label: Phrase
    ahead: float
    median: float
    lasts: float | None


@stepwise
def odds_across_slots(rtp: float, spins: int, held: float | None) -> Work[list[Odds]]:
    def odds(name: str) -> Work[Odds]:
        game = Game(stand_in_payouts(name, rtp))
        rounds = game.rounds(spins)
        total = yield from capped_total.steps(rounds)
        share = absorption.WORK_LIMIT / len(STAND_INS)
        lasts = (yield from absorption.session.steps(rounds, held, limit=share)).survival.chance if held else None
        label = Phrase(f"bonus.slots.{name}", sd=Amount(game.payouts.sd, 1))
        return Odds(label, total.above_zero, total.law.quantile(0.5), lasts)

    return in_turn.steps([odds(name) for name in STAND_INS])


def range_table(found: list[Odds], price: Money) -> Table:
    columns = [Phrase("bonus.slots.heading"), say("range.ahead"), say("range.median"), say("range.lasts")]
    rows: list[list[Argument]] = [
        [each.label, Chance(each.ahead), price.times(each.median, signed=True), Chance(each.lasts)] for each in found
    ]
    shown = len(columns) - (found[0].lasts is None)
    return Table("range", say("range.title"), columns[:shown], [row[:shown] for row in rows], note=say("range.note"))
