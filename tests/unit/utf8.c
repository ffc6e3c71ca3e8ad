/* utf8_is_valid, which takes many bytes at a time, against utf8_take_any. */

#include "lib/base/utf8.h"
#include "check.h"

static bool
is_valid_slowly(struct text text)
{
	while (text.len > 0)
		if (utf8_take_any(&text) >= RAW_BYTE)
			return false;
	return true;
}

/* Every run of three of these bytes, at every place in a text. */
static void
test_validity(size_t len)
{
	static const char bytes[] =
	    "a\x80\x9f\xa0\xbf\xc1\xc2\xdf\xe0\xe1\xed\xef\xf0\xff";
	const size_t kinds = sizeof(bytes) - 1;
	char data[64];
	size_t wrong = 0;

	for (size_t at = 0; at + 3 <= len; at++)
		for (size_t run = 0; run < kinds * kinds * kinds; run++) {
			const struct text text = { data, len };

			memset(data, 'a', sizeof(data));
			data[at] = bytes[run % kinds];
			data[at + 1] = bytes[run / kinds % kinds];
			data[at + 2] = bytes[run / kinds / kinds];
			wrong += utf8_is_valid(text) != is_valid_slowly(text);
		}
	CHECK(wrong == 0);
}

int
main(void)
{
	for (size_t len = 3; len <= 50; len++)
		test_validity(len);
	return failures > 0;
}
