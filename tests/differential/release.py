"""Compare today's tools with every release, or with any other build.

Each command must give the same output and exit status, and raise the same doubts. corrected.py
lists the differences from a release that are deliberate. The commands are random ones from
commands.py, and the fixed ones in doubts.py. A full comparison with the releases also fails if
they have an option, function, metric or kind of doubt that no successful command reached.

The releases are built from git history into build/releases/COMMIT. WEIR_RELEASES names another
folder for them, where they may be built already.

To check a change that should alter nothing, keep a copy of bin from before it, and run:

    python3 -B tests/differential/release.py --against OLD_BIN --exact --count 50000 --seed 7
"""

import argparse
import multiprocessing
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict, namedtuple
from pathlib import Path

import commands
import doubts
import exports
import later_exports
import released
import support as s
from corrected import CORRECTED, NEW_DOUBTS, Difference, writes_rows_before_doubt
from released import RELEASES

USUAL_COUNT = 3300
PIPE_SIZE = 60000  # An empty pipe takes this many bytes without blocking.
MAKERS = {maker.__name__: maker for maker in commands.TOOLS}
CARRIED = ("--decimal", "--date-order", "--date-format", "--na", "--no-header")  # These hold for later stages too.
ENVIRONMENT = {"TMPDIR": "tmp", "WEIR_CPUS": "8", "TZ": "Asia/Tokyo"}

# `release` is None for the folder that --against names.
Reference = namedtuple("Reference", "name folder release")
# `way` is how the table in in.csv reaches the command. `engine` is set for today's tools alone.
Call = namedtuple("Call", "command data way env engine")
Outcome = namedtuple("Outcome", "status out err")

# These record what the current round has reached, as (reference's name, tool, feature).
emitted, succeeded = set(), set()


# Running one command


def open_input(call):
    """A pipe is filled beforehand if it can be, so that every run reads the same pieces from it."""
    if call.way != "pipe" or len(call.data) > PIPE_SIZE:
        return open("in.csv", "rb")
    reader, writer = os.pipe()
    with open(writer, "wb") as pipe:
        pipe.write(call.data)
    return open(reader, "rb")


def execute(folder, call):
    """What is written to the file that -o names counts as output."""
    Path("out.csv").unlink(missing_ok=True)
    env = {**ENVIRONMENT, **call.env, **(call.engine if folder == settings.bin else {})}
    streamed = call.way == "pipe" and len(call.data) > PIPE_SIZE
    try:
        with open_input(call) as file:
            feed = {"input": call.data} if streamed else {"stdin": file}
            done = subprocess.run(
                [folder / call.command[0], *call.command[1:]], capture_output=True, env=env, timeout=s.TIMEOUT, **feed
            )
    except subprocess.TimeoutExpired:
        raise s.Mismatch(f"command: {shown(call)}\n{folder}: no end after {s.TIMEOUT} s") from None
    out = done.stdout + (Path("out.csv").read_bytes() if Path("out.csv").exists() else b"")
    if streamed and done.returncode == 2:  # How many rows precede a failure depends on how the input arrived.
        out = b"".join(re.findall(rb'"weir: incomplete output.*\n', out))
    return Outcome(done.returncode, out, done.stderr)


def shown(call):
    before = {"pipe": "cat in.csv | ", "redirect": "<in.csv "}.get(call.way, "")
    variables = "".join(f"{name}={value} " for name, value in {**ENVIRONMENT, **call.env, **call.engine}.items())
    return before + variables + shlex.join(call.command)


def mismatch(problem, reference, call, old, new):
    lines = [f"{problem}, against {reference.name}", f"command: {shown(call)}"]
    for stream in ("out", "err"):
        texts = [getattr(outcome, stream).decode(errors="surrogateescape") for outcome in (old, new)]
        around = len(os.path.commonprefix(texts))
        lines += [f"{name} std{stream}: {s.excerpt(text, around)}" for name, text in zip(("old", "new"), texts)]
    return s.Mismatch("\n".join([*lines, f"old exit {old.status}, new exit {new.status}"]))


def features_of(reference, tool):
    return released.interface(reference.folder, tool).features if (reference.folder / tool).exists() else set()


def newest_interface(tool):
    return released.interface(references[-1].folder, tool)


def references_for(command, release):
    """Return those that are as new as the release, and have every feature that the command uses."""
    used = released.features_used(newest_interface(command[0]), command)
    return [
        reference
        for reference in references
        if reference.release in (None, *RELEASES[RELEASES.index(release) :])
        and used | {"--help"} <= features_of(reference, command[0])
    ]


def record(reference, command, outcome):
    used = released.features_used(newest_interface(command[0]), command)
    reached = {(reference.name, command[0], feature) for feature in used}
    emitted.update(reached)
    if outcome.status in (0, 1):
        succeeded.update(reached)


# Comparing one command


def messages(outcome):
    return outcome.err.decode(errors="replace").splitlines()


def fatal_doubt(plain, strict):
    """Return the message with which --strict ended a run, unless the run ends so without it."""
    last = messages(strict)[-1:]
    return last[0] if last and strict.status == 2 and (plain.status != 2 or last != messages(plain)[-1:]) else None


def doubts_raised(plain, strict):
    """Map each doubt's kind to its message. --strict reveals the first doubt even if its kind is unknown."""
    listed = [entry.message for entries in NEW_DOUBTS.values() for entry in entries]
    lines = messages(plain)[: -1 if plain.status == 2 else None]
    found = [line for line in lines if doubts.kind_of(line) or any(re.search(message, line) for message in listed)]
    return {doubts.kind_of(line) or line: line for line in filter(None, [*found, fatal_doubt(plain, strict)])}


def compare_doubts(reference, call, strict_call, difference, old_strict, new_strict):
    old, new = difference.old, difference.new
    before, now = doubts_raised(old, old_strict), doubts_raised(new, new_strict)
    added = [now[kind] for kind in now if kind not in before]
    for message in added:
        entries = NEW_DOUBTS.get(reference.release, [])
        if not any(re.search(entry.message, message) and entry.applies(difference) for entry in entries):
            raise mismatch(f"a new doubt ({message})", reference, call, old, new)
    # Under --quiet only the first doubt can be seen, so a new one may hide the others.
    hidden = added and "--quiet" in call.command
    for kind in before:
        if kind not in now and not hidden:
            raise mismatch(f"a lost doubt ({before[kind]})", reference, call, old, new)
    if added and new_strict.status != 2:
        raise mismatch("--strict lets a new doubt pass", reference, strict_call, old_strict, new_strict)
    excused = reference.release is not None and writes_rows_before_doubt(old_strict, new_strict)
    if not added and not excused and differ(old_strict, new_strict):
        raise mismatch("another result under --strict", reference, strict_call, old_strict, new_strict)


def differ(old, new):
    return old != new if settings.exact else old[:2] != new[:2]


def compare(rng, call, release, always_strict=False):
    """Return the newest reference's outcome, and the kinds of doubt that it raised."""
    s.save("in.csv", call.data)
    strict_call = rng.choice([
        call._replace(command=[call.command[0], "--strict", *call.command[1:]]),
        call._replace(env={**call.env, "WEIR_STRICT": "1"}),
    ])
    always_strict = always_strict or rng.random() < 0.1 or "--quiet" in call.command
    old = new = execute(settings.bin, call)
    raised = {}
    for reference in references_for(call.command, release):
        old, raised = execute(reference.folder, call), {}
        record(reference, call.command, old)
        difference = Difference(call.command[0], call.command[1:], call.data, old, new)
        if old[:2] != new[:2]:
            if any(applies(difference) for _, applies in CORRECTED.get(reference.release, [])):
                continue
            raise mismatch("another result", reference, call, old, new)
        if differ(old, new):
            raise mismatch("another message", reference, call, old, new)
        # A doubt is a message, so a silent run seldom needs to be repeated under --strict.
        if (always_strict or old.err or new.err) and "--strict" in features_of(reference, call.command[0]):
            old_strict, new_strict = execute(reference.folder, strict_call), execute(settings.bin, strict_call)
            record(reference, strict_call.command, old_strict)
            compare_doubts(reference, call, strict_call, difference, old_strict, new_strict)
            raised = doubts_raised(old, old_strict)
    return old, set(raised)


# Rounds


def choose_call(rng, command, data, ways):
    if command[0] == "csvshow" and len(data) > PIPE_SIZE:  # A pause in a pipe would change its widths.
        ways = [way for way in ways if way != "pipe"]
    way = rng.choice(ways)
    operands = ["in.csv"] * {"file": 1, "twice": 2}.get(way, 0)
    env = rng.choice([{}, {}, {}, {"COLUMNS": rng.choice(["40", "120"])}])
    engine = rng.choice([{}, {}, {}, {"WEIR_SIMD": rng.choice(instruction_sets)}])
    return Call(command + operands, data, way, env, engine)


def first_rows(data):
    encoding = "utf-32" if data[:4] == b"\xff\xfe\0\0" else "utf-16" if data[:2] == b"\xff\xfe" else "utf-8-sig"
    text = data[:8000].decode(encoding, errors="ignore")
    text = re.sub(r"\A(Quarterly report\n\n|sep=.\n|#.*\n)", "", text).replace("\0", "")
    return s.from_csv(text, max(",;\t|", key=re.split("[\r\n]", text)[0].count))


def recode(rng, command, data):
    """Now and then, turn a table that has no byte order mark into an encoding that must be named."""
    if rng.random() > 0.04 or data[:1] >= b"\x80" or any(word.startswith("--encoding") for word in command):
        return command, data
    encoding = rng.choice(["UTF-8", "UTF-16LE", "UTF-16BE", "ISO-8859-1", "CP1250", "KOI8-R"])
    return [command[0], f"--encoding={encoding}", *command[1:]], data.decode(errors="replace").encode(encoding, errors="replace")


def pipeline(rng, tool):
    """Each stage is fed what the reference's stage before it wrote, so a difference names its tool."""
    candidates = RELEASES[RELEASES.index(commands.FIRST_RELEASE.get(tool, RELEASES[0])) :]
    release = rng.choice(candidates + candidates[-1:])
    later = release != RELEASES[0]
    data, kinds, options = (later_exports if later and rng.random() < 0.55 else exports).choose(rng)
    depth = 0 if "--no-header" in options else rng.choice([0, 0, 0, 0, 1, 1, 2])
    makers = [rng.choice(commands.FILTERS + [commands.csvagg]) for _ in range(depth)]
    for maker in [*makers, MAKERS[tool]]:
        table = commands.Table(rng, kinds, first_rows(data)[1:], len(data), release)
        command = [maker.__name__, *options, *commands.common(rng, table), *maker(rng, table)]
        command = released.respell(rng, newest_interface(maker.__name__), command)
        if later and len(command) > 1 and len(data) < commands.SMALL and rng.random() < 0.06:
            command = commands.mistype(rng, command)
        command, data = recode(rng, command, data)
        call = choose_call(rng, command, data, ["file", "file", "file", "redirect", "twice", "pipe", "pipe"])
        data, known = compare(rng, call, release)[0].out, {**kinds, **table.made}
        header = next(iter(first_rows(data)), [])
        if not known.keys() & header:
            return
        kinds = {name: known.get(name, "number") for name in header if name}
        options = [option for option in options if option.startswith(CARRIED) and rng.random() < 0.7]


DOUBT_CASES = [
    *[(case, {kind.name}) for kind in doubts.KINDS for case in kind.raising],
    *[(case, set()) for kind in doubts.KINDS for case in kind.near_misses],
    *[(case, set()) for case in doubts.OTHER_WARNINGS],
]


def doubt_case(rng, number):
    (line, table, *other), wanted = DOUBT_CASES[number]
    for text in other:
        s.save("other.csv", text)
    command = line.split()
    ways = ["named"] if "in.csv" in command else ["file", "redirect", "pipe"]
    call = choose_call(rng, command, table.encode(), ways)
    outcome, raised = compare(rng, call, RELEASES[-1], always_strict=True)
    # A case that has stopped doing what it is listed for would pass every comparison.
    if not settings.against and (outcome.status != 0 or raised != wanted):
        raise s.Mismatch(f"doubts.py expects exit 0 and {wanted or 'no doubt'} of {shown(call)}\n{RELEASES[-1]} gave {outcome}")


def usage(tool):
    """The help and the completions grow with each release, so only --exact compares their text."""
    s.save("in.csv", "date,area,Adj Close\n2025-01-31,North,1\n")
    calls = [Call([tool, option], b"", "named", {}, {}) for option in ("-h", "--help", "-V", "--version")]
    if settings.exact:
        typed = ["", "-", "a", "date:", "x=", "sum:", *(f"{option}=" for option in sorted(newest_interface(tool).need_value))]
        calls += [Call([tool, f"{tool} <in.csv {text}", ""], b"", "named", {"WEIR_COMPLETE": "1"}, {}) for text in typed]
    for call in calls:
        new = execute(settings.bin, call)
        for reference in references_for(call.command, RELEASES[0]):
            old = execute(reference.folder, call)
            record(reference, call.command, old)
            if old.status != new.status or not new.out or settings.exact and old != new:
                raise mismatch("another description of the tool", reference, call, old, new)


def run_round(name):
    """Return what the round reached, and its report if it failed. A failure keeps its folder."""
    check, _, number = name.partition(":")
    rng, report = random.Random(f"{settings.seed}/{name}"), None
    emitted.clear()
    succeeded.clear()
    folder = tempfile.mkdtemp(prefix="weir-release.")
    os.chdir(folder)
    os.mkdir("tmp")
    try:
        if check == "doubts":
            doubt_case(rng, int(number))
        elif number == "usage":
            usage(check)
        else:
            pipeline(rng, check)
    except s.Mismatch as problem:
        again = ["python3", "-B", sys.argv[0], f"--bin={settings.bin}", f"--seed={settings.seed}", name]
        again += [f"--against={settings.against}"] * bool(settings.against) + ["--exact"] * settings.exact
        table = Path("in.csv").read_bytes().decode(errors="surrogateescape")
        report = f"MISMATCH: {shlex.join(again)}\nfiles: {folder}\nin.csv: {s.excerpt(table)}\n{problem}\n"
    os.chdir("/")
    if report is None:
        shutil.rmtree(folder)
    return set(emitted), set(succeeded), report, folder


class Tally:
    def __init__(self):
        self.rounds, self.failures, self.emitted, self.succeeded = 0, 0, set(), set()

    def run(self, pool, names):
        for used, worked, report, folder in pool.imap(run_round, names, chunksize=8):
            self.rounds += 1
            self.emitted |= used
            self.succeeded |= worked
            self.failures += report is not None
            if report and self.failures <= s.REPORTS:
                print(report, flush=True)
            elif report:
                shutil.rmtree(folder)

    def unreached(self, tools):
        wanted = {(r.name, tool, feature) for r in references for tool in tools for feature in features_of(r, tool)}
        return sorted(wanted - self.succeeded)


def gaps(pool, tally, tools, per_tool):
    """Describe what the releases have and the rounds did not reach."""
    # A seed may miss a rare feature by chance, so such a tool gets more rounds.
    for start in range(per_tool, 4 * per_tool, per_tool // 4):
        lacking = sorted({tool for _, tool, _ in tally.unreached(tools)})
        tally.run(pool, [f"{tool}:{n}" for tool in lacking for n in range(start, start + per_tool // 4)])
    missed = defaultdict(list)
    for name, tool, feature in tally.unreached(tools):
        how = "in no command that succeeded" if (name, tool, feature) in tally.emitted else "never emitted"
        missed[f"{tool} of {name}, {how}"].append(feature)
    found = [f"{what}: {' '.join(features)}" for what, features in missed.items()]
    newest = references[-1]
    found += [f"{tool} of {newest.name} is not in commands.py" for tool in released.tools_in(newest.folder) if tool not in MAKERS]
    count = doubts.count_in_manual((newest.folder.parent / "man/weir.7").read_text())
    complete = sum(bool(kind.raising and kind.near_misses) for kind in doubts.KINDS)
    if count != complete:
        found.append(f"weir(7) of {newest.name} lists {count} doubts, but doubts.py has cases for {complete}")
    return found


def find_instruction_sets():
    def runs(name):
        env = {"WEIR_SIMD": name}
        return subprocess.run([settings.bin / "csvselect", "a"], input=b"a\n", capture_output=True, env=env).returncode == 0

    return list(filter(runs, ["avx512", "avx2", "sse2", "neon", "portable", "scalar"]))


def parse_arguments():
    def folder(name):
        if not (Path(name) / "csvselect").exists():
            raise argparse.ArgumentTypeError(f"{name} does not hold weir's tools")
        return Path(name).resolve()

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help='a tool, "doubts", or the round that a failure names; by default, all')
    add("--bin", type=folder, metavar="DIR", default=os.environ.get("BIN") or os.environ.get("WEIR_BIN") or str(released.ROOT / "bin"),
        help="the tools under test; by default, $WEIR_BIN or bin")
    add("--against", type=folder, metavar="DIR",
        help="compare with the tools in DIR, and allow no difference that corrected.py lists")
    add("--exact", action="store_true", help="with --against, also demand the same stderr, help and completions")
    add("--count", type=int, metavar="N", default=round(USUAL_COUNT * s.ROUNDS),
        help=f"the number of random pipelines; by default, {USUAL_COUNT} times $WEIR_ROUNDS")
    add("--seed", default=s.SEED, help="picks the pipelines; by default, $WEIR_SEED or 1")
    add("--jobs", type=int, metavar="N", default=2, help="the number of rounds to run at once; by default, 2")
    arguments = parser.parse_intermixed_args()
    if arguments.exact and not arguments.against:
        parser.error("--exact needs --against, since messages may change between releases")
    for name in arguments.names:
        if name.partition(":")[0] not in [*MAKERS, "doubts"]:
            parser.error(f"there is no tool or round named {name}")
    return arguments


def main():
    names = settings.names or ["doubts", *MAKERS]
    tools = [name for name in names if name in MAKERS and features_of(references[-1], name)]
    per_tool = -(-settings.count // max(len(tools), 1))
    rounds = [name for name in names if ":" in name] + [f"{tool}:usage" for tool in tools]
    rounds += [f"doubts:{n}" for n in range(len(DOUBT_CASES)) if "doubts" in names]
    rounds += [f"{tool}:{n}" for n in range(per_tool) for tool in tools]
    tally, missing = Tally(), []
    tally.unreached(tools)  # This reads the tools' interfaces once, before the workers are forked.
    with multiprocessing.get_context("fork").Pool(settings.jobs) as pool:
        tally.run(pool, rounds)
        if not settings.against and not tally.failures and tools and per_tool >= USUAL_COUNT // len(MAKERS):
            missing = gaps(pool, tally, tools, per_tool)
    for gap in missing:
        print(f"NOT COVERED: {gap}")
    print(f"release.py: {tally.rounds} rounds against {' and '.join(r.name for r in references)}, {tally.failures} failed")
    return bool(tally.failures or missing or not tally.rounds)


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")
    settings = parse_arguments()
    s.SEED = settings.seed  # The long tables that rounds share are made from it.
    if settings.against:
        references = [Reference(str(settings.against), settings.against, None)]
    else:
        references = [Reference(release, released.build(release) / "bin", release) for release in RELEASES]
    instruction_sets = find_instruction_sets()
    sys.exit(main())
