"""A piece of work, as a shell command for weir and for every peer that can do it."""

import shlex
from dataclasses import dataclass

import tools
from tables import HERE, Table


@dataclass(frozen=True)
class Job:
    title: str
    tables: tuple[Table, ...]
    stages: tuple[str, ...]
    peers: dict[str, str]
    ordered: bool = True
    # Whether the release can do it too.
    released: bool = True

    @property
    def table(self) -> Table:
        return self.tables[0]

    def weir(self, options: str = "", piped: bool = False) -> str:
        stages = [stage.replace(" ", f" {options} ", 1) for stage in self.stages]
        if piped:
            return " | ".join([f"cat {self.table.file}", *stages])
        return " | ".join([f"{stages[0]} {self.table.file}", *stages[1:]])


def polars(job: str, table: Table, *arguments: str) -> str:
    script = str(HERE / "polars_jobs.py")
    return shlex.join([tools.polars()[0], script, job, table.file, *arguments])


def duckdb(query: str, options: str = "header false", setup: str = "") -> str:
    copy = f"{setup} copy ({query}) to '/dev/stdout' ({options}, use_tmp_file false)"
    return shlex.join(["duckdb", "-init", "/dev/null", "-batch", "-c", copy])


def read_csv(table: Table, columns: str) -> str:
    """DuckDB's reader, given `NAME[:TYPE] ...` so that it spends no time on sniffing."""
    pairs = (column.partition(":") for column in columns.split())
    types = ", ".join(f"'{name}': '{kind or 'text'}'" for name, _, kind in pairs)
    return f"""read_csv('{table.file}', auto_detect=false, header=true, quote='"', escape='"',
        columns={{{types}}})"""


def qsv(query: str, *tables: Table, options: str = "") -> str:
    """The query names its tables _t_1 and _t_2."""
    files = " ".join(table.file for table in tables)
    return f"qsv sqlp -q --infer-len 100 {options} {files} {shlex.quote(query)}"


def qsv_figure(query: str, table: Table) -> str:
    return qsv(query, table, options="--float-precision 2") + " | tail -n 1"


def mawk(program: str) -> str:
    return f"mawk -F, {shlex.quote(program)}"
