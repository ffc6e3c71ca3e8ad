"""release.py [TOOL]...: today's tools against the release, on stdout and exit status.

The release is built from git history into build/release, unless WEIR_RELEASE names a folder
with its tools. Each stage of a pipeline is fed what the release's stage before it wrote, so a
difference names the tool that made it.
"""

import contextlib
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict, namedtuple
from pathlib import Path

import commands
import exports
import support as s
from corrected import CORRECTED

RELEASE = "aa15725"
ROOT = Path(__file__).resolve().parents[2]
ROUNDS_A_TOOL = 120
CARRIED = ("--decimal", "--date-order", "--na", "--no-header")  # hold for later stages too

Outcome = namedtuple("Outcome", "status out err")
Difference = namedtuple("Difference", "tool arguments input old new")
reached = defaultdict(set)


def build_release():
    """Built beside its place and then moved, so that a build cut short is never used."""
    home = ROOT / "build/release"
    if not home.exists():
        home.parent.mkdir(exist_ok=True)
        work = tempfile.mkdtemp(dir=home.parent)
        script = 'git -C "$1" archive "$2" | tar -xf - && make -s -j2 CFLAGS=-O1'
        env = {"PATH": os.environ["PATH"]}  # not the flags of the build under test
        subprocess.run(["sh", "-c", script, "sh", ROOT, RELEASE], cwd=work, env=env, check=True)
        with contextlib.suppress(OSError):  # another build's tests may have been quicker
            os.rename(work, home)
    return home / "bin"


OLD = Path(os.environ.get("WEIR_RELEASE") or build_release()).resolve()
NEW = Path(os.environ.get("BIN") or ROOT / "bin").resolve()


def execute(folder, command, piped, env):
    """The file that -o names stands for stdout."""
    Path("out.csv").unlink(missing_ok=True)
    env = {"TMPDIR": "tmp", "WEIR_CPUS": "8", **env}
    try:
        with open("in.csv", "rb") as file:
            feed = {"stdin": file} if piped is None else {"input": piped}
            done = subprocess.run(
                [folder / command[0], *command[1:]], capture_output=True, env=env, timeout=s.TIMEOUT, **feed
            )
    except subprocess.TimeoutExpired:
        return Outcome("none, it hung", b"", b"")
    written = Path("out.csv").read_bytes() if Path("out.csv").exists() else b""
    return Outcome(done.returncode, done.stdout + written, done.stderr)


def compare(rng, command, data):
    s.save("in.csv", data)
    pipes = ["pipe"] * 2 * (command[0] != "csvshow" or len(data) < 4096)  # a pause changes its widths
    way = rng.choice(["file", "file", "redirect", "twice", *pipes])
    command = command + ["in.csv"] * {"file": 1, "twice": 2}.get(way, 0)
    piped = data if way == "pipe" else None
    engine = rng.choice([{}, {}, {}, {"WEIR_SIMD": rng.choice(INSTRUCTION_SETS)}])
    old, new = execute(OLD, command, piped, {}), execute(NEW, command, piped, engine)
    if old.status in (0, 1):
        reached[command[0]].update(re.match(r"--[\w-]+|-\w|", word)[0] for word in command[1:])
    difference = Difference(command[0], command[1:], data, old, new)
    if old[:2] != new[:2] and not any(applies(difference) for _, applies in CORRECTED):
        settings = "".join(f"{name}={value} " for name, value in engine.items())
        before = {"pipe": "cat in.csv | ", "redirect": "<in.csv "}.get(way, "")
        raise s.Mismatch(f"command: {before}{settings}{shlex.join(command)}\n{describe(old, new)}")
    return old


def describe(old, new):
    texts = [outcome.out.decode(errors="surrogateescape") for outcome in (old, new)]
    around = len(os.path.commonprefix(texts))
    return "\n".join(
        f"{name}: exit {outcome.status}, stdout {s.excerpt(text, around)}, stderr {outcome.err[:400]}"
        for name, outcome, text in zip(("release", "today  "), (old, new), texts)
    )


def first_rows(data):
    text = data[:8000].decode("utf-16" if data[:2] == b"\xff\xfe" else "utf-8-sig", errors="ignore")
    text = re.sub(r"\A(Quarterly report\n\n|sep=.\n)", "", text).replace("\0", "")
    return s.from_csv(text, max(",;\t|", key=re.split("[\r\n]", text)[0].count))


def pipeline(rng, last):
    data, kinds, options = exports.choose(rng)
    depth = 0 if "--no-header" in options else rng.choice([0, 0, 0, 1, 1, 2])
    makers = [rng.choice(commands.FILTERS + [commands.csvagg]) for _ in range(depth)]
    for maker in [*makers, last]:
        table = commands.Table(rng, kinds, first_rows(data)[1:], len(data))
        command = [maker.__name__, *options, *commands.common(rng, table), *maker(rng, table)]
        outcome = compare(rng, command, data)
        data, known = outcome.out, {**kinds, **table.made}
        header = next(iter(first_rows(data)), [])
        if not known.keys() & header:
            return
        kinds = {name: known.get(name, "number") for name in header if name}
        options = [option for option in options if option.startswith(CARRIED) and rng.random() < 0.7]


def instruction_sets():
    def runs(name):
        env = {"WEIR_SIMD": name}
        return subprocess.run([NEW / "csvselect", "a"], input=b"a\n", capture_output=True, env=env).returncode == 0

    return list(filter(runs, ["avx512", "avx2", "sse2", "neon", "portable", "scalar"]))


def unreached(tool):
    """The options in the release's --help that no command which the release accepted has used."""
    for option in ("--help", "--version"):
        subprocess.run([NEW / tool, option], stdout=subprocess.DEVNULL, check=True)
    usage = subprocess.run([OLD / tool, "--help"], capture_output=True, text=True, check=True).stdout
    options = re.findall(r"  (?:(-\w), )?(--[\w-]+)", usage)
    assert len(options) > 10, usage
    return [
        f"{tool} {long}"
        for short, long in options
        if long not in ("--help", "--version") and not reached[tool] & {short or long, long}
    ]


def check_of(maker):
    def check(rng):
        pipeline(rng, maker)

    check.__name__ = maker.__name__
    return check, ROUNDS_A_TOOL


if __name__ == "__main__":
    INSTRUCTION_SETS = instruction_sets()
    chosen = [maker for maker in commands.TOOLS if maker.__name__ in sys.argv[1:] or not sys.argv[1:]]
    failures = s.run_rounds(*map(check_of, chosen))
    if s.ROUNDS >= 1 and not s.ONLY and not failures:
        missed = [option for maker in chosen for option in unreached(maker.__name__)]
        if missed:
            sys.exit("no round reached " + ", ".join(missed))
    sys.exit(failures > 0)
