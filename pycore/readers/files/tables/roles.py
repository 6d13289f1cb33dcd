"""What a column can mean."""

from enum import StrEnum, auto


class Role(StrEnum):
    """The values stand in stored answers, so they never change. `locales/*/files.toml` says what each means."""

    UNUSED = auto()

    # The result, and what it is made of.
    PROFIT = auto()
    GROSS = auto()
    WITH_RAKEBACK = auto()
    MORE_PROFIT = auto()
    LOSS = auto()
    OUTLAY = "buy_in"
    COST = auto()
    PRIZE = auto()
    PAID = auto()
    RECEIVED = auto()
    FEE = auto()
    FEE_RATE = auto()
    YIELD = auto()
    STATUS = auto()
    RUNNING = auto()
    BALANCE = auto()
    OPENING = auto()
    DEPOSIT = auto()
    WITHDRAWAL = auto()

    # Poker.
    REENTRIES = auto()
    ADD_ONS = auto()
    REBUY_COST = auto()
    REBUY_PRICE = auto()
    RAKEBACK = auto()
    BLINDS = auto()
    HANDS = auto()
    HOURS = auto()
    RATE = auto()
    EV = auto()
    BELOW_EV = auto()
    ABOVE_EV = auto()
    ENTRIES = auto()
    RAKE = auto()
    RAKE_WITHIN = auto()
    BOUNTY_COST = auto()

    # Bets.
    ODDS = auto()
    NET_ODDS = auto()
    MULTIPLIER = auto()
    PRICE = auto()
    EXIT_PRICE = auto()
    CONTRACTS = auto()
    TO_WIN = auto()
    TO_RETURN = auto()
    LIABILITY = auto()

    # Running totals of other roles.
    HANDS_SO_FAR = auto()
    HOURS_SO_FAR = auto()
    RAKEBACK_SO_FAR = auto()
    COST_SO_FAR = auto()
    PRIZE_SO_FAR = auto()

    # What describes a record.
    DATE = auto()
    START = auto()
    END = auto()
    CURRENCY = auto()
    PLAYER = auto()
    KIND = auto()
    ID = auto()
    PACE = auto()
    TABLES = auto()
    SD = auto()
    TOURNAMENT = auto()
    ENTRANTS = auto()
    PLACE = auto()
    CLOSING_ODDS = auto()
    BOOSTED_ODDS = auto()
    PICK = auto()
    EACH_WAY = auto()
    TERMS = auto()
    FREE_BET = auto()
    UNIT_VALUE = auto()
    KEPT = auto()
    SOLD = auto()
    SOLD_FOR = auto()
    MARKUP = auto()


def roles(names: str) -> tuple[Role, ...]:
    return tuple(map(Role, names.split()))


SO_FAR = {role: Role(f"{role}_so_far") for role in roles("hands hours rakeback cost prize")}
# Several columns may have one of these.
SHARED = roles("unused more_profit paid received fee rakeback kind")
# These enter no sum, so no two readings differ by them.
DESCRIPTIVE = tuple(Role)[tuple(Role).index(Role.DATE) :]
IN_NO_SUM = {Role.UNUSED, *DESCRIPTIVE}
RESULTS = roles("profit gross with_rakeback more_profit loss")
# Each of these gives the part of the play that is the player's own.
BACKING = roles("kept sold sold_for")
TOTALS = roles("running balance prize_so_far")
# The sums of play, which within a row must be in one currency.
MONEY = RESULTS + roles("prize received buy_in liability cost paid fee rebuy_cost rebuy_price rake bounty_cost")
