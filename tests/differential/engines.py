"""Output must not depend on the scanner, the read size or the threads, however bad the input."""

import functools

import support as s

SCANNERS = ["scalar", "portable", "sse2", "avx2", "avx512", "neon"]
HEADER = ["key", "num", "day", "est", "note"]
COMMANDS = [
    ["csvselect", "1-"], ["csvselect", "note,key"], ["csvselect", "est"], ["csvselect", "num:num,day:date"],
    ["csvfilter", "key=a"], ["csvfilter", "num>20", "day<=2025-06-30"], ["csvfilter", "-m", "7", "num>=0"],
    ["csvfilter", "-c", "--any", "note~n.*l", "est<30"], ["csvfilter", "-v", "-i", "key===Я"],
    ["drawdown", "-t", "day", "-c", "num", "-g", "key", "-m", "drawdown,ulcer,rows", "-p", "12"],
    ["drawdown", "--input-order", "--series", "-c", "num"], ["drawdown", "-t", "day", "-c", "num"],
    ["mape", "-a", "num", "-f", "est", "-m", "mape,rmse,smape,skipped", "-p", "12"], ["mape", "-a", "num", "-f", "est"],
    ["cvmax", "-g", "key", "-c", "num", "--table"], ["csvagg", "-g", "key,day:month", "count,sum:num,sd:est,last:note"],
    ["csvorder", "num:desc,key"], ["csvderive", "gap=num-est", "share=num/est"], ["csvshow", "--json"],
    ["csvlookup", "-k", "key", "table.csv"], ["csvmelt", "num,est"], ["csvmelt", "--drop-missing", "2-"],
    ["mape", "-a", "num", "-f", "est", "--weight", "num", "-m", "smape,wape,pairs", "-p", "12"],
]
ONE_COLUMN = [["csvselect", "1"], ["csvselect", "num:num"], ["csvfilter", "num>20"], ["drawdown", "--series"],
              ["csvagg", "count,sum:num"], ["csvorder", "num"]]
ODD_CELLS = {  # legal, but they leave the fast path
    "key": [" a ", "e\u0301", "\udcff", ""],
    "num": ["NA", "", "1.234", "1,234", "$5", "1e2", " 7", "0.12345678901234567890"],
    "day": ["03/04/2025", "13/04/2025", "31.01.2025", "2025-01-02T03:04:05+03:00"],
}
LAYOUTS = ["--file-column=file", "--until", "--until=oops", "--header-rows=2", "--quotes=none", "--quotes=backslash",
           "--skip-bad=3"]
BAD_CELLS = ["oops", "2025-02-30", "04/13/2025", "12,5", "-3"]
BROKEN = ['"x"y', '"x" ', '"open', '"', '"""', ' "x"', 'x""', 'x"']


@functools.cache
def scanners():
    """Those that this CPU has. The first two are plain C, so they may not be missing."""
    found = []
    for name in SCANNERS:
        result = s.run(["csvselect", "b", s.save("probe.csv", "a,b\n1,2\n")], env={"WEIR_SIMD": name})
        if name in SCANNERS[:2] or result.status != 2 or "WEIR_SIMD" not in result.err:
            s.expect(result, "b\n2\n")
            found.append(name)
    return found


def variants(rng, small=True):
    """(options, environment) for each scanner, with one thread and with several."""
    for name in scanners():
        for threads in (1, rng.choice([2, 5])):
            size = rng.choice([rng.randint(1, 8), rng.randint(60, 70), rng.randint(1, 200), rng.randint(1, 200), None])
            yield [f"-j{threads}"], {"WEIR_SIMD": name} | ({"WEIR_READ_SIZE": str(size)} if small and size else {})


def nasty_table(rng, header, size, rates):
    sep, ends = rng.choice(",,,;\t|"), rng.choice([["\n"], ["\n"], ["\r\n"], ["\r"], ["\n", "\r\n", "\r"]])
    odd, bad, quoting = rng.choice(rates), rng.choice([0, *rates]), rng.choice([0, 0, 0.2, 1])

    def cell(name):
        if rng.random() < bad / 4:
            return rng.choice(BROKEN)
        if name == "note":
            # Any length, so that quotes and line ends fall on every byte of a 64-byte mask.
            text = "x" * rng.randrange(70) + rng.choice(s.TEXTS) if rng.random() < 0.7 else rng.choice(s.TEXTS)
        elif name == "key":
            text = rng.choice(["a", "b", "я", "a longer name than a word"])
        elif name == "day":
            text = f"2025-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
        else:
            text = s.fixed(rng.randint(1, 999), rng.choice([0, 0, 1]))
        if rng.random() < odd:
            text = rng.choice(ODD_CELLS.get(name, [text]))
        if rng.random() < bad / 4:
            text = rng.choice(BAD_CELLS)
        stray = '"' in text[1:] and rng.random() >= 5 * odd
        needed = text.startswith('"') or stray or any(c in text for c in sep + "\r\n")
        return s.quote(text) if needed or rng.random() < quoting else text

    lines = [sep.join(header)]
    for _ in range(size):
        cells = [cell(name) for name in header]
        if rng.random() < odd:
            cells = rng.choice([[""], ["  "], header, [""] * len(header), [*cells, "", ""]])
        elif rng.random() < bad:
            cells = rng.choice([cells[:-1], [*cells, "extra"]])
        lines.append(sep.join(cells))
    text = rng.choice(["", "", "", "\ufeff", "Report\n\n"]) + "".join(line + rng.choice(ends) for line in lines)
    return text if rng.random() < 0.7 else text[: -rng.randint(1, 3)]


def agree(rng, command, text, small=True):
    s.save("in.csv", text)
    s.save("table.csv", "key,label\na,first\nя,last\n")
    command = command + [option for option in ("--skip-bad", "--pad") if rng.random() < 0.4]
    command += [option for option in LAYOUTS if rng.random() < 0.08]
    reference = s.run([*command, "-j1"], stdin="in.csv", env={"WEIR_SIMD": "scalar"})
    s.require(reference, reference.status in (0, 2, 3), "exit 0, 2 or 3")
    for options, env in variants(rng, small):
        result = s.run(command + options, stdin="in.csv", env=env)
        s.expect(result, reference.out, reference.status, s.ANY)
        s.require(result, result.err == reference.err, f"the scalar parser's stderr, {reference.err!r}")


def tables(rng):
    header = rng.sample(HEADER, len(HEADER))
    agree(rng, rng.choice(COMMANDS), nasty_table(rng, header, rng.choice([2, 15, 60]), [0, 0.02, 0.15]))


def one_column(rng):
    agree(rng, rng.choice(ONE_COLUMN), nasty_table(rng, ["num"], rng.choice([2, 40, 300]), [0, 0.02, 0.15]))


def byte_soup(rng):
    pieces = ['"', '""', ",", ",", "\n", "\r", "\r\n", " ", "a", "7", "x" * 29, "\0"]
    weights = [rng.random() ** 2 for _ in pieces]
    text = "a,b\n" + "".join(rng.choices(pieces, weights, k=rng.choice([10, 100, 500])))
    agree(rng, ["csvselect", rng.choice(["1-", "b", "b,a"]), "--skip-bad", "--pad"], text)


def full_blocks(rng):
    """Large enough for blocks and threads at their real sizes."""
    head, _, body = nasty_table(rng, HEADER, 1500, [0, 0.001]).partition("note")
    agree(rng, rng.choice(COMMANDS), head + "note" + (body + "\n") * 12, small=False)


def well_formed(rng):
    """Engines could agree and all be wrong, so hold each to Python's csv module too."""
    width = rng.choice([1, 2, 3, 8, 70])
    sep, alphabet = rng.choice(",;\t|") if width > 1 else ",", ['"', ",", ";", "\n", "\r", " ", "a", "я", "x" * 20]

    def cell():
        return "".join(rng.choices(alphabet, k=rng.randrange(7))) if rng.random() < 0.4 else str(rng.randrange(999))

    rows = [[cell() for _ in range(width)] for _ in range(rng.randint(1, 300 // width))]
    text = s.to_export(rng, [[f"c{n}" for n in range(width)], *rows], sep)
    s.save("in.csv", text)
    picked = rng.choice([range(width), rng.sample(range(width), rng.randint(1, min(width, 4)))])
    wanted = s.to_csv([[row[at] for at in picked] for row in s.from_csv(text, sep)], sep)
    for options, env in variants(rng):
        s.expect(s.run(["csvselect", ",".join(f"c{at}" for at in picked), "in.csv", *options], env=env), wanted)


if __name__ == "__main__":
    s.main((tables, 90), (one_column, 20), (byte_soup, 30), (full_blocks, 4), (well_formed, 30))
