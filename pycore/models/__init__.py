"""The games. Numbers in, numbers and frozen dataclasses out, and no text. Inputs are checked by the calculators."""
