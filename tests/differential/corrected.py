"""Where today's tools differ from a release on purpose.

CORRECTED lists the changed results for each release. An entry is a reason, and a test of a
Difference that is as narrow as that reason. A correction that touches several releases is listed
under each of them.

NEW_DOUBTS lists the doubts that a release did not raise. An entry is a reason, a regular
expression that finds the message, and a test of a Difference that says where the doubt belongs.
Anywhere else it counts as needless, and fails the comparison. For example:

    NewDoubt("a sum of percentages is seldom meant", r"adds up percentages",
             lambda difference: difference.tool == "csvagg" and b"%" in difference.input),

A known doubt that is now raised in more places is listed in the same way. Nothing excuses a lost
doubt, unless the command's result was corrected too. Once a new kind of doubt is released, give it
cases in doubts.py.
"""

import math
import re
from collections import namedtuple

# `input` is the table's bytes. `old` and `new` have the `status`, `out` and `err` of a run without --strict.
Difference = namedtuple("Difference", "tool arguments input old new")
NewDoubt = namedtuple("NewDoubt", "reason message applies")


def passes_over_title(difference):
    titled = difference.input[:40].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").startswith(b"Quarterly report")
    return titled and "--skip=2" not in difference.arguments and b"Quarterly" not in difference.new.out


def keeps_the_point(difference):
    old, new = (outcome.out.replace(b",", b".") for outcome in (difference.old, difference.new))
    return "--decimal=point" in difference.arguments and b";" in new and old == new and difference.old.status == difference.new.status


def sums_more_digits(difference):
    old, new = (re.split(rb"([\d.]{16,})", outcome.out) for outcome in (difference.old, difference.new))
    close = all(math.isclose(float(a), float(b), rel_tol=1e-14) for a, b in zip(old[1::2], new[1::2]))
    return difference.tool == "mape" and old[::2] == new[::2] and close and difference.old.status == difference.new.status


def passes_on_text(difference):
    bare = any(re.fullmatch(r"\w+=(\{[^{}]*\}|@?\w+)", word) for word in difference.arguments)
    hushed = {"--skip-bad", "--quiet"} <= set(difference.arguments) and len(difference.old.out) < len(difference.new.out)
    return bare and (hushed or re.search(rb"csvderive: .* is neither a number nor a date", difference.old.err) is not None)


def computes_with_dates(difference):
    return re.search(rb"csvderive: .* all that a date can do", difference.old.err) is not None


def follows_other_columns(difference):
    refused = difference.old.status == 2 and b"can be read with a decimal point or with a decimal comma" in difference.old.err
    return refused and b";" in difference.input[:400]


def uses(tool, pattern=""):
    """Make a test for commands of the tools that `tool` matches, with `pattern` in their arguments."""
    return lambda difference: bool(re.fullmatch(tool, difference.tool) and re.search(pattern, " ".join(difference.arguments)))


def sorts_dated_groups(difference):
    old, new = (sorted(re.findall(rb"[^,\n]+", outcome.out)) for outcome in (difference.old, difference.new))
    return uses("csvagg|mape|drawdown|cvmax", r"(?i)\b(date|time|ds)\b")(difference) and old == new


def writes_rows_before_doubt(old, new):
    """Under --strict, a tool that streams writes every row before the one that is doubted."""
    rows = old.out.partition(b'"weir: incomplete output')[0]
    return old.status == new.status == 2 and old.err == new.err and new.out.startswith(rows) and b'"weir: incomplete' in new.out


def leaves_out_empty_row(difference):
    return difference.tool == "csvderive" and b'"" is in a row with no time' in difference.old.err and difference.old.err != difference.new.err


def takes_more_aggregates(difference):
    return difference.tool == "csvagg" and difference.old.status == 2 and re.search(rb"[:=].*: cannot open", difference.old.err)


def cuts_less(difference):
    return difference.tool == "csvshow" and "…".encode() in difference.old.out


SINCE_F884FDB = [
    ("csvagg takes several operands of aggregates, where the second was a missing file", takes_more_aggregates),
    ("csvshow cuts no date, and no heading so far that it looks like another", cuts_less),
    ("groups that are named by dates sort by time", sorts_dated_groups),
    ("a row of empty cells is left out under csvderive -t", leaves_out_empty_row),
    ("a window of days or months follows the row's own calendar", uses("csvderive", r"mov\w+\(.*\d(d|w|mo|y)\)")),
]

CORRECTED = {
    "aa15725": [
        ("under --decimal=point, a computed number has a point between semicolons too", keeps_the_point),
        ("mape's totals stay exact past 38 digits, where only 15 were sure", sums_more_digits),
        ("csvderive passes on a bare column's text", passes_on_text),
        ("csvderive can do more with a date than subtract it", computes_with_dates),
        ("a command that names no column passes over a title", passes_over_title),
        ("between semicolons, a cell such as 1.234 follows the other columns' decimal point", follows_other_columns),
        *SINCE_F884FDB,
    ],
    "f884fdb": SINCE_F884FDB,
}

# aa15725 has no --strict, and so no doubts to compare.
NEW_DOUBTS = {
    "f884fdb": [
        NewDoubt("groups may be out of time order", "day or the month first, so the groups", uses(".*", r"-g|--group|--across")),
        NewDoubt("packed dates have another order", "but the column reads as dates", uses("drawdown|mape|csvderive|csvagg")),
        NewDoubt("percentages of returns mean nothing", "was read as levels", uses("drawdown")),
        NewDoubt("-99.99 stands for a missing return", "common code for a missing value", uses("drawdown", "--ret")),
        NewDoubt("the dates contradict --per-year", "rows a year", uses("drawdown", "--per")),
        NewDoubt("a trade log has two orders", "gives another order", uses("drawdown", "--cha")),
        NewDoubt("the history holds the answers", "the history in .* reaches", uses("mape", "--tr")),
        NewDoubt("several series are taken for one", "repeats.* so those rows count", uses("csvderive", r"cumm(ax|in)|mov")),
        NewDoubt("an hour comes twice", "clocks went back", uses(".*", "--z")),
        NewDoubt("the text was meant as more than text", "no cell equals the text", uses("csvfilter", "=")),
        NewDoubt("no row can be kept", "cannot both hold", uses("csvfilter", "=.*=")),
        NewDoubt("10 sorts before 9 as text", "is ordered against a number", uses("csvderive|csvfilter", "[<>]")),
        NewDoubt("the keys differ only in spelling", "no row has a partner .* would with", uses("csvlookup")),
        NewDoubt("3,591 is probably thousands", "but it has only whole numbers", lambda difference: b";" in difference.input),
        NewDoubt("dollars and pounds do not add up", "is added to amounts in", uses("csvagg|csvderive|cvmax|mape|drawdown")),
        NewDoubt("days are not seconds", "in days, not seconds", uses("csvderive", r"\)/(60|3600|86400)")),
        NewDoubt("1 and 1.0 are one store", "are one number, but two groups", uses(".*", r"-g|--group|--across")),
    ],
}
