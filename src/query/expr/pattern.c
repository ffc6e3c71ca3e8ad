/* Compiles a user's regular expression, and implements ~ and !~. */

#include "query/expr/pattern.h"
#include "lib/base/memory.h"
#include "lib/base/utf8.h"
#include "query/expr/builtins.h"

/* csvfilter(1) states these sizes. */
#define PATTERN_CACHE ((size_t)8 << 20)
#define MIN_PATTERN_CACHE ((size_t)32 << 10)

const struct regex *
pattern_compile(struct text *pattern, bool ignore_case)
{
	struct buffer guarded = { 0 }, normal = { 0 };
	const char *why;

	/* The brackets keep the pattern's outer spaces from being trimmed. */
	buffer_printf(&guarded, "(%.*s)", (int)pattern->len, pattern->data);
	add_normal(&normal, buffer_text(&guarded), SAME_TEXT);
	buffer_free(&guarded);
	*pattern = (struct text){ normal.data + 1, normal.len - 2 };
	const struct regex *const regex =
	    regex_compile(*pattern, ignore_case, &why);

	if (regex == NULL)
		die_usage("cannot use the regular expression \"%s\": %s",
		    SHOW(*pattern), why);
	return regex;
}

size_t
pattern_cache_size(size_t count)
{
	return MAX(MIN_PATTERN_CACHE, PATTERN_CACHE / MAX(count, 1));
}

static struct matcher *
matcher_for(const struct call *call)
{
	struct frame *const frame = call->frame;
	const struct program *const program = frame->program;

	if (frame->matchers == NULL)
		frame->matchers =
		    allocate(program->count, sizeof(struct matcher *));
	struct matcher **const matcher =
	    &frame->matchers[call->node - program->nodes];

	if (*matcher == NULL)
		*matcher = matcher_new(call->node->setting.regex,
		    pattern_cache_size(program->pattern_count));
	return *matcher;
}

/* The variant is the outcome that counts as true. */
struct value
each_match(struct call *call, const struct value *v)
{
	call->frame->text.len = 0;
	const struct text text =
	    add_normal(&call->frame->text, v->text, SAME_TEXT);

	if (call->node->setting.beyond_ascii && !utf8_is_valid(text))
		return call_refuse(call, "has text that " NOT_UTF8_TO_MATCH);
	const enum match outcome = match_text(matcher_for(call), text);

	if (outcome == MATCH_UNKNOWN)
		return call_refuse(call, TOO_MANY_TRIES);
	return value_of_count(outcome == call->node->function->variant);
}
