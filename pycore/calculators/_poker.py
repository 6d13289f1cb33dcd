"""What the cash and tournament calculators show in the same way."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from pycore.locales import Argument, Phrase, Phrases
from pycore.numerics.arrays import Floats
from pycore.report import Amount, Axis, Band, Chart, Line, Mark, Method, Point, Rule

poker = Phrases("poker")

PERCENTILES = (0.05, 0.25, 0.5, 0.75, 0.95)
SAMPLE_PATHS = 10


def in_buy_ins(count: float | None) -> Amount:
    """A tenth of a buy-in matters only while there are few of them."""
    return Amount(count, 1 if count is not None and abs(count) < 100 else 0)


def paths_chart(
    played: Phrase, at: ArrayLike, bands: Sequence[Floats], samples_at: ArrayLike, samples: Floats, method: Method
) -> Chart:
    """`bands` holds the profit in buy-ins at each of PERCENTILES."""
    lowest, low, median, high, highest = bands
    marks: list[Mark] = [
        Rule(y=0),
        *(Line(samples_at, path, colour="faint") for path in samples),
        Band(at, lowest, highest, poker("paths.wide")),
        Band(at, low, high, poker("paths.narrow"), "second"),
        Line(at, median, Phrase("common.median")),
    ]
    ends: dict[str, Argument] = {
        name: Amount(float(band[-1]), signed=True) for name, band in (("low", lowest), ("high", highest))
    }
    summary = poker("paths.summary", **ends)
    return Chart("paths", poker("paths.title"), Axis(played), Axis(poker("profit_bi")), marks, summary, method)


def downswing_chart(depths: ArrayLike, chances: ArrayLike, typical: float, heavy: float, method: Method) -> Chart:
    marks: list[Mark] = [
        Line(depths, chances, poker("curve.chance")),
        Point(typical, 0.5, poker("typical"), "second"),
        Point(heavy, 0.05, poker("heavy")),
    ]
    return Chart(
        "downswing",
        poker("curve.title"),
        Axis(poker("curve.depth")),
        Axis(poker("curve.chance"), "chance", from_zero=True),
        marks,
        poker("curve.summary", typical=in_buy_ins(typical), heavy=in_buy_ins(heavy)),
        method,
    )
