"""No wrong figure in silence: a table in any dialect, through row filters, into a summary.

A model works out the figure. The clean table must give it with no doubt. The same table as another
program saves it must give it too, or else a doubt or an error.
"""

import math
import sys
from collections import Counter, namedtuple
from datetime import date, timedelta
from fractions import Fraction

import spelling
import support as s

DIALECTS_A_TABLE = 4
LEAST_SHARE_ANSWERED = 0.5  # or refusing everything would pass
RENTS = {"North": "1.125", "Old Town": "22.375", "Центральный": "104.625", "x, y": "7.5"}
SHOPS = list(RENTS)
CURRENCIES = ["${}", "{} €", "CHF {}", "{} zł", "R$ {}", "{} руб."]
DATES = ["{y}.{m:02}.{d:02}.", "{y}. {m}. {d}.", "{y}年{m}月{d}日"]
TOTALS = [*spelling.TOTALS, "Totals", "Total: Account", "Transactions Total", "Totale", "合计"]
SEPARATORS = [["-D", ","], ["-D", ";"], ["-D", "tab"]] + [[]] * 15
STRICT = {"WEIR_STRICT": "1"}

# Rows are dictionaries of exact values, with None for a missing one.
Table = namedtuple("Table", "columns rows")
outcomes = Counter()


def numeric(table):
    return [name for name in table.columns if name not in ("date", "shop", "name")]


def filled(table, column):
    return [row[column] for row in table.rows if row[column] is not None]


def amounts(rng, count):
    """Mostly numbers that a dialect can make two-way: 1.234 for a thousand, or for one."""
    top, places = rng.choice([(9999, 0), (999999, 0), (99999, 3), (99999, 3), (99999, 2), (99, 0)])
    values = [Fraction(rng.randint(top // 9, top), 10**places) for _ in range(count)]
    return [None if rng.random() < 0.05 else value for value in values]


def make_table(rng):
    """One row has cells that can be read only one way, for a filter to drop."""
    count = rng.choice([3, 6, 12, 30])
    days = [date(2025, month, day) for month in range(1, 13) for day in range(1, 13)]
    days = sorted(rng.sample(days, count))
    cells = zip(days, rng.choices(SHOPS, k=count), amounts(rng, count), amounts(rng, count))
    rows = [dict(zip(["date", "shop", "cost", "plan"], row)) for row in cells]
    plain = rng.choice(rows)
    plain["date"] += timedelta(13)
    plain["cost"], plain["plan"] = (Fraction(10 * rng.randint(1, 999) + 5, 10) for _ in "12")
    return Table(rng.choice([["date", "shop"], ["shop", "date"]]) + ["cost", "plan"], rows)


# Row filters. Each returns a command and the table that it writes, or nothing if it does not apply.


def keep(table, test):
    return table._replace(rows=list(filter(test, table.rows)))


def by_shop(rng, table):
    if "shop" in table.columns:
        shop, equal = rng.choice(filled(table, "shop")), rng.random() < 0.5
        command = ["csvfilter", f"shop{'=' if equal else '!='}{shop}"]
        return command, keep(table, lambda row: (row["shop"] == shop) == equal)


def by_date(rng, table):
    if "date" in table.columns:
        day = rng.choice(filled(table, "date"))
        return ["csvfilter", f"date>={day}"], keep(table, lambda row: row["date"] >= day)


def by_number(rng, table):
    column = rng.choice(numeric(table))
    least = int(rng.choice(filled(table, column)))
    return ["csvfilter", f"{column}>={least}"], keep(table, lambda row: (row[column] or -1) >= least)


def first_rows(rng, table):
    if "shop" in table.columns:
        count = rng.randint(1, len(table.rows))
        return ["csvfilter", "-m", str(count), "shop!=Nowhere"], table._replace(rows=table.rows[:count])


def select(rng, table):
    wanted = rng.choice(numeric(table))
    columns = [name for name in table.columns if name == wanted or rng.random() < 0.6]
    rng.shuffle(columns)
    kinds = {"date": ":date"} | dict.fromkeys(numeric(table), ":num")
    items = [name + kinds.get(name, "") * (rng.random() < 0.25) for name in columns]
    return ["csvselect", ",".join(items)], table._replace(columns=columns)


def derive(rng, table):
    column, name = rng.choice(numeric(table)), f"more{len(table.columns)}"
    if name not in table.columns:
        factor = rng.choice(["2", "1000", "0.001"])
        rows = [{**row, name: row[column] and row[column] * Fraction(factor)} for row in table.rows]
        return ["csvderive", f"{name}={column}*{factor}"], Table([*table.columns, name], rows)


def order(rng, table):
    column = rng.choice(numeric(table) + ["date"] * ("date" in table.columns))
    kind = ":date" if column == "date" else rng.choice(["", ":num"])
    rows = sorted(table.rows, key=lambda row: (row[column] is None, row[column] or 0))
    return ["csvorder", column + kind], table._replace(rows=rows)


def look_up(rng, table):
    if "shop" in table.columns and "rent" not in table.columns:
        rows = [{**row, "rent": Fraction(RENTS[row["shop"]])} for row in table.rows]
        return ["csvlookup", "-k", "shop", "rents.csv"], Table([*table.columns, "rent"], rows)


def melt(rng, table):
    melted = numeric(table)
    if "name" not in table.columns and "value" not in melted:
        others = [name for name in table.columns if name not in melted]
        rows = [{**row, "name": name, "value": row[name]} for row in table.rows for name in melted]
        return ["csvmelt", ",".join(melted)], Table([*others, "name", "value"], rows)


FILTERS = [by_shop, by_shop, by_date, by_number, first_rows, select, select, derive, order, look_up, melt]

# Summaries. Each returns a command and its figure.


def aggregate(rng, table):
    column = rng.choice(numeric(table))
    function = rng.choice([sum, sum, min, max])
    return ["csvagg", f"{function.__name__}:{column}"], function(filled(table, column))


def drawdown(rng, table):
    if "date" in table.columns and len(set(filled(table, "date"))) == len(table.rows):
        column = rng.choice(numeric(table))
        values = filled(table._replace(rows=sorted(table.rows, key=lambda row: row["date"])), column)
        fall = max(max(values[: n + 1]) - value for n, value in enumerate(values))
        return ["drawdown", "--absolute", "-t", "date", "-c", column, "-p9"], fall


def mape(rng, table):
    if len(numeric(table)) > 1:
        actual, forecast = rng.sample(numeric(table), 2)
        errors = [abs(row[actual] - row[forecast]) for row in table.rows if row[actual] and row[forecast]]
        if errors:
            return ["mape", "-a", actual, "-f", forecast, "-m", "mae", "-p9"], s.mean(errors)


def draw(rng, makers, table, fits=lambda made: True):
    while True:
        made = rng.choice(makers)(rng, table)
        if made and fits(made[1]):
            return made


def has_values(table):
    return all(filled(table, column) for column in numeric(table))


def make_pipeline(rng, table):
    stages = []
    for _ in range(rng.randint(0, 3)):
        command, table = draw(rng, FILTERS, table, has_values)
        stages.append(command)
    command, figure = draw(rng, [aggregate, aggregate, drawdown, mape], table)
    return [*stages, command], float(figure)


# Saving


def save_rents(sep, point, encoding):
    rows = [[shop, rent.replace(".", point)] for shop, rent in RENTS.items()]
    s.save("rents.csv", s.to_csv([["shop", "rent"], *rows], sep).encode(encoding))


def save_clean(table):
    save_rents(",", ".", "utf-8")

    def spell(value):
        return s.in_full(value) if isinstance(value, Fraction) else str(value or "")

    rows = [[spell(row[name]) for name in table.columns] for row in table.rows]
    return s.save("clean.csv", s.to_csv([table.columns, *rows]))


def save_in_a_dialect(rng, table, counts_rows):
    """Returns the options that the first stage is given. Later stages are told nothing."""
    layout, numbers, dates = spelling.Layout(rng), spelling.Numbers(rng, money=False), spelling.Dates(rng, times=False)
    if counts_rows and "empty" in layout.fillers:
        layout.fillers.remove("empty")  # a row of empty cells is a row to the row filters
    if rng.random() < 0.15:
        numbers.form = rng.choice(CURRENCIES)
    if rng.random() < 0.1:
        dates.form, dates.convention = rng.choice(DATES), None
    missing = rng.choice(["", "", "NA", "\\N", "--", "#NV"])

    def spell(value):
        if isinstance(value, date):
            return dates.spell(value.isoformat())
        return numbers.spell(s.in_full(value)) if isinstance(value, Fraction) else value or missing

    rows = [[spell(row[name]) for name in table.columns] for row in table.rows]
    if rng.random() < 0.12:
        total = [rng.choice(TOTALS), "", *(spell(sum(filled(table, name))) for name in numeric(table))]
        rows.insert(rng.choice([0, len(rows), len(rows)]), total)
    s.save("in.csv", layout.encode(layout.text(table.columns, rows)))
    told = [f"--decimal={numbers.convention}"] * (rng.random() < 0.2)
    told += [f"--date-order={dates.convention}"] * bool(dates.convention and rng.random() < 0.3)
    return layout.options + told


def gives(result, figure):
    try:
        return result.status == 0 and math.isclose(float(result.out.replace(",", ".")), figure, abs_tol=1e-9)
    except ValueError:
        return False


def piped(rng):
    table = make_table(rng)
    stages, figure = make_pipeline(rng, table)
    clean = s.run(*stages, stdin=save_clean(table), env=STRICT)
    s.require(clean, gives(clean, figure) and not clean.err, f"{figure}, and no doubt")

    for _ in range(DIALECTS_A_TABLE):
        told = [stage + rng.choice(SEPARATORS) for stage in stages[:-1]] + [stages[-1]]
        told[0] = told[0] + save_in_a_dialect(rng, table, any("shop!=Nowhere" in stage for stage in stages))
        recoded = {"csvlookup", "--encoding=CP1251"} <= set(told[0])
        save_rents(*rng.choice([",.", ";,", "\t."]), "cp1251" if recoded else "utf-8")
        result = s.run(*told, stdin="in.csv")
        outcomes[gives(result, figure)] += 1
        if not gives(result, figure):
            wanted = f"{figure}, or else a doubt or an error"
            s.require(result, result.err, wanted)
            strict = s.run(*told, stdin="in.csv", env=STRICT)
            # A later stage that has all the rows it wants never meets the failure line.
            stops = any(stage[:2] == ["csvfilter", "-m"] for stage in told[1:])
            s.require(strict, strict.status == 2 and (stops or not strict.out), wanted)


if __name__ == "__main__":
    failures = s.run_rounds((piped, 150))
    share = outcomes[True] / max(1, sum(outcomes.values()))
    print(f"{share:.0%} of the dialects gave the figure")
    sys.exit(failures > 0 or (share < LEAST_SHARE_ANSWERED and not s.ONLY))
