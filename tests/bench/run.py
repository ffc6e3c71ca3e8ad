#!/usr/bin/env python3
"""Times weir beside its peers, and prints Markdown. Peers are found on PATH.

Exits 1 if a command fails or two answers disagree. A missed target is only reported.
"""

import argparse
import math
import os
import sys
import time
from pathlib import Path

import measure
import report
import sections
import tables
import tools

SECTIONS = {
    "real": sections.real,
    "large": sections.large,
    "simple": sections.simple,
    "serial": sections.serial,
    "cliffs": sections.cliffs,
    "small": sections.small,
    "scale": sections.scale,
    "spill": sections.spill,
}
DEFAULT_SECTIONS = ["real", "large", "simple"]


def parse_arguments() -> tuple[list[str], Path, sections.Options]:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", default=DEFAULT_SECTIONS,
                        help=f"{', '.join(SECTIONS)} (default: the first three, the headline)")
    parser.add_argument("--runs", type=int, default=7, metavar="N",
                        help="timed runs of each command; small makes 100 times as many (default 7)")
    parser.add_argument("--rows", type=float, default=1.0, metavar="FACTOR",
                        help="scale the tables, as in 0.1 for a quick look")
    parser.add_argument("--only", action="append", default=[], metavar="TEXT",
                        help="only the rows whose title or table holds TEXT; may be given again")
    parser.add_argument("--omit", action="append", default=[], metavar="TEXT",
                        help="leave out such rows, or the peer of that name; may be given again")
    parser.add_argument("--minutes", type=float, default=math.inf, metavar="N",
                        help="start no row after so long; one that is left out is a failure")
    parser.add_argument("--weir-only", action="store_true", help="run no peer")
    parser.add_argument("--against", type=Path, metavar="FOLDER",
                        help="in the headline, also time the build of weir whose tools are there")
    parser.add_argument("--tables", type=Path, default=tables.BUILD / "bench", metavar="FOLDER",
                        help="where the tables are kept (default build/bench)")
    parser.add_argument("--prepare", action="store_true", help="only generate the tables")
    arguments = parser.parse_intermixed_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"no section {name}; choose from {', '.join(SECTIONS)}")
    if arguments.runs < 1 or not arguments.rows > 0:
        parser.error("--runs and --rows must be positive")
    against = arguments.against and arguments.against.resolve()
    if against and not (against / "csvfilter").exists():
        parser.error(f"{against} does not hold weir's tools")
    options = sections.Options(
        arguments.runs, arguments.rows, arguments.weir_only, arguments.only, arguments.omit,
        against, arguments.prepare, time.monotonic() + 60 * arguments.minutes,
    )
    return arguments.sections, arguments.tables, options


def print_setup(options: sections.Options) -> None:
    report.table("Setup", ["Part", "Version"], [
        ["Machine", tools.hardware()],
        ["weir", f"{tools.weir_version()}, {options.runs} runs"],
        *([peer, tools.version(peer) or "missing"] for peer in options.wanted_peers()),
    ])


def main() -> int:
    names, folder, options = parse_arguments()
    if not tables.GENERATOR.exists():
        sys.exit("bench: the table generator is not built; run make bench")
    if not tools.has_gnu_time():
        sys.exit("bench: GNU time is needed for peak memory; install the package time")
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    os.environ["PATH"] = f"{tools.BIN}{os.pathsep}{os.environ['PATH']}"

    for name in names:
        SECTIONS[name](options)
    if not options.begun:
        sys.exit("bench: --only and --omit leave no row")
    print_setup(options)
    if measure.failures:
        print(f"**{len(measure.failures)} FAILED: these figures are incomplete.** See stderr.")
    return 1 if measure.failures else 0


if __name__ == "__main__":
    sys.exit(main())
