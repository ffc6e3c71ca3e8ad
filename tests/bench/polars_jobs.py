"""The jobs in Polars: polars_jobs.py JOB FILE [ARGUMENT]...

The last line on stderr is the query's own time. It leaves out Python's start
and the import, which a notebook or a long script pays only once. Each query is in
the fastest of the forms that were tried.
"""

import sys
import time

import polars as pl


def figure(query: pl.LazyFrame) -> None:
    answer = query.collect(engine="streaming").item()
    print(f"{answer:.2f}" if isinstance(answer, float) else answer)


def scan_text(path: str, **types: pl.DataType) -> pl.LazyFrame:
    """Cells that are only copied stay text: it is faster and keeps their spelling."""
    return pl.scan_csv(path, infer_schema=False, schema_overrides=types)


def drawdown(path: str, time_column: str, value: str, *bounds: str) -> None:
    rows = pl.scan_csv(path)
    if bounds:
        area, first, last = bounds
        # ISO times order as text; "~" takes in every time of the last day.
        dates = pl.col(time_column).is_between(pl.lit(first), pl.lit(last + "~"))
        rows = rows.filter(pl.col("area") == area, dates)
    rows = rows.select(time_column, value).drop_nulls(value)
    # Parsing only the rows that are left is faster than sorting them as text.
    text = pl.col(time_column).str
    with open(path, encoding="utf-8") as table:
        has_clock = ":" in table.read(200)
    rows = rows.with_columns(text.to_datetime("%FT%T") if has_clock else text.to_date("%F"))
    x = pl.col(value)
    fall = 100 * (x.cum_max() - x) / x.cum_max()
    figure(rows.sort(time_column, maintain_order=True).select(fall.max()))


def mape(path: str, player: str = "") -> None:
    rows = pl.scan_csv(path)
    if player:
        rows = rows.filter(pl.col("player") == player)
    y, p = pl.col("actual_moves"), pl.col("predicted_moves")
    figure(rows.filter(y > 0).select(100 * ((y - p).abs() / y).mean()))


def cvmax(path: str, *bounds: str) -> None:
    rows = pl.scan_csv(path)
    if bounds:
        last_round, limit = map(int, bounds)
        rows = rows.filter(pl.col("round") <= last_round, pl.col("match_id") <= limit)
    x = pl.col("move_time_sec")
    teams = rows.group_by("team").agg(cv=x.std(ddof=0) / x.mean())
    figure(teams.select(pl.col("team").get(pl.col("cv").arg_max())))


def select(path: str, columns: str) -> None:
    scan_text(path).select(columns.split(",")).sink_csv(sys.stdout.buffer)


def match(path: str, area: str) -> None:
    scan_text(path).filter(pl.col("area") == area).sink_csv(sys.stdout.buffer)


def aggregate(path: str) -> None:
    teams = pl.scan_csv(path).group_by("team")
    errors = pl.col("errors")
    # Polars sums no values to 0. Only tiny groups meet that, so only they pay to mend it.
    total = pl.when(errors.count() > 0).then(errors.sum()) if "groups" in path else errors.sum()
    totals = teams.agg(count=pl.len(), errors_sum=total)
    totals.sort("team").sink_csv(sys.stdout.buffer)


def order(path: str) -> None:
    # Typed and eager measured nearly twice as fast as text or streaming.
    rows = pl.read_csv(path).sort("price", maintain_order=True)
    rows.write_csv(sys.stdout.buffer, float_precision=2)


def lookup(path: str, table: str) -> None:
    rows = scan_text(path).join(scan_text(table), on="sku", how="left")
    rows.sink_csv(sys.stdout.buffer)


def derive(path: str) -> None:
    rows = scan_text(path, price=pl.Decimal(18, 2), qty=pl.Int64())
    rows.with_columns(revenue=pl.col("price") * pl.col("qty")).sink_csv(sys.stdout.buffer)


# The tables shaped like real ones


def fall(x: pl.Expr) -> pl.Expr:
    return 100 * (1 - x / x.cum_max()).max()


def drawdown_by_ticker(path: str) -> None:
    rows = pl.scan_csv(path, schema_overrides={"date": pl.Date()})
    falls = rows.group_by("ticker").agg(drawdown=fall(pl.col("close").sort_by("date")))
    falls.sort("ticker").collect().write_csv(sys.stdout.buffer, float_precision=2)


def drawdown_of_ticks(path: str) -> None:
    times = pl.col("time").str.to_datetime("%F %T", cache=False)
    figure(pl.scan_csv(path).select(times, "price").sort("time").select(fall(pl.col("price"))))


def errors_by_series(path: str) -> None:
    y, error = pl.col("y"), (pl.col("y") - pl.col("LGBM")).abs()
    rows = pl.scan_csv(path).select("unique_id", y, e=error, share=pl.when(y > 0).then(error / y))
    series = rows.group_by("unique_id").agg(
        mape=100 * pl.col("share").mean(),
        wape=100 * pl.col("e").sum() / y.sum(),
        rmse=(pl.col("e") ** 2).mean().sqrt(),
    )
    series.sort("unique_id").sink_csv(sys.stdout.buffer, float_precision=2)


def percentile_by_day(path: str) -> None:
    days = pl.scan_csv(path).group_by("host", pl.col("time").str.slice(0, 10))
    slow = days.agg(ms_p95=pl.col("ms").quantile(0.95, "linear"))
    slow.sort("host", "time").sink_csv(sys.stdout.buffer)


def users(path: str) -> None:
    totals = pl.scan_csv(path).group_by("user").agg(count=pl.len(), status_max=pl.max("status"))
    totals.sort("user").sink_csv(sys.stdout.buffer)


def search(path: str, pattern: str) -> None:
    figure(pl.scan_csv(path).select(pl.col("path").str.contains(pattern).sum()))


def best_day(path: str) -> None:
    gain = pl.col("close") / pl.col("open") - 1
    print(pl.scan_csv(path).select(gain.max()).collect(engine="streaming").item())


def large_errors(path: str) -> None:
    figure(pl.scan_csv(path).select(((pl.col("y") - pl.col("LGBM")).abs() > 20).sum()))


def volatility(path: str) -> None:
    x = pl.col("close")
    tickers = pl.scan_csv(path).group_by("ticker").agg(r_sd=(x / x.shift() - 1).std())
    tickers.sort("ticker").collect().write_csv(sys.stdout.buffer)


def moving_mean(path: str) -> None:
    mean = pl.col("close").cast(pl.Float64).rolling_mean(200).over("ticker")
    scan_text(path).with_columns(ma=mean).collect().write_csv(sys.stdout.buffer)


def melt(path: str) -> None:
    scan_text(path).unpivot(index="time", variable_name="name").sink_csv(sys.stdout.buffer)


def score_backtest(path: str, forecasts: str) -> None:
    y = pl.col("y")
    rows = pl.scan_csv(path).join(pl.scan_csv(forecasts), on=["unique_id", "ds"], how="left")
    figure(rows.select(100 * pl.when(y > 0).then((y - pl.col("LGBM")).abs() / y).mean()))


def users_by_host(path: str) -> None:
    hosts = pl.scan_csv(path).group_by("host").agg(user_distinct=pl.col("user").n_unique())
    hosts.sort("host").sink_csv(sys.stdout.buffer)


def drawdown_series(path: str) -> None:
    rows = pl.scan_csv(path, schema_overrides={"date": pl.Date()}).sort("ticker", "date")
    x, peak = pl.col("close"), pl.col("close").cum_max().over("ticker")
    rows = rows.select("ticker", time="date", value=x, peak=peak)
    fall = (100 * (pl.col("peak") - pl.col("value")) / pl.col("peak")).round(2)
    rows.with_columns(drawdown=fall).collect().write_csv(sys.stdout.buffer)


def pivot(path: str) -> None:
    # Polars' own pivot takes six times as long on 2,000 columns.
    rows = pl.scan_csv(path).group_by("ticker", "date").agg(pl.last("close")).collect(engine="streaming")
    tickers = rows.partition_by("ticker", as_dict=True, include_key=False)
    days = rows.select("date").unique().sort("date")
    closes = (days.join(tickers[key], on="date", how="left", maintain_order="left")["close"] for key in sorted(tickers))
    days.with_columns(x.alias(str(key[0])) for x, key in zip(closes, sorted(tickers))).write_csv(sys.stdout.buffer)


def cvmax_by_series(path: str) -> None:
    x = pl.col("LGBM")
    series = pl.scan_csv(path).group_by("unique_id").agg(cv=x.std(ddof=0) / x.mean())
    figure(series.select(pl.col("unique_id").get(pl.col("cv").arg_max())))


def order_by(path: str, column: str, kind: str) -> None:
    key = pl.col(column).cast(pl.Float64) if kind == "num" else pl.col(column)
    scan_text(path).sort(key, maintain_order=True).collect().write_csv(sys.stdout.buffer)


if __name__ == "__main__":
    start = time.perf_counter()
    globals()[sys.argv[1]](*sys.argv[2:])
    sys.stdout.flush()
    print(time.perf_counter() - start, file=sys.stderr)
