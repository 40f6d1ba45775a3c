"""The wait after saving a page: MkDocs's whole rebuild, with and without the macros."""

import subprocess
import sys
from statistics import median
from time import monotonic

from tests.benchmarks.checkout import append, fresh_copy

TURNS = 15
TARGET = 2


def without_macros():
    folder = fresh_copy("bench-without-macros")
    settings = (folder / "mkdocs.yml").read_text()
    start, end = settings.index("  - macros:"), settings.index("markdown_extensions:")
    (folder / "mkdocs.yml").write_text(settings[:start] + settings[end:])
    return folder


def seconds_after_edit(folder):
    append(folder / "docs/mafia/variants/vanilla.md", "An edit.")
    start = monotonic()
    subprocess.run([sys.executable, "-m", "mkdocs", "build"], cwd=folder, capture_output=True, check=True)
    return monotonic() - start


def main():
    folders = fresh_copy(), without_macros()
    _cold, *turns = [[seconds_after_edit(folder) for folder in folders] for _ in range(TURNS + 1)]
    ratios = [ours / bare for ours, bare in turns]  # a slow spell falls on both builds of a turn
    ours, bare = map(median, zip(*turns, strict=True))
    print("\n| Wait | Seconds | With macros off | Ratio | Target |\n|---|--:|--:|--:|--:|")
    print(
        f"| A build after editing one page | {ours:.1f} | {bare:.1f} "
        f"| {median(ratios):.2f}× ({min(ratios):.2f} to {max(ratios):.2f}) "
        f"| {TARGET}×{', missed' if median(ratios) > TARGET else ''} |",
        flush=True,
    )
