/* The lists of currencies. */

#include "lib/number/currency.h"
#include "lib/base/utf8.h"

#define CODE_LEN 3

static const char *const usual_signs[] = { "$", "€", "£", "¥", "₽" };

/* Unicode's category Sc and the whole Currency Symbols block, in order. */
static const struct {
	uint32_t first, last;
} signs[] = { { 0x24, 0x24 }, { 0xa2, 0xa5 }, { 0x58f, 0x58f },
	{ 0x60b, 0x60b }, { 0x7fe, 0x7ff }, { 0x9f2, 0x9f3 }, { 0x9fb, 0x9fb },
	{ 0xaf1, 0xaf1 }, { 0xbf9, 0xbf9 }, { 0xe3f, 0xe3f },
	{ 0x17db, 0x17db }, { 0x20a0, 0x20cf }, { 0xa838, 0xa838 },
	{ 0xfdfc, 0xfdfc }, { 0xfe69, 0xfe69 }, { 0xff04, 0xff04 },
	{ 0xffe0, 0xffe1 }, { 0xffe5, 0xffe6 }, { 0x11fdd, 0x11fe0 },
	{ 0x1e2ff, 0x1e2ff }, { 0x1ecb0, 0x1ecb0 } };

static const char *const national_signs[] = { "A$", "AU$", "C$", "CA$", "CN¥",
	"HK$", "JP¥", "MX$", "NT$", "NZ$", "R$", "S$", "US$" };

/* The first match wins, so a word must come before any prefix of itself. */
static const char *const words[] = { "euros", "euro", "Euro", "Fr", "Ft", "Kč",
	"kr", "Kr", "lei", "RM", "Rp", "Rs", "TL", "zł", "грн", "лв", "руб",
	"р", "円", "元", "원" };

static const char codes[][CODE_LEN + 1] = { "AED", "ARS", "AUD", "BDT", "BGN",
	"BRL", "BYN", "CAD", "CHF", "CLP", "CNY", "COP", "CZK", "DKK", "EGP",
	"EUR", "GBP", "HKD", "HUF", "IDR", "ILS", "INR", "ISK", "JPY", "KES",
	"KRW", "KZT", "MXN", "MYR", "NGN", "NOK", "NZD", "PEN", "PHP", "PKR",
	"PLN", "RMB", "RON", "RSD", "RUB", "SAR", "SEK", "SGD", "THB", "TRY",
	"TWD", "UAH", "USD", "VND", "ZAR" };

static bool
take_listed(struct text *text, const char *const *list, size_t count)
{
	for (size_t i = 0; text->len > 0 && i < count; i++)
		if (text->data[0] == list[i][0] && text_take(text, list[i]))
			return true;
	return false;
}

bool
take_usual_currency(struct text *text)
{
	return take_listed(text, usual_signs, LENGTH(usual_signs));
}

static bool
take_sign(struct text *text)
{
	struct text rest = *text;
	const uint32_t point = rest.len > 0 ? utf8_take(&rest) : 0;

	for (size_t i = 0; i < LENGTH(signs) && point >= signs[i].first; i++)
		if (point <= signs[i].last) {
			*text = rest;
			return true;
		}
	return false;
}

bool
take_currency(struct text *text)
{
	if (take_sign(text) ||
	    take_listed(text, national_signs, LENGTH(national_signs)))
		return true;
	if (!take_listed(text, words, LENGTH(words)))
		return false;
	/* The point belongs to the word: Rs.500 is not half a rupee. */
	text_take(text, ".");
	return true;
}

bool
take_currency_code(struct text *text)
{
	/* Refuse "USD.50", which could mean fifty or a half. */
	if (text->len < CODE_LEN ||
	    text_starts(text_after(*text, CODE_LEN), "."))
		return false;
	for (size_t i = 0; i < LENGTH(codes); i++)
		if (memcmp(text->data, codes[i], CODE_LEN) == 0) {
			*text = text_after(*text, CODE_LEN);
			return true;
		}
	return false;
}

/* Each string lists the ways to write one currency. */
static const char *const synonyms[] = { "$ US$ USD", "$ A$ AU$ AUD",
	"$ C$ CA$ CAD", "$ HK$ HKD", "$ MX$ MXN", "$ NT$ TWD", "$ NZ$ NZD",
	"$ S$ SGD", "$ R$ BRL", "$ ARS", "$ CLP", "$ COP",
	"€ EUR euro euros Euro", "£ ￡ GBP", "£ EGP", "¥ ￥ JP¥ JPY 円",
	"¥ ￥ CN¥ CNY RMB 元", "₽ RUB руб р", "р руб BYN", "kr Kr DKK",
	"kr Kr ISK", "kr Kr NOK", "kr Kr SEK", "zł PLN", "Kč CZK", "Ft HUF",
	"Fr CHF", "₹ ₨ Rs INR", "₨ Rs PKR", "₩ ￦ 원 KRW", "₺ TL TRY",
	"₴ грн UAH", "лв BGN", "lei RON", "RM MYR", "Rp IDR", "฿ THB", "₪ ILS",
	"₱ PHP", "₫ VND", "₦ NGN", "₸ KZT", "৳ BDT" };

static bool
lists(const char *list, struct text currency)
{
	for (size_t len; *list != '\0'; list += len + (list[len] == ' ')) {
		len = strcspn(list, " ");
		if (text_equal((struct text){ list, len }, currency))
			return true;
	}
	return false;
}

bool
may_be_same_currency(struct text a, struct text b)
{
	text_take_end(&a, ".");
	text_take_end(&b, ".");
	bool same = text_equal(a, b);

	for (size_t i = 0; !same && i < LENGTH(synonyms); i++)
		same = lists(synonyms[i], a) && lists(synonyms[i], b);
	return same;
}
