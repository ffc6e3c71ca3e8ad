/* Tables of short integers and a few names, in no order. */

#include "generate.h"

#define DAYS 344
#define TEAMS 200
#define PRODUCTS 100000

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
date_cell(uint64_t day)
{
	open_cell();
	if (variant & TIMESTAMPS)
		put_time(day * DAY + below(DAY), "T");
	else
		put_date(day);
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
	put_text("\"");
	put_text(PICK(words));
	put_text(",");
	for (uint64_t left = 5 + below(10); left > 0; left--) {
		const uint64_t dice = below(100);
		const char *const quote = dice >= 97 ? "\"\"" : "";

		put_text(dice < 1 ? "\n" : dice < 9 ? ", " : " ");
		put_text(quote);
		put_text(PICK(words));
		put_text(quote);
	}
	if (!(variant & QUOTED))
		put_text("\"");
	close_cell();
}

static void
tickets_row(uint64_t i)
{
	const uint64_t day = below(DAYS);
	const uint64_t area = below(LEN(areas));

	date_cell(day);
	/* The first area is asked for: spare it, and the answer holds. */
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
	put_time(second, "T");
	close_cell();
	code_cell("",
	    1000 + 4000 * second / rows + wave(second, rows / 4 + 1, 3500) +
		mix(second) % 1000,
	    1);
}

const struct table simple_tables[] = {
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
	{ 0 },
};
