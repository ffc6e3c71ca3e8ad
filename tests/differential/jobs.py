"""The three job scripts against exact rationals, with ties and awkward names."""

from datetime import date, timedelta
from fractions import Fraction

import cvmax
import drawdown
import mape
import support as s

NAMES = [
    "007", "7", "7.0", "a=b", "=x", "Центральный", "Северный район", "Old Town", "old town", "NA",
    "$HOME", "*", "-v", "it's", '"quoted"', "x, y", "back\\slash", "a and round=2", "2025-01-01",
    "./data.csv", "~^a", "`id`", "%s",
]
SIZES = [1, 3, 10, 10, 40, 40, 40, 300, 300, 4000]


def ticket_answer(rows, area, first, last):
    used = [(day, Fraction(count)) for day, name, count in rows if name == area and count and first <= day <= last]
    points = drawdown.trace(sorted(used, key=lambda pair: pair[0]))
    return drawdown.rounded(max(point.fall for point in points)) if points else None


def player_answer(rows, player):
    pairs = [(Fraction(y), Fraction(p), 1) for name, y, p in rows if name == player and y and p]
    return mape.figure("mape", pairs) or None


def team_answer(rows, metric, last_round, limit):
    teams, at = {}, 4 if metric == "move_time_sec" else 5
    for row in rows:
        if int(row[2]) <= last_round and int(row[0]) <= limit and row[at]:
            teams.setdefault(row[1], []).append(Fraction(row[at]))
    ranks = cvmax.ranking(teams.items())
    return ranks[0].group if ranks else None


def check(rng, script, header, rows, query, answer):
    table = s.save(rng.choice(["data.csv", "my table.csv"]), s.to_export(rng, [header.split(","), *rows]))
    end = rng.choice(["\n", "\r\n"])
    s.save("query.txt", end.join(query) + rng.choice([end, ""]))
    result = s.run([script] + [table] * (table != "data.csv"), stdin="query.txt")
    if answer is None:
        s.expect_no_figure(result)
    else:
        s.expect(result, answer + "\n")


def sometimes_empty(rng, value):
    return "" if rng.random() < 0.1 else str(value)


def tickets(rng):
    areas, size = rng.sample(NAMES, rng.randint(1, 4)), rng.choice(SIZES)
    span = rng.choice([size // 2 + 1, 3 * size])
    top = rng.choice([1, 32, 160, 800, 4000, 10000])  # all but the ends make ties in the third decimal
    low = rng.choice([0, top // 2, top * 9 // 10])

    def day(n):
        return str(date(2024, 2, 20) + timedelta(n))

    def count():
        return sometimes_empty(rng, rng.choice([top, rng.randint(low, top)]))

    rows = [[day(rng.randrange(span)), rng.choice(areas), count()] for _ in range(size)]
    query = [areas[0], day(rng.randint(-1, span // 3)), day(rng.randint(span // 2, span))]
    check(rng, "ticket-drawdown", "date,area,opened_tickets", rows, query, ticket_answer(rows, *query))


def players(rng):
    player, *others = rng.sample(NAMES, rng.randint(2, 4))
    size, rows = rng.choice(SIZES), []
    if rng.randrange(2):
        rows = [[player, str(y), str(p)] for y, p in mape.tied_pairs(rng, size // 2 + 1)]
        rows += [[player, *pair] for pair in (["0", "5"], ["", "5"], ["5", ""]) if size > 9]
    else:
        others.append(player)
    while len(rows) < size:
        rows.append([rng.choice(others), *(sometimes_empty(rng, rng.randint(0, 60)) for _ in "yp")])
    rng.shuffle(rows)
    check(rng, "player-mape", "player,actual_moves,predicted_moves", rows, [player], player_answer(rows, player))


def teams(rng):
    names, size = rng.sample(NAMES, rng.randint(1, 6)), rng.choice(SIZES)
    metric, last_round = rng.choice(["move_time_sec", "errors"]), rng.randint(1, 12)
    if rng.randrange(2):
        base = [rng.randint(0, 9) for _ in range(size // 15 + 2)]
        entries = [(name, rng.randint(1, last_round), str(x))
                   for name in names for x in cvmax.tied_values(rng, base, [1, 3, 7, 10, 49])]
        entries += [(rng.choice(names), last_round + 1, "900"), (rng.choice(names), 1, "")]
        limit = len(entries)
    else:
        top = rng.choice([1, 5, 600])
        entries = [(rng.choice(names), rng.randint(1, 12), sometimes_empty(rng, rng.randint(0, top)))
                   for _ in range(size)]
        limit = rng.randint(size // 2, size)
    rows = []
    for match, (name, in_round, value) in enumerate(rng.sample(entries, len(entries)), 1):
        cells = [value, sometimes_empty(rng, rng.randint(0, 99))]
        if metric == "errors":
            cells.reverse()
        rows.append([str(match), name, str(in_round), str(rng.randint(1, 4)), *cells])
    rng.shuffle(rows)
    header, query = "match_id,team,round,board,move_time_sec,errors", f"{metric} {last_round} {limit}"
    check(rng, "team-cvmax", header, rows, [query], team_answer(rows, metric, last_round, limit))


if __name__ == "__main__":
    s.main((tickets, 80), (players, 80), (teams, 80))
