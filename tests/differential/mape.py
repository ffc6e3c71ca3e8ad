"""mape against exact rationals: every metric, several forecasts, groups, limits and ties."""

import math
from fractions import Fraction

import support as s

RELATIVE = ["mape", "mdape", "mpe"]
METRICS = [*RELATIVE, "smape", "wape", "mae", "rmse", "me", "rows", "skipped"]


def figure(name, pairs, total=0, digits=2, abs_actual=False):
    """One metric of the filled (actual, forecast) pairs among `total` rows."""
    ratios = [100 * (y - p) / abs(y) for y, p in pairs if y > 0 or (abs_actual and y)]
    errors = [y - p for y, p in pairs]
    if name in ("rows", "skipped"):
        return str(len(ratios) if name == "rows" else total - len(ratios))
    if not (ratios if name in RELATIVE else pairs) or (name == "wape" and not any(y for y, _ in pairs)):
        return ""
    if name == "rmse":
        return s.root_half_away(s.mean([e * e for e in errors]), digits)
    value = {
        "mape": lambda: s.mean([abs(r) for r in ratios]),
        "mdape": lambda: s.quantile([abs(r) for r in ratios], Fraction(1, 2)),
        "mpe": lambda: s.mean(ratios),
        "smape": lambda: s.mean([200 * abs(y - p) / (abs(y) + abs(p) or 1) for y, p in pairs]),
        "wape": lambda: 100 * sum(map(abs, errors)) / sum(abs(y) for y, _ in pairs),
        "mae": lambda: s.mean([abs(e) for e in errors]),
        "me": lambda: s.mean(errors),
    }[name]()
    return s.half_away(value, digits)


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
    cell = s.number_source(rng, rng.choice([0, 0, 0.2]), rng.choice([0, 0.1, 0.4]))
    table, keyed = [["id", *grouping.columns, "sold", *forecasts]], []
    for n in range(rng.choice([0, 1, 2, 4, 8, 30, 120])):
        keys, group = grouping.draw()
        cells = [cell() for _ in range(1 + len(forecasts))]
        table.append([f"r{n}", *keys, *cells])
        keyed.append((group, dict(zip(["sold", *forecasts], map(s.number, cells)))))
    s.save("in.csv", s.to_export(rng, table))

    chosen = rng.sample(forecasts, rng.randint(1, len(forecasts)))
    listing, chosen = rng.choice([(",".join(chosen), chosen)] * 3 + [("f*", forecasts)])
    listed = listing not in forecasts
    names = rng.sample(METRICS, rng.choice([1, 2, 4, 10])) if rng.random() < 0.8 else ["mape"]
    (digits, precision), abs_actual = s.choose_precision(rng), rng.random() < 0.3
    command = ["mape", "in.csv", "-a", "sold", "-f", listing, *grouping.options, *precision]
    command += ["-m", ",".join(names)] * (names != ["mape"]) + ["--abs-actual"] * abs_actual

    rows, left_out = [], 0
    for group, records in grouping.split(keyed):
        filled = [r for r in records if all(r[name] is not None for name in ["sold", *chosen])]
        left_out += sum(r["sold"] < 0 for r in filled)
        for forecast in chosen:
            pairs = [(r["sold"], r[forecast]) for r in filled]
            figures = [figure(name, pairs, len(records), digits, abs_actual) for name in names]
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
    s.expect_summary(rng, command, labels, names, rows, names[0] not in ("rows", "skipped"), warning)


def ties(rng):
    pairs = tied_pairs(rng, rng.choice([1, 2, 3, 10, 300]))
    name = rng.choice(["mape", "mape", "mpe"])
    if name == "mpe":  # errors of one sign keep the tie, on either side of zero
        sign = rng.choice([1, -1])
        pairs = [(y, y + sign * abs(y - p)) for y, p in pairs]
    rng.shuffle(pairs)
    rows = [["sold", "guess"]]
    for pair in pairs:
        scale = rng.choice([0, 0, 1, 2, 4])
        rows.append([s.fixed(x, scale) for x in pair])
    s.save("in.csv", s.to_csv(rows))
    wanted = figure(name, [(Fraction(y), Fraction(p)) for y, p in pairs])
    s.expect(s.run(["mape", "-m", name], stdin="in.csv"), wanted + "\n")


if __name__ == "__main__":
    s.main((metrics, 300), (ties, 100))
