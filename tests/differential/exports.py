"""Random tables as other programs save them, in the spellings that the release reads."""

import functools
import random
from collections import namedtuple
from datetime import datetime, timedelta

import support as s

# `kinds` maps each name to key, text, time, number or return; `options` are needed to read `data`.
Export = namedtuple("Export", "data kinds options")

BAD_CELLS = ["12abc", "#DIV/0!", "inf", "0x10", "2025-02-30", "1.2.3"]
BIG_ROWS = 30000  # threads start after about 600 KB


def key_source(rng, size):
    count = rng.choice([1, 2, 5, 12, size // 3 + 1])
    style = rng.choice(["names", "names", "short", "long", "longer", "numbers"])
    if style == "names":
        pool = rng.sample([*s.NAMES, "", " North ", "Jose\u0301"], min(count, 12))
    else:
        form = {
            "short": "T{:d}", "long": "FOODS_3_{:03d}_CA_store", "numbers": "{:d}",
            "longer": "/api/v2/orders/and/a/path/of/some/length/{:d}/signal",
        }[style]
        pool = [form.format(n) for n in rng.sample(range(10 * count), count)]
    layout = rng.choice(["random", "turns", "runs"])
    if layout == "random":
        return lambda n: rng.choice(pool)
    return lambda n: pool[n % len(pool) if layout == "turns" else n * len(pool) // size]


def time_source(rng, size):
    """Cells in time order, some with ties, and the options that settle their spelling."""
    form, options, steps = rng.choice([
        *[("%Y-%m-%d", [], [86400, 7 * 86400])] * 4,
        ("%Y/%m/%d", [], [86400]),
        ("%d.%m.%Y", [], [86400]),
        ("%d %b %Y", [], [86400]),
        ("%b %d, %Y", [], [86400]),
        ("%d/%m/%Y", ["--date-order=dmy"], [86400]),
        ("%m/%d/%Y %I:%M %p", ["--date-order=mdy"], [600, 86400]),
        ("%Y-%m", [], [31 * 86400 if size < 1000 else 86400]),
        *[("%Y-%m-%d %H:%M:%S", [], [1, 3600])] * 2,
        *[("%Y-%m-%dT%H:%M:%S.millisZ", [], [0.037, 61.5])] * 2,
        ("%Y-%m-%dT%H:%M:%S.%f", [], [0.000731, 900.25]),
        ("%Y-%m-%dT%H:%M:%Soffset", [], [1800]),
        ("number", [], [1]),
    ])
    step, ties = rng.choice(steps), rng.choice([1, 1, 1, 2, 7])
    start = datetime(2024, 12, 20) + timedelta(rng.randrange(80))
    offsets = rng.sample(["Z", "+01:00", "-0500", "+05:30"], rng.randint(1, 2))

    def cell(n):
        if form == "number":
            return str(n // ties)
        at = start + timedelta(seconds=n // ties * step)
        text = at.strftime(form).replace("millis", f"{at.microsecond // 1000:03d}")
        return text.replace("offset", offsets[n % len(offsets)])

    return cell, options


def number_source(rng, point, positive):
    """A random walk, so that it has falls, in one of the ways that numbers are written."""
    style = rng.choice(["whole", "whole", "cents", "cents", "float", "float", "mixed", "money", "wide", "exponent"])
    level = rng.choice([3.0, 40.0, 287.0, 50000.0, 3e7])
    value, swing = level, rng.choice([0.02, 0.3])
    floor = level / 50 if positive else -level
    missing = rng.choice([0, 0, 0.02, 0.2])

    def cell(_):
        nonlocal value
        if rng.random() < missing:
            return rng.choice(["", rng.choice(s.MISSING)])
        value = min(max(value + level * swing * rng.uniform(-1, 1), floor), 3 * level)
        if style == "money":
            text = f"${abs(value):,.2f}".translate({44: ".", 46: ","} if point == "," else {})
            return f"({text})" if value < 0 else text
        text = {
            "whole": lambda: str(round(value)),
            "cents": lambda: f"{value:.2f}",
            "float": lambda: repr(value),
            "mixed": lambda: f"{value:.{rng.choice([0, 1, 2, 4, 6])}f}",
            "wide": lambda: str(round(value * 1e5)),
            "exponent": lambda: f"{value:.4E}",
        }[style]()
        return text.replace(".", point)

    return cell


def return_source(rng, point):
    form, unit = rng.choice([("{:.4f}", 1), ("{!r}", 1), ("{:.2f}%", 100)])
    return lambda _: form.format(rng.gauss(0, 0.02) * unit).replace(".", point)


def make_rows(rng, size, point):
    time, options = time_source(rng, size)
    texts = rng.choice([s.TEXTS, s.NAMES])
    columns = [
        (rng.choice(["date", "Time"]), "time", time),
        ("area", "key", key_source(rng, size)),
        ("close", "number", number_source(rng, point, True)),
        (rng.choice(["qty", "Adj Close"]), "number", number_source(rng, point, rng.random() < 0.7)),
    ]
    optional = [
        ("sku", "key", key_source(rng, size)),
        ("m1", "number", number_source(rng, point, True)),
        ("m2", "number", number_source(rng, point, False)),
        ("gain", "return", return_source(rng, point)),
        ("note", "text", lambda _: rng.choice(texts)),
    ]
    columns += [column for column in optional if rng.random() < 0.6]
    if rng.random() < 0.5:
        rng.shuffle(columns)
    rows = [[cell(n) for _, _, cell in columns] for n in range(size)]
    order = rng.choice(["forward", "forward", "backward", "shuffled", "one late"])
    if order == "backward":
        rows.reverse()
    elif order == "shuffled":
        rng.shuffle(rows)
    elif order == "one late" and rows:
        rows.append(rows.pop(rng.randrange(size)))
    return {name: kind for name, kind, _ in columns}, rows, options


def soil(rng, kinds, rows):
    """Spoil a few rows, and return the options that would let them pass."""
    dirt = rng.choice(["bad cell", "short row", "long row", "own word", "blank line", "header", "empty row"])
    numbers = [at for at, kind in enumerate(kinds.values()) if kind == "number"]
    for at in rng.sample(range(1, len(rows)), min(len(rows) - 1, rng.choice([1, 3]))):
        if dirt in ("bad cell", "own word"):
            rows[at][rng.choice(numbers)] = rng.choice(BAD_CELLS) if dirt == "bad cell" else "n.v."
        else:
            rows[at] = {
                "short row": rows[at][:-1], "long row": rows[at] + [rng.choice(["", "x"])], "blank line": [],
                "header": list(kinds), "empty row": [""] * len(kinds),
            }[dirt]
    remedies = {"bad cell": ["--skip-bad"], "short row": ["--pad"], "long row": ["--skip-bad"], "own word": ["--na=n.v."]}
    return remedies.get(dirt, []) if rng.random() < 0.85 else []


def make_export(rng, size):
    sep = rng.choice(",,,,;;\t|")
    point = "," if sep == ";" and rng.random() < 0.7 else "."
    kinds, rows, options = make_rows(rng, size, point)
    if size > 2 and rng.random() < 0.4:
        options = options + soil(rng, kinds, rows)
    if rng.random() < 0.15:
        options = options + [f"--decimal={'comma' if point == ',' else 'point'}"]
    if rng.random() < 0.12:
        options = options + ["-d", "tab" if sep == "\t" else sep]

    top = rng.choice(["header"] * 8 + ["named", "unnamed", "title", "skipped", "hint"])
    text = s.to_export(rng, [list(kinds)] * (top not in ("named", "unnamed")) + rows, sep)
    if top == "named":
        options = options + ["--header=" + ",".join(kinds)]
    elif top == "unnamed":
        options, kinds = options + ["--no-header"], {f"@{n}": kind for n, kind in enumerate(kinds.values(), 1)}
    elif top in ("title", "skipped"):
        text, options = "Quarterly report\n\n" + text, options + ["--skip=2"] * (top == "skipped")
    elif top == "hint":
        text = f"sep={sep}\n{text}"

    encoding = rng.choice(["utf-8"] * 9 + ["utf-8-sig", "utf-16", "cp1251", "cp1252"])
    options = options + [f"--encoding={encoding}"] * encoding.startswith("cp")
    return Export(text.encode(encoding, errors="replace"), kinds, options)


@functools.lru_cache(maxsize=None)
def shared_export(number, size):
    return make_export(random.Random(f"{s.SEED}/export/{number}/{size}"), size)


def choose(rng):
    """Long tables take longer to make than to read, so rounds share them."""
    size = rng.choice([0, 1, 3] + [12, 40, 40, 150] * 5 + [2500, 2500, BIG_ROWS, BIG_ROWS])
    return shared_export(rng.randrange(8), size) if size > 1000 else make_export(rng, size)
