"""The wait after saving a page: MkDocs's whole rebuild, with and without the macros."""

import os
import subprocess
import sys
from uuid import uuid4

from tests.benchmarks.case import Case
from tests.benchmarks.checkout import ROOT, fresh_copy


def rebuild(macros):
    folder = fresh_copy()
    if not macros:
        settings = (folder / "mkdocs.yml").read_text()
        start, end = settings.index("  - macros:"), settings.index("markdown_extensions:")
        (folder / "mkdocs.yml").write_text(settings[:start] + settings[end:])

    def build():
        cache = {"PROBCORE_CACHE": str(ROOT / ".cache")}
        command = [sys.executable, "-m", "mkdocs", "build"]
        return subprocess.run(
            command, cwd=folder, env=os.environ | cache, capture_output=True, check=True
        ).returncode

    build()
    with (folder / "docs/mafia/variants/vanilla.md").open("a") as page:
        page.write(f"\nAn edit, {uuid4()}.\n")
    return build


CASES = [
    Case(
        "Rebuild after editing one page",
        lambda: rebuild(macros=True),
        {"the same with macros off": lambda: rebuild(macros=False)},
        0.5,
        least_runs=5,
    )
]
