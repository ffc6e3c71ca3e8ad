"""A sample table, saved in any mix of dialects, gives the clean answer or the stated message."""

from fractions import Fraction

import samples
import spelling
import support as s

NOTES = ["", "", "ok", '3" nail', "#late", 'said "no"', "two\nlines", "cr\r\nlf", "a, b; c | d"]
NOT_TEXT = ["\udcff\udcfe", "nul\0byte"]
RENAMES = [str, str, str.upper, lambda c: c.replace("_", " ").title(), lambda c: c.replace("_", "-") + " "]


def respell(rng, job, styles, missing):
    """The job's rows as records of respelled cells."""
    # All three metrics ignore the unit, and larger numbers bring in digit groups.
    unit, disguised = rng.choice([1, 1, Fraction(1, 10), 100, 100, 100000]), rng.random() < 0.4
    records = [dict(zip(job.header, row)) for row in job.rows]
    for record in records:
        for column, style in styles.items():
            cell = record[column]
            if cell and column != "date":
                cell = s.in_full(Fraction(cell) * unit)
            record[column] = style.spell(cell) if cell else rng.choice(missing)
        if disguised:  # a team's name is printed, and the contract leaves a no-break space's form open
            record[job.name] = spelling.respell_name(rng, record[job.name], job.name != "team")
    return records


def readings(job, styles, records, sep):
    """{option: how a tool reads these records without it}, for the columns that it would misread."""
    used = [r for r in records if all(any(c in "123456789" for c in r[name]) for name in job.values)]
    found = {}
    for column, style in styles.items():
        reading = style.reading([record[column] for record in records], sep)
        if reading == "refused" and not any(style.two_way(record[column]) for record in used):
            reading = "unsure"  # a tool need not parse a row that it leaves out
        option = "--date-order" if column == "date" else "--decimal"
        if reading != "right" and found.get(option) != "unsure":
            found[option] = reading
    return found


def write(rng, job, records, layout):
    """Save in.csv; true if it ends in a row of totals."""
    columns = list(job.header)
    if rng.random() < 0.4:
        columns.append("note")
        notes = NOTES + NOT_TEXT * (layout.encoding == "utf-8")
        records = [{**record, "note": rng.choice(notes)} for record in records]
    if rng.random() < 0.4:
        rng.shuffle(columns)
    rows = [[record[column] for column in columns] for record in records]
    totals = rng.random() < 0.1
    if totals:
        rows.append([rng.choice(spelling.TOTALS) if column == job.name else "" for column in columns])
    rename = rng.choice(RENAMES)
    s.save("in.csv", layout.encode(layout.text([rename(column) for column in columns], rows)))
    return totals


def resaved(rng):
    job, layout = samples.choose(rng), spelling.Layout(rng)
    styles = dict.fromkeys(job.values, spelling.Numbers(rng))
    if "date" in job.header:
        styles["date"] = spelling.Dates(rng)
    missing = rng.choice([[""], s.MISSING, ["n.d."]])
    records = respell(rng, job, styles, missing)
    warning = s.ANY if write(rng, job, records, layout) else None

    # Each stage settles conventions from its own input: the whole table, or what the filter kept.
    kept = [record for record, row in zip(records, job.rows) if job.keeps(row)]
    in_whole, in_kept = (readings(job, styles, part, layout.sep) for part in (records, kept))
    convert_first = rng.random() < 0.25
    doubts = in_whole if convert_first else in_kept
    refused = set(doubts.values()) == {"refused"} and rng.random() < 0.6
    stated = {"--decimal": styles[job.values[0]].convention}
    if "date" in styles and styles["date"].convention:
        stated["--date-order"] = styles["date"].convention
    options = ["--na=n.d."] * (missing == ["n.d."])
    cures = [f"{option}={value}" for option, value in stated.items()
             if not refused and (option in doubts or rng.random() < 0.1)]

    if convert_first:
        typed = [c + (":date" if c == "date" else ":num") * (c in styles) for c in job.header]
        stages = [["csvselect", ",".join(typed), *layout.options, *cures], job.filter, job.metric]
    else:
        stages = [job.filter + layout.options + cures, job.metric + cures]
        if warning is None and any(cure.startswith("--decimal") for cure in cures):
            warning = r"\A(csvfilter: .* next stage, which does not know of this --decimal;.*\n)?\Z"
    results = list(samples.both_ways([stage + options for stage in stages]))
    if not (layout.options or options or in_whole or in_kept):
        results.append(s.run([job.script, "in.csv"], stdin=s.save("query.txt", job.query)))

    answer = job.answer(job.rows)
    for result in results:
        if refused:
            s.expect(result, "", status=2, err="|".join(doubts))
        else:
            s.expect(result, answer + "\n", err=warning)


if __name__ == "__main__":
    s.main((resaved, 160))
