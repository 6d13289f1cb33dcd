"""Time and memory at the largest inputs, and over a long visit."""

from itertools import cycle, islice, product

from tests.benchmarks.bench import OURS, calculator_in, row
from tests.support.guides import GUIDES, guide_of

SAMPLE = {"sample_tournaments": 300}
TWELVE_STAKES = ";".join(f"NL{10 * 2**level}|6" for level in range(12))
TWENTY_TOURNAMENTS = ";".join(f"${5 + 10 * row}|400|15|{2000 + 1500 * row}" for row in range(20))
FRACTIONAL_SLOT = "0 6000\n0.37 2000\n1.91 1500\n7.77 450\n33.33 49\n777.7 1"


def _schedule(count):
    return ";".join(f"{5 + 7 * row}|{count // 20}|{10 + row}|{60_000 - row}" for row in range(20))


def _falling(count):
    return "; ".join(str(100 * place) for place in range(count, 0, -1))


# The input that is its distance (or what makes the inputs for one), its limit, and others that make it work hardest.
LARGEST = {
    "ruin-edge": ("bets", 100_000, {"odds": 1.9137, "units": 200, "sample_bets": 300}),
    "ruin-winrate": ("hands", 10**9, {"sample_hands": 50_000, "goal_bb": 5000}),
    "ruin-simulation": ("bets", 100_000, {}),
    "bet-record": ("bets", 10**6, {}),
    "kelly-bets": (lambda count: {"bets": "2.2|50;" * count}, 30, {}),
    "bet-mix": (
        lambda count: {"bets": f"1.05|1|20|{count // 2};1.0713|2|13|{count // 2}"},
        100_000,
        {"bankroll": 500, "sample_bets": 300},
    ),
    "cash": ("hands", 10**8, {"sample_hands": 100, "prior_sample": 0, "bankroll": 3000}),
    "mtt": (
        "tournaments",
        100_000,
        {"field": 100_000, "paid_pct": 60, "roi_pct": 5, "bankroll": 9000, "sample_tournaments": 10, "prior_sample": 0},
    ),
    "spins": (
        "games",
        100_000,
        {"room": "gg-spin-gold", "rakeback_pct": 33, "bankroll": 900, "sample_games": 10, "prior_sample": 0},
    ),
    "staking": (lambda count: {"tournaments": _schedule(count // 120)}, 100_000, {"periods": 120} | SAMPLE),
    "winrate": ("hands", 10**9, {}),
    "stake-ladder": ("monthly_hands", 10**7, {"sample_hands": 5_000_000, "stakes": TWELVE_STAKES}),
    "deal": (lambda count: {"stacks": _falling(count + 1), "prizes": _falling(count + 1), "bankroll": 500}, 9, {}),
    "runway": ("months", 120, {"tax_pct": 20, "sample_hands": 200_000}),
    "runway, 20 tournaments": (
        "months",
        120,
        {
            "tax_pct": 20,
            "sample_tournaments": 300,
            "money": 300_000,
            "monthly_costs": 60_000,
            "tournaments": TWENTY_TOURNAMENTS,
        },
    ),
    "mtt-schedule": (
        lambda count: {"tournaments": _schedule(count)},
        100_000,
        {"bankroll": 50_000, "sold_pct": 50, "downswing": 5000} | SAMPLE,
    ),
    "crash": ("rounds", 100_000, {"bankroll": 30_000, "target": 1.37, "second_target": 77.77, "second_stake": 3.33}),
    "crash, no bankroll": ("rounds", 10**6, {"bankroll": "", "second_target": 77.77, "second_stake": 3.33}),
    "martingale": ("rounds", 100_000, {"paths": 1000, "target": 1.01, "rtp_pct": 100, "bankroll": 180}),
    "martingale, long odds": (
        "rounds",
        100_000,
        {"paths": 1000, "target": 12_690, "rtp_pct": 100, "bankroll": 180, "base_bet": 0.000001, "max_bet": 70_000},
    ),
    "crash-history": ("rounds", 10**6, {"scheme": "bc-game"}),
    "crash-chain": ("max_steps", 2 * 10**7, {"terminating_hash": "0" * 64}),
    "systems": (
        "rounds",
        10_000,
        {"hours": "", "system": "labouchere", "game": "blackjack", "balance": 10**7, "max_bet": 10**6, "goal": 10**8},
    ),
    "seed-verify": ("nonces", 5000, {"game": "mines", "mines": 24}),
    "slots": ("spins", 20_000, {"balance": 400}),
    "slots, next to no return": ("spins", 20_000, {"balance": 82, "rtp_pct": 1}),
    "pay-table": ("rounds", 100_000, {"game": "limbo", "multiplier": 1.37, "balance": 1000, "stake": 1}),
    "bonus": (lambda rounds: {"wagering": rounds // 1000, "bonus": 1000, "stake": 1}, 500_000, {}),
    "bonus, free spins": (
        "free_spins",
        1000,
        {
            "deposit": 100,
            "bonus": 100,
            "stake": 1,
            "wagering": 20,
            "spin_value": 0.2,
            "max_cashout": 10**5,
            "max_bet": 7,
            "table": FRACTIONAL_SLOT,
        },
    ),
}
# The longest runs that a sample changes.
SAMPLED = {"staking": {"periods": 120}, "mtt": {"tournaments": 100_000, "kind": "knockout"}}
# The milliseconds and megabytes that are allowed at a limit.
ALLOWED = {"deal": (1000, 100), "runway": (1000, 100), "crash-chain": (float("inf"), 300)}
ALLOWED_FOR_OTHERS = 3000, 300


def _change(page, name, inputs):
    return page.evaluate("([name, inputs]) => probe.change(name, inputs)", [name, inputs])["whole"]


def _in_a_new_tab(bench, name, cases, site=OURS):
    """The milliseconds of each case, the longest step and the heap. A used Python may remember an answer."""
    with bench.live(guide_of(name), site) as page:
        page.evaluate("probe.pause = 100")
        times = [_change(page, name, inputs) for inputs in cases]
        worker = page.evaluate("probe.worker()")
        return *times, worker["longestStep"], worker["heap"] / 1e6


def _at_the_limit(bench, label):
    """At a tenth of the limit, and at the limit."""
    distance, limit, others = LARGEST[label]
    name = calculator_in(label)
    sizes = max(limit // 10, 1), limit
    cases = [others | (distance(size) if callable(distance) else {distance: size}) for size in sizes]
    return bench.medians(lambda _: _in_a_new_tab(bench, name, cases))


def distance_and_memory(bench):
    """Time at the limit (3 s), against a tenth (12 ×); step (100 ms); heap (300 MB); deal and runway 1 s and 100 MB"""
    for name in LARGEST:
        tenth, whole, step, heap = _at_the_limit(bench, name)
        ms, megabytes = ALLOWED.get(calculator_in(name), ALLOWED_FOR_OTHERS)
        figures = f"{whole:5.0f} ms, {whole / tenth:4.1f} ×, step {step:3.0f} ms, {heap:3.0f} MB"
        row(name, figures, whole <= min(max(12 * tenth, 1000), ms) and step <= 100 and heap < megabytes)


def with_a_sample(bench):
    """The longest runs with a sample, against the same without (10 ×)"""
    for (name, inputs), site in product(SAMPLED.items(), bench.sites):
        cases = [inputs | dict.fromkeys(SAMPLE, ""), inputs | SAMPLE]
        without, whole, *_ = bench.medians(lambda _, asked=(name, cases, site): _in_a_new_tab(bench, *asked))
        figures = f"{whole:5.0f} ms, without {without:.0f} ms, {whole / without:.1f} ×"
        row(name if site == OURS else "  beside", figures, whole <= 10 * without if site == OURS else None)


def many_recalculations(bench):
    """The worker's heap after 100 and after 1,100 recalculations, with passages on the screen (flat)"""
    for name, field in (("cash", "winrate"), ("mtt", "roi_pct")):
        with bench.live(f"{name}.html") as page:
            page.evaluate("probe.pause = 0")
            page.locator("figure[data-figure]").first.scroll_into_view_if_needed()
            heaps = []
            for runs in (range(100), range(100, 1100)):
                for run in runs:
                    _change(page, name, {field: 1 + run * 37 % 1100 / 100})
                heaps.append(page.evaluate("probe.worker()")["heap"] / 1e6)
            row(name, "{:.0f} MB, then {:.0f} MB".format(*heaps), heaps[1] <= heaps[0])


def many_moves(bench):
    """The page's heap and nodes, and the worker's heap, after 2 and after 12 tours of the guides (flat)"""
    with bench.live("ruin.html") as page:
        tools, sizes = page.context.new_cdp_session(page), []
        guides = cycle(reversed(GUIDES))
        for count in (2 * len(GUIDES), 10 * len(GUIDES)):
            for guide in islice(guides, count):
                page.evaluate("asked => probe.tap(...asked)", [guide, GUIDES[guide][0]])
            page.wait_for_timeout(1000)
            tools.send("HeapProfiler.collectGarbage")
            heaps = tools.send("Runtime.getHeapUsage")["usedSize"], page.evaluate("probe.worker()")["heap"]
            sizes.append([heaps[0] / 1e6, tools.send("Memory.getDOMCounters")["nodes"], heaps[1] / 1e6])
        for label, before, after in zip(("page, MB", "nodes", "worker, MB"), *sizes, strict=True):
            row(label, f"{before:.1f}, then {after:.1f}", after <= 1.25 * before)
