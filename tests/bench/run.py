#!/usr/bin/env python3
"""Times weir beside its peers, and prints Markdown. Peers are found on PATH.

Exits 1 if a command fails or two answers disagree. A missed target is only reported.
"""

import argparse
import os
import sys

import measure
import report
import sections
import tables
import tools

SECTIONS = {
    "headline": sections.headline,
    "cliffs": sections.cliffs,
    "small": sections.small,
    "scale": sections.scale,
    "spill": sections.spill,
}
DEFAULT_SECTIONS = ["headline", "cliffs", "small", "scale"]


def parse_arguments() -> tuple[list[str], sections.Options]:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", default=DEFAULT_SECTIONS,
                        help=f"{', '.join(SECTIONS)} (default: all but spill)")
    parser.add_argument("--runs", type=int, default=9, metavar="N",
                        help="timed runs of each command; small makes 100 times as many (default 9)")
    parser.add_argument("--rows", type=float, default=1.0, metavar="FACTOR",
                        help="scale the tables, as in 0.1 for a quick look")
    parser.add_argument("--only", default="", metavar="TEXT",
                        help="only the cases whose title holds TEXT")
    parser.add_argument("--weir-only", action="store_true", help="run no peer")
    arguments = parser.parse_intermixed_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"no section {name}; choose from {', '.join(SECTIONS)}")
    if arguments.runs < 1 or not arguments.rows > 0:
        parser.error("--runs and --rows must be positive")
    options = sections.Options(arguments.runs, arguments.rows, arguments.weir_only, arguments.only)
    return arguments.sections, options


def print_method(options: sections.Options) -> None:
    report.heading("Method", f"""Times are medians of {options.runs} wall-clock runs, taken in turn
        through `sh -c`, with the table in the page cache and the output sent to /dev/null. Peers
        far behind the fastest, and Polars in the cliffs, get fewer runs. An earlier run gives the
        answer, which must agree cell by cell, and the memory: the peak resident size of the
        largest process, by GNU time. That run is timed only for a slow peer with a short answer.
        Polars' time is the query's alone, measured inside the process, without Python's start or
        the import; its memory includes both. Every other time is the whole command's.
        Hardware: {tools.hardware()}.""")
    peers = [] if options.weir_only else tools.PEERS
    versions = [[peer, tools.version(peer) or "missing"] for peer in peers]
    report.table(["Tool", "Version"], [["weir", tools.weir_version()], *versions])


def main() -> int:
    names, options = parse_arguments()
    if not tables.GENERATOR.exists():
        sys.exit("bench: the table generator is not built; run make bench")
    if not tools.has_gnu_time():
        sys.exit("bench: GNU time is needed for peak memory; install the package time")
    tables.prepare_folder()
    os.chdir(tables.FOLDER)
    os.environ["PATH"] = f"{tools.BIN}{os.pathsep}{os.environ['PATH']}"

    for name in names:
        SECTIONS[name](options)
    print_method(options)
    if measure.failures:
        print(f"**{len(measure.failures)} FAILED: these figures are incomplete.** See stderr.")
    return 1 if measure.failures else 0


if __name__ == "__main__":
    sys.exit(main())
