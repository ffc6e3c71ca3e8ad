#!/usr/bin/env python3
"""Print class_data.c: the character classes and capitals of glibc's C.UTF-8.

Python's own database lacks Unicode's Alphabetic property, so this asks the C
library. Run `make unicode` to renew it; the build itself needs no Python.
"""

import ctypes
import locale
import platform
import sys
from collections.abc import Iterator

# In the order of enum class_bit.
CLASSES = "alpha digit xdigit upper lower space blank punct print graph cntrl".split()
POINTS = range(sys.maxunicode + 1)
LIBC = ctypes.CDLL(None)


def spans() -> Iterator[tuple[int, int]]:
    tests = [getattr(LIBC, "isw" + name) for name in CLASSES]
    before = None
    for point in POINTS:
        classes = sum(1 << bit for bit, holds in enumerate(tests) if holds(point))
        if classes != before:
            yield point, classes
        before = classes


def capitals() -> Iterator[tuple[int, int]]:
    for point in POINTS:
        if (capital := LIBC.towupper(point)) != point:
            yield point, capital


def print_table(name: str, rows: Iterator[tuple[int, int]]) -> None:
    cells = [f"{{{point:#x},{value:#x}}}," for point, value in rows]
    print(f"\nconst struct point_entry {name}[] = {{")
    for start in range(0, len(cells), 8):
        print("\t" + "".join(cells[start : start + 8]))
    print(f"}};\nconst size_t {name}_count = LENGTH({name});")


def main() -> None:
    library, version = platform.libc_ver()
    if library != "glibc":
        sys.exit("make_class_data.py: run this on a system with glibc")
    locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
    print(f"/* Made by make_class_data.py from glibc {version}. */")
    print('#include "lib/regex/class_data.h"\n\n/* clang-format off */')
    print_table("class_spans", spans())
    print_table("capitals", capitals())


if __name__ == "__main__":
    main()
