"""Spellings, zones, cuts, durations and relative dates against Python's zoneinfo at changes of clocks."""

import calendar
import functools
import math
import operator
from collections import Counter
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

from support import expect, main, run, save, to_csv, to_export

DAY = 86400

# Among them are changes at midnight, at 00:01, of half an hour, of two hours, and of a whole day.
ZONES = [
    ("America/New_York", 2025), ("Europe/London", 1996), ("Europe/Dublin", 2024),
    ("America/Sao_Paulo", 2017), ("America/Havana", 2023), ("America/St_Johns", 2010),
    ("Australia/Lord_Howe", 2024), ("Antarctica/Troll", 2020), ("Asia/Kathmandu", 1985),
    ("Pacific/Apia", 2011), ("Europe/Moscow", 2014), ("America/Los_Angeles", 1969), ("UTC", 2024),
]

# Python's strftime writes these; weir reads the first kind unaided.
BUILT_IN = [
    "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S.%f", "%Y-%m-%dT%H:%M:%S%z",
    "%Y/%m/%d %H:%M:%S.%f %z", "%d.%m.%Y %H:%M:%S", "%d %b %Y %I:%M:%S %p", "%Y%m%dT%H%M%S%z",
    "[%d/%b/%Y:%H:%M:%S %z]", "%a, %d %b %Y %H:%M:%S %z", "%a %b %d %H:%M:%S %z %Y",
]
STATED = [
    "%Y%m%d%H%M%S", "%m/%d/%Y %I.%M %p", "%H:%M:%S.%f %d|%m|%Y", "%Y-%j %H%M%S%z",
    "%G W%V %u %H:%M", "%Y %U %w %Hh%M", "%Y %W %A %H:%M:%S", "%B %d %Y at %H:%M:%S (%z)",
    "%Y:%m:%d %H:%M:%S", "%d.%m.%Y %H:%S:%M", "%Y-%m-%d %M:%H", "%p %I:%M:%S %d.%m.%Y",
]
PARTS = {"minute": 60, "hour": 3600, "15s": 15, "5min": 300, "45min": 2700, "2h": 7200, "24h": DAY}
DAYS = {
    "day": lambda day: f"{day}",
    "week": lambda day: f"{day - timedelta(day.weekday())}",
    "month": lambda day: f"{day:%Y-%m}",
    "quarter": lambda day: f"{day:%Y}-Q{(day.month + 2) // 3}",
    "year": lambda day: f"{day:%Y}",
}
SECONDS_IN = {"s": 1, "min": 60, "h": 3600}
OPERATORS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def offset_at(seconds, zone):
    return int(datetime.fromtimestamp(seconds, zone).utcoffset().total_seconds())


@functools.cache
def changes(zone, year):
    """The hours in which the clocks changed, and the ends of February and of the year."""
    start = calendar.timegm((year, 1, 1, 0, 0, 0))
    hours = range(start, start + 366 * DAY, 3600)
    found = [at for at in hours if offset_at(at, zone) != offset_at(at + 3600, zone)]
    return 3 * found + [start + 59 * DAY, start + 365 * DAY]


def in_utc(moment):
    """Python compares times of one zone by their clocks, so the model holds them in UTC."""
    return moment.astimezone(timezone.utc)


def printed(moment, zone):
    local = moment.astimezone(zone)
    fraction = f".{local:%f}".rstrip("0").rstrip(".")
    offset = local.isoformat()[-6:].replace("+00:00", "Z")
    return f"{local:%Y-%m-%dT%H:%M:%S}{fraction}{offset}"


class Sample:
    """A column of times in one spelling near a change of clocks, and the instants that it means."""

    def __init__(self, rng):
        name, year = rng.choice(ZONES)
        self.rng, self.zone = rng, ZoneInfo(name)
        self.middle = rng.choice(changes(self.zone, year))
        self.reach = rng.choice([7200, 7200, DAY, 3 * DAY, 70 * DAY])
        self.form = rng.choice([*BUILT_IN, *STATED, "iso", "iso", "epoch", "epoch", "epoch-ms", "excel"])
        self.options = [f"--zone={name}"]
        if self.form not in [*BUILT_IN, "iso"]:
            self.options.append(f"--date-format={self.form}")
        self.written_in = rng.choice([self.zone, timezone.utc, timezone(timedelta(minutes=-570))])
        moments = [self.draw() for _ in range(rng.choice([5, 60, 400]))]
        if rng.random() < 0.7:
            moments.sort(reverse=rng.random() < 0.3)
        self.cells, self.moments = zip(*map(self.spell, moments))
        rows = [["t", "n"], *([cell, str(n)] for n, cell in enumerate(self.cells))]
        self.file = save("in.csv", to_export(rng, rows))

    def draw(self):
        seconds = self.middle + self.rng.randrange(-self.reach, self.reach)
        seconds -= seconds % self.rng.choice([1, 1, 60, 1800])
        micros = self.rng.choice([0, 1000 * self.rng.randrange(1000), self.rng.randrange(10**6)])
        return datetime.fromtimestamp(seconds, timezone.utc).replace(microsecond=micros)

    def spell(self, moment):
        """A cell, and its instant. One with no offset may name a time that the clocks skipped."""
        if self.form.startswith("epoch"):
            return self.spell_count(moment)
        if self.form == "iso":
            return moment.astimezone(self.written_in).isoformat().replace("+00:00", "Z"), moment
        clock = moment + timedelta(seconds=offset_at(self.middle, self.zone))
        if self.form == "excel":
            clock = clock.replace(microsecond=500000, tzinfo=None)
            serial = (clock - datetime(1899, 12, 30)) / timedelta(1)
            return f"{serial:.10f}", in_utc(clock.replace(tzinfo=self.zone))
        cell = (moment.astimezone(self.written_in) if "%z" in self.form else clock).strftime(self.form)
        read = datetime.strptime(cell, self.form)
        return cell, in_utc(read.replace(tzinfo=read.tzinfo or self.zone))

    def spell_count(self, moment):
        micros = (moment - datetime(1970, 1, 1, tzinfo=timezone.utc)) // timedelta(microseconds=1)
        units = [10**6, 1000, 1] if moment.year > 1973 else [10**6]  # sizes tell nothing near 1970
        unit = 1000 if self.form == "epoch-ms" else self.rng.choice(units)
        return str(micros // unit), moment - timedelta(microseconds=micros % unit)

    def run(self, tool, *arguments):
        return run([tool, *self.options, *arguments, self.file])


def check_printing(rng):
    sample = Sample(rng)
    rows = [[printed(moment, sample.zone)] for moment in sample.moments]
    expect(sample.run("csvselect", "t:date"), [["t"], *rows])


def check_order(rng):
    sample = Sample(rng)
    order = sorted(range(len(sample.cells)), key=lambda n: sample.moments[n])
    result = run(["csvorder", *sample.options, "t:date", sample.file], ["csvselect", "n"])
    expect(result, [["n"], *([n] for n in order)])


@functools.cache
def part_start(seconds, length, zone):
    """Goes back until the clock shows a part's first second, or was set into it from another."""
    while True:
        clock = seconds + offset_at(seconds, zone)
        before = seconds - 1 + offset_at(seconds - 1, zone)
        if clock % length == 0 or clock // length != before // length:
            return datetime.fromtimestamp(seconds, timezone.utc)
        seconds -= math.gcd(length, 60)


def check_cuts(rng):
    sample, cut = Sample(rng), rng.choice([*PARTS, *DAYS])
    fill = []
    if cut in DAYS:
        counts = Counter(DAYS[cut](moment.astimezone(sample.zone).date()) for moment in sample.moments)
        rows = sorted(counts.items())
    else:
        step = math.gcd(PARTS[cut], 60)
        seconds = [math.floor(moment.timestamp()) // step * step for moment in sample.moments]
        counts = Counter(part_start(at, PARTS[cut], sample.zone) for at in seconds)
        if sample.reach < DAY:
            fill, seconds = ["--fill"], range(min(seconds), max(seconds) + 1, step)
        starts = sorted({part_start(at, PARTS[cut], sample.zone) for at in seconds})
        rows = [(printed(start, sample.zone), counts[start]) for start in starts]
    expect(sample.run("csvagg", "-g", f"t:{cut}", *fill, "count"), [["t", "count"], *rows])


def by_calendar(day, count, unit):
    """Moves a date or a clock time, and stops at a short month's last day."""
    if unit in ("d", "w"):
        return day + timedelta(count * (7 if unit == "w" else 1))
    year, month = divmod(day.year * 12 + day.month - 1 + count * (12 if unit == "y" else 1), 12)
    return day.replace(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def shifted(moment, count, unit, zone):
    if unit in SECONDS_IN or count == 0:
        return moment + timedelta(seconds=count * SECONDS_IN.get(unit, 0))
    return in_utc(by_calendar(moment.astimezone(zone), count, unit).replace(fold=0))


def choose_duration(rng):
    unit = rng.choice([*SECONDS_IN, "d", "d", "w", "mo", "y"])
    return rng.choice([-1, 1]) * rng.randrange(100 if unit in SECONDS_IN else 4), unit


def check_relative_dates(rng):
    sample, (count, unit) = Sample(rng), choose_duration(rng)
    zone, sign = sample.zone, rng.choice(list(OPERATORS))
    # The present is chosen so that the bound falls among the cells.
    now = shifted(rng.choice(sample.moments).replace(microsecond=0), -count, unit, zone)
    if unit in SECONDS_IN or rng.random() < 0.5:
        word, bound = "now", shifted(now, count, unit, zone)
        values = [moment.replace(microsecond=0) for moment in sample.moments]
    else:
        word, bound = "today", by_calendar(now.astimezone(zone).date(), count, unit)
        values = [moment.astimezone(zone).date() for moment in sample.moments]
    matches = sum(OPERATORS[sign](value, bound) for value in values)
    condition = f"t{sign}{word}{count:+}{unit}"
    expect(sample.run("csvfilter", "-c", f"--now={now.isoformat()}", condition), f"{matches}\n")


def check_durations(rng):
    sample, (count, unit), cut = Sample(rng), choose_duration(rng), rng.choice(list(DAYS))
    rows = []
    for moment in sample.moments:
        local, moved = moment.astimezone(sample.zone), shifted(moment, count, unit, sample.zone)
        rows.append([printed(moved, sample.zone), local.hour, local.isoweekday(), DAYS[cut](local.date())])
    columns = [f"a=date(t){count:+}{unit}", "h=hour(t)", "w=weekday(t)", f'p=period(t,"{cut}")']
    expect(sample.run("csvderive", "--keep=", *columns), [["a", "h", "w", "p"], *rows])


def check_day_and_time(rng):
    """-t DATE,TIME orders by the instant, which after a skipped hour is not the clock's order."""
    sample = Sample(rng)
    clocks = sorted({m.replace(microsecond=0, tzinfo=None) for m in sample.moments})
    clocks = list({in_utc(clock.replace(tzinfo=sample.zone)): clock for clock in clocks}.items())
    rng.shuffle(clocks)
    rows = [[f"{clock:%d.%m.%Y}", f"{clock:%H:%M:%S}", n] for n, (_, clock) in enumerate(clocks)]
    order = sorted(range(len(clocks)), key=lambda n: clocks[n][0])
    file = save("split.csv", to_csv([["day", "time", "n"], *rows]))
    result = run(["csvagg", sample.options[0], "-t", "day,time", "first:n,last:n", file])
    expect(result, [["n_first", "n_last"], [order[0], order[-1]]])


def check_windows(rng):
    """A calendar window's start moves backwards at month ends, between offsets, and as clocks go back."""
    name, year = rng.choice(ZONES)
    zone = ZoneInfo(name) if rng.random() < 0.6 else None
    count, unit = rng.choice([(1, "mo"), (1, "mo"), (3, "mo"), (1, "y"), (1, "d"), (2, "d"), (1, "w"), (30, "h")])
    month_end = datetime(year, rng.choice([3, 5, 12]), 30, tzinfo=timezone.utc)
    end = rng.choice([month_end, datetime.fromtimestamp(rng.choice(changes(ZoneInfo(name), year)), timezone.utc)])
    middles = [shifted(end, n * count, unit, timezone.utc) for n in (-1, 0, 1)]
    reach = rng.choice([8, 100, 300])
    offsets = rng.choice([[0], [540], [-480, 0, 765]])
    moments = sorted(rng.choice(middles) + timedelta(minutes=15 * rng.randint(-reach, reach)) for _ in range(rng.choice([12, 150])))
    moments = [moment.astimezone(timezone(timedelta(minutes=rng.choice(offsets)))) for moment in moments]
    values = [rng.choice([None, *range(-9, 99)]) for _ in moments]
    rows = []
    for n, moment in enumerate(moments):
        edge = shifted(moment, -count, unit, zone or moment.tzinfo)
        window = [values[k] for k in range(n + 1) if values[k] is not None and (moments[k] > edge or k == n)]
        rows.append([sum(window), min(window), max(window)] if window else ["", "", ""])
    file = save("in.csv", to_csv([["t", "v"], *([m.isoformat(), "" if v is None else v] for m, v in zip(moments, values))]))
    columns = [f"{name}=mov{name}(v,{count}{unit})" for name in ("sum", "min", "max")]
    result = run(["csvderive", *[f"--zone={name}"] * bool(zone), "-t", "t", "--keep=", *columns, file])
    expect(result, [["sum", "min", "max"], *rows])


main(
    (check_printing, 100), (check_order, 30), (check_cuts, 100), (check_relative_dates, 100),
    (check_durations, 100), (check_day_and_time, 20), (check_windows, 200),
)
