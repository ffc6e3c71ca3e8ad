/*
 * POSIX extended regular expressions on UTF-8, with no help from the C library
 * or its locales. Back-references aside, time is linear in the subject.
 */
#ifndef WEIR_REGEX_REGEX_H
#define WEIR_REGEX_REGEX_H

#include "lib/base/text.h"

/* A compiled pattern, which threads may share. */
struct regex;

/* One thread's automaton for a pattern, built as subjects call for it. */
struct matcher;

enum match {
	MATCH_NO,
	MATCH_YES,
	MATCH_UNKNOWN /* back-references took too many tries */
};

/* For a bad pattern, returns NULL and says why. */
struct regex *regex_compile(struct text, bool ignore_case, const char **why);
void regex_free(struct regex *);

/* Whether it has the likes of [\d], which is a backslash or a d. */
bool regex_has_escape_in_brackets(const struct regex *);

/* Its states take about `cache_size` bytes at most; then it starts afresh. */
struct matcher *matcher_new(const struct regex *, size_t cache_size);
void matcher_free(struct matcher *);

/* A NUL, or a byte that is not UTF-8, counts as U+FFFD. */
enum match match_text(struct matcher *, struct text);

#define MAX_SUBJECTS 256

/* Quicker, for padded ASCII subjects. Each result is an enum match. */
void match_ascii(struct matcher *, const struct text *subjects, size_t count,
    unsigned char *results);

#endif
