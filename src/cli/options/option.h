/*
 * Describes a tool and its options, for getopt_long, --help and completion.
 * Strings from the command line are stored without being copied.
 */
#ifndef WEIR_OPTIONS_OPTION_H
#define WEIR_OPTIONS_OPTION_H

#include "lib/value/missing.h"

#define MAX_OPTIONS 96
#define MAX_PICKS 32
#define MAX_SHARED 4

/*
 * The kind of an option's value, or of an operand. Each comment starts with the
 * member of option_spec's union that receives the value. Completion takes
 * ARG_COLUMNS and all later kinds to name columns, so the order matters.
 */
enum argument_kind {
	ARG_NONE,       /* flag */
	ARG_COUNT,      /* count, from `min` to `max` */
	ARG_SIZE,       /* count, likewise; K, M and G are allowed */
	ARG_CHOICE,     /* count: one plus the index in `choices` */
	ARG_PICKS,      /* picks: a comma-separated list of `choices` */
	ARG_CHARACTER,  /* character */
	ARG_WORDS,      /* words: the option may be repeated */
	ARG_NUMBER,     /* text */
	ARG_TEXT,       /* text; `choices` are suggestions */
	ARG_FILE,       /* text */
	ARG_CALL,       /* call, each time; `choices` are suggestions */
	ARG_COLUMNS,    /* text; `choices` may follow a column and a colon */
	ARG_MEMBERSHIP, /* call: COLUMN=FILE */
	ARG_COMPARISON, /* call: two columns and an operator */
	ARG_EXPRESSION, /* call */
	ARG_CONDITION,  /* only operands have the last three kinds */
	ARG_AGGREGATES,
	ARG_FORMULA /* NAME=EXPRESSION */
};

struct picks {
	size_t items[MAX_PICKS], count; /* indexes into `choices` */
};

struct option_spec {
	char letter; /* or NUL */
	const char *name, *value_name, *help;
	enum argument_kind kind;
	union {
		bool *flag;
		size_t *count;
		char *character;
		const char **text;
		struct words *words;
		struct picks *picks;
		void (*call)(const char *value);
	};
	const char *const *choices; /* ends with NULL */
	size_t min, max;
	bool *bare; /* makes the value optional; set if it is left out */
};

struct command {
	const char *name, *summary, *example, *operands; /* for --help */
	const char *notes; /* more lines for --help, or NULL */

	/* Each table ends with a zeroed row. Any table may be NULL. */
	const struct option_spec *options, *shared_options[MAX_SHARED];

	/* For completion: the operand before the files, and its `choices`. */
	enum argument_kind operand_kind;
	const char *const *operand_choices;

	/* If set, sees each operand in order, and returns true to take it. */
	bool (*take_operand)(const char *operand);

	bool accepts_empty_input; /* empty input is no rows, not an error */
};

INLINE bool
needs_value(const struct option_spec *o)
{
	return o->kind != ARG_NONE && o->bare == NULL;
}

/*
 * Parses and stores `value`, or dies with a usage error. `value` is NULL for a
 * flag, and for an optional value that is left out.
 */
void apply_option(const struct option_spec *o, const char *value);

/* Returns true if `word` is in `choices`, which may be NULL. */
bool is_choice(const char *const *choices, const char *word);

void add_word(struct words *words, const char *word);

/*
 * For a tool that takes conditions or expressions as well as files. Returns
 * true if `operand` has none of `operator_bytes`, or starts with "/" or "./".
 */
bool is_file_operand(const char *operand, const char *operator_bytes);

#endif
