"""Random tables in the layouts and spellings that weir reads since f884fdb.

They add two kinds of column to those of exports.py: a time of day ("clock"), and the two ends of
an interval, which are numbers named low and high.
"""

import functools
import random
from datetime import datetime, timedelta, timezone

import exports
import support as s

DAY = 86400

# Each is a format for strftime or a function, the options that read it, and the steps in seconds that it can show.
TIMES = [
    *[("%Y-%m-%d", [], [DAY, 7 * DAY])] * 6,
    *[("%Y-%m-%d %H:%M:%S", [], [1, 1800, 30000])] * 3,
    ("%Y-%m-%dT%H:%M:%S+01:00", [], [1800, DAY]),
    (lambda at: f"{at.timestamp():.0f}", ["--date-format=epoch"], [60, DAY]),
    (lambda at: f"{at.timestamp() * 1e6:.0f}", ["--date-format=epoch"], [0.25, DAY]),
    (lambda at: f"{at.timestamp():.0f}", ["--date-format=epoch-s"], [60, DAY]),
    (lambda at: f"{at.timestamp() * 1e3:.0f}", ["--date-format=epoch-ms"], [0.25, DAY]),
    (lambda at: f"{at.timestamp() / DAY + 25569:.10g}", ["--date-format=excel"], [DAY / 4, DAY]),
    ("%y/%m/%d", ["--date-order=ymd"], [DAY]),
    ("%d-%m-%y", ["--date-order=dmy"], [DAY]),
    *[
        (form, [f"--date-format={form}"], [3600, DAY])
        for form in ("%Y%m%d_%H%M", "%j of %Y %I%p", "%A %e %B %y %T.%f %z", "%G w%V %u %R", "%D %r", "%Y %U %w %k")
    ],
    ("%Y%m%d", [], [DAY]),
    ("%Y年%m月%d日", [], [DAY]),
    ("%G-W%V-%u", [], [DAY]),
    ("%A, %B %d, %Y", [], [DAY]),
    ("%YM%m", [], [31 * DAY]),
    ("[%d/%b/%Y:%H:%M:%S +0100]", [], [1, 3600]),
    ("%a, %d %b %Y %H:%M:%S +0000", [], [3600]),
    ("%a %b %d %H:%M:%S PST %Y", [], [3600]),
]
RARE_NUMBERS = ["CHF {}", "{} kr", "R${}", '="{}"', "{}-", "'-{}"]
RARE_MISSING = ["\\N", "--", "#NV", "$-"]


def time_source(rng, size):
    form, options, steps = rng.choice(TIMES)
    step, ties = rng.choice(steps), rng.choice([1, 1, 1, 1, 2, 7])
    step = min(step, 40 * 365 * DAY / max(size, 1))  # Two-digit years end in 2068.
    start = datetime(2024, 12, 20, tzinfo=timezone.utc) + timedelta(rng.randrange(100))
    spell = form if callable(form) else lambda at: at.strftime(form)
    return lambda n: spell(start + timedelta(seconds=n // ties * step)), options, form == "%Y-%m-%d"


def rare_number_source(rng, point):
    form = rng.choice(RARE_NUMBERS)

    def cell(_):
        if rng.random() < 0.05:
            return rng.choice(RARE_MISSING)
        return form.format(f"{rng.uniform(1, 90):.2f}".replace(".", point))

    return cell


def make_rows(rng, size, point):
    time, options, has_days = time_source(rng, size)
    columns = [
        ("date", "time", time),
        ("area", "key", exports.key_source(rng, size)),
        ("close", "number", exports.number_source(rng, point, True)),
        ("qty", "number", exports.number_source(rng, point, True)),
    ]
    optional = [
        (0.5, [("sku", "key", lambda _: rng.choice(["cake", "cake", "Cake", "tea", "ёжи", "ЁЖИ"]))]),
        (0.5, [("low", "number", lambda _: str(rng.randrange(40))), ("high", "number", lambda _: str(rng.randrange(40, 400)))]),
        (0.5, [("gain", "return", exports.return_source(rng, point))]),
        (0.5, [("note", "text", lambda _: rng.choice(s.TEXTS + ["=1+1", "@x", "-a", "*b*", "http://a.example/x_y_"]))]),
        (0.5 * has_days, [("clock", "clock", lambda _: f"{rng.randrange(24)}:{rng.randrange(60):02d}")]),
        (0.2, [("m1", "number", rare_number_source(rng, point))]),
    ]
    columns += [column for chance, some in optional if rng.random() < chance for column in some]
    rows = [[cell(n) for _, _, cell in columns] for n in range(size)]
    rng.choice([len, len, len, list.reverse, rng.shuffle])(rows)
    return {name: kind for name, kind, _ in columns}, rows, options


def to_text(rng, rows, sep):
    """Return the rows in one style of quoting, and the options that read it."""
    style = rng.choice(["usual"] * 6 + ["none", "backslash"])
    if style == "usual":
        return s.to_export(rng, rows, sep), []
    if style == "none":
        changes, form = str.maketrans(dict.fromkeys(sep + "\r\n", "")), "{}"
    else:
        changes, form = str.maketrans({'"': '\\"', "\\": "\\\\"}), '"{}"'
    lines = [sep.join(form.format(cell.translate(changes)) for cell in row) + "\n" for row in rows]
    return "".join(lines), [f"--quotes={style}"]


def make_export(rng, size):
    sep = rng.choice(",,,,;;\t|")
    point = "," if sep == ";" and rng.random() < 0.7 else "."
    kinds, rows, options = make_rows(rng, size, point)
    if size > 2 and rng.random() < 0.2:
        options = options + exports.soil(rng, kinds, rows)
    total = [rng.choice(["Total", "Summe", "Итого"])] + ["7" if kind == "number" else "" for kind in kinds.values()][1:]
    units = ["EUR" if kind == "number" else "" for kind in kinds.values()]
    above, below, settling = rng.choice([
        *[([], [], [])] * 6,
        ([units], [], ["--header-rows=2"]),
        ([], [total], rng.choice([[], ["--no-totals"]])),
        ([], [total, ["Printed today"]], [f"--until={total[0]}"]),
        ([], [[], ["Source: a survey"]], ["--until"]),
    ])
    text, quoting = to_text(rng, [list(kinds), *above, *rows, *below], sep)
    title = rng.choice([""] * 12 + ["# Saved by a program\n", "#TYPE System.Object\n"])
    encoding = rng.choice(["utf-8"] * 15 + ["utf-32"])
    return exports.Export((title + text).encode(encoding), kinds, options + settling + quoting)


@functools.lru_cache(maxsize=None)
def shared_export(number, size):
    return make_export(random.Random(f"{s.SEED}/later export/{number}/{size}"), size)


def choose(rng):
    """Long tables take longer to make than to read, so rounds share them."""
    size = rng.choice([0, 1, 3] + [12, 40, 40, 150] * 6 + [2500, 2500, exports.BIG_ROWS])
    return shared_export(rng.randrange(4), size) if size > 1000 else make_export(rng, size)
