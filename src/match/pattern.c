#include <errno.h>
#include <locale.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "match/pattern.h"

#define REPLACEMENT 0xfffd

static void
use_utf8(void)
{
	static const char *const locales[] = { "C.UTF-8", "en_US.UTF-8",
		"UTF-8" };
	static bool done;

	for (size_t i = 0; !done && i < LENGTH(locales); i++)
		done = setlocale(LC_CTYPE, locales[i]) != NULL;
	if (!done)
		die("regular expressions need a UTF-8 locale; install C.UTF-8");
}

static void
add_point(struct buffer *out, uint32_t point)
{
	out->len += utf8_put(buffer_room(out, UTF8_MAX), point);
}

static void
move_point(struct buffer *out, struct text *text)
{
	if (text->len > 0)
		add_point(out, utf8_take(text));
}

/* Moves a [:class:], [.symbol.] or [=class=] whole, if one is next. */
static bool
move_class(struct buffer *out, struct text *text)
{
	if (text->len < 2 || text->data[0] != '[' ||
	    !text_has(text_of(":.="), text->data[1]))
		return false;
	size_t len = 4;

	while (len < text->len &&
	    (text->data[len - 1] != ']' ||
		text->data[len - 2] != text->data[1]))
		len++;
	len = MIN(len, text->len);
	buffer_add(out, text_head(*text, len));
	*text = text_after(*text, len);
	return true;
}

/* glibc refuses a range that leaves ASCII, so spell out what it holds. */
static void
move_member(struct buffer *out, struct text *text)
{
	const uint32_t first = utf8_take(text);

	add_point(out, first);
	if (text->len < 2 || text->data[0] != '-' || text->data[1] == ']')
		return;
	*text = text_after(*text, 1);
	const uint32_t last = utf8_take(text);

	if (last < first)
		die_usage(
		    "a range in the regular expression runs backward; ranges "
		    "go by code point");
	if (first < 0x80) {
		buffer_add_byte(out, '-');
		add_point(out, MIN(last, 0x7f));
	}
	for (uint32_t point = MAX(first + 1, 0x80); point <= last; point++)
		if (point < 0xd800 || point > 0xdfff)
			add_point(out, point);
}

static void
expand_ranges(struct buffer *out, struct text text)
{
	while (text.len > 0) {
		const char c = text.data[0];

		move_point(out, &text);
		if (c == '\\')
			move_point(out, &text);
		if (c != '[')
			continue;
		if (text_starts(text, "^"))
			move_point(out, &text);
		for (bool first = true;
		     text.len > 0 && (first || text.data[0] != ']');
		     first = false)
			if (!move_class(out, &text))
				move_member(out, &text);
	}
}

struct pattern *
pattern_compile(struct text text, bool ignore_case)
{
	struct pattern *const pattern = allocate(1, sizeof(*pattern));
	char why[128];

	use_utf8();
	expand_ranges(&pattern->subject, text);
	const int error =
	    regcomp(&pattern->regex, buffer_string(&pattern->subject),
		REG_EXTENDED | REG_NOSUB | (ignore_case ? REG_ICASE : 0));

	if (error != 0) {
		regerror(error, &pattern->regex, why, sizeof(why));
		die_usage("cannot use the regular expression \"%s\": %s",
		    SHOW(text), why);
	}
	return pattern;
}

bool
pattern_matches(struct pattern *pattern, struct text text)
{
	struct buffer *const subject = &pattern->subject;

	/* regexec would stop at a NUL, and match no raw byte even with a dot.
	 */
	subject->len = 0;
	if (utf8_is_valid(text) && !text_has(text, '\0'))
		buffer_add(subject, text);
	else
		while (text.len > 0) {
			const uint32_t point = utf8_take(&text);

			add_point(subject,
			    point == 0 || point >= RAW_BYTE ? REPLACEMENT :
							      point);
		}
	const char *const string = buffer_string(subject);

	/* glibc reports a failed allocation as no match; only errno tells. */
	errno = 0;
	const int error = regexec(&pattern->regex, string, 0, NULL, 0);

	if (error != 0 && (error != REG_NOMATCH || errno == ENOMEM))
		die("out of memory in a regular expression; simplify it");
	return error == 0;
}
