"""The site's guides, and the calculators on each."""

import re

from build_scripts.paths import PROJECT


def calculators_on(source):
    blocks = re.findall(r"\{\{ calculator\((.*?)\)", source.read_text(encoding="utf-8"))
    return re.findall(r'"([^"]+)"', " ".join(blocks))


GUIDES = {
    f"{path.stem}.html": names for path in sorted(PROJECT.glob("docs/ru/*.md")) if (names := calculators_on(path))
}
