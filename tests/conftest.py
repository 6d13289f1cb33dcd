import gc
import os

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from build_scripts.site import build_site

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
# For a deeper search by hand: `timeout 600 pytest tests/pycore --hypothesis-profile fuzz`.
settings.register_profile("fuzz", settings.get_profile("seeded"), derandomize=False, max_examples=1000)
settings.load_profile("seeded")

SITE_URL = "https://example.org/longrun"
# One worker builds the site while the others have work that needs none. Short files go last, so that all end together.
FIRST = ["tests/build_scripts/test_site.py", "tests/pycore/calculators", "tests/build_scripts", "tests/browser"]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built site, in a folder whose name is awkward in a URL. The first worker that needs it builds it for all."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folder, built = shared / "host" / "мой сайт" / "longrun", shared / "built"
    with FileLock(shared / "site.lock"):
        if not built.exists():
            build_site(folder, SITE_URL)
            built.touch()
    return folder


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def turn(item):
        return next((place for place, start in enumerate(FIRST) if item.nodeid.startswith(start)), len(FIRST))

    items.sort(key=turn)


@pytest.fixture(scope="module", autouse=True)
def _old_objects_frozen():
    """Reading a file collects garbage, which would otherwise search all that pytest and earlier tests hold."""
    gc.collect()
    gc.freeze()
