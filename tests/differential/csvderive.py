"""csvderive against exact rationals, on random expressions."""

import math
import operator
from collections import namedtuple
from datetime import date, timedelta
from fractions import Fraction

import support as s

Term = namedtuple("Term", "text binding value")  # value takes a row; None is an empty cell
SUM, PRODUCT, ATOM = range(3)
NUMBERS = ["a", "b", "unit price"]
BINARY = {"+": (SUM, operator.add), "-": (SUM, operator.sub), "*": (PRODUCT, operator.mul)}


def apply(function, *terms):
    def value(row):
        operands = [term.value(row) for term in terms]
        return None if None in operands else function(*operands)

    return value


def wrapped(term, binding):
    """As few parentheses as precedence allows, so that precedence is what is tested."""
    return term.text if term.binding >= binding else f"({term.text})"


def column(name):
    return Term(f"{{{name}}}" if " " in name else name, ATOM, lambda row: row[name])


def exact_term(rng, leaves):
    """Four leaves of four digits stay within the 18 digits that are exact."""
    if leaves == 1:
        text = s.fixed(rng.randint(0, 99), rng.randrange(2))
        term = column(rng.choice(NUMBERS)) if rng.random() < 0.75 else Term(text, ATOM, lambda _: Fraction(text))
    else:
        split = rng.randint(1, leaves - 1)
        left, right = exact_term(rng, split), exact_term(rng, leaves - split)
        op, gap = rng.choice([*BINARY, *BINARY, "min", "max"]), rng.choice(["", " "])
        if op in BINARY:
            binding, function = BINARY[op]
            text = gap.join([wrapped(left, binding), op, wrapped(right, binding + 1)])
            term = Term(text, binding, apply(function, left, right))
        else:
            term = Term(f"{op}({left.text},{gap}{right.text})", ATOM, apply(min if op == "min" else max, left, right))
    digits = rng.randrange(3)
    return rng.choice([term] * 9 + [
        Term("-" + wrapped(term, ATOM), PRODUCT, apply(operator.neg, term)),
        Term(f"abs({term.text})", ATOM, apply(abs, term)),
        Term(f"round({term.text},{digits})", ATOM, apply(lambda x: Fraction(s.half_away(x, digits)), term)),
    ])


def inexact_term(rng, term):
    divisor = exact_term(rng, 1)
    quotient = apply(lambda x, y: float(x / y) if y else None, term, divisor)
    return rng.choice([
        Term(f"{term.text}/{wrapped(divisor, ATOM)}", PRODUCT, quotient),
        Term(f"sqrt({term.text})", ATOM, apply(lambda x: math.sqrt(x) if x >= 0 else None, term)),
        Term(f"log({term.text})", ATOM, apply(lambda x: math.log(x) if x > 0 else None, term)),
    ])


def spell(value, point):
    if isinstance(value, float):
        return s.Near(value, slack=2e-14 * abs(value) + 1e-15, point=point)
    return "" if value is None else s.in_full(value).replace(".", point)


def expressions(rng):
    sep = rng.choice(",,;\t|")
    point, header = "," if sep == ";" else ".", ["note", *NUMBERS, "start", "end"]
    target = rng.choice(["x", "x", "x", "b"])  # b replaces a column
    steps = [(target, exact_term(rng, rng.randint(2, 4)))]
    if target == "x" and rng.randrange(2):
        steps.append(("y", inexact_term(rng, column("x"))))
    if rng.random() < 0.3:
        days = apply(lambda end, start: Fraction((end - start).days), column("end"), column("start"))
        steps.append(("days", Term("end-start", SUM, days)))

    rows, table = [header], [list(dict.fromkeys(header + [name for name, _ in steps]))]
    for _ in range(rng.choice([1, 5, 30])):
        cells, row = {"note": rng.choice(s.TEXTS)}, {}
        for name in NUMBERS:
            scale, top = rng.randrange(3), rng.choice([2, 99])
            cell = s.fixed(rng.randint(-top * 10**scale, top * 10**scale), scale)
            row[name] = None if rng.random() < 0.07 else Fraction(cell)
            cells[name] = rng.choice(s.MISSING) if row[name] is None else cell.replace(".", point)
        for name in ("start", "end"):
            row[name] = None if rng.random() < 0.07 else date(2023, 1, 1) + timedelta(rng.randrange(900))
            cells[name] = str(row[name] or "")
        rows.append(list(cells.values()))
        for name, term in steps:
            row[name] = term.value(row)
            cells[name] = spell(row[name], point)
        table.append(list(cells.values()))
    s.save("in.csv", s.to_export(rng, rows, sep))
    s.expect(s.run(["csvderive", *(f"{name}={term.text}" for name, term in steps), "in.csv"]), table, sep=sep)


if __name__ == "__main__":
    s.main((expressions, 250))
