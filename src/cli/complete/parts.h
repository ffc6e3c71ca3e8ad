/* A shell's command line, as far as completion needs it. Nothing is run. */
#ifndef WEIR_COMPLETE_PARTS_H
#define WEIR_COMPLETE_PARTS_H

#include "cli/options/option.h"
#include "lib/base/keyset.h"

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

/* What the cursor is on, by the tool's options. */

struct cursor_position {
	const struct option_spec *option; /* whose value it is, or NULL */
	const char *value;
	bool on_option; /* on its name, so the two above mean nothing */
	size_t operands_before;
};

/*
 * Also applies the options that say how to read a table, and gives the values
 * of all options WORD_OTHER, so that they are not taken for input.
 */
struct cursor_position find_position(const struct command *, struct line *);

/*
 * The files that completion may read. They are regular ones alone: reading a
 * FIFO would take its data, or hang.
 */

#define MAX_NEARBY 16

bool is_regular_file(const char *path);

/*
 * The file that a word of the command line names, or NULL. A leading ~ or $NAME
 * is expanded, and a glob stands for its first match.
 */
const char *named_file(const char *word);

/* Counts the names that could finish a word; a sole file goes in *path. */
size_t count_path_matches(const char *word, const char **path);

/* The newest .csv files in the current folder; returns how many. */
size_t nearby_tables(const char *paths[MAX_NEARBY]);

/* The words that may finish an option's value or an operand. */

struct offers {
	struct text typed;
	const struct keyset *(*columns)(void);

	struct buffer lines; /* each a whole word, perhaps a tab and its help */
	size_t count, columns_fitting;
	bool open;  /* the word may go on, so no space should follow */
	bool files; /* if there are no lines, a file's name is wanted */
};

/* Offers `word` for the end of the typed text that `item` is, if it fits. */
void offer(
    struct offers *, struct text item, struct text word, const char *help);

/* `value` is the end of the typed text. */
void offer_values(struct offers *, struct text value, enum argument_kind,
    const char *const *choices);

/* The column names of a file, for completion. */

/* Takes a regular file. One that cannot be read as a table adds nothing. */
void add_column_names(struct keyset *, const char *path);

/* bash quotes nothing itself, and replaces only the last part of a word. */

/* Appends a line for each offer: the text to put in place of `replaced`. */
void add_for_bash(struct buffer *, const struct offers *, const struct line *,
    struct text replaced);

#endif
