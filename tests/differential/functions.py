"""Each of csvderive's functions and options against a model that keeps whole columns."""

import calendar
import math
import operator
import re
from collections import namedtuple
from datetime import date, datetime, timedelta
from fractions import Fraction

import support as s


class Utc(datetime):
    """A time that prints with its Z: the clock's, or the start of a period within a day."""

    def isoformat(self):
        return super().isoformat() + "Z"


# `values` takes the rows of one group, in order, and gives an item for each; None is an empty cell.
Term = namedtuple("Term", "text values")
NOW = Utc(2025, 3, 31, 10, 15)
WORDS = ["", "North", "north", "Old Town", "a-b-c", "--x", " padded ", "Центральный", "José", "x, y", '3" nail', "日本語"]
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne}
COMPARISONS |= {"=": operator.eq, "<>": operator.ne}


def column(name):
    return Term(name, lambda rows: [row[name] for row in rows])


def constant(text, value):
    return Term(text, lambda rows: [value] * len(rows))


def whole(rng, least, most):
    value = rng.randint(least, most)
    return constant(str(value), Fraction(value))


def literal(text):
    return constant(s.quote(text) if len(text) % 2 else f"'{text}'", text)


def lenient(form, function, *terms):
    """A function of one row's operands, missing ones included."""
    text = form.format(*(term.text for term in terms))
    return Term(text, lambda rows: [function(*items) for items in zip(*(term.values(rows) for term in terms))])


def strict(form, function, *terms):
    return lenient(form, lambda *items: None if None in items else function(*items), *terms)


def filled(items):
    return [item for item in items if item is not None]


def connect(decisive, *sides):
    """SQL's `or` if 1 is decisive, and its `and` if 0 is."""
    return decisive if decisive in sides else None if None in sides else 1 - decisive


def running(form, function, term):
    """A function of the filled values so far."""
    def values(rows):
        items = term.values(rows)
        histories = (filled(items[: n + 1]) for n in range(len(items)))
        return [function(history) if history else None for history in histories]

    return Term(form.format(term.text), values)


def previous(term, back=1):
    text = f"prev({term.text})" if back == 1 else f"lag({term.text},{back})" if back == 2 else f"prev({term.text},{back})"
    return Term(text, lambda rows: ([None] * back + term.values(rows))[: len(rows)])


def total(term):
    def values(rows):
        items = filled(term.values(rows))
        return [sum(items) if items else None] * len(rows)

    return Term(f"total({term.text})", values)


def add_months(moment, months):
    year, month = divmod(moment.year * 12 + moment.month - 1 + months, 12)
    return moment.replace(year, month + 1, min(moment.day, calendar.monthrange(year, month + 1)[1]))


def workdays(first, end):
    if end < first:
        return -workdays(end, first)
    return sum((first + timedelta(n)).weekday() < 5 for n in range((end - first).days))


def is_among(x, *items):
    return connect(1, *(None if None in (x, item) else int(x == item) for item in items))


def duration(rng, units):
    """Its spelling, and a function that moves a date by so many times its length."""
    count, unit = rng.randint(1, 14), rng.choice(units)
    if unit in ("mo", "y"):
        return f"{count}{unit}", lambda moment, sign: add_months(moment, sign * count * (12 if unit == "y" else 1))
    seconds = {"s": 1, "min": 60, "h": 3600, "d": 86400, "w": 604800}[unit]
    return f"{count}{unit}", lambda moment, sign: moment + timedelta(seconds=sign * count * seconds)


def moving(rng, name, function, term, timed):
    size = rng.choice([1, 2, 3, 7, 20])
    text, move = duration(rng, ["h", "d", "w", "mo"]) if timed and rng.randrange(2) else (size, None)

    def values(rows):
        items, windows = term.values(rows), []
        for n, row in enumerate(rows):
            if move:
                windows.append([items[k] for k in range(n + 1) if rows[k]["t"] > move(row["t"], -1)])
            else:
                windows.append(items[n + 1 - size : n + 1] if n + 1 >= size else [])
        return [function(filled(window)) if filled(window) else None for window in windows]

    return Term(f"{name}({term.text},{text})", values)


def ago(rng, name, term):
    """prev or asof, by a duration."""
    text, move = duration(rng, ["h", "d", "w", "mo"])

    def values(rows):
        items, found = term.values(rows), []
        for row in rows:
            then = move(row["t"], -1)
            exact = [item for item, other in zip(items, rows) if other["t"] == then]
            earlier = filled(item for item, other in zip(items, rows) if other["t"] <= then)
            found.append([None, *(exact if name == "prev" else earlier)][-1])
        return found

    return Term(f"{name}({term.text},{text})", values)


def change(name, function, term):
    earlier = previous(running("{}", lambda items: items[-1], term))
    return Term(f"{name}({term.text})", strict("", function, term, earlier).values)


def worst_fall(items):
    return float(max((100 * (a - b) / a for n, a in enumerate(items) for b in items[n:] if a > b), default=0))


class Terms:
    """Makers of random terms of each type."""

    def __init__(self, rng, across, timed):
        self.rng, self.across, self.timed = rng, across, timed

    def choose(self, kind, depth, leaves, own, own_across=()):
        if depth <= 0:
            return self.rng.choice(leaves)
        x, y, back = kind(depth - 1), kind(depth - 2), self.rng.choice([1, 2, 5])
        makers = [
            lambda: lenient("if({},{},{})", lambda c, a, b: a if c else b, self.truth(depth - 1), x, y),
            lambda: lenient("coalesce({},{},{})", lambda *items: next(iter(filled(items)), None), x, y, kind(0)),
            *(lambda make=make: make(x, y) for make in own),
        ]
        if self.across:
            makers += [
                lambda: previous(x, back),
                lambda: running("first({})", lambda items: items[0], x),
                lambda: running("ffill({})", lambda items: items[-1], x),
                *(lambda make=make: make(x) for make in own_across),
                *(lambda name=name: ago(self.rng, name, x) for name in ["prev", "asof"] * self.timed),
            ]
        return self.rng.choice(makers)()

    def truth(self, depth):
        rng = self.rng
        kind, sign = rng.choice([self.number, self.number, self.day, self.word]), rng.choice(list(COMPARISONS))
        day, pattern = date(2025, 1, 29) + timedelta(rng.randrange(4)), rng.choice(["^N", "th$", "u|р", "^.{5}$"])
        either, both = rng.choice([(" or ", " and "), ("||", "&&")])
        return rng.choice([
            lambda: strict("({}%s%s)" % (sign, day), lambda t: int(COMPARISONS[sign](t.date(), day)), column("t")),
            lambda: lenient("({} in ({},{}))", is_among, kind(depth - 1), kind(0), kind(0)),
            lambda: strict("({})", lambda a: 1 - a, lenient("{} not in ({})", is_among, kind(depth - 1), kind(0))),
            lambda: strict("({}~{})", lambda a, p: int(bool(re.search(p, a))), self.word(depth - 1), literal(pattern)),
            lambda: strict("({}!~{})", lambda a, p: int(not re.search(p, a)), self.word(depth - 1), literal(pattern)),
            lambda: strict("({}%s{})" % sign, lambda a, b: int(COMPARISONS[sign](a, b)), kind(depth - 1), kind(0)),
            lambda: strict("({}%s{})" % sign, lambda a, b: int(COMPARISONS[sign](a, b)), kind(depth - 1), kind(0)),
            lambda: lenient("missing({})", lambda a: int(a is None), kind(depth - 1)),
            lambda: strict(rng.choice(["(not {})", "(!{})"]), lambda a: int(not a), self.number(depth - 1)),
            lambda: lenient("({}%s{}%s{})" % (either, both), lambda a, b, c: connect(1, a, connect(0, b, c)), *(self.truth(depth - 1) for _ in range(3))),
        ][: None if depth > 0 else -1])()

    def word(self, depth):
        """Text that is never blank, padded or a word for missing, so that it compares as it is."""
        leaves = [column("g"), literal("north"), literal("South")]
        return self.choose(self.word, depth, leaves, [lambda x, y: strict("concat({},{})", operator.add, x, y)])

    def text(self, depth):
        rng = self.rng
        if depth <= 0:
            return rng.choice([column("w"), column("w"), literal('say "x"'), self.word(1)])
        x, mark = self.text(depth - 1), literal(rng.choice(["-", "--", "o", " ", "т"]))
        place, size = whole(rng, 1, 4), whole(rng, 0, 5)
        return rng.choice([
            strict("upper({})", str.upper, x),
            strict("lower({})", str.lower, x),
            strict("trim({})", str.strip, x),
            strict("concat({},{},{})", lambda a, b, n: a + b + s.in_full(n), x, mark, place),
            strict("substr({},{},{})", lambda t, at, n: t[int(at) - 1 :][: int(n)], x, place, size),
            strict("substr({},{})", lambda t, at: t[int(at) - 1 :], x, place),
            strict("replace({},{},{})", str.replace, x, mark, literal(rng.choice(["", "oo"]))),
            strict("part({},{},{})", lambda t, by, n: (t.split(by) + [None] * 4)[int(n) - 1], x, mark, place),
        ])

    def day(self, depth):
        rng = self.rng
        text, move = duration(rng, ["d", "w", "mo", "y"])
        leaves = [column("d"), column("d"), constant("today", NOW.date()), constant('date("2025-01-31")', date(2025, 1, 31))]
        return self.choose(self.day, depth, [*leaves, constant("2024-02-29", date(2024, 2, 29))], [
            lambda x, y: strict("({}+%s)" % text, lambda d: move(d, 1), x),
            lambda x, y: strict("({}-%s)" % text, lambda d: move(d, -1), x),
            lambda x, y: strict("({}+{})", lambda d, n: d + timedelta(int(n)), x, whole(rng, 0, 400)),
            lambda x, y: strict("({}-{})", lambda d, n: d - timedelta(int(n)), x, whole(rng, 0, 400)),
            lambda x, y: strict("date(year({}),month({}),{})", lambda a, b, n: date(a.year, b.month, int(n)), x, y, whole(rng, 1, 28)),
            lambda x, y: strict('period({},"week")', lambda d: d - timedelta(d.weekday()), x),
            lambda x, y: strict("min({},{})", min, x, y),
            lambda x, y: strict("max({},{})", max, x, y),
        ], [lambda x: running("cummin({})", min, x), lambda x: running("cummax({})", max, x)])

    def moment(self):
        text, move = duration(self.rng, ["s", "min", "h", "d", "mo"])
        return self.rng.choice([
            column("t"),
            constant("now", NOW),
            strict("({}+%s)" % text, lambda t: move(t, 1), column("t")),
            strict('date({},"9:30")', lambda d: datetime(d.year, d.month, d.day, 9, 30), self.day(1)),
            strict('period({},"15min")', lambda t: Utc(t.year, t.month, t.day, t.hour, t.minute // 15 * 15), column("t")),
        ])

    def number(self, depth):
        """Always exact. Only leaves are multiplied, which keeps within 38 digits."""
        rng, leaf = self.rng, column(self.rng.choice("ab"))
        field = rng.choice(["year", "month", "day"])
        folds = {"movsum": sum, "movmin": min, "movmax": max}
        return self.choose(self.number, depth, [leaf, leaf, whole(rng, 0, 9)], [
            lambda x, y: strict("({}+{})", operator.add, x, y),
            lambda x, y: strict("({}-{}*{})", lambda a, b, c: a - b * c, x, y, leaf),
            lambda x, y: strict("(-{}^{})", lambda a, n: -(a**n), leaf, whole(rng, 0, 3)),
            lambda x, y: strict("floor({})", math.floor, x),
            lambda x, y: strict("ceil({})", math.ceil, x),
            lambda x, y: strict("mod({},{})", lambda a, b: a % b if b else None, x, y),
            lambda x, y: strict('num(concat({},"e1"))', lambda a: a * 10, strict("floor({})", math.floor, leaf)),
            lambda x, y: strict("length({})", len, self.text(depth - 1)),
            lambda x, y: strict(field + "({})", operator.attrgetter(field), self.day(depth - 1)),
            lambda x, y: strict("weekday({})", date.isoweekday, self.day(depth - 1)),
            lambda x, y: strict("hour({})", operator.attrgetter("hour"), self.moment()),
            lambda x, y: strict("({}-{})", lambda a, b: (a - b).days, self.day(depth - 1), self.day(0)),
            lambda x, y: strict("workdays({},{})", workdays, self.day(depth - 1), self.day(0)),
            lambda x, y: strict('seconds(concat({},":07:09.5"))', lambda hours: hours * 3600 + Fraction("429.5"), whole(rng, 0, 99)),
            lambda x, y: self.truth(depth - 1),
        ], [
            lambda x: Term("row()", lambda rows: list(range(1, len(rows) + 1))),
            lambda x: running("cumsum({})", sum, x),
            lambda x: running("cummin({})", min, x),
            lambda x: running("cummax({})", max, x),
            lambda x: change("diff", operator.sub, x),
            total,
            *(lambda x, name=name: moving(rng, name, folds[name], x, self.timed) for name in folds),
        ])

    def real(self):
        rng, x = self.rng, column("a")
        alpha = rng.choice([Fraction(1), Fraction(1, 2), Fraction(2, 21)])

        def smooth(items):
            return float(sum(item * (1 - alpha) ** age * (alpha if age < len(items) - 1 else 1) for age, item in enumerate(items[::-1])))

        terms = [
            strict("exp({}/50)", lambda a: math.exp(a / 50), x),
            strict("abs({})^0.5", lambda a: math.sqrt(abs(a)), x),
            strict("({}-{})", lambda a, b: (a - b) / timedelta(1), self.moment(), self.moment()),
        ]
        if self.across:
            terms += [
                running("cumprod(1+{}/100)", lambda items: float(math.prod(1 + a / 100 for a in items)), x),
                change("returns", lambda a, p: float(a / p - 1) if p else None, column(rng.choice("ab"))),
                moving(rng, "movdrawdown", worst_fall, strict("abs({})", abs, column(rng.choice("ab"))), self.timed),
                running("ewma({},%s)" % alpha, smooth, x),
                moving(rng, "movmean", lambda items: float(s.mean(items)), self.number(1), self.timed),
                moving(rng, "movsd", lambda items: math.sqrt(s.variance(items, True)) if items[1:] else None, self.number(1), self.timed),
            ]
        return rng.choice(terms)

    def period(self):
        forms = {"month": "%Y-%m", "year": "%Y", "day": "%F"}
        cut = self.rng.choice(list(forms))
        return strict('period({},"%s")' % cut, lambda t: t.strftime(forms[cut]), self.moment())

    def any(self):
        kind = self.rng.choice([self.number] * 4 + [self.day, self.word, self.text])
        return self.rng.choice([kind(self.rng.randint(1, 3))] * 6 + [self.real(), self.real(), self.moment(), self.period()])


def spell(value):
    if isinstance(value, float):
        return s.Near(value, slack=1e-12 * (abs(value) + 1))
    if isinstance(value, (int, Fraction)):
        return s.in_full(Fraction(value))
    return value.isoformat() if isinstance(value, date) else value or ""


def random_rows(rng, count):
    hours, names = rng.choice([5, 100, 9000]), rng.sample(["north", "North", "South", "Центральный"], rng.randint(1, 4))

    def sometimes(value):
        return None if rng.random() < 0.15 else value

    return [{
        "t": datetime(2025, 1, 29) + timedelta(hours=rng.randrange(hours), seconds=rng.choice([0, 0, 1234])),
        "g": rng.choice(names),
        "w": rng.choice(WORDS) or None,
        "d": sometimes(date(2024, 1, 25) + timedelta(rng.randrange(hours) // 9)),
        "a": sometimes(Fraction(rng.randint(-999, 999), rng.choice([10, 100]))),
        "b": sometimes(Fraction(rng.randint(-3, 3))),
    } for _ in range(count)]


def choose_order(rng, rows, group_of):
    """Options, the rows as they go in, and as they come out."""
    mode, in_time = rng.choice(["input", "sort", "sort", "sorted"]), operator.itemgetter("t")
    if mode == "input":
        return ["--input-order"], rows, rows
    if mode == "sorted":
        rows = sorted(rows, key=rng.choice([in_time, lambda row: (group_of(row), row["t"])]))
        return ["-t", "t", "--sorted", "--ties=input"], rows, rows
    if rng.randrange(2):
        rows = sorted(rows, key=in_time, reverse=rng.random() < 0.6)
    ties = rng.choice(["input", "reverse"])
    return ["-t", "t", f"--ties={ties}"], rows, sorted(rows[:: -1 if ties == "reverse" else 1], key=in_time)


def check(rng, count, make_terms):
    grouping, group_of = rng.choice([
        ([], lambda row: ""),
        (["-g", "g:text"], lambda row: row["g"]),
        (["-g", "g", "-i"], lambda row: row["g"].lower()),
        (["-g", "t:month,g:text"], lambda row: f"{row['t']:%Y%m}{row['g']}"),
    ])
    ordering, rows, ordered = choose_order(rng, random_rows(rng, count), group_of)
    header, groups = list(rows[0]), {}
    s.save("in.csv", s.to_csv([header] + [[spell(row[name]) for name in header] for row in rows]))
    for row in ordered:
        groups.setdefault(group_of(row), []).append(row)
    formulas = dict(zip("xyz", make_terms(Terms(rng, rng.random() < 0.8, "-t" in ordering))))
    for name, term in formulas.items():
        for group in groups.values():
            for row, value in zip(group, term.values(group)):
                row[name] = value
    kept = rng.choice([header, header, [], rng.sample(header, 2)])
    options = [*grouping, *ordering, *[f"--keep={','.join(kept)}"] * (kept != header), "--memory=64K", f"--now={NOW:%FT%T}"]
    command = ["csvderive", *options, *(f"{name}={term.text}" for name, term in formulas.items())]
    env = {"WEIR_READ_SIZE": rng.choice(["0", "64", "700"]), "WEIR_CPUS": rng.choice("14")}
    result = s.run(command, stdin="in.csv", env=env)
    names = [*kept, *formulas]
    s.expect(result, [names] + [[spell(row[name]) for name in names] for row in ordered])


def functions(rng):
    check(rng, rng.choice([3, 12, 60]), lambda terms: [terms.any() for _ in range(rng.randint(1, 3))])


def spilled(rng):
    """Too many rows for --memory, with numbers, dates and texts that wait for a total of a total."""
    spread = total(strict("abs({}-{})", lambda a, b: abs(a - b), column("a"), total(column("b"))))
    choice = lenient("if({}>{},{},{})", lambda a, b, w, d: w if None not in (a, b) and a > b else d, column("b"), total(column("b")), column("g"), previous(column("d")))
    check(rng, 4000, lambda _: [spread, choice, previous(column("g"))])


if __name__ == "__main__":
    s.main((functions, 500), (spilled, 6))
