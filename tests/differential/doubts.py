"""Every kind of doubt in weir(7), with commands that raise it and near misses that must not.

A case is a command and its table, and perhaps a second table, which is saved as other.csv. Where
a doubt has a threshold, there is a case on each side of it.
"""

import re
from collections import namedtuple
from datetime import date, timedelta

# `message` is a regular expression that finds this kind's message, and no other, in every release.
Kind = namedtuple("Kind", "name message raising near_misses")


def days(numbers, form="%Y-%m-%d"):
    """Return a table whose dates are so many days after the start of 2021."""
    return "d,v\n" + "".join(f"{date(2021, 1, 1) + timedelta(n):{form}},5\n" for n in numbers)


FOOTED = "k,v\na,1\nb,2\nTotal,3\n"
SHEET = "k,jan,feb,Total\na,1,2,3\n"
SETTLED_ELSEWHERE = 'k,v\na,"1,5"\nb,"1,250"\n'
SHOPS = "shop,v\nHarbour,1\nHARBOUR,2\n"
TIED = "d,k,v\n2025-01-01,a,4\n2025-01-02,a,2\n2025-01-01,b,3\n2025-01-02,b,5\n"
FALLING = days([20, 15, 2])
TWO_UNITS = "t,v\n1740994200,4\n1740994260000,3\n"
YEAR_FIRST = "d,v\n21.04.29,1\n21.04.30,2\n21.05.01,3\n21.05.02,4\n"
YEARS = "2023,2024,k\n1,2,a\n"
FORECAST = "v,p\n1,2\n"

KINDS = [
    Kind(
        "header is data", r"looks like data",
        [
            ("csvagg sum:2", "1,2\n3,4\n"),
            ("csvagg count", "2025-01-01,NA,4\n2025-01-02,1,5\n"),
            ("csvfilter 1>1000", "5000\n"),
            ("csvderive x=@1*2", "5,6\n7,8\n"),
            ("drawdown", "1,20\n2,10\n3,15\n"),
            ("csvshow", "1,2\n3,4\n"),
        ],
        [
            ("csvagg sum:2", "k,2\n3,4\n"),
            ("csvagg --no-header sum:2", "1,2\n3,4\n"),
            ("csvagg --skip=0 sum:2", "1,2\n3,4\n"),
            ("csvagg --header=a,b sum:2", "1,2\n3,4\n"),
            ("csvagg --header-rows=1 sum:2", "1,2\n3,4\n"),
            ("csvagg count", "NA,null\n3,4\n"),
            ("csvagg sum:2025-01", "2025-01,2025-02\n3,4\n"),
        ],
    ),
    Kind(
        "header is a title", r"looks like several cells",
        [("csvagg count", "Report\na,b\nx,y\n"), ("csvshow --json", "Report\na;b\nx;y\n")],
        [
            ("csvagg --skip=0 count", "Report\na,b\nx,y\n"),
            ("csvagg --skip=1 count", "Report\na,b\nx,y\n"),
            ("csvagg count:Report", "Report\na,b\nx,y\n"),
            ("csvagg count", 'name\n"Smith, J"\n'),
            ("csvagg count", "price\n1,5\n"),
            ("csvagg count", "name\na b\n"),
        ],
    ),
    Kind(
        "total row", r"looks like a total, and",
        [
            *[
                (command, FOOTED)
                for command in (
                    "csvagg sum:v", "csvorder v", "csvfilter v>0", "csvselect v", "cvmax", "mape -a v -f v",
                    "drawdown -c v --input-order", "csvderive x=cumsum(v)",
                )
            ],
            *[
                ("csvagg sum:v", FOOTED.replace("Total", label))
                for label in ("Grand total", "Total: Account", "sum", "Summe", "ИТОГО", "合计", "Our total sales")
            ],
            ("csvagg sum:v", "k,v\nTotal,9\n" + "a,1\n" * 9),
            ("csvagg sum:v", FOOTED + "a,1\n" * 4),
            ("csvagg sum:v", "k,v\n" + "Total,1\n" * 199 + "a,1\n"),
        ],
        [
            *[
                (command, FOOTED)
                for command in (
                    "csvagg --no-totals sum:v", "csvagg --until=Total sum:v", "csvselect k,v", "csvfilter k!=Total",
                    "csvderive x=v*2", "csvshow",
                )
            ],
            *[
                ("csvagg sum:v", FOOTED.replace("Total", label))
                for label in ("Totally", "requests_total", "/total", "Acme Total Market Fund", "sum of parts")
            ],
            ("csvagg sum:v", "k,v\na,1\nTotal,9\n" + "a,1\n" * 5),
            ("csvagg sum:v", "k,v\nTotal A,1\nTotal B,2\n"),
            ("csvagg sum:v", "k,v\n" + "Total,1\n" * 200 + "a,1\n"),
        ],
    ),
    Kind(
        "total column", r"looks like a total of the others",
        [("csvmelt 2-", SHEET), ("csvmelt Total,jan,feb", SHEET)],
        [
            ("csvmelt 2-3", SHEET),
            ("csvmelt 3-", SHEET),
            ("csvmelt jan,Total,feb", SHEET),
            ("csvmelt --no-totals 2-", SHEET),
            ("csvmelt 2-", SHEET.replace("jan", "jan total")),
        ],
    ),
    Kind(
        "decimal mark", r"(is|was) read with a decimal",
        [
            ("csvagg sum:n", 'n,p\n"1,050","0,5"\n'),
            ("csvagg sum:n", 'n,p\n1.050,1\n990,"0,5"\n'),
            ("csvagg sum:n", "n\tk\n1.050\ta\n990\tb\n"),
            ("csvagg sum:n", "n,p\n" + "1.050,1\n" * 199 + '990,"0,5"\n'),
        ],
        [
            ("csvagg --decimal=comma sum:n", 'n,p\n"1,050","0,5"\n'),
            ("csvagg --decimal=point sum:n", "n\tk\n1.050\ta\n990\tb\n"),
            ("csvagg sum:n", 'n,p\n1.050,"0,5"\n0.5,1\n'),
            ("csvagg sum:n", "n,k\n1.050,a\n990,b\n"),
            ("csvagg sum:n", "n\tk\n1.050\ta\n9.5\tb\n"),
            ("csvagg sum:n", "n;p\n1,050;0,5\n"),
            ("csvagg sum:n", "n,p\n" + "1.050,1\n" * 200 + '990,"0,5"\n'),
        ],
    ),
    Kind(
        "next stage", r"may be read as another number",
        [
            ("csvfilter k=b", SETTLED_ELSEWHERE),
            ("csvorder k:desc --top=1", SETTLED_ELSEWHERE),
            ("csvselect --decimal=comma v", "k;v\na;1.500\nb;2.250\n"),
            ("csvselect v", "k;v\na;1.500\n"),
            ("csvselect -D, 1-", "a;b\n1,234;2\n"),
            ("csvshow --excel -D,", "k;v\na;1,250\n"),
            ("csvmelt a,b", 'k,a,b\nx,"0,5",1.250\ny,1,0.5\n'),
            ("csvlookup -k k other.csv", 'k,share\na,"0,5"\n', "k,price\na,1.250\nb,0.5\n"),
            ("csvagg -g v count", "k;v\na;1,250\n"),
        ],
        [
            ("csvfilter k=a", SETTLED_ELSEWHERE),
            ("csvfilter -c k=b", SETTLED_ELSEWHERE),
            ("csvorder k:desc", SETTLED_ELSEWHERE),
            ("csvselect --decimal=comma v:num", "k;v\na;1.500\nb;2.250\n"),
            ("csvselect -D, 1-", "a;b\n1,23;2\n"),
            ("csvagg -g v count", "k;v\na;1,25\n"),
            ("csvagg -D; -g v count", "k;v\na;1,250\n"),
        ],
    ),
    Kind(
        "mixed files", r"than (?:in )?an earlier file",
        [
            ("csvselect 1- other.csv in.csv", "k,v\na,0.5\n", 'k,v\nb,"0,5"\n'),
            ("csvfilter k!= other.csv in.csv", "k,d\na,13/01/2025\n", "k,d\nb,01/13/2025\n"),
        ],
        [
            ("csvselect 1- other.csv in.csv", "k,v\na,0.5\n", "k,v\nb,1.5\n"),
            ("csvselect k,v:num other.csv in.csv", "k,v\na,0.5\n", 'k,v\nb,"0,5"\n'),
            ("csvselect k,d:date other.csv in.csv", "k,d\na,13/01/2025\n", "k,d\nb,01/13/2025\n"),
            ("csvselect k other.csv in.csv", "k,v\na,0.5\n", 'k,v\nb,"0,5"\n'),
            ("csvagg sum:v other.csv in.csv", "k,v\na,0.5\n", 'k,v\nb,"0,5"\n'),
        ],
    ),
    Kind(
        "value is text", r"no row matched, and",
        [("csvfilter n=>5", "n\n7\n"), ("csvfilter n=1,000", "n\n1000\n"), ("csvfilter d=today", "d\nNA\n2025-03-03\n")],
        [
            ("csvfilter n=>5", "n\n>5\n"),
            ("csvfilter n===>5", "n\n7\n"),
            ("csvfilter n=>a", "n\n7\n"),
            ("csvfilter n=007", "n\n7\n"),
            ("csvfilter n=1,000", 'n\n"1,000"\n'),
            ("csvfilter d=today", "d\nsoon\n"),
        ],
    ),
    Kind(
        "no dates", r"is not a date, nor is any cell",
        [("csvfilter t=2025-03-03", "t\nNA\n1740994200\n"), ("csvfilter t!=2025-03", "t\nsoon\n")],
        [
            ("csvfilter --date-format=epoch t=2025-03-03", "t\nNA\n1740994200\n"),
            ("csvfilter t===2025-03", "t\nsoon\n"),
            ("csvfilter t=2025-03", "t\nNA\n"),
            ("csvfilter t=2025-03", "t\n" + "soon\n" * 12000 + "2024-01-01\n"),
        ],
    ),
    Kind(
        "case of groups", r"only in letter case, and is another group",
        [
            *[
                (f"{command} -g shop", SHOPS)
                for command in ("csvagg count", "cvmax -c v", "mape -a v -f v", "drawdown -c v --input-order", "csvderive x=row()")
            ],
            ("csvagg --across=shop count", SHOPS),
            ("csvagg -g k count", "k\nёжи\nЁЖИ\n"),
            ("csvagg -g k count", "k\nabc\nabC\n"),
        ],
        [
            ("csvagg -i -g shop count", SHOPS),
            ("csvagg -g shop:text count", SHOPS),
            ("csvagg -g v distinct:shop", SHOPS),
            ("csvagg -g k count", "k\nab1\naB1\n"),
            ("csvagg -g k count", "k\nJosé\n Jose\u0301\nJose\n"),
        ],
    ),
    Kind(
        "case of a value", r"only in letter case from the value",
        [
            ("csvfilter shop=Harbour", SHOPS),
            ("csvfilter shop!=harbour", SHOPS),
            ("csvfilter -c k=abc", "k\n" + "abc\n" * 9999 + "ABC\n"),
        ],
        [
            ("csvfilter -i shop=Harbour", SHOPS),
            ("csvfilter shop===Harbour", SHOPS),
            ("csvfilter --any shop=Harbour shop=HARBOUR", SHOPS),
            ("csvfilter shop~Harbour", SHOPS),
            ("csvfilter -m 1 shop=Harbour", SHOPS),
            ("csvfilter k=ab", "k\nab\nAB\n"),
            ("csvfilter -c k=abc", "k\n" + "abc\n" * 10000 + "ABC\n"),
        ],
    ),
    Kind(
        "repeated time", r"repeats.*if they are separate series",
        [
            ("drawdown -c v", TIED),
            ("drawdown --sorted", "t,v\n1,4\n1,3\n"),
            ("csvderive -t d x=prev(v)", TIED),
            ("mape --train=other.csv -m mase", FORECAST, TIED),
            ("mape --train=other.csv -m mase -t d", FORECAST, TIED),
        ],
        [
            ("drawdown -c v -g k", TIED),
            ("drawdown -c v --ties=input", TIED),
            ("drawdown -c v --ties=reverse", TIED),
            ("drawdown -c v --input-order", TIED),
            ("drawdown", "t,v\n2025-01-01 09:00:00.001,4\n2025-01-01 09:00:00.002,3\n"),
            ("csvderive -t d -g k x=prev(v)", TIED + "2025-01-02,b,6\n"),
            ("csvderive -t d x=cumsum(v)", TIED),
            ("csvagg -t d last:v", TIED),
            ("mape --train=other.csv -m mase --ties=input", FORECAST, TIED),
            ("mape --train=other.csv -m mase -k k", "k,v,p\na,1,2\n", TIED),
        ],
    ),
    Kind(
        "newest first", r"dates that only fall|newest row comes first",
        [
            ("csvagg last:v", FALLING),
            ("csvderive x=prev(v)", FALLING),
            ("csvagg first:v", days([45, 20, 2], "%m/%d/%Y")),
            ("csvagg last:v", days([*range(200, 0, -1), 300])),
        ],
        [
            ("csvagg -t d last:v", FALLING),
            ("csvagg --input-order last:v", FALLING),
            ("csvagg sum:v", FALLING),
            ("csvderive --input-order x=prev(v)", FALLING),
            ("csvderive x=total(v)", FALLING),
            ("drawdown", FALLING),
            ("mape --train=other.csv -m mase", FORECAST, "d,v\n2025-01-03,1\n2025-01-02,4\n2025-01-01,2\n"),
            ("csvagg last:v", days([2, 2, 2])),
            ("csvagg last:v", days([*range(199, 0, -1), 300])),
            ("csvagg last:v", "d,v\n01/02/2025,1\n02/01/2025,2\n"),
        ],
    ),
    Kind(
        "units of Unix time", r"both Unix seconds and milliseconds",
        [
            ("drawdown", TWO_UNITS),
            ("csvagg -t t last:v", TWO_UNITS),
            ("csvderive -t t x=prev(v)", TWO_UNITS),
            ("drawdown", "t,v\n1000000000,4\n4294967295999,3\n"),
        ],
        [
            ("drawdown --date-format=epoch", TWO_UNITS),
            ("drawdown", "t,v\n1740994200,4\n1740994260,3\n"),
            ("drawdown", "t,v\n1740994200,4\n50000000000,2\n1740994260000,3\n"),
            ("drawdown", "t,v\n999999999,4\n1740994260000,3\n"),
            ("drawdown", "t,v\n1740994200,4\n4294967296000,3\n"),
        ],
    ),
    Kind(
        "year first", r"the year comes first|its year first",
        [("drawdown", YEAR_FIRST), ("csvagg max:d", YEAR_FIRST), ("csvorder d", YEAR_FIRST), ("csvselect d:date", YEAR_FIRST)],
        [
            ("drawdown --date-order=ymd", YEAR_FIRST),
            ("drawdown --date-order=dmy", YEAR_FIRST),
            ("csvagg sum:v", YEAR_FIRST),
            ("drawdown", YEAR_FIRST + "21.04.01,5\n"),
            ("drawdown", days(range(20, 40), "%d.%m.%y")),
            ("drawdown", days(range(5), "%y.%m.%d")),
        ],
    ),
    Kind(
        "unit of returns", r"returns were read as fractions",
        [("drawdown --returns", "r\n" + "0.26\n" * 5), ("drawdown --returns", "r\n2.1\n"), ("drawdown --returns", "close\n100\n50\n")],
        [
            ("drawdown --returns", "r\n" + "0.25\n" * 5),
            ("drawdown --returns", "r\n" + "2\n" * 4),
            ("drawdown --returns", "r\n" + "90%\n" * 5),
            ("drawdown --returns=percent", "r\n100\n50\n"),
            ("drawdown --returns=fraction", "r\n100\n50\n"),
        ],
    ),
    Kind(
        "number is a name", r"is taken as a number, though",
        [("csvderive x=2023+2024", YEARS), ("csvderive x={2024}-2023", YEARS)],
        [
            ("csvderive x={2023}+{2024}", YEARS),
            ("csvderive x={2023}+2024.0", YEARS),
            ("csvderive x={2023}+2025", YEARS),
            ("csvderive x=round(k,2)", "k,2\n1.25,2\n"),
            ("csvderive --no-header x=@1+2", "1,2\n"),
        ],
    ),
    Kind(
        "sorted as text", r"makes the column sort as text",
        [
            ("csvorder v", "v\n?\n900\n1000\n"),
            ("csvorder v:desc --top=1", "v\n9 kr\n10 kr\n"),
            ("csvorder d", "d\nsoon\n02.01.2025\nNA\nNA\n01.02.2025\n"),
            ("csvorder v", "v\n" + "a\n" * 99 + "1\n" * 101 + "a\n" * 50),
        ],
        [
            ("csvorder v:text", "v\n?\n900\n1000\n"),
            ("csvorder v:num", "v\n9 kr\n10 kr\n"),
            ("csvorder v", "v\n?\n900\n"),
            ("csvorder v", "v\nNA\n900\n1000\n"),
            ("csvorder v", "v\n" + "a\n" * 100 + "1\n" * 150),
        ],
    ),
]

# These warn, but the warning is no doubt, so --strict must let them pass.
OTHER_WARNINGS = [
    ("csvagg --skip-bad sum:v", "v\n1\n12abc\n"),
    ("csvlookup -k k other.csv", "k\na\nb\n", "k,v\na,1\n"),
    ("cvmax", "k,v\na,1\na,2\nb,-1\n"),
    ("mape", "y,p\n1,2\n-1,2\n"),
    ("mape --train=other.csv -k k -m mase -a v -f p", "k,v,p\na,1,2\nz,1,2\n", TIED),
]


def kind_of(message):
    return next((kind.name for kind in KINDS if re.search(kind.message, message)), None)


def count_in_manual(page):
    """Count the rows of the table of doubts in the source of weir(7)."""
    table = page.partition("These are all the doubts")[2].partition("\n.El")[0]
    return table.count("\n.It ")
