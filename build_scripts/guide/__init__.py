"""The Markdown extension that gives a guide its widgets, computed numbers and formulas. It knows nothing of MkDocs."""

from markdown import Extension, Markdown

from build_scripts.guide.formulas import Formulas
from build_scripts.guide.template import GuideTemplate


class GuideExtension(Extension):
    def __init__(self, **settings: str) -> None:
        self.config = {"lang": ["ru", "The language of the pages"]}
        super().__init__(**settings)

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # Just after white space is normalised, which would strip the marks that stand for stashed HTML.
        md.preprocessors.register(GuideTemplate(md, self.getConfig("lang")), "longrun-template", 29)
        md.postprocessors.register(Formulas(md), "longrun-formulas", 5)


makeExtension = GuideExtension  # noqa: N816
