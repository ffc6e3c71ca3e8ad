/* Tables shaped like real ones: long floats, long keys, and times in order. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "generate.h"

#define TICKERS 2000
#define SHEET_COLUMNS 50
#define HORIZON 140
#define HOSTS 24
#define USERS 1000000

#define TEN_NAMES(p) \
	"," p "0," p "1," p "2," p "3," p "4," p "5," p "6," p "7," p "8," p "9"

static double
between(double low, double high)
{
	return low + (high - low) * (double)below(UINT64_C(1) << 53) * 0x1p-53;
}

/* As pandas saves it: the fewest digits that read back as the same double. */
static void
float_cell(double value)
{
	char text[32];

	for (int digits = 15; digits <= 17; digits++) {
		snprintf(text, sizeof(text), "%.*g", digits, value);
		if (strtod(text, NULL) == value)
			break;
	}
	open_cell();
	put_text(text);
	if (strpbrk(text, ".e") == NULL)
		put_text(".0");
	close_cell();
}

static void
time_cell(uint64_t second)
{
	open_cell();
	put_time(second, " ");
	close_cell();
}

static void
day_cell(uint64_t day)
{
	open_cell();
	put_date(day);
	close_cell();
}

/* A step of a ticker's random walk. Feeds hold prices in single precision. */
static void
quote_cell(uint64_t ticker, double swing)
{
	static double prices[TICKERS];

	if (prices[ticker] == 0)
		prices[ticker] = between(20, 500);
	prices[ticker] *= between(1 - swing, 1 + swing);
	float_cell((float)prices[ticker]);
}

static uint64_t
place_in_time(uint64_t i)
{
	return variant & BACKWARD ? rows - 1 - i : i;
}

static void
prices_row(uint64_t i)
{
	const uint64_t ticker = place_in_time(i) % TICKERS;
	uint64_t code = ticker * 227; /* spreads them over the alphabet */
	char name[5] = "";

	for (size_t at = 4; at-- > 0; code /= 26)
		name[at] = (char)('A' + code % 26);
	day_cell(place_in_time(i) / TICKERS);
	text_cell(name);
	quote_cell(ticker, 0.01);
	quote_cell(ticker, 0.03);
	code_cell("", 1000 + below(999000), 1);
}

static void
sheet_row(uint64_t i)
{
	time_cell(60 * i);
	for (uint64_t ticker = 0; ticker < SHEET_COLUMNS; ticker++)
		quote_cell(ticker, 0.002);
}

static void
ticks_row(uint64_t i)
{
	static uint64_t cents = 5000000;

	cents += below(601);
	if (cents > 1000300)
		cents -= 300;
	time_cell(1 + place_in_time(i));
	price_cell(cents);
	code_cell("", 1 + below(500), 1);
}

/* The same chances are drawn for all three tables, so that their rows agree. */
static void
backtest_cells(uint64_t i, bool actual, bool forecasts)
{
	static const char *const kinds[] = { "FOODS_", "HOBBIES_",
		"HOUSEHOLD_" };
	static const char *const stores[] = { "_CA_1", "_CA_2", "_CA_3",
		"_CA_4", "_TX_1", "_TX_2", "_TX_3", "_WI_1", "_WI_2", "_WI_3" };
	const uint64_t series = i / HORIZON, item = series / LEN(stores);
	const uint64_t level = 1 + mix(series) % 5;

	open_cell();
	put_text(kinds[item / 1000 % LEN(kinds)]);
	put_digits(1 + item / 1000 / LEN(kinds), 1);
	put_text("_");
	put_digits(item % 1000, 3);
	put_text(stores[series % LEN(stores)]);
	close_cell();
	day_cell(i % HORIZON);
	code_cell("", below(2 * level + 1), 1);
	if (!actual)
		drop_cell();
	const double first = (double)level * between(0.7, 1.3);
	const double second = (double)level * between(0.5, 1.5);

	if (forecasts) {
		float_cell(first);
		float_cell(second);
	}
}

static void
backtest_row(uint64_t i)
{
	backtest_cells(i, true, true);
}

static void
actuals_row(uint64_t i)
{
	backtest_cells(i, true, false);
}

static void
forecasts_row(uint64_t i)
{
	backtest_cells(i, false, true);
}

static void
path_cell(void)
{
	static const char *const resources[] = { "/orders/", "/cart/",
		"/billing/", "/users/", "/products/", "/sessions/" };
	static const char *const actions[] = { "/signal", "/status", "/items",
		"/history", "/confirm", "/details", "/events", "/summary" };

	open_cell();
	put_text("/api/v");
	put_digits(1 + below(3), 1);
	put_text(PICK(resources));
	put_digits(below(1000000), 1);
	put_text(PICK(actions));
	close_cell();
}

static void
log_row(uint64_t i)
{
	static const char *const errors[] = { "301", "304", "400", "404", "500",
		"503" };
	static uint64_t milliseconds;
	const uint64_t slowest = below(20) == 0 ? 5000 : 300;

	(void)i;
	milliseconds += 1 + below(1000);
	open_cell();
	put_time(milliseconds / 1000, "T");
	put_fraction(milliseconds % 1000, 3);
	put_text("Z");
	close_cell();
	code_cell("web-", 1 + below(HOSTS), 2);
	path_cell();
	text_cell(below(10) == 0 ? PICK(errors) : "200");
	code_cell("", 1 + below(slowest), 1);
	code_cell("u", below(USERS), 7);
}

const struct table real_tables[] = {
	{ "prices", "date,ticker,open,close,volume", prices_row },
	{ "ticks", "time,price,size", ticks_row },
	{ "backtest", "unique_id,ds,y,AutoETS,LGBM", backtest_row },
	{ "actuals", "unique_id,ds,y", actuals_row },
	{ "forecasts", "unique_id,ds,AutoETS,LGBM", forecasts_row },
	{ "log", "time,host,path,status,ms,user", log_row },
	{ "sheet",
	    "time" TEN_NAMES("TA") TEN_NAMES("TB") TEN_NAMES("TC")
		TEN_NAMES("TD") TEN_NAMES("TE"),
	    sheet_row },
	{ 0 },
};
