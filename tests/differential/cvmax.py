"""cvmax against exact rationals: ranks, ties, tables and limits."""

import math
from collections import namedtuple
from fractions import Fraction

import support as s

Rank = namedtuple("Rank", "group rows mean variance square")  # square: the CV's, which is rational


def ranking(groups, sample=False, steadiest=False, min_rows=1):
    ranks = []
    for group, values in groups:
        if len(values) >= max(min_rows, 1 + sample) and sum(values) > 0:
            mean, variance = s.mean(values), s.variance(values, sample)
            ranks.append(Rank(group, len(values), mean, variance, 10000 * variance / mean**2))
    return sorted(ranks, key=lambda rank: (rank.square if steadiest else -rank.square, rank.group))


def tied_values(rng, base, factors):
    """Values with the CV of `base`: a multiple of it, perhaps twice over."""
    factor = rng.choice(factors)
    return [x * factor for x in base] * rng.choice([1, 1, 2])


def make_table(rng, grouping):
    keyed = []
    if rng.random() < 0.4:
        base = [Fraction(rng.randint(0, 30)) for _ in range(rng.randint(1, 5))]
        factors = [1, 3, 7, Fraction("0.1"), Fraction("0.07"), Fraction("1234.5678"), 10**16 + 1]
        for group, keys in {group: keys for keys, group in (grouping.draw() for _ in range(6))}.items():
            values = tied_values(rng, base, factors)
            values[0] += rng.random() < 0.2  # under the largest factor, a miss that no double shows
            keyed += [(keys, group, s.in_full(x)) for x in values]
        rng.shuffle(keyed)
    else:
        cell = s.number_source(rng, rng.choice([0, 0, 0.3]), rng.choice([0, 0.1, 0.5]))
        keyed = [(*grouping.draw(), cell()) for _ in range(rng.choice([0, 1, 4, 12, 40, 200]))]
    rows = [[f"r{n}", *keys, cell] for n, (keys, _, cell) in enumerate(keyed)]
    s.save("in.csv", s.to_export(rng, [["id", *grouping.columns, "load"], *rows]))
    groups = grouping.split((group, s.number(cell)) for _, group, cell in keyed)
    return [(group, [x for x in values if x is not None]) for group, values in groups]


def ranks(rng):
    grouping = s.Grouping(rng, rng.choice([1, 1, 2]))
    groups = make_table(rng, grouping)
    sample, steadiest, min_rows = rng.random() < 0.3, rng.random() < 0.3, rng.choice([1, 1, 1, 2, 4])
    mode = rng.choice(["name", "name", "--value", "--table", "--table", "--top=2"])
    digits, precision = s.choose_precision(rng) if mode != "name" else (2, [])
    command = ["cvmax", "in.csv", "-c", "load", *grouping.options, *precision]
    command += ["--sample"] * sample + ["--min"] * steadiest + [mode] * (mode != "name")
    command += [f"--min-rows={min_rows}"] * (min_rows > 1)

    ranked = ranking(groups, sample, steadiest, min_rows)
    if not ranked:
        return s.expect_no_figure(s.run(command))
    shown = ranked[: {"--table": None, "--top=2": 2}.get(mode, 1)]
    cvs = [s.root_half_away(rank.square, digits) for rank in shown]
    options, failing = [], [False] * len(shown)
    if len(ranked) == len(groups) and rng.random() < 0.4:
        # A cut table holds the deciding figure only for the limit on its own side.
        sides = ["above", "below"] if mode == "--table" else ["below" if steadiest else "above"]
        options, failing = s.choose_limit(rng, cvs, sides)
    lines = [line for *line, fails in zip(shown, cvs, failing) if fails or "--only-failing" not in options]

    if not lines:
        out = ""
    elif mode == "--value":
        out = cvs[0] + "\n"
    elif mode == "name":
        group = shown[0].group
        out = s.to_csv([group], header=False) if len(group) > 1 else group[0] + "\n"
    else:
        out = [[*grouping.columns, "rows", "mean", "sd" if sample else "psd", "cv"]]
        out += [[*r.group, str(r.rows), s.general(r.mean), s.Near(math.sqrt(r.variance)), cv] for r, cv in lines]

    dropped = [len(values) for _, values in groups if values and sum(values) <= 0]
    warning = None if not dropped else "mean" if max(dropped) >= max(min_rows, 1 + sample) else s.ANY
    return s.expect(s.run(command + options), out, status=int(any(failing)), err=warning)


def rounding_ties(rng):
    """The CV of {m - d, m + d} is 100 d / m, here an odd number of half hundredths."""
    unit, odd = rng.choice([1, 3, 7]), 2 * rng.randrange(10000) + 1
    values = [(20000 - odd) * unit, (20000 + odd) * unit] * rng.randint(1, 3)
    scale = rng.choice([0, 2, 4])
    s.save("in.csv", s.to_csv([["site", "load"], *(["a", s.fixed(x, scale)] for x in values)]))
    s.expect(s.run(["cvmax", "--value", "in.csv"]), s.half_away(Fraction(odd, 200), 2) + "\n")


def beyond_exact(rng):
    """Values too far apart in scale for 18 digits, which the floating method takes over."""
    cells = [f"{rng.randint(1, 9999)}e{rng.choice([-9, 0, 14])}" for _ in range(40)] + ["1e-9", "1e17"]
    rng.shuffle(cells)
    s.save("in.csv", s.to_csv([["site", "load"], *(["a", cell] for cell in cells)]))
    (rank,) = ranking([("a", [Fraction(cell) for cell in cells])])
    s.expect(s.run(["cvmax", "--value", "-p6", "in.csv"]), [[s.Near(math.sqrt(rank.square), 6, 1e-9)]])


if __name__ == "__main__":
    s.main((ranks, 300), (rounding_ties, 40), (beyond_exact, 10))
