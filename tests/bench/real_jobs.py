"""The work on the tables that are shaped like real ones.

As weir does, every peer puts a series in time order without being told that it already is.
Miller sits out: it takes several times as long as any peer here.
"""

import shlex

from jobs import Job, duckdb, mawk, polars, qsv, read_csv
from tables import Table

PATTERN = "^/api/v[0-9]+/(orders|cart)/[0-9]*7/"
COLUMNS = {
    "prices": "date:date ticker open:double close:double volume",
    "ticks": "time:timestamp price:double size",
    "backtest": "unique_id ds y:int AutoETS LGBM:double",
    "actuals": "unique_id ds y:int",
    "forecasts": "unique_id ds AutoETS:double LGBM:double",
    "log": "time host path status:int ms:int user",
}


def source(table: Table) -> str:
    return read_csv(table, COLUMNS[table.kind])


def drawdown_by_ticker(table: Table) -> Job:
    query = f"""select ticker, printf('%.2f', 100 * max(1 - close / peak)) as drawdown from (
        select ticker, close, max(close) over (partition by ticker order by date
            rows unbounded preceding) as peak from {source(table)}) group by ticker order by ticker"""
    return Job(
        "drawdown by ticker" + ", shuffled" * ("shuffled" in table.variants),
        (table,),
        ("drawdown -g ticker -t date -c close",),
        {"Polars": polars("drawdown_by_ticker", table), "DuckDB": duckdb(query, "header")},
    )


def drawdown_of_ticks(table: Table) -> Job:
    query = f"""select printf('%.2f', 100 * max(1 - price / peak)) from (select price,
        max(price) over (order by time rows unbounded preceding) as peak from {source(table)})"""
    return Job(
        "drawdown of ticks",
        (table,),
        ("drawdown -t time -c price",),
        {"Polars": polars("drawdown_of_ticks", table), "DuckDB": duckdb(query)},
    )


def errors_by_series(table: Table) -> Job:
    query = f"""select unique_id, printf('%.2f', 100 * avg(e / nullif(y, 0))) as mape,
            printf('%.2f', 100 * sum(e) / sum(y)) as wape, printf('%.2f', sqrt(avg(e * e))) as rmse
        from (select unique_id, y, abs(y - LGBM) as e from {source(table)})
        group by unique_id order by unique_id"""
    return Job(
        "mape, wape and rmse by series",
        (table,),
        ("mape -g unique_id -a y -f LGBM -m mape,wape,rmse",),
        {"Polars": polars("errors_by_series", table), "DuckDB": duckdb(query, "header")},
    )


def percentile_by_day(table: Table) -> Job:
    query = f"""select host, time[:10] as time, quantile_cont(ms, 0.95) as ms_p95
        from {source(table)} group by all order by all"""
    return Job(
        "csvagg, p95 by host and day",
        (table,),
        ("csvagg -g host,time:day p95:ms",),
        {"Polars": polars("percentile_by_day", table), "DuckDB": duckdb(query, "header")},
    )


def users(table: Table) -> Job:
    query = """select "user", count(*) as count, max(status) as status_max
        from {} group by "user" order by "user" """
    return Job(
        "csvagg, a million users",
        (table,),
        ("csvagg -g user count,max:status",),
        {
            "Polars": polars("users", table),
            "DuckDB": duckdb(query.format(source(table)), "header"),
            "qsv": qsv(query.format("_t_1"), table),
        },
    )


def search(table: Table, pattern: str = PATTERN, fold: bool = False) -> Job:
    flag, regex = ("-i " if fold else ""), "(?i)" * fold + pattern
    count = f"{flag}-s path {shlex.quote(pattern)} {table.file} | tail -n +2 | wc -l"
    test = f"--istr-in-fld 3:{pattern}" if fold else f"--regex {shlex.quote('3:' + pattern)}"
    peers = {
        "Polars": polars("search", table, regex),
        "DuckDB": duckdb(f"select count(*) from {source(table)} where regexp_matches(path, '{regex}')"),
        "qsv": f"qsv search {count}",
        "xsv": f"xsv search {count}",
        "tsv-utils": f"tsv-filter -H -d, --count {test} {table.file}",
    }
    if not fold:
        peers["mawk"] = mawk(f'$3 ~ "{pattern}" {{ n++ }} END {{ print n + 0 }}') + f" {table.file}"
    return Job(
        "csvfilter, a word in any case" if fold else "csvfilter, a regular expression",
        (table,),
        (f"csvfilter -c {flag}{shlex.quote('path~' + pattern)}",),
        peers,
    )


def search_word(table: Table) -> Job:
    return search(table, "BILLING", fold=True)


def best_day(table: Table) -> Job:
    query = "select max(close / open - 1) from {}"
    return Job(
        "csvderive a ratio, into max",
        (table,),
        ("csvderive --keep= 'r=close/open-1'", "csvagg max:r"),
        {"Polars": polars("best_day", table), "DuckDB": duckdb(query.format(source(table)))},
    )


def best_day_in_one(table: Table) -> Job:
    peers = best_day(table).peers
    return Job("csvagg, the max of a ratio", (table,), ("csvagg 'max(close/open-1)'",), peers, released=False)


def large_errors(table: Table) -> Job:
    query = f"select count(*) from {source(table)} where abs(y - LGBM) > 20"
    return Job(
        "csvfilter, an expression",
        (table,),
        ("csvfilter -c 'abs(y-LGBM)>20'",),
        {"Polars": polars("large_errors", table), "DuckDB": duckdb(query)},
        released=False,
    )


def volatility(table: Table) -> Job:
    query = f"""select ticker, stddev_samp(r) as r_sd from (select ticker,
            close / lag(close) over (partition by ticker order by date) - 1 as r
        from {source(table)}) group by ticker order by ticker"""
    return Job(
        "csvderive returns, into sd",
        (table,),
        ("csvderive -g ticker --keep=ticker 'r=close/prev(close)-1'", "csvagg -g ticker sd:r"),
        {"Polars": polars("volatility", table), "DuckDB": duckdb(query, "header")},
    )


def moving_mean(table: Table) -> Job:
    return Job(
        "csvderive, a moving mean",
        (table,),
        ("csvderive -g ticker 'ma=movmean(close,200)'",),
        {"Polars": polars("moving_mean", table)},
    )


def melt(table: Table) -> Job:
    names = ["time", *(f"T{letter}{digit}" for letter in "ABCDE" for digit in range(10))]
    query = f"unpivot {read_csv(table, ' '.join(names))} on columns(* exclude time)"
    return Job(
        "csvmelt, 50 columns",
        (table,),
        ("csvmelt 2-",),
        {"Polars": polars("melt", table), "DuckDB": duckdb(query, "header")},
        # Polars is faster a column after another, though weir keeps the order of the rows.
        ordered=False,
    )


def score_backtest(table: Table) -> Job:
    forecasts = Table("forecasts", table.rows)
    query = f"""select printf('%.2f', 100 * avg(abs(y - LGBM) / nullif(y, 0)))
        from {source(table)} a left join {source(forecasts)} f using (unique_id, ds)"""
    return Job(
        "csvlookup into mape" + ", shuffled" * ("shuffled" in table.variants),
        (table, forecasts),
        (f"csvlookup -k unique_id,ds {forecasts.file}", "mape -a y -f LGBM"),
        {"Polars": polars("score_backtest", table, forecasts.file), "DuckDB": duckdb(query)},
    )


def users_by_host(table: Table) -> Job:
    query = f"""select host, count(distinct "user") as user_distinct
        from {source(table)} group by host order by host"""
    return Job(
        "csvagg, distinct users by host",
        (table,),
        ("csvagg -g host distinct:user",),
        {"Polars": polars("users_by_host", table), "DuckDB": duckdb(query, "header")},
    )


def drawdown_series(table: Table) -> Job:
    peers = {"Polars": polars("drawdown_series", table)}
    return Job("drawdown --series", (table,), ("drawdown -g ticker -t date -c close --series",), peers)


def pivot(table: Table) -> Job:
    peers = {"Polars": polars("pivot", table)}
    return Job("csvagg, long to wide", (table,), ("csvagg -g date --across=ticker last:close",), peers)


def cvmax_by_series(table: Table) -> Job:
    peers = {"Polars": polars("cvmax_by_series", table)}
    return Job("cvmax by series", (table,), ("cvmax -g unique_id -c LGBM",), peers)


def order_by(table: Table, column: str, kind: str) -> Job:
    peers = {"Polars": polars("order_by", table, column, kind)}
    return Job(f"csvorder by {column}", (table,), (f"csvorder {column}:{kind}",), peers)
