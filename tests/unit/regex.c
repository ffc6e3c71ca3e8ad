/* The regular expression matcher: known answers, then regexec's. */

#include "check.h"
#include "lib/base/utf8.h"
#include "regex_oracle.h"

#define PICK(array) ((array)[random_below(LENGTH(array))])

static const struct {
	const char *pattern, *match, *mismatch;
	bool ignore_case;
} known[] = {
	{ "^\\d+$", "123", "d" },
	{ "^\\D\\W\\S$", "a-b", "a_b" },
	{ "\\d", "7", "٧" },
	{ "^\\w+\\s\\w+$", "яма\u2003x_1", "яма-x" },
	{ "a\\tb\\nc", "a\tb\nc", "atbnc" },
	{ "\\bкот\\b", "мой кот!", "котик" },
	{ "\\<a\\B.\\>", "x ab", "xab" },
	{ "^b", "b\na", "a\nb" },
	{ "a$.*", "\na", "a\nb" },
	{ "^[\\d]$", "\\", "1" },
	{ "^[]a-]+$", "]-a", "b" },
	{ "^[а-я-ё]+$", "я-ё", "ѐ" },
	{ "^[[.a.]-c[=x=]]+$", "abcx", "d" },
	{ "a)", "a)", "a" },
	{ "^a{,2}$", "", "aaa" },
	{ "^(ab){2}{2,}$", "abababababab", "ababababab" },
	{ "^a.b$",
	    "a\xff"
	    "b",
	    "a\xff\xfe"
	    "b" },
	{ "^[[:upper:]][[:lower:]]+$", "Éloïse", "éloïse" },
	{ "^[[:alpha:]]+$", "हिंदी漢", "€" },
	{ "^[A-z]$", "_", "{", true },
	{ "^[^a-c]$", "d", "B", true },
	{ "^ΟΔΟΣ$", "οδος", "οδοι", true },
	{ "^[[:upper:]]$", "é", "1", true },
	{ "^(.)\\1$", "яя", "яЯ" },
	{ "^(.)\\1$", "яЯ", "ab", true },
	{ "^(a)?b\\1$", "aba", "b" },
	{ "^(a|b)+\\1$", "abb", "aba" },
	{ "^(a*)*b\\1$", "aaba", "abaa" },
	{ "\\<(\\w+) \\1\\>", "на на", "она на" },
	{ "^(.)(.)(.)(.)(.)(.)(.)(.)(.)(.)\\9\\1$", "012345678980",
	    "012345678990" },
};

static const char *const refused[] = { "(", "[a", "[]", "[[:alpha]", "*a",
	"a|+", "^*", "a{", "a{}", "a{2,1}", "a{32768}",
	"a{99999999999999999999}", "a\\", "\\a", "\\Z", "\\x41", "[b-a]",
	"[a-c-e]", "[[:word:]]", "[[:alpha:]-z]", "[[.ab.]]", "\\1", "(a\\1)",
	"(a)|\\1", "(a{1000}){1000}", "((a{999}){999}){999}" };

static struct regex *
compile(const char *pattern, bool ignore_case)
{
	const char *why;

	return regex_compile(text_of(pattern), ignore_case, &why);
}

static bool
compiles(const char *pattern)
{
	struct regex *const regex = compile(pattern, false);

	if (regex == NULL)
		return false;
	regex_free(regex);
	return true;
}

static enum match
match_once(const char *pattern, bool ignore_case, const char *subject)
{
	struct regex *const regex = compile(pattern, ignore_case);
	struct matcher *const matcher = matcher_new(regex, 4096);
	const enum match match = match_text(matcher, text_of(subject));

	matcher_free(matcher);
	regex_free(regex);
	return match;
}

static void
test_known(void)
{
	for (size_t i = 0; i < LENGTH(known); i++) {
		const char *const pattern = known[i].pattern;
		const bool fold = known[i].ignore_case;

		check(compiles(pattern) &&
			match_once(pattern, fold, known[i].match) ==
			    MATCH_YES &&
			match_once(pattern, fold, known[i].mismatch) ==
			    MATCH_NO,
		    pattern, "", __LINE__);
	}
	for (size_t i = 0; i < LENGTH(refused); i++)
		check(!compiles(refused[i]), "a refusal", refused[i], __LINE__);
}

static void
test_limits(void)
{
	const char *const costly = "^(a+)+(a+)+b\\1\\2c";
	struct buffer text = { 0 };

	buffer_repeat(&text, "(", 1000);
	buffer_repeat(&text, ")", 1000);
	CHECK(compiles(buffer_string(&text)));
	text.len = 0;
	buffer_repeat(&text, "(", 100000);
	CHECK(!compiles(buffer_string(&text)));
	CHECK(compiles("^.{0,32767}$"));

	/* Plain backtracking would take 2^24 tries on the shorter one. */
	text.len = 0;
	buffer_repeat(&text, "a", 2000);
	buffer_add_string(&text, "bxc");
	CHECK(match_once(costly, false, buffer_string(&text)) == MATCH_UNKNOWN);
	CHECK(match_once(costly, false, buffer_string(&text) + 2000 - 24) ==
	    MATCH_NO);
	buffer_free(&text);
}

/* glibc loses assertions in a group that it copies, so those get no repeat. */
static void
add_pattern(struct buffer *out, int depth, bool repeated)
{
	static const char *const atoms[] = { "a", "a", "b", "b", "c", "B", "ab",
		"abc", "/", " ", "é", "Я", ".", "[ab]", "[^a]", "[a-c]", "[éя]",
		"\\w", "\\W", "\\s", "[[:upper:]]", "[^[:alpha:] ]", "\\." };
	static const char *const assertions[] = { "^", "$", "\\b", "\\B", "\\<",
		"\\>" };
	static const char *const repeats[] = { "*", "+", "?", "{2}", "{0,2}",
		"{2,}", "{1,3}", "{0}" };

	for (size_t pieces = random_below(5) + (depth == 0); pieces > 0;
	     pieces--) {
		const size_t choice = random_below(12);
		const bool repeat = choice > 1 && random_below(3) == 0;

		if (choice == 0)
			buffer_add_byte(out, '|');
		else if (choice == 1 && !repeated)
			buffer_add_string(out, PICK(assertions));
		else if (choice < 4 && depth < 2) {
			buffer_add_byte(out, '(');
			add_pattern(out, depth + 1, repeated || repeat);
			buffer_add_byte(out, ')');
		} else
			buffer_add_string(out, PICK(atoms));
		if (repeat)
			buffer_add_string(out, PICK(repeats));
	}
}

static struct text
make_subject(void)
{
	static const char *const parts[] = { "a", "a", "b", "b", "c", "A", "B",
		"abc", "/", " ", "_", ".", "1", "é", "É", "я" };
	const size_t choices = LENGTH(parts) - (random_below(3) > 0 ? 3 : 0);
	struct buffer subject = { 0 };

	if (random_below(4) == 0)
		buffer_repeat(&subject, "-", random_below(90));
	for (size_t len = random_below(12); len > 0; len--)
		buffer_add_string(&subject, parts[random_below(choices)]);
	return (struct text){ buffer_string(&subject), subject.len };
}

static void
test_random(bool oracle)
{
	static struct text subjects[MAX_SUBJECTS];
	struct buffer pattern = { 0 };

	for (size_t i = 0; i < LENGTH(subjects); i++)
		subjects[i] = make_subject();
	for (int round = 0; round < 1500; round++) {
		const bool ignore_case = random_below(4) == 0;
		const size_t first = random_below(LENGTH(subjects) - 40);
		regex_t theirs;

		pattern.len = 0;
		add_pattern(&pattern, 0, false);
		const char *const text = buffer_string(&pattern);
		struct regex *const ours = compile(text, ignore_case);

		if (oracle)
			CHECK(regcomp(&theirs, text,
				  REG_EXTENDED | REG_NOSUB |
				      (ignore_case ? REG_ICASE : 0)) == 0);
		check(ours != NULL &&
			all_agree(ours, oracle ? &theirs : NULL,
			    subjects + first, 40),
		    "agreement", text, __LINE__);
		if (ours != NULL)
			regex_free(ours);
		if (oracle)
			regfree(&theirs);
	}
	buffer_free(&pattern);
}

/* Later versions of Unicode have changed nothing in these blocks. */
static void
test_classes(void)
{
	static const char *const patterns[] = { "[[:alnum:]]", "[[:alpha:]]",
		"[[:blank:]]", "[[:cntrl:]]", "[[:digit:]]", "[[:graph:]]",
		"[[:lower:]]", "[[:print:]]", "[[:punct:]]", "[[:space:]]",
		"[[:upper:]]", "[[:xdigit:]]", "[sikµÿǆσя]" };
	static const uint32_t blocks[][2] = { { 1, 0x24f }, { 0x391, 0x482 },
		{ 0x900, 0x97f }, { 0x2000, 0x2064 }, { 0x2126, 0x212b } };

	for (size_t i = 0; i < 2 * LENGTH(patterns); i++) {
		struct regex *const ours = compile(patterns[i / 2], i % 2);
		struct matcher *const m = matcher_new(ours, 4096);
		regex_t theirs;

		CHECK(regcomp(&theirs, patterns[i / 2],
			  REG_EXTENDED | (i % 2 ? REG_ICASE : 0)) == 0);
		for (size_t j = 0; j < LENGTH(blocks); j++)
			for (uint32_t point = blocks[j][0];
			     point <= blocks[j][1]; point++) {
				char text[UTF8_MAX + 1] = "";

				utf8_put(text, point);
				check((match_text(m, text_of(text)) ==
					  MATCH_YES) ==
					(regexec(&theirs, text, 0, NULL, 0) ==
					    0),
				    patterns[i / 2], text, __LINE__);
			}
		regfree(&theirs);
		matcher_free(m);
		regex_free(ours);
	}
}

int
main(void)
{
	const bool oracle = has_oracle();

	test_known();
	test_limits();
	test_random(oracle);
	if (oracle)
		test_classes();
	return failures > 0;
}
