/* Guesses from a column's name whether it holds forecasts or actual values. */

#include "cmd/mape/mape.h"

/* A space matches the edge of a word. Both lists end with NULL. */
static const char *const forecast_words[] = { "forecast", " pred", "predict",
	"ypred", " yhat", " hat ", "ŷ", "fcst", "fcast", " fc ", "prognos",
	"prognoz", "vorhersag", " prévis", " previs", " pronóst", " pronost",
	"прогноз", "预测", "予測", NULL };
static const char *const actual_words[] = { " actual", " y true ", " ytrue ",
	" truth ", " observed ", " ist ", " istwert", " réel", " факт ",
	" фактич", "实际", "実績", NULL };

static bool
has_word(struct text name, const char *const *words)
{
	struct buffer spaced = { 0 };
	bool found = false;

	buffer_add_byte(&spaced, ' ');
	add_normal(&spaced, name, SAME_NAME);
	buffer_add_byte(&spaced, ' ');
	/* The name is in lower case, so this blanks digits and punctuation. */
	for (char *c = spaced.data; c < spaced.data + spaced.len; c++)
		if ((unsigned char)*c < 'a')
			*c = ' ';
	while (!found && *words != NULL)
		found = strstr(buffer_string(&spaced), *words++) != NULL;
	buffer_free(&spaced);
	return found;
}

bool
look_swapped(struct text first, struct text second)
{
	return !has_word(first, actual_words) &&
	    (has_word(first, forecast_words) ||
		(has_word(second, actual_words) &&
		    !has_word(second, forecast_words)));
}
