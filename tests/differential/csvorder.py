"""csvorder against Python's stable sort: in memory, spilled, and with --top."""

import support as s

HEADER = ["id", "qty", "serial", "day", "word", "note"]
TYPES = {"qty": "num", "serial": "num", "day": "date", "word": "text"}
WORDS = ["", "NA", "a", "ab", "B", "b", "é", "я", "Я", "日本", "shared prefix 10", "shared prefix 9", "x, y"]


def make_case(rng, size):
    """Save in.csv; return the command, the separator and the sorted table."""
    number, moment, records = s.number_source(rng, negative=0.3), s.moment_source(rng), []
    for n in range(size):
        when = moment() if rng.random() < 0.9 else None
        serial = str(rng.choice([2**53, -(2**53), 10**21]) + rng.randrange(5))  # equal as doubles
        cells = [f"r{n}", number(), serial, when.cell if when else "", rng.choice(WORDS), rng.choice(s.TEXTS)]
        records.append(dict(zip(HEADER, cells), when=when))
    sep = rng.choice(",,\t|")
    s.save("in.csv", s.to_export(rng, [HEADER, *([r[name] for name in HEADER] for r in records)], sep))

    keys = []
    for name in rng.sample(list(TYPES), rng.choice([1, 1, 2, 3])):
        keys.append((name, rng.choice([None, None, TYPES[name], "text"]), rng.random() < 0.4))
    for name, stated, descending in reversed(keys):
        has_value = any(record[name] not in s.MISSING for record in records)
        kind = stated or (TYPES[name] if has_value else "num")
        value = {
            "num": lambda r: s.number(r[name]),
            "date": lambda r: r["when"] and r["when"].utc,
            "text": lambda r: r[name] or None,
        }[kind]
        pairs = [(value(record), record) for record in records]
        filled = sorted((pair for pair in pairs if pair[0] is not None), key=lambda pair: pair[0], reverse=descending)
        records = [record for _, record in filled] + [record for key, record in pairs if key is None]
    listing = ",".join(name + f":{stated}" * bool(stated) + ":desc" * descending for name, stated, descending in keys)
    return ["csvorder", listing, "in.csv"], sep, [HEADER, *([r[name] for name in HEADER] for r in records)]


def in_memory(rng):
    command, sep, table = make_case(rng, rng.choice([0, 1, 5, 40, 300]))
    s.expect(s.run(command), table, sep=sep)
    top = rng.choice([1, 3, 50])
    s.expect(s.run([*command, f"--top={top}"]), table[: top + 1], sep=sep)


def spilled(rng):
    command, sep, table = make_case(rng, rng.choice([3000, 8000]))
    s.expect(s.run(command), table, sep=sep)
    command.append("--memory=64K")
    s.expect(s.run(command), table, sep=sep)
    # Failing without a TMPDIR shows that the run above did spill.
    s.expect(s.run(command, env={"TMPDIR": "absent"}), s.ANY, status=2, err=".")


def top_of_groups(rng):
    size, top, sign = rng.choice([5, 300, 20000]), rng.choice([1, 3, 500]), rng.choice([1, -1])
    groups = rng.choice([1, 7, size])
    rows = [[f"g{rng.randrange(groups)}", rng.randrange(size), n] for n in range(size)]
    s.save("in.csv", s.to_csv([["g", "v", "n"], *rows]))
    kept, seen = [["g", "v", "n"]], {}
    for row in sorted(rows, key=lambda row: sign * row[1]):
        seen[row[0]] = seen.get(row[0], 0) + 1
        kept += [row] * (seen[row[0]] <= top)
    options = ["-r"] * (sign < 0) + ["--memory=64K"] * rng.randrange(2)
    s.expect(s.run(["csvorder", "-g", "g", f"--top={top}", *options, "v", "in.csv"]), kept)


if __name__ == "__main__":
    s.main((in_memory, 120), (spilled, 5), (top_of_groups, 30))
