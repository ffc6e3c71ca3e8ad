/*
 * Writes one benchmark table to stdout.  The arguments alone decide the bytes,
 * and a dialect changes only the spelling, so twins must give one answer.
 */

#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define LEN(a) (sizeof(a) / sizeof((a)[0]))
#define PICK(a) ((a)[below(LEN(a))])

#define FIRST_DAY 1735689600 /* 2025-01-01 */
#define DAY 86400
#define DAYS 344
#define TEAMS 200
#define PRODUCTS 100000
#define MAX_ROW 1024
#define MAX_ROWS 4000000000

enum variant {
	CRLF = 1 << 0,
	QUOTED = 1 << 1,
	EUROPEAN = 1 << 2,    /* ; 12,5 31.01.2025 */
	MONTH_FIRST = 1 << 3, /* 1/31/2025 */
	STRAY = 1 << 4,       /* tickets: a bare quote in 1% of rows */
	DECIMALS = 1 << 5,    /* measures have two decimals */
	FLOATS = 1 << 6,      /* measures have 17 digits */
	TIMESTAMPS = 1 << 7,  /* tickets: a time after the date */
	GROUPS = 1 << 8,      /* matches: a team for every ten rows */
	SORTED = 1 << 9       /* series: in time order */
};

struct table {
	const char *name;
	const char *header;
	void (*row)(uint64_t);
};

static uint64_t mix(uint64_t);
static uint64_t below(uint64_t);
static uint64_t shuffled(uint64_t);
static uint64_t wave(uint64_t, uint64_t, uint64_t);
static bool left_empty(void);
static void put_text(const char *);
static void put_digits(uint64_t, int);
static void put_fraction(uint64_t, int);
static void put_date(uint64_t);
static void put_clock(uint64_t);
static void open_cell(void);
static void close_cell(void);
static void end_row(void);
static void text_cell(const char *);
static void code_cell(const char *, uint64_t, int);
static void date_cell(uint64_t);
static void price_cell(uint64_t);
static void measure_cell(uint64_t);
static void note_cell(void);
static void header_row(const char *);
static void tickets_row(uint64_t);
static void moves_row(uint64_t);
static void matches_row(uint64_t);
static void wide_row(uint64_t);
static void sales_row(uint64_t);
static void products_row(uint64_t);
static void series_row(uint64_t);
static void flush(void);
static _Noreturn void usage(void);
static const struct table *find_table(const char *);
static unsigned find_variant(const char *);

static const struct table tables[] = {
	{ "tickets", "date,area,opened_tickets", tickets_row },
	{ "moves", "player,actual_moves,predicted_moves", moves_row },
	{ "matches", "match_id,team,round,board,move_time_sec,errors",
	    matches_row },
	{ "wide",
	    "id,date,area,player,sku,price,qty,team,status,note,"
	    "m1,m2,m3,m4,m5,m6,m7,m8,m9,m10",
	    wide_row },
	{ "sales", "date,sku,price,qty", sales_row },
	{ "products", "sku,supplier,shelf", products_row },
	{ "series", "time,value", series_row },
};

static const struct {
	const char *name;
	unsigned flags;
} variants[] = {
	{ "crlf", CRLF },
	{ "quoted", QUOTED },
	{ "european", EUROPEAN },
	{ "american", CRLF | QUOTED | MONTH_FIRST },
	{ "stray", STRAY },
	{ "decimals", DECIMALS },
	{ "floats", FLOATS },
	{ "timestamps", TIMESTAMPS },
	{ "groups", GROUPS },
	{ "sorted", SORTED },
};

static const char *const areas[] = { "North", "South", "East", "West",
	"Harbour", "Airport", "Old Town", "Riverside", "Uptown", "Docks",
	"Центральный", "Заречье" };
static const char *const players[] = { "Anna", "Boris", "Chen", "Dmitri",
	"Elena", "Farid", "Greta", "Hikaru", "Ines", "Judit", "Мария",
	"Тимур" };
static const char *const clubs[] = { "Knights ", "Rooks ", "Bishops ",
	"Gambit ", "Castle ", "Endgame ", "Kingside ", "Zugzwang ", "Ладья ",
	"Дебют " };
static const char *const statuses[] = { "open", "closed", "pending",
	"escalated" };
static const char *const words[] = { "customer", "called", "about", "the",
	"late", "delivery", "refund", "sent", "replaced", "cable", "no",
	"answer", "invoice", "заказ" };

static char buffer[1 << 18];
static char *out = buffer;
static unsigned variant;
static uint64_t rows;
static uint64_t state = 20250131;

/* The finaliser of SplitMix64. */
static uint64_t
mix(uint64_t x)
{
	x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
	x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
	return x ^ (x >> 31);
}

/* Call it once in a statement: C leaves the order of operands open. */
static uint64_t
below(uint64_t limit)
{
	state += 0x9e3779b97f4a7c15;
	return mix(state) % limit;
}

/* A permutation of the row numbers in no memory: a cycle-walked Feistel net. */
static uint64_t
shuffled(uint64_t i)
{
	uint64_t mask;
	int half = 1;

	while (((uint64_t)1 << (2 * half)) < rows)
		half++;
	mask = ((uint64_t)1 << half) - 1;
	do {
		for (uint64_t pass = 1; pass <= 4; pass++) {
			const uint64_t low = i & mask;

			i = (low << half) |
			    ((i >> half) ^ (mix(low + (pass << 32)) & mask));
		}
	} while (i >= rows);
	return i;
}

/*
 * A triangle wave.  Plain noise would fall by 100% in any row order, and then
 * a wrong sort would pass the answer check.
 */
static uint64_t
wave(uint64_t x, uint64_t period, uint64_t height)
{
	const uint64_t phase = x % period * 2;

	return (phase < period ? phase : 2 * period - phase) * height / period;
}

static bool
left_empty(void)
{
	return below(25) == 0;
}

static void
put_text(const char *text)
{
	while (*text != '\0')
		*out++ = *text++;
}

static void
put_digits(uint64_t n, int width)
{
	char digits[20];
	int count = 0;

	do {
		digits[count++] = (char)('0' + n % 10);
		n /= 10;
	} while (n > 0 || count < width);
	while (count > 0)
		*out++ = digits[--count];
}

static void
put_fraction(uint64_t n, int width)
{
	*out++ = variant & EUROPEAN ? ',' : '.';
	put_digits(n, width);
}

static void
put_date(uint64_t day)
{
	static char cache[MAX_ROWS / DAY + 1][40];
	char *const text = cache[day];

	if (text[0] == '\0') {
		const time_t when = (time_t)(FIRST_DAY + day * DAY);
		struct tm tm;

		gmtime_r(&when, &tm);
		if (variant & MONTH_FIRST)
			snprintf(text, sizeof(cache[0]), "%d/%d/%d",
			    tm.tm_mon + 1, tm.tm_mday, tm.tm_year + 1900);
		else if (variant & EUROPEAN)
			strftime(text, sizeof(cache[0]), "%d.%m.%Y", &tm);
		else
			strftime(text, sizeof(cache[0]), "%Y-%m-%d", &tm);
	}
	put_text(text);
}

static void
put_clock(uint64_t second)
{
	*out++ = 'T';
	put_digits(second / 3600, 2);
	*out++ = ':';
	put_digits(second / 60 % 60, 2);
	*out++ = ':';
	put_digits(second % 60, 2);
}

static void
open_cell(void)
{
	if (variant & QUOTED)
		*out++ = '"';
}

static void
close_cell(void)
{
	if (variant & QUOTED)
		*out++ = '"';
	*out++ = variant & EUROPEAN ? ';' : ',';
}

static void
end_row(void)
{
	out--; /* the last cell's separator */
	put_text(variant & CRLF ? "\r\n" : "\n");
	if (out > buffer + sizeof(buffer) - MAX_ROW)
		flush();
}

static void
text_cell(const char *text)
{
	open_cell();
	put_text(text);
	close_cell();
}

static void
code_cell(const char *prefix, uint64_t n, int width)
{
	open_cell();
	put_text(prefix);
	put_digits(n, width);
	close_cell();
}

static void
date_cell(uint64_t day)
{
	open_cell();
	put_date(day);
	if (variant & TIMESTAMPS)
		put_clock(below(DAY));
	close_cell();
}

/* Never empty: the peers' sorts disagree on where an empty key goes. */
static void
price_cell(uint64_t cents)
{
	open_cell();
	put_digits(cents / 100, 1);
	put_fraction(cents % 100, 2);
	close_cell();
}

static void
measure_cell(uint64_t n)
{
	open_cell();
	if (!left_empty()) {
		put_digits(n, 1);
		/* Zero stays zero, or a few tiny actuals would rule a MAPE. */
		if (n > 0 && (variant & DECIMALS))
			put_fraction(below(100), 2);
		else if (n > 0 && (variant & FLOATS)) {
			uint64_t limit = 100000000000000000;
			int width = 17;

			for (; n > 0; n /= 10, width--)
				limit /= 10;
			put_fraction(below(limit), width);
		}
	}
	close_cell();
}

/* Every note has a comma, so every writer must keep its quotes. */
static void
note_cell(void)
{
	*out++ = '"';
	put_text(PICK(words));
	*out++ = ',';
	for (uint64_t left = 5 + below(10); left > 0; left--) {
		const uint64_t dice = below(100);
		const char *const quote = dice >= 97 ? "\"\"" : "";

		put_text(dice < 1 ? "\n" : dice < 9 ? ", " : " ");
		put_text(quote);
		put_text(PICK(words));
		put_text(quote);
	}
	if (!(variant & QUOTED))
		*out++ = '"';
	close_cell();
}

static void
header_row(const char *names)
{
	open_cell();
	for (; *names != '\0'; names++) {
		if (*names == ',') {
			close_cell();
			open_cell();
		} else
			*out++ = *names;
	}
	close_cell();
}

static void
tickets_row(uint64_t i)
{
	const uint64_t day = below(DAYS);
	const uint64_t area = below(LEN(areas));

	date_cell(day);
	/* The first area is the one asked for: spare it, and the answer holds.
	 */
	if ((variant & STRAY) && area != 0 && mix(i) % 1100 < 12)
		text_cell("Pier 3\"");
	else
		text_cell(areas[area]);
	measure_cell(1000 + 12 * day + wave(day, 90, 3500) + below(1000));
}

static void
moves_row(uint64_t i)
{
	const uint64_t actual = below(120);

	(void)i;
	text_cell(PICK(players));
	measure_cell(actual);
	measure_cell(actual * 3 / 4 + below(30));
}

static void
matches_row(uint64_t i)
{
	const uint64_t team = below(variant & GROUPS ? rows / 10 + 1 : TEAMS);

	(void)i;
	code_cell("", 1 + below(5000), 1);
	code_cell(clubs[team % LEN(clubs)], team, 3);
	code_cell("", 1 + below(10), 1);
	code_cell("", 1 + below(8), 1);
	measure_cell(1 + below(600));
	measure_cell(below(20));
}

static void
wide_row(uint64_t i)
{
	const uint64_t team = below(TEAMS);

	code_cell("", i + 1, 1);
	date_cell(below(DAYS));
	text_cell(PICK(areas));
	text_cell(PICK(players));
	code_cell("SKU", below(PRODUCTS), 6);
	price_cell(100 + below(999900));
	measure_cell(1 + below(50));
	code_cell(clubs[team % LEN(clubs)], team, 3);
	text_cell(PICK(statuses));
	note_cell();
	for (int column = 0; column < 10; column++)
		measure_cell(below(column % 2 ? 1000 : 10000));
}

static void
sales_row(uint64_t i)
{
	(void)i;
	date_cell(below(DAYS));
	code_cell("SKU", below(PRODUCTS), 6);
	price_cell(100 + below(49900));
	measure_cell(1 + below(50));
}

static void
products_row(uint64_t i)
{
	code_cell("SKU", shuffled(i), 6);
	text_cell(PICK(players));
	code_cell("", 1 + below(900), 1);
}

/* The value follows from the time, so the sorted twin holds the same rows. */
static void
series_row(uint64_t i)
{
	const uint64_t second = variant & SORTED ? i : shuffled(i);

	open_cell();
	put_date(second / DAY);
	put_clock(second % DAY);
	close_cell();
	code_cell("",
	    1000 + 4000 * second / rows + wave(second, rows / 4 + 1, 3500) +
		mix(second) % 1000,
	    1);
}

static void
flush(void)
{
	const size_t size = (size_t)(out - buffer);

	if (fwrite(buffer, 1, size, stdout) != size || fflush(stdout) == EOF) {
		perror("generate");
		exit(2);
	}
	out = buffer;
}

static _Noreturn void
usage(void)
{
	fputs("usage: generate table rows [variant ...]\ntables:", stderr);
	for (size_t i = 0; i < LEN(tables); i++)
		fprintf(stderr, " %s", tables[i].name);
	fputs("\nvariants:", stderr);
	for (size_t i = 0; i < LEN(variants); i++)
		fprintf(stderr, " %s", variants[i].name);
	fputc('\n', stderr);
	exit(2);
}

static const struct table *
find_table(const char *name)
{
	for (size_t i = 0; i < LEN(tables); i++)
		if (strcmp(tables[i].name, name) == 0)
			return &tables[i];
	return NULL;
}

static unsigned
find_variant(const char *name)
{
	for (size_t i = 0; i < LEN(variants); i++)
		if (strcmp(variants[i].name, name) == 0)
			return variants[i].flags;
	return 0;
}

int
main(int argc, char *argv[])
{
	const struct table *table;
	char *end;

	if (argc < 3 || (table = find_table(argv[1])) == NULL)
		usage();
	rows = strtoull(argv[2], &end, 10);
	if (*end != '\0' || rows == 0 || rows > MAX_ROWS)
		usage();
	for (int i = 3; i < argc; i++) {
		const unsigned flags = find_variant(argv[i]);

		if (flags == 0)
			usage();
		variant |= flags;
	}

	header_row(table->header);
	end_row();
	for (uint64_t i = 0; i < rows; i++) {
		table->row(i);
		end_row();
	}
	flush();
	return 0;
}
