"""Return tables as pages print them. Tables of two columns are in the calculator's tests."""

from random import Random

import pytest

from pycore.errors import UnreadableError
from pycore.fields.pay_table import PayTableField
from tests.support.slips import with_slips

FIELD = PayTableField()
NAMES = ["Three 7s", "4 of a kind", "Total 7", "2 вишни", "Bar", "Flush", "Any 2 bells"]


def rtp(text, lang="en"):
    table = FIELD.read(text, lang)
    return sum(row.payout * row.weight for row in table.rows) / table.total


@pytest.mark.parametrize(
    "text",
    [
        "Win\t\tPays\tWays\t\tProbability\nBig\t10\t5\t\t0.05\nSmall\t2\t20\t0.2\nNothing\t0\t75\t\t0.75",
        "Исход;Выплата;Вероятность;Отдача\nТри семёрки;10;5%;50%\n2 вишни;2;20%;40%\nНичего;;75%;0%",
        "Catches Probability Pays Return\n0 0.75 0 0\n1 0.20 10 0.40\n2 0.05 50 0.50\ntotal 1 0.90",
        "Event\tPays\tProbability\tReturn\nBig\t9\t0.05\t0.45\nSmall\t1\t0.20\t0.20\nLoser\t-1\t0.75\t-0.75",
        "Big 9 to 1 5%\nSmall 1 to 1 20%\nLoss 0 75%",
        "Win\tPays\tOdds\tReturn\nBig\t10\t1 in 20\t0.50\nSmall\t2\t1 in 5\t0.40\n0 75%",
        "Chance\tPays\n0.05\t10\n0.2\t2\n0.75\t0",
        "Hits\tPays\tProbability\n0\t0\t0.75\n1\t2\t0.2\n2\t10\t0.05",
        "0\t0\t0.75\n1\t2\t0.2\n2\t10\t0.05",
        "10 5,\n2 20,\n0 75",
        "Catch 2 10 5\nCatch 1 2 20\nOther 0 75",
        "Total 12 10 5\nTotal 7 2 20\nOther 0 75\nTotal 100\nHouse edge 10%",
    ],
)
def test_tables_that_return_nine_tenths(text):
    assert rtp(text) == pytest.approx(0.9)


def test_a_jackpots_rounded_chance_is_taken_from_its_return():
    text = "Jackpot\t20000\t0.000025\t0.490000\nPair\t2\t0.200000\t0.400000\nNothing\t0\t0.799976\t0.000000"
    assert rtp(text) == pytest.approx(0.89, abs=1e-6)


@pytest.mark.parametrize(
    "text",
    [
        "Symbol\t1 coin\t2 coins\t3 coins\nSevens\t100\t200\t1000\nBars\t20\t40\t60\nCherry\t2\t4\t6",
        "Symbol\t3\t4\t5\nAce\t5\t20\t100\nKing\t4\t15\t80",
        "Sevens 1000 3000\nCherry 2 6",
        "Wild 50 200\nAce 10 40\nKing 5 45\nCherry 0.5 2\nNothing 0 0",
        "250 4000\n50 250\n25 125\n9 45",
        "Catch\tPays\n0\t0\n1\t0\n2\t2\n3\t61",
        "Hits Pays\n0 3\n4 5\n5 100",
        "Jackpot 4,250\nSevens 1,000",
        "Sevens 100\nBars 20\nCherry 2",
    ],
)
def test_pays_alone_are_never_read_as_chances(text):
    with pytest.raises(UnreadableError) as refused:
        FIELD.read(text, "en")
    assert refused.value.reason.key == "pay-table.errors.no_chances"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Win\tPays\tChance\tReturn\nBig\t12\t0.05\t0.50\nSmall\t2\t0.20\t0.40\nNone\t0\t0.75\t0", "not the return"),
        ("Win\tPays\tWays\tChance\nBig\t10\t9\t0.050\nSmall\t2\t20\t0.200\nNone\t0\t75\t0.750", "does not agree"),
        ("Big 10 5\nSmall 2 20\nTotal 8000", "larger total"),
        ("Big 10 8 0.05\nSmall 2 3 0.2\nNone 0 0 0.75", "which column holds the payouts"),
    ],
)
def test_columns_that_contradict_each_other_are_refused(text, says):
    with pytest.raises(UnreadableError) as refused:
        FIELD.read(text, "en")
    assert says in refused.value.reason.text("en")


def random_table(random):
    """Its text, with the columns in any order, and its RTP."""
    total = random.randrange(20_000, 10**8)
    pays = sorted(random.sample([2, 3, 4, 6, 9, 25, 50, 200, 800], random.randrange(2, 8)), reverse=True)
    rows = [
        (name, pay, int(total * random.uniform(0.7, 1.1) / len(pays) / pay))
        for name, pay in zip(NAMES, pays, strict=False)
    ]
    rows.append(("Nothing", 0, total - sum(ways for _, _, ways in rows)))
    share = random.choice(["{:.8f}".format, "{:.6%}".format])
    cells = {
        "Pays": lambda pay, _: str(pay),
        "Combinations": lambda _, ways: f"{ways:,}",
        "Probability": lambda _, ways: share(ways / total),
        "Return": lambda pay, ways: share(pay * ways / total),
    }
    columns = ["Pays", *random.choice([["Combinations"], ["Probability"], ["Combinations", "Probability"]])]
    columns += ["Return"] * random.randrange(2)
    if len(columns) > 2:
        random.shuffle(columns)
    lines = [
        ["Outcome", *columns],
        *([name, *(cells[each](pay, ways) for each in columns)] for name, pay, ways in rows),
    ]
    gap = random.choice(["\t", " ", " | ", ";", "\n"])
    text = random.choice(["", "Pay table 2\n"]) + "\n".join(gap.join(line) for line in lines)
    return text, sum(pay * ways for _, pay, ways in rows) / total


@pytest.mark.slow
def test_a_random_table_keeps_its_rtp():
    random = Random(1)
    for _ in range(300):
        text, expected = random_table(random)
        assert rtp(text) == pytest.approx(expected, abs=1e-5), text


def test_any_slip_gives_a_sound_table_or_a_message():
    random = Random(2)
    for _ in range(800):
        text = with_slips(random_table(random)[0], random)
        try:
            table = FIELD.read(text, random.choice(["en", "ru"]))
        except UnreadableError as error:
            assert error.reason.text("en") != error.reason.text("ru")  # noqa: PT017
        else:
            assert all(row.payout >= 0 and row.weight >= 0 for row in table.rows)
            assert FIELD.link(FIELD.read(FIELD.link(table), "ru")) == FIELD.link(table), text
