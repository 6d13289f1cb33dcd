"""The role of each column: by the player's word, by a known format, or by the best score. Rivals become a doubt."""

from collections.abc import Sequence

from pycore.locales import Phrase
from pycore.numerics.work import Work
from pycore.readers.files.sheets.grid import shortened
from pycore.readers.files.tables.column import letter
from pycore.readers.files.tables.doubts import Doubt, Inquiry, Joined, Option, Settings, say
from pycore.readers.files.tables.formats import Format
from pycore.readers.files.tables.games import game_by_kinds
from pycore.readers.files.tables.ledgers.arithmetic import TOPICS_OF_ARITHMETIC
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.makeup import columns_of_deal, pay_alone
from pycore.readers.files.tables.roles import BACKING, IN_NO_SUM, MONEY, RESULTS, SHARED, TOTALS, Role, roles
from pycore.readers.files.tables.scoring import Candidate, Terms, best_readings
from pycore.readers.files.tables.table import Table

# Stands for a column that the player says is not there.
NO_COLUMN = "-"
# A «stake» is the blinds in a cash game, and what was paid in any other.
_NAMED = {role.value: (role,) for role in Role} | {"stake": (Role.BLINDS, Role.OUTLAY)}
# Of handicaps and totals, and of bets between friends.
_USUAL_ODDS = (("1.91", "−110"), ("2.00", "+100"))


def choose_ledger(table: Table, known: type[Format] | None, settings: Settings, inquiry: Inquiry) -> Work[Ledger]:
    given, barred = _given(table, settings, inquiry)
    given = {at: (role,) for at, role in pay_alone(table, inquiry).items()} | given
    if table.has_formula:
        barred |= {*RESULTS, *TOTALS, *BACKING, Role.UNIT_VALUE}
        # A sum that the player has put on top of a result would be counted twice.
        given = {at: own for at, own in given.items() if own[0] not in {*barred, Role.PAID, Role.RECEIVED}}
        # The profit is settled, so there is nothing to guess or to ask about unknown headings.
        unknown = (each.index for each in table.sample.columns if each.heading.is_unknown and each.is_numeric)
        given = dict.fromkeys(unknown, (Role.UNUSED,)) | given | {len(table.names) - 1: (Role.PROFIT,)}
    taken = {role for own in given.values() for role in own if role not in SHARED}
    if Role.PRIZE in taken and Role.PROFIT not in taken:  # a payout is chosen in place of a profit
        barred |= {*RESULTS}
    declared = known.roles(table.names) if known else {each.index: Role.UNUSED for each in columns_of_deal(table)}
    fixed = {at: (role,) for at, role in declared.items() if role not in taken | barred} | given
    if known:
        barred |= {*MONEY, *TOTALS, *roles("odds net_odds price to_win to_return status entries fee_rate")}
        barred |= {Role.REENTRIES, Role.ADD_ONS}
    game = settings.game or (known.game if known else "") or game_by_kinds(table, inquiry)
    game = game or ("bets" if inquiry.answers.get("flat_odds") else "")
    answers = {topic: answer for topic, answer in inquiry.answers.items() if topic.startswith(TOPICS_OF_ARITHMETIC)}
    terms = Terms(game, fixed, set(given), barred, answers)
    best, *rivals = yield from best_readings((table.pooled or table).sample, terms)
    _doubt(table, [best, *rivals], inquiry)
    return type(best.ledger)(table, best.ledger.layout, inquiry.answers, set(given))


def role_name(role: Role, game: str) -> Phrase:
    return say(f"role.{role}.{game}" if role in {Role.OUTLAY, Role.PRIZE} else f"role.{role}")


def _given(table: Table, settings: Settings, inquiry: Inquiry) -> tuple[dict[int, tuple[Role, ...]], set[Role]]:
    """The roles that the player has given, in answers or in the inputs for columns, and those that no column has."""
    said = [(topic, answer) for topic, answer in inquiry.answers.items() if answer in _NAMED]
    given: dict[int, tuple[Role, ...]] = {}
    barred: set[Role] = set()
    for column, name in [*said, *((column, name) for name, column in settings.columns.items() if column)]:
        if column == NO_COLUMN:
            barred |= {*_NAMED[name]}
            given = {at: own for at, own in given.items() if own != _NAMED[name]}
        elif (index := table.find(column)) is not None:
            # The latest word takes a role from any column that had it.
            rivals = [at for at, own in given.items() if own == _NAMED[name] and own[0] not in SHARED]
            given |= dict.fromkeys(rivals, (Role.UNUSED,)) | {index: _NAMED[name]}
        elif (column, name) not in said:
            question = say("no_such_column", name=shortened(column), known=", ".join(table.labels))
            inquiry.insist(f"{name}_column", question, {label: label for label in table.labels})
    return given, barred


def _doubt(table: Table, readings: Sequence[Candidate], inquiry: Inquiry) -> None:
    """Offers each reading by the columns in which it differs from the others, or which nothing vouches for."""
    best, layouts = readings[0], [each.ledger.layout for each in readings]
    if best.ledger.ways and len(readings) == 1 and not best.unconfirmed:
        return
    unsure = {at for each in readings for at in each.unconfirmed}
    unsure |= {at for at, own in enumerate(zip(*layouts, strict=True)) if len({*own}) > 1 and {*own} - IN_NO_SUM}
    options: list[Option] = []
    for ledger in (each.ledger for each in readings if each.ledger.ways):
        own = {at: ledger.layout[at] for at in sorted(unsure)}
        named = [at for at in own if own[at] != Role.UNUSED] or list(own)
        said = [(table.sample.column(at).name, role_name(own[at], ledger.game)) for at in named]
        label = Joined([say("is_role", column=column, role=role) for column, role in said])
        by_roles = inquiry.option(label, {letter(at): role for at, role in own.items()})
        option = by_roles if own else Option(say(f"game.{ledger.game}"), "game", ledger.game)
        options += [option] * all(option.value != each.value for each in options)
    basis, known = best.ledger.column(best.ledger.source), shortened(", ".join(table.labels), 300)
    is_headed = basis.heading.roles or "odds" in basis.heading.said
    is_unknown = not best.ledger.ways or (basis.index in best.unconfirmed and not is_headed)
    if is_unknown and table.grid.separator == " " and len(table.lengths) > 1 and table.lengths[-1] > 4:
        # Lines of prose make no columns to choose from.
        inquiry.doubts.append(Doubt(say("unread_notes"), [], refuses="profit_column"))
    elif not best.ledger.ways and {"won", "lost"} <= {*best.ledger.outcomes}:
        prices = [inquiry.remedy("odds", {"flat_odds": line}, odds=odds, american=line) for odds, line in _USUAL_ODDS]
        inquiry.doubts.append(Doubt(say("ask.no_odds"), prices, refuses="profit_column"))
    elif not best.ledger.ways and best.ledger.has(Role.PRIZE):
        inquiry.doubts.append(Doubt(say("no_costs"), [], refuses="profit_column"))
    elif not best.ledger.ways:
        inquiry.doubts.append(Doubt(say("no_results", known=known), [], refuses="profit_column"))
    elif is_unknown:
        inquiry.doubts.append(Doubt(say("ask.profit", known=known), options, refuses="profit_column"))
    else:
        inquiry.doubts.append(Doubt(say("ask.readings" if len(options) > 1 else "ask.reading"), options))
