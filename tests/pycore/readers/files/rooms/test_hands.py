import random
import re
import tracemalloc
from datetime import date

import numpy as np
import pytest

from pycore.readers.file import File
from pycore.readers.files.rooms import catalogue
from pycore.readers.files.sources import open_sources
from tests.support.hands import histories
from tests.support.logs import zipped
from tests.support.rooms import notes, only_log, opened, reasons, refusal

ROOMS = ["gg", "stars"]
RAISE_AND_FOLD = """Ann: raises $2 to $3
Bob: folds
Uncalled bet ($2) returned to Ann
Ann collected $2 from pot"""


def hand(play=RAISE_AND_FOLD, total="$2 | Rake $0", game="Hold'em No Limit ($0.50/$1.00 USD)", number=7):
    return f"""PokerStars Hand #{number}:  {game} - 2025/03/01 12:00:00 CET [2025/03/01 6:00:00 ET]
Table 'Elm' 2-max Seat #1 is the button
Seat 1: Ann ($100 in chips)
Seat 2: Bob ($100 in chips)
Ann: posts small blind $0.50
Bob: posts big blind $1
*** HOLE CARDS ***
Dealt to Ann [9c 9d]
{play}
*** SUMMARY ***
Total pot {total}

"""


def text_of(hands):
    return "".join(each.text for each in hands)


@pytest.mark.slow
@pytest.mark.parametrize("room", ROOMS)
def test_each_hand_brings_what_the_dealer_moved(room):
    hands = list(histories(1500, room))
    sources = opened(text_of(reversed(hands)))
    (log,) = sources.logs
    assert not sources.left_out
    assert (log.game, log.currency, log.per_hand, log.players) == ("cash", "$", True, None)
    assert log.profit.tolist() == [each.profit for each in hands]
    assert log.stake.tolist() == [each.big_blind for each in hands]
    assert log.hands.sum() == len(set(log.ids)) == 1500
    assert log.dates[0] == (date(2025, 1, 1) - date(1970, 1, 1)).days
    assert np.diff(log.dates) * 86400 == pytest.approx(30, abs=0.001)


@pytest.mark.parametrize("room", ROOMS)
def test_a_hand_with_a_wrong_sum_is_never_misread(room):
    rng, hands = random.Random(1), list(histories(300, room))
    damaged = []
    for each in hands[1:]:
        sums = list(re.finditer(r"(?m)(?:: calls|: bets|^Total pot|Rake) \$(?=[0-9.,]+(?:$| \|))", each.text))
        # The rake is not checked where the room has kept the pot of one who cashed out.
        at = rng.choice(sums[:-1] if "cashed out" in each.text else sums).end()
        damaged.append(each.text[:at] + "1" + re.sub(",(?=[0-9])", "", each.text[at:]))
    sources = opened(hands[0].text + "".join(damaged))
    (log,) = sources.logs
    lost = {int(each.place[-3:]) for each in sources.left_out}
    # A wrong call does no harm if its player goes on to raise, since a raise names the total.
    assert log.profit.tolist() == [each.profit for index, each in enumerate(hands) if index not in lost]
    assert len(lost) > 270
    assert set(reasons(sources)) == {"left_out.unbalanced"}
    assert log.notes[0].arguments["count"] == str(len(lost))


@pytest.mark.slow
@pytest.mark.parametrize("room", ROOMS)
def test_a_hand_cut_anywhere_is_never_misread(room):
    first, second = histories(2, room, seed=3)
    for end in range(40, len(second.text), 7):
        sources = opened(first.text + second.text[:end])
        profits = sources.logs[0].profit.tolist()
        assert profits == ([first.profit] if sources.left_out else [first.profit, second.profit])
        assert all(reason.startswith("left_out") for reason in reasons(sources))


@pytest.mark.parametrize(
    ("play", "total", "profit"),
    [
        ("Ann: raises $2 to $3\nBob: folds\nAnn collected $2 from pot", "$2 | Rake $0", 1),
        ("Ann: calls $0.50\n*** FLOP ***\nBob: bets $5\nAnn: folds\nBob collected $2 from pot", "$2 | Rake $0", -1),
        (
            "Ann: raises $9 to $10\nBob: calls $9 and is all-in\nAnn collected $4 from side pot-1\n"
            "Bob collected $15 from main pot",
            "$20 Main pot $15. Side pot-1 $4. | Rake $1",
            -6,
        ),
        ("Ann: calls $0.50\nAnn: Pays All-in Insurance premium ($0.25)\nAnn collected $2 from pot", "$2", 0.75),
        (
            "Ann: calls $0.50\nAnn: Receives All-in Insurance compensation ($0.75)\nBob collected $2 from pot",
            "$2",
            -0.25,
        ),
    ],
    ids=["own bet not returned", "other's bet not returned", "side pot", "premium", "compensation"],
)
def test_rarer_lines(play, total, profit):
    assert only_log(hand(play, total)).profit.tolist() == [profit]


def test_a_tax_is_taken_off_the_winnings():
    log = only_log(hand(total="$2 | Rake $0 | Tax $0.03"))
    assert (log.profit.tolist(), notes(log)) == ([0.97], ["notes.tax"])
    from_the_pot = only_log(hand(RAISE_AND_FOLD.replace("$2 from", "$1.97 from"), "$2 | Rake $0 | Tax $0.03"))
    assert from_the_pot.profit.tolist() == [0.97]


def test_a_draw_starts_the_bets_again_and_deals_to_the_same_player():
    play = """Ann: calls $0.50
Ann: discards 1 card [9c]
Dealt to Ann [9d 2h 3h 4h] [5h]
Bob: stands pat
Bob: bets $2
Ann: raises $2 to $4
Bob: calls $2
Bob collected $10 from pot"""
    log = only_log(hand(play, "$10 | Rake $0", "5 Card Draw Limit ($1/$2 USD)"))
    assert (log.profit.tolist(), log.stake.tolist()) == ([-5], [1])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (hand().replace("$", "").replace(" USD", ""), "aside.play_money"),
        (hand(game="Tournament #5, $1+$0.10 USD Hold'em No Limit - Level I (10/20)"), "aside.tournament_hand"),
        (hand().replace("Dealt to Ann [9c 9d]\n", ""), "aside.not_dealt"),
        (hand("Hand cancelled"), "aside.not_dealt"),
        (hand(f"Dealt to Bob [2c 2d]\n{RAISE_AND_FOLD}"), "left_out.nobody"),
        (hand(f"Ann: tips the dealer $1\n{RAISE_AND_FOLD}"), "left_out.unknown_action"),
        (hand().replace("Ann collected", "Anm collected"), "left_out.not_seated"),
        (hand(game="Hold'em No Limit"), "left_out.no_blinds"),
        (hand() + hand()[150:], "left_out.cut_short"),
        ("Раздача PokerStars №250000000001: Холдем Безлимитный ($0.01/$0.02 USD)\n", "left_out.translated"),
    ],
)
def test_what_cannot_be_counted_is_named(text, reason):
    assert refusal(text) == reason


def test_currencies_stay_apart_and_players_are_named():
    euros = hand(number=8).replace("$", "€").replace("USD", "EUR").replace("Ann", "Eve")
    logs = opened(hand(), euros.encode("cp1252")).logs
    assert [(log.currency, log.players.tolist(), log.profit.tolist()) for log in logs] == [
        ("$", ["Ann"], [1]),
        ("€", ["Eve"], [1]),
    ]


def test_an_id_belongs_to_one_hand_of_one_room():
    gg, stars = (text_of(histories(3, room)) for room in ROOMS)
    loose = opened(gg, stars).logs
    packed = opened(zipped({"a/gg.txt": gg.replace("\n", "\r\n"), "empty.txt": "\n", "b.txt": stars.encode("utf-16")}))
    assert [log.ids.tolist() for log in packed.logs] == [log.ids.tolist() for log in loose]
    assert not packed.sheets
    assert not set(loose[0].ids) & set(loose[1].ids)


@pytest.mark.slow
def test_hands_are_streamed_with_progress(tmp_path):
    path, text = tmp_path / "hands.txt", text_of(histories(100))
    opened(text.encode())
    peaks = []
    for copies in (10, 30):
        path.write_text(text * copies, encoding="utf-8")
        tracemalloc.start()
        progress = list(open_sources.steps([File.at(path)]))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert len(set(progress)) > 20
    assert progress == sorted(progress)
    assert peaks[1] - peaks[0] < 20 * len(text) / 4


def test_text_copied_from_a_page():
    assert only_log(hand().replace(" - ", " \u2013 ").replace(" ", "\u00a0")).profit.tolist() == [1]


def test_limits(monkeypatch):
    monkeypatch.setattr(catalogue, "MAX_HANDS", 2)
    assert len(only_log(text_of(histories(2))).profit) == 2
    assert refusal(text_of(histories(3))) == "too_many_hands"
    assert refusal(hand() + ("x" * 99 + "\n") * (catalogue.MAX_RECORD // 100)) == "record_too_long"
