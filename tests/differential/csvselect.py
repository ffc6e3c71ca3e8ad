"""csvselect against a model: lists, quoting, several files, and :num and :date."""

from datetime import date, timedelta

import spelling
import support as s

COLUMNS = ["alpha", "amount", "unit price", "2024", "Район", "x, y", "p;q", "unit-cost", "zeta"]


def list_item(rng, header, renames):
    """One item of a LIST, and the (position, name) pairs that it stands for."""
    at = rng.randrange(len(header))
    name, last = header[at], rng.randrange(at, len(header))
    items = [(name, [at]), (name, [at]), (str(at + 1), [at]), (f"@{at + 1}", [at])]
    items += [(name.upper().replace(" ", "_") if "," not in name else name, [at])]
    items += [(f"{at + 1}-{last + 1}", range(at, last + 1)), (f"{at + 1}-", range(at, len(header)))]
    items += [(name[0] + "*", [n for n, other in enumerate(header) if other[0] == name[0]])]
    if renames and "," not in name and rng.random() < 0.15:
        return f"new{at}={name}", [(at, f"new{at}")]
    text, places = rng.choice(items)
    return s.quote(text) if "," in text else text, [(n, header[n]) for n in places]


def random_rows(rng, width):
    return [[rng.choice(s.TEXTS) for _ in range(width)] for _ in range(rng.choice([0, 1, 5, 40]))]


def lists(rng):
    header = rng.sample(COLUMNS, rng.randint(1, len(COLUMNS)))
    rows, sep = random_rows(rng, len(header)), rng.choice(",,;\t|") if len(header) > 1 else ","
    s.save("in.csv", s.to_export(rng, [header, *rows], sep))
    exclude = rng.random() < 0.25
    items = [list_item(rng, header, not exclude) for _ in range(rng.randint(1, 2 if exclude else 4))]
    picked = [pair for _, pairs in items for pair in pairs]
    others = [pair for pair in enumerate(header) if pair not in picked]
    command = ["csvselect", ",".join(text for text, _ in items), "in.csv"]
    if exclude and others:
        command, picked = [*command, "-x"], others
    out = rng.choice([sep, sep, rng.choice(",;\t|")])
    command += ["-D", out.replace("\t", "tab")] * (out != sep)
    table = [[name for _, name in picked]] + [[row[at] for at, _ in picked] for row in rows]
    s.expect(s.run(command), table, sep=out, err=s.ANY if out != sep else None)
    s.expect(s.run(["csvselect", "-l", "in.csv"]), s.to_csv([["position", "name"], *enumerate(header, 1)]))


def several_files(rng):
    wanted, seps = rng.sample(COLUMNS[:5], rng.randint(1, 3)), [rng.choice(",;\t|") for _ in range(3)]
    table = [wanted]
    for n, sep in enumerate(seps):
        header = wanted + rng.sample(COLUMNS[5:], rng.randint(1, 3))
        rng.shuffle(header)
        rows = random_rows(rng, len(header))
        s.save(f"{n}.csv", s.to_export(rng, [header, *rows], sep))
        table += [[row[header.index(name)] for name in wanted] for row in rows]
    result = s.run(["csvselect", ",".join(wanted), "0.csv", "-", "2.csv"], stdin="1.csv")
    s.expect(result, table, sep=seps[0], err=s.ANY if len(set(seps)) > 1 else None)


def conversions(rng):
    numbers, dates, sep = spelling.Numbers(rng), spelling.Dates(rng, times=False), rng.choice(",;\t|")
    numbers.exponent = False  # how many decimals 1.2E+03 keeps is left open
    rows, table = [["day", "sum"]], [["day", "sum"]]
    for _ in range(20):
        day = str(date(1990, 1, 1) + timedelta(rng.randrange(20000)))
        plain = s.fixed(rng.randint(1, 10 ** rng.randint(1, 17)), numbers.decimals)
        sign = rng.choice(["{}", "{}", "-{}", "\u2212{}", "({})"]) if numbers.form == "{}" else "{}"
        cell = numbers.spell(plain)
        if numbers.form == "{}" and cell.startswith("0.") and rng.randrange(2):
            cell = cell[1:]
        rows.append([dates.spell(day), sign.format(cell)])
        plain = "-" * (sign != "{}") + plain + "%" * cell.endswith("%")
        table.append([day, plain.replace(".", ",") if sep == ";" and numbers.convention == "comma" else plain])
    s.save("in.csv", s.to_export(rng, rows, sep))
    options = [f"--decimal={numbers.convention}"] + [f"--date-order={dates.convention}"] * bool(dates.convention)
    s.expect(s.run(["csvselect", "day:date,sum:num", "in.csv", *options]), table, sep=sep)


if __name__ == "__main__":
    s.main((lists, 150), (several_files, 30), (conversions, 80))
