"""What each section of the benchmark measures, and the targets."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import jobs
import report
import tools
from jobs import Job
from measure import Entry, fail, race
from report import ABSENT, at_least, at_most, duration, memory, quotient, ratio
from tables import FOLDER, MATCHES, MOVES, SALES, SERIES, TICKETS, WIDE, Table

Work = Callable[[Table], Job]

PIPELINES: list[tuple[Work, Table]] = [
    (jobs.drawdown, TICKETS),
    (jobs.mape, MOVES),
    (jobs.cvmax, MATCHES),
]
# The lead to reach over the fastest peer.
HEADLINES: list[tuple[Work, Table, float]] = [
    (jobs.drawdown, TICKETS, 6),
    (jobs.mape, MOVES, 5),
    (jobs.cvmax, MATCHES, 4),
    (jobs.select, WIDE, 2),
    (jobs.match, WIDE, 8),
    (jobs.aggregate, MATCHES, 4),
    (jobs.order, WIDE, 2),
    (jobs.lookup, SALES, 2),
    (jobs.derive, SALES, 2),
]
SELECT_LEAD_OVER_QSV = 8
PIPELINE_LEAD_OVER_MAWK = 5
EXPORT_SLOWDOWN = 2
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
    only: str

    def begin(self, title: str, *needed: Job) -> bool:
        """Says whether a case is wanted, and if so makes its tables."""
        if self.only.lower() not in title.lower():
            return False
        print(f"bench: {title}", file=sys.stderr)
        for job in needed:
            for table in job.tables:
                table.make()
        return True

    def peers(self, job: Job, names: Iterable[str], brief: bool = False) -> list[Entry]:
        return [
            Entry(name, job.peers[name], is_peer=True, is_brief=brief)
            for name in names
            if not self.weir_only and tools.version(name)
        ]


def weir(job: Job, name: str = "weir", command: str = "", answer: str = "job") -> list[Entry]:
    """An entry for weir, or none if its tools are not built: the peers still run."""
    if job.is_built():
        return [Entry(name, command or job.weir(), answer)]
    if name == "weir":
        fail(f"{job.title}: bin/ lacks a tool; run make")
    return []


def headline_target(work: Work, lead: float, best: Entry | None, got: dict[str, Entry]) -> str:
    ours = got.get("weir")
    if work is not jobs.select:
        return at_least(quotient(best, ours), lead)
    goals = {"zsv": lead, "qsv": SELECT_LEAD_OVER_QSV}
    reached = [(quotient(got.get(peer), ours), goal) for peer, goal in goals.items()]
    met = [value >= goal for value, goal in reached if value is not None]
    text = " or ".join(f"{goal:g}× {peer}" for peer, goal in goals.items())
    return report.verdict(text, any(met) if met else None)


def headline(options: Options) -> None:
    summary, details = [], []
    for work, table, lead in HEADLINES:
        job = work(table.times(options.rows))
        if not options.begin(job.title, job):
            continue
        entries = weir(job)
        if tools.has_avx2():
            entries += weir(job, "weir, AVX2", f"export WEIR_SIMD=avx2; {job.weir()}")
        entries += options.peers(job, job.peers)
        entries.append(Entry("wc -l", f"wc -l {job.table.file}", answer=None))
        got = race(entries, options.runs, job.ordered)

        ranked = sorted(got.values(), key=lambda entry: entry.seconds)
        best = next((entry for entry in ranked if entry.is_peer), None)
        ours, floor = got.get("weir"), got.get("wc -l")
        over_mawk = ratio(got.get("mawk"), ours)
        if (work, table) in PIPELINES and over_mawk != ABSENT:
            target = at_least(quotient(got["mawk"], ours), PIPELINE_LEAD_OVER_MAWK)
            over_mawk += f" ({target})"
        summary.append([
            job.title, job.table.describe(), duration(ours), duration(got.get("weir, AVX2")),
            memory(ours), f"{best.name} {duration(best)}" if best else ABSENT, ratio(best, ours),
            headline_target(work, lead, best, got), over_mawk, ratio(ours, floor),
        ])
        details += [
            [job.title, entry.name, duration(entry), memory(entry), ratio(entry, ours),
             str(len(entry.times))]
            for entry in ranked
        ]
        for name in () if options.weir_only else job.peers:
            if name not in got:
                state = "failed" if tools.version(name) else "missing"
                details.append([job.title, name, state, ABSENT, ABSENT, "0"])

    report.heading("Headline", "The lead is the fastest peer's time over weir's.")
    report.table(
        ["Work", "Table", "weir", "AVX2", "Memory", "Fastest peer", "Lead", "Target",
         "Lead over mawk", "Over `wc -l`"],
        summary,
    )
    if not options.weir_only:
        report.heading("Every peer", "Where tsv-utils or Miller lacks a fast last step, mawk does it.")
        report.table(["Work", "Tool", "Time", "Memory", "Over weir", "Runs"], details)


@dataclass(frozen=True)
class Cliff:
    title: str
    job: Job
    twin: Job
    command: str = ""
    # The table holds other values than its twin, so Polars checks the answer instead.
    differs: bool = False
    limit: float | None = None


def list_cliffs(factor: float) -> list[Cliff]:
    tickets, moves, matches, wide, series = (
        table.times(factor) for table in (TICKETS, MOVES, MATCHES, WIDE, SERIES)
    )
    drawdown, mape, cvmax = jobs.drawdown(tickets), jobs.mape(moves), jobs.cvmax(matches)
    select = jobs.select(wide)

    def respelled(title: str, table: Table, variant: str, limit: float | None = None) -> Cliff:
        return Cliff(title, jobs.drawdown(table.variant(variant)), jobs.drawdown(table), limit=limit)

    def harder(title: str, work: Work, table: Table, variant: str) -> Cliff:
        return Cliff(title, work(table.variant(variant)), work(table), differs=True)

    return [
        *(Cliff("from a pipe", job, job, job.weir(piped=True)) for job in (drawdown, select)),
        respelled("CRLF", tickets, "crlf"),
        respelled("all cells quoted", tickets, "quoted"),
        respelled("European export", tickets.variant("decimals"), "european", EXPORT_SLOWDOWN),
        respelled("American export", tickets, "american", EXPORT_SLOWDOWN),
        respelled("a stray quote in 1% of rows", tickets, "stray"),
        harder("decimals", jobs.mape_alone, moves, "decimals"),
        harder("decimals", jobs.cvmax_alone, matches, "decimals"),
        harder("17-digit floats", jobs.mape_alone, moves, "floats"),
        harder("17-digit floats", jobs.cvmax_alone, matches, "floats"),
        harder("17-digit floats", jobs.drawdown, tickets, "floats"),
        harder("timestamps", jobs.drawdown, tickets, "timestamps"),
        harder("a million groups", jobs.cvmax_alone, matches, "groups"),
        harder("a million groups", jobs.aggregate, matches, "groups"),
        Cliff("10M distinct times", jobs.drawdown_alone(series), jobs.drawdown_alone(tickets),
              differs=True),
        *(
            Cliff(threads, job, job, job.weir(threads))
            for threads in ("-j1", "-j8")
            for job in (drawdown, mape, cvmax, select)
        ),
        Cliff("the whole file", jobs.drawdown_alone(tickets), drawdown, differs=True),
        Cliff("the whole file", jobs.mape_alone(moves), mape, differs=True),
        Cliff("the whole file", jobs.cvmax_alone(matches), cvmax, differs=True),
    ]


def cliffs(options: Options) -> None:
    rows = []
    for cliff in list_cliffs(options.rows):
        job, twin = cliff.job, cliff.twin
        if not options.begin(f"{cliff.title}: {job.title}", job, twin):
            continue
        entries = weir(twin, "twin", answer="twin" if cliff.differs else "job")
        entries += weir(job, command=cliff.command)
        entries += options.peers(job, ["Polars"] if cliff.differs else [], brief=True)
        got = race(entries, options.runs)
        ours, clean, peer = got.get("weir"), got.get("twin"), got.get("Polars")
        rows.append([
            cliff.title, job.title, duration(ours), memory(ours), duration(clean),
            ratio(ours, clean), f"{job.table.size() / twin.table.size():.2f}×",
            at_most(quotient(ours, clean), cliff.limit) if cliff.limit else ABSENT,
            duration(peer), ratio(peer, ours),
        ])
    report.heading("Cliffs", """The twin is the same work on the clean table, from a file, with the
        default threads. For distinct times it is the table of 344 dates, and for a metric on the
        whole file it is the filtered pipeline. Where the twin's answer must differ, Polars checks
        the answer.""")
    report.table(
        ["Case", "Work", "weir", "Memory", "Twin", "Time over twin", "Bytes over twin", "Limit",
         "Polars", "Lead"],
        rows,
    )


def small(options: Options) -> None:
    rows, runs = [], 100 * options.runs
    for work, table in PIPELINES:
        job = work(Table(table.kind, SMALL_ROWS))
        if options.begin(job.title, job):
            shell = Entry("sh", ":", answer=None)
            got = race([*weir(job), *options.peers(job, ["mawk"]), shell], runs)
            ours, peer = got.get("weir"), got.get("mawk")
            rows.append([
                job.title, duration(ours), duration(peer), duration(got.get("sh")),
                ratio(ours, peer), at_most(quotient(ours, peer), SMALL_SLOWDOWN),
            ])
    report.heading("Small jobs", f"{SMALL_ROWS:,} rows, {runs} runs. Both times include sh's start.")
    report.table(["Work", "weir", "mawk", "sh alone", "Over mawk", "Limit"], rows)


def scale(options: Options) -> None:
    rows = []
    for work, table, _ in HEADLINES:
        tenth, whole = work(table.times(options.rows / 10)), work(table.times(options.rows))
        if not options.begin(whole.title, tenth, whole):
            continue
        got = race(weir(tenth, "tenth", answer="tenth") + weir(whole), options.runs)
        little, big = got.get("tenth"), got.get("weir")
        streams = work not in (jobs.order, jobs.lookup)
        rows.append([
            whole.title, f"{whole.table.rows:,}", duration(little), duration(big),
            ratio(big, little), ABSENT if work is jobs.order else at_most(quotient(big, little), 10),
            memory(little), memory(big),
            at_most(big.megabytes if big else None, STREAMING_MB, " MB") if streams else ABSENT,
        ])
    report.heading("Scale", "Each job on a tenth of its rows and on all of them.")
    report.table(
        ["Work", "Rows", "Time, a tenth", "Time", "Growth", "Limit", "Memory, a tenth", "Memory",
         "Limit"],
        rows,
    )


def spill(options: Options) -> None:
    series = SERIES.times(5 * options.rows)
    shuffled, in_order = jobs.drawdown_alone(series), jobs.drawdown_alone(series.variant("sorted"))
    order = jobs.order(WIDE.times(options.rows))
    rows = []

    def case(title: str, job: Job, command: str, reference: str, budget_mib: float) -> None:
        with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
            command = f"export TMPDIR={os.path.relpath(folder)}; {command}"
            ours = race(weir(job, "reference", reference) + weir(job, command=command), 1).get("weir")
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

    report.heading("Spilling", f"""One run each. The limit is `--memory` plus {SPILL_ALLOWANCE_MIB}
        MiB. The answers are checked against `drawdown --sorted` on the same rows in order, and
        against a sort in memory.""")
    report.table(["Work", "Table", "Time", "Memory", "Limit", "Files left"], rows)
