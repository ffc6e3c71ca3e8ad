"""csvagg against exact rationals: every function, grouped and not."""

import math
from datetime import date, timedelta
from fractions import Fraction

import functions
import support as s

ON_NUMBERS = ["count", "sum", "mean", "min", "max", "sd", "psd", "cv", "median", "p5", "p25", "p90", "p99"]
ON_CELLS = ["count", "first", "last", "distinct"]


def on_numbers(function, values, digits):
    if function == "count":
        return str(len(values))
    if len(values) < (2 if function == "sd" else 1):
        return ""
    if function == "cv" and s.mean(values) <= 0:
        return ""
    if function in ("sd", "psd", "cv"):
        square = s.variance(values, sample=function == "sd")
        square *= (100 / s.mean(values)) ** 2 if function == "cv" else 1
        return s.Near(math.sqrt(square)) if digits is None else s.root_half_away(square, digits)
    exact = {"sum": sum, "min": min, "max": max}.get(function)
    if exact or function == "mean":
        value = (exact or s.mean)(values)
    else:
        value = s.quantile(values, Fraction(50 if function == "median" else int(function[1:]), 100))
    if digits is not None:
        return s.half_away(value, digits)
    return s.in_full(value) if exact else s.general(value)


def on_cells(function, cells):
    if function in ("count", "distinct"):
        return str(len(cells if function == "count" else set(cells)))
    return cells[0 if function == "first" else -1] if cells else ""


def aggregates(rng):
    grouping = s.Grouping(rng, rng.choice([0, 1, 1, 2]), any_case=rng.random() < 0.3)
    digits = rng.choice([None, None, None, 0, 2, 5])
    amount = s.number_source(rng, rng.choice([0, 0.3]), rng.choice([0, 0.1, 0.7]))
    table, keyed = [["id", *grouping.columns, "amount", "huge", "tag", "level"]], []
    for n in range(rng.choice([0, 1, 2, 6, 30, 200])):
        keys, group = grouping.draw()
        record = {
            "amount": amount(),
            "huge": s.fixed(rng.randint(-(10**15), 10**15), 2),  # sums pass a double's 53 bits
            "tag": rng.choice(["red", "green", "синий", "NA", ""]),
            "level": rng.choice(["1", "2", "30", "-4", "NA", ""]),
        }
        table.append([f"r{n}", *keys, *record.values()])
        keyed.append((group, record))
    s.save("in.csv", s.to_export(rng, table))

    menu = [("count", None)] * 2 + [(f, "amount") for f in ON_NUMBERS] + [(f, "huge") for f in ("sum", "min", "max")]
    menu += [(f, "tag") for f in ON_CELLS] + [(f, "level") for f in ON_CELLS if digits is None]
    chosen = list(dict.fromkeys(rng.sample(menu, rng.choice([1, 2, 5, 10]))))
    items, header = [], list(grouping.columns)
    for n, (function, column) in enumerate(chosen):
        item, name = (f"{function}:{column}", f"{column}_{function}") if column else ("count", "count")
        renamed = rng.random() < 0.2
        items.append(f"out{n}={item}" if renamed else item)
        header.append(f"out{n}" if renamed else name)
    tag_is_text = any(record["tag"] not in s.MISSING for _, record in keyed)

    def figure(function, column, records):
        if column is None:
            return str(len(records))
        missing = [""] if column == "tag" and tag_is_text else s.MISSING
        cells = [record[column] for record in records if record[column] not in missing]
        if column in ("tag", "level"):
            return on_cells(function, cells)
        return on_numbers(function, [Fraction(cell) for cell in cells], digits)

    rows = [[*group, *(figure(*pair, records) for pair in chosen)] for group, records in grouping.split(keyed)]
    options = [*grouping.options, "--input-order"] + [f"-p{digits}"] * (digits is not None)
    result = s.run(["csvagg", *options, ",".join(items), "in.csv"])
    if not rows or (not grouping.columns and not any(map(str, rows[0]))):
        s.expect_no_figure(result)
    else:
        s.expect(result, [header] * (len(header) > 1) + rows)


def formulas(rng):
    """Calls on random expressions of the function model, and exact arithmetic on their results."""
    table, terms = functions.random_rows(rng, rng.choice([1, 8, 60])), functions.Terms(rng, across=False, timed=False)
    s.save("in.csv", s.to_csv([list(table[0]), *([functions.spell(value) for value in row.values()] for row in table)]))
    names, x, y = rng.choices(ON_NUMBERS, k=2), terms.number(rng.randrange(3)), terms.number(1)
    items = [f"p={names[0]}({x.text})", f"q={names[1]}({y.text})", f"r=sum({x.text})*count()-max({y.text})"]
    rows = []
    for group in sorted({row["g"] for row in table}):
        own = [row for row in table if row["g"] == group]
        xs, ys = ([Fraction(value) for value in functions.filled(term.values(own))] for term in (x, y))
        outer = s.half_away(sum(xs) * len(own) - max(ys), 4) if xs and ys else ""
        rows.append([group, on_numbers(names[0], xs, 4), on_numbers(names[1], ys, 4), outer])
    operands = rng.choice([items, [",".join(items)]])
    result = s.run(["csvagg", "-p4", "-g", "g:text", f"--now={functions.NOW:%FT%T}", *operands, "in.csv"])
    s.expect(result, [["g", *"pqr"], *rows])


def pairs(rng):
    """From the deviations about the means, which the tool never forms."""
    long = rng.random() < 0.3
    sources = [s.number_source(rng, rng.choice([0, 0.3])) for _ in "xy"]
    if long:
        sources = [lambda: repr(rng.gauss(1e6, 1)), lambda: repr(rng.gauss(0, 1))]
    table = [[rng.choice("ab"), *(cell() for cell in sources)] for _ in range(rng.choice([1, 3, 8, 200]))]
    s.save("in.csv", s.to_csv([["g", "x", "y"], *table]))
    rows = []
    for group in sorted({row[0] for row in table}):
        both = [[s.number(cell) for cell in row[1:]] for row in table if row[0] == group]
        both = [pair for pair in both if None not in pair] or [[0, 0]]
        dx, dy = ([value - mean for value in side] for side in zip(*both) for mean in [s.mean(side)])
        xx, yy, xy = (sum(p * q for p, q in zip(a, b)) for a, b in ((dx, dx), (dy, dy), (dx, dy)))
        corr = s.root_half_away(xy * xy / xx / yy, 6) if xx and yy else ""
        sign = "-" * (xy < 0 and float(corr) != 0)
        rows.append([group, sign + corr, s.half_away(xy / xx, 6) if xx else ""])
    result = s.run(["csvagg", "-p6", "-g", "g", "corr:x:y,slope:y:x", "in.csv"])
    s.expect(result, [["g", "x_corr", "y_slope"], *rows])


def by_time(rng):
    moment, reverse = s.moment_source(rng), rng.randrange(2)
    table = [(rng.choice("ab"), moment(), rng.choice(["", str(n), str(n)])) for n in range(rng.choice([1, 5, 60]))]
    s.save("in.csv", s.to_csv([["g", "t", "v"], *((g, t.cell, v) for g, t, v in table)]))
    ordered = sorted(table[::-1] if reverse else table, key=lambda row: row[1].utc)
    rows = []
    for group in sorted({row[0] for row in table}):
        values = [v for g, _, v in ordered if g == group and v] or [""]
        rows.append([group, values[0], values[-1]])
    result = s.run(["csvagg", "-g", "g", "-t", "t", "first:v,last:v", "in.csv"] + ["--ties=reverse"] * reverse)
    s.expect(result, [["g", "v_first", "v_last"], *rows])


def filled(rng):
    """The periods are those of every day in the range, so the model steps no calendar."""
    period = rng.choice(["day", "week", "month", "quarter", "year"])
    days = [date(2023, 12, 1) + timedelta(n) for n in range(rng.choice([4, 100, 500]))]
    table = [(rng.choice("abc"), rng.choice(days), rng.randint(-9, 99)) for _ in range(rng.choice([1, 4, 40]))]
    s.save("in.csv", s.to_csv([["g", "d", "v"], *table]))
    start, end = sorted(rng.choices(days, k=2))
    extent = rng.choice(["", "=own", f"={start}..{end}", f"={start}..", f"=..{end}"])

    def label(day):
        return s.PERIODS[period](s.Moment("", day, day, ""))

    cells = {}
    for group in {row[0] for row in table}:
        seen = [d for g, d, _ in table if g == group or extent != "=own"]
        first = label(start if f"={start}." in extent else min(seen))
        last = label(end if f".{end}" in extent else max(seen))
        for name in {label(day) for day in days if first <= label(day) <= last}:
            values = [v for g, d, v in table if g == group and label(d) == name]
            cells[group, name] = [len(values), sum(values), max(values, default="")]
    groups, names = (sorted({key[side] for key in cells}) for side in (0, 1))
    figures = ["count", "v_sum", "v_max"]
    options, header, rows = rng.choice([
        (["-g", f"g,d:{period}"], ["g", "d", *figures], [[*key, *cells[key]] for key in sorted(cells)]),
        (["-g", f"d:{period},g"], ["d", "g", *figures], sorted([n, g, *cells[g, n]] for g, n in cells)),
        (
            ["-g", "g", f"--across=d:{period}"],
            ["g", *(f"{name}_{figure}" for name in names for figure in figures)],
            [[g, *(cell for name in names for cell in cells.get((g, name), [0, "", ""]))] for g in groups],
        ),
    ])
    result = s.run(["csvagg", *options, f"--fill{extent}", "count,sum:v,max:v", "in.csv"])
    if rows:
        s.expect(result, [header, *rows])
    else:
        s.expect_no_figure(result)


if __name__ == "__main__":
    s.main((aggregates, 300), (formulas, 150), (pairs, 60), (by_time, 40), (filled, 100))
