"""Each of csvshow's forms, read back as its consumer would: a cell's text stays text."""

import html
import json
import re
import shutil
import subprocess

import support as s

NUMBERS = ["-5", "+3", "12", "-0.25", "1.5"]
RISKY = [
    "=1+1", "+cmd", "-x", "-", "@SUM(A1)", "\tlead", "\rlead", "<b>bold</b>", "<br>", "&amp;", "a\\|b", "ends\\",
    "*star*", "`tick`", "[link](x)", "\x1b[2J", "\x07", "\x7f", "\x9b2J", "\U0001f600",
    "x;=1+1;", "a\t=2", "\n=3", "＝4", "a|＠b", 'a;"=5', " =6", "x, =7", "51.5,-0.12", "x;-5,1+A1", "a, - b",
]
PIECES = [
    "http://a.example/", "https://", "FTP://a.b", "www.a.example", "a@b.example", "x", "1", "&b=", "&amp;", "&#35;", "é",
    *" ~&_*`[]()<>|\\$.;:?/",
]
CONTROL = re.compile("[\0-\x1f\x7f-\x9f]")


def make_table(rng):
    header = ["id", *rng.sample(["name", "Район", 'say "hi"', "a|b", "=total", "<i>"], rng.randint(1, 4))]
    cells = s.TEXTS + NUMBERS + RISKY
    rows = [[f"r{n}x", *rng.choices(cells, k=len(header) - 1)] for n in range(rng.choice([1, 5, 30]))]
    s.save("in.csv", s.to_export(rng, [header, *rows]))
    return header, rows


def show(*options):
    result = s.run(["csvshow", *options, "in.csv"])
    s.expect(result, s.ANY)
    return result


def as_json(rng):
    header, rows = make_table(rng)
    result, wanted = show("--json"), [list(zip(header, row)) for row in rows]
    try:
        seen = [json.loads(line, object_pairs_hook=list) for line in result.out.split("\n")[:-1]]
    except ValueError:
        seen = None
    s.require(result, seen == wanted, f"an object a line: {wanted}")


def as_excel(rng):
    header, rows = make_table(rng)
    sep = rng.choice(",;")

    def guarded(cell):
        if re.fullmatch(r"[-+]?\d+(\.\d+)?", cell):
            return cell.replace(".", ",") if sep == ";" else cell
        starts = r'(?="*[-=+@＝＋－＠]|[" ]*=)'
        only_numbers = r"(?!([-+]?[\d.]*[,;\t|\r\n])*[-+]?[\d.]*\Z)"
        return re.sub(rf"\A(?=[\t\r])|\A{starts}|(?<=[,;\t|\r\n]){starts}{only_numbers}", "'", cell)

    result = show("--excel", *["-D;"] * (sep == ";"))
    wanted = [[guarded(cell) for cell in row] for row in [header, *rows]]
    ends = re.findall("\r\n|\r|\n", re.sub('"[^"]*"', "", result.out))
    s.require(result, result.out.startswith("\ufeff"), "a BOM")
    s.require(result, ends == ["\r\n"] * len(wanted), "CRLF after each row")
    s.require(result, s.from_csv(result.out[1:], sep) == wanted, f"the cells {wanted}")


def as_markdown(rng):
    header, rows = make_table(rng)
    result = show("--markdown")
    lines = [re.findall(r"((?:\\.|[^\\|])*)\|", line[1:]) for line in result.out.split("\n")[:-1]]
    s.require(result, [len(line) for line in lines] == [len(header)] * (len(rows) + 2), "lines of one width")
    s.require(result, all(re.fullmatch(" *:?-+:? *", cell) for cell in lines.pop(1)), "a rule under the header")
    for line, row in zip(lines, [header, *rows]):
        for marked, cell in zip(line, row):
            live = re.sub(r"\\." + "|<br>" * bool(re.search("[\r\n]", cell)), "", marked)
            inert = not re.search(r"[<*`]|\[.*\]\(", live) and not CONTROL.search(marked)
            s.require(result, inert, f"{cell!r} made inert")
            text = re.sub(r"\\([!-/:-@\[-`{-~])|&#?\w+;", lambda m: m[1] or html.unescape(m[0]), marked)
            s.require(result, CONTROL.search(cell) or text.strip() == cell.strip(), f"{marked!r} to render as {cell!r}")


def rendered(rng):
    """With GitHub's own renderer, which finds links in bare text."""
    cells = ["".join(rng.choices(PIECES, k=rng.randint(1, 7))).strip() or "x" for _ in range(200)]
    s.save("in.csv", s.to_csv([["cell", "n"], *([cell, "0"] for cell in cells)]))
    result = show("--markdown")
    command = ["cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough"]
    page = subprocess.run(command, input=result.out, capture_output=True, encoding="utf-8", check=True).stdout
    for cell, shown in zip(cells, re.findall("<td>(.*)</td>", page), strict=True):
        text = re.sub('<a href="[^"]*">|</a>', "", shown)
        s.require(result, "<" not in text and html.unescape(text) == cell, f"{cell!r}, not {shown!r}")


def aligned(rng):
    _, rows = make_table(rng)
    result = show()
    s.require(result, not CONTROL.search(result.out.replace("\n", "")), "no control code")
    s.require(result, re.findall(r"r\d+x", result.out) == [row[0] for row in rows], "each row once, in order")


if __name__ == "__main__":
    s.main((as_json, 40), (as_excel, 40), (as_markdown, 40), (aligned, 20), *[(rendered, 20)] * bool(shutil.which("cmark-gfm")))
