"""The mathematics of Longrun. The three names below are its whole public interface."""

from pycore.calculators import calculate
from pycore.errors import InputError
from pycore.report import Report

__all__ = ["InputError", "Report", "calculate"]
