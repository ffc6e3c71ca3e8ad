#include "check.h"
#include "lib/stat/episode.h"

#define MAX_VALUES 12

static const struct basis percent = { VALUES_ARE_LEVELS };
static const struct basis absolute = { VALUES_ARE_LEVELS, true };
static const struct basis compounded = { VALUES_ARE_RETURNS,
	.start = { .digits = 1, .kind = NUMBER_EXACT } };

static double
worst_of(const struct number *values, size_t count, const struct basis *basis)
{
	struct drawdown d = { 0 };

	for (size_t i = 0; i < count; i++)
		CHECK(drawdown_step(&d, basis, values[i]) != STEP_UNDEFINED);
	return drawdown_worst(&d, basis);
}

/* Small whole numbers, so that one division gives the nearest double. */
static double
worst_of_every_pair(const struct number *values, size_t count)
{
	double worst = 0;

	for (size_t i = 0; i < count; i++)
		for (size_t j = i + 1; j < count; j++)
			if (values[j].digits < values[i].digits)
				worst = MAX(worst,
				    (double)(100 *
					(values[i].digits - values[j].digits)) /
					(double)values[i].digits);
	return worst;
}

static void
test_random_series_and_their_digests(void)
{
	for (int round = 0; round < 20000; round++) {
		struct number values[MAX_VALUES],
		    digested[MAX_VALUES + DIGEST_VALUES];
		const size_t start = random_below(MAX_VALUES);
		const size_t end = start + 1 + random_below(MAX_VALUES - start);
		struct digest digest = { 0 };

		for (size_t i = 0; i < MAX_VALUES; i++)
			digested[i] = values[i] =
			    number_whole((int64_t)random_below(30));
		for (size_t i = start; i < end; i++)
			digest_add(&digest, &percent, values[i]);
		size_t count = start + digest_values(&digest, digested + start);

		for (size_t i = end; i < MAX_VALUES; i++)
			digested[count++] = values[i];
		const double wanted = worst_of_every_pair(values, MAX_VALUES);

		CHECK(worst_of(values, MAX_VALUES, &percent) == wanted);
		CHECK(worst_of(digested, count, &percent) == wanted);
	}
}

static void
test_bases(void)
{
	const struct number returns[] = { number_of("-10%"), number_of("-0.5"),
		number_of("2") };
	const struct number levels[] = { number_of("0.3"), number_of("0.1"),
		number_of("-0.3") };
	struct drawdown d = { 0 };

	CHECK(worst_of(returns, 3, &compounded) == 55); /* 1 - 0.9 * 0.5 */
	CHECK(worst_of(levels, 2, &absolute) == 0.2);
	CHECK(worst_of(levels, 3, &percent) == 200);
	CHECK(drawdown_step(&d, &percent, levels[2]) == STEP_UNDEFINED);
	CHECK(return_is_ruinous(number_of("-1.01")) &&
	    !return_is_ruinous(number_of("-100%")));
}

static void
test_episode_landmarks(void)
{
	static const int values[] = { 8, 8, 5, 2, 2, 7, 8, 9 };
	struct episode open = { 0 }, ended, fall = { 0 };
	struct drawdown d = { 0 };
	int count = 0;

	for (size_t i = 0; i < LENGTH(values); i++) {
		const enum drawdown_move step =
		    drawdown_step(&d, &percent, number_whole(values[i]));

		if (episode_follow(&open, &d, &percent, step,
			instant_at((int64_t)i, 0, GRAIN_NUMBER), &ended)) {
			fall = ended;
			count++;
		}
	}
	CHECK(count == 1 && fall.depth == 75);
	CHECK(fall.peak.row == 2 && fall.trough.row == 4 &&
	    fall.recovery.row == 7);
}

int
main(void)
{
	test_random_series_and_their_digests();
	test_bases();
	test_episode_landmarks();
	return failures > 0;
}
