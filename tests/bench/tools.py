"""Which programs are installed, their versions, and the hardware."""

import functools
import os
import platform
import re
import shutil
import subprocess
from pathlib import Path

from tables import ROOT

BIN = Path(os.environ.get("WEIR_BIN") or ROOT / "bin").resolve()

# A peer's programs. The first one answers for the version.
PEERS = {
    "Polars": (),
    "DuckDB": ("duckdb",),
    "qsv": ("qsv",),
    "xsv": ("xsv",),
    "zsv": ("zsv",),
    "tsv-utils": ("tsv-filter", "tsv-summarize", "tsv-join", "mawk"),
    "Miller": ("mlr", "mawk"),
    "mawk": ("mawk",),
}
VERSION_ARGUMENTS = {"zsv": ("version",), "mawk": ("-W", "version")}


def output_of(*command: str) -> str:
    """What a command prints, or nothing if it is absent or fails."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    except OSError:
        return ""
    return done.stdout.strip() if done.returncode == 0 else ""


@functools.cache
def polars() -> tuple[str, str]:
    """The first python3 on PATH that has Polars, and that Polars' version."""
    for folder in os.get_exec_path():
        python = os.path.join(folder, "python3")
        if found := output_of(python, "-c", "import polars; print(polars.__version__)"):
            return python, found
    return "", ""


@functools.cache
def version(peer: str) -> str:
    """A peer's version, or nothing if it is missing."""
    if peer == "Polars":
        return polars()[1]
    programs = PEERS[peer]
    if not all(map(shutil.which, programs)):
        return ""
    text = output_of(programs[0], *VERSION_ARGUMENTS.get(peer, ("--version",)))
    found = re.search(r"\d+(\.\d+)+([- ]\d+)?", text)
    return found[0] if found else "unknown"


def weir_version() -> str:
    text = output_of(str(BIN / "csvfilter"), "--version").partition("\n")[0]
    commit = output_of("git", "-C", str(ROOT), "describe", "--always", "--dirty")
    return f"{text or 'not built'}, commit {commit or 'unknown'}"


def has_gnu_time() -> bool:
    return "GNU" in output_of("time", "--version")


@functools.cache
def cpu(field: str) -> str:
    path = Path("/proc/cpuinfo")
    found = re.search(rf"^{field}\s*: (.*)", path.read_text() if path.exists() else "", re.M)
    return found[1] if found else ""


def has_avx512() -> bool:
    return "avx512_vbmi2" in cpu("flags").split()


def hardware() -> str:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    vectors = [flag for flag in ("avx2", "avx512_vbmi2") if flag in cpu("flags").split()]
    parts = [cpu("model name"), platform.machine(), *vectors, f"{cores} cores", f"{memory:.0f} GiB"]
    return ", ".join(filter(None, [*parts, f"{platform.system()} {platform.release()}"]))
