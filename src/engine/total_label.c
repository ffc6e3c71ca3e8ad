/* Recognising the label of a row or column of totals, in many languages. */

#include "engine/total_label.h"
#include "csv/dialect/header.h"

#define SHORT_LABEL_WORDS 3

static const char *const total_words[] = { "total", "totals", "subtotal",
	"totale", "totali", "totales", "totaux", "totaal", "totalt", "summe",
	"gesamt", "gesamtsumme", "gesamtergebnis", "insgesamt", "razem",
	"celkem", "toplam", "yhteensä", "összesen", "итого", "итог", "всего" };

/* These scripts put no spaces between words. */
static const char *const unspaced_words[] = { "合计", "合計", "总计", "總計",
	"総計", "小计", "小計", "합계" };

static bool
has_letter(struct text text)
{
	for (size_t i = 0; i < text.len; i++)
		if ((unsigned char)text.data[i] >= 'A')
			return true;
	return false;
}

/*
 * Whether `word` is anywhere in a short label, or first or last in a long one.
 * In the middle of a longer phrase, such as a fund's name, it means nothing.
 */
static bool
has_prominent_word(struct text label, struct text word)
{
	size_t spaces = 0, first = label.len, last = 0;

	for (size_t i = 0; i < label.len; i++)
		if (label.data[i] == ' ') {
			first = MIN(first, i);
			last = i;
			spaces++;
		}
	if (spaces < SHORT_LABEL_WORDS)
		return holds_word(label, word);
	return holds_word(text_head(label, first), word) ||
	    holds_word(text_after(label, last), word);
}

bool
is_total_label(struct text label)
{
	struct buffer lower = { 0 };

	/* A name such as requests_total, or a path, is no label. */
	if (label.len > MAX_LABEL || text_has(label, '_') ||
	    text_starts(label, "/") || !has_letter(label))
		return false;
	label = add_normal(&lower, label, SAME_LETTERS);
	text_take_end(&label, ":");
	bool found = text_is(label, "sum") || text_starts(label, "grand total");

	for (size_t i = 0; i < LENGTH(total_words); i++)
		found |= has_prominent_word(label, text_of(total_words[i]));
	for (size_t i = 0; i < LENGTH(unspaced_words); i++)
		found |=
		    strstr(buffer_string(&lower), unspaced_words[i]) != NULL;
	buffer_free(&lower);
	return found;
}
