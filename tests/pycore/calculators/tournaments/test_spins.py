import numpy as np
import pytest
from scipy import stats

from pycore import InputError, calculate
from tests.support.reports import text_of
from tests.support.simulation import near

TABLE = "x2 60%\nx3 30%\nx6 4 2 0 9%\nx20 12 5 3 1%"
PRIZES = np.array([[2, 0, 0], [3, 0, 0], [4, 2, 0], [12, 5, 3]])


def played(wins, games, generator):
    """Each game's profit at TABLE, whose rake is 16/300, with half of that paid back."""
    tiers = generator.choice(4, (len(wins), games), p=[0.6, 0.3, 0.09, 0.01])
    places = np.where(generator.random(tiers.shape) < wins[:, None], 0, generator.integers(1, 3, tiers.shape))
    return PRIZES[tiers, places] - 1 + (1 - 2.84 / 3) / 2


@pytest.mark.slow
def test_players_at_a_pasted_table_get_its_figures():
    values = calculate("spins", {"table": TABLE, "win_pct": 36, "rakeback_pct": 50, "games": 300}).values
    profits = played(np.full(20_000, 0.36), 300, np.random.default_rng(1))
    graphs = np.cumsum(profits, axis=1)
    deepest = (np.maximum.accumulate(np.maximum(graphs, 0), axis=1) - graphs).max(axis=1)
    assert values["roi"] == near(profits.mean(axis=1))
    assert values["loss_chance"] == near(graphs[:, -1] < -1e-9)
    assert values["downswing_p95_bi"] == pytest.approx(np.quantile(deepest, 0.95), rel=0.02)


def test_the_doubt_is_that_of_the_share_of_first_places():
    inputs = {"table": TABLE, "win_pct": 37, "rakeback_pct": 50, "games": 300, "sample_games": 400, "prior_sample": 0}
    values, generator = calculate("spins", inputs).values, np.random.default_rng(2)
    true = stats.norm(0.37, (0.37 * 0.63 / 400) ** 0.5)
    assert values["loser_chance"] == pytest.approx(true.cdf(values["break_even_win"]))
    assert values["loss_chance_uncertain"] == near(played(true.rvs(20_000, generator), 300, generator).sum(axis=1) < 0)
    assert calculate("spins", {"sample_games": 20_000}).values["loser_chance"] < 0.01


def test_the_break_even_rates_break_even():
    values = calculate("spins", {"rakeback_pct": 25}).values
    for inputs in ({"win_pct": 100 * values["break_even_win"]}, {"chip_ev": values["break_even_chip_ev"]}):
        assert calculate("spins", inputs | {"rakeback_pct": 25}).values["roi"] == pytest.approx(0, abs=1e-12)


def test_the_roi_without_the_multipliers_that_most_players_never_see():
    values = calculate("spins", {"table": TABLE, "win_pct": 40, "games": 50}).values
    assert values["top_chance"] == pytest.approx(1 - 0.99**50)
    assert values["roi_without_top"] == pytest.approx((0.4 * (1.2 + 0.9 + 0.36) + 0.3 * 0.18) / 0.99 - 1)
    assert "top_chance" not in calculate("spins", {"table": TABLE, "games": 100}).values


def test_the_games_needed_give_the_stated_interval():
    games = int(calculate("spins", {"room": "winamax-expresso", "chip_ev": 40}).values["games_within_20"])
    means = 1500 * np.random.default_rng(3).binomial(games, 0.36, 100_000) / games - 500
    assert np.mean(np.abs(means - 40) <= 20) == pytest.approx(0.95, abs=0.004)


@pytest.mark.parametrize(
    "text",
    [
        "2 600000\n3 300000\n6 4 2 90000\n20 12 5 3 10000",
        "Multiplier\tPrize pool\t1st\t2nd\t3rd\tFrequency\n20\t$100\t$60\t$25\t$15\t10,000 in 1,000,000\n"
        "6\t$30\t$20\t$10\t-\t90,000 in 1,000,000\n3\t$15\t$15\t-\t-\t300,000 in 1,000,000\n"
        "2\t$10\t$10\t\t\t600,000 in 1,000,000\nTotal\t\t\t\t\t1,000,000",
        "Множитель;1 место;2 место;3 место;Шанс\nх2;100%;;;60,00%\nх3;100%;;;30,00 %\n"
        "х6;66,67%;33,33%;;9%\nх20;60%;25%;15%;1%",
        "× 2 6 000 000 / 10 000 000\n× 3 3 000 000 / 10 000 000\n× 6 4 2 9 / 100\n× 20 12 5 3 1 / 100",
        "$10 | 60%\n$15 | 30%\n$20 | $10 | 9%\n$60 | $25 | $15 | 1%",
        f"Spins 2026\nMultiplier 1st 2nd 3rd Chance\n{TABLE}",
        "Multiplier, 1st, 2nd, 3rd, Count\n2, 2, 0, 0, 60\n3, 3, 0, 0, 30\n6, 4, 2, 0, 9\n20, 12, 5, 3, 1",
        "2;0;0;0.6\n3;0;0;0.3\n4;2;0;0.09\n12;5;3;0.01",
        "Multiplier,Chips,Level,1st,2nd,3rd,Odds\n2,500,1 min,2,0,0,60%\n3,500,2 min,3,0,0,30%\n6,500,3 min,4,2,0,9%\n"
        "20,500,5 min,12,5,3,1%",
        "Chance,3rd,2nd,1st,Multiplier\n0.6,0,0,2,2\n0.3,0,0,3,3\n0.09,0,2,4,6\n0.01,3,5,12,20",
        "Множитель\tЧастота\tВыплаты\n20x\t1\t60/25/15\n6x\t9\t66.67 / 33.33\n3x\t30\t100\n2x\t60\t100/0/0",
        "Probability;Multiplier;1st;2nd;3rd\n60%;2;2\n30%;3;3\n9%;6;4;2\n1%;20;12;5;3",
        "Название\tМножитель\tВероятность\t1 место\t2 место\t3 место\tФормат\nМини\tх2\t0,6\t2\t\t\tтурбо\n"
        "Обычный\tх3\t0,3\t3\t\t\tтурбо\nТоп 2\tх6\t0,09\t4\t2\t\tрег\nТоп 1\tх20\t0,01\t12\t5\t3\tрег",
        "#,Multiplier,1st,2nd,3rd,Frequency,Chance\n1,20,12,5,3,1 in 100,1%\n2,6,4,2,0,9 in 100,9%\n"
        "3,3,3,0,0,30 in 100,30%\n4,2,2,0,0,60 in 100,60%",
        "2\t2\t0\t0\t6.00E-01\n3\t3\t0\t0\t3.00E-01\n6\t4\t2\t0\t9.00E-02\n20\t12\t5\t3\t1.00E-02",
        TABLE.replace(" ", "\n"),
        "Spins\nMultiplier\nStack\n1st\n2nd\n3rd\nFrequency\n20\n500\n60%\n25%\n15%\n10,000 in 1,000,000\n"
        "6\n500\n66.67%\n33.33%\n0%\n90,000 in 1,000,000\n3\n500\n100%\n0%\n0%\n300,000 in 1,000,000\n"
        "2\n500\n100%\n0%\n0%\n600,000 in 1,000,000",
        "Множитель\n\nШанс\n\nх2\n60 %\nх3\n30 %\nх6\n4\n2\n9 %\nх20\n12\n5\n3\n1 %\nИтого\n100 %",
        "x2 0.6\nx3 0.3\nx6 4 2 0 0.09\nx20 12 5 3 1e-02",
    ],
)
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_ways_of_writing_one_table(text, lang):
    clean, typed = (calculate("spins", {"table": each, "games": 20}, lang).values for each in (TABLE, text))
    for name in ("roi", "break_even_win", "mean_stack", "top_chance"):
        assert typed[name] == pytest.approx(clean[name], rel=1e-3)


def test_a_pasted_table_takes_the_readers_stack():
    assert calculate("spins", {"stack": 300, "chip_ev": 30, "table": TABLE}).values["mean_stack"] == pytest.approx(300)


def test_a_column_of_stacks_sets_what_a_chip_ev_means():
    table = "Multiplier\tStarting stack\tChance\n2\t300\t50%\n3.6\t500\t50%"
    assert calculate("spins", {"table": table, "chip_ev": 20}).values["win"] == pytest.approx(420 / 1200)


@pytest.mark.parametrize(
    ("inputs", "field", "reason"),
    [
        ({"table": "x2 60%\nx3 30%"}, "table", "add up to 90%"),
        ({"table": "x2 90%\nx3 10%"}, "table", "pays back 70%"),
        ({"table": "$20 20%\n$30 80%"}, "table", "enter the buy-in that it is for"),
        ({"table": "€10 20%\n€15 80%"}, "table", "€"),
        ({"table": "x2 2 20%\nx3 7 80%"}, "table", "do not fit its multiplier"),
        ({"table": "x2 lots"}, "table", "Line 1"),
        ({"table": "Multiplier;Count\n#REF!;1\n3;79999\n2;20000"}, "table", "Line 2"),
        ({"table": "3 79999\n2 20000\nabout 1000 1"}, "table", "Line 3"),
        ({"table": "Jackpot\n12\n5\n3\n1%\nx3\n80%\nx2\n19%"}, "table", "Line 1"),
        ({"table": "x2\nx3\n20%\n80%"}, "table", "Line 4"),
        ({"table": "Multiplier Chance"}, "table", "no multipliers"),
        ({"table": "x3 1\n" * 41}, "table", "at most 40"),
        ({"table": "x3 1 1 1 100%"}, "table", "more than third"),
        ({"chip_ev": 700}, "chip_ev", "mean stack of 315"),
        ({"chip_ev": 35, "win_pct": 40}, "win_pct", "implies 37.03"),
    ],
)
def test_bad_input_names_its_cause(inputs, field, reason):
    with pytest.raises(InputError, match=reason) as refusal:
        calculate("spins", inputs, "en")
    assert refusal.value.field == field


def test_a_losing_game_is_called_losing_and_a_rooms_table_has_its_date():
    report = calculate("spins", {"win_pct": 34}, "en")
    assert "This is a losing game" in report.blocks[0].sentence.text("en")
    assert "as of 2026-11" in text_of(report)
    assert report.values["bankroll_bi"] is None
