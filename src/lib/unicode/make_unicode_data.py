#!/usr/bin/env python3
"""Print unicode_data.c from the Unicode database that comes with Python.

Run `make unicode` to renew it; the build itself needs no Python.
"""

import sys
import unicodedata
from collections.abc import Callable, Iterator

SCRIPTS = ("LATIN", "GREEK", "CYRILLIC")
MARKS = [chr(point) for point in range(0x300, 0x370)]
Row = tuple[int, ...]


def letters() -> Iterator[str]:
    for char in map(chr, range(0x41, 0x10000)):
        name = unicodedata.name(char, "")
        if name.startswith(SCRIPTS) or char in "\u00b5\u2126\u212a\u212b":
            yield char


def compositions() -> Iterator[Row]:
    """Yield (letter, mark, result). Mark 0 gives a letter's NFC form."""
    for letter in letters():
        usual = unicodedata.normalize("NFC", letter)
        if usual != letter:
            if len(usual) == 1:
                yield ord(letter), 0, ord(usual)
            continue
        for mark in MARKS:
            composed = unicodedata.normalize("NFC", letter + mark)
            if len(composed) == 1:
                yield ord(letter), ord(mark), ord(composed)


def folds() -> Iterator[Row]:
    for letter in letters():
        for folded in (letter.casefold(), letter.lower(), letter.lower()[0]):
            if len(folded) == 1:
                if folded != letter:
                    yield ord(letter), 0, ord(folded)
                break


def uppers() -> Iterator[Row]:
    for letter in letters():
        if len(letter.upper()) == 1 and letter.upper() != letter:
            yield ord(letter), 0, ord(letter.upper())


def ranges(holds: Callable[[str], bool]) -> Iterator[Row]:
    first = None
    for point in range(0x300, sys.maxunicode + 1):
        if holds(chr(point)):
            first = point if first is None else first
        elif first is not None:
            yield first, point - 1
            first = None


def takes_no_column(char: str) -> bool:
    joining_jamo = "\u1160" <= char <= "\u11ff"
    return joining_jamo or unicodedata.category(char) in ("Mn", "Me", "Cf")


def takes_two_columns(char: str) -> bool:
    assigned = unicodedata.category(char) != "Cn"
    return assigned and unicodedata.east_asian_width(char) in ("W", "F")


def print_table(kind: str, name: str, rows: Iterator[Row]) -> None:
    cells = ["{%s}," % ",".join(f"0x{n:x}" for n in row) for row in rows]
    print(f"\nconst struct unicode_{kind} unicode_{name}[] = {{")
    for start in range(0, len(cells), 6):
        print("\t" + "".join(cells[start : start + 6]))
    print(f"}};\nconst size_t unicode_{name}_count = LENGTH(unicode_{name});")


def main() -> None:
    version = unicodedata.unidata_version
    print(f"/* Made by make_unicode_data.py from Unicode {version}. */")
    print('#include "lib/unicode/unicode_data.h"\n\n/* clang-format off */')
    print_table("pair", "compositions", compositions())
    print_table("pair", "folds", folds())
    print_table("pair", "uppers", uppers())
    print_table("range", "zero_width", ranges(takes_no_column))
    print_table("range", "wide", ranges(takes_two_columns))


if __name__ == "__main__":
    main()
