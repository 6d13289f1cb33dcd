"""Schemes and walks. Recorded rounds are in tests/reference/crash-verify.json."""

import tracemalloc
from hashlib import sha256

import numpy as np
import pytest
from scipy import stats

from pycore.models.crash.fairness.formulas import RoundedFormula
from pycore.models.crash.fairness.games import CHAINS
from pycore.models.crash.fairness.walks import Tally, earlier_hashes, steps_between, tally_earlier

START = sha256(b"any round").digest()


def hashed(text, times):
    for _ in range(times):
        text = sha256(text.encode()).hexdigest()
    return text


@pytest.mark.slow
@pytest.mark.parametrize("name", CHAINS)
def test_each_scheme_pays_what_its_law_says(name):
    scheme, rounds = CHAINS[name], 20_000
    tally = tally_earlier(scheme, START, rounds, 200)
    for target in (101, 200, 1000):
        chance = float(scheme.rule.game.bet(target).win)
        assert stats.binomtest(tally.reaching(target), rounds, chance).pvalue > 1e-3


@pytest.mark.parametrize(
    ("name", "published"),
    [
        ("bustabit", lambda m: 0.99 / m),
        ("bustabit-v1", lambda m: 100 / 101 * 0.99 / (m - 0.01)),
        ("stake", lambda m: 0.99 / m),
        ("roobet", lambda m: 24 / 25 * 0.99 / (m - 0.01)),
        ("gamdom", lambda m: 0.99 * 0.98 / (m - 0.02)),
    ],
)
def test_the_laws_are_the_published_ones(name, published):
    for target in (101, 250, 10_000):
        assert CHAINS[name].rule.game.bet(target).win == pytest.approx(published(target / 100))


def test_a_share_that_rounds_to_one_gives_no_multiplier():
    assert RoundedFormula(99).cents(2**52 - 1) is None


@pytest.mark.parametrize("steps", [0, 1, 4999, 5000, 5001])
def test_a_walk_counts_its_steps_and_keeps_to_its_limit(steps):
    previous, end = CHAINS["stake"].previous, bytes.fromhex(hashed(START.hex(), steps))
    assert steps_between(previous, START, end, max(steps, 1)) == steps
    if steps > 1:
        assert steps_between(previous, START, end, steps - 1) is None


def test_a_walk_keeps_no_hashes():
    tracemalloc.start()
    steps_between(CHAINS["stake"].previous, START, bytes(32), 30_000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20_000


@pytest.mark.slow
def test_a_real_round_is_its_game_number_away_from_the_terminating_hash():
    """Game 12,306,896, by way of the last game that was settled with a signature."""
    scheme = CHAINS["bustabit"]
    real = bytes.fromhex("94aa062026624e59a0ace092568d5f46e21b9bf1d5173609db8645dd62bdfc44")
    number, foreign = scheme.last_foreign_round
    assert len(list(earlier_hashes(scheme, real))) == 12_306_896 - 12_279_451
    assert steps_between(scheme.previous, real, foreign, 10**5) == 12_306_896 - number
    steps = steps_between(scheme.previous, foreign, scheme.terminating_hash, 3 * 10**6)
    assert scheme.number_at_end + steps == number


def test_a_round_that_ends_on_the_target_is_a_win():
    tally = Tally(200)
    for rounds in ([199, 0, 200, 100], [150], [], [199, 10**9, 120]):
        tally.add(np.array(rounds, float))
    assert (tally.reaching(200), tally.reaching(101), tally.longest_losing_run, tally.highest) == (2, 6, 3, 10**9)
    tally.add(np.array([110, 130, 101, np.inf]))
    assert (tally.reaching(100_000), tally.longest_losing_run, tally.highest, tally.rounds) == (2, 4, None, 12)


@pytest.mark.parametrize("name", CHAINS)
def test_many_rounds_at_once_are_the_rounds_one_by_one(name):
    """Among them are digests at both ends, and on either side of where the multiplier passes a whole cent."""
    digests = [sha256(b"%d" % each).digest() for each in range(1500)]
    edges = [(99 << 32) // cents + side for cents in range(100, 3000, 29) for side in (-1, 0, 1)]
    leads = [0, 2**32 - 1, *edges, *(2**32 - each for each in edges)]
    digests += [lead.to_bytes(4) + rest * 28 for lead in leads for rest in (b"\0", b"\xff")]
    rule = CHAINS[name].rule
    assert rule.all_cents(digests).tolist() == [
        np.inf if each is None else float(each) for each in map(rule.cents, digests)
    ]
