"""csvlookup against a dictionary join."""

from datetime import datetime, timedelta
from fractions import Fraction

import support as s

# For each type, the spellings of each key. None is a missing key, which matches nothing.
KEYS = {
    "": {name: [name, f" {name} "] for name in [*s.NAMES, "7", ""]} | {"José": ["José", "Jose\u0301"]},
    ":num": {
        None: ["", "NA"], 0: ["0", "-0.0"], 5: ["5", "5.0", "05", "+5"], 1200: ["1200", "1.2E+03"], 0.5: [".5", "0.50"],
        2**53: [str(2**53)], 2**53 + 1: [str(2**53 + 1)],
    },
    ":date": {None: [""]} | {n: [f"2025-01-{n}", f"{n}.01.2025", f"{n} Jan 2025"] for n in range(10, 15)},
    ":day": {None: [""]} | {n: [f"2025-01-{n}", f"2025-01-{n} 23:59", f"2025-01-{n}T00:30-04:00"] for n in range(10, 15)},
    ":month": {None: ["NA"]} | {n: [f"2025-0{n}", f"28.0{n}.2025", f"2025-0{n}-01 08:00"] for n in range(1, 6)},
    ":15min": {n: [f"2025-01-10 09:{n:02}", f"2025-01-10T10:{n + 14}:59+01:00"] for n in range(0, 60, 15)},
}


def joins(rng):
    types, sep = [rng.choice(["", *KEYS]) for _ in range(rng.choice([1, 1, 2]))], rng.choice(",,\t|")
    names = [f"key{n}" for n in range(len(types))]
    aliases = [rng.choice([name, f"their_{name}"]) for name in names]
    mode = rng.choice(["", "", "--inner", "--unmatched", "--outer"])
    repeats = rng.choice(["none"] * 6 + ["--all"] * 3 + ["refused"])

    ignoring_case = rng.random() < 0.3

    def identity(key):
        return tuple(part.lower() if ignoring_case and isinstance(part, str) else part for part in key)

    def draw():
        return tuple(rng.choice(list(KEYS[kind])) for kind in types)

    def spell(key):
        cells = [rng.choice(KEYS[kind][part]) for kind, part in zip(types, key)]
        recase = rng.choice([str, str.upper, str.lower]) if ignoring_case else str
        return [cell if kind else recase(cell) for kind, cell in zip(types, cells)]

    keys = list({identity(key): key for key in (draw() for _ in range(rng.choice([0, 3, 10, 60])))}.values())
    real = [key for key in keys if None not in key]
    repeated = rng.choices(real, k=3) if real and repeats != "none" else []
    entries = [(key, [f"t{n}", rng.choice(s.TEXTS)]) for n, key in enumerate(keys + repeated)]
    table = [["label", *aliases, "note"]] + [[label, *spell(key), note] for key, (label, note) in entries]
    s.save("table.csv", s.to_export(rng, table, sep))

    clash = rng.choice([["memo"], ["note"], ["note", "note_2"]])
    header = ["id", *names, *clash]
    wanted = [draw() for _ in range(rng.choice([0, 1, 10, 80]))]
    rows = [[f"r{n}", *spell(key), *rng.choices(s.TEXTS, k=len(clash))] for n, key in enumerate(wanted)]
    s.save("in.csv", s.to_export(rng, [header, *rows], sep))

    added = ["label", "note" if clash == ["memo"] else f"note_{len(clash) + 1}"]
    out, alone = [header if mode == "--unmatched" else header + added], 0
    for key, row in zip(wanted, rows):
        partners = [cells for other, cells in entries if identity(other) == identity(key) and None not in key]
        alone += not partners
        if mode == "--unmatched":
            out += [row] * (not partners)
        else:
            out += [row + cells for cells in partners or [["", ""]] * (mode != "--inner")]

    if mode == "--outer":
        found = {identity(key) for key in wanted if None not in key}
        out += [["", *row[1:-1], *[""] * len(clash), *cells] for (key, cells), row in zip(entries, table[1:]) if identity(key) not in found]

    listing = ",".join(name + f"={alias}" * (alias != name) + kind for name, alias, kind in zip(names, aliases, types))
    options = [mode] * bool(mode) + ["--all"] * (repeats == "--all") + ["-i"] * ignoring_case
    result = s.run(["csvlookup", "-k", listing, *options, "table.csv"], stdin="in.csv")
    if repeated and repeats == "refused":
        s.expect(result, "", status=2, err="--all")
    else:
        doubt = r"(csvlookup: no row has a partner .*\n)?" * (alone == len(rows))
        count = rf".*\b{alone}\b.*\n" * bool(alone and not mode)
        s.expect(result, out, sep=sep, err=rf"\A{doubt}{count}\Z")


def as_of(rng):
    """Each input row searches the whole table."""
    keyed, every, outer = (rng.random() < share for share in (0.7, 0.3, 0.4))
    hours, within = rng.choice([5, 900]), rng.choice([None, None, 0, 2, 48])

    def draw():
        return rng.choice("ab" if keyed else "a"), rng.choice([None, *[datetime(2025, 1, 1) + timedelta(hours=rng.randrange(hours))] * 9])

    entries = [draw() for _ in range(rng.choice([0, 4, 200]))]
    table = [(*entry, f"v{n}") for n, entry in enumerate(entries if every else dict.fromkeys(entries))]
    rows = [draw() for _ in range(rng.choice([1, 40]))]
    s.save("table.csv", s.to_csv([["k", "at", "v"], *([k, t or "", v] for k, t, v in table)]))
    s.save("in.csv", s.to_csv([["k", "t"], *([k, t or ""] for k, t in rows)]))
    out, used = [["k", "t", *["k_2"] * (not keyed), "v"]], set()
    for key, time in rows:
        earlier = [(t, v) for k, t, v in table if k == key and t and time and t <= time]
        fresh = [(t, v) for t, v in earlier if within is None or time - t <= timedelta(hours=within)]
        partners = [v for t, v in fresh if t == max(fresh)[0]]
        used.update(partners)
        out += [[key, time or "", *[key if v else ""] * (not keyed), v] for v in partners or [""]]
    out += [[k if keyed else "", t or "", *[k] * (not keyed), v] for k, t, v in table if outer and v not in used]
    options = ["-k", "k"] * keyed + ["--all"] * every + ["--outer"] * outer + [f"--within={within}h"] * (within is not None)
    s.expect(s.run(["csvlookup", "--asof=t=at", *options, "table.csv", "in.csv"]), out, err=None if outer else r"\A(.*no partner.*\n)?\Z")


def mixed_conventions(rng):
    """The table's 1,234 has a decimal comma; in the comma-separated output it would be thousands."""
    prices = {f"k{n}": s.fixed(rng.randint(1000, 9999), 3) for n in range(5)} | {"settles": "12.5"}
    s.save("table.csv", s.to_csv([["sku", "price"], *([k, v.replace(".", ",")] for k, v in prices.items())], ";"))
    sold = rng.choices(list(prices), k=3)
    s.save("in.csv", s.to_csv([["sku", "qty"], *([sku, "1"] for sku in sold)]))
    result = s.run(["csvlookup", "-k", "sku", "table.csv", "in.csv"], ["csvagg", "sum:price"])
    if result.status == 2:
        s.expect(result, "", status=2, err="csvlookup:")
    else:
        s.expect(result, s.in_full(sum(Fraction(prices[sku]) for sku in sold)) + "\n", err=s.ANY)


if __name__ == "__main__":
    s.main((joins, 200), (as_of, 150), (mixed_conventions, 10))
