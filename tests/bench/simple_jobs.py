"""The work on the tables of short integers and a few names.

tsv-utils and mawk cannot keep a quoted line end, so they sit out on the wide
table. qsv does arithmetic with `sqlp`, its fastest way.
"""

from jobs import Job, duckdb, mawk, polars, qsv, qsv_figure, read_csv
from tables import PRODUCTS, Table

AREA, FIRST, LAST = "North", "2025-02-01", "2025-10-31"
PLAYER = "Anna"
ROUND, LIMIT = "6", "3750"
COLUMNS = "id,area,price,note"


def read_wide(table: Table, **types: str) -> str:
    names = "id date area player sku price qty team status note".split()
    names += [f"m{number}" for number in range(1, 11)]
    return read_csv(table, " ".join(f"{name}:{types.get(name, '')}" for name in names))


def read_matches(table: Table) -> str:
    return read_csv(table, "match_id:int team round:int board move_time_sec:int errors:int")


# A day's maximum and minimum merge in day order, which beats a pipe through sort.
AWK_DRAWDOWN = r"""$3 != "" {
    x = $3 + 0
    if (!($1 in high)) high[$1] = low[$1] = x
    else if (x > high[$1]) high[$1] = x
    else {
        if (x < low[$1]) low[$1] = x
        if ((fall = (high[$1] - x) / high[$1]) > worst) worst = fall
    }
}
END {
    for (date in high) dates[substr(date, 6, 2) * 31 + substr(date, 9, 2)] = date
    for (day = 32; day <= 403; day++) if (day in dates) {
        date = dates[day]
        if (peak > 0 && (fall = (peak - low[date]) / peak) > worst) worst = fall
        if (high[date] > peak) peak = high[date]
    }
    printf "%.2f\n", 100 * worst
}"""

AWK_MAPE = r"""$2 > 0 && $3 != "" { sum += ($2 > $3 ? $2 - $3 : $3 - $2) / $2; rows++ }
END { printf "%.2f\n", 100 * sum / rows }"""

# The ratio is the squared CV plus one, so it ranks the teams alike.
AWK_CVMAX = """$5 != "" { rows[$2]++; sum[$2] += $5; squares[$2] += $5 * $5 }
END {
    for (team in rows)
        if ((ratio = rows[team] * squares[team] / sum[team] ^ 2) > top) { top = ratio; name = team }
    print name
}"""

# The tables repeat their dates on purpose, and --quiet spares the warning.
DRAWDOWN = "drawdown --quiet -t {} -c {}"
MAPE = "mape -a actual_moves -f predicted_moves"
CVMAX = "cvmax -g team -c move_time_sec"


def drawdown(table: Table) -> Job:
    def query(source: str) -> str:
        return f"""select max(100 * cast(peak - x as double) / peak) as fall from (
            select x, max(x) over (order by date, n
                rows between unbounded preceding and current row) as peak
            from (select date, opened_tickets as x, row_number() over () as n from {source}
                where area = '{AREA}' and date >= '{FIRST}' and date <= '{LAST}'
                and opened_tickets is not null) as kept) as peaks"""

    source = read_csv(table, "date area opened_tickets:int")
    where = f'$2 == "{AREA}" && $1 >= "{FIRST}" && $1 <= "{LAST}" && '
    return Job(
        "csvfilter into drawdown",
        (table,),
        (
            f"csvfilter area={AREA} 'date>={FIRST}' 'date<={LAST}'",
            DRAWDOWN.format("date", "opened_tickets"),
        ),
        {
            "Polars": polars("drawdown", table, "date", "opened_tickets", AREA, FIRST, LAST),
            "DuckDB": duckdb(f"select printf('%.2f', fall) from ({query(source)})"),
            "qsv": qsv_figure(query("_t_1"), table),
            "tsv-utils": f"tsv-filter -d, --str-eq 2:{AREA} --str-ge 1:{FIRST} "
            f"--str-le 1:{LAST} {table.file} | {mawk(AWK_DRAWDOWN)}",
            "Miller": f"""mlr --csv --ho filter '$area == "{AREA}" && $date >= "{FIRST}" &&
                $date <= "{LAST}" && $opened_tickets != ""' {table.file} |
                {mawk(AWK_DRAWDOWN)}""",
            "mawk": f"{mawk(where + AWK_DRAWDOWN)} {table.file}",
        },
    )


def mape(table: Table) -> Job:
    error = "100 * avg(abs(actual_moves - predicted_moves) / cast(actual_moves as double))"
    rows = f"where player = '{PLAYER}' and actual_moves > 0"
    source = read_csv(table, "player actual_moves:int predicted_moves:int")
    where = f'$1 == "{PLAYER}" && '
    return Job(
        "csvfilter into mape",
        (table,),
        (f"csvfilter player={PLAYER}", MAPE),
        {
            "Polars": polars("mape", table, PLAYER),
            "DuckDB": duckdb(f"select printf('%.2f', {error}) from {source} {rows}"),
            "qsv": qsv_figure(f"select {error} from _t_1 {rows}", table),
            "tsv-utils": f"tsv-filter -d, --str-eq 1:{PLAYER} {table.file} | {mawk(AWK_MAPE)}",
            "Miller": f"""mlr --icsv --onidx --ofmt %.2f filter '$player == "{PLAYER}" &&
                $actual_moves != "" && $predicted_moves != "" && $actual_moves > 0' then put '
                $e = 100 * abs($actual_moves - $predicted_moves) / $actual_moves' \\
                then stats1 -a mean -f e {table.file}""",
            "mawk": f"{mawk(where + AWK_MAPE)} {table.file}",
        },
    )


def cvmax(table: Table) -> Job:
    def query(source: str) -> str:
        return f"""select team from (select team, count(move_time_sec) as n,
                avg(move_time_sec) as mean, stddev_samp(move_time_sec) as sd
            from {source} where "round" <= {ROUND} and match_id <= {LIMIT} group by team) as teams
            order by sd * sqrt(1 - 1.0 / n) / mean desc limit 1"""

    winner = "(cv = $4 * sqrt(1 - 1 / $2) / $3) > top { top = cv; name = $1 } END { print name }"
    where = f"$3 <= {ROUND} && $1 <= {LIMIT} && NR > 1 && "
    return Job(
        "csvfilter into cvmax",
        (table,),
        (f"csvfilter 'round<={ROUND}' 'match_id<={LIMIT}'", CVMAX),
        {
            "Polars": polars("cvmax", table, ROUND, LIMIT),
            "DuckDB": duckdb(query(read_matches(table))),
            "qsv": qsv_figure(query("_t_1"), table),
            "tsv-utils": f"tsv-filter -H -d, --le 3:{ROUND} --le 1:{LIMIT} --not-empty 5 "
            f"{table.file} | tsv-summarize -H -d, -g 2 --count --mean 5 --stdev 5 | "
            + mawk("NR > 1 && " + winner),
            "Miller": f"""mlr --csv --ho filter '$round <= {ROUND} &&
                $match_id <= {LIMIT}' then stats1 -a count,mean,stddev -f move_time_sec -g team \\
                {table.file} | {mawk(winner)}""",
            "mawk": f"{mawk(where + AWK_CVMAX)} {table.file}",
        },
    )


def drawdown_alone(table: Table) -> Job:
    columns = ("time", "value") if table.kind == "series" else ("date", "opened_tickets")
    peers = {"Polars": polars("drawdown", table, *columns)}
    return Job("drawdown alone", (table,), (DRAWDOWN.format(*columns),), peers)


def mape_alone(table: Table) -> Job:
    return Job("mape alone", (table,), (MAPE,), {"Polars": polars("mape", table)})


def cvmax_alone(table: Table) -> Job:
    return Job("cvmax alone", (table,), (CVMAX,), {"Polars": polars("cvmax", table)})


def select(table: Table) -> Job:
    return Job(
        "csvselect, 4 of 20 columns",
        (table,),
        (f"csvselect {COLUMNS}",),
        {
            "Polars": polars("select", table, COLUMNS),
            "DuckDB": duckdb(f"select {COLUMNS} from {read_wide(table)}", "header"),
            "qsv": f"qsv select {COLUMNS} {table.file}",
            "xsv": f"xsv select {COLUMNS} {table.file}",
            "zsv": f"zsv select --parser fast --parallel --no-trim {table.file} -- "
            + COLUMNS.replace(",", " "),
            "Miller": f"mlr --csv cut -o -f {COLUMNS} {table.file}",
        },
    )


def match(table: Table) -> Job:
    return Job(
        "csvfilter, text equality",
        (table,),
        (f"csvfilter area={AREA}",),
        {
            "Polars": polars("match", table, AREA),
            "DuckDB": duckdb(f"from {read_wide(table)} where area = '{AREA}'", "header"),
            "qsv": f"qsv search --exact -s area {AREA} {table.file}",
            "xsv": f"xsv search -s area '^{AREA}$' {table.file}",
            "Miller": f"""mlr --csv filter '$area == "{AREA}"' {table.file}""",
        },
    )


def aggregate(table: Table) -> Job:
    query = """select team, count(*) as count, sum(errors) as errors_sum
        from {} group by team order by team"""
    header = "echo team,count,errors_sum"
    totals = """NR > 1 { rows[$2]++; sum[$2] += $6 }
        END { for (team in rows) print team "," rows[team] "," sum[team] }"""
    return Job(
        "csvagg, count and sum",
        (table,),
        ("csvagg -g team count,sum:errors",),
        {
            "Polars": polars("aggregate", table),
            "DuckDB": duckdb(query.format(read_matches(table)), "header"),
            "qsv": qsv(query.format("_t_1"), table),
            "tsv-utils": f"{header}; tsv-summarize -H -d, -x -g 2 --count --sum 6 {table.file} | "
            "tail -n +2 | LC_ALL=C sort",
            "mawk": f"{header}; {mawk(totals)} {table.file} | LC_ALL=C sort",
        },
    )


# Miller and xsv sit out the companions: they take several times as long as any peer here.
def order(table: Table) -> Job:
    # SQL's sort is not stable, but id is the row number.
    source = read_wide(table, id="int", price="decimal(9,2)")
    return Job(
        "csvorder by a decimal column",
        (table,),
        ("csvorder price:num",),
        {
            "Polars": polars("order", table),
            "DuckDB": duckdb(f"from {source} order by price, id", "header"),
        },
    )


def lookup(table: Table) -> Job:
    sales, products = read_csv(table, "date sku price qty"), read_csv(PRODUCTS, "sku supplier shelf")
    return Job(
        "csvlookup against 100,000 rows",
        (table, PRODUCTS),
        (f"csvlookup -k sku {PRODUCTS.file}",),
        {
            "Polars": polars("lookup", table, PRODUCTS.file),
            "DuckDB": duckdb(
                f"from {sales} s left join {products} p using (sku)",
                "header",
                "set preserve_insertion_order = false;",
            ),
            "tsv-utils": f"tsv-join -H --delimiter , -f {PRODUCTS.file} -k 1 -d 2 -a 2,3 "
            + table.file,
        },
        # The engines are faster when they may lose the order, though weir keeps it.
        ordered=False,
    )


def derive(table: Table) -> Job:
    source = read_csv(table, "date sku price:decimal(9,2) qty:int")
    return Job(
        "csvderive, one product",
        (table,),
        ("csvderive 'revenue=price*qty'",),
        {
            "Polars": polars("derive", table),
            "DuckDB": duckdb(f"select *, price * qty as revenue from {source}", "header"),
        },
    )
