"""What the differential tests share: rounds, running tools, exact figures, random cells.

WEIR_SEED picks the random tables, WEIR_ROUNDS multiplies their number, and
WEIR_ONLY=NAME:N runs just the round that a failure names. WEIR_REPORTS failures are shown.
"""

import csv
import fcntl
import io
import math
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import termios
import time
import unicodedata
from collections import namedtuple
from datetime import datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

SEED = os.environ.get("WEIR_SEED") or "1"
ROUNDS = float(os.environ.get("WEIR_ROUNDS") or 1)
ONLY = os.environ.get("WEIR_ONLY")
TIMEOUT = 120  # seconds; far above a run under qemu, so that only a hang meets it
REPORTS = int(os.environ.get("WEIR_REPORTS") or 3)  # later mismatches are mostly the same fault again

# Rounds and processes

Result = namedtuple("Result", "command status out err")
ANY = re.compile(".*", re.S)  # a stream of which the contract says nothing


class Mismatch(Exception):
    pass


def main(*checks):
    sys.exit(run_rounds(*checks) > 0)


def run_rounds(*checks):
    """Run each (function, count) in a fresh folder a round; keep the folder of a failure."""
    os.environ["PATH"] = os.pathsep.join(map(os.path.abspath, os.get_exec_path()))
    rounds = [
        (check, f"{check.__name__}:{n}")
        for check, count in checks
        for n in range(math.ceil(count * ROUNDS))
        if ONLY in (None, "", f"{check.__name__}:{n}")
    ]
    if not rounds:
        sys.exit("no round to run; check WEIR_ONLY and WEIR_ROUNDS")
    home, failures = os.getcwd(), 0
    for check, name in rounds:
        folder = tempfile.mkdtemp(prefix="weir-differential.")
        os.chdir(folder)
        os.mkdir("tmp")
        try:
            check(random.Random(f"{SEED}/{name}"))
        except Mismatch as mismatch:
            failures += 1
            if failures <= REPORTS:
                report(name, folder, mismatch)
                continue
        finally:
            os.chdir(home)
        shutil.rmtree(folder)
    print(f"{Path(sys.argv[0]).name}: {len(rounds)} rounds, {failures} failed")
    return failures


def report(name, folder, mismatch):
    again = f"WEIR_SEED={SEED} WEIR_ROUNDS={ROUNDS:g} WEIR_ONLY={name} python3 {sys.argv[0]}"
    lines = [f"MISMATCH: {again}", f"files: {folder}"]
    for path in sorted(Path(folder).glob("*.*")):
        lines.append(f"{path.name}: {excerpt(path.read_bytes().decode(errors='surrogateescape'))}")
    sys.stdout.buffer.write("\n".join([*lines, f"{mismatch}\n\n"]).encode(errors="backslashreplace"))


def excerpt(text, around=0):
    start = max(0, around - 300)
    return "..." * (start > 0) + repr(text[start : start + 900]) + "..." * (len(text) > start + 900)


def save(name, content):
    data = content if isinstance(content, bytes) else content.encode(errors="surrogateescape")
    Path(name).write_bytes(data)
    return name


def run(*stages, stdin=None, drip=False, env=None):
    """Run a pipeline as with pipefail. `stdin` names a file; `drip` feeds it a byte a read."""
    command = " | ".join(map(shlex.join, stages))
    if stdin:
        command = f"dd bs=1 status=none <{stdin} | {command}" if drip else f"<{stdin} {command}"
    command = "".join(f"{name}={value} " for name, value in (env or {}).items()) + command
    env = {**os.environ, "TMPDIR": os.path.abspath("tmp"), **(env or {})}
    with open(stdin or os.devnull, "rb") as source, tempfile.TemporaryFile("a+b") as errors:
        children, feed = [], subprocess.PIPE if drip else source
        for stage in stages:
            children.append(
                subprocess.Popen(stage, stdin=feed, stdout=subprocess.PIPE, stderr=errors, env=env)
            )
            if len(children) > 1:
                feed.close()
            feed = children[-1].stdout
        try:
            if drip:
                feed_bytewise(children[0], source.read())
            out = children[-1].communicate(timeout=TIMEOUT)[0]
            statuses = [child.wait(TIMEOUT) for child in children]
        except subprocess.TimeoutExpired:
            for child in children:
                child.kill()
            raise Mismatch(f"command: {command}\nno end after {TIMEOUT} s") from None
        errors.seek(0)
        out, err = (data.decode(errors="surrogateescape") for data in (out, errors.read()))
    result = Result(command, next(filter(None, reversed(statuses)), 0), out, err)
    require(result, not re.search("Sanitizer|runtime error:", err), "no sanitizer report")
    require(result, not os.listdir("tmp"), "no file left in TMPDIR")
    return result


def feed_bytewise(child, data):
    """Wait for each byte to be read: bytes that queue up would arrive in one read."""
    pipe, child.stdin = child.stdin, None
    deadline = time.monotonic() + TIMEOUT
    with pipe:
        for at in range(len(data)):
            try:
                os.write(pipe.fileno(), data[at : at + 1])
            except BrokenPipeError:
                return
            while any(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4))) and child.poll() is None:
                if time.monotonic() > deadline:
                    raise subprocess.TimeoutExpired(child.args, TIMEOUT)
                os.sched_yield()


def require(result, holds, wanted, around=0):
    if not holds:
        raise Mismatch(
            f"command: {result.command}\nwanted: {wanted}\n"
            f"got:    exit {result.status}, stdout {excerpt(result.out, around)}, "
            f"stderr {excerpt(result.err)}"
        )


def expect(result, out, status=0, err=None, sep=","):
    """`out` is text, a pattern, or rows that may hold Near cells. `err` is a pattern, or silence."""
    around = 0
    if isinstance(out, re.Pattern):
        same, out = out.fullmatch(result.out), out.pattern
    else:
        rows, out = out, out if isinstance(out, str) else to_csv(out, sep)
        around = len(os.path.commonprefix([out, result.out]))
        inexact = any(isinstance(cell, Near) for row in rows for cell in row)
        same = from_csv(result.out, sep) == rows if inexact else result.out == out
    said = result.err == "" if err is None else re.search(err, result.err)
    stderr = "empty" if err is None else f"/{getattr(err, 'pattern', err)}/"
    wanted = f"exit {status}, stdout {excerpt(out, around)}, stderr {stderr}"
    require(result, same and said and result.status == status, wanted, around)


def expect_no_figure(result):
    expect(result, "", status=3, err=".")


# CSV


def quote(cell):
    return '"' + cell.replace('"', '""') + '"'


def to_csv(rows, sep=",", header=True):
    """Write rows as the contract says that weir does."""
    lines = []
    for row in rows:
        alone = len(row) == 1
        special = {sep, *'"\r\n', *"," * alone, *",;|\t" * (header and not lines)}
        cells = (c if special.isdisjoint(c) and (c.strip(" \t") or not alone) else quote(c) for c in map(str, row))
        lines.append(sep.join(cells) + "\n")
    return "".join(lines)


def to_export(rng, rows, sep=","):
    """Write rows as some other program might: any line end, needless quotes, stray quotes."""
    end, needless = rng.choice(["\n", "\n", "\r\n", "\r"]), rng.choice([0, 0, 0.3, 1])

    def spell(cell, special, alone):
        needed = cell.startswith('"') or not special.isdisjoint(cell) or (alone and not cell.strip())
        return quote(cell) if needed or rng.random() < needless else cell

    special = {sep, *"\r\n", *rng.choice(['"', '"', ""])}
    lines = [
        sep.join(spell(cell, special if n else {*',;|\t"\r\n'}, len(row) == 1) for cell in row)
        for n, row in enumerate(rows)
    ]
    return end.join(lines) + rng.choice([end, end, ""])


def from_csv(text, sep=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=sep))


# Figures


def half_away(value, digits):
    units = math.floor(abs(value) * 10**digits + Fraction(1, 2))
    return fixed(-units if value < 0 else units, digits)


def root_half_away(square, digits):
    return fixed((math.isqrt(math.floor(4 * square * 100**digits)) + 1) // 2, digits)


def fixed(units, digits):
    return f"{Decimal(f'{units}e-{digits}'):f}"


def in_full(value):
    """A terminating decimal, without trailing zeros."""
    digits = 0
    while 10**digits % value.denominator:
        digits += 1
    return half_away(value, digits)


def general(value):
    return f"{float(value):.15g}"


def mean(values):
    return sum(values, Fraction(0)) / len(values)


def variance(values, sample=False):
    spread = sum(x * x for x in values) - len(values) * mean(values) ** 2
    return spread / (len(values) - sample)


def quantile(values, share):
    """R's type 7."""
    values, place = sorted(values), (len(values) - 1) * share
    low, high = values[math.floor(place)], values[math.ceil(place)]
    return low + (high - low) * (place % 1)


class Near:
    """A figure that goes through doubles: equal to any well-formed cell within `slack` of it."""

    def __init__(self, value, digits=None, slack=None, point="."):
        self.value, self.point = float(value), point
        self.form = ".15g" if digits is None else f".{digits}f"
        self.slack = 2e-14 * abs(self.value) if slack is None else slack
        self.slack += 0 if digits is None else 0.5 / 10**digits

    def spell(self, value):
        return format(value + 0.0, self.form).replace(".", self.point)

    def __str__(self):
        return self.spell(self.value)

    def __eq__(self, cell):
        try:
            seen = float(cell.replace(self.point, "."))
        except ValueError:
            return False
        return cell == self.spell(seen) and abs(seen - self.value) <= self.slack


def choose_precision(rng):
    digits = rng.choice([None, None, None, 0, 1, 3, 6])
    return (2, []) if digits is None else (digits, ["-p", str(digits)])


def choose_limit(rng, figures, sides=("above", "below")):
    """Options for a limit at or beside a printed figure, and which figures fail it."""
    limit = Fraction(rng.choice([f for f in figures if f] or ["0"]))
    limit += rng.choice([0, 0, Fraction(1, 1000), Fraction(-1, 1000)])
    side = rng.choice(sides)
    sign = 1 if side == "above" else -1
    options = [f"--fail-{side}={in_full(limit)}"] + ["--only-failing"] * rng.randrange(2)
    return options, [not f or sign * (Fraction(f) - limit) > 0 for f in figures]


def expect_summary(rng, command, labels, metrics, rows, limited, err):
    """Check drawdown's or mape's table of `labels` then `metrics`, at times under a limit."""
    options, failing = [], []
    if limited and rng.random() < 0.4:
        options, failing = choose_limit(rng, [row[len(labels)] for row in rows])
    result = run(command + options)
    figures = [len(labels) + n for n, name in enumerate(metrics) if name not in ("rows", "skipped", "pairs")]
    if figures and all(str(row[at]) == "" for row in rows for at in figures):
        return expect_no_figure(result)
    header = [labels + metrics] if labels or len(metrics) > 1 else []
    if "--only-failing" in options:
        rows = [row for row, fails in zip(rows, failing) if fails]
        header = header if rows else []
    return expect(result, header + rows, status=int(any(failing)), err=err)


# Cells

MISSING = ["", "NA", "N/A", "#N/A", "NaN", "null", "None", "NULL", "na", ".", "-"]
NAMES = ["North", "north", "Old Town", "007", "a=b", "Центральный", "José", "NA", "x, y", '3" nail']
TEXTS = [
    *NAMES, "", "", " padded ", '"', '""', 'say "when"', "a;b", "a|b", "a\tb", "two\nlines",
    "cr\ronly", "both\r\nends", "\n", "#tag", "日本語", "long " * 30, "12", "-7", "\\",
]
Moment = namedtuple("Moment", "cell local utc printed")


def normal(text):
    return unicodedata.normalize("NFC", text.replace("\xa0", " ")).strip(" ")


def disguise(rng, name):
    """Another spelling of the same text."""
    return rng.choice([name, name, name, f" {name}  ", unicodedata.normalize("NFD", name)])


def number(cell):
    return None if cell in MISSING else Fraction(cell)


def number_source(rng, negative=0.0, missing=0.1):
    """A maker of number cells. Narrow ranges make ties; mixed scales make the sums rescale."""
    top = rng.choice([4, 40, 1000, 10**6])
    scales = rng.choice([[0], [0], [2], [0, 1, 2], [0, 2, 4]])

    def cell():
        if rng.random() < missing:
            return rng.choice(["", rng.choice(MISSING)])
        return fixed(rng.randint(0, top) * (-1 if rng.random() < negative else 1), rng.choice(scales))

    return cell


def moment_source(rng, days=None):
    """A maker of Moments around a new year: dates, timestamps with offsets, or both."""
    days, timed = days or rng.choice([3, 40, 800]), rng.choice([0, 0, 0.5, 1])

    def moment():
        local = datetime(2025, 1, 1) + timedelta(rng.randrange(days) - days // 2)
        if rng.random() >= timed:
            return Moment(f"{local:%F}", local, local, f"{local:%F}")
        local += timedelta(seconds=rng.choice([0, 86399, rng.randrange(86400)]))
        zone, minutes = rng.choice([("", 0), ("Z", 0), ("+03:00", 180), ("-09:30", -570)])
        utc = local - timedelta(minutes=minutes)
        cell = local.isoformat("T" if zone else rng.choice("T ")) + zone
        return Moment(cell, local, utc, f"{utc:%FT%TZ}")

    return moment


# Groups

PERIODS = {
    "hour": lambda m: f"{m.utc:%FT%H}:00:00Z",
    "day": lambda m: f"{m.local:%F}",
    "week": lambda m: f"{m.local - timedelta(m.local.weekday()):%F}",
    "month": lambda m: f"{m.local:%Y-%m}",
    "quarter": lambda m: f"{m.local:%Y}-Q{(m.local.month + 2) // 3}",
    "year": lambda m: f"{m.local:%Y}",
}


class Grouping:
    """A random -g of `count` key columns: text, numbers, or a date cut to a period."""

    def __init__(self, rng, count, dates=True, any_case=False):
        """`any_case` is -i, for a table whose rows come as they were drawn."""
        self.rng, self.spellings = rng, {} if any_case else None
        self.columns = rng.sample(["site", "size"] + ["seen"] * dates, count)
        self.period, self.moment = rng.choice(list(PERIODS)), moment_source(rng)
        self.pools = {
            "site": rng.sample([*NAMES, ""], rng.randint(1, 5)),
            "size": rng.sample(["2", "10", "-3", "1.5", "5", "5.0", "100", ""], rng.randint(1, 4)),
        }
        endings = {"seen": f":{self.period}", "site": "" if any_case else ":text", "size": ":text"}
        keys = [name + endings[name] for name in self.columns]
        self.options = ["-g", ",".join(keys)] + ["-i"] * any_case if keys else []

    def draw(self):
        """The key cells of one row, and the group that they name."""
        cells, key = [], []
        for column in self.columns:
            if column == "seen":
                moment = self.moment()
                cells.append(moment.cell)
                key.append(PERIODS[self.period](moment))
            else:
                key.append(self.rng.choice(self.pools[column]))
                cells.append(disguise(self.rng, key[-1]) if column == "site" else key[-1])
                if self.spellings is not None:
                    key[-1] = self.spellings.setdefault((column, key[-1].lower()), key[-1])
        return cells, tuple(key)

    def split(self, keyed):
        """[(key, item)] as [(key, items)] in output order. Without -g there is always one group."""
        groups = {} if self.columns else {(): []}
        for key, item in keyed:
            groups.setdefault(key, []).append(item)
        numeric = [all(re.fullmatch(r"(-?[\d.]+)?", name) for name in names) for names in zip(*groups)]

        def order(key):
            return [
                (name != "", Fraction(name) if name and by_value else 0, name)
                for name, by_value in zip(key, numeric)
            ]

        return [(key, groups[key]) for key in sorted(groups, key=order)]
