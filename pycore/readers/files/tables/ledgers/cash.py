"""Cash games: blinds and hands. A session that lacks either still won or lost its money."""

import re
from functools import cached_property

import numpy as np

from pycore.models.cash.player import BB_A_BUY_IN
from pycore.numerics.arrays import Floats
from pycore.readers.files.lexicon import KINDS
from pycore.readers.files.sheets.grid import row_text
from pycore.readers.files.tables.column import Column
from pycore.readers.files.tables.doubts import say
from pycore.readers.files.tables.ledgers.arithmetic import either, positive, zeroed
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.number_format import NumberFormat
from pycore.readers.files.tables.roles import Role, roles
from pycore.readers.files.tables.rows import Rows
from pycore.readers.log import LEAST_LIVE_BLIND, LIVE_HANDS_PER_HOUR, Labels, Log, Mask
from pycore.readers.values.stakes import omaha_in

# What can only be a stake, with no heading to go by.
LOOKS_LIKE_BLINDS = re.compile(
    r"(?:nl|pl|нл|пло)\D{0,4}\d|\d ?(?:nl|pl|нл|z\b)|^\W?[\d.,]+[kкc]?\W?/\W?[\d.,]+[kкc]?\b(?!/\d{2})", re.IGNORECASE
)
# No form of poker has a spread, in bb/100, outside the first two. Fewer sessions than the third say little of it.
_CALMEST, _WILDEST, _FEWEST = 8, 1500, 5
_HANDS_IN_A_SESSION = 200
# In big blinds.
_SHORTEST_STACK = 15
_USUAL_LIMITS = (2, 4, 5, 10, 16, 20, 25, 30, 40, 50, 100, 200, 400, 500, 600, 1000, 2000)
_WHOLE_NUMBERS = re.compile(r"(?:[a-zа-я]+ ?)?(?:(\d+) ?[/\\-] ?)?(\d+)(?:\.0+)?(?: [^\W\d].*)?", re.IGNORECASE)
_UNITS = {"in_bb": "bb", "in_buy_ins": "bi"}


class CashLedger(Ledger):
    game = "cash"
    offered = Ledger.offered + roles(
        "blinds hands hours rate ev below_ev above_ev with_rakeback rakeback entries reentries rebuy_cost "
        "rebuy_price hands_so_far hours_so_far rakeback_so_far start end pace tables sd"
    )
    marks_of_play = ("hands hours end", "blinds", "buy_in")

    @cached_property
    def stakes(self) -> Column:
        """The column of blinds. With none, a sheet's name or its title may give them for all the rows."""
        if not self.has(Role.BLINDS):
            for caption in self.table.captions:
                name = re.sub(r"\.[a-z]{3,4}$|\b20\d\d\b", "", caption).replace("_", " ")
                if LOOKS_LIKE_BLINDS.search(name) and NumberFormat().stakes(name):
                    return Column(-1, caption, [name] * len(self.table.rows), NumberFormat())
        return self.column(Role.BLINDS)

    @cached_property
    def blinds(self) -> Floats:
        return self.stakes.carried_down(self.stakes.blinds)

    @cached_property
    def _signs(self) -> Labels:
        """Each stake's currency, or `named` for one such as `NL25`."""
        return self.stakes.carried_down(self.stakes.parsed(self.stakes.format.big_blind)[1])

    @property
    def is_per_hand(self) -> bool:
        return "hand_id" in self.column(Role.ID).heading.said and not self.has(Role.HANDS, Role.HOURS)

    @cached_property
    def counted_hands(self) -> Floats:
        return np.ones(len(self.table.rows)) if self.is_per_hand else positive(self.amount(Role.HANDS))

    @cached_property
    def price(self) -> Floats:
        return self.outlay * BB_A_BUY_IN * self.blinds if self.answers.get("buy_ins") == "stacks" else self.outlay

    def worked_out(self) -> dict[Role, Floats]:
        ways = super().worked_out()
        if self.has(Role.RATE) and self.has(Role.HANDS):
            in_bb = self.column(Role.RATE).values * self.counted_hands / 100
            ways[Role.RATE] = in_bb * self.blinds if self.stakes.is_filled else in_bb
        return ways

    def totals(self) -> tuple[float, ...]:
        volumes = (self.amount(Role.HANDS), zeroed(self._hours()), self.amount(Role.RAKEBACK))
        return (*super().totals(), *(round(float(each.sum()), 2) for each in volumes))

    def settle(self, rows: Rows) -> Log:
        if self.answers.get("buy_ins") == "stacks":
            rows.lose(np.isnan(self.blinds), say("left_out.blank", column=self.stakes.name))
        profit, is_casino = super().settle(rows).profit, self.mentions("house")
        if (is_casino.any() and is_casino[rows.kept].all()) or self._tells_of_casino():
            return Log("plain", "", profit)
        hours = np.where(is_casino, np.nan, self._hours())
        blinds, unit = self.blinds, self.column(self.source).unit
        if self.source == Role.RATE:
            unit = "" if self.stakes.is_filled else "bb"
        if unit not in {"bb", "bi", "rate"}:
            blinds, said = self._fit_blinds(rows, profit, either(self.counted_hands, hours * LIVE_HANDS_PER_HOUR))
            unit = _UNITS.get(said, "")
        if self.source == Role.RATE and not unit:
            profit = zeroed(profit * blinds / self.blinds)
        if self.has(Role.HOURS) and not (hours > 0).any():
            rows.notes.append(say("notes.no_hours", column=self.column(Role.HOURS).name))
        elif (unread := np.isnan(hours) & ~is_casino & ~self.column(Role.HOURS).blank & rows.kept).any():
            rows.note("unread_hours", unread, text=rows.first_cell(unread, self.column(Role.HOURS))["text"])
        if self.stakes.is_by_block:
            rows.notes.append(say("notes.stake_by_block"))
        pace = either(self.column(Role.PACE).values, np.where(self._are_live(blinds), LIVE_HANDS_PER_HOUR, np.nan))
        is_timed = np.isnan(self.counted_hands) & (hours > 0)
        hands = np.where(is_timed, hours * positive(pace), np.where(is_casino, np.nan, self.counted_hands))
        profit, sd = zeroed(profit * _in_bb(unit, hands)), self.column(Role.SD)
        return Log(
            self.game,
            "bb" if unit else "",
            profit,
            stake=blinds,
            hands=hands,
            hours=np.where(is_timed, hours, 0.0) if (is_timed & rows.kept).any() else None,
            sd=sd.parsed(sd.format.hours)[0],
            profit_ev=self._adjusted(profit, blinds, hands, unit),
            omaha=self.stakes.labels(omaha_in) if self.stakes.is_filled else None,
            per_hand=self.is_per_hand,
        )

    def stake_signs(self, blinds: Floats) -> tuple[Labels, Mask]:
        """The currency that each stake shows, and those that are named like `NL25` or were settled to be such."""
        is_named = (self._signs == "named") | (blinds < self.blinds)
        return np.where(is_named | (self._signs == ""), self.stakes.heading.currency, self._signs), is_named

    def _tells_of_casino(self) -> bool:
        """In its title or in most rows, where it has neither blinds nor hands."""
        if self.stakes.is_filled or self.has(Role.HANDS):
            return False
        if any(KINDS.mentions(title, "house") for title in (*self.table.captions, row_text(self.table.rows[0]))):
            return True
        wordy = [each.kinds("house") for each in self.table.sample.columns if not each.is_numeric]
        return bool(wordy and np.any(wordy, axis=0).mean() > 0.5)

    def meanings_of_counts(self, rows: Rows) -> list[str]:
        """Under any heading, 1 or 2 are too little to sit down with in a game of $1/$2."""
        known = rows.kept & (self.outlay > 0) & (self.blinds > 0)
        if not known.any():
            return super().meanings_of_counts(rows)
        paid = self.outlay[known]
        are_counts = (paid % 1 == 0) & (paid < _SHORTEST_STACK * np.minimum(self.blinds[known], 1))
        return ["as_written", "stacks"] if are_counts.all() else []

    def _fit_blinds(self, rows: Rows, profit: Floats, hands: Floats) -> tuple[Floats, str]:
        """The blinds and the unit of the results. A stake in bare whole numbers, as `25` or `10/25`, may be cents."""
        column, blinds, is_named = self.stakes, self.blinds, self._signs == "named"
        is_bare = column.carried_down(column.where(_WHOLE_NUMBERS.fullmatch)) & (self._signs == "")
        if is_named.any():
            # Beside NL25 and NL50, `NL25/50` is a session at both.
            is_mixed = is_bare & ((ratios := blinds / blinds[is_named].max()) > 20) & (ratios <= 400)
            firsts = column.labels(lambda text: _WHOLE_NUMBERS.findall(text)[0][0], is_mixed & ~column.blank)
            lower = column.carried_down(np.where(firsts == "", "nan", firsts).astype(np.float64))
            blinds = np.where(is_mixed, (blinds + either(lower, blinds)) / 2 / BB_A_BUY_IN, blinds)
            is_bare &= ~is_mixed
        elif (blinds[rows.kept] % 1 > 0).any():
            is_bare = rows.none
        unit = self.answers.get("unit") or self._unit_by_spread(rows, profit, hands, blinds, is_bare & rows.kept)
        blinds = np.where(is_bare & (unit == "limits"), blinds / BB_A_BUY_IN, blinds)
        return (np.full(len(blinds), np.nan) if unit == "other_money" else blinds), unit

    def _unit_by_spread(self, rows: Rows, profit: Floats, hands: Floats, blinds: Floats, is_bare: Mask) -> str:
        """Results far too calm or too wild for the blinds show that one of the two is in another unit."""
        known, column = (is_bare if is_bare.any() else rows.kept) & (blinds > 0), self.stakes
        if self.source == Role.RATE or not profit[known].any():
            return ""
        scores = profit[known] / blinds[known] / np.sqrt(either(hands, _HANDS_IN_A_SESSION)[known].clip(1) / 100)
        spread, has_hands = float(np.sqrt(np.mean(scores**2))), not np.isnan(hands[known]).all()
        is_enough, are_limits = known.sum() >= _FEWEST, is_bare.any() and np.isin(blinds[known], _USUAL_LIMITS).all()
        words = {"column": column.name, "spread": f"{float(f'{spread:.2g}'):g}"}
        is_usual_in_cents = _CALMEST < spread * BB_A_BUY_IN < _WILDEST / 3 and "bb" not in column.heading.said
        # Nobody sits down with less than two blinds.
        has_witness = has_hands or (self.outlay[known] < 2 * blinds[known]).all()
        if are_limits and is_enough and has_witness and is_usual_in_cents:
            rows.notes.append(say("notes.limits", column=column.name))
            return "limits"
        if spread < _CALMEST and (is_enough or (are_limits and has_hands)):
            answers = ["as_written", *["limits"] * bool(is_bare.any()), "in_buy_ins", "in_bb"]
            return rows.inquiry.ask("unit", say("ask.too_calm", **words), answers, rows.examples(known))
        if spread > _WILDEST and is_enough and has_hands:
            answers = ["as_written", "cents", "in_bb", "other_money"]
            # One mistyped result may be the whole cause.
            wild = rows.none
            wild[known] = np.abs(scores) > _WILDEST
            cells = rows.cells(wild, self.column(self.source)) if 2 * wild.sum() < known.sum() else []
            question = say("ask.too_wild", **words)
            return rows.inquiry.ask("unit", question, answers, rows.examples(wild), cells=cells or None)
        return ""

    def _hours(self) -> Floats:
        """As stated, or from start to end. Of two readings of the dates, the longer makes a night last a month."""
        hours = self.amount(Role.HOURS) if self.has(Role.HOURS_SO_FAR) else self.column(Role.HOURS).hours
        if not self.has(Role.END):
            return hours
        start, end = self.column(Role.START, Role.DATE).moments(), self.column(Role.END).moments()
        days = np.where((start < 1) | (end < 1), (end - start) % 1, end - start)
        days[(days <= 0) | (days > 3)] = np.nan
        return np.where(hours > 0, hours, np.round(24 * np.fmin(days[:, 0], days[:, 1]), 6))

    def _are_live(self, blinds: Floats) -> Mask:
        """Only a live table has a usual pace. Online it depends on the number of tables."""
        is_online = self.stakes.carried_down(self.stakes.kinds("online")) | self.mentions("online")
        is_online |= (self._signs == "named") | (blinds < LEAST_LIVE_BLIND) | (self.column(Role.TABLES).sizes > 1)
        return np.asarray(~is_online | (self.mentions("live") & ~self.mentions("online")))

    def _adjusted(self, profit: Floats, blinds: Floats, hands: Floats, unit: str) -> Floats:
        """The result with all-ins at their equity, in the same unit as the profit."""
        column = self.column(Role.EV, Role.BELOW_EV, Role.ABOVE_EV)
        own_unit = column.unit or (unit if not column.has_currency else "")
        values = column.values * _in_bb(own_unit, hands)
        if bool(own_unit) != bool(unit):
            values = values * blinds if own_unit else values / blinds
        return values if self.has(Role.EV) else profit + (values if self.has(Role.BELOW_EV) else -values)


def _in_bb(unit: str, hands: Floats) -> Floats | float:
    return hands / 100 if unit == "rate" else BB_A_BUY_IN if unit == "bi" else 1
