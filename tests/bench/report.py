"""Markdown for the results. A figure that could not be measured is a dash."""

from measure import Entry

ABSENT = "-"


def table(title: str, header: list[str], rows: list[list[str]]) -> None:
    if not rows:
        return
    rows = [[cell.replace("|", r"\|") for cell in row] for row in rows]
    widths = [max(3, *map(len, column)) for column in zip(header, *rows)]
    print(f"## {title}\n")
    for row in [header, ["-" * width for width in widths], *rows]:
        print("| " + " | ".join(map(str.ljust, row, widths)) + " |")
    print(flush=True)


def duration(entry: Entry | None) -> str:
    if entry is None:
        return ABSENT
    if entry.seconds < 0.01:
        return f"{entry.seconds * 1000:.2f} ms"
    return f"{entry.seconds:.3f} s" if entry.seconds < 1 else f"{entry.seconds:.2f} s"


def memory(entry: Entry | None) -> str:
    if entry is None:
        return ABSENT
    return f"{entry.megabytes:.1f} MB" if entry.megabytes < 100 else f"{entry.megabytes:,.0f} MB"


def quotient(over: Entry | None, under: Entry | None) -> float | None:
    return over.seconds / under.seconds if over and under else None


def ratio(over: Entry | None, under: Entry | None) -> str:
    value = quotient(over, under)
    return ABSENT if value is None else f"{value:.2f}×"


def at_least(value: float | None, goal: float, unit: str = "×") -> str:
    return verdict(f"{goal:g}{unit}", None if value is None else value >= goal)


def at_most(value: float | None, goal: float, unit: str = "×") -> str:
    return verdict(f"{goal:.4g}{unit}", None if value is None else value <= goal)


def verdict(goal: str, met: bool | None) -> str:
    return goal if met is None else f"{goal}: {'met' if met else '**missed**'}"
