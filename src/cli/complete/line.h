/* A shell's command line, as far as completion needs it. Nothing is run. */
#ifndef WEIR_COMPLETE_LINE_H
#define WEIR_COMPLETE_LINE_H

#include "lib/base/buffer.h"

enum role {
	ROLE_COMMAND,
	ROLE_ARGUMENT,
	ROLE_INPUT, /* after < */
	ROLE_OTHER  /* after any other redirection */
};

struct word {
	struct buffer text; /* less its quoting */
	enum role role;
	size_t stage;
};

INLINE bool
may_be_input(const struct word *word)
{
	return word->role == ROLE_ARGUMENT || word->role == ROLE_INPUT;
}

/* The pipeline that holds the cursor, up to the end of the cursor's stage. */
struct line {
	struct word *words;
	size_t count, capacity;
	size_t current; /* this word is cut at the cursor */
	char quote;     /* the one that is open there, or NUL */
	bool escaping;  /* a backslash there waits for its character */
};

/* Takes the text on each side of the cursor. */
void line_split(struct line *, const char *before, const char *after);

/* Appends text so that, typed at the cursor, bash would take it as it is. */
void line_add_escaped(struct buffer *, const struct line *, struct text);

#endif
