"""Random ways to save a table, from the spellings of one cell to the bytes of the file."""

import re
import unicodedata
from decimal import Decimal

import support as s

MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
DATES = {
    "{y}-{m:02}-{d:02}": None, "{y}/{m:02}/{d:02}": None, "{d:02}.{m:02}.{y}": None,
    "{d} {mon} {y}": None, "{d:02}-{mon}-{yy:02}": None, "{mon} {d}, {y}": None, "{y}{m:02}{d:02}": None,
    "{m}/{d}/{y}": "mdy", "{m:02}/{d:02}/{y}": "mdy", "{d:02}/{m:02}/{y}": "dmy", "{d:02}-{m:02}-{y}": "dmy",
}
TITLES = [["Monthly report"], ["# Exported 2025-05-02"], ["Source", "help desk"], [], ["Q1, draft"]]
TOTALS = ["Total", "Grand Total", "Sum", "Summe", "Gesamt", "Итого", "Всего", "Общий итог"]
LINE_END = re.compile("\r\n|\r|\n")


class Numbers:
    """One column's way of writing numbers."""

    def __init__(self, rng, money=True):
        self.point = rng.choice(".,")
        self.other = "," if self.point == "." else "."
        self.convention = "point" if self.point == "." else "comma"
        self.group = rng.choice(["", "", self.other, self.other, self.other, "'", " ", "\xa0", "\u202f"])
        self.lakh = self.group == "," and rng.random() < 0.3
        self.decimals = rng.choice([0, 0, 0, 1, 2])
        self.exponent = rng.random() < 0.1
        self.form = rng.choice(["{}"] * 8 + ["+{}"] + ["${}", "£{}", "¥{}", "{}€", "{} ₽", "{}%"] * money)

    def spell(self, plain):
        """`plain` is unsigned, with a point if it has decimals."""
        if self.exponent and Decimal(plain):
            mantissa, power = f"{Decimal(plain).normalize():E}".split("E")
            return f"{mantissa.replace('.', self.point)}E{int(power):+03}"
        whole, _, fraction = plain.partition(".")
        boundary = r"(?<=\d)(?=(\d\d)*\d{3}$)" if self.lakh else r"(?<=\d)(?=(\d{3})+$)"
        fraction = fraction.ljust(self.decimals, "0")
        return self.form.format(re.sub(boundary, self.group, whole) + self.point * bool(fraction) + fraction)

    @staticmethod
    def two_way(cell):
        return bool(re.fullmatch(r"\D?[1-9]\d{0,2}[.,]\d{3}( ?[^\d.,])?", cell))

    def settles(self, cell):
        return bool(re.search(r"\d[.,]\d", cell)) and not self.two_way(cell)

    def reading(self, cells, sep):
        """How a tool with no option reads the column: "right", "refused", or "unsure"."""
        if not any(map(self.two_way, cells)):
            return "right"
        if self.group == "." and sep != ";":
            return "unsure"  # taken for a decimal point at once, with no look-ahead
        if any(map(self.settles, cells)) or (self.group, sep) == (",", ","):
            return "right"
        return "unsure" if (self.group, sep) == (",", ";") else "refused"


class Dates:
    """One column's way of writing dates."""

    def __init__(self, rng, times=True):
        self.rng, self.form = rng, rng.choice([*DATES, "{y}-{m:02}-{d:02}", "{m}/{d}/{y}"])
        self.convention = DATES[self.form]
        clocks = [" {h:02}:{n:02}", " {h:02}:{n:02}:07", " {h12}:{n:02} {half}"]
        if self.form == "{y}-{m:02}-{d:02}":
            clocks += ["T{h:02}:{n:02}:07.250Z", "T{h:02}:{n:02}:07+03:00", "T{h:02}:{n:02}:07-05:00"]
        if times and self.form != "{y}{m:02}{d:02}" and rng.random() < 0.4:
            self.form += rng.choice(clocks)

    def spell(self, iso):
        y, m, d = map(int, iso.split("-"))
        h = self.rng.randint(6, 17)  # no offset here moves such an hour to another day
        clock = {"h": h, "h12": (h - 1) % 12 + 1, "half": "AP"[h > 11] + "M", "n": self.rng.randrange(60)}
        return self.form.format(y=y, yy=y % 100, m=m, mon=MONTHS[m - 1], d=d, **clock)

    def leading(self, cell):
        match = self.convention and re.match(r"(\d+)[/-](\d+)", cell)
        return [int(part) for part in match.groups()] if match else []

    def two_way(self, cell):
        parts = self.leading(cell)
        return len(set(parts)) == 2 and max(parts) <= 12

    def reading(self, cells, _):
        if not any(map(self.two_way, cells)) or any(part > 12 for c in cells for part in self.leading(c)):
            return "right"
        return "refused" if "/" in self.form else "unsure"


def respell_name(rng, name, inner_spaces):
    if inner_spaces and rng.random() < 0.3:
        name = name.replace(" ", "\xa0")
    return rng.choice([name, unicodedata.normalize("NFD", name), f" {name}", f"{name}  ", f"{name}\xa0"])


class Layout:
    """Everything about a file but its cells. `options` are what its first reader must be told."""

    def __init__(self, rng, tame=False):
        def chance(share):
            return rng.random() < share

        self.rng, self.sep = rng, rng.choice(",,;;\t|")
        self.ends = rng.choice([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n", "\r"]])
        self.last_end, self.quoting = chance(0.7), rng.choice([0, 0, 0.3, 1])
        self.gap = " " * (self.sep != "\t" and chance(0.15))
        self.fillers = [kind for kind in ("blank", "spaces", "empty", "header") if chance(0.2)]
        self.top = rng.choice(["", "", "", "titles", "titles", "sep"] + ["skip", "headless"] * (not tame))
        self.tail = rng.choice(["", "", ""] + ["extra cells", "empty name", "short rows"] * (not tame))
        self.encoding = rng.choice(["utf-8"] * 4 + ["utf-8-sig", "utf-16-le", "utf-16-be"] + ["cp1251"] * (not tame))
        self.options, self.lines = [], []

    def join(self, cells):
        def spell(cell):
            needed = cell.startswith(('"', ' "')) or re.search(f"[{self.sep}\r\n]", cell)
            return s.quote(cell) if needed or self.rng.random() < self.quoting else cell

        return (self.sep + self.gap).join(cell.raw if isinstance(cell, Raw) else spell(cell) for cell in cells)

    def opening(self, header):
        rng = self.rng
        if self.top == "headless":
            self.options += ["--header=" + ",".join(header), "-d", self.sep.replace("\t", "tab")]
            return []
        above = []
        if self.top == "sep" and self.sep != "\t":
            above = [f"sep={self.sep}"]
        elif self.top == "titles":
            width = rng.choice([0, len(header)])
            above = [self.join(title + [""] * (width - len(title))) for title in rng.sample(TITLES, rng.randint(1, 3))]
        elif self.top == "skip":
            above = [f"note {n}" for n in range(rng.choice([1, 60]))]
            self.options.append(f"--skip={len(above)}")
        return [*above, self.join(header)]

    def text(self, header, rows):
        """Also sets `lines`, the physical line on which each row starts."""
        rng = self.rng
        if self.top == "headless":  # no header to show a gap, repeat, or end in an empty name
            self.gap, self.fillers, self.tail = "", [f for f in self.fillers if f != "header"], ""
        if self.tail == "empty name":
            header, rows = [*header, ""], [[*row, ""] for row in rows]
        self.options += ["--pad"] * (self.tail == "short rows")
        opening = self.opening(header)
        fillers = {"blank": "", "spaces": "   ", "empty": self.join([""] * len(header))}
        text = "".join(line + rng.choice(self.ends) for line in opening)
        for row in map(list, rows):
            while self.tail == "short rows" and row[-1] == "":
                row.pop()
            row += [""] * (rng.randrange(3) if self.tail == "extra cells" else 0)
            self.lines.append(len(LINE_END.findall(text)) + 1)
            text += self.join(row) + rng.choice(self.ends)
            if self.fillers and rng.random() < 0.2:
                kind = rng.choice(self.fillers)
                text += (opening[-1] if kind == "header" else fillers[kind]) + rng.choice(self.ends)
        return text if self.last_end else text.rstrip("\r\n")

    def encode(self, text):
        if self.encoding.startswith("utf-16"):
            return ("\ufeff" + text).encode(self.encoding)
        if self.encoding == "cp1251":
            try:
                data = text.encode("cp1251")
            except UnicodeEncodeError:
                return text.encode()
            self.options.append("--encoding=CP1251")
            return data
        return text.encode(self.encoding, errors="surrogateescape")


class Raw:
    """A cell that is written as it stands, to break a row."""

    def __init__(self, raw):
        self.raw = raw
