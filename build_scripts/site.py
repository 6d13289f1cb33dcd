"""Builds the whole site into one folder."""

import shutil
from pathlib import Path

from build_scripts.assets import build_assets
from build_scripts.embeds import write_embeds
from build_scripts.errors import BuildError
from build_scripts.hosting import write_not_found, write_sitemap
from build_scripts.keeping import write_manifests, write_service_worker, write_unregistering_worker
from build_scripts.languages import ROOT_LANGUAGE, folder_of
from build_scripts.mkdocs_glue import build_language
from build_scripts.offline import write_single_files, write_zip
from build_scripts.output import replacing
from build_scripts.paths import files_under
from pycore.locales import LANGUAGES

_IN_MATERIAL = {
    # From disk it loads the text of every page only once the search is opened. Hosted pages now wait too.
    '(location.protocol!=="file:")': "(false)",
    # main.ts has done this before the first layout. Doing it again would have the whole page styled anew.
    'document.documentElement.classList.remove("no-js");document.documentElement.classList.add("js");': "",
}


def build_site(out: Path, site_url: str | None = None, *, has_moved: bool = False) -> None:
    """With `has_moved`, the build is for the address that the site has left, and `site_url` is the new one."""
    site_url = site_url and f"{site_url.rstrip('/')}/"
    with replacing(out.resolve()) as site:
        # The root goes first, since MkDocs empties the folder that it builds into.
        for lang in sorted(LANGUAGES, key=folder_of):
            settings = build_language(lang, site, site_url, has_moved=has_moved)
        _remove_unused(site)
        _lighten_material(site)
        assets = build_assets()
        on_disk = [path for path in files_under(site) if path.relative_to(site).as_posix() not in assets.hosted_runtime]
        write_manifests(site, settings)
        (write_unregistering_worker if has_moved else write_service_worker)(site, assets)
        write_zip(site, on_disk, site_url)
        write_single_files(site, settings)
        write_embeds(site, settings)
        write_not_found(site, site_url, settings.name(ROOT_LANGUAGE))
        if site_url:
            write_sitemap(site, site_url)
        (site / ".nojekyll").touch()


def _remove_unused(site: Path) -> None:
    """Material copies its source maps, its sitemap's template, and the parts of its search that our worker holds."""
    for path in [*site.glob("**/assets/javascripts/lunr"), *site.glob("**/assets/javascripts/workers")]:
        shutil.rmtree(path)
    for path in [*site.rglob("*.map"), *site.rglob("sitemap.xml")]:
        path.unlink()


def _lighten_material(site: Path) -> None:
    """Takes out of its script what would compete with Python's start."""
    for path in site.glob("**/assets/javascripts/bundle.*.js"):
        script = path.read_bytes().decode()
        for old, new in _IN_MATERIAL.items():
            if script.count(old) != 1:
                raise BuildError(f"Material's script no longer holds {old} once, as build_scripts/site.py expects.")
            script = script.replace(old, new)
        path.write_bytes(script.encode())
