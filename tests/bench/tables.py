"""The benchmark's tables, generated on first use and kept in build/bench."""

import functools
import hashlib
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
GENERATOR = ROOT / "build/tests/generate"
FOLDER = ROOT / "build/bench"


@functools.cache
def edition() -> str:
    """Names the generator's source, so that a changed one never meets old tables."""
    return hashlib.sha256((HERE / "generate.c").read_bytes()).hexdigest()[:8]


@dataclass(frozen=True)
class Table:
    kind: str
    rows: int
    variants: tuple[str, ...] = ()

    @property
    def file(self) -> str:
        """The path from FOLDER, where commands run. It needs no shell quoting."""
        return "-".join((self.kind, str(self.rows), *self.variants, edition())) + ".csv"

    def variant(self, *names: str) -> "Table":
        return Table(self.kind, self.rows, self.variants + names)

    def times(self, factor: float) -> "Table":
        return Table(self.kind, max(1, round(self.rows * factor)), self.variants)

    def make(self) -> None:
        path = FOLDER / self.file
        if path.exists():
            return
        # An interrupted run must not leave half a table under the real name.
        partial = path.with_suffix(".part")
        with partial.open("wb") as out:
            command = [str(GENERATOR), self.kind, str(self.rows), *self.variants]
            subprocess.run(command, stdout=out, check=True)
            # Or the write-back would compete with the timed runs.
            os.fsync(out.fileno())
        partial.rename(path)

    def size(self) -> int:
        return (FOLDER / self.file).stat().st_size

    def describe(self) -> str:
        return f"{self.rows:,} rows, {self.size() / 1e6:,.1f} MB"


TICKETS = Table("tickets", 10_000_000)
MOVES = Table("moves", 10_000_000)
MATCHES = Table("matches", 10_000_000)
WIDE = Table("wide", 1_500_000)
SALES = Table("sales", 10_000_000)
SERIES = Table("series", 10_000_000)
PRODUCTS = Table("products", 100_000)


def prepare_folder() -> None:
    """Makes FOLDER, and drops the tables of an older generator."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    for path in FOLDER.glob("*.csv"):
        if not path.stem.endswith(edition()):
            path.unlink()
