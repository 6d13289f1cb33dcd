"""The original only attaches docstrings."""
