/* Every scanner that this CPU has, against a loop over the bytes. */

#include "check.h"
#include "lib/simd/simd.h"

#define LONGEST 300

static bool
scan_by_bytes(struct text text, uint32_t *ends, size_t *count)
{
	enum {
		START,
		BARE,
		QUOTED,
		CLOSED
	} state = START;

	*count = 0;
	for (uint32_t i = 0; i < text.len; i++) {
		const char c = text.data[i];

		if (state == QUOTED)
			state = c == '"' ? CLOSED : QUOTED;
		else if (c == ';' || is_line_end(c)) {
			ends[(*count)++] = i;
			state = START;
		} else if (c == '"' && state != BARE)
			state = QUOTED;
		else if (state == CLOSED)
			return false;
		else
			state = BARE;
	}
	return state != QUOTED;
}

int
main(void)
{
	static const char *const pieces[] = { "a", "\xff", ";", ";", ";", "\n",
		"\r\n", ";\"x;\n\";", ";\"\"\"\";", "3\"", ";\"\"\n",
		"bcdefghijklm", "\"" };
	uint32_t wanted[2 * LONGEST], got[2 * LONGEST + SCAN_SLACK];
	size_t sound = 0, count;

	for (int round = 0; round < 20000; round++) {
		const size_t len = random_below(LONGEST),
			     kinds = 1 + random_below(LENGTH(pieces));
		struct buffer text = { 0 };
		struct scan scan;

		while (text.len < len)
			buffer_add_string(&text, pieces[random_below(kinds)]);
		buffer_add_byte(&text, '\n');
		memset(text.data + text.len, 0, PADDING);
		const bool whole =
		    scan_by_bytes(buffer_text(&text), wanted, &count);

		for (const struct instruction_set *set = instruction_sets;
		     set->scan != NULL; set++) {
			if (!set->available())
				continue;
			CHECK(set->scan(buffer_text(&text), ';', got, &scan) ==
			    whole);
			CHECK(!whole ||
			    (scan.count == count &&
				memcmp(got, wanted, count * sizeof(*got)) ==
				    0));
		}
		sound += whole;
		buffer_free(&text);
	}
	CHECK(sound > 10000 && sound < 20000);
	return failures > 0;
}
