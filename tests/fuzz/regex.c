/* A flag and a pattern on the first line, then a subject on each line. */

#include "../unit/regex_oracle.h"
#include "harness.h"
#include "lib/base/utf8.h"

/* Whether glibc would be slow, or is known to read the pattern otherwise. */
static bool
is_beyond_oracle(struct text pattern, bool ignore_case)
{
	size_t repeats = 0, digits = 0;
	bool asserts = false;

	for (size_t i = 0; i < pattern.len; i++) {
		const char c = pattern.data[i], next = pattern.data[i + 1];

		repeats += text_has(text_of("*+?{^$"), c);
		digits += is_digit(c);
		asserts |= text_has(text_of("^$\\"), c);
		/* It lacks some escapes, and errs in back-references. */
		if (c == '\\' &&
		    (is_digit(next) || text_has(text_of("dDtn"), next)))
			return true;
	}
	/* It loses the assertions in a group that it copies for a repeat. */
	if (asserts && text_has(pattern, '(') && text_has_any(pattern, "+{*"))
		return true;
	return pattern.len > 40 || repeats > 4 || digits > 2 ||
	    (ignore_case && text_has(pattern, '-'));
}

static bool
is_string(struct text text)
{
	return utf8_is_valid(text) && !text_has(text, '\0');
}

void
fuzz(struct text input)
{
	const struct text line = take_line(&input);
	struct text subjects[16];
	size_t count = 0;
	const char *why;
	regex_t theirs;

	if (line.len == 0)
		return;
	const bool ignore_case = line.data[0] & 1;
	const struct text pattern = text_after(line, 1);
	const struct regex *const ours =
	    regex_compile(pattern, ignore_case, &why);
	const bool comparable = is_string(pattern) && is_string(input) &&
	    !is_beyond_oracle(pattern, ignore_case) && has_oracle() &&
	    regcomp(&theirs, pattern.data,
		REG_EXTENDED | REG_NOSUB | (ignore_case ? REG_ICASE : 0)) == 0;

	while (input.len > 0 && count < LENGTH(subjects))
		subjects[count++] = take_line(&input);
	if (ours != NULL)
		REQUIRE(all_agree(
		    ours, comparable ? &theirs : NULL, subjects, count));
	else
		REQUIRE(!comparable || strstr(why, "escaped") != NULL);
	if (comparable)
		regfree(&theirs);
}
