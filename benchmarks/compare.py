"""Times journeys on several servers in turn, in one sitting: `python -m benchmarks.compare --help`.

Gives each server's journeys a second and its CPU time for one journey, which a busy machine disturbs less.
The responses are simulated. Needs Linux, for CPU time.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from benchmarks.load import flat_out
from benchmarks.without import TRICKS
from tests.postgres import free_port
from tests.processes.site import ROOT, Server, Site


@dataclass
class Contender:
    server: Server
    path: str
    rates: list[float] = field(default_factory=list)
    cpu_milliseconds: list[float] = field(default_factory=list)
    failures: int = 0

    def run(self, seconds: float) -> None:
        before = self.server.cpu_seconds()
        load = flat_out(self.server.port, self.path, seconds=seconds)
        self.rates.append(len(load.completed) / load.seconds)
        self.cpu_milliseconds.append(1000 * (self.server.cpu_seconds() - before) / len(load.times))
        self.failures += load.times.count(None)


@contextmanager
def quizsite(checkout: Path, stored: int, without: str = "") -> Iterator[Contender]:
    """Serve a checkout's MVIV quiz from a new data folder that holds `stored` responses."""
    with tempfile.TemporaryDirectory() as folder:
        command = ("-m", "benchmarks.without") if without else (checkout / "manage.py",)
        site = Site(folder, (sys.executable, *command), PYTHONPATH=str(checkout), WITHOUT=without)
        path = site.python(f"from benchmarks.seed import seed; print(seed('mviv', {stored}))")
        with site.serving() as server:
            yield Contender(server, path)


@contextmanager
def peer(command: str, path: str) -> Iterator[Contender]:
    """Start another product's server on loopback."""
    port = free_port()
    with tempfile.NamedTemporaryFile() as log:
        arguments = shlex.split(command.replace("{port}", str(port)))
        server = Server(subprocess.Popen(arguments, stderr=log, start_new_session=True), port, Path(log.name))
        try:
            server.wait_until_ready(path)
            yield Contender(server, path)
        finally:
            server.kill()


def take_turns(contenders: list[Contender], runs: int, seconds: float, *, together: bool = False) -> None:
    for contender in contenders:  # untimed: each worker fills its caches
        flat_out(contender.server.port, contender.path, seconds=1)
    for run in range(runs):
        with ThreadPoolExecutor(len(contenders) if together else 1) as pool:
            list(pool.map(lambda one: one.run(seconds), reversed(contenders) if run % 2 else contenders))


def print_table(contenders: dict[str, Contender]) -> None:
    """Print medians. A ratio is the median of those between the two servers' runs in each turn."""
    first = next(iter(contenders.values()))
    print("| | Journeys a second | The first row is | Server CPU, ms a journey | Failed |\n|---|---|---|---|---|")
    for name, one in contenders.items():
        ratio = median(ours / theirs for ours, theirs in zip(first.rates, one.rates, strict=True))
        rates = f"{median(one.rates):.0f} ({min(one.rates):.0f} to {max(one.rates):.0f})"
        print(f"| {name} | {rates} | {ratio:.2f} times this | {median(one.cpu_milliseconds):.2f} | {one.failures} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="*", type=Path, help="other checkouts of Quizsite")
    parser.add_argument("--peer", nargs=2, metavar=("COMMAND", "PATH"), help="serves a form at PATH on {port}")
    parser.add_argument("--without", nargs="+", default=[], choices=TRICKS, help="this checkout, less each trick")
    parser.add_argument("--stored", nargs="+", type=int, default=[1_000], help="responses at the start")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--together", action="store_true", help="load all at once, to compare CPU on a busy machine")
    options = parser.parse_args()
    stored = options.stored[0]
    servers = {f"This checkout, {count:,} stored": quizsite(ROOT, count) for count in options.stored}
    servers |= {os.fspath(checkout): quizsite(checkout.resolve(), stored) for checkout in options.checkouts}
    for trick in options.without:
        servers[f"Without {trick}"] = quizsite(ROOT, stored, without=trick)
    if options.peer:
        servers["Peer"] = peer(*options.peer)
    with ExitStack() as stack:
        contenders = {name: stack.enter_context(server) for name, server in servers.items()}
        take_turns(list(contenders.values()), options.runs, options.seconds, together=options.together)
    print_table(contenders)


if __name__ == "__main__":
    main()
