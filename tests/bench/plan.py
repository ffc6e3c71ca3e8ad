"""The benchmark's rows, and their targets."""

from collections.abc import Callable
from dataclasses import dataclass

import real_jobs as real
import simple_jobs as simple
from jobs import Job
from tables import (
    ACTUALS, BACKTEST, LOG, MATCHES, MOVES, PRICES, SALES, SERIES, SHEET, TICKETS, TICKS, WIDE, Table,
)

Work = Callable[[Table], Job]


@dataclass(frozen=True)
class Headline:
    work: Work
    table: Table
    # The lead to reach over `rival`, or else over the fastest peer.
    lead: float
    rival: str = ""


REAL = [
    Headline(real.drawdown_by_ticker, PRICES, 5),
    Headline(real.drawdown_of_ticks, TICKS, 6),
    Headline(real.errors_by_series, BACKTEST, 2.5),
    Headline(real.percentile_by_day, LOG, 4),
    Headline(real.users, LOG, 3),
    Headline(real.search, LOG, 2),
    Headline(real.search_word, LOG, 3),
    Headline(real.best_day, PRICES, 1.2, "Polars"),
    Headline(real.best_day_in_one, PRICES, 2.5, "Polars"),
    Headline(real.large_errors, BACKTEST, 2.5, "Polars"),
    Headline(real.volatility, PRICES, 2, "Polars"),
    Headline(real.moving_mean, PRICES, 2, "Polars"),
    Headline(real.melt, SHEET, 2, "Polars"),
]
LARGE = [
    Headline(real.score_backtest, ACTUALS, 2, "Polars"),
    Headline(real.score_backtest, ACTUALS.variant("shuffled"), 1.5, "Polars"),
    Headline(real.users_by_host, LOG, 2, "Polars"),
    Headline(real.drawdown_series, PRICES, 4, "Polars"),
    Headline(real.drawdown_by_ticker, PRICES.variant("shuffled"), 2, "Polars"),
    Headline(real.pivot, PRICES, 1, "Polars"),
]
# The jobs whose serial share is measured, and the most that it should be, in percent.
SERIAL: list[tuple[Callable[[Table], Job], Table]] = [
    (real.drawdown_by_ticker, PRICES),
    (real.drawdown_of_ticks, TICKS),
    (real.errors_by_series, BACKTEST),
    (real.cvmax_by_series, BACKTEST),
    (real.search, LOG),
]
MAX_SERIAL_SHARE = 12
PIPELINES = [
    Headline(simple.drawdown, TICKETS, 6),
    Headline(simple.mape, MOVES, 5),
    Headline(simple.cvmax, MATCHES, 4),
]
SIMPLE = [
    *PIPELINES,
    Headline(simple.select, WIDE, 2),
    Headline(simple.match, WIDE, 8),
    Headline(simple.aggregate, MATCHES, 4),
    Headline(simple.order, WIDE, 2),
    Headline(simple.lookup, SALES, 2),
    Headline(simple.derive, SALES, 2),
]


@dataclass(frozen=True)
class Cliff:
    """A harder case. If it has no twin with the same answer, Polars checks the answer."""

    title: str
    job: Job
    twin: Job | None = None
    same_answer: bool = False
    command: str = ""
    # The most that it may take, in times its twin's time.
    limit: float | None = None


def cliffs(factor: float) -> list[Cliff]:
    prices, ticks, backtest, log, tickets, moves, matches, wide, series = (
        table.times(factor)
        for table in (PRICES, TICKS, BACKTEST, LOG, TICKETS, MOVES, MATCHES, WIDE, SERIES)
    )

    def harder(title: str, work: Work, table: Table, variant: str) -> Cliff:
        return Cliff(title, work(table.variant(variant)), work(table))

    def saved(title: str, work: Work, table: Table, variant: str, options: str = "") -> Cliff:
        job = work(table.variant(variant))
        return Cliff(title, job, work(table), True, job.weir(options), limit=2)

    def started(title: str, job: Job, options: str = "", piped: bool = False) -> Cliff:
        return Cliff(title, job, job, True, job.weir(options, piped))

    return [
        harder("newest first", real.drawdown_by_ticker, prices, "backward"),
        harder("newest first", real.drawdown_of_ticks, ticks, "backward"),
        *(
            Cliff(f"`{pattern}`", real.search(log, pattern))
            for pattern in ("/cart/", "[0-9]+99/[a-h]", "s/[1-4].*(signal|items)$")
        ),
        Cliff("long floats and keys", real.cvmax_by_series(backtest)),
        Cliff("long floats", real.order_by(prices, "close", "num")),
        Cliff("long keys", real.order_by(log, "path", "text")),
        started("from a pipe", real.drawdown_by_ticker(prices), piped=True),
        started("from a pipe", real.errors_by_series(backtest), piped=True),
        started("from a pipe", simple.select(wide), piped=True),
        started("one thread", real.drawdown_by_ticker(prices), "-j1"),
        started("one thread", simple.select(wide), "-j1"),
        saved("a blank line in 1,000", simple.cvmax_alone, matches, "blanks"),
        saved("a short row in 100, --pad", simple.cvmax_alone, matches, "ragged", "--pad"),
        saved("European export", simple.drawdown, tickets.variant("decimals"), "european"),
        saved("American export", simple.drawdown, tickets, "american"),
        saved("a stray quote in 100 rows", simple.drawdown, tickets, "stray"),
        harder("17-digit floats", simple.mape_alone, moves, "floats"),
        harder("a million groups", simple.cvmax_alone, matches, "groups"),
        Cliff("shuffled distinct times", simple.drawdown_alone(series)),
    ]
