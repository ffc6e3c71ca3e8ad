"""The benchmark's tables, generated on first use and kept in the current folder."""

import functools
import hashlib
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = Path(os.environ.get("WEIR_BUILD") or ROOT / "build").resolve()
GENERATOR = BUILD / "tests/generate"


@functools.cache
def edition(kind: str, *variants: str) -> str:
    """A digest of a sample, so that a changed generator never meets old tables."""
    sample = subprocess.run([GENERATOR, kind, "3000", *variants], capture_output=True, check=True)
    return hashlib.sha256(sample.stdout).hexdigest()[:8]


@dataclass(frozen=True)
class Table:
    kind: str
    rows: int
    variants: tuple[str, ...] = ()

    @property
    def stem(self) -> str:
        return "-".join((self.kind, str(self.rows), *self.variants))

    @property
    def file(self) -> str:
        """It needs no shell quoting."""
        return f"{self.stem}.{edition(self.kind, *self.variants)}.csv"

    def variant(self, *names: str) -> "Table":
        return Table(self.kind, self.rows, self.variants + names)

    def times(self, factor: float) -> "Table":
        return Table(self.kind, max(1, round(self.rows * factor)), self.variants)

    def make(self) -> None:
        path = Path(self.file)
        if path.exists():
            return
        for outdated in Path().glob(f"{self.stem}.????????.csv"):
            outdated.unlink()
        # An interrupted run must not leave half a table under the real name.
        partial = path.with_suffix(".part")
        with partial.open("wb") as out:
            command = [str(GENERATOR), self.kind, str(self.rows), *self.variants]
            subprocess.run(command, stdout=out, check=True)
            # Or the write-back would compete with the timed runs.
            os.fsync(out.fileno())
        partial.rename(path)

    def size(self) -> int:
        return Path(self.file).stat().st_size

    def describe(self) -> str:
        return f"{self.kind}, {self.size() / 1e6:,.0f} MB"


PRICES = Table("prices", 5_000_000)
TICKS = Table("ticks", 10_000_000)
BACKTEST = Table("backtest", 4_200_000)
ACTUALS = Table("actuals", BACKTEST.rows)
LOG = Table("log", 5_000_000)
SHEET = Table("sheet", 100_000)

TICKETS = Table("tickets", 10_000_000)
MOVES = Table("moves", 10_000_000)
MATCHES = Table("matches", 10_000_000)
WIDE = Table("wide", 1_500_000)
SALES = Table("sales", 10_000_000)
SERIES = Table("series", 10_000_000)
PRODUCTS = Table("products", 100_000)
