"""A contributor's waits, on the clock: a cold build, a build after an edit, and the live preview."""

import socket
import subprocess
import sys
from contextlib import suppress
from statistics import median
from time import monotonic, sleep
from urllib.request import urlopen

from tests.benchmarks.checkout import append, fresh_copy, watched

RUNS = 5
GAMES = ("betrayal.py", "risk.py", "yahtzee.py", "osr/duel.py", "mafia/tables.py")
PAGES = ("board-games/haunt-roll.md", "mafia/variants/vanilla.md", "dice/sums.md")
PATIENCE = 900


def build(folder):
    return watched(["-m", "probcore.site", "build"], folder, 0.1)[:2]


def after_edits(folder):
    """The median seconds after no edit and after one to each game. They take turns."""
    seconds = {game: [] for game in (None, *GAMES)}
    for _ in range(RUNS):
        for game in seconds:
            if game:
                append(folder / "probcore/games" / game, "# An edit")
            seconds[game].append(build(folder)[0])
    return {game: median(each) for game, each in seconds.items()}


def preview_waits(folder, *pages):
    """For each page, the median seconds from saving a new table until the browser is told and has it."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]

    def get(address):
        with urlopen(f"http://127.0.0.1:{port}/{address}", timeout=PATIENCE) as response:
            return response.read().decode()

    def once(page, sides):
        address = page.removesuffix(".md") + "/"
        epoch = get(address).rpartition("livereload(")[2].partition(",")[0]
        table = (
            f'table(distribution_table(die({sides})), id="edit-{sides}", caption="New", assumptions="Fair.")'
        )
        start = monotonic()
        append(folder / "docs" / page, "{{ " + table + " }}")
        get(f"livereload/{epoch}/0")  # what an open tab waits on
        assert f'id="edit-{sides}"' in get(address)
        return monotonic() - start

    serve = [sys.executable, "-m", "probcore.site", "serve", "--port", str(port)]
    with subprocess.Popen(serve, cwd=folder, stderr=subprocess.DEVNULL) as preview:
        try:
            while preview.poll() is None:
                with suppress(OSError):
                    get(pages[0].removesuffix(".md") + "/")
                    break
                sleep(0.2)
            sides = iter(range(21, 100))
            return [median(once(page, next(sides)) for _ in range(RUNS)) for page in pages]
        finally:
            preview.terminate()


def main():
    folder = fresh_copy()
    print("\n| Wait | Measured | Target |\n|---|--:|--:|")
    print("| A cold build | {:.0f} s, {:.0f} MB | 120 s, 1,000 MB |".format(*build(folder)), flush=True)
    seconds = after_edits(folder)
    print(f"| A build after no edit | {seconds[None]:.1f} s | |")
    for game in GAMES:
        print(f"| A build after editing `{game}` | {seconds[game] / seconds[None]:.2f}× that | 1.3× |")
    for page, wait in zip(PAGES, preview_waits(folder, *PAGES), strict=True):
        print(f"| A new table in `{page}`, under `make serve` | {wait:.1f} s | about 2 s |", flush=True)
