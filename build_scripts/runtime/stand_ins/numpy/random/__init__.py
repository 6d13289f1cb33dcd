"""Only the default generator. Each of the four others is an extension module that is slow to link."""

from numpy.random._generator import Generator, default_rng

__all__ = ["Generator", "RandomState", "default_rng"]


class RandomState:
    """`default_rng` asks whether its seed is one of these."""
