/* A command and its options, described for getopt_long, --help and Tab. */
#ifndef WEIR_OPTIONS_OPTION_H
#define WEIR_OPTIONS_OPTION_H

#include "lib/value/missing.h"

#define MAX_OPTIONS 96
#define MAX_PICKS 32
#define MAX_SHARED 4

/* What an option's value or an operand is. */
enum argument_kind {
	ARG_NONE,       /* flag */
	ARG_COUNT,      /* count, from `min` to `max` */
	ARG_SIZE,       /* count, likewise; K, M and G are allowed */
	ARG_CHOICE,     /* count: one plus its place in `choices` */
	ARG_PICKS,      /* picks: a list of `choices` */
	ARG_CHARACTER,  /* character */
	ARG_WORDS,      /* words: may be given again */
	ARG_NUMBER,     /* text */
	ARG_TEXT,       /* text; `choices` are suggestions */
	ARG_FILE,       /* text */
	ARG_CALL,       /* call, each time; `choices` are suggestions */
	ARG_COLUMNS,    /* text; `choices` may follow a column and a colon */
	ARG_MEMBERSHIP, /* call: COLUMN=FILE */
	ARG_COMPARISON, /* call: two columns and an operator */
	ARG_CONDITION,  /* the rest are for operands alone */
	ARG_AGGREGATES,
	ARG_EXPRESSION
};

struct picks {
	size_t items[MAX_PICKS], count;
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
		void (*call)(const char *);
	};
	const char *const *choices; /* ends with NULL */
	size_t min, max;
	bool *bare; /* makes the value optional; set if it is left out */
};

struct command {
	const char *name, *summary, *example, *operands;
	const char *notes; /* lines for the help, or NULL */

	/* Each table ends with a zeroed row. Any may be NULL. */
	const struct option_spec *options, *shared_options[MAX_SHARED];

	/* What comes before the files, and the words that go with it. */
	enum argument_kind operand_kind;
	const char *const *operand_choices;

	/* If set, sees each operand in turn, and says whether it took it. */
	bool (*take_operand)(const char *);

	bool accepts_empty_input; /* as no rows, rather than as an error */
};

INLINE bool
needs_value(const struct option_spec *o)
{
	return o->kind != ARG_NONE && o->bare == NULL;
}

/* The value is NULL for a flag, or where an optional one is left out. */
void apply_option(const struct option_spec *, const char *value);

/* The choices may be NULL. */
bool is_choice(const char *const *choices, const char *word);

void add_word(struct words *, const char *);

/* For tools whose operands mix with files: whether a later one is a file. */
bool is_file_operand(const char *, const char *operator_bytes);

#endif
