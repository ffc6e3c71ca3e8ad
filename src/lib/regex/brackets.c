/* Parses bracket expressions, such as [^a-z[:digit:]]. */

#include "lib/regex/class_data.h"
#include "lib/regex/program.h"

#define UNCLOSED "a [ is not closed; write \\[ for the sign itself"
#define BAD_RANGE "a - stands outside a range; put it last in the brackets"

static const struct {
	const char *name;
	unsigned classes;
} class_names[] = {
	{ "alnum", CLASS_ALPHA | CLASS_DIGIT },
	{ "alpha", CLASS_ALPHA },
	{ "blank", CLASS_BLANK },
	{ "cntrl", CLASS_CNTRL },
	{ "digit", CLASS_DIGIT },
	{ "graph", CLASS_GRAPH },
	{ "lower", CLASS_LOWER },
	{ "print", CLASS_PRINT },
	{ "punct", CLASS_PUNCT },
	{ "space", CLASS_SPACE },
	{ "upper", CLASS_UPPER },
	{ "xdigit", CLASS_XDIGIT },
};

/* One character, or a class such as [:digit:] if `classes` is not 0. */
struct member {
	uint32_t point;
	unsigned classes;
};

static const char *
take_member(struct text *rest, struct member *member)
{
	*member = (struct member){ 0 };
	if (rest->len == 0)
		return UNCLOSED;
	if (rest->len < 2 || rest->data[0] != '[' ||
	    !text_has(text_of(":.="), rest->data[1])) {
		member->point = utf8_take(rest);
		return NULL;
	}
	const char closing[] = { rest->data[1], ']', '\0' };
	struct text name = { rest->data + 2, 0 };

	for (*rest = text_after(*rest, 2); !text_take(rest, closing);
	     *rest = text_after(*rest, 1), name.len++)
		if (rest->len == 0)
			return UNCLOSED;
	if (closing[0] != ':') {
		if (name.len > 0)
			member->point = utf8_take(&name);
		return member->point != 0 && name.len == 0 ?
		    NULL :
		    "[. .] and [= =] take one character";
	}
	for (size_t i = 0; i < LENGTH(class_names); i++)
		if (text_is(name, class_names[i].name))
			member->classes = class_names[i].classes;
	return member->classes != 0 ?
	    NULL :
	    "the classes are alnum, alpha, blank, cntrl, digit, graph, lower, print, punct, space, upper and xdigit";
}

static bool
at_range(struct text rest)
{
	return rest.len > 1 && rest.data[0] == '-' && rest.data[1] != ']';
}

/* Parses a member or range. Classes go to *classes, and characters to *set. */
static const char *
take_item(struct text *rest, struct charset *set, unsigned *classes)
{
	struct member first, last;
	const char *why = take_member(rest, &first);

	if (why != NULL)
		return why;
	last = first;
	if (at_range(*rest)) {
		*rest = text_after(*rest, 1);
		if ((why = take_member(rest, &last)) != NULL)
			return why;
		if (first.classes != 0 || last.classes != 0)
			return BAD_RANGE;
		if (last.point < first.point)
			return "a range runs backward; ranges go by code point";
		/* Allow [а-я-ё]: its second - can only be a hyphen. */
		if (at_range(*rest) && last.point < 0x80)
			return BAD_RANGE;
	}
	*classes |= first.classes;
	if (first.classes == 0)
		charset_add(set, first.point, last.point);
	return NULL;
}

const char *
parse_brackets(struct regex *regex, struct text *rest, struct charset *set)
{
	unsigned classes = 0;
	bool doubled = false; /* a backslash here is the second of a pair */

	set->negated = text_take(rest, "^");
	do {
		const bool backslash = text_starts(*rest, "\\");
		const char *const why = take_item(rest, set, &classes);

		if (why != NULL)
			return why;
		if (backslash && !doubled && rest->len > 0 &&
		    text_has(text_of("dDwWsStn"), rest->data[0]))
			regex->escape_in_brackets = true;
		doubled = backslash && !doubled;
	} while (!text_take(rest, "]"));
	if (regex->ignore_case && (classes & (CLASS_UPPER | CLASS_LOWER)) != 0)
		classes |= CLASS_ALPHA;
	if (classes != 0)
		charset_add_classes(set, classes);
	return NULL;
}
