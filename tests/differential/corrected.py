"""Where today's tools differ from the release on purpose.

Each entry is a reason, and a test of a Difference that is as narrow as that reason.
"""


def passes_over_title(difference):
    titled = difference.input[:40].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").startswith(b"Quarterly report")
    return titled and "--skip=2" not in difference.arguments and b"Quarterly" not in difference.new.out


CORRECTED = [
    ("a command that names no column passes over a title", passes_over_title),
]
