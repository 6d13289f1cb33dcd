"""Kinds of input: how each is parsed, bounded, shown in a box and written into a link."""

from pycore.fields.field import Field, Maybe
from pycore.fields.numbers import CountField, MoneyField, NumberField, PercentField, ShareField, Sum, steps
from pycore.fields.odds import OddsField
from pycore.fields.words import ChoiceField, FlagField, TextField

__all__ = [
    "ChoiceField",
    "CountField",
    "Field",
    "FlagField",
    "Maybe",
    "MoneyField",
    "NumberField",
    "OddsField",
    "PercentField",
    "ShareField",
    "Sum",
    "TextField",
    "steps",
]
