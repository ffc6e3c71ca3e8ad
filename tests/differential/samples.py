"""The three sample tables, each with a random query, its pipeline and its exact answer."""

from collections import namedtuple
from pathlib import Path

import jobs
import support as s

DATA = Path(__file__).resolve().parent.parent / "data"

# `name` and `values` are column names; `keeps` is the filter; `answer` takes rows.
Job = namedtuple("Job", "script query header rows name values keeps answer filter metric")


def load(name):
    header, *rows = s.from_csv((DATA / name).read_text(encoding="utf-8"))
    return header, rows


def tickets(rng):
    header, rows = load("tickets.csv")
    area = rng.choice(rows)[1]
    # The last two spans hold no day past the 12th, so the filter drops what settled the date order.
    first, last = rng.choice([
        ("2025-01-01", "2025-04-30"), ("2025-02-01", "2025-03-31"), ("2025-01-20", "2025-03-10"),
        ("2025-02-01", "2025-02-12"), ("2025-04-01", "2025-04-12"),
    ])
    return Job(
        "ticket-drawdown", f"{area}\n{first}\n{last}\n", header, rows, "area", ["opened_tickets"],
        lambda row: row[1] == area and first <= row[0] <= last,
        lambda rows: jobs.ticket_answer(rows, area, first, last),
        ["csvfilter", f"area={area}", f"date>={first}", f"date<={last}"],
        ["drawdown", "-t", "date", "-c", "opened_tickets"],
    )


def players(rng):
    header, rows = load("players.csv")
    player = rng.choice(rows)[0]
    return Job(
        "player-mape", f"{player}\n", header, rows, "player", header[1:],
        lambda row: row[0] == player,
        lambda rows: jobs.player_answer(rows, player),
        ["csvfilter", f"player={player}"],
        ["mape", "-a", "actual_moves", "-f", "predicted_moves"],
    )


def matches(rng):
    header, rows = load("matches.csv")
    metric, last_round, limit = rng.choice(header[4:]), rng.randint(4, 8), rng.choice([2400, 2500, 2700])
    return Job(
        "team-cvmax", f"{metric} {last_round} {limit}\n", header, rows, "team", [metric],
        lambda row: int(row[2]) <= last_round and int(row[0]) <= limit,
        lambda rows: jobs.team_answer(rows, metric, last_round, limit),
        ["csvfilter", f"round<={last_round}", f"match_id<={limit}"],
        ["cvmax", "-g", "team", "-c", metric],
    )


def choose(rng):
    return rng.choice([tickets, tickets, players, matches])(rng)


def both_ways(stages):
    """Run a pipeline on in.csv as an operand, then from a pipe that gives a byte a read."""
    yield s.run([*stages[0], "in.csv"], *stages[1:])
    yield s.run(*stages, stdin="in.csv", drip=True)
