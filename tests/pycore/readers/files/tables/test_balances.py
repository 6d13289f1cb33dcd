"""Logs that keep a balance beside their results, or in place of them."""

import pytest

from tests.pycore.readers.files.tables.test_accounting import dated, open_questions, settled, shown
from tests.support.reports import text_of


def log_with_balance(*, has_results=True, is_paid_in=True, has_rakeback=True):
    """Twelve sessions that lose 60 and earn 30 of rakeback, with a subtotal after the first six."""
    balance, rows = 600, [["Дата", "Где", "Руки", "Чё вышло", "РБ", "БР"]]
    for day, won in enumerate([31, -18, 47, -59, -14, 9, 7, 25, -64, -16, -30, 22], 10):
        balance += won + 2.5 * is_paid_in
        rows.append([f"{day}.08.2026", "нл25", "1000", f"{won:+}", "2.5", str(balance)])
        rows += [["подбил", "", "6000", "-4", "", ""]] * (day == 15)
    kept = [0, 1, 2, *[3] * has_results, *[4] * has_rakeback, 5]
    return "\n".join(";".join(row[at] for at in kept) for row in rows)


@pytest.mark.parametrize("is_paid_in", [True, False])
def test_a_balance_proves_a_nameless_result_with_or_without_the_rakeback(is_paid_in):
    values = settled(log_with_balance(is_paid_in=is_paid_in))
    assert (values["count"], values["profit"], values["rakeback"], values["winrate"]) == (12, -60, 30, -2)


def test_results_from_a_balance_lose_their_rakeback_and_ask_nothing_about_subtotals():
    table = log_with_balance(has_results=False)
    assert settled(table)["profit"] == -60 - 31
    text = text_of(shown({"data": table}))
    assert "Profit is the change in “БР” less “РБ”" in text
    assert "Left out: 2 rows. Check 1 of them" in text


def test_a_statement_with_money_in_and_money_out_is_proved_by_its_balance():
    balance, rows = 500, []
    for won in [31, -18, 47, -59, -14, 9, 7, 25, -64, -16, -30, 22, -8, 11, -5, -40]:
        balance += won
        rows.append(f"{won},--,{balance}" if won > 0 else f"--,{won},{balance}")
    assert settled(dated("Inn,Ut,Balance", *rows))["profit"] == -102


def test_wins_and_losses_that_a_balance_does_not_match_are_asked_about():
    question, *_ = open_questions(shown({"data": log_with_balance(has_rakeback=False)}))
    assert {-60, -60 - 31 + 11 * 2.5} <= {reply.total.value for reply in question.replies}


@pytest.mark.parametrize(
    "rows",
    [
        # Paid between sessions, written on the row before and on the row after.
        ["1000,1040,,5", "1045,1015,200,4", "819,879,,6", "885,865,,3"],
        ["1000,1040,,5", "1044,1014,,4", "820,880,200,6", "883,863,,3"],
        # Paid within them.
        ["1000,1045,,5", "1045,819,200,4", "819,885,,6", "885,868,,3"],
    ],
)
def test_the_next_opening_balance_shows_when_withdrawals_and_rakeback_were_paid(rows):
    data = dated("Blinds,Hands,Balance before,Balance after,Withdrawal,Rakeback", *(f"NL25,900,{row}" for row in rows))
    assert settled(data)["profit"] == pytest.approx(50)
