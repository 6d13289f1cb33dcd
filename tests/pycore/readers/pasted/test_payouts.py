from pathlib import Path
from random import Random

import pytest

from pycore import calculate
from pycore.errors import UnreadableError
from pycore.fields.payouts import PayoutsField
from pycore.readers.pasted.payouts import read_payouts
from tests.support.slips import with_slips

SCOOP = (Path(__file__).parents[3] / "reference" / "samples" / "payouts-scoop.txt").read_text(encoding="utf-8")
BANDS = [(1, 1, 1246.5), (2, 2, 800), (3, 5, 54.25)]


def test_a_real_lobby_table():
    table = read_payouts(SCOOP)
    assert (table.bands[-1].last, table.currency) == (2415, "$")
    assert table.total == pytest.approx(1_688_300, abs=15)


@pytest.mark.parametrize(
    "text",
    [
        "1 1246.5\n2 800\n3-5 54.25",
        "1st\t$1,246.50\r\n2nd\t$800.00\r\n3rd - 5th\t$54.25\r\n",
        "Место;Приз\n1;1 246,50 €\n2;800 €\n3–5;54,25 €\n\nИтого;2 209,25 €",
        "1-е место: 1246,5 руб.\n2-е место: 800 руб.\n3—5 места: по 54,25 руб.",
        "#3 to 5 £54.25 each\n#2 £800\n#1 £1.246,50",
        "1. $1,246.50 (56.4%)\n2. $800 (36.2%)\n3-5. $54.25 (2.5%)",
        '"1","1,246.50"\n"2","800"\n"3-5","54.25"',
        "Paid places: 5\nPlace\nPrize\n1\n$1,246.50\n2\n$800\n3-5\n$54.25",
        "From\tTo\tPrize\n1\t1\t$1,246.50\n2\t2\t$800\n3\t5\t$54.25",
        "1\n1\n$1,246.50\n2\n2\n$800\n3\n5\n$54.25",
        "2031 Main Event\nWinner: ace7, $1,246.50\nRunner-up: 2pair, $800\n3rd-5th: $54.25",
        "sep=,\nPlayer,Place,Prize\nace7,1,1246.50\nb;c,2,800\nothers,3-5,54.25",
        "1st $1,246.50, 2nd $800, 3rd-5th $54.25",
        "Place\t1\t2\t3-5\nPrize\t$1,246.50\t$800\t$54.25",
        "Rank\tBounty\tPrize\n1\t$300\t$1,246.50\n2\t$90\t$800\n3-5\t$10\t$54.25",
        "1\t$1,246.50\t$1,246.50\n2\t$800\t$800\n3-5\t$162.75\t$54.25",
        "1 $1,246.50 + $310 in bounties\n2 $800 + $20 in bounties\n3-5 $54.25",
        "1: a (US), $1,246.50\n2: b (DE), $800\n3-5: c (UK), $54.25\n6: d4 (FR),\n7: e (PL),",
        "1 - 1 246,50\n2 - 800\n3-5 - 54,25",
    ],
)
def test_spellings_of_one_table(text):
    assert read_payouts(text).bands == BANDS


@pytest.mark.parametrize(
    ("text", "first"), [("1 $1,246\n2 $800", 1246), ("1 1.246 €\n2 800 €", 1246), ("1 $1,250K\n2 $600K", 1_250_000)]
)
def test_three_digits_after_a_mark_are_thousands(text, first):
    assert read_payouts(text).bands[0].prize == first


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Prizes", "holds no places"),
        ("1 $10\n3 $5", "Place 2 is missing before line 2"),
        ("1-2 $10\n2 $5", "gives place 2 a second time"),
        ("1 $10\n2-3 $12", "total for a range"),
        ("1 50%\n2 30%", "about 80% of the pool"),
        ("1 $50\n2 30%", "all in money, or all in percent"),
        ("From To Prize\n1 1 $90\n2 3 $50\n3 4 $29", "gives place 3 a second time"),
        ("1 $100 $70\n2 $60 $10", "several numbers that could be the prize"),
        ("Place\tChips\n1\t90,000\n2\t40,000", "not prizes"),
        ("Places paid: 9\n1 $10\n2 $5", "ends at place 2"),
        ("1 $100\n2 Ticket", "Give a ticket as its value"),
        ("1 $100\n2 $50 + ticket", "Give a ticket as its value"),
        ("1 $100\n2 2+ 050 $", "could not be read"),
        ("1 41 bb\n2 18 bb", "has no prize"),
        ("1 $10\n2 €5", "currenc"),
        ("1 $10\n2-200000 $5", "within 1 to 100000"),
        ("1 $10\n42", "Line 2"),
        pytest.param("1\n" * 30_001, "more than 30000 lines", id="too long"),
    ],
)
def test_a_bad_table_names_its_fault(text, says):
    with pytest.raises(UnreadableError) as refused:
        read_payouts(text)
    assert says in refused.value.reason.text("en")


@pytest.mark.parametrize("text", ["1 500 ₽\n2 300 ₽", "2 300 ₽\n1 500 ₽", "500 ₽\n300 ₽"])
def test_a_place_is_not_taken_for_the_thousands_of_its_prize(text):
    assert read_payouts(text).bands == [(1, 1, 500), (2, 2, 300)]


@pytest.mark.parametrize("text", ["1 $1.250M\n2 $600K", "1 1,250 млн ₽\n2 600 тыс. ₽", "$1,250,000\n$600,000"])
def test_three_digits_before_a_multiplier_are_decimals(text):
    assert read_payouts(text).bands == [(1, 1, 1_250_000), (2, 2, 600_000)]


@pytest.mark.parametrize(
    "text", ["1st 50%\n2nd-3rd 25%", "Место;Доля, %\n1;50\n2-3;25", "1 50%\n2-3 50%", "50%\n25%\n25%", "50/25/25"]
)
def test_percentages_share_out_the_pool(text):
    values = calculate(
        "mtt", {"buy_in": 11, "rake_pct": 10, "field": 20, "roi_pct": 0, "tournaments": 1, "payouts": text}
    ).values
    assert [values[name] for name in ("places", "first_prize", "min_cash")] == pytest.approx([3, 99, 49.5])


@pytest.mark.parametrize("text", [SCOOP, "1 1.125 BTC\n2 0.5 BTC", "1 75.750%\n2-3 12.125%"], ids=lambda text: text[:9])
def test_a_link_holds_the_same_table(text):
    field = PayoutsField()
    table = field.read(text, "en")
    assert field.read(field.link(table), "ru") == table


def random_bands(random):
    bands, last, cents = [], 0, random.randrange(10**4, 10**9)
    for size in [1, *sorted(random.choices([1, 1, 1, 2, 3, 9, 450], k=random.randrange(2, 9)))]:
        bands.append((last + 1, last + size, cents / 100))
        last, cents = last + size, int(cents * random.uniform(0.5, 0.95))
    return bands


def printed(bands, random):
    """In one of the ways that lobbies have."""
    money = random.choice(
        [
            lambda prize: f"${prize:,.2f}",
            lambda prize: f"{prize:.2f} USD",
            lambda prize: f"{prize:,.2f} ₽".replace(",", "\u00a0").replace(".", ","),
            lambda prize: f"€{prize:_.2f}".replace(".", ",").replace("_", "."),
        ]
    )
    gap = random.choice(["\t", " ", ";", " | ", "\n"])
    joint, ending = random.choice(["-", " - ", "–", " to ", None]), random.choice(["", "th", " место"])
    name = random.choice([[], ["player7"], ["4bet_king (Peru)"]]) if joint else []
    lines = [random.choice(["", "Payouts", "Выплаты", "Prize pool: $1,000"])]
    for first, last, prize in bands:
        places = [f"{first}{joint}{last}{ending}" if last > first else f"{first}{ending}"] if joint else [first, last]
        lines.append(gap.join(map(str, [*places, *name, money(prize)])))
    return random.choice(["\n", "\r\n", "\n\n"]).join(lines)


@pytest.mark.slow
def test_a_random_table_is_read_as_it_was_printed():
    random = Random(1)
    for _ in range(400):
        bands = random_bands(random)
        text = printed(bands, random)
        assert read_payouts(text).bands == bands, text


@pytest.mark.slow
@pytest.mark.parametrize("shift", [-1, 1], ids=["overlap", "gap"])
def test_a_random_table_whose_places_do_not_run_on_is_refused(shift):
    random = Random(2)
    for _ in range(200):
        bands = random_bands(random)
        at = random.randrange(2, len(bands))
        bands[at:] = [(first + shift, last + shift, prize) for first, last, prize in bands[at:]]
        with pytest.raises(UnreadableError):
            read_payouts(printed(bands, random))


def test_any_slip_gives_a_sound_table_or_a_message():
    random, field = Random(3), PayoutsField()
    for _ in range(1500):
        text = with_slips(printed(random_bands(random), random), random)
        try:
            table = field.read(text, "en")
        except UnreadableError as error:
            assert error.reason.text("en") != error.reason.text("ru")  # noqa: PT017
        else:
            assert [band.first for band in table.bands] == [1, *(band.last + 1 for band in table.bands[:-1])]
            assert all(band.prize > 0 for band in table.bands)
            assert field.read(field.link(table), "ru") == table, text
