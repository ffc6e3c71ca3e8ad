/* The functions of text. They count characters, and an invalid byte is one. */

#include "lib/base/utf8.h"
#include "query/expr/builtins.h"

#define MAX_POSITION INT64_C(1000000000000000)
#define POSITION "a place, which is a whole number from 1"

static struct buffer *
start_text(struct call *call)
{
	call->frame->text.len = 0;
	return &call->frame->text;
}

static bool
is_too_long(const struct call *call)
{
	return call->frame->text.len >
	    call->frame->program->table->options->max_row;
}

static struct value
end_text(struct call *call)
{
	if (is_too_long(call))
		return call_refuse(
		    call, "is longer than a row may be; raise --max-row");
	return value_of_text(
	    arena_keep(&call->frame->arena, buffer_text(&call->frame->text)));
}

struct value
each_concat(struct call *call, const struct value *v)
{
	struct buffer *const out = start_text(call);

	for (size_t i = 0; i < call->argument_count; i++)
		buffer_add(out, v[i].text);
	return end_text(call);
}

struct value
each_upper(struct call *call, const struct value *v)
{
	add_upper(start_text(call), v->text);
	return end_text(call);
}

struct value
each_lower(struct call *call, const struct value *v)
{
	add_lower(start_text(call), v->text);
	return end_text(call);
}

struct value
each_trim(struct call *call, const struct value *v)
{
	(void)call;
	return value_of_text(trim_spaces(v->text));
}

/* Removes up to `max` characters from *text, and returns how many. */
static int64_t
skip_characters(struct text *text, int64_t max)
{
	int64_t count = 0;

	for (; count < max && text->len > 0; count++)
		if ((text->data[0] & 0x80) == 0)
			*text = text_after(*text, 1);
		else
			utf8_take(text);
	return count;
}

struct value
each_length(struct call *call, const struct value *v)
{
	struct text text = v->text;

	(void)call;
	return value_of_count((uint64_t)skip_characters(&text, MAX_POSITION));
}

struct value
each_substr(struct call *call, const struct value *v)
{
	struct text rest = v[0].text;
	int64_t from, count = MAX_POSITION;

	if (!call_whole(call, v[1].number, 1, MAX_POSITION, POSITION, &from) ||
	    (call->argument_count > 2 &&
		!call_whole(call, v[2].number, 0, MAX_POSITION,
		    "a length, which is a whole number from 0", &count)))
		return NO_VALUE;
	skip_characters(&rest, from - 1);
	const char *const start = rest.data;

	skip_characters(&rest, count);
	return value_of_text(text_between(start, rest.data));
}

/*
 * Removes the first part and its separator from *rest. If there is no
 * separator, sets *part to all of *rest and returns false.
 */
static bool
take_part(struct text *rest, struct text separator, struct text *part)
{
	const char *const end = rest->data + rest->len;

	*part = *rest;
	for (const char *at = rest->data; separator.len > 0 &&
	     (at = memchr(at, separator.data[0], (size_t)(end - at))) != NULL &&
	     (size_t)(end - at) >= separator.len;
	     at++)
		if (memcmp(at, separator.data, separator.len) == 0) {
			*part = text_between(rest->data, at);
			*rest = text_between(at + separator.len, end);
			return true;
		}
	return false;
}

struct value
each_replace(struct call *call, const struct value *v)
{
	struct buffer *const out = start_text(call);
	struct text rest = v[0].text, part;

	while (take_part(&rest, v[1].text, &part) && !is_too_long(call)) {
		buffer_add(out, part);
		buffer_add(out, v[2].text);
	}
	buffer_add(out, part);
	return end_text(call);
}

struct value
each_part(struct call *call, const struct value *v)
{
	struct text rest = v[0].text, part;
	int64_t position;

	if (!call_whole(
		call, v[2].number, 1, MAX_POSITION, POSITION, &position))
		return NO_VALUE;
	while (take_part(&rest, v[1].text, &part) && position > 1)
		position--;
	return position == 1 ? value_of_text(part) : NO_VALUE;
}
