import pytest

from pycore.readers.files.rooms.summaries import summary
from tests.support.logs import sample
from tests.support.rooms import notes, only_log, opened, reasons, refusal


def gg(ending, buy_in="$9+$1", name="Evening", number=1):
    return f"""Tournament #{number}, {name}, Hold'em No Limit
Buy-in: {buy_in}
1,200 Players
Total Prize Pool: $10,800
Tournament started 2025/03/01 18:00:00
{ending}
"""


def stars(ending, buy_in="$9.00/$1.00 USD", number=1, first="$27.00 (75%)"):
    return f"""PokerStars Tournament #{number}, No Limit Hold'em
Buy-In: {buy_in}
4 players
Total Prize Pool: $36.00 USD
Tournament started 2025/03/01 18:00:00 ET

  1: Ann (a) (Korea (South)), {first}
  2: Bob [2] (Chile), $9.00 (25%)
  3: Bob (Chile),
  4: Eve (Peru), still playing

{ending}
"""


def winamax(ending, buy_in="4€ + 5€ + 1€", played="1h"):
    return f"""Winamax Poker - Tournament summary : Night (late)(55)
Player : Ann
Buy-In : {buy_in}
Registered players : 90
Tournament started 2025/03/01 18:00:00 UTC
You played {played}
{ending}
"""


def poker888(buy_in, ending):
    return f"***** Cassava Tournament Summary *****\nTournament ID: 9\nBuy-In: {buy_in}\nAnn finished 2/50{ending}\n"


@pytest.mark.parametrize(
    ("name", "currency", "count", "cost", "profit", "kinds"),
    [
        ("pokercraft.zip", "$", 3, 40, 2442.6, {"regular", "knockout"}),
        ("more/gg-spins.txt", "$", 5, 8.25, 0.75, {"spin"}),
        ("more/gg-flip-entries.txt", "$", 3, 32, -11.5, {"regular"}),
        ("more/stars-summaries.txt", "$", 3, 28, 16.16, {"regular", "spin", "knockout"}),
        ("more/winamax-summaries.txt", "€", 3, 37, -22, {"regular", "spin"}),
        ("more/888-summaries.txt", "$", 3, 33.5, 30.7, {"regular"}),
    ],
)
def test_samples_count_once_when_given_twice(name, currency, count, cost, profit, kinds):
    sources = opened(sample(name), sample(name))
    (log,) = sources.logs
    assert (log.game, log.currency, len(set(log.ids)), set(log.kinds)) == ("mtt", currency, count, kinds)
    assert (log.cost.sum(), log.profit.sum()) == pytest.approx((cost, profit))
    assert (log.entrants >= 3).all()
    assert reasons(sources) == ["aside.repeat"]


@pytest.mark.parametrize(
    ("text", "cost", "prize", "noted"),
    [
        (gg("You made 2 re-entries and received a total of $1,234.5."), 30, 1234.5, []),
        (gg("You received a total of $55 Entry."), 10, 55, ["notes.tickets"]),
        (gg("You made 1 re-entries and received a total of 0 chips."), 20, 0, []),
        (gg("9th : Hero, $4 + 25,000 chips\nYou have advanced to Day2."), 10, 4, ["notes.advances"]),
        (gg("You received a total of $0.", "¥100+¥10"), 110, 0, []),
        (gg("You received a total of $2.", "Free"), 0, 2, []),
        (stars("You finished in 1st place."), 10, 27, []),
        (stars("You finished in 3rd place."), 20, 9, []),
        (stars("You finished in 1st place.\nYou made 2 rebuys and 1 addons for a total of USD 27.00."), 37, 27, []),
        (stars("You finished in 1st place.", "$9/$5/$1 USD"), 15, 27, ["warning.no_bounties"]),
        (stars("You finished in 1st place.\nYou collected 2 bounties for a total of $10.", "$9/$5/$1"), 15, 37, []),
        (stars("You finished the tournament (eliminated at hand #5)."), 10, 0, []),
        (
            stars(
                "You finished in 1st place.",
                "$9.00/$1.00 USD\nTarget Tournament #2 Buy-In: $25.00/2.00 USD",
                first="(qualified for the target tournament)",
            ),
            10,
            27,
            ["notes.tickets"],
        ),
        (winamax("You finished in 2nd place\nYou won 20.50€ + Bounty 7.25€").encode("cp1252"), 10, 27.75, []),
        (winamax("You finished in 2nd place\nYou won Ticket 50€"), 10, 50, ["notes.tickets"]),
        (winamax("You finished in 80th place", played="5min") + winamax("You finished in 9th place"), 20, 0, []),
        (poker888("20 $ + 1,50 $", " and won 1 234,50 $"), 21.5, 1234.5, []),
        (poker888("Бесплатно", " and won $3"), 0, 3, []),
    ],
)
def test_cost_and_prize(text, cost, prize, noted):
    log = only_log(text)
    assert (log.cost.tolist(), log.profit.tolist(), notes(log)) == ([cost], [prize - cost], noted)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (gg(""), "left_out.unfinished"),
        (gg("You received a total of a watch."), "left_out.no_prize"),
        (gg("You received a total of $5.", "¥100+¥10"), "left_out.two_currencies"),
        (stars("You finished in 4th place."), "left_out.unfinished"),
        (stars("You finished in 1st place.", first="Sunday ticket"), "left_out.no_prize"),
        (stars("You finished in 1st place.", "100 FPP"), "left_out.no_price"),
        (stars("You finished in 1st place.", "8500/1500"), "aside.play_money"),
        (winamax("You finished in ... place"), "left_out.unfinished"),
        (winamax("You finished in 1st place", "Ticket uniquement"), "left_out.no_price"),
    ],
)
def test_what_cannot_be_counted_is_named(text, reason):
    assert refusal(text) == reason


def test_a_summary_that_marks_nobody_belongs_to_the_owner_of_the_others():
    log = only_log(stars("", number=2), "Dear player,\n\n" + stars("You finished in 2nd place."))
    assert (log.profit.tolist(), log.players) == ([-11, -11], None)


def test_alone_it_offers_every_entrant():
    log = only_log(stars(""))
    assert dict(zip(log.players, log.profit, strict=True)) == {"Ann (a)": 17, "Bob": -11}


def test_the_fuller_of_two_summaries_counts():
    early, late = gg("You received a total of $0."), gg("You made 1 re-entries and received a total of $50.")
    assert only_log(early, late).profit.tolist() == only_log(late, early).profit.tolist() == [30]


def test_a_table_whose_rows_name_tournaments_stays_a_table():
    sources = opened("Name,Buy-in,Prize\nTournament #1,10,0\nTournament #2,10,30\n")
    assert (sources.logs, len(sources.sheets[0].rows)) == ([], 3)


def test_a_damaged_summary_lends_nothing_to_the_one_before():
    spin = gg("1st : Hero, $3\nYou finished in 1st place.", "$1")
    sources = opened(spin + gg("You received a total of $90.", number=2).replace("Buy-in", ""))
    assert (sources.logs[0].profit.tolist(), reasons(sources)) == ([2], ["left_out.no_price"])


@pytest.mark.parametrize("prize", ["$1.500", "$1.2.3", "$5, $12.50.25"])
def test_a_sum_with_stray_marks_is_not_cut_short(prize):
    assert refusal(gg(f"You received a total of {prize}.")) == "left_out.no_prize"


def test_limit(monkeypatch):
    monkeypatch.setattr(summary, "MAX_TOURNAMENTS", 2)
    texts = [gg("You received a total of $0.", number=number) for number in (1, 2, 3)]
    assert len(only_log(*texts[:2]).profit) == 2
    assert refusal(*texts) == "too_many_tournaments"


@pytest.mark.parametrize(
    ("text", "add_ons"),
    [
        (stars("You finished in 1st place.\nYou made 2 rebuys and 1 addons for a total of USD 27.00."), [27]),
        (stars("You finished in 1st place.\nYou made 1 re-entries for a total of USD 10.00."), None),
        (gg("You made 2 re-entries and received a total of $50."), None),
    ],
)
def test_rebuys_at_one_seat_are_told_from_new_entries(text, add_ons):
    (log,) = opened(text).logs
    assert (None if log.add_ons is None else log.add_ons.tolist()) == add_ons
