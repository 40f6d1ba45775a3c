"""How the macros plugin of each site builder reaches probcore.

MkDocs has hooks round each page, so there the macros run ahead of time, cached and in parallel. Zensical has
none, and calls the same macros itself.
"""

import logging
import os
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from mkdocs.exceptions import Abort

from probcore import disk_cache
from probcore.site import bulk, libraries
from probcore.site.cache import Cache
from probcore.site.listings import site_listings
from probcore.site.page import Page
from probcore.site.project import PageError, Project
from probcore.site.related import Related
from probcore.site.render import Rendered, render_all

log = logging.getLogger("mkdocs.plugins.probcore")


class MkDocsBuild:
    """One build, from reading the settings to writing the last file."""

    def __init__(self, config: Any) -> None:
        self._config = config
        root = Path(config["config_file_path"]).parent
        self._project = Project(root, config["site_url"])
        self._written: dict[Path, Rendered] = {}
        config["extra"]["commit"] = self._project.last_commit("%H")
        config["extra"]["cdn"] = libraries.cdn_addresses(root)
        for library, address in config["extra"]["cdn"].items():
            log.info(
                "%s is not installed (it needs Node and `npm ci`), so pages load it from %s", library, address
            )
        self._pages = render_all(self._project, self._project.pages())
        self._related = Related(self._project)
        self._report_faults()

    def supply(self, env: Any) -> None:
        """Give the plugin the page with its macros already run."""
        result = self._pages[env.page.file.src_uri]
        env.page.meta["render_macros"] = False
        env.page.meta["related"] = self._related.block(env.page.file.src_uri)
        if isinstance(result, PageError):
            env.markdown = f"# This page has a fault\n\n<pre>{escape(str(result))}</pre>"
        else:
            env.markdown = result.markdown
            self._written[Path(env.page.file.abs_dest_path)] = result

    def finish(self) -> None:
        site = Path(self._config["site_dir"])
        for path, rendered in self._written.items():
            path.write_bytes(bulk.restore(path.read_text(encoding="utf-8"), rendered.bulk).encode())
            write_files(site, rendered.files)
        libraries.copy_into(site, self._project.root)
        Cache(self._project.root).prune()

    def _report_faults(self) -> None:
        faults = [str(result) for result in self._pages.values() if isinstance(result, PageError)]
        faults += map(str, self._related.faults)
        try:
            site_listings(self._project)
        except PageError as fault:
            faults.append(str(fault))
        for message in sorted(set(faults)):
            log.error(message)
        if faults and self._config["extra"]["stop_on_fault"]:
            raise Abort("Nothing was built. Mend the faults above.")


def define_for_zensical(env: Any) -> None:
    """Zensical calls this again for every page."""
    from probcore.site import previews
    from probcore.site.macros import MACROS, names_for

    root = Path(env.project_dir)
    site = root / env.conf["site_dir"]
    page = Page(Project(root, env.conf["site_url"]), env.page.path, links_from_source=True)

    env.page.meta["related"] = Related(page.project).block(page.path)
    disk_cache.remember = Cache(root).remember
    previews.add_for_page(page)
    write_files(site, page.files)

    def call(macro: Any, *args: Any, **kwargs: Any) -> Any:
        before = set(page.files)
        result = macro(*args, **kwargs)
        write_files(site, {name: content for name, content in page.files.items() if name not in before})
        return result

    for name, value in names_for(page).items():
        env.macros[name] = partial(call, value) if name in MACROS else value
    libraries.copy_into(site, root)


def write_files(site: Path, files: dict[str, bytes]) -> None:
    for folder in {os.path.dirname(name) for name in files}:
        (site / folder).mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (site / name).write_bytes(content)
