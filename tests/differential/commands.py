"""Random commands of the released tools. Each maker takes a Table, and returns its arguments."""

import support as s

PATTERNS = [
    "^[A-N]", "o[rl]", "[0-9]*7$", "^/api/v[0-9]+/(orders|cart)/", "(th|wn)$", "^.{3,5}$", "[[:upper:]]{2}",
    "[а-я]+", "é", "_0[0-4]", "a|b|^$", "\\.", "(.)\\1", "[^a-z ]", "x?y+",
]


class Table:
    """What a command can know of its input: the kinds of its columns, a few rows, and its bytes."""

    def __init__(self, rng, kinds, rows, size):
        self.rng, self.kinds, self.rows, self.size = rng, kinds, rows, size
        self.made = {}  # the kinds of the columns that the command adds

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

    def groups(self, chance):
        keys = self.some(self.rng.choice([1, 1, 2]), "key")
        if self.rng.random() < 0.25:
            keys[0] = f"{self.one('time')}:{self.rng.choice(list(s.PERIODS))}"
        elif self.rng.random() < 0.1:
            keys[0], self.made["group"] = f"group={keys[0]}", "key"
        return self.maybe(chance, "-g", ",".join(keys))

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
        return name + rng.choice([order, order, "=", "!="]) + value
    if kind in ("number", "return"):
        value = rng.choice(["0", "3", "40.5", "287.9518127441406", "5e4", t.cell(name).replace(",", ".")])
        return name + rng.choice([order, order, "=", "!="]) + value
    if rng.random() < 0.4:
        return name + rng.choice(["~", "~", "!~"]) + rng.choice(PATTERNS)
    value = rng.choice([str, str, str.upper])(t.cell(name))
    return name + rng.choice([op + value for op in ("=", "==", "!=", "===", "!==")] + [order + '"N"'])


def csvfilter(rng, t):
    arguments = [condition(rng, t) for _ in range(rng.choice([1, 1, 2, 3]))]
    if rng.random() < 0.2:
        name = t.one("key")
        s.save("names.txt", "".join(t.cell(name) + "\n" for _ in range(3)))
        arguments.append(f"--in={name}{rng.choice(['=', '!='])}names.txt")
    if rng.random() < 0.2:
        kinds = rng.choice([["number"], ["key", "text"], []])
        arguments.append(f"--compare={t.one(*kinds)}{rng.choice(['<', '>=', '=', '!='])}{t.one(*kinds)}")
    for flag in ("--any", "-v", "-i", "-c", "--fail-if-any", f"--max={rng.choice([1, 5, 9000])}"):
        arguments += t.maybe(0.3 if flag in ("--any", "-i") else 0.14, flag)
    return arguments


def expression(rng, t, depth):
    if depth == 0 or rng.random() < 0.2:
        name = t.one("number", "return")
        return rng.choice([name if name[0] == "@" else f"{{{name}}}"] * 3 + [rng.choice(["0", "1", "2.5", "100", "0.07"])])
    form = rng.choice([
        "{}+{}", "{}-{}", "{}*{}", "{}/{}", "({}+{})", "({}/{})", "-({})", "abs({})", "sqrt({})", "log({})",
        "min({},{})", "max({},{},1)", "round({})", "round({},2)",
    ])
    return form.format(expression(rng, t, depth - 1), expression(rng, t, depth - 1))


def csvderive(rng, t):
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
    keys = [t.one("time") + rng.choice(["", ":date"]), *t.some(rng.randrange(3), "key")]
    keys += t.maybe(0.6, t.one("number") + rng.choice(["", ":num"]))
    if rng.random() < 0.3:
        keys.append("{}={}".format(t.one("key"), t.one("key")))
    repeats = t.maybe(0.7, "--all") if t.size < 20000 else []  # the output may be the square of the input
    return ["-k", ",".join(keys), *rng.choice([[], ["--inner"], ["--unmatched"]]), *repeats, "in.csv"]


def csvshow(rng, _):
    return rng.choice([[], ["--markdown"], ["--json"], ["--excel"], ["--excel", "-D;"]])


def csvagg(rng, t):
    items = t.maybe(0.4, "count")
    for n in range(rng.randint(1, 4)):
        function = rng.choice("count sum sum mean min max sd psd median p0 p25 p95 first last distinct".split())
        kinds = {"min": ["number", "time"], "max": ["number", "time"]}.get(function, ["number", "return"])
        column = t.one() if function in ("count", "first", "last", "distinct") else t.one(*kinds)
        items.append(f"{rng.choice(['', f'a{n}='])}{function}:{column}")
    return [*t.groups(0.75), *t.precision(), ",".join(items + t.maybe(0.05, "sum:m*"))]


def cvmax(rng, t):
    output = rng.choice([[], ["--table"], ["--table"], ["--top=3"], ["--value"]])
    flags = t.maybe(0.25, "--min") + t.maybe(0.25, "--sample") + t.maybe(0.25, "--min-rows=3")
    return [*t.groups(1), "-c", t.one("number"), *output, *flags, *t.precision(), *t.limits()]


def drawdown(rng, t):
    output = rng.choice(["figures"] * 3 + ["--episodes", "--series", "--plot"])
    returns = "return" in t.kinds.values() and rng.random() < 0.3
    columns = t.some(1 if output == "--plot" else rng.choice([1, 1, 2]), "return" if returns else "number")
    arguments = ["-c", ",".join(columns), *["--returns"] * returns, *t.maybe(0.7, "-t", t.one("time"))]
    arguments += rng.choice([[], [], [], ["--sorted"], ["--input-order"], ["--memory=64K"]])
    arguments += t.maybe(0.25, "--absolute") + t.precision()
    if output == "--plot":
        return arguments + [output, *t.maybe(0.5, "--ascii")]
    arguments += t.groups(0.6)
    if output == "figures":
        return arguments + t.metrics(0.7, "drawdown current ulcer rows") + t.limits()
    return arguments + [output] + t.maybe(0.5 * (output == "--episodes"), "--top=2")


def mape(rng, t):
    actual, *forecasts = t.some(rng.choice([2, 2, 3]), "number")
    arguments = ["-a", actual, "-f", ",".join(forecasts or [actual]), *t.groups(0.6), *t.maybe(0.2, "--abs-actual")]
    return arguments + t.metrics(0.8, "mape mdape mpe smape wape mae rmse me rows skipped") + t.precision() + t.limits()


def common(rng, t):
    """The options of every tool that the input does not call for."""
    arguments = t.maybe(0.12, "-D", rng.choice([",", ";", "tab", "|"])) + t.maybe(0.1, "-o", "out.csv")
    arguments += t.maybe(0.5, "-j", rng.choice("1238")) + t.maybe(0.1, f"--max-row={rng.choice(['1M', '4K'])}")
    for option in ("--verbose", "--quiet", "--pad", "--skip-bad", "--na=0"):
        arguments += t.maybe(0.08, option)
    return arguments


FILTERS = [csvselect, csvfilter, csvderive, csvorder]
TOOLS = [*FILTERS, csvlookup, csvshow, csvagg, cvmax, drawdown, mape]
