/*
 * POSIX extended regular expressions on UTF-8, independent of the C library and
 * its locales. A pattern is compiled to a Thompson program and run as a lazy
 * DFA, in time linear in the subject. Only back-references need backtracking. A
 * match may lie anywhere in the subject.
 */
#ifndef WEIR_REGEX_REGEX_H
#define WEIR_REGEX_REGEX_H

#include "lib/base/text.h"

/* A compiled pattern, which threads may share. */
struct regex;

/* One thread's lazy DFA for a regex. The regex must outlive the matcher. */
struct matcher;

enum match {
	MATCH_NO,
	MATCH_YES,
	MATCH_UNKNOWN /* back-references took too many tries */
};

/* For a bad pattern, returns NULL and points *why at a static message. */
struct regex *regex_compile(
    struct text pattern, bool ignore_case, const char **why);
void regex_free(struct regex *regex);

/* True for a pattern like [\d], which means a backslash or d, not a digit. */
bool regex_has_escape_in_brackets(const struct regex *regex);

/* The matcher flushes its DFA states when they fill about cache_size bytes. */
struct matcher *matcher_new(const struct regex *regex, size_t cache_size);
void matcher_free(struct matcher *matcher);

/* A NUL, or a byte that is not UTF-8, counts as U+FFFD. */
enum match match_text(struct matcher *matcher, struct text subject);

#define MAX_SUBJECTS 256

/*
 * A faster match_text for up to MAX_SUBJECTS subjects, which must be ASCII and
 * padded. Stores an enum match in results[i] for each subjects[i].
 */
void match_ascii(struct matcher *matcher, const struct text *subjects,
    size_t count, unsigned char *results);

#endif
