"""csvmelt against two nested loops, on small tables and on output of many pieces."""

import support as s

NAMES = ["sku", "Район", "a,b", 'say "hi"', "jan", "feb", "mar", "unit price"]


def check(rng, header, rows, listed):
    sep, out_sep = rng.choice(",,\t|;"), rng.choice([None, None, ",", "\t"])
    dropping, numbering, into = rng.random() < 0.3, rng.random() < 0.3, rng.choice([None, ["t", "how much"]])
    s.save("in.csv", rng.choice([s.to_csv([header, *rows], sep), s.to_export(rng, [header, *rows], sep)]))
    others = [i for i in range(len(header)) if i not in listed]
    table = [[header[i] for i in others] + (into or ["name", "value"])]
    for row in rows:
        for n, i in enumerate(listed, 1):
            if not (dropping and row[i].strip(" \t") in s.MISSING):
                table.append([row[j] for j in others] + [str(n) if numbering else header[i], row[i]])
    options = ["--drop-missing"] * dropping + ["--number"] * numbering
    options += ["--into=" + ",".join(into)] if into else []
    options += ["-D" + out_sep] if out_sep else []
    result = s.run(["csvmelt", "--quiet", ",".join(f"@{i + 1}" for i in listed), *options, "in.csv"])
    s.expect(result, table, sep=out_sep or sep)


def small(rng):
    header, number = ["id", *rng.sample(NAMES, rng.randint(1, 6))], s.number_source(rng, missing=0.3)
    rows = [
        [f"r{n}", *(rng.choice([number(), rng.choice(s.TEXTS)]) for _ in header[1:])]
        for n in range(rng.choice([0, 1, 5, 60]))
    ]
    check(rng, header, rows, rng.choices(range(len(header)), k=rng.randint(1, 5)))


def large(rng):
    """One block's output, or even one row's, outgrows a piece."""
    width, size, length = rng.choice([(50, 40, 2500), (3000, 2, 1200)])
    header = ["id", *(f"m{n}" for n in range(width))]
    rows = [[f"r{n}" + "x" * length, *(str(rng.randrange(99)) for _ in range(width))] for n in range(size)]
    check(rng, header, rows, list(range(1, width + 1)))


if __name__ == "__main__":
    s.main((small, 120), (large, 4))
