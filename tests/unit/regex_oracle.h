/* Holds the matcher to regexec(3), for the unit test and the fuzz target. */
#ifndef WEIR_UNIT_REGEX_ORACLE_H
#define WEIR_UNIT_REGEX_ORACLE_H

#include <locale.h>
#include <regex.h>
#include <stdio.h>

#include "lib/base/buffer.h"
#include "lib/regex/regex.h"

/* Others lack the escapes, and have other classes beyond ASCII. */
INLINE bool
has_oracle(void)
{
#ifdef __GLIBC__
	return setlocale(LC_CTYPE, "C.UTF-8") != NULL;
#else
	return false;
#endif
}

/*
 * Whether all our ways to match agree with each other, and with `theirs` unless
 * it is NULL. The subjects are padded, and each ends in a NUL.
 */
INLINE bool
all_agree(const struct regex *ours, const regex_t *theirs,
    const struct text *subjects, size_t count)
{
	struct matcher *const roomy = matcher_new(ours, 1 << 16);
	struct matcher *const cramped = matcher_new(ours, 0);
	struct text ascii[MAX_SUBJECTS];
	unsigned char wanted[MAX_SUBJECTS], got[MAX_SUBJECTS];
	size_t ascii_count = 0;
	bool agreed = true;

	for (size_t i = 0; agreed && i < count; i++) {
		const enum match match = match_text(cramped, subjects[i]);

		if (theirs != NULL && match != MATCH_UNKNOWN &&
		    (regexec(theirs, subjects[i].data, 0, NULL, 0) == 0) !=
			(match == MATCH_YES)) {
			printf("regexec differs on \"%s\"\n", subjects[i].data);
			agreed = false;
		}
		if (text_is_ascii(subjects[i])) {
			ascii[ascii_count] = subjects[i];
			wanted[ascii_count++] = (unsigned char)match;
		}
	}
	/* The second time, the edges are there for the quick walk. */
	for (int pass = 0; pass < 2 && ascii_count > 0; pass++) {
		match_ascii(roomy, ascii, ascii_count, got);
		agreed &= memcmp(got, wanted, ascii_count) == 0;
	}
	matcher_free(roomy);
	matcher_free(cramped);
	return agreed;
}

#endif
