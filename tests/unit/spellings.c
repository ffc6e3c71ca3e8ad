/* Which spellings are numbers or missing, and to which reader. */

#include "check.h"
#include "lib/value/missing.h"

struct spelling {
	const char *cell, *plain;
};

static const struct spelling usual[] = { { "12", "12" }, { "(5)", "-5" },
	{ "-$1,234.50", "-1234.50" }, { "$-5", "-5" }, { "$.50", "0.50" },
	{ "5 €", "5" }, { "12%", "12%" }, { "1.2E+03", "1200" },
	{ "1'234", "1234" }, { "5.", "5" } };

static const struct spelling rare[] = { { "₹3", "3" }, { "3₴", "3" },
	{ "￥1,200", "1200" }, { "฿ 7", "7" }, { "R$ 10.50", "10.50" },
	{ "-US$5", "-5" }, { "20 CHF", "20" }, { "CHF 1'234.50", "1234.50" },
	{ "5EUR", "5" }, { "5e2EUR", "500" }, { "EUR -5", "-5" },
	{ "(5 USD)", "-5" }, { "$5 USD", "5" }, { "RMB5", "5" }, { "RM5", "5" },
	{ "9 kr", "9" }, { "9 kr.", "9" }, { "Rs.500", "500" },
	{ "1 234 zł", "1234" }, { "10 руб.", "10" }, { "10 р.", "10" },
	{ "5 euros", "5" }, { "500円", "500" }, { "7.00-", "-7.00" },
	{ "7.00- €", "-7.00" }, { "1,234.5−", "-1234.5" }, { "0-", "0" },
	{ "=\"15\"", "15" }, { "=\"-1.5\"", "-1.5" }, { "'-0.02", "-0.02" } };

static const char *const neither[] = { "", "kr", "CHF", "5 kg", "5 XYZ",
	"5 chf", "5 krone", "5 CHF EUR", "$5 €", "5% EUR", "EUR 5%", "USD.50",
	"-7-", "7--", "(7)-", "+7-", "100.-", "65+", "1-2", "5e", "5e-", "5e+",
	"=\"15", "=15", "=\"\"", "=\"", "'", "''5", "'5'", "5\xe2\x82" };

static void
check_plain(const struct numeral *numeral, const char *wanted)
{
	struct buffer got = { 0 };

	numeral_format(&got, numeral, '.');
	CHECK_TEXT(&got, wanted);
}

static void
check_spellings(const struct spelling *list, size_t count, bool are_usual)
{
	for (size_t i = 0; i < count; i++) {
		const struct text cell = text_of(list[i].cell);
		struct numeral numeral;

		check(numeral_parse(cell, '.', &numeral) == are_usual,
		    list[i].cell, "", __LINE__);
		if (are_usual)
			check_plain(&numeral, list[i].plain);
		check(numeral_parse_any(cell, '.', &numeral), list[i].cell, "",
		    __LINE__);
		check_plain(&numeral, list[i].plain);
	}
}

static void
test_missing(void)
{
	static const char *const words[] = { "\\N", "--", "#NV", "#Н/Д", "$-",
		" $ -   ", "- €" };
	static const char *const others[] = { "\\n", "---", "$", "$--", "-$-",
		"5-", "-5", "x-" };
	const struct words none = { 0 };

	for (size_t i = 0; i < LENGTH(words); i++)
		check(is_missing(text_of(words[i]), &none) &&
			!is_usual_missing(text_of(words[i]), &none),
		    words[i], "", __LINE__);
	for (size_t i = 0; i < LENGTH(others); i++)
		check(!is_missing(text_of(others[i]), &none), others[i], "",
		    __LINE__);
	CHECK(is_usual_missing(text_of(" n/A "), &none));
	CHECK(is_missing(
	    text_of("-999"), &(struct words){ (const char *[]){ "-999" }, 1 }));
}

int
main(void)
{
	check_spellings(usual, LENGTH(usual), true);
	check_spellings(rare, LENGTH(rare), false);
	for (size_t i = 0; i < LENGTH(neither); i++) {
		struct numeral numeral;

		check(!numeral_parse_any(text_of(neither[i]), '.', &numeral),
		    neither[i], "a number", __LINE__);
	}
	CHECK(is_any_numeral(text_of("1.234,5 kr")));
	CHECK(!is_any_numeral(text_of("kr 100,-")));
	test_missing();
	return failures > 0;
}
