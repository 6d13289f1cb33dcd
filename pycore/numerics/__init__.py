"""Probability and root finding that know nothing of games.

NumPy's default integer has 32 bits in the browser and overflows silently, so every integer array names its dtype.
"""
