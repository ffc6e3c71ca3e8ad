/* A shell's command line, as far as completion needs it. Nothing is run. */
#ifndef WEIR_COMPLETE_LINE_H
#define WEIR_COMPLETE_LINE_H

#include "lib/base/buffer.h"

enum word_kind {
	WORD_COMMAND,
	WORD_ARGUMENT,
	WORD_INPUT, /* after < */
	WORD_OTHER  /* after any other redirection */
};

struct shell_word {
	struct buffer text; /* less its quoting */
	enum word_kind kind;
	size_t stage;
};

INLINE bool
may_be_input(const struct shell_word *word)
{
	return word->kind == WORD_ARGUMENT || word->kind == WORD_INPUT;
}

/* The pipeline that holds the cursor, up to the end of the cursor's stage. */
struct line {
	struct shell_word *words;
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
