/* A small lexer for shell command lines, which may be incomplete. */

#include "cli/complete/parts.h"
#include "lib/base/memory.h"

#define WORD_ENDS " \t\n;&|<>()"

struct lexer {
	struct line *line;
	const char *at, *cursor;
	enum word_kind kind; /* of the next word */
	size_t stage;
	bool has_command; /* the stage's command word has been seen */
};

/*
 * Returns the length of the balanced (...) that starts at lexer->at. Returns 0
 * if there is none, or if the cursor is inside it.
 */
static size_t
parenthesis_length(const struct lexer *lexer)
{
	size_t len = 0, depth = 0;

	do {
		if (lexer->at[len] == '\0')
			return 0;
		depth += lexer->at[len] == '(';
		depth -= lexer->at[len] == ')' && depth > 0;
		len++;
	} while (depth > 0);
	return *lexer->at == '(' &&
		(lexer->cursor <= lexer->at ||
		    lexer->cursor >= lexer->at + len) ?
	    len :
	    0;
}

static struct shell_word *
start_word(struct lexer *lexer)
{
	struct line *const line = lexer->line;

	ENLARGE(line->words, line->capacity, line->count + 1);
	struct shell_word *const word = &line->words[line->count++];

	word->text.len = 0;
	word->stage = lexer->stage;
	word->kind = lexer->kind == WORD_ARGUMENT && !lexer->has_command ?
	    WORD_COMMAND :
	    lexer->kind;
	lexer->has_command |= word->kind == WORD_COMMAND;
	lexer->kind = WORD_ARGUMENT;
	return word;
}

/*
 * Reads one word and removes its quoting. A (...), as in $(date), is copied
 * verbatim. The word at the cursor is cut there.
 */
static void
take_word(struct lexer *lexer)
{
	struct line *const line = lexer->line;
	struct buffer *const text = &start_word(lexer)->text;
	size_t typed = NONE, verbatim = 0;
	bool escaping = false;

	for (char quote = '\0';; lexer->at++) {
		const char c = *lexer->at;

		if (lexer->at == lexer->cursor) {
			line->current = line->count - 1;
			line->quote = quote;
			line->escaping = escaping;
			typed = text->len;
			/* An unclosed quote must not swallow later words. */
			if (!is_one_of(quote, lexer->at))
				quote = '\0';
			escaping = false;
		}
		if (verbatim == 0 && quote == '\0' && !escaping)
			verbatim = parenthesis_length(lexer);
		if (c == '\0' ||
		    (verbatim == 0 && quote == '\0' && !escaping &&
			is_one_of(c, WORD_ENDS)))
			break;
		if (verbatim > 0 || escaping) {
			if (c != '\n')
				buffer_add_byte(text, c);
			verbatim -= verbatim > 0;
			escaping = false;
		} else if (c == '\\' && quote != '\'')
			escaping = true;
		else if (c == quote)
			quote = '\0';
		else if (quote == '\0' && is_one_of(c, "'\""))
			quote = c;
		else
			buffer_add_byte(text, c);
	}
	text->len = MIN(text->len, typed);
}

/*
 * Reads a blank, a redirection or a command separator, and forgets any pipeline
 * that ends before the cursor. Returns false at the end of the cursor's stage.
 */
static bool
take_operator(struct lexer *lexer)
{
	const char *const start = lexer->at;
	const bool piped = lexer->stage > 0 && !lexer->has_command;

	if (is_one_of(*start, "<>")) {
		lexer->at += 1 + strspn(start + 1, "<>&|");
		lexer->kind = *start == '<' && lexer->at == start + 1 ?
		    WORD_INPUT :
		    WORD_OTHER;
		return true;
	}
	lexer->at++;
	if (is_one_of(*start, " \t") || (*start == '\n' && piped))
		return true;
	if (*start == '|' && !piped)
		lexer->stage++;
	else
		lexer->stage = 0;
	lexer->has_command = false;
	if (lexer->line->current != NONE)
		return false;
	if (lexer->stage == 0)
		lexer->line->count = 0;
	return true;
}

void
line_split(struct line *line, const char *before, const char *after)
{
	struct buffer all = { 0 };

	buffer_printf(&all, "%s%s", before, after);
	struct lexer lexer = { .line = line,
		.at = all.data,
		.cursor = all.data + strlen(before),
		.kind = WORD_ARGUMENT };

	*line = (struct line){ .current = NONE };
	for (bool more = true; more;) {
		const size_t digits = strspn(lexer.at, "0123456789");

		/* The 2 of 2>log is not a word. */
		if (is_one_of(lexer.at[digits], "<>") &&
		    (line->current != NONE || lexer.at + digits < lexer.cursor))
			lexer.at += digits;
		if (line->current == NONE && lexer.at >= lexer.cursor)
			lexer.cursor = lexer.at;
		else if (*lexer.at == '\0')
			break;
		else if (is_one_of(*lexer.at, WORD_ENDS) &&
		    parenthesis_length(&lexer) == 0) {
			more = take_operator(&lexer);
			continue;
		}
		take_word(&lexer);
	}
	buffer_free(&all);
}

void
line_add_escaped(struct buffer *out, const struct line *line, struct text text)
{
	const char quote = line->quote;
	const char *special = " \t!\"#$&'()*;<>?[\\]^`{|}~";

	if (quote != '\0')
		special = quote == '\'' ? "'" : "\"$`\\!";
	for (size_t i = 0; i < text.len; i++) {
		const char c = text.data[i];

		if (!is_one_of(c, special))
			buffer_add_byte(out, c);
		else if (quote == '\0' || !is_one_of(c, "'!"))
			buffer_printf(out, "\\%c", c);
		else
			/* A backslash works only outside these quotes. */
			buffer_printf(out, "%c\\%c%c", quote, c, quote);
	}
}
