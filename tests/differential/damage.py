"""A sample table with one fault gives the stated message through the whole pipeline, and no figure."""

import io
import json
import re
import zipfile

import samples
import spelling
import support as s


def expect_refusal(stages, *parts):
    """Each of `parts` is a pattern, and one line of stderr must hold them all."""
    for result in samples.both_ways(stages):
        s.expect(result, "", status=2, err="(?im)^" + "".join(f"(?=.*{part})" for part in parts))


def write(rng, job, rows):
    """Save in.csv in a dialect that needs no option, and return each row's line."""
    layout = spelling.Layout(rng, tame=True)
    s.save("in.csv", layout.encode(layout.text(job.header, rows)))
    return layout.lines


def victim(rng, job):
    """A copy of the rows, and the index of one that reaches the metric."""
    usable = [n for n, row in enumerate(job.rows) if n and job.keeps(row) and all(row)]
    return [list(row) for row in job.rows], rng.choice(usable)


def bad_row(rng):
    job = samples.choose(rng)
    rows, at = victim(rng, job)
    width = len(job.header)
    fault = rng.choice(["short", "long", "after quote", "number"] + ["date"] * ("date" in job.header))
    parts = []
    if fault in ("short", "long"):
        rows[at] = rows[at][:-1] if fault == "short" else [*rows[at], "extra"]
        parts = [rf"\b{width}\b", rf"\b{len(rows[at])}\b"]
    elif fault == "after quote":
        rows[at][rng.randrange(width)] = spelling.Raw('"12"x')
    else:
        column = "date" if fault == "date" else rng.choice(job.values)
        cell = "2025-02-30" if fault == "date" else rng.choice(["#DIV/0!", "inf", "0x10", "12abc"])
        rows[at][job.header.index(column)] = cell
        parts = [column, re.escape(cell)]
    lines = write(rng, job, rows)
    # A bad number is met by the metric, which counts the lines of the filter's output.
    line = 1 + sum(map(job.keeps, job.rows[: at + 1])) if fault == "number" else lines[at]
    expect_refusal([job.filter, job.metric], f":{line}:", *parts)

    answer = job.answer(job.rows[:at] + job.rows[at + 1 :])
    result = s.run([*job.filter, "--skip-bad", "in.csv"], [*job.metric, "--skip-bad"])
    s.expect(result, answer + "\n" if answer else "", status=0 if answer else 3, err=f":{line}:")


def open_quote(rng):
    job = samples.choose(rng)
    rows, at = victim(rng, job)
    rows[at][rng.randrange(len(job.header))] = spelling.Raw('"open')
    layout = spelling.Layout(rng, tame=True)
    layout.quoting = 0  # a later quote would close this one
    s.save("in.csv", layout.encode(layout.text(job.header, rows)))
    skip = ["--skip-bad"] * rng.randrange(2)
    expect_refusal([job.filter + skip, job.metric + skip], f":{layout.lines[at]}:", "quote")


def contradiction(rng):
    job = samples.players(rng)
    first, second = sorted(rng.sample([n for n, row in enumerate(job.rows) if all(row) and row[1] != "0"], 2))
    rows, skip = [list(row) for row in job.rows], ["--skip-bad"] * rng.randrange(2)
    if rng.randrange(2):
        cells, option, command = ["12,5", "1,234.5"], "--decimal", job.metric
    else:
        cells, option, command = ["13/04/2025", "04/13/2025"], "--date-order", ["csvagg", "-g", "actual_moves:day", "count"]
        for row in rows:
            row[1] = "2025-01-31"
    rows[first][1], rows[second][1] = rng.sample(cells, 2)
    lines = write(rng, job, rows)
    expect_refusal([command + skip], rf"\b{lines[first]}\b", rf"\b{lines[second]}\b", option)


def totals(rng):
    job = samples.players(rng)
    word = rng.choice(spelling.TOTALS)
    rows = [*job.rows, [word, "1000", "900"]]
    line = write(rng, job, rows)[-1]
    everyone = [[job.query.strip(), *row[1:]] for row in rows]
    for result in samples.both_ways([job.metric]):
        s.expect(result, job.answer(everyone) + "\n", err=rf"\b{line}\b")


def not_a_table(rng):
    job = samples.choose(rng)
    text, archive = s.to_csv([job.header, *job.rows]), io.BytesIO()
    with zipfile.ZipFile(archive, "w") as sheet:
        sheet.writestr(zipfile.ZipInfo("sheet1.xml"), text)
    kinds = {
        "zip|xlsx": archive.getvalue(),
        "JSON": json.dumps([dict(zip(job.header, row)) for row in job.rows], indent=rng.choice([None, 1])),
        "HTML": f"<!DOCTYPE html>\n<html><body><pre>\n{text}</pre></body></html>\n",
    }
    kind = rng.choice(list(kinds))
    s.save("in.csv", kinds[kind])
    expect_refusal([job.filter, job.metric], f"({kind})")


def needs_an_option(rng):
    job = samples.tickets(rng)
    text, conditions = s.to_csv([job.header, *job.rows]), job.filter
    word = rng.choice(["--encoding", "--skip", "serial", "max-row"])
    if word == "--encoding":
        text, conditions = text.encode("cp1251"), ["csvfilter", "area=Центральный"]
    elif word == "--skip":
        text = "note\n" * rng.randint(50, 60) + text
    elif word == "serial":
        text = re.sub(r"2025-\d\d-(\d\d)", r"457\1", text)
    else:
        text, conditions = text + f"2025-05-01,{'x' * 1100},1\n", [*conditions, "--max-row=1K"]
    s.save("in.csv", text)
    expect_refusal([conditions, job.metric], word)


if __name__ == "__main__":
    s.main((bad_row, 40), (open_quote, 10), (contradiction, 10), (totals, 8), (not_a_table, 12), (needs_an_option, 12))
