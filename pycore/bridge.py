"""What the browser's worker calls. Only JSON strings cross, since proxies of Python objects leak."""

import json
import time
from collections.abc import Iterator
from typing import Any

from pycore.calculators import find_calculator
from pycore.calculators._form import Form
from pycore.errors import InputError, PartReason
from pycore.locales import printed
from pycore.report import Block, Report
from pycore.report.html import render_block

STEP_SECONDS = 0.04

_jobs: dict[str, Iterator[dict[str, Any]]] = {}


def start(request: str) -> None:
    """Takes `{calculator, inputs, lang}`, and drops any work that the same calculator still had."""
    asked = json.loads(request)
    _jobs[asked["calculator"]] = _replies(asked["calculator"], asked["inputs"], asked["lang"])


def cancel(calculator: str) -> None:
    _jobs.pop(calculator, None)


def step(calculator: str) -> str:
    """Works for a moment and returns a reply. The last one has the status `done` or `invalid`."""
    job = _jobs.pop(calculator)
    reply = next(job)
    if reply["status"] == "working":
        _jobs[calculator] = job
    return json.dumps(reply, ensure_ascii=False, allow_nan=False)


def check(request: str) -> str:
    """Reads the inputs without calculating, for a widget that waits for its Start button."""
    asked = json.loads(request)
    form = Form(find_calculator(asked["calculator"]), asked["inputs"], asked["lang"])
    return json.dumps(_refusal(form, form.errors) if form.errors else {"status": "checked", "link": form.link()})


def _refusal(form: Form, errors: list[InputError]) -> dict[str, Any]:
    reasons = {error.field: error.reason.text(form.lang) for error in errors}
    parts = {error.field: error.reason.part for error in errors if isinstance(error.reason, PartReason)}
    return {"status": "invalid", "link": form.link(), "errors": reasons, "parts": parts}


def _replies(name: str, inputs: dict[str, object], lang: str) -> Iterator[dict[str, Any]]:
    form = Form(find_calculator(name), inputs, lang)
    page = _Page(lang)
    due = time.perf_counter() + STEP_SECONDS
    try:
        for report in form.reports():
            done = report.progress == 1
            # The first figures go out at once; later stages are gathered into steps.
            if done or (report.blocks and not page.blocks) or time.perf_counter() >= due:
                reply = {"status": "working", "progress": report.progress, "link": form.link()} | page.update(report)
                yield reply | {"status": "done", "values": report.values} if done else reply
                due = time.perf_counter() + STEP_SECONDS
    except InputError as error:
        yield _refusal(form, form.errors or [error])


class _Page:
    """Remembers what the page has been sent, so that a block is rendered once however many stages hold it."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.blocks: list[tuple[Block, str]] = []

    def update(self, report: Report) -> dict[str, Any]:
        known = {id(block): html for block, html in self.blocks}
        if not report.blocks or list(known) == [id(block) for block in report.blocks]:
            return {}
        self.blocks = [(block, known.get(id(block)) or render_block(block, self.lang)) for block in report.blocks]
        return {
            "blocks": [html for _, html in self.blocks],
            "placeholders": {name: printed(text, self.lang) for name, text in report.placeholders.items()},
            "hints": {name: printed(text, self.lang) for name, text in report.hints.items()},
            "choices": {name: [printed(text, self.lang) for text in texts] for name, texts in report.choices.items()},
        }
