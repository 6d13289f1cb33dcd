"""How a reader's tables were read: in a line above the answer, or on one screen while anything is in doubt."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pycore.calculators.records._case import say
from pycore.calculators.records._replies import total_of
from pycore.locales import Argument, Phrase
from pycore.readers.files.sheets.grid import shortened, texts_of
from pycore.readers.files.tables.choosing import role_name
from pycore.readers.files.tables.column import letter
from pycore.readers.files.tables.doubts import Doubt, Joined
from pycore.readers.files.tables.headings import SCALES
from pycore.readers.files.tables.ledgers.bet_arithmetic import PRICES
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.reading import Reading
from pycore.readers.files.tables.records import Records
from pycore.readers.files.tables.roles import RESULTS, Role, roles
from pycore.readers.files.tables.table import FORMULA
from pycore.report.blocks import Answer, Ask, Block, Boxes, Note, Reply, Roles, RolesRow
from pycore.report.money import Money
from pycore.report.quantities import Amount

_ROWS_SHOWN = 3
_MOST_TABLES, _MOST_BOXES = 5, 6
# In a table with more columns than this, the unused ones wait in a fold.
_MOST_UNFOLDED = 8
# Giving a column one of these has the table read as another game.
_OF_OTHER_GAMES = roles("blinds hands hours odds rake")
_USUAL = roles("unused profit buy_in prize odds status paid received fee reentries blinds hands hours balance date")
_ADDED, _TAKEN_OFF = roles("received more_profit"), roles("loss fee fee_rate")
_COSTS, _COUNTS = roles("buy_in rake bounty_cost paid rebuy_cost"), roles("entries reentries add_ons")


def summary(records: Records) -> Iterator[Note]:
    """Such as "Profit is Prize − Buy-in. 212 rows counted, 4 open"."""
    if readings := records.by_headings[:_MOST_TABLES]:
        formulas = {(text := _formula(each)).text("en"): text for each in readings}
        waiting = sum(row.reason.key == "files.left_out.open" for row in records.log.left_out)
        counts = {"count": Amount(len(records.log.profit)), "open": Amount(waiting)}
        counted = say("read.with_open" if waiting else "read.counted", **counts)
        yield Note(say("read.line", formula=Joined(list(formulas.values()), " "), counted=counted))


def _formula(reading: Reading) -> Phrase:
    ledger, source = reading.ledger, reading.ledger.source
    if reading.formula:
        return say("read.own_formula", formula=reading.formula.spelled(ledger.table).rstrip("."))
    if reading.known and not ledger.chosen:
        return say("read.known", name=reading.known.name)
    name, flat = ledger.column(source, Role.PRIZE_SO_FAR).name, Amount(ledger.flat_stake, 2)
    if source == Role.ODDS:
        names = {
            "odds": ledger.column(*PRICES).name if ledger.has(*PRICES) else ledger.answers["flat_odds"],
            "outcome": ledger.column(Role.STATUS).name,
        }
        stake = ledger.column(Role.OUTLAY, Role.COST, Role.CONTRACTS, Role.TO_WIN, Role.TO_RETURN)
        return (
            say("read.by_odds", stake=stake.name, **names)
            if stake.is_filled
            else say("read.flat_odds", stake=flat, **names)
        )
    if source in {Role.MULTIPLIER, Role.EXIT_PRICE, Role.YIELD, Role.RATE}:
        return say(f"read.by_{source}", column=name)
    if source == Role.BALANCE and ledger.has(Role.RAKEBACK) and ledger.balance.has_rakeback:
        rakeback = ledger.column(Role.RAKEBACK, Role.RAKEBACK_SO_FAR).name
        return say("read.changes_less_rakeback", column=name, rakeback=rakeback)
    if source not in {*RESULTS, Role.PRIZE}:
        return say("read.changes", column=name)
    added = _ADDED if source == Role.PRIZE else (Role.MORE_PROFIT,)
    taken = (*(roles("cost cost_so_far") if ledger.has(Role.COST) else _COSTS), *_TAKEN_OFF)
    taken = {Role.PRIZE: taken, Role.GROSS: _TAKEN_OFF, Role.WITH_RAKEBACK: (Role.RAKEBACK,)}.get(source, (Role.LOSS,))
    terms: list[Argument] = [name, *(f"+ {each.name}" for each in ledger.columns(*added))]
    if source == Role.PRIZE and not ledger.has(Role.OUTLAY, Role.COST):
        terms += ["−", flat]
    terms += [f"− {each.name}" for each in ledger.columns(*taken)]
    if source in RESULTS and not ledger.has(Role.PRIZE):
        on_top = (each for each in ledger.columns(Role.RECEIVED, Role.PAID) if each.index in ledger.chosen)
        terms += [f"{'−' if ledger.layout[each.index] == Role.PAID else '+'} {each.name}" for each in on_top]
    counts = ", ".join(each.name for each in ledger.columns(*_COUNTS))
    if len(terms) == 1:
        return say("read.column", column=name)
    # A heading may end in a point, as «руб.» does, and so does the sentence.
    formula = Joined([*terms[:-1], last.rstrip(".") if isinstance(last := terms[-1], str) else last], " ")
    if counts and source == Role.PRIZE and not ledger.has(Role.COST):
        return say("read.with_entries", formula=formula, column=counts)
    return say("read.sum", formula=formula)


def screen(records: Records, *, named: bool) -> Iterator[Block]:
    """Every doubt at once, each reply with the total that it leads to, and under them the reading as it stands."""
    doubts = records.open_doubts
    asks = [_ask(doubt) for doubt in doubts if doubt.options]
    # A doubt with nothing to choose from only says why there is no total.
    yield Answer(say("screen.title") if asks else doubts[0].text, "warning")
    yield from asks
    yield from corrections(records, named=named)
    yield from tables(records, named=named)
    firsts = [doubt.options[0] for doubt in doubts if doubt.options]
    if len(firsts) == len(doubts) > 1 and all(option.setting == "answers" for option in firsts):
        accepted = ";".join(option.value for option in firsts)
        yield Ask(
            say("screen.all_at_once"), [], [Reply(say("screen.accept"), "answers", accepted, total_of(records.log))]
        )


def _ask(doubt: Doubt) -> Ask:
    return Ask(doubt.text, doubt.examples, [Reply(*option) for option in doubt.options], doubt.chosen)


def answered(records: Records) -> Iterator[Ask]:
    return (_ask(doubt) for doubt in records.doubts if doubt.chosen)


def corrections(records: Records, *, named: bool) -> Iterator[Boxes]:
    """The cells that the reader has corrected, and the first few that are in doubt."""
    boxes, is_asked = list[tuple[Phrase, Reply]](), bool(records.open_doubts)
    for reading in records.readings:
        room = max(_MOST_BOXES - sum(not reply.label for _, reply in boxes), 0) if is_asked else 0
        telling = sorted({*reading.ledger.telling, *(reading.formula.columns.values() if reading.formula else ())})
        for cell in reading.corrections.offered(reading.cells_in_doubt, room, telling):
            title = say(
                "screen.sale" if cell.is_sale else "screen.cell", line=str(cell.place), column=cell.column, row=cell.row
            )
            reply = Reply(*reading.inquiry.option(cell.typed, {cell.topic: ""}))
            boxes.append((Phrase("files.in_table", table=reading.table.name, text=title) if named else title, reply))
    if boxes:
        yield Boxes(say("screen.correct" if is_asked else "screen.corrected"), boxes)


def tables(records: Records, *, named: bool) -> Iterator[Roles]:
    for reading in records.by_headings[:_MOST_TABLES]:
        ledger, table, inquiry = reading.ledger, reading.table, reading.inquiry
        part = next(each for each in records.joining.parts if each.table is table)
        counted = [] if part.rows is None else part.rows[:1000].tolist()
        shown = _telling(ledger, counted)
        lines = [counted[at] for at in shown] or list(range(min(_ROWS_SHOWN, len(table.rows))))
        cells = [[*texts_of(table.rows[line]), *[""] * len(table.names)] for line in lines]
        used, unused = list[RolesRow](), list[RolesRow]()
        for column, own in zip(table.sample.columns, ledger.layout, strict=True):
            is_idle = own == Role.UNUSED and len(ledger.layout) > _MOST_UNFOLDED and bool(ledger.ways)
            if (column.is_filled or table.names[column.index]) and column.name != FORMULA:
                (unused if is_idle else used).append(_row(reading, column.index, cells))
        units = [
            "as_written",
            *SCALES,
            *(["in_bb", "in_buy_ins", "limits", "other_money"] if ledger.game == "cash" else []),
        ]
        units.sort(key=lambda unit: unit != inquiry.answers.get("unit"))
        lacks_odds = ledger.has(Role.STATUS) and ledger.source in {Role.UNUSED, Role.ODDS} and not ledger.has(*PRICES)
        lacks_odds |= "flat_odds" in inquiry.answers
        title = say(f"read_as.{part.log.game}")
        yield Roles(
            Phrase("files.in_table", table=table.name, text=title) if named else title,
            [str(table.places[line]) for line in lines],
            used,
            unused,
            [Money(round(float(part.log.profit[at]), 8) + 0.0, part.currencies[at], signed=True) for at in shown],
            say(
                "screen.total",
                count=Amount(len(part)),
                total=total_of(replace(part.log, currency=records.log.currency)),
            ),
            [Reply(*inquiry.option(Phrase(f"files.answer.{unit}"), {"unit": unit})) for unit in units],
            [
                (say(f"screen.{topic}"), Reply(*inquiry.option(inquiry.answers.get(topic, ""), {topic: ""})))
                for topic in ["flat_stake", *["flat_odds"] * lacks_odds, "line"]
            ],
            Reply(*inquiry.option(inquiry.answers.get("formula", ""), {"formula": ""})),
        )


def _row(reading: Reading, index: int, lines: list[list[str]]) -> RolesRow:
    ledger, option = reading.ledger, reading.inquiry.option
    offered = dict.fromkeys([*ledger.offered, *_OF_OTHER_GAMES])
    usual = dict.fromkeys([ledger.layout[index], *(role for role in _USUAL if role in offered)])
    replies = (
        [Reply(*option(role_name(role, ledger.game), {letter(index): role})) for role in each]
        for each in (usual, [role for role in offered if role not in usual])
    )
    cells = [shortened(line[index], 20) for line in lines]
    return RolesRow(letter(index), shortened(reading.table.names[index]), cells, *replies)


def _telling(ledger: Ledger, rows: list[int]) -> list[int]:
    """The first records, but with a win and one for each sum that most rows lack, such as a rebuy."""
    if not rows:
        return []
    rare = [column.sizes for column in ledger.columns(*roles("paid received reentries prize"))]
    chosen = [0, *(int(np.argmax(values[rows] > 0)) for values in (*rare, ledger.profit))]
    return sorted(list(dict.fromkeys([*chosen, *range(min(len(rows), _ROWS_SHOWN))]))[:_ROWS_SHOWN])
