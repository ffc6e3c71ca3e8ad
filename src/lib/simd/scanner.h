/*
 * The one scanner. The file that includes this first defines SCANNER, its
 * name; TARGET, its attributes; and find_byte, prefix_xor and put_offsets,
 * which is told how many breaks a run usually has.
 */

#define STRIP 128 /* runs of 64 bytes */


/* What one run of 64 bytes leaves for the next. */
struct carry {
	uint64_t inside; /* all ones within quotes */
	uint64_t after_end, after_closing, after_cr; /* the lowest bit */
	uint64_t quoted, special, stray, broken;     /* any bit, anywhere */
	size_t quoted_lines;
};

/* Returns the mask of the bytes that lie within quotes. */
TARGET INLINE uint64_t
find_quoted(struct masks masks, struct carry *carry)
{
	const uint64_t breaks = masks.separators | masks.crs | masks.lfs;
	uint64_t quotes = masks.quotes, inside, closing, after_closing;

	/* A quote opens only at a cell's start; elsewhere it is text. */
	for (;;) {
		inside = prefix_xor(quotes) ^ carry->inside;
		closing = quotes & ~inside;
		after_closing = closing << 1 | carry->after_closing;
		const uint64_t strays = quotes & inside &
		    ~(breaks << 1 | carry->after_end | after_closing);

		if (likely(strays == 0))
			break;
		quotes ^= strays & -strays;
		carry->stray = 1;
	}
	const uint64_t quoted_lines = inside &
	    (masks.crs | (masks.lfs & ~(masks.crs << 1 | carry->after_cr)));

	carry->quoted_lines += (size_t)__builtin_popcountll(quoted_lines);
	carry->broken |= after_closing & ~(breaks | quotes);
	carry->special |= (breaks & inside) | (quotes & after_closing);
	carry->quoted |= quotes;
	carry->inside = -(inside >> 63);
	carry->after_closing = closing >> 63;
	carry->after_cr = masks.crs >> 63;
	return inside;
}

/* Finds the breaks outside quotes, and returns how many end a line. */
TARGET INLINE size_t
find_breaks(const char *bytes, size_t runs, char separator, struct carry *carry,
    uint64_t *restrict found)
{
	size_t line_ends = 0;

	for (size_t i = 0; i < runs; i++, bytes += 64) {
		const struct masks masks = { find_byte(bytes, separator),
			find_byte(bytes, '"'), find_byte(bytes, '\r'),
			find_byte(bytes, '\n') };
		uint64_t lines = masks.crs | masks.lfs;
		uint64_t breaks = masks.separators | lines;

		/* Once a quote is met, assume more: that predicts well. */
		if ((masks.quotes | carry->quoted) != 0) {
			const uint64_t outside = ~find_quoted(masks, carry);

			lines &= outside;
			breaks &= outside;
		}
		carry->after_end = breaks >> 63;
		found[i] = breaks;
		line_ends += (size_t)__builtin_popcountll(lines);
	}
	return line_ends;
}

TARGET INLINE size_t
put_strip(uint32_t *ends, size_t count, size_t at, const uint64_t *breaks,
    size_t runs, size_t usual)
{
	for (size_t i = 0; i < runs; i++, at += 64) {
		put_offsets(ends + count, (uint32_t)at, breaks[i], usual);
		count += (size_t)__builtin_popcountll(breaks[i]);
	}
	return count;
}

/* In two passes over each strip, so that neither waits on the other. */
TARGET bool
SCANNER(struct text text, char separator, uint32_t *ends, struct scan *scan)
{
	struct carry carry = { .after_end = 1 };
	size_t count = 0, line_ends = 0;
	uint64_t breaks[STRIP];

	for (size_t at = 0; at < text.len;) {
		const size_t runs = MIN(STRIP, (text.len - at + 63) / 64);

		/* A branch on each run's own count would mispredict. */
		const size_t usual = count / (at / 64 + 1);

		line_ends += find_breaks(
		    text.data + at, runs, separator, &carry, breaks);
		/* Twice, so that each loop has only the code that suits it. */
		count = usual < FEW_BREAKS ?
		    put_strip(ends, count, at, breaks, runs, 0) :
		    put_strip(ends, count, at, breaks, runs, usual);
		at += 64 * runs;
	}
	*scan = (struct scan){ .count = count,
		.line_ends = line_ends,
		.quoted_lines = carry.quoted_lines,
		.quoted = carry.quoted != 0,
		.special = (carry.special | carry.stray) != 0,
		.stray = carry.stray != 0 };
	return (carry.broken | carry.inside) == 0;
}
