"""The released versions of weir: how they are built, and which features each one has.

A feature is an option in one spelling ("-g", "--group"), a fixed value of an option
("--metric=wape"), or a function ("movmean()"). The tools themselves list them, through --help
and Tab completion, so no list here can fall behind.
"""

import fcntl
import functools
import os
import re
import shutil
import subprocess
import tempfile
from collections import namedtuple
from pathlib import Path

RELEASES = ["aa15725", "f884fdb"]  # The oldest comes first.
ROOT = Path(__file__).resolve().parents[2]
FUNCTION_PREFIXES = {"csvagg": "", "csvderive": "x="}  # Completion offers functions after these.

# `long_names` maps "-g" to "--group", and `need_value` holds the long options that must have one.
Interface = namedtuple("Interface", "features long_names need_value")


def build(release):
    """Return the folder of the release's source tree, with its tools built in bin."""
    home = Path(os.environ.get("WEIR_RELEASES") or ROOT / "build/releases").resolve() / release
    if home.exists():
        return home
    home.parent.mkdir(parents=True, exist_ok=True)
    with open(home.with_suffix(".lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # The tests of several builds may start at once.
        if not home.exists():
            work = home.with_suffix(".partial")  # A build that was cut short must never be used.
            shutil.rmtree(work, ignore_errors=True)
            work.mkdir()
            script = 'git -C "$1" archive "$2" | tar -xf - && make -s -j2 CFLAGS=-O1'
            env = {"PATH": os.environ["PATH"]}  # This keeps out the flags of the build under test.
            subprocess.run(["sh", "-c", script, "sh", ROOT, release], cwd=work, env=env, check=True)
            work.rename(home)
    return home


def tools_in(folder):
    """The job scripts are left out, since they only call the tools."""
    programs = [path for path in folder.iterdir() if path.is_file() and os.access(path, os.X_OK)]
    return sorted(path.name for path in programs if not path.read_bytes().startswith(b"#!"))


def completions(program, typed):
    """The folder is empty so that no column names are offered."""
    with tempfile.TemporaryDirectory() as empty:
        answer = subprocess.check_output(
            [program, f"{program.name} {typed}", ""],
            env={"WEIR_COMPLETE": "1"}, cwd=empty, stdin=subprocess.DEVNULL, text=True,
        )
    return [line.split("\t")[0] for line in answer.splitlines()[1:]]


@functools.lru_cache(maxsize=None)
def interface(folder, tool):
    program = folder / tool
    usage = subprocess.check_output([program, "--help"], env={}, text=True)
    long_names = dict(re.findall(r" (-\w), ?(--[\w-]+)", usage))
    offers = completions(program, "--")
    options = {offer.rstrip("=") for offer in offers}
    assert long_names and options > set(long_names.values()), f"cannot read the options of {program}"
    features = options | set(long_names)
    for option in options - {"--encoding"}:  # Its offers are only examples of what iconv knows.
        features.update(offer for offer in completions(program, option + "=") if re.fullmatch(r"--.*=[\w-]+", offer))
    if tool in FUNCTION_PREFIXES:
        prefix = FUNCTION_PREFIXES[tool]
        functions = {re.match(r"\w+", offer[len(prefix) :])[0] + "()" for offer in completions(program, prefix)}
        assert functions, f"cannot read the functions of {program}"
        features |= functions
    return Interface(features, long_names, {offer[:-1] for offer in offers if offer.endswith("=")})


def parse(known, arguments):
    """Yield (option, value) pairs. An operand has None for its option, and a flag for its value."""
    words = iter(arguments)
    for word in words:
        option, equals, value = word.partition("=")
        if not re.fullmatch(r"-[A-Za-z]|--[\w-]+", option):
            yield None, word
        elif not equals and known.long_names.get(option, option) in known.need_value:
            yield option, next(words, None)
        else:
            yield option, value if equals else None


def respell(rng, known, command):
    """Give each option its short or its long name at random."""
    letters = {long: short for short, long in known.long_names.items()}
    words = command[:1]
    for option, value in parse(known, command[1:]):
        long = known.long_names.get(option, option)
        if option is None:
            words.append(value)
        elif long in letters and rng.random() < 0.5:
            words += [letters[long]] + [value] * (value is not None)
        else:
            words.append(long if value is None else f"{long}={value}")
    return words


def functions_in(tool, operand):
    if tool == "csvderive":
        return re.findall(r"\w+(?=\()|\btoday\b|\bnow\b", re.sub(r'"[^"]*"|\{[^}]*\}', "", operand))
    if tool == "csvagg":
        names = re.findall(r"(?:^|,)(?:\w+=)?([\w.]+)", operand)
        return [re.sub(r"^p[\d.]+$", "p90", name) for name in names]  # Completion offers p90 for every percentile.
    return []


def features_used(known, command):
    """Return those of the known features that the command uses."""
    used = set()
    for option, value in parse(known, command[1:]):
        if option is None:
            used.update(name + "()" for name in functions_in(command[0], value))
        else:
            long = known.long_names.get(option, option)
            used.update([option, *(f"{long}={item}" for item in (value or "").split(","))])
    return used & known.features
