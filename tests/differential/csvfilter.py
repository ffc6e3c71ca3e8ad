"""csvfilter against a model: every operator and type, the options, and bad rows."""

import operator
import re
from calendar import monthrange
from datetime import date, datetime, timedelta, timezone
from fractions import Fraction
from zoneinfo import ZoneInfo

import support as s

HEADER = ["id", "name", "code", "qty", "cost", "serial", "day"]
ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
CODES = ["ab", "abc", "Ab", "b7", "zz", "яма", "Ёж", "éa", "ωμέγα", "10", "9"]
PATTERNS = ["^a", "b$", "^.{2}$", "^[а-я]+$", "^(ab|zz)$", "[0-9]", "a.?c", "^é", "^[^a-z]"]
PATTERNS += [r"^\d+$", r"\D\d", r"^\w{3}\b", r"\Bb", r"(.)\1", "МА$", "^[A-Z]{2}"]
BIG = 2**53  # neighbours from here up are one double


def make_records(rng):
    number, moment, records = s.number_source(rng, negative=0.3), s.moment_source(rng), []
    for n in range(rng.choice([1, 5, 30, 200])):
        name = s.disguise(rng, rng.choice([*s.NAMES, "7", "", "JOSÉ", "Old\xa0Town"]))
        when = moment() if rng.random() < 0.9 else None
        cells = [f"r{n}", name, rng.choice(CODES), number(), number(), str(BIG + rng.randrange(4))]
        records.append(dict(zip(HEADER, [*cells, when.cell if when else rng.choice(s.MISSING)]), when=when))
    return records


def on_number(rng, records, _):
    column = rng.choice(["qty", "qty", "serial"])
    value = s.number(rng.choice(records)[column]) or Fraction(0)
    value += rng.choice([0, 0, 0, Fraction(1, 100)])
    op = rng.choice([*ORDER, "=", "==", "!="])

    def holds(record):
        x = s.number(record[column])
        return x is not None and ORDER[op](x, value) if op in ORDER else (x == value) != (op == "!=")

    return f"{column}{op}{rng.choice(['', '', ' '])}{s.in_full(value)}", holds


def on_date(rng, records, _):
    when = rng.choice(records)["when"]
    day = (when.local.date() if when else date(2025, 1, 1)) + timedelta(rng.choice([0, 0, 1]))
    by_day = [f"{day}", f"{day}", f"{day:%d.%m.%Y}", f"{day:%Y/%m/%d}", f"{day:%d %b %Y}"]
    text, span = rng.choice(
        [(text, lambda d: (d.year, d.month, d.day)) for text in by_day]
        + [(f"{day:%Y-%m}", lambda d: (d.year, d.month))] * 2
        + [(f"{day:%Y}", lambda d: d.year)] * 2
        + [(f"{day.year}-Q{(day.month + 2) // 3}", lambda d: (d.year, (d.month + 2) // 3))]
    )
    op = rng.choice([*ORDER, "=", "!="])
    test = ORDER.get(op, operator.eq if op == "=" else operator.ne)
    return f"day{op}{text}", lambda r: test(span(r["when"].local), span(day)) if r["when"] else op == "!="


def on_text(rng, _, fold):
    value, op = rng.choice(s.NAMES), rng.choice(["=", "!=", "===", "!=="])
    text = f'"{value}"' if op in ("=", "!=") and '"' not in value and rng.random() < 0.3 else value
    return f"name{op}{text}", lambda r: (fold(s.normal(r["name"])) == fold(value)) != op.startswith("!")


def on_missing(rng, *_):
    column, op = rng.choice(["qty", "day", "name"]), rng.choice(["=", "!=", "==="])
    words = [""] if op == "===" else s.MISSING
    return column + op, lambda r: (s.normal(r[column]) in words) != (op == "!=")


def on_text_order(rng, _, fold):
    value, op = rng.choice(CODES), rng.choice(list(ORDER))
    if fold is not str:  # the contract does not say whether -i changes the order
        return on_text(rng, _, fold)
    return f'code{op}"{value}"', lambda r: ORDER[op](r["code"], value)


def on_pattern(rng, _, fold):
    pattern, op = rng.choice(PATTERNS), rng.choice(["~", "!~"])
    search = re.compile(pattern, 0 if fold is str else re.IGNORECASE).search
    return f"code{op}{pattern}", lambda r: bool(search(r["code"])) != (op == "!~")


def on_columns(rng, _, fold):
    columns, op = rng.sample(["qty", "cost", "code", "name"], 2), rng.choice([*ORDER, "=", "!=", "==="])

    def holds(record):
        pair = [fold(s.normal(record[column])) for column in columns]
        if op in ORDER and any(s.normal(record[column]) in s.MISSING for column in columns):
            return False
        if op != "===" and all(re.fullmatch(r"-?\d[\d.]*", cell) for cell in pair):
            pair = map(Fraction, pair)
        return ORDER.get(op, operator.ne if op == "!=" else operator.eq)(*pair)

    return f"--compare={op.join(columns)}", holds


def on_list(rng, _, fold):
    names, spell = rng.sample(s.NAMES, 3), rng.choice([str, s.quote])
    path = s.save(f"names{rng.randrange(10**9)}.txt", "".join(spell(name) + "\n" for name in names))
    return f"--in=name={path}", lambda r: fold(s.normal(r["name"])) in map(fold, names)


KINDS = [on_number] * 3 + [on_date] * 3 + [on_text] * 2 + [on_missing, on_text_order, on_pattern, on_columns, on_list]


def doubts_of(records, conditions, fold):
    """A pattern for the doubts. The one about letter case must come where it is due, and the others may."""
    possible = [
        *["is ordered against a number"] * any(re.match("--compare=.*[<>]", text) for text in conditions),
        *["cannot both hold"] * (sum(bool(re.match(r"\w+=", text)) for text in conditions) > 1),
    ]
    others = "".join(rf"(csvfilter: .*{message}.*\n)?" for message in possible) * 2
    found = (re.fullmatch('name(===|!==|!=|=)(.*)', text) for text in conditions)
    spelled = [(m[1], m[2].strip('"')) for m in found if m]
    loose = {value.lower() for op, value in spelled if op in ("=", "!=") and sum(map(str.isalpha, value)) >= 3}
    for record in records:
        name = s.normal(record["name"])
        if fold is str and name.lower() in loose and name not in (value for _, value in spelled):
            return rf"\A{others}csvfilter: .*differs only in letter case.*\n{others}\Z"
    return rf"\A{others}\Z"


def conditions(rng):
    records, sep = make_records(rng), rng.choice(",,\t|")
    rows = [[record[name] for name in HEADER] for record in records]
    s.save("in.csv", s.to_export(rng, [HEADER, *rows], sep))
    flags = [flag for flag in ("--any", "-v", "-i") if rng.random() < 0.25]
    fold = str.lower if "-i" in flags else str
    tests = [rng.choice(KINDS)(rng, records, fold) for _ in range(rng.choice([1, 1, 2, 3]))]
    combine = any if "--any" in flags else all
    kept = [row for row, r in zip(rows, records) if combine(holds(r) for _, holds in tests) != ("-v" in flags)]

    mode, most = rng.choice(["", "", "", "-c", "--fail-if-any"]), rng.choice([None, None, None, 1, 4])
    kept = kept[:most]
    seen = records[: rows.index(kept[-1]) + 1] if len(kept) == most else records
    flags += [mode] * bool(mode) + [f"--max={most}"] * bool(most)
    alarm = mode == "--fail-if-any"
    out = f"{len(kept)}\n" if mode == "-c" else "" if alarm and not kept else [HEADER, *kept]
    result = s.run(["csvfilter", *flags, *(text for text, _ in tests), "in.csv"])
    doubts = doubts_of(seen, [text for text, _ in tests], fold)
    s.expect(result, out, status=int(alarm and bool(kept)), sep=sep, err=doubts)


def on_product(rng, records, _):
    limit, op = rng.choice([0, 3, 1000]), rng.choice(list(ORDER))

    def holds(record):
        qty, cost = s.number(record["qty"]), s.number(record["cost"])
        return None not in (qty, cost) and ORDER[op](abs(qty - 2 * cost), limit)

    return f"abs(qty-2*cost){op}{limit}", holds


def on_word(rng, *_):
    """A value that is no column, so that parentheses do not make an expression of the test."""
    value = rng.choice(["ab", "zz", "яма"])
    return f"code={value}", lambda record: record["code"] == value


def joined_tests(rng, records, depth):
    def operand():
        if depth == 0 or rng.random() < 0.7:
            return rng.choice([on_number, on_date, on_product, on_word])(rng, records, str)
        (word, is_word), (text, holds) = on_word(rng), joined_tests(rng, records, depth - 1)
        return f"({word} or {text})", lambda record: is_word(record) or holds(record)

    either, both = rng.choice([(" or ", " and "), (" || ", "&&")])
    terms = [[operand() for _ in range(rng.randint(1, 3))] for _ in range(rng.randint(1, 3))]
    text = either.join(both.join(text for text, _ in term) for term in terms)
    return text, lambda record: any(all(holds(record) for _, holds in term) for term in terms)


def joined(rng):
    records = make_records(rng)
    rows = [[record[name] for name in HEADER] for record in records]
    s.save("in.csv", s.to_export(rng, [HEADER, *rows]))
    flags = [flag for flag in ("--any", "-v") if rng.random() < 0.3]
    tests = [joined_tests(rng, records, 2) for _ in range(rng.choice([1, 1, 2]))]
    combine = any if "--any" in flags else all
    kept = [row for row, r in zip(rows, records) if combine(holds(r) for _, holds in tests) != ("-v" in flags)]
    s.expect(s.run(["csvfilter", "--quiet", *flags, *(text for text, _ in tests), "in.csv"]), [HEADER, *kept])


def bad_cells(rng):
    """A bad cell counts only in a row that is still undecided, and not past -m."""
    rows = [["a", "9"]]
    rows += [[rng.choice("ab"), rng.choice(["oops", *"123456789" * 2])] for _ in range(rng.choice([5, 60]))]
    s.save("in.csv", s.to_export(rng, [["kind", "qty"], *rows]))
    skip, most = rng.random() < 0.3, rng.choice([None, None, 3])
    kept, bad = [], []
    for line, (kind, qty) in enumerate(rows, 2):
        if len(kept) == most or (bad and not skip):
            break
        if kind == "a" and qty == "oops":
            bad.append(line)
        elif kind == "a" and int(qty) > 4:
            kept.append([kind, qty])
    out, failed = s.to_csv([["kind", "qty"], *kept]), bool(bad) and not skip
    if failed:
        out = re.compile(re.escape(out + '"weir: incomplete output, csvfilter failed') + "\n?")
    options = ["--skip-bad"] * skip + [f"--max={most}"] * bool(most)
    result = s.run(["csvfilter", "kind=a", "qty>4", "in.csv", *options])
    s.expect(result, out, status=2 * failed, err=f"in.csv:{bad[0]}:.*oops" if bad else None)


def many_names(rng):
    """More names than a memo holds, of every length, with a few that are not plain."""
    words = ["api", "Orders", "cart", "BILLING", "billing", "v2", "x" * 30]
    names = ["/".join(rng.choices(words, k=rng.randrange(4)) + [str(rng.randrange(10**5))]) for _ in range(12000)]
    for n in rng.sample(range(len(names)), 200):
        at = rng.randrange(len(names[n]) + 1)
        names[n] = names[n][:at] + rng.choice([" ", '"', "é", "e\u0301", "É", "\xa0"]) + names[n][at:]
    rows = [[f"r{n}", name] for n, name in enumerate(names)]
    s.save("in.csv", s.to_csv([["id", "name"], *rows]))
    for flags, fold in ([], str), (["-i"], str.lower):
        listed = [s.normal(name) for name in rng.sample(names, 3000)]
        path, members = s.save("listed.txt", "\n".join(listed)), set(map(fold, listed))
        pattern = rng.choice(["BILLING", "^api/(Orders|cart)/[0-9]*7$", "x/[0-9]*e", "é", "cart/.*00", "t/.+/c", "(cart|v2|ING)/7", "pi/1|rs/|99$"])
        for condition, holds in [
            (f"name~{pattern}", lambda name: re.search(fold(pattern), name)),
            (f"name==={listed[0]}", lambda name: name == fold(listed[0])),
            ('name>"billing/c"', lambda name: name > "billing/c"),
            (f"--in=name={path}", lambda name: name in members),
        ]:
            kept = [row for row in rows if holds(fold(s.normal(row[1])))]
            s.expect(s.run(["csvfilter", *flags, condition, "in.csv"]), [["id", "name"], *kept])


def back_references(rng):
    """Python is the model here, since glibc's have faults and musl has none."""
    cells = ["".join(rng.choices("abя-", k=rng.randrange(1, 9))) for _ in range(200)]
    s.save("in.csv", s.to_csv([["v"], *([cell] for cell in cells)]))
    parts = ["a", ".", "[ab]", ".+", "a*b", "a|я", r"\w+", "b?.", ".{2}"]
    groups = "".join(f"({rng.choice(parts)}){rng.choice(['', '', '?', '+', '-', '.*'])}" for _ in range(2))
    pattern = rng.choice(["", "^", r"\b"]) + groups + rng.choice([r"\1", r"\2\1", r"\2+$", r"(\1|b)\2", r"\1\b"])
    count = sum(bool(re.search(pattern, cell)) for cell in cells)
    s.expect(s.run(["csvfilter", "-c", f"v~{pattern}", "in.csv"]), f"{count}\n")


def months_later(day, months):
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return day.replace(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def relative_bound(rng, now):
    """A value, and a day or an instant. `now` is on the zone's clock."""
    word, sign, count = rng.choice(["today", "now"]), rng.choice("--+"), rng.randrange(4)
    unit = rng.choice(["", "d", "w", "mo", "y", *["s", "min", "h"] * (word == "now")])
    n, start = count * int(sign + "1"), now.date() if word == "today" else now
    if unit in ("s", "min", "h"):
        bound = now.astimezone(timezone.utc) + timedelta(seconds=n * {"s": 1, "min": 60, "h": 3600}[unit])
    elif unit in ("mo", "y"):
        bound = months_later(start, n * (12 if unit == "y" else 1))
    else:
        bound = start + timedelta(n * (7 if unit == "w" else 1)) if unit and n else start
    return word + f"{sign}{count}{unit}" * bool(unit), bound


def times(rng):
    """Relative dates, years and days, in a zone and in stated spellings, near clock changes."""
    name = rng.choice([None, "Europe/Berlin", "America/Sao_Paulo", "Australia/Lord_Howe", "Asia/Kolkata"])
    zone = ZoneInfo(name) if name else timezone.utc
    near = rng.choice([(2018, 11, 4), (2025, 3, 30), (2025, 10, 5), (2025, 1, 1), (2024, 3, 31)])
    start = int(datetime(*near, tzinfo=timezone.utc).timestamp())
    now = datetime.fromtimestamp(start + rng.randrange(-40, 60) * 1800, zone)
    value, bound = relative_bound(rng, now)
    op, key = rng.choice(list(ORDER)), datetime.timestamp if isinstance(bound, datetime) else lambda d: d.toordinal()
    edge = bound if isinstance(bound, datetime) else datetime(bound.year, bound.month, bound.day, tzinfo=zone)
    if rng.random() < 0.4:
        value, key = rng.choice([(f"{now:%Y}", lambda d: d.year), (f"{now:%F}", lambda d: d.toordinal())])
        op, bound, edge = rng.choice([*ORDER, "=", "!="]), now, now
    seconds = [int(edge.timestamp()) + rng.randrange(-60, 60) * 1800 + rng.choice([-1, 0, 0, 1]) for _ in range(150)]
    moments = [datetime.fromtimestamp(second, zone) for second in [*seconds, int(edge.timestamp())]]
    form, spell = rng.choice([
        (None, lambda t: f"{t.astimezone(timezone.utc):%FT%TZ}"),
        ("epoch", lambda t: f"{t.timestamp() * rng.choice([1, 1000]):.0f}"),
        ("%H%M%S@%d%m%Y%z", lambda t: f"{t:%H%M%S@%d%m%Y%z}"),
    ])
    rows = [[spell(moment)] for moment in moments]
    s.save("in.csv", s.to_csv([["t"], *rows]))
    test = ORDER.get(op, operator.eq if op == "=" else operator.ne)
    options = [f"--now={now.isoformat()}", *[f"--zone={name}"] * bool(name), *[f"--date-format={form}"] * bool(form)]
    kept = [row for row, moment in zip(rows, moments) if test(key(moment), key(bound))]
    s.expect(s.run(["csvfilter", *options, f"t{op}{value}", "in.csv"]), [["t"], *kept])


if __name__ == "__main__":
    s.main((conditions, 400), (joined, 200), (bad_cells, 60), (many_names, 3), (back_references, 60), (times, 250))
