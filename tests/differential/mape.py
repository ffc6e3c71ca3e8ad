"""mape against exact rationals: every metric, several forecasts, weights, histories, groups, limits and ties."""

import math
from fractions import Fraction

import support as s

RELATIVE = ["mape", "mdape", "mpe"]
COUNTS = ["rows", "skipped", "pairs"]
METRICS = [*RELATIVE, "smape", "wape", "mae", "rmse", "me", "pinball", *COUNTS]


def weighted_mean(terms):
    """Of (weight, term); None if there is no weight."""
    weight = sum(w for w, _ in terms)
    return sum(w * term for w, term in terms) / Fraction(weight) if weight else None


def printed(value, digits, root=False):
    return "" if value is None else (s.root_half_away if root else s.half_away)(value, digits)


def figure(name, rows, total=0, digits=2, abs_actual=False, quantile=0):
    """One metric of the filled (actual, forecast, weight) among `total` rows."""
    ratios = [(w, 100 * (y - p) / abs(y)) for y, p, w in rows if y > 0 or (abs_actual and y)]
    errors = [(w, y - p) for y, p, w in rows]
    if name in COUNTS:
        return str({"rows": len(ratios), "skipped": total - len(ratios), "pairs": len(rows)}[name])
    if name == "mdape":
        return printed(s.quantile([abs(r) for _, r in ratios], Fraction(1, 2)) if ratios else None, digits)
    if name == "wape":
        actuals = sum(w * abs(y) for y, _, w in rows)
        return printed(100 * sum(w * abs(e) for w, e in errors) / actuals if actuals else None, digits)
    terms = {
        "mape": [(w, abs(r)) for w, r in ratios],
        "mpe": ratios,
        "smape": [(w, 200 * abs(y - p) / (abs(y) + abs(p) or 1)) for y, p, w in rows],
        "mae": [(w, abs(e)) for w, e in errors],
        "rmse": [(w, e * e) for w, e in errors],
        "me": errors,
        "pinball": [(w, max(quantile * e, (quantile - 1) * e)) for w, e in errors],
    }[name]
    return printed(weighted_mean(terms), digits, name == "rmse")


def cell_source(rng, negative, missing):
    """Short decimals, or at times floats as pandas saves them."""
    short, share = s.number_source(rng, negative, missing), rng.choice([0, 0, 0, 0.5, 1])
    return lambda: repr(rng.random() * 10 ** rng.randint(-3, 4)) if rng.random() < share else short()


def tied_pairs(rng, count):
    """Whole pairs whose MAPE ends in exactly half a hundredth, out of terms that do not terminate."""
    actuals = [rng.choice([3, 6, 7, 9, 12, 21, 35, 40]) for _ in range(count - 1)]
    pairs = [(y, rng.randint(0, 2 * y)) for y in actuals]
    so_far = sum(Fraction(abs(y - p), y) for y, p in pairs)
    tie = math.floor(10000 * so_far / count) + rng.randint(1, 30) + Fraction(1, 2)
    last = tie * count / 10000 - so_far
    return [*pairs, (last.denominator, last.denominator + last.numerator)]


def metrics(rng):
    grouping = s.Grouping(rng, rng.choice([0, 0, 1, 2]))
    forecasts = ["f1", "f2", "f3"][: rng.choice([1, 1, 2, 3])]
    cell = cell_source(rng, rng.choice([0, 0, 0.2]), rng.choice([0, 0.1, 0.4]))
    weighted, weight = rng.random() < 0.4, cell_source(rng, 0, rng.choice([0, 0.2]))
    table, keyed = [["id", *grouping.columns, "w", "sold", *forecasts]], []
    for n in range(rng.choice([0, 1, 2, 4, 8, 30, 120])):
        keys, group = grouping.draw()
        cells = [weight() if weighted else "1"] + [cell() for _ in range(1 + len(forecasts))]
        table.append([f"r{n}", *keys, *cells])
        keyed.append((group, dict(zip(["w", "sold", *forecasts], map(s.number, cells)))))
    s.save("in.csv", s.to_export(rng, table))

    chosen = rng.sample(forecasts, rng.randint(1, len(forecasts)))
    listing, chosen = rng.choice([(",".join(chosen), chosen)] * 3 + [("f*", forecasts)])
    listed = listing not in forecasts
    names = rng.sample(METRICS, rng.choice([1, 2, 4, 10])) if rng.random() < 0.8 else ["mape"]
    names = ["mape" if weighted and name == "mdape" else name for name in names]
    quantiles = [rng.choice(["0.1", "0.5", "0.975", ".333"]) for _ in chosen]
    (digits, precision), abs_actual = s.choose_precision(rng), rng.random() < 0.3
    command = ["mape", "in.csv", "-a", "sold", "-f", listing, *grouping.options, *precision]
    command += ["-m", ",".join(names)] * (names != ["mape"]) + ["--abs-actual"] * abs_actual
    command += ["--weight=w"] * weighted + ["--quantile", ",".join(quantiles)] * ("pinball" in names)

    rows, left_out = [], 0
    for group, records in grouping.split(keyed):
        filled = [r for r in records if all(r[name] is not None for name in ["w", "sold", *chosen])]
        left_out += sum(r["sold"] < 0 for r in filled)
        for forecast, quantile in zip(chosen, map(Fraction, quantiles)):
            used = [(r["sold"], r[forecast], r["w"]) for r in filled]
            figures = [figure(name, used, len(records), digits, abs_actual, quantile) for name in names]
            rows.append([*group] + [forecast] * listed + figures)

    negative = sum((record["sold"] or 0) < 0 for _, record in keyed)
    if abs_actual or not negative:
        warning = None
    elif left_out and set(names) & set(RELATIVE):
        # The count may or may not take in rows that also lack a forecast.
        warning = rf"\A(?=.*negative).*\b({left_out}|{negative})\b.*\n\Z"
    else:
        warning = s.ANY
    labels = grouping.columns + ["forecast"] * listed
    s.expect_summary(rng, command, labels, names, rows, names[0] not in COUNTS, warning)


def ties(rng):
    pairs = tied_pairs(rng, rng.choice([1, 2, 3, 10, 300]))
    name = rng.choice(["mape", "mape", "mpe"])
    if name == "mpe":  # errors of one sign keep the tie, on either side of zero
        sign = rng.choice([1, -1])
        pairs = [(y, y + sign * abs(y - p)) for y, p in pairs]
    rng.shuffle(pairs)
    rows, weight = [["sold", "guess", "w"]], rng.choice(["", "3", "0.7", "1e-30"])
    for pair in pairs:
        scale = rng.choice([0, 0, 1, 2, 4])
        rows.append([s.fixed(x, scale) for x in pair] + [weight])
    s.save("in.csv", s.to_csv(rows))
    wanted = figure(name, [(Fraction(y), Fraction(p), 1) for y, p in pairs])
    command = ["mape", "-a", "sold", "-f", "guess", "-m", name] + ["--weight=w"] * bool(weight)
    s.expect(s.run(command, stdin="in.csv"), wanted + "\n")


def write_history(rng, keys, season):
    """Saves train.csv; returns its options, and each series' steps."""
    cell, rows, steps = cell_source(rng, 0.1, rng.choice([0, 0.2])), [], {}
    for key in keys:
        cells = [cell() for _ in range(rng.choice([0, 1, 3, 9, 9, 40, 40]))]
        cells = cells[:1] * len(cells) if rng.random() < 0.1 else cells
        values = list(map(s.number, cells))
        steps[key] = [b - a for a, b in zip(values, values[season:]) if None not in (a, b)]
        rows += [[time, text, *key] for time, text in enumerate(cells)]
    order = rng.choice(["series", "time", "backward", "shuffled", "tied"])
    if order == "shuffled":
        rng.shuffle(rows)
    elif order != "series":
        rows.sort(key=lambda row: row[0], reverse=order != "time")
    options = ["-t", "day"] + rng.choice([[], ["--memory=1K"]])
    if order == "tied":
        rows, options = [[row[0] // 3, *row[1:]] for row in rows], options + ["--ties=reverse"]
    elif order in ("series", "time"):
        options = rng.choice([[], options, options + ["--sorted"]])
    s.save("train.csv", s.to_csv([["day", "sold", *["item", "shop"][: len(keys[0])]], *rows]))
    return options + ["--train=train.csv"] + [f"--season={season}"] * (season > 1), steps


def scaled_figure(name, rows, level, digits):
    """Of rows that have the metric's cells, each with the steps of its series."""
    if name == "coverage":
        return printed(weighted_mean([(r["w"], 100 * (r["lo"] <= r["sold"] <= r["hi"])) for r in rows]), digits)

    def term(r):
        if name == "rmsse":
            return (r["sold"] - r["p"]) ** 2 / s.mean([d * d for d in r["steps"]])
        if name == "mase":
            return abs(r["sold"] - r["p"]) / s.mean([abs(d) for d in r["steps"]])
        outside = max(r["lo"] - r["sold"], 0) + max(r["sold"] - r["hi"], 0)
        return (r["hi"] - r["lo"] + 2 / (1 - level / 100) * outside) / s.mean([abs(d) for d in r["steps"]])

    mean = weighted_mean([(r["w"], term(r)) for r in rows if any(r["steps"])])
    exact = printed(mean, digits, name == "rmsse")
    if len(exact) < 11:
        return exact
    return s.Near(math.sqrt(mean) if name == "rmsse" else mean, digits)


def scaled(rng):
    key_names = ["item", "shop"][: rng.choice([0, 1, 1, 2])]
    keys = sorted({tuple(rng.choice(["a", "b", "c, d", "Юг"]) for _ in key_names) for _ in range(5)})
    options, steps = write_history(rng, keys, rng.choice([1, 1, 2, 7]))
    cell, weight = cell_source(rng, 0.1, rng.choice([0, 0.2])), cell_source(rng, 0, 0.1)
    weighted, level = rng.random() < 0.3, rng.choice(["95", "80", "99.5"])
    columns, table, records = ["h", *key_names, "w", "sold", "p", "lo", "hi"], [], []
    for _ in range(rng.choice([1, 5, 60])):
        key = rng.choice(keys) if rng.random() < 0.95 else ("new",) * len(key_names)
        ends = sorted([cell(), cell()], key=lambda end: s.number(end) or 0)
        cells = [weight() if weighted else "1", cell(), cell(), *ends]
        table.append([rng.choice("123"), *key, *cells])
        records.append(dict(zip(columns, table[-1][:-5] + list(map(s.number, cells))), steps=steps.get(key, [])))
    s.save("in.csv", s.to_export(rng, [columns, *table]))

    names = rng.sample(["mase", "rmsse", "msis", "coverage"], rng.randint(1, 4))
    groups = rng.choice([[], ["h"] * bool(key_names), key_names])
    needs = {name: ["w", "sold", *(["p"] if name in ("mase", "rmsse") else ["lo", "hi"])] for name in names}
    digits, precision = s.choose_precision(rng)
    command = ["mape", "in.csv", "-a", "sold", "-m", ",".join(names), *options, *precision]
    command += ["-f", "p"] * any("p" in cells for cells in needs.values()) + ["--weight=w"] * weighted
    command += ["--interval=lo,hi"] + [f"--level={level}"] * (level != "95")
    command += ["-g", ",".join(groups)] * bool(groups) + ["-k", ",".join(key_names)] * (groups != key_names)

    def has(record, name):
        return all(record[column] is not None for column in needs[name])

    rows = []
    for group in sorted({tuple(r[column] for column in groups) for r in records}):
        own = [r for r in records if tuple(r[column] for column in groups) == group]
        rows.append([*group, *(scaled_figure(n, [r for r in own if has(r, n)], Fraction(level), digits) for n in names)])
    unscaled = sum(not any(r["steps"]) and any(has(r, n) for n in names if n != "coverage") for r in records)
    warning = rf"\Amape: left {unscaled} rows? out .*scale.*\n\Z" if unscaled else None
    s.expect_summary(rng, command, groups, names, rows, False, warning)


if __name__ == "__main__":
    s.main((metrics, 300), (ties, 100), (scaled, 300))
