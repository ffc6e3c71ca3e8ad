"""drawdown against exact rationals: every metric and mode, in memory and spilled."""

import math
from collections import namedtuple
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import accumulate, groupby, product

import support as s

Point = namedtuple("Point", "time value peak fall")
Row = namedtuple("Row", "keys group time values")
Time = namedtuple("Time", "cell order printed")
METRICS = ["drawdown", "current", "ulcer", "rows"]
EPISODES = "drawdown,peak_time,peak,trough_time,trough,recovery_time,fall_rows,recovery_rows"


def trace(series, absolute=False):
    """The Points of [(time, value)], which is in time order."""
    points, peak = [], None
    for time, value in series:
        peak = value if peak is None else max(peak, value)
        fall = peak - value
        points.append(Point(time, value, peak, fall if absolute or not fall else 100 * fall / peak))
    return points


def rounded(fall, digits=2):
    return f"{float(fall):.{digits}f}"


def episodes(points):
    """(peak, trough, recovery or None) as indices, deepest first."""
    found, peak = [], 0
    for at in range(1, len(points) + 1):
        if at == len(points) or not points[at].fall:
            if at > peak + 1:
                trough = min(range(peak + 1, at), key=lambda n: points[n].value)
                found.append((peak, trough, at if at < len(points) else None))
            peak = at
    return sorted(found, key=lambda episode: -points[episode[1]].fall)


class Case:
    """A random table in in.csv, the command that reads it, and its series as the contract has them."""

    def __init__(self, rng, size, spill=False, returns=False, periods=False):
        self.returns = returns
        self.absolute = not returns and rng.random() < 0.25
        self.order = "any" if spill else rng.choice(["any", "any", "--sorted", "--input-order"])
        self.digits, precision = s.choose_precision(rng)
        timed = self.order != "--input-order"
        self.grouping = s.Grouping(rng, rng.choice([0, 0, 1, 2]), dates=timed)
        names = ["v1", "v2", "v3"][: rng.choice([1, 1, 2, 3])]
        self.rows = self.make_rows(rng, size, len(names), time_source(rng, size, periods))

        header = ["id"] + ["when"] * timed + self.grouping.columns + names
        cells = [
            [f"r{n}"] + [row.time.cell] * timed + row.keys + row.values
            for n, row in enumerate(self.rows)
        ]
        s.save("in.csv", s.to_export(rng, [header, *cells]))

        shuffled = rng.sample(names, len(names))
        choices = [(",".join(shuffled), shuffled)] * 3
        choices += [("v*", names), (f"{header.index('v1') + 1}-", names)]
        listing, self.columns = rng.choice(choices)
        self.listed = listing != "v1"
        self.labels = self.grouping.columns + ["column"] * self.listed
        self.command = ["drawdown", "in.csv", "-c", listing, *self.grouping.options, *precision]
        self.command += ["-t", "when"] * timed + [self.order] * (self.order != "any")
        self.command.append("--absolute" if self.absolute else "--returns" if returns else "--levels")

    def make_rows(self, rng, size, width, time):
        if self.returns:
            cell = return_source(rng)
        else:
            cell = s.number_source(rng, rng.choice([0, 0, 0.2]), rng.choice([0, 0.1, 0.6]))
        rows = [Row(*self.grouping.draw(), time(), [cell() for _ in range(width)]) for _ in range(size)]
        if self.order == "--input-order":
            rows = [row._replace(time=Time("", n, str(n))) for n, row in enumerate(rows, 1)]
        ordered = sorted(rows, key=lambda row: row.time.order)
        if not self.absolute and not self.returns:
            risen = set()  # a negative value is an error until its series has had a positive one
            for row in ordered:
                for at, text in enumerate(row.values):
                    if s.number(text) and (row.group, at) not in risen:
                        row.values[at] = text.lstrip("-")
                        risen.add((row.group, at))
        return ordered if self.order == "--sorted" else rows

    def series(self):
        """[(labels, points)] in output order."""
        found = []
        for group, rows in self.grouping.split((row.group, row) for row in self.rows):
            rows.sort(key=lambda row: row.time.order)
            for column in self.columns:
                cells = [(row.time, row.values[int(column[1]) - 1]) for row in rows]
                cells = [(time, cell) for time, cell in cells if cell not in s.MISSING]
                if self.returns:
                    values = compound(cells)
                else:
                    values = [(time, Fraction(cell)) for time, cell in cells]
                found.append(([*group] + [column] * self.listed, trace(values, self.absolute)))
        return found

    def own(self, points):
        """The points that are rows of the input."""
        return points[1:] if self.returns else points

    def warning(self, series):
        if any(len({p.time.order for p in points}) < len(points) for _, points in series):
            return r"\A.*-g.*\n\Z"
        # A time may also repeat in rows that were left out, and the contract allows either.
        return s.ANY if len({(r.group, r.time.order) for r in self.rows}) < len(self.rows) else None

    def fall(self, value):
        if self.returns:
            return s.Near(value, self.digits, slack=10**-self.digits)
        return rounded(value, self.digits)

    def level(self, value):
        return s.Near(value, slack=float(value) * 1e-12) if self.returns else s.general(value)

    def metric(self, name, points):
        falls = [point.fall for point in self.own(points)]
        if name == "rows":
            return str(len(falls))
        if not falls:
            return ""
        if name == "ulcer":
            ulcer = math.sqrt(math.fsum(float(fall) ** 2 for fall in falls) / len(falls))
            return s.Near(ulcer, self.digits, slack=1e-9 + ulcer * 1e-12)
        return self.fall(max(falls) if name == "drawdown" else falls[-1])


def time_source(rng, size, periods):
    kind = rng.choice(["date", "date", "number"] + ["month", "quarter"] * periods)
    span = rng.choice([size // 2 + 1, 20 * size + 1])
    moment = s.moment_source(rng, days=min(span, 30000))

    def time():
        n = rng.randrange(span)
        if kind == "number":
            value = Fraction(n - span // 3, 2)
            return Time(s.in_full(value), value, s.general(value))
        if kind == "month":
            return Time(f"{1990 + n % 600 // 12}-{n % 12 + 1:02}", n % 600, None)
        if kind == "quarter":
            return Time(f"{1990 + n % 200 // 4}-Q{n % 4 + 1}", n % 200, None)
        when = moment()
        return Time(when.cell, when.utc, when.printed)

    return time


def return_source(rng):
    """Returns that differ in size, since doubles could not rank two equal falls."""
    sizes, percent = iter(rng.sample(range(1, 1999), 500)), rng.randrange(2)

    def cell():
        units = next(sizes) * rng.choice([1, -1])
        return "" if rng.random() < 0.1 else s.fixed(units, 2) + "%" if percent else s.fixed(units, 4)

    return cell


def compound(cells):
    levels = [(Time("", None, ""), Fraction(1))]
    for time, cell in cells:
        gain = Fraction(cell[:-1]) / 100 if cell.endswith("%") else Fraction(cell)
        levels.append((time, levels[-1][1] * (1 + gain)))
    return levels


def check_metrics(rng, case):
    names = rng.sample(METRICS, rng.randint(1, 4)) if rng.random() < 0.6 else ["drawdown"]
    command = case.command + ["-m", ",".join(names)] * (names != ["drawdown"])
    series = case.series()
    rows = [labels + [case.metric(name, points) for name in names] for labels, points in series]
    limited = names[0] in ("drawdown", "current") and not case.returns
    s.expect_summary(rng, command, case.labels, names, rows, limited, case.warning(series))


def check_table(case, options, header, rows, series):
    result = s.run(case.command + options)
    if any(case.own(points) for _, points in series):
        s.expect(result, [case.labels + header.split(","), *rows], err=case.warning(series))
    else:
        s.expect_no_figure(result)


def check_episodes(rng, case):
    top, series, rows = rng.choice([None, None, 1, 3]), case.series(), []
    for labels, points in series:
        for peak, trough, recovery in episodes(points)[:top]:
            high, low = points[peak], points[trough]
            rows.append([
                *labels, case.fall(low.fall),
                high.time.printed, case.level(high.value), low.time.printed, case.level(low.value),
                points[recovery].time.printed if recovery else "",
                str(trough - peak), str(recovery - trough) if recovery else "",
            ])
    check_table(case, ["--episodes"] + [f"--top={top}"] * bool(top), EPISODES, rows, series)


def check_series(_, case):
    series = case.series()
    lines = [(labels, point) for labels, points in series for point in case.own(points)]
    if case.order != "any":  # live, so in input order
        place = {id(row.time): n for n, row in enumerate(case.rows)}
        lines.sort(key=lambda line: place[id(line[1].time)])
    rows = [
        [*labels, p.time.printed, case.level(p.value), case.level(p.peak), case.fall(p.fall)]
        for labels, p in lines
    ]
    check_table(case, ["--series"], "time,value,peak,drawdown", rows, series)


def metrics(rng):
    check_metrics(rng, Case(rng, rng.choice([0, 1, 2, 8, 30, 30, 150]), periods=True))


def falls(rng):
    check_episodes(rng, Case(rng, rng.choice([1, 8, 30, 150])))


def every_row(rng):
    check_series(rng, Case(rng, rng.choice([1, 8, 30, 100])))


def returns(rng):
    check = rng.choice([check_metrics, check_episodes, check_series])
    check(rng, Case(rng, rng.choice([1, 8, 60]), returns=True))


NOW = datetime(2027, 1, 1)


def story(points, rows_start, absolute, per_year):
    """Every metric of a series' course. The first `rows_start` points are a starting level."""
    def length(start, end):
        span = end - start
        return Fraction(int(span.total_seconds()), 86400) if isinstance(span, timedelta) else span

    def time(at):
        return points[max(at, rows_start)].time.order

    def trimmed(value):
        return s.in_full(Fraction(s.half_away(value, 3)))

    first, last, falls = points[0].value, points[-1].value, episodes(points)
    lengths = {end: length(time(peak), time(end or len(points) - 1)) for peak, _, end in falls}
    figures = {
        "drawdown": s.Near(max(point.fall for point in points), 3, 1e-9),
        "longest": trimmed(max(lengths.values(), default=0)),
        "underwater": trimmed(lengths.get(None, 0)),
        "return": s.Near(last - first if absolute else 100 * (last / first - 1), 3, 1e-7),
        "last_time": points[-1].time.printed,
    }
    for name, at in zip(("peak", "trough", "recovery"), falls[0] if falls else [None] * 3):
        figures[f"{name}_time"] = "" if at is None else points[at].time.printed
    if isinstance(time(0), datetime):
        figures["age"] = trimmed(length(points[-1].time.order, NOW))
    if first > 0 and not absolute and (per_year or "age" in figures):
        years = Fraction(len(points) - 1, per_year) if per_year else length(time(0), time(len(points) - 1)) / 365.25
        figures["cagr"] = figures["calmar"] = ""
        if years and last >= 0:
            power = math.log(last / first) / years if last else -math.inf
            if power > 20:
                del figures["cagr"], figures["calmar"]
                return figures
            rate, fall = 100 * math.expm1(power), figures["drawdown"].value
            figures["cagr"] = s.Near(rate, 3, 1e-9 * (1 + abs(rate)))
            figures["calmar"] = s.Near(rate / fall, 3, 1e-9 * (1 + abs(rate / fall))) if fall else ""
    return figures


def carried(rng):
    """Each period is a series of its own, with the family's last earlier value in front."""
    size, period = rng.choice([3, 30, 3000]), rng.choice(["week", "month", "year"])
    days = [datetime(2020, 1, 1) + timedelta(n) for n in sorted(rng.sample(range(size * 5), size))]
    table = [(rng.choice("ab"), day, *(Fraction(rng.randint(1, 999), 10) for _ in "xy")) for day in days]
    rows = []
    for group, column in product("ab", (2, 3)):
        points = [(s.PERIODS[period](s.Moment("", row[1], row[1], "")), row[column]) for row in table if row[0] == group]
        before = []
        for name, members in groupby(points, key=lambda point: point[0]):
            own = [value for _, value in members]
            levels, before = before + own, own[-1:]
            worst = max(100 * (peak - level) / peak for peak, level in zip(accumulate(levels, max), levels))
            figures = [s.Near(figure, 6, 1e-9) for figure in (100 * (levels[-1] / levels[0] - 1), worst)]
            rows.append([group, name, "xy"[column - 2], *figures, str(len(own))])
    table = rng.choice([table, table[::-1], rng.sample(table, size)])
    s.save("in.csv", s.to_csv([["g", "t", "x", "y"], *([g, f"{t:%F}", s.in_full(x), s.in_full(y)] for g, t, x, y in table)]))
    result = s.run(["drawdown", "-g", f"g,t:{period}", "-c", "x,y", "--carry", "-p6", "--memory=32K", "-m", "return,drawdown,rows", "in.csv"])
    s.expect(result, [["g", "t", "column", "return", "drawdown", "rows"], *sorted(rows, key=lambda row: row[:3])])


def courses(rng):
    kind = rng.choice(["levels", "--changes", "--changes=150", "--returns=percent"])
    absolute = kind == "--changes" or (kind != "--returns=percent" and rng.random() < 0.2)
    per_year = rng.choice([12] + [None] * (kind != "--returns=percent"))
    moment, numeric = s.moment_source(rng, days=800), rng.random() < 0.3
    table, stories = [], []
    for group in "ab":
        times = {}
        for _ in range(rng.choice([1, 2, 6, 40])):
            when, count = moment(), Fraction(rng.randrange(-99, 999), 4)
            time = Time(s.in_full(count), count, s.in_full(count)) if numeric else Time(when.cell, when.utc, when.printed)
            times[time.order] = time
        series = [] if kind == "levels" else [(Time("", None, ""), Fraction({"--changes": 0, "--changes=150": 150}.get(kind, 1)))]
        sizes = rng.sample(range(1, 1999), len(times))
        for order, size in zip(sorted(times), sizes):
            if kind == "--returns=percent":
                cell = Fraction(rng.choice([size, -size]), 100)
                level = series[-1][1] * (1 + cell / 100)
            else:
                cell = Fraction(rng.randint(1, 9) if kind == "levels" else rng.randint(-90, 90), 10)
                level = cell if kind == "levels" else series[-1][1] + cell
            series.append((times[order], level))
            table.append([group, times[order].cell, s.in_full(cell)])
        stories.append(story(trace(series, absolute), kind != "levels", absolute, per_year))
    rng.shuffle(table)
    s.save("in.csv", s.to_csv([["g", "t", "v"], *table]))
    shared = sorted(stories[0].keys() & stories[1].keys())
    names = [*rng.sample(shared, rng.randint(0, len(shared))), "return"]
    names = list(dict.fromkeys(names))
    options = [kind] * (kind != "levels") + ["--absolute"] * absolute + [f"--per-year={per_year}"] * bool(per_year)
    result = s.run(["drawdown", "-g", "g", "-t", "t", "-p3", f"--now={NOW:%F}", *options, "-m", ",".join(names), "in.csv"])
    rows = [["g", *names], *([g, *(figures[name] for name in names)] for g, figures in zip("ab", stories))]
    s.expect(result, rows, err=r"\A(drawdown: .*rows a year.*\n)?\Z" if per_year and not numeric else None)


def spilled(rng):
    """The model is the in-memory answer, and the other rounds hold the tool to it."""
    case = Case(rng, 6000, spill=True)
    case.command.append("--memory=64K")
    rng.choice([check_metrics, check_metrics, check_episodes, check_series])(rng, case)


def orders(rng):
    """Rows that are in order but for a late one, so that a file is read again and a pipe cannot be."""
    size, ties = rng.choice([5, 9000]), rng.choice(["input", "reverse"])
    step = rng.choice([1, 1, 3])
    rows = [(rng.choice("ab"), n // step, rng.randint(1, 10**6)) for n in range(size)][:: rng.choice([1, -1])]
    if rng.randrange(2):
        rows.append(rows.pop(rng.randrange(size)))
    s.save("in.csv", s.to_csv([("g", "t", "v"), *rows]))
    names, wanted = rng.choice([["drawdown"], ["drawdown", "current", "rows"]]), []
    for group in sorted({row[0] for row in rows}):
        own = [(t, Fraction(v)) for g, t, v in rows[:: -1 if ties == "reverse" else 1] if g == group]
        falls = [point.fall for point in trace(sorted(own, key=lambda pair: pair[0]))]
        wanted.append([group, rounded(max(falls), 6), rounded(falls[-1], 6), len(falls)][: len(names) + 1])
    command = ["drawdown", "-gg", "-tt", "-p6", f"--ties={ties}", "-m", ",".join(names)]
    command += rng.choice([[], ["--memory=64K"]])
    feeds = [[["cat", "in.csv"], command], [[*command, "in.csv"]], [command]]
    s.expect(s.run(*rng.choice(feeds), stdin="in.csv", env={"WEIR_READ_SIZE": "4096"}), [["g", *names], *wanted])


def spill_is_real(rng):
    times = rng.sample(range(10**6), 20000)
    values = [rng.randint(1, 10**6) for _ in times]
    s.save("in.csv", s.to_csv([("t", "v"), *zip(times, values)]))
    worst = max(point.fall for point in trace(sorted(zip(times, map(Fraction, values)))))
    command = ["drawdown", "-p", "6", "in.csv"]
    for memory in ([], ["--memory=64K"]):
        s.expect(s.run(command + memory), rounded(worst, 6) + "\n")
    s.expect(s.run([*command, "--memory=64K"], env={"TMPDIR": "absent"}), "", status=2, err=".")


def one_column(rng):
    """Peaks that divide a power of ten put the ratio on a tie, where printf's rounding shows."""
    peak = rng.choice([32, 160, 800, 4000, 20000])
    values = [peak] + [rng.randint(0, peak) for _ in range(rng.randint(0, 3))]
    factor, scale = rng.choice([1, 1, 7, 10**12 + 1]), rng.choice([0, 1, 2, 5])
    s.save("in.csv", "level\n" + "".join(s.fixed(x * factor, scale) + "\n" for x in values))
    s.expect(s.run(["drawdown"], stdin="in.csv"), rounded(Fraction(100 * (peak - min(values)), peak)) + "\n")


def refusals(rng):
    values = [rng.randint(1, 99) for _ in range(rng.randint(3, 30))]
    rows = list(enumerate(values))
    if rng.randrange(2):
        rows[:2] = [(0, -rng.randint(0, 5)), (1, -9)]
        rng.shuffle(rows)
        options, message = [], "--absolute"
    else:
        at = rng.randrange(1, len(rows))
        rows[at - 1], rows[at] = rows[at], rows[at - 1]
        options, message = ["--sorted"], f"in.csv:{at + 2}:"
    s.save("in.csv", s.to_csv([("t", "v"), *rows]))
    s.expect(s.run(["drawdown", "in.csv", *options]), "", status=2, err=message)


if __name__ == "__main__":
    s.main(
        (metrics, 200), (falls, 80), (every_row, 60), (returns, 60), (courses, 150), (carried, 40),
        (spilled, 6), (orders, 50), (spill_is_real, 1), (one_column, 60), (refusals, 16),
    )
