"""Random commands of the released tools. Each maker takes a Table, and returns its arguments.

A command is made for one release, and is compared with that one and the later ones. So whatever
the first release lacks, be it an option or only a form of an argument, is guarded by Table.since.
"""

import re

import support as s
from released import RELEASES

SECOND = RELEASES[1]
SMALL = 20000  # Only below this many bytes may a command's output be the square of its input.

PATTERNS = [
    "^[A-N]", "o[rl]", "[0-9]*7$", "^/api/v[0-9]+/(orders|cart)/", "(th|wn)$", "^.{3,5}$", "[[:upper:]]{2}",
    "[а-я]+", "é", "_0[0-4]", "a|b|^$", "\\.", "(.)\\1", "[^a-z ]", "x?y+",
]
LATER_PATTERNS = ["\\d{2}\\D", "^\\w+\\s\\S", "\\<[Tt]own\\>", "\\Bor", "\\b\\W", "\\t|\\n"]
NOW = "--now=2025-02-10T12:30:00Z"  # Every command that reads the clock needs this, or two runs would differ.


class Table:
    """What a command can know of its input: the kinds of its columns, a few rows, and its bytes."""

    def __init__(self, rng, kinds, rows, size, release):
        self.rng, self.kinds, self.rows, self.size, self.release = rng, kinds, rows, size, release
        self.made = {}  # These are the kinds of the columns that the command adds.

    def since(self, release):
        """Say whether the command may use what that release added."""
        return RELEASES.index(self.release) >= RELEASES.index(release)

    def some(self, count, *kinds):
        names = [name for name, kind in self.kinds.items() if kind in kinds or not kinds] or list(self.kinds)
        return self.rng.sample(names, min(count, len(names)))

    def one(self, *kinds):
        return self.some(1, *kinds)[0]

    def cell(self, name):
        at = list(self.kinds).index(name)
        return self.rng.choice([row[at] for row in self.rows if len(row) == len(self.kinds)] or ["1"])

    def maybe(self, chance, *arguments):
        return list(arguments) if self.rng.random() < chance else []

    def period(self):
        return self.rng.choice([*s.PERIODS, *["minute", "5min", "6h"] * self.since(SECOND)])

    def groups(self, chance):
        keys = self.some(self.rng.choice([1, 1, 2]), "key")
        if self.rng.random() < 0.25:
            keys[0] = f"{self.one('time')}:{self.period()}"
        elif self.rng.random() < 0.1:
            keys[0], self.made["group"] = f"group={keys[0]}", "key"
        elif self.since(SECOND) and self.rng.random() < 0.1:
            keys[0] += ":text"
        return self.maybe(chance, "-g", ",".join(keys), *self.maybe(0.25 * self.since(SECOND), "-i"))

    def time(self):
        clock = self.since(SECOND) and "clock" in self.kinds.values()
        return ["-t", ",".join([self.one("time"), *self.maybe(0.7 * clock, self.one("clock"))])]

    def order(self, *others):
        """Return at most one option that says how the rows are put in time order."""
        return self.rng.choice([[]] * 3 + [[option] for option in (*others, *["--ties=input", "--ties=reverse"] * self.since(SECOND))])

    def precision(self):
        return self.maybe(0.3, "-p", self.rng.choice(["0", "1", "4", "9", "15"]))

    def limits(self):
        limit = f"--fail-{self.rng.choice(['above', 'below'])}={self.rng.choice(['0', '7.5', '30', '90'])}"
        return self.maybe(0.35, limit, *self.maybe(0.5, "--only-failing"))

    def metrics(self, chance, names):
        return self.maybe(chance, "-m", ",".join(self.rng.sample(names.split(), self.rng.randint(1, 4))))


def csvselect(rng, t):
    form = rng.random()
    if form < 0.1:
        return ["-l"]
    if form < 0.3:
        return ["-x", rng.choice([t.one(), "m*", "2-3"])]
    items = []
    for name in t.some(rng.choice([1, 3, 9, 9])):
        cast = {"number": ":num", "return": ":num", "time": ":date"}.get(t.kinds[name], "")
        t.made[f"new{len(items)}"] = t.kinds[name]
        items.append(rng.choice([name, name, name + cast, f"new{len(items)}={name}"]))
    return [",".join(items + t.maybe(0.1, rng.choice(["2-", "1-2", "*e"])))]


def condition(rng, t):
    name = t.one()
    kind, order = t.kinds[name], rng.choice(["<", "<=", ">", ">="])
    if rng.random() < 0.08:
        return name + rng.choice(["=", "!=", "===", "!=="])
    if kind == "time":
        value = rng.choice(["2025-01-15", "2025-02", "2025-Q1", "2025-01-20T12:00:00Z", t.cell(name)])
        if t.since(SECOND) and rng.random() < 0.3:
            value = rng.choice(["today", "now", "today-7d", "now+90min", "today-1mo", "2025"])
        return name + rng.choice([order, order, "=", "!="]) + value
    if kind in ("number", "return"):
        value = rng.choice(["0", "3", "40.5", "287.9518127441406", "5e4", t.cell(name).replace(",", ".")])
        return name + rng.choice([order, order, "=", "!="]) + value
    if rng.random() < 0.4:
        return name + rng.choice(["~", "~", "!~"]) + rng.choice(PATTERNS + LATER_PATTERNS * t.since(SECOND))
    value = rng.choice([str, str, str.upper])(t.cell(name))
    return name + rng.choice([op + value for op in ("=", "==", "!=", "===", "!==")] + [order + '"N"'])


def csvfilter(rng, t):
    arguments = [condition(rng, t) for _ in range(rng.choice([1, 1, 2, 3]))]
    if rng.random() < 0.2:
        name = t.one("key")
        s.save("names.txt", "".join(t.cell(name) + "\n" for _ in range(3)))
        arguments.append(f"--in={name}{rng.choice(['=', '!='])}names.txt")
    if rng.random() < 0.2:
        kinds = rng.choice([["number"], ["key", "text"], ["time"], []])
        arguments.append(f"--compare={t.one(*kinds)}{rng.choice(['<', '>=', '=', '!='])}{t.one(*kinds)}")
    for flag in ("--any", "-v", "-i", "-c", "--fail-if-any", f"--max={rng.choice([1, 5, 9000])}"):
        arguments += t.maybe(0.3 if flag in ("--any", "-i") else 0.14, flag)
    return arguments + [NOW] * t.since(SECOND)


def expression(rng, t, depth):
    if depth == 0 or rng.random() < 0.2:
        name = t.one("number", "return")
        return rng.choice([name if name[0] == "@" else f"{{{name}}}"] * 3 + [rng.choice(["0", "1", "2.5", "100", "0.07"])])
    form = rng.choice([
        "{}+{}", "{}-{}", "{}*{}", "{}/{}", "({}+{})", "({}/{})", "-({})", "abs({})", "sqrt({})", "log({})",
        "min({},{})", "max({},{},1)", "round({})", "round({},2)",
    ])
    return form.format(expression(rng, t, depth - 1), expression(rng, t, depth - 1))


# The forms of an expression, by the kind of its result. A capital letter stands for an expression:
# N for a number, T a text, D a date, B a truth, C a time of day, W a window and P a period.
FORMS = {
    "N": [
        "N+N", "N-N", "N*N", "N/N", "-(N)", "(N)^2", "(N)^0.5", "2^-3*N", "abs(N)", "sqrt(N)", "log(N)", "exp(1/(N))",
        "floor(N)", "ceil(N)", "round(N)", "round(N,1)", "mod(N,N)", "mod(N,-7)", "min(N,N)", "max(N,N,1)",
        "if(B,N,N)", "coalesce(N,N,0)", "length(T)", 'num(concat(length(T),".5"))', "(D-D)",
        "year(D)", "month(D)", "day(D)", "weekday(D)", "hour(D)",
    ],
    "T": [
        'concat(T,"-",T)', "concat(N,D)", "trim(T)", "upper(T)", "lower(T)", "substr(T,2)", "substr(T,1,3)",
        'replace(T,"o","""0")', 'part(T," ",2)', 'part(T,"_",1)', "if(B,T,T)", 'coalesce(T,"none")',
    ],
    "D": [
        "date(D)", "date(D)+7d", "date(D)-3mo", "date(D)+90min", "date(D)+1", "date(D)+1y", 'date(period(D,"day"),C)',
        "date(year(D),month(D),1)", "date(period(D,P))", "min(date(D),today)", "max(date(D),now)", "today()-1w",
        "if(B,D,D)",
    ],
    "B": ["N<N", "N>=N", "N==N", "T!=T", "T<=T", "D>D", "missing(N)", "not (B)", "(B) and (B)", "(B) or (B)"],
}
FORMS_ACROSS_ROWS = {
    "N": [
        "prev(N)", "prev(N,3)", "first(N)", "ffill(N)", "row()", "cumsum(N)", "cumprod(1+1/(N))", "cummin(N)",
        "cummax(N)", "movsum(N,W)", "movmean(N,W)", "movmin(N,W)", "movmax(N,W)", "movsd(N,W)", "ewma(N,0.3)",
        "total(N)",
    ],
    "T": ["prev(T)", "first(T)", "ffill(T)"],
    "D": ["prev(D)", "first(D)", "cummax(D)"],
}


def typed_expression(rng, t, kind, depth, windows):
    """Make an expression of that kind. It works across rows only if there are `windows` to choose from."""
    if kind == "W":
        return rng.choice(windows)
    if kind == "P":
        return f'"{t.period()}"'
    if kind == "C":
        return "clock" if "clock" in t.kinds else '"09:30"'
    if depth <= 0 and kind != "B":
        name = t.one(*{"N": ["number", "return"], "T": ["key", "text"], "D": ["time"]}[kind])
        constant = {"N": rng.choice(["0", "2.5", "100"]), "T": '"North"', "D": 'date("2025-01-31")'}[kind]
        return constant if rng.random() < 0.15 else name if name[0] == "@" else f"{{{name}}}"
    forms = FORMS_ACROSS_ROWS if windows and kind in FORMS_ACROSS_ROWS and rng.random() < 0.6 else FORMS

    def operand(letter):
        return typed_expression(rng, t, letter[0], depth - rng.choice([1, 2]), windows)

    return re.sub("[NTDBCWP]", operand, rng.choice(forms[kind]))


def later_csvderive(rng, t):
    arguments, windows = [NOW], []
    if rng.random() < 0.55:
        arguments, windows = arguments + t.groups(0.6), ["2", "3", "20"]
        if rng.random() < 0.6:
            arguments, windows = arguments + t.time() + t.order("--sorted", "--memory=64K"), windows + ["30d", "2h"]
        else:
            arguments += t.maybe(0.4, "--input-order")
    for name in "xyz"[: rng.randint(1, 3)]:
        kind = "N" if windows and name == "x" else rng.choice("NNNTTDB")
        t.made[name] = {"T": "text", "D": "time"}.get(kind, "number")
        formula = typed_expression(rng, t, kind, rng.choice([1, 1, 2, 3]), windows)
        # The options for groups and times are refused unless some function works across rows.
        arguments.append(f"{name}={formula}" + "+row()" * (name == "x" and bool(windows) and not works_across_rows(formula)))
    return arguments + t.maybe(0.25, "--keep=" + ",".join(t.some(rng.randrange(3))))


def works_across_rows(formula):
    return any(form.split("(")[0] + "(" in formula for form in FORMS_ACROSS_ROWS["N"])


def csvderive(rng, t):
    if t.since(SECOND) and rng.random() < 0.9:
        return later_csvderive(rng, t)
    arguments = [f"x={expression(rng, t, rng.randint(0, 3))}"]
    arguments += t.maybe(0.3, f"y=x*2-{expression(rng, t, 1)}")
    arguments += t.maybe(0.2, f"{t.one('number')}={expression(rng, t, 2)}")
    return arguments + t.maybe(0.1, "days={{{0}}}-{{{0}}}".format(t.one("time")))


def csvorder(rng, t):
    keys = []
    for name in t.some(rng.choice([1, 1, 2, 3])):
        cast = {"number": ":num", "return": ":num", "time": ":date"}.get(t.kinds[name], ":text")
        keys.append(name + rng.choice(["", "", cast, ":text"]) + rng.choice(["", ":desc"]))
    return [",".join(keys), *t.maybe(0.3, f"--top={rng.choice([1, 10, 3000])}"), *t.maybe(0.3, "--memory=64K")]


def csvlookup(rng, t):
    """The other table is the input itself, so that every reading option suits both."""
    keys = [t.one("time") + rng.choice(["", ":date", *[":day", ":text"] * t.since(SECOND)]), *t.some(rng.randrange(3), "key")]
    keys += t.maybe(0.6, t.one("number") + rng.choice(["", ":num"]))
    if rng.random() < 0.3:
        keys.append("{}={}".format(t.one("key"), t.one("key")))
    flags = t.maybe(0.7 * (t.size < SMALL), "--all") + t.maybe(0.25 * t.since(SECOND), "-i")
    return ["-k", ",".join(keys), *rng.choice([[], ["--inner"], ["--unmatched"]]), *flags, "in.csv"]


def csvmelt(rng, t):
    columns = t.some(rng.choice([1, 2, 4]), *rng.choice([["number"], ["number"], []]))
    listed = rng.choice([",".join(columns)] * 4 + ["2-", "3-4", f"new={columns[0]}", "*e"])
    t.made.update(name="key", what="key")
    return [listed, *t.maybe(0.3, "--into=what,amount"), *t.maybe(0.3, "--drop-missing"), *t.maybe(0.3, "--number")]


def csvshow(rng, _):
    return rng.choice([[], ["--markdown"], ["--json"], ["--excel"], ["--excel", "-D;"]])


def aggregate(rng, t, name):
    functions = "count sum sum mean min max sd psd median p0 p25 p95 first last distinct".split()
    function = rng.choice(functions + ["cv", "corr", "slope", "p99.9"] * t.since(SECOND))
    kinds = {"min": ["number", "time"], "max": ["number", "time"]}.get(function, ["number", "return"])
    columns = [t.one() if function in ("count", "first", "last", "distinct") else t.one(*kinds)]
    columns += [t.one(*kinds)] * (function in ("corr", "slope"))
    return rng.choice(["", name + "="]) + ":".join([function, *columns])


def filled_or_wide_groups(rng, t):
    """Long tables get long periods and few keys, since every pair of the two makes a cell."""
    small = t.size < SMALL
    period = f"{t.one('time')}:{rng.choice(['quarter', 'year'] + ['day', 'week', 'month'] * small)}"
    keys = t.some(rng.randint(0, 2 * small), "key")
    fill = rng.choice([
        "--fill", "--fill", "--fill=own", "--fill=own", "--fill=2025-01..2025-03", "--fill=..2025", "--fill=today-7d..",
    ])
    groups, arguments = rng.choice([
        (keys + [period], [fill]),
        ([period] + keys, [fill]),
        (keys, [f"--across={period}", *t.maybe(0.5, fill)]),
        ([period], [f"--across={t.one('key')}", *t.maybe(0.5, fill)] if small else [fill]),
        (keys[1:], [f"--across={(keys or [period])[0]}"]),
    ])
    return ["-g", ",".join(groups)] * bool(groups) + arguments + [NOW]


def csvagg(rng, t):
    items = t.maybe(0.4, "count") + [aggregate(rng, t, f"a{n}") for n in range(rng.randint(1, 4))]
    arguments = filled_or_wide_groups(rng, t) if t.since(SECOND) and rng.random() < 0.35 else t.groups(0.75)
    if t.since(SECOND):
        arguments += t.limits() * (rng.random() < 0.6)
        if rng.random() < 0.3:
            items.append(f"end={rng.choice(['first', 'last'])}:{t.one()}")
            arguments += t.time() + t.order() if rng.random() < 0.7 else ["--input-order"]
    return [*arguments, *t.precision(), ",".join(items + t.maybe(0.05, "sum:m*"))]


def cvmax(rng, t):
    output = rng.choice([[], ["--table"], ["--table"], ["--top=3"], ["--value"]])
    flags = t.maybe(0.25, "--min") + t.maybe(0.25, "--sample") + t.maybe(0.25, "--min-rows=3")
    return [*t.groups(1), "-c", t.one("number"), *output, *flags, *t.precision(), *t.limits()]


def drawdown(rng, t):
    later = t.since(SECOND)
    output = rng.choice(["figures"] * (3 + 2 * later) + ["--episodes", "--series", "--plot"])
    returns = "return" in t.kinds.values() and rng.random() < 0.3
    columns = t.some(1 if output == "--plot" else rng.choice([1, 1, 2]), "return" if returns else "number")
    arguments = ["-c", ",".join(columns), *(t.time() if rng.random() < 0.7 else [])]
    if returns:
        arguments.append(rng.choice(["--returns", *["--returns=percent", "--returns=fraction"] * later]))
    else:
        arguments += t.maybe(0.2 * later, rng.choice(["--changes", "--changes=1000", "--changes=0.5"]))
    arguments += t.order("--sorted", "--input-order", "--memory=64K")
    arguments += t.maybe(0.05 if returns else 0.25, "--absolute") + t.precision()
    if output == "--plot":
        return arguments + [output, *t.maybe(0.5, "--ascii")]
    arguments += t.groups(0.6)
    if output != "figures":
        return arguments + [output] + t.maybe(0.5 * (output == "--episodes"), "--top=2")
    names = " longest underwater age return cagr calmar peak_time trough_time recovery_time last_time" * later
    metrics = t.metrics(0.85 if later else 0.7, "drawdown current ulcer rows" + names)
    if re.search("cagr|calmar", "".join(metrics)):
        arguments += t.maybe(0.9 if returns else 0.4, f"--per-year={rng.choice(['12', '252', '365.25'])}")
    return arguments + metrics + t.limits() + [NOW] * later


def history(rng, t):
    """The history is the input itself, so that every reading option suits both."""
    arguments = ["--train=in.csv", *t.maybe(0.4, f"--season={rng.choice([1, 2, 7])}"), *t.maybe(0.5, "-k", t.one("key"))]
    if rng.random() < 0.6:
        return arguments + t.time() + t.order("--sorted", "--memory=64K")
    return arguments + t.maybe(0.4, "--input-order")


def mape(rng, t):
    later = t.since(SECOND)
    actual, *forecasts = t.some(rng.choice([2, 2, 3]), "number")
    forecasts = forecasts or [actual]
    arguments = ["-a", actual, *t.groups(0.6), *t.maybe(0.2, "--abs-actual")]
    metrics = t.metrics(0.8, "mape mdape mpe smape wape mae rmse me rows skipped" + " pairs pinball" * later)
    names = metrics[1].split(",") if metrics else []
    if later and rng.random() < 0.55:
        names = names[: rng.randrange(3)] + rng.sample(["mase", "rmsse", "coverage", "msis"], rng.randint(1, 2))
    if not names or set(names) - {"coverage", "msis"} or rng.random() < 0.2:
        arguments += ["-f", ",".join(forecasts)]
    if "pinball" in names:
        arguments.append("--quantile=" + ",".join(rng.choice(["0.1", "0.5", "0.975"]) for _ in forecasts))
    if {"coverage", "msis"} & set(names):
        ends = ["low", "high"] if {"low", "high"} <= t.kinds.keys() else [forecasts[0], forecasts[-1]]
        arguments += ["--interval=" + ",".join(ends), *t.maybe(0.6 * ("msis" in names), "--level=80")]
    if {"mase", "rmsse", "msis"} & set(names):
        arguments += history(rng, t)
    arguments += t.maybe(0.25 * later * ("mdape" not in names), f"--weight={t.one('number')}")
    return arguments + ["-m", ",".join(names)] * bool(names) + t.precision() + t.limits()


def common(rng, t):
    """The options of every tool that the input does not call for."""
    arguments = t.maybe(0.12, "-D", rng.choice([",", ";", "tab", "|"])) + t.maybe(0.1, "-o", "out.csv")
    arguments += t.maybe(0.5, "-j", rng.choice("1238")) + t.maybe(0.1, f"--max-row={rng.choice(['1M', '4K'])}")
    for option in ("--verbose", "--quiet", "--pad", "--skip-bad", "--na=0"):
        arguments += t.maybe(0.08, option)
    if t.since(SECOND):
        zone = rng.choice(["UTC", "local", "Europe/Paris", "America/New_York", "Asia/Kolkata"])
        arguments += t.maybe(0.15, f"--zone={zone}") + t.maybe(0.05, f"--skip-bad={rng.choice(['1', '5', '10%'])}")
        for option in ("--file-column=file", "--no-totals", NOW):
            arguments += t.maybe(0.06, option)
    return arguments


def mistype(rng, command):
    """Spoil one argument, so that usage errors are compared too."""
    at = rng.randrange(1, len(command))
    word = command[at]
    if word == NOW:
        return command
    cut = rng.randrange(len(word) + 1)
    wrong = rng.choice([[], [word, word], [word[:-1]], [word[:cut] + rng.choice("q,:=( ") + word[cut:]]])
    return command[:at] + wrong + command[at + 1 :]


FILTERS = [csvselect, csvfilter, csvderive, csvorder]
TOOLS = [*FILTERS, csvlookup, csvmelt, csvshow, csvagg, cvmax, drawdown, mape]
FIRST_RELEASE = {"csvmelt": SECOND}  # The other tools are in every release.
