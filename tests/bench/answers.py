"""Compares two CSV outputs by their cells."""

import csv
import filecmp
import itertools
import math
from pathlib import Path
from typing import TextIO


def open_csv(path: Path) -> TextIO:
    return path.open(newline="", encoding="utf-8", errors="surrogateescape")


def same_cell(one: str, other: str) -> bool:
    try:
        return one == other or math.isclose(float(one), float(other), rel_tol=1e-11)
    except ValueError:
        return False


def same_row(one: list[str], other: list[str]) -> bool:
    # Millions of rows may differ in the last digit of one computed cell.
    if one and other and one[:-1] == other[:-1]:
        return same_cell(one[-1], other[-1])
    return len(one) == len(other) and all(map(same_cell, one, other))


def hash_of_lines(path: Path) -> int:
    with path.open("rb") as lines:
        return sum(map(hash, lines))


def hash_of_rows(path: Path) -> int:
    with open_csv(path) as text:
        # A tuple's own hash mixes too little to be summed.
        return sum(map(hash, map("\0".join, csv.reader(text))))


def difference(one: Path, other: Path, ordered: bool) -> str:
    """Says where the outputs differ, or nothing if they agree."""
    filecmp.clear_cache()
    if filecmp.cmp(one, other, shallow=False):
        return ""
    if not ordered:
        # Parsing is slow, and mostly the lines themselves are the same.
        same = any(digest(one) == digest(other) for digest in (hash_of_lines, hash_of_rows))
        return "" if same else "the rows differ"
    with open_csv(one) as left, open_csv(other) as right:
        no_row: list[str] = []
        pairs = itertools.zip_longest(csv.reader(left), csv.reader(right), fillvalue=no_row)
        for number, (a, b) in enumerate(pairs, 1):
            if a != b and not same_row(a, b):
                return f"row {number} is {a} against {b}"
    return ""
