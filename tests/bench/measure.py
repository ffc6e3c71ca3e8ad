"""Runs rival commands: once for the answer and the memory, then in turn for the time."""

import os
import signal
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import answers

# A peer this many times slower than the best cannot decide a ratio,
OUT_OF_REACH = 1.3
# so it is timed for about this long, and at least once. Others get half of weir's runs.
BRIEF_SECONDS = 1.5
SHORT_ANSWER = 64 * 1024

failures: list[str] = []


def fail(message: str) -> None:
    failures.append(message)
    print(f"bench: FAILED: {message}", file=sys.stderr)


@dataclass
class Entry:
    name: str
    command: str
    # Entries with one answer name must agree. None prints nothing to compare.
    answer: str | None = "job"
    is_peer: bool = False
    is_brief: bool = False
    times: list[float] = field(default_factory=list)
    megabytes: float = 0.0
    failed: bool = False

    @property
    def seconds(self) -> float:
        return statistics.median(self.times)

    def fail(self, reason: str) -> None:
        self.failed = True
        fail(f"{self.name}: {reason}\n    {self.command}")


def run(entry: Entry, output: Path, scratch: Path, wrapper: tuple[str, ...] = ()) -> float:
    """Returns the seconds taken. posix_spawn adds the least to a 1 ms job."""
    errors = scratch / "stderr"
    argv = [*wrapper, "/bin/sh", "-c", entry.command]
    with output.open("wb") as out, errors.open("wb") as err, open(os.devnull, "rb") as null:
        streams = enumerate((null, out, err))
        actions = [(os.POSIX_SPAWN_DUP2, stream.fileno(), number) for number, stream in streams]
        environment = dict(os.environb)
        start = time.perf_counter()
        # Python ignores SIGPIPE, and children would inherit that.
        child = os.posix_spawnp(
            argv[0], argv, environment, file_actions=actions, setsigdef=[signal.SIGPIPE]
        )
        _, status = os.waitpid(child, 0)
        seconds = time.perf_counter() - start
    said = errors.read_text(errors="replace").strip()
    # sh has no pipefail, but a good run of weir is silent.
    if status != 0 or (said and not entry.is_peer):
        entry.fail(f"exit {os.waitstatus_to_exitcode(status)}: {said[-600:]}")
    elif entry.name == "Polars":
        return float(said.split()[-1])
    return seconds


def check(entries: list[Entry], ordered: bool, scratch: Path) -> None:
    """Records peak memory and compares the answers."""
    # A child of Python would start with Python's own peak; a child of GNU time does not.
    memory = scratch / "memory"
    wrapper = ("time", "-f", "%M", "-o", str(memory))
    references: dict[str, tuple[str, Path]] = {}
    for number, entry in enumerate(entries):
        output = scratch / str(number)
        seconds = run(entry, output, scratch, wrapper)
        if entry.failed:
            continue
        entry.megabytes = int(memory.read_text()) * 1024 / 1e6
        # Saving a short answer costs a slow peer nothing, so the run need not be repeated.
        if entry.is_peer and seconds > BRIEF_SECONDS and output.stat().st_size < SHORT_ANSWER:
            entry.times.append(seconds)
        if entry.answer is None:
            continue
        name, reference = references.setdefault(entry.answer, (entry.name, output))
        if reference == output:
            continue
        if problem := answers.difference(output, reference, ordered):
            entry.fail(f"disagrees with {name}: {problem}")
        output.unlink()
    for _, reference in references.values():
        reference.unlink()


def needs_another_run(entry: Entry, entries: list[Entry], runs: int) -> bool:
    if entry.failed or len(entry.times) >= runs:
        return False
    if sum(entry.times) + min(entry.times, default=0) <= BRIEF_SECONDS:
        return True
    if entry.is_brief or not entry.is_peer:
        return not entry.is_brief
    best = min(min(peer.times) for peer in entries if peer.is_peer and peer.times)
    return len(entry.times) < runs // 2 and min(entry.times) <= OUT_OF_REACH * best


def race(entries: list[Entry], runs: int, ordered: bool = True) -> dict[str, Entry]:
    """Measures the entries, and returns by name those that did not fail."""
    with tempfile.TemporaryDirectory(dir=".") as folder:
        scratch = Path(folder)
        check(entries, ordered, scratch)
        # Taking turns spreads the machine's noise over all alike.
        for _ in range(runs + 1):
            # Untried entries go first, so that the best peer is known before any is repeated.
            untried = [entry for entry in entries if not entry.times and not entry.failed]
            for entry in untried or entries:
                if needs_another_run(entry, entries, runs):
                    entry.times.append(run(entry, Path(os.devnull), scratch))
    return {entry.name: entry for entry in entries if not entry.failed}
