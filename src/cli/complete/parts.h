/*
 * The parts of Tab completion. line.c splits the command line, position.c finds
 * what the cursor is on, and offers.c lists the "offers": the words that could
 * complete the word at the cursor. files.c and names.c find column names, and
 * bash.c adapts the offers to bash.
 *
 * Nothing on the command line is run. The process exits after one answer, so
 * most memory is never freed.
 */
#ifndef WEIR_COMPLETE_PARTS_H
#define WEIR_COMPLETE_PARTS_H

#include "cli/options/option.h"
#include "lib/base/keyset.h"

enum word_kind {
	WORD_COMMAND,
	WORD_ARGUMENT,
	WORD_INPUT, /* after < */
	WORD_OTHER  /* after another redirection, or an option's value */
};

struct shell_word {
	struct buffer text; /* with the quoting removed */
	enum word_kind kind;
	size_t stage; /* the position of the word's command in the pipeline */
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
	size_t current; /* the word at the cursor, which is cut there */
	char quote;     /* the quote that is open at the cursor, or NUL */
	bool escaping;  /* the cursor follows an escaping backslash */
};

/* Fills *line from the text on each side of the cursor. */
void line_split(struct line *line, const char *before, const char *after);

/* Appends `text`, escaped so that bash takes it literally at the cursor. */
void line_add_escaped(
    struct buffer *out, const struct line *line, struct text text);

/* What the word at the cursor means to the tool. */
struct cursor_position {
	const struct option_spec *option; /* the value's option, or NULL */
	const char *value; /* the part of the word that is the value */
	bool on_option;    /* on an option's name; ignore the fields above */
	size_t operands_before;
};

/*
 * Finds the position. Also applies the options that say how to read a table,
 * and marks option values as WORD_OTHER so that they are not taken for input.
 */
struct cursor_position find_position(
    const struct command *command, struct line *line);

/* Completion reads only regular files: a FIFO would lose its data, or hang. */
bool is_regular_file(const char *path);

/*
 * Returns the regular file that `word` names, or NULL. A leading ~ or $NAME is
 * expanded, and a glob stands for its first match.
 */
const char *named_file(const char *word);

/*
 * Counts the paths that start with `word`. Sets *path to the match if there is
 * just one and it is a regular file, and otherwise to NULL.
 */
size_t count_path_matches(const char *word, const char **path);

#define MAX_NEARBY 16

/* Lists the newest .csv files in the current folder, and returns how many. */
size_t nearby_tables(const char *paths[MAX_NEARBY]);

/* The words that could complete the word at the cursor. */
struct offers {
	struct text typed; /* that word up to the cursor, followed by a NUL */
	const struct keyset *(*columns)(void); /* returns the column names */

	struct buffer lines; /* a line for each offer: WORD[<tab>HELP] */
	size_t count, columns_fitting;
	bool open;  /* the word may go on, so no space should follow */
	bool files; /* with no offers, the shell should complete a file */
};

/*
 * Offers `word` in place of `item`, if `word` starts with `item`. `item` must
 * be a suffix of offers->typed.
 */
void offer(struct offers *offers, struct text item, struct text word,
    const char *help);

/* Offers the completions of `value`, which is a suffix of offers->typed. */
void offer_values(struct offers *offers, struct text value,
    enum argument_kind kind, const char *const *choices);

/* Adds the column names of a regular file, if it can be read as a table. */
void add_column_names(struct keyset *names, const char *path);

/*
 * Appends a line for each offer, with the text to put in place of `replaced`.
 * bash quotes nothing itself, and replaces only the last part of a word.
 */
void add_for_bash(struct buffer *out, const struct offers *offers,
    const struct line *line, struct text replaced);

#endif
