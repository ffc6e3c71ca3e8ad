"""unheeded.py FILE...: finds the checks in bats files that cannot fail a test.

bash's errexit passes over `! command`, and over every command but the last in `a && b`.
Only as a function's last statement, or before `|| ...`, does their status count.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Here-documents, escapes, quotes and comments.
INERT = re.compile(
    r"""(?<!<)<<-?[ ]*['"]?(\w+)['"]?.*?\n\t*\1$ | \\. | \$'(?:\\.|[^'])*' | '[^']*'
    | "(?:\\.|\$\((?:[^()]|\([^()]*\))*\)|[^"])*" | (?<!\S)\#[^\n]*""",
    re.X | re.S | re.M,
)
# Tests and subshells, whose status counts as a whole, and groups that only write data.
WHOLE = re.compile(r"\[\[\s.*?\s\]\] | \([^()]*\) | \{\s[^{}]*;\s\}(?=[ ]*(\d?>|\|(?!\|)))", re.X | re.S)
CONDITION = re.compile(r"\b(if|elif|while|until)\s.*?(;\s*(then|do)\b|$)")
BODY = re.compile(r"^\s*(@test\s.*?|\w+_)\s+\{\s(.*)\}\s*$")
JOINER = "\0"  # stands for a line end inside a statement


def blank(match: re.Match[str]) -> str:
    return "_" + JOINER * (match[0].count("\n") + match[0].count(JOINER))


def skeleton(script: str) -> str:
    """The script with a statement a line, and `_` for each part that does not matter."""
    script = INERT.sub(lambda match: "" if match[0][0] == "#" else blank(match), script)
    count = 1
    while count:
        script, count = WHOLE.subn(blank, script)
    return re.sub(r"(&&|\|) *\n", rf"\1{JOINER}", script)


def is_unheeded(statement: str) -> bool:
    """A chain that ends in `|| x` is heeded by x, and so is judged by x alone."""
    last = re.sub(r"^.*?\|\|", "", statement)
    return "&&" in last or re.match(r"\s*((then|do|else)\s+)?!\s", last) is not None


def unheeded_lines(script: str) -> Iterator[int]:
    lines = skeleton(script).split("\n")
    number = 1
    for line, following in zip(lines, [*lines[1:], ""]):
        body = BODY.match(line)
        statements = CONDITION.sub("", body[2] if body else line).rstrip("; }").split(";")
        if body or following.strip() == "}":
            statements.pop()
        if any(map(is_unheeded, statements)):
            yield number
        number += 1 + line.count(JOINER)


if __name__ == "__main__":
    places = [f"{path}:{n}" for path in sys.argv[1:] for n in unheeded_lines(Path(path).read_text())]
    for place in places:
        print(f"{place}: a failure here would not fail the test; write one command a line")
    sys.exit(bool(places))
