"""The link format, which site_templates/scripts/links.ts reads."""

from collections.abc import Mapping
from urllib.parse import urlencode

from pycore.calculators import find_calculator
from pycore.calculators._form import Form

LINK_VERSION = 1


def link_to(name: str, inputs: Mapping[str, object], page: str = "", lang: str = "en") -> str:
    """The address that opens a calculator with these inputs and the defaults of the rest. No `page` means this one."""
    form = Form(find_calculator(name), inputs, lang)
    if form.errors:
        raise form.errors[0]
    return f"{page}#{urlencode({'v': LINK_VERSION, 'calc': name} | form.link())}"
