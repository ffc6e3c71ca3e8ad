/*
 * Prints the rows of --series. Printing takes most of that view's time, so the
 * rows are gathered into rounds, which threads print in shares.
 */

#include "cmd/drawdown/drawdown.h"
#include "lib/base/memory.h"
#include "lib/base/parallel.h"

#define ROUND_ROWS 32768
#define AT_ONCE 256
#define KEPT_TIMES 8192

struct series_row {
	struct instant time;
	struct number last, peak;
	double unit; /* as in struct drawdown */
	uint32_t series;
	uint16_t position; /* in its series, roughly, to find a kept time */
	bool falling;
};

static struct series_row *rows;
static size_t row_count, row_capacity, share_count;
static struct report_rows printed[MAX_PARALLEL_PARTS];

/*
 * Labels and peaks repeat from row to row, and times from series to series, so
 * their cells are kept. Each thread has its own.
 */
static struct kept_cells {
	struct report_rows labels, peak;
	uint32_t series;
	struct number peak_value;
	double peak_unit;
	struct kept_time {
		struct instant time;
		char cell[31];
		unsigned char len;
	} times[KEPT_TIMES + 1]; /* the last is padding */
} * kept_cells[MAX_PARALLEL_PARTS];

/* As drawdown_level. The unit is 1 unless the values are returns. */
INLINE double
level_of(const struct series_row *row, struct number value)
{
	return number_to_double(value) * row->unit;
}

static void
print_time(struct report_rows *out, struct instant time, struct kept_time *kept)
{
	const size_t start = out->text.len;

	if (instant_compare(time, kept->time) == 0 &&
	    time.grain == kept->time.grain) {
		buffer_add_padded(
		    &out->text, (struct text){ kept->cell, kept->len });
		return;
	}
	report_cell(out, instant_value(time), ROUND_NOT, false);
	if (job.summary.groups.columns.count > 0 &&
	    out->text.len - start <= sizeof(kept->cell)) {
		kept->time = time;
		kept->len = (unsigned char)(out->text.len - start);
		memcpy(kept->cell, out->text.data + start, sizeof(kept->cell));
	}
}

static void
print_row(struct report_rows *out, const struct series_row *row,
    struct kept_cells *kept, double level, const struct real_digits *digits)
{
	if (row->series != kept->series || kept->labels.text.data == NULL) {
		kept->labels.text.len = 0;
		write_labels(&kept->labels, kept->series = row->series);
	}
	buffer_add_padded(&out->text, buffer_text(&kept->labels.text));
	print_time(out, row->time, &kept->times[row->position % KEPT_TIMES]);
	report_real(out, level, digits);
	if (row->peak.digits != kept->peak_value.digits ||
	    row->peak.scale != kept->peak_value.scale ||
	    row->peak.kind != kept->peak_value.kind ||
	    row->unit != kept->peak_unit) {
		kept->peak_value = row->peak;
		kept->peak_unit = row->unit;
		kept->peak.text.len = 0;
		report_cell(&kept->peak,
		    value_of_real(level_of(row, row->peak)), ROUND_NOT, false);
	}
	buffer_add_padded(&out->text, buffer_text(&kept->peak.text));
	report_fixed(out,
	    row->falling ? fall_depth(&job.basis, row->peak, row->last) : 0);
	report_end_row(out);
}

static void
print_share(void *context, size_t part)
{
	const size_t end = row_count * (part + 1) / share_count;
	struct report_rows out = printed[part];
	struct number levels[AT_ONCE];
	struct real_digits digits[AT_ONCE];

	(void)context;
	if (kept_cells[part] == NULL)
		kept_cells[part] = allocate(1, sizeof(struct kept_cells));
	for (size_t at = row_count * part / share_count; at < end;
	     at += AT_ONCE) {
		const struct series_row *const some = rows + at;
		const size_t count = MIN(end - at, AT_ONCE);

		for (size_t i = 0; i < count; i++)
			levels[i] = (struct number){ .real = level_of(&some[i],
							 some[i].last),
				.kind = NUMBER_REAL };
		find_real_digits(levels, count, digits);
		for (size_t i = 0; i < count; i++)
			print_row(&out, &some[i], kept_cells[part],
			    levels[i].real, &digits[i]);
	}
	printed[part] = out;
}

void
write_series_rows(void)
{
	share_count = row_count < ROUND_ROWS ?
	    1 :
	    MIN(usable_threads(), MAX_PARALLEL_PARTS);
	in_parallel(share_count, print_share, NULL);
	for (size_t i = 0; i < share_count; i++)
		report_flush(&printed[i]);
	row_count = 0;
}

void
add_series_row(uint32_t series, struct instant time, const struct drawdown *d)
{
	ENLARGE(rows, row_capacity, row_count + 1);
	rows[row_count++] = (struct series_row){ time, d->last, d->peak,
		d->unit, series, (uint16_t)d->rows, d->falling };
	if (row_count == ROUND_ROWS)
		write_series_rows();
}
