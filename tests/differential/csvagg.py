"""csvagg against exact rationals: every function, grouped and not."""

import math
from fractions import Fraction

import support as s

ON_NUMBERS = ["count", "sum", "mean", "min", "max", "sd", "psd", "median", "p5", "p25", "p90", "p99"]
ON_CELLS = ["count", "first", "last", "distinct"]


def on_numbers(function, values, digits):
    if function == "count":
        return str(len(values))
    if len(values) < (2 if function == "sd" else 1):
        return ""
    if function in ("sd", "psd"):
        square = s.variance(values, sample=function == "sd")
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
    grouping, digits = s.Grouping(rng, rng.choice([0, 1, 1, 2])), rng.choice([None, None, None, 0, 2, 5])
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
    result = s.run(["csvagg", *grouping.options, ",".join(items), "in.csv"] + [f"-p{digits}"] * (digits is not None))
    if not rows or (not grouping.columns and not any(map(str, rows[0]))):
        s.expect_no_figure(result)
    else:
        s.expect(result, [header] * (len(header) > 1) + rows)


if __name__ == "__main__":
    s.main((aggregates, 300))
