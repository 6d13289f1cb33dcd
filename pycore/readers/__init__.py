"""Readers of text as people type and paste it."""
