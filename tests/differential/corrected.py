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


CORRECTED = {
    "aa15725": [
        ("under --decimal=point, a computed number has a point between semicolons too", keeps_the_point),
        ("mape's totals stay exact past 38 digits, where only 15 were sure", sums_more_digits),
        ("csvderive passes on a bare column's text", passes_on_text),
        ("csvderive can do more with a date than subtract it", computes_with_dates),
        ("a command that names no column passes over a title", passes_over_title),
        ("between semicolons, a cell such as 1.234 follows the other columns' decimal point", follows_other_columns),
    ],
    "f884fdb": [],
}

# aa15725 has no --strict, and so no doubts to compare.
NEW_DOUBTS = {
    "f884fdb": [],
}
