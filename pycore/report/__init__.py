"""What a calculator answers with: a Report of blocks, in no language until it is rendered."""

from pycore.report.blocks import Answer, Block, Facts, Figure, Figures, Links, Listing, Note, Report, Table, Tone
from pycore.report.charts import Axis, Band, Bars, Chart, Line, Mark, Point, Rule
from pycore.report.methods import EXACT, SIMULATED, Method
from pycore.report.quantities import PENDING, Amount, Chance, Money, Multiple, Percent, Quantity, Rounded, Rounding

__all__ = [
    "EXACT",
    "PENDING",
    "SIMULATED",
    "Amount",
    "Answer",
    "Axis",
    "Band",
    "Bars",
    "Block",
    "Chance",
    "Chart",
    "Facts",
    "Figure",
    "Figures",
    "Line",
    "Links",
    "Listing",
    "Mark",
    "Method",
    "Money",
    "Multiple",
    "Note",
    "Percent",
    "Point",
    "Quantity",
    "Report",
    "Rounded",
    "Rounding",
    "Rule",
    "Table",
    "Tone",
]
