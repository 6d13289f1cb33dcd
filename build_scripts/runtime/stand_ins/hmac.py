"""The built-in functions themselves. The original looks for OpenSSL at every call, which takes a sixth of the time."""

from _operator import _compare_digest as compare_digest

from _hmac import compute_digest as digest

__all__ = ["compare_digest", "digest"]
