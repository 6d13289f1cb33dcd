"""A reader's files at their limits, chosen as a reader chooses them."""

from itertools import islice

from tests.benchmarks.bench import OURS, row
from tests.support.hands import histories
from tests.support.logs import long_log, sample, zipped
from tests.support.workbooks import xlsx, xlsx_row

PICKER = "[data-calculator=results] [type=file]"


def _log(count):
    return long_log(count)[0].encode()


def _wide_log(count):
    """At 250,000 lines it has the most cells allowed, half of them unique."""
    lines = ["Дата;Лимит;Руки;Прибыль;Заметка;Стол;Комментарий;Рум"]
    for n in range(count - 1):
        others = ";".join(f"note {10**7 + n * 4 + column:x}z" for column in range(4))
        lines.append(
            f"{2000 + n // 20_000}-01-01;NL25;{300 + n * 313 % 500};{n * 7919 % 20_001 / 100 - 99:.2f};{others}"
        )
    return "\n".join(lines).encode()


def _workbook(count):
    """At 250,000 rows it has the most cells allowed, and nearly the size."""
    notes = '<c t="s"><v>0</v></c>' * 4
    rows = [xlsx_row("Date", "Big blind", "Hands", "Profit", "Note", "Table", "Comment", "Room")]
    for n in range(count - 1):
        session = xlsx_row((36_526 + n // 30, 1), 0.25, 300 + n * 313 % 500, ((n * 7919 % 20_001 - 9900) / 100, 4))
        rows.append(session.replace("</row>", f"{notes}</row>"))
    return xlsx("".join(rows), ["A long evening"])


def _hands(count):
    texts = (hand.text for hand in histories(count))
    return zipped({f"{n}.txt": "".join(islice(texts, 1000)) for n in range(count // 1000)})


# What makes the file, the number of its records, and the largest share of the other site's time that it may take.
LARGEST = {
    "log": (_log, 250_000, 0.5),
    "wide log": (_wide_log, 250_000, 0.5),
    "xlsx": (_workbook, 250_000, 0.5),
    "hands": (_hands, 200_000, None),
}


def _saved(bench, name, content):
    path = bench.root.parent / name
    path.write_bytes(content)
    return path


def _read(page, path):
    page.evaluate("probe.awaitFile()")
    page.set_input_files(PICKER, path)
    return page.evaluate("probe.file")


def _time_and_heap(bench, site, paths):
    """In a new tab, since the heap never shrinks: the time for each file, another question, the longest step, MB."""
    with bench.live("results.html", site) as page:
        readings = [_read(page, path) for path in paths]
        again = page.evaluate("probe.change('results', { seed: 2 })")["whole"]
        times = [reading["whole"] for reading in readings]
        return [*times, again, readings[-1]["longestStep"], page.evaluate("probe.worker()")["heap"] / 1e6]


def large_files(bench):
    """From the choice of a file to its report: against a tenth of it (12 ×), and the worker's heap (300 MB)"""
    small = _saved(bench, "small.csv", sample("cash-log.csv"))
    for name, (make, count, share) in LARGEST.items():
        paths = [small, *(_saved(bench, f"{name} {size}", make(size)) for size in (count // 10, count))]
        # A site beside ours need not read hands.
        sites = [OURS] if name == "hands" else bench.sites

        def measure(_, sites=sites, paths=paths):
            return [figure for site in sites for figure in _time_and_heap(bench, site, paths)]

        first, tenth, whole, again, step, heap, *beside = bench.medians(measure)
        figures = f"{whole:5.0f} ms, {whole / tenth:4.1f} ×, {heap:3.0f} MB, longest step {step:.0f} ms"
        row(f"{name}, {count:,}", figures, whole <= 12 * tenth and heap < 300)
        row("  the first small file; asked again", f"{first:5.0f} ms; {again:.0f} ms")
        if beside:
            its_first, _, its_whole, its_again, _, its_heap = beside
            figures = f"{its_whole:5.0f} ms, {its_heap:3.0f} MB; ours takes {whole / its_whole:.2f} ×"
            row("  beside", figures, share and whole <= share * its_whole)
            row("  beside, small file; asked again", f"{its_first:5.0f} ms; {its_again:.0f} ms")
    _cancel(bench, paths[-1])


def _cancel(bench, path):
    with bench.live("results.html") as page:
        page.set_input_files(PICKER, path)
        page.wait_for_function("document.querySelector('[data-calculator=results] progress').value > 0.1")
        waited = page.evaluate("probe.removeFile()")
        row("hands, cancelled on the way", f"{waited:5.0f} ms to the example's report", waited < 1000)
