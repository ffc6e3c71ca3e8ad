/* A tool's command line: one table for getopt_long, --help and completion. */
#ifndef WEIR_CLI_COMMAND_H
#define WEIR_CLI_COMMAND_H

#include "value/missing.h"

#define MOST_OPTIONS 48
#define MOST_PICKS 32

/* What an option's value or an operand is. */
enum value_kind {
	VALUE_NONE,       /* flag */
	VALUE_COUNT,      /* count, from `least` to `most` */
	VALUE_SIZE,       /* count, likewise; K, M and G are allowed */
	VALUE_CHOICE,     /* count: one plus its place in `choices` */
	VALUE_PICKS,      /* picks: a list of `choices` */
	VALUE_CHARACTER,  /* character */
	VALUE_WORDS,      /* words: may be given again */
	VALUE_NUMBER,     /* text */
	VALUE_TEXT,       /* text; `choices` are suggestions */
	VALUE_FILE,       /* text */
	VALUE_COLUMNS,    /* text; `choices` may follow a column and a colon */
	VALUE_MEMBERSHIP, /* call: COLUMN=FILE */
	VALUE_COMPARISON, /* call: two columns and an operator */
	VALUE_CONDITION,  /* the rest are for operands alone */
	VALUE_AGGREGATES,
	VALUE_EXPRESSION
};

struct picks {
	size_t items[MOST_PICKS], count;
};

struct option_spec {
	char letter; /* or NUL */
	const char *name, *value_name, *help;
	enum value_kind kind;
	union {
		bool *flag;
		size_t *count;
		char *character;
		const char **text;
		struct words *words;
		struct picks *picks;
		void (*call)(const char *);
	};
	const char *const *choices; /* ends with NULL */
	size_t least, most;
};

struct command {
	const char *name, *summary, *example, *operands;
	const char *notes; /* lines for the help, or NULL */

	/* Each table ends with a zeroed row. Either may be NULL. */
	const struct option_spec *options, *shared_options;

	/* What comes before the files, and the words that go with it. */
	enum value_kind operand_kind;
	const char *const *operand_choices;

	/* If set, sees each operand in turn, and says whether it took it. */
	bool (*take_operand)(const char *);
};

extern const struct option_spec common_options[], metric_options[];

/* Fills `all` with the command's options, its own first; returns how many. */
size_t command_options(const struct command *, const struct option_spec **all);

void apply_option(
    const struct command *, const struct option_spec *, const char *value);

/* Applies the options, opens the output, and returns the other operands. */
struct words parse_command(const struct command *, int argc, char **argv);

/* Removes the first operand; `what` is for the message if there is none. */
const char *take_first(struct words *, const char *what);

/* For tools whose operands mix with files: whether a later one is a file. */
bool is_file_operand(const char *, const char *operator_bytes);

void usage_if(bool wrong, const char *why);

_Noreturn void print_help(const struct command *);
_Noreturn void print_version(const struct command *);
_Noreturn void print_completions(const struct command *, int argc, char **argv);

#endif
