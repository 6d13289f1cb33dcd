"""Every word of the interface. The key `kelly.answer` is the entry `answer` of `<lang>/kelly.toml`."""

from pycore.locales.language import LANGUAGES, NBSP, Language
from pycore.locales.phrases import Argument, Phrase, Phrases, Printable, has_phrase, printed

__all__ = ["LANGUAGES", "NBSP", "Argument", "Language", "Phrase", "Phrases", "Printable", "has_phrase", "printed"]
