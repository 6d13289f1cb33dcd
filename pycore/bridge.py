"""What the browser's worker calls. Only JSON strings cross, since proxies of Python objects leak."""

import gc
import json
import time
from collections.abc import Generator, Iterator
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pycore.engine.calculator import calculator_for
from pycore.engine.case import Case
from pycore.engine.runner import Run
from pycore.engine.scenario import Scenario
from pycore.errors import InputError, PartReason
from pycore.locales import printed
from pycore.numerics.work import Work
from pycore.report.blocks import Ask, Block, Roles, Section
from pycore.report.page import ReportPage
from pycore.report.report import Report

if TYPE_CHECKING:
    from pycore.guides.subject import Reader

T = TypeVar("T")

# A run is paused this often, to let a newer input in. Saying something costs the page more, so that is rarer.
STEP_SECONDS = 0.004
NEWS_SECONDS = 0.1
# A case's arrays hang on cycles, which Python frees too seldom for a heap that never shrinks.
_QUESTIONS_TO_A_COLLECTION = 40

# None is a pause with nothing to say.
Replies = Iterator[dict[str, Any] | None]


class _Question:
    """A calculator's inputs, with all that its report and its guide have worked out for them."""

    def __init__(self, asked: dict[str, Any]) -> None:
        self.asked, self.case = asked, Case(_scenario(asked))
        self._readers: dict[bool, Reader] = {}

    def reader(self, is_own: bool) -> "Reader":
        # The first answer of a visit should not wait for this.
        from pycore.guides.subject import Reader

        if is_own not in self._readers:
            self._readers[is_own] = Reader(self.case, self.asked["lang"], is_own)
        return self._readers[is_own]


_jobs: dict[str, Replies] = {}
# Only each calculator's latest is kept, since one may hold large arrays.
_questions: dict[str, _Question] = {}
_turns = count(1)


def start(request: str) -> None:
    """Takes `{calculator, inputs, lang, currency, edited, files}`, and drops that calculator's unfinished work.

    With `scenarios` it compares those. `calculator` is then `NAME/comparison`, a job apart from the calculator's own.
    With `everyRow` it gives the `rows` of the table that the report cuts short, some in each reply.
    With `passages` it renders those for its `cases`, each of which is such a request, and gives them as they come.
    With `said` it gives the `offer` that those sets of the reader's inputs make. `calculator` is then `NAME/offer`.
    """
    asked = json.loads(request)
    others = {"scenarios": _comparison, "everyRow": _every_row, "passages": _passages, "said": _offer}
    job = next((job for key, job in others.items() if key in asked), _replies)
    _jobs[asked["calculator"]] = job(asked)


def cancel(calculator: str) -> None:
    _jobs.pop(calculator, None)
    _questions.pop(calculator, None)


def step(calculator: str) -> str:
    """Works for a moment and returns a reply, or nothing. The last one has the status `done` or `invalid`."""
    job = _jobs.pop(calculator)
    try:
        reply = next(job)
    except Exception:
        # The worker may supply a missing module and ask again.
        _questions.clear()
        raise
    if not reply or reply["status"] == "working":
        _jobs[calculator] = job
    return json.dumps(reply, ensure_ascii=False, allow_nan=False) if reply else ""


def check(request: str) -> str:
    """Reads the inputs without calculating, for a widget that waits for its Start button."""
    scenario = _scenario(json.loads(request))
    reply = _refusal(scenario, scenario.errors) if scenario.errors else {"status": "checked"} | _reading(scenario)
    return json.dumps(reply | {"relabelled": scenario.relabelled})


def _scenario(asked: dict[str, Any]) -> Scenario:
    """`files`, if there are any, has their paths by input."""
    files = {name: list(map(Path, paths)) for name, paths in asked.get("files", {}).items()}
    inputs, currency = asked["inputs"] | files, asked.get("currency", "")
    return Scenario(asked["calculator"], inputs, asked["lang"], currency, asked.get("edited", ()), asked.get("own", ()))


def _question(request: dict[str, Any]) -> _Question:
    name, asked = request["calculator"], {key: value for key, value in request.items() if key != "isOwn"}
    if name not in _questions or _questions[name].asked != asked:
        _questions[name] = _Question(asked)
        if not next(_turns) % _QUESTIONS_TO_A_COLLECTION:
            gc.collect()
    return _questions[name]


def _reading(scenario: Scenario) -> dict[str, Any]:
    return {"link": scenario.link, "currency": scenario.currency}


def _refusal(scenario: Scenario, errors: list[InputError]) -> dict[str, Any]:
    reasons = {error.field: error.reason.text(scenario.lang) for error in errors}
    parts = {
        error.field: {part: reason.text(scenario.lang) for part, reason in error.reason.parts.items()}
        for error in errors
        if isinstance(error.reason, PartReason)
    }
    return {"status": "invalid", "errors": reasons, "parts": parts} | _reading(scenario)


def _replies(asked: dict[str, Any]) -> Replies:
    case = _question(asked).case
    scenario = case.scenario
    if scenario.errors:
        yield _refusal(scenario, scenario.errors)
        return
    run, page, reading = Run(case), _Page(scenario.lang), _reading(scenario)
    try:
        for is_news in _paused(run, page):
            reply = {"status": "working", "progress": run.progress} | reading
            yield reply | page.news(run.report, is_unfinished=True) if is_news else None
        yield {"status": "done", "progress": 1.0, "values": run.report.values} | reading | page.news(run.report)
    except InputError as error:
        if any(isinstance(block, Ask | Roles) for block in run.report.blocks):
            # A script is refused, but the page can put the question itself.
            page.render(run.report.blocks)
            yield {"status": "done", "progress": 1.0, "values": run.report.values} | reading | page.news(run.report)
            return
        # A list that answers the refusal, such as a file's columns, must be filled all the same.
        yield _refusal(scenario, [error]) | (_suggestions(run.report) if run.report.choices else {})


def _comparison(asked: dict[str, Any]) -> Replies:
    # Few visits compare anything, and none should wait for this to start.
    from pycore.engine.comparison import Contender, compare
    from pycore.report.side_by_side import render_compared

    name, lang, currency = asked["calculator"].partition("/")[0], asked["lang"], asked.get("currency", "")
    contenders = [
        Contender(each["name"], Scenario.from_link(name, each["inputs"], lang, currency), each.get("typed", {}))
        for each in asked["scenarios"]
    ]
    blocks, pause, news = [], _Timer(STEP_SECONDS), _Timer(NEWS_SECONDS)
    for part in compare(contenders):
        if not isinstance(part, float):
            blocks.append(render_compared(part, lang))
        elif pause.is_due:
            yield {"status": "working", "progress": part, "link": {}} if news.rings() else None
            pause.reset()
    currencies = [each.scenario.currency for each in contenders]
    yield {"status": "done", "link": {}, "blocks": blocks, "currencies": currencies}


def _offer(asked: dict[str, Any]) -> Replies:
    from pycore.offers.offer import offer_for
    from pycore.offers.said import Draft

    drafts = []
    for each in asked["said"]:
        drafts.append(Draft(Scenario.from_link(each["calculator"], each["inputs"]), each["given"]))
        yield None
    present = Scenario.from_link(asked["calculator"].partition("/")[0], asked["inputs"], asked["lang"])
    offer = yield from _paced(offer_for.steps(present, asked["own"], drafts, asked["since"]))
    yield {"status": "done", "link": {}} | ({"offer": offer._asdict()} if offer else {})


def _every_row(asked: dict[str, Any]) -> Replies:
    scenario, rows, news = _scenario(asked), [], _Timer(NEWS_SECONDS)
    for progress, cells in calculator_for(scenario).every_row():
        rows.append(
            [printed(cell, scenario.lang) if (x := getattr(cell, "value", None)) is None else x for cell in cells]
        )
        if news.rings():
            yield {"status": "working", "progress": progress, "link": {}, "rows": rows}
            rows = []
    yield {"status": "done", "link": {}, "rows": rows}


def _passages(asked: dict[str, Any]) -> Replies:
    # The first answer of a visit should not wait for this.
    from pycore.guides.passage import render_passage

    readers = {case["calculator"]: _question(case).reader(case["isOwn"]) for case in asked["cases"]}
    for passage in asked["passages"]:
        work = render_passage.steps(passage["template"], readers, asked["lang"], passage["turn"])
        try:
            outcome = {"html": (yield from _paced(work))}
        except InputError:
            outcome = {}
        except (ImportError, MemoryError):
            raise  # the worker deals with these
        except Exception as error:  # one passage's fault must leave the rest alive
            outcome = {"fault": repr(error)}
        yield {"status": "working", "link": {}, "passage": {"id": passage["id"]} | outcome}
    yield {"status": "done", "link": {}}


def _paced(work: Work[T]) -> Generator[dict[str, Any] | None, None, T]:
    """Does work that has nothing to show until its end, with pauses, and now and then a sign of life."""
    pause, news = _Timer(STEP_SECONDS), _Timer(NEWS_SECONDS)
    while True:
        try:
            next(work)
        except StopIteration as finished:
            answer: T = finished.value
            return answer
        if pause.is_due:
            yield {"status": "working", "link": {}} if news.rings() else None
            pause.reset()


class _Timer:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self.reset()

    def reset(self) -> None:
        self._due = time.perf_counter() + self._seconds

    @property
    def is_due(self) -> bool:
        return time.perf_counter() >= self._due

    def rings(self) -> bool:
        """Once for each time that it is due."""
        if is_due := self.is_due:
            self.reset()
        return is_due


def _paused(run: Run, page: "_Page") -> Iterator[bool]:
    """Does the run, and at each pause says whether to tell the page. What is on its screen is told at once.

    Rendering counts toward the time, so it keeps pace with the blocks.
    """
    pause, news, rendered = _Timer(STEP_SECONDS), _Timer(NEWS_SECONDS), 0
    has_figures = has_opening = False
    while not run.done:
        run.step()
        is_urgent = False
        if run.report.parts > rendered and (has_figures or run.report.figures):
            opening_ends = not has_opening and isinstance(run.report.blocks[-1], Section)
            is_urgent, rendered = opening_ends or not has_figures, run.report.parts
            if has_figures and pause.is_due:
                yield False
                pause.reset()
            has_figures, has_opening = True, has_opening or opening_ends
            page.render(run.shown)
        if not run.done and (is_urgent or pause.is_due):
            is_news = news.rings() or is_urgent
            if is_news and not has_figures:
                page.render(run.shown)
            yield is_news
            pause.reset()
    page.render(run.shown)


def _suggestions(report: Report) -> dict[str, Any]:
    lang = report.lang
    return {
        "placeholders": {name: printed(text, lang) for name, text in report.placeholders.items()},
        "hints": {name: printed(text, lang) for name, text in report.hints.items()},
        "choices": {name: [printed(text, lang) for text in texts] for name, texts in report.choices.items()},
    }


class _Page:
    """Remembers what the page has been sent."""

    def __init__(self, lang: str) -> None:
        self._html = ReportPage(lang)
        self._blocks: list[Block] = []
        self._sent: list[str] = []

    def render(self, blocks: list[Block]) -> None:
        self._blocks = list(blocks)
        self._html.prepare(blocks)

    def news(self, report: Report, *, is_unfinished: bool = False) -> dict[str, Any]:
        """A section that is half done waits, or an open one would shrink and then grow again."""
        pieces = self._html.pieces(self._blocks)
        is_heading = [isinstance(block, Section) for block in self._blocks]
        if is_unfinished and any(is_heading) and not is_heading[-1]:
            pieces.pop()
        if pieces == self._sent:
            return {}
        self._sent = pieces
        return {"blocks": pieces} | _suggestions(report)
