"""Pasted tables as people write them, and what the report says of them."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pycore import InputError, calculate
from pycore.calculators.slots.pay_table import PayTable
from tests.support.any_input import check_answer
from tests.support.reports import opening_of, text_of

FIELD = PayTable.fields["table"]


def words(inputs):
    return text_of(calculate("pay-table", inputs, "en"))


def chances(text, lang):
    table = FIELD.read(text, lang)
    return {row.payout: row.weight / table.total for row in table.rows}


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "0 0.75\n2.5 0.25"),
        ("ru", "0 0,75\r\n2,5 0,25\r\n"),
        ("ru", "0 75 %\nх2,5 25 %"),
        ("en", "0x: 3/4\n2.5x: 1 in 4"),
        ("ru", "0 — 3 из 4\n2,5 — 1 из 4"),
        ("en", "0 75.0\n2.5 25"),
        ("en", "Pays,Chance\n0,0.75\n2.5,2.5e-1"),
        ("ru", '"Выплата";"Исходов"\n"0";"3 000 000"\n"2,5";"1 000 000"\nИтого;4 000 000'),
        ("en", "Hand\tPays\tWays\nNothing\t0\t3,000\n3 of a kind\t2.5\t1,000\nTotal\t\t4,000"),
        ("en", "| Pays | Ways |\n|---|---|\n| 0 | 3 |\n| 2.5 | 1 |"),
        ("en", "Nothing 0 3\nTwo pair: 2.5 1"),
        ("en", "0 3\n2.5 1".encode("utf-16")),
    ],
)
def test_ways_of_writing_one_table(lang, text):
    assert chances(text, lang) == pytest.approx({0: 0.75, 2.5: 0.25})


def test_percentages_without_their_sign_and_grouped_digits():
    assert chances("0 99,5\n50 000 0,5", "ru") == pytest.approx({0: 0.995, 50_000: 0.005})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 48%\n0 50%", "sum to 98%, and they must sum to 100%. If the rest are losses, add the line “0 2%”"),
        ("2 48%\n5 52%", "its losing line is missing"),
        ("1 500\n2 80\n0 0", "its losing line is missing"),
        ("0.5 300\n2 200\n5 50\n20 10", "would return 179% of the stakes"),
        ("10 18\n0 19", "divide them by the stake"),
        ("2 0.48", "add the line “0 52%”"),
        ("2 55%\n0 50%", "sum to 105%"),
        ("2 0.55\n0 0.5", "sums to 1.05"),
        ("2 0\n0 0", "sum to 0%"),
        ("Pays Chance", "no payouts"),
        ("0 1\n\n2", "Line 3 (“2”) could not be read"),
        ("800 0.001 0.8", "just two numbers"),
        ("800\t493\t0.8", "just two numbers"),
        ("$5 0.5\n0 0.5", "payout in stakes"),
        ("2 500 100", "unclear where the payout ends"),
        ("1 18\n-1 19", "line 2 is negative"),
        ("Win 1 18\nLose -1 19", "line 2 is negative"),
        ("2 -5\n0 6", "count on line 1"),
        ("2 1/0", "division by zero"),
        ("2000000 1", "over the limit"),
        ("1 1\n" * 5001, "more than 5000 lines"),
        ("1 " * 100_000, "could not be read"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_table_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError) as refusal:
        calculate("pay-table", {"table": text}, "en")
    assert refusal.value.field == "table"
    assert message in str(refusal.value)


def test_a_number_that_russian_can_read_two_ways_is_asked_about():
    with pytest.raises(InputError, match="Строка 2: «1,500»"):
        calculate("pay-table", {"table": "0 9\n1,500 1"}, "ru")


@pytest.mark.parametrize("lang", ["ru", "en"])
@pytest.mark.parametrize(
    "text", ["0 87.875\n1.125 12.125", "0 2/3\n1,500 1 in 3", "0 0.875\n100 0.125", "5 1,250\n0 7"]
)
def test_a_link_reads_the_same_in_both_languages(text, lang):
    table = FIELD.read(text, "en")
    assert FIELD.read(FIELD.link(table), lang) == table


def test_the_report_says_how_a_table_was_read():
    assert "read as counts, 98 in all" in words({"table": "2 48\n0 50"})
    assert "sum to 99.995%" in words({"table": "2 0.47995\n0 0.52"})
    assert "returns over 100%" in words({"table": "2 52\n0 48"})
    assert "returns over 100%" not in words({"table": "2 48\n0 50", "cashback_pct": 5})


def test_equal_rtp_and_unlike_spread():
    red, number = (calculate("pay-table", {"game": game}).values for game in ("roulette-red", "roulette-number"))
    assert [red["rtp"], number["rtp"]] == pytest.approx([36 / 37] * 2)
    assert [red["variance"], number["variance"]] == pytest.approx([4 * 18 * 19 / 37**2, 36**3 / 37**2])
    assert number["survive"] < 0.6 < 0.99 < red["survive"]
    assert number["expected_loss"] < red["expected_loss"] < red["planned_loss"] == pytest.approx(500 / 37)


def test_a_losing_game_is_called_losing_and_a_winning_one_gets_a_bankroll():
    poker = {"game": "jacks-or-better-9-6", "stake": "$5"}
    assert "This is a losing game: it takes 0.456% of every stake on average" in words(poker)
    assert "for good at a 1% risk takes $36,283" in words(poker | {"cashback_pct": 1})


def test_past_the_work_limit_the_figures_say_that_they_are_approximate():
    for rounds, kind in ((200, "exact"), (20_000, "approximate")):
        methods = {figure.name: figure.method.kind for figure in calculate("pay-table", {"rounds": rounds}).figures}
        assert [methods[name] for name in ("survive", "turnover", "expected_loss", "rtp")] == [kind] * 3 + ["exact"]


def test_a_balance_in_money_is_so_many_stakes():
    in_stakes = calculate("pay-table", {"game": "roulette-red", "bankroll": 3, "rounds": 20}).values
    for money in ({"balance": 0.3}, {"bankroll": "$0.30"}):
        inputs = {"game": "roulette-red", "stake": "$0.1", "rounds": 20} | money
        assert calculate("pay-table", inputs, "en").values == in_stakes
        assert "that $0.30 lasts" in words(inputs)


@pytest.mark.parametrize(
    ("inputs", "field"),
    [
        ({"balance": 200}, "stake"),
        ({"bankroll": "$200"}, "bankroll"),
        ({"balance": 4, "stake": 5}, "balance"),
        ({"balance": 200, "stake": 5, "bankroll": 200}, "bankroll"),
    ],
)
def test_a_balance_that_gives_no_one_count_of_stakes_is_refused(inputs, field):
    with pytest.raises(InputError) as refusal:
        calculate("pay-table", inputs)
    assert refusal.value.field == field


def test_the_opening_is_of_a_player_who_stops():
    table, law = {0: Fraction(1, 2), Fraction(1, 2): Fraction(1, 4), 3: Fraction(1, 4)}, {Fraction(5, 2): Fraction(1)}
    for _ in range(12):
        after = Counter()
        for (balance, chance), (payout, own) in product(law.items(), table.items()):
            after[balance - 1 + payout] += chance * own * (balance >= 1)
        law = after
    report = calculate("pay-table", {"table": "0 2\n0.5 1\n3 1", "bankroll": 2.5, "rounds": 12}, "en")
    assert report.values["ahead_stopping"] == pytest.approx(float(sum(p for x, p in law.items() if x > 2.5)), rel=1e-9)
    assert opening_of(report) == ["survive", "ahead_stopping", "expected_loss", "rtp", "lasting"]


payouts = st.sampled_from([0, 1e-9, 1, 1.000000001, 1e6]) | st.floats(0, 3) | st.floats(0, 1e6)
weights = st.sampled_from([1, 10**12, 10**23]) | st.integers(1, 1000)


@settings(max_examples=30)
@given(
    rows=st.lists(st.tuples(payouts, weights), min_size=1, max_size=5),
    bankroll=st.sampled_from([1, 2.5, 100, 10**9]),
    rounds=st.sampled_from([1, 2, 50, 3000, 100_000]),
    cashback=st.sampled_from([0, 0.37, 100]),
)
def test_any_table_gives_finite_values(rows, bankroll, rounds, cashback):
    # Enough losses to keep the return within what is accepted.
    losses = max(1, round(sum((payout - 1.4) * weight for payout, weight in rows) / 1.4))
    table = "\n".join(f"{payout!r};{weight}" for payout, weight in [*rows, (0, losses)])
    inputs = {"table": table, "bankroll": bankroll, "rounds": rounds, "cashback_pct": cashback}
    check_answer("pay-table", inputs)


def test_stopping_never_makes_a_hopeless_profit_likelier():
    values = calculate("pay-table", {"game": "roulette-red", "bankroll": 2700, "rounds": 100_000}, "en").values
    assert 0 < values["ahead_stopping"] <= values["ahead"] < 1e-16
