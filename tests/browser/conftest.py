from contextlib import contextmanager
from functools import cache
from urllib.parse import quote

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browsers import launch
from tests.support.hosts import hosting
from tests.support.reader import Reader
from tests.support.warm_python import WarmPython

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
# A context's tabs share one process, where each finds the scripts compiled and the styles and fonts read.
THRIFT = ["--renderer-process-limit=1", "--disable-gpu"]
# Garbage is collected less often, and with no helper threads, since other tests need the cores.
V8_THRIFT = ["--single-threaded-gc", "--min-semi-space-size=32"]
# A third of what it costs to start Python goes on optimising its WebAssembly, which one short test never earns back.
UNOPTIMISED = ["--no-wasm-tier-up", "--no-wasm-dynamic-tiering"]


@pytest.fixture(scope="session")
def browser():
    """Gives the Chromium that has these flags for V8."""
    with sync_playwright() as playwright:
        yield cache(lambda *flags: launch(playwright, *THRIFT, f"--js-flags={' '.join([*V8_THRIFT, *flags])}"))


@pytest.fixture(scope="session")
def hosted(site):
    """The site's address on a static host, two folders below its root."""
    root = site.parents[1]
    with hosting(root) as host:
        host.allows_caching = True
        yield f"{host.address}{quote(site.relative_to(root).as_posix())}/"


@pytest.fixture(scope="session")
def on_disk(site):
    return f"{site.as_uri()}/"


@pytest.fixture
def base(request):
    """The hosted site, unless the test is marked `both_ways`."""
    return request.getfixturevalue(getattr(request, "param", "hosted"))


@pytest.fixture(scope="session")
def new_reader(browser):
    """A reader on a phone, with the network off when the site is on disk. Any fault left in the tab fails the test.

    A `warm` one has a fresh tab and empty storage, but a browser context and a running Python that others have used.
    """

    def new_context(base, *flags, **options):
        return browser(*flags).new_context(offline=base.startswith("file:"), **PHONE | options)

    @contextmanager
    def cold(base, **options):
        with new_context(base, *UNOPTIMISED, **options) as context:
            yield Reader(context, base)

    @cache
    def warm_python(base):
        return WarmPython(new_context(base), base)

    @contextmanager
    def reading(base, *, warm=False, **options):
        with warm_python(base, **options).reader() if warm else cold(base, **options) as reader:
            yield reader
        assert reader.faults == []

    return reading


@pytest.fixture
def reader(new_reader, base):
    with new_reader(base, warm=True) as reader:
        yield reader


@pytest.fixture
def cold_reader(new_reader, base):
    """For a test of starting Python, or one that changes the context: its clock, say, or its permissions."""
    with new_reader(base) as reader:
        yield reader
