"""How each section of the benchmark is run and reported."""

import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import plan
import report
import simple_jobs
import tools
from jobs import Job
from measure import Entry, fail, race
from report import ABSENT, at_least, at_most, duration, memory, quotient, ratio
from tables import SERIES, WIDE, Table

SMALL_ROWS = 4000
SMALL_SLOWDOWN = 2
STREAMING_MB = 16
MIB = 2**20 / 1e6
DEFAULT_MEMORY_MIB = 256
SPILL_ALLOWANCE_MIB = 32


@dataclass(frozen=True)
class Options:
    runs: int
    rows: float
    weir_only: bool
    only: list[str]
    omit: list[str]
    against: Path | None
    prepare: bool
    deadline: float
    begun: list[str] = field(default_factory=list)

    def begin(self, title: str, *needed: Job) -> bool:
        """Says whether a case is to be run. Makes its tables if it is wanted."""
        name = f"{title} ({needed[0].table.kind})"

        def holds(texts: list[str]) -> bool:
            return any(text.lower() in name.lower() for text in texts)

        if holds(self.omit) or (self.only and not holds(self.only)):
            return False
        self.begun.append(name)
        if time.monotonic() > self.deadline:
            fail(f"{name}: no time is left")
            return False
        print(f"bench: {time.strftime('%T')} {name}", file=sys.stderr)
        for job in needed:
            for table in job.tables:
                table.make()
        return not self.prepare

    def wanted_peers(self) -> list[str]:
        return [name for name in tools.PEERS if not self.weir_only and name not in self.omit]

    def peers(self, job: Job, names: Iterable[str], brief: bool = False) -> list[Entry]:
        return [
            Entry(name, job.peers[name], is_peer=True, is_brief=brief)
            for name in names
            if name in self.wanted_peers() and tools.version(name)
        ]

    def other_build(self, job: Job, brief: bool) -> list[Entry]:
        if not self.against or not job.released:
            return []
        command = f"PATH={shlex.quote(str(self.against))}:$PATH; {job.weir()}"
        return [Entry("other build", command, is_brief=brief)]


def weir(job: Job, name: str = "weir", command: str = "", answer: str = "job") -> Entry:
    return Entry(name, command or job.weir(), answer)


def headline(options: Options, title: str, rows: list[plan.Headline]) -> None:
    summary, everyone = [], []
    for row in rows:
        job = row.work(row.table.times(options.rows))
        if not options.begin(job.title, job):
            continue
        entries = [weir(job), *options.other_build(job, brief=rows is plan.REAL)]
        if tools.has_avx512():
            entries.append(weir(job, "AVX2", f"export WEIR_SIMD=avx2; {job.weir()}"))
        entries += options.peers(job, job.peers)
        entries.append(Entry("wc -l", f"wc -l {job.table.file}", answer=None))
        got = race(entries, options.runs, job.ordered)

        peers = [entry for entry in got.values() if entry.is_peer]
        ours, best = got.get("weir"), min(peers, key=lambda entry: entry.seconds, default=None)
        rival = got.get(row.rival) if row.rival else best
        summary.append([
            job.title, job.table.describe(), duration(ours), memory(ours),
            f"{best.name} {duration(best)}, {memory(best)}" if best else ABSENT, ratio(best, ours),
            at_least(quotient(rival, ours), row.lead, f"× {row.rival}".strip()),
            *([ratio(got.get("other build"), ours)] if options.against else []),
        ])
        everyone.append((job.title, got))

    header = ["Work", "Table", "weir", "Memory", "Fastest peer", "Lead", "Target"]
    report.table(title, header + ["Lead over other build"] * bool(options.against), summary)
    names = ["wc -l", "AVX2", "other build", *tools.PEERS]
    names = [name for name in names if any(name in got for _, got in everyone)]
    times = [[work, *(duration(got.get(name)) for name in names)] for work, got in everyone]
    report.table(f"{title}: every time", ["Work", *names], times)


def real(options: Options) -> None:
    headline(options, "Real tables", plan.REAL)


def large(options: Options) -> None:
    headline(options, "Work that holds a large table", plan.LARGE)


def stage_shares(job: Job) -> dict[str, float]:
    """Each stage's percentage of the time on one thread, as WEIR_TIMES reports it."""
    env = {**os.environ, "WEIR_TIMES": "1", "PATH": f"{tools.BIN}:{os.environ['PATH']}"}
    done = subprocess.run(job.weir("-j1"), shell=True, env=env, capture_output=True, text=True, check=True)
    return {name: float(share) for name, share in re.findall(r"^(\w+) .*?([\d.]+)%$", done.stderr, re.M)}


def serial(options: Options) -> None:
    rows, stages = [], ["read", "commit", "rest", "serial"]
    for work, table in plan.SERIAL:
        job = work(table.times(options.rows))
        if options.begin(job.title, job):
            runs = [stage_shares(job) for _ in range(options.runs)]
            shares = [statistics.median(run[stage] for run in runs) for stage in stages]
            # The rest comes before or after the other stages, so it cannot overlap them.
            ceiling = 100 / (max(shares[0], shares[1]) + shares[2])
            rows.append([
                job.title, *(f"{share:.0f}%" for share in shares),
                at_most(shares[-1], plan.MAX_SERIAL_SHARE, "%"), f"{ceiling:.0f}×",
            ])
    report.table("Serial shares", ["Work", *map(str.title, stages), "Limit", "Projected ceiling"], rows)


def simple(options: Options) -> None:
    headline(options, "Simple tables", plan.SIMPLE)


def cliffs(options: Options) -> None:
    rows = []
    for cliff in plan.cliffs(options.rows):
        job, twin = cliff.job, cliff.twin
        if not options.begin(f"{cliff.title}: {job.title}", job, twin or job):
            continue
        entries = [weir(job, command=cliff.command)]
        if twin:
            entries.append(weir(twin, "twin", answer="job" if cliff.same_answer else "twin"))
        entries += options.peers(job, [] if cliff.same_answer else ["Polars"], brief=True)
        got = race(entries, (options.runs + 1) // 2)
        ours, clean, peer = got.get("weir"), got.get("twin"), got.get("Polars")
        rows.append([
            cliff.title, job.title, duration(ours), memory(ours), ratio(ours, clean),
            at_most(quotient(ours, clean), cliff.limit) if cliff.limit else ABSENT,
            duration(peer), ratio(peer, ours),
        ])
    header = ["Case", "Work", "weir", "Memory", "Over twin", "Limit", "Polars", "Lead"]
    report.table("Harder cases", header, rows)


def small(options: Options) -> None:
    rows, runs = [], 100 * options.runs
    for row in plan.PIPELINES:
        job = row.work(Table(row.table.kind, SMALL_ROWS))
        if options.begin(job.title, job):
            shell = Entry("sh", ":", answer=None)
            got = race([weir(job), *options.peers(job, ["mawk"]), shell], runs)
            ours, peer = got.get("weir"), got.get("mawk")
            rows.append([
                job.title, duration(ours), duration(peer), duration(got.get("sh")),
                ratio(ours, peer), at_most(quotient(ours, peer), SMALL_SLOWDOWN),
            ])
    report.table("Small jobs", ["Work", "weir", "mawk", "sh alone", "Over mawk", "Limit"], rows)


def scale(options: Options) -> None:
    rows = []
    for row in plan.SIMPLE:
        work, table = row.work, row.table
        tenth, whole = work(table.times(options.rows / 10)), work(table.times(options.rows))
        if not options.begin(whole.title, tenth, whole):
            continue
        got = race([weir(tenth, "tenth", answer="tenth"), weir(whole)], options.runs)
        little, big = got.get("tenth"), got.get("weir")
        streams = work not in (simple_jobs.order, simple_jobs.lookup)
        rows.append([
            whole.title, f"{whole.table.rows:,}", duration(little), duration(big),
            ratio(big, little),
            ABSENT if work is simple_jobs.order else at_most(quotient(big, little), 10),
            memory(little), memory(big),
            at_most(big.megabytes if big else None, STREAMING_MB, " MB") if streams else ABSENT,
        ])
    report.table(
        "Scale",
        ["Work", "Rows", "Time, a tenth", "Time", "Growth", "Limit", "Memory, a tenth", "Memory",
         "Limit"],
        rows,
    )


def spill(options: Options) -> None:
    series = SERIES.times(5 * options.rows)
    shuffled = simple_jobs.drawdown_alone(series)
    in_order = simple_jobs.drawdown_alone(series.variant("sorted"))
    order = simple_jobs.order(WIDE.times(options.rows))
    rows = []

    def case(title: str, job: Job, command: str, reference: str, budget_mib: float) -> None:
        with tempfile.TemporaryDirectory(dir=".") as folder:
            command = f"export TMPDIR={os.path.relpath(folder)}; {command}"
            ours = race([weir(job, "reference", reference), weir(job, command=command)], 1).get("weir")
            left = os.listdir(folder)
        if left:
            fail(f"{title}: left {left} in TMPDIR")
        limit = (budget_mib + SPILL_ALLOWANCE_MIB) * MIB
        rows.append([
            title, job.table.describe(), duration(ours), memory(ours),
            at_most(ours.megabytes if ours else None, round(limit), " MB"), str(len(left)),
        ])

    title = "drawdown, shuffled distinct timestamps"
    if options.begin(title, shuffled, in_order):
        case(title, shuffled, shuffled.weir(), in_order.weir("--sorted"), DEFAULT_MEMORY_MIB)
    title = "csvorder, ten times its --memory, ulimit -n 64"
    if options.begin(title, order):
        tenth = max(1, order.table.size() // (10 * 2**20))
        command = "ulimit -n 64; " + order.weir(f"--memory={tenth}M")
        case(title, order, command, order.weir(f"--memory={40 * tenth}M"), tenth)

    report.table("Spilling", ["Work", "Table", "Time", "Memory", "Limit", "Files left"], rows)
