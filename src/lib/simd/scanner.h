/*
 * A template for the scanner. It turns each chunk of 64 bytes into bit masks,
 * finds the quoted bytes by a prefix XOR of the quotes, and writes the offsets
 * of the breaks that are left. The including file first defines:
 *
 *   SCANNER, TARGET  the function's name and attributes
 *   find_byte        returns the mask of a chunk's bytes that equal `byte`
 *   prefix_xor       as prefix_xor_by_shifts
 *   put_offsets      writes base + i for each set bit i, and perhaps garbage
 *                    after them; `usual` is the mean of breaks per chunk
 */

#define STRIP 128 /* chunks in each pass */

/* The state that one chunk passes to the next. */
struct carry {
	uint64_t inside; /* all ones within quotes */
	/* 1 if the last byte was a break, a closing quote or a CR. */
	uint64_t after_end, after_closing, after_cr;
	uint64_t quoted, special, stray, malformed; /* nonzero once seen */
	size_t quoted_lines;
};

/* Returns the mask of the bytes that lie within quotes. */
TARGET INLINE uint64_t
find_quoted(struct masks masks, struct carry *carry)
{
	const uint64_t breaks = masks.separators | masks.crs | masks.lfs;
	uint64_t quotes = masks.quotes, inside, closing, after_closing;

	/*
	 * A quote opens only at a cell's start, or as the second half of "".
	 * Any other opening quote is text: drop the first such stray and retry.
	 */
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
	carry->malformed |= after_closing & ~(breaks | quotes);
	carry->special |= (breaks & inside) | (quotes & after_closing);
	carry->quoted |= quotes;
	carry->inside = -(inside >> 63);
	carry->after_closing = closing >> 63;
	carry->after_cr = masks.crs >> 63;
	return inside;
}

/* Stores each chunk's unquoted breaks, and returns how many are CR or LF. */
TARGET INLINE size_t
find_breaks(const char *bytes, size_t chunks, char separator,
    struct carry *carry, uint64_t *restrict found)
{
	size_t line_ends = 0;

	for (size_t i = 0; i < chunks; i++, bytes += 64) {
		const struct masks masks = { find_byte(bytes, separator),
			find_byte(bytes, '"'), find_byte(bytes, '\r'),
			find_byte(bytes, '\n') };
		uint64_t lines = masks.crs | masks.lfs;
		uint64_t breaks = masks.separators | lines;

		/* Stay on this path after a quote, so the branch predicts. */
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
    size_t chunks, size_t usual)
{
	for (size_t i = 0; i < chunks; i++, at += 64) {
		put_offsets(ends + count, (uint32_t)at, breaks[i], usual);
		count += (size_t)__builtin_popcountll(breaks[i]);
	}
	return count;
}

/* Masks and offsets take separate passes, so that neither stalls the other. */
TARGET bool
SCANNER(struct text text, char separator, uint32_t *ends, struct scan *scan)
{
	struct carry carry = { .after_end = 1 };
	size_t count = 0, line_ends = 0;
	uint64_t breaks[STRIP];

	for (size_t at = 0; at < text.len;) {
		const size_t chunks = MIN(STRIP, (text.len - at + 63) / 64);

		/* A branch on each chunk's own count would mispredict. */
		const size_t usual = count / (at / 64 + 1);

		line_ends += find_breaks(
		    text.data + at, chunks, separator, &carry, breaks);
		/* Inlined twice, to specialize for sparse and dense text. */
		count = usual < FEW_BREAKS ?
		    put_strip(ends, count, at, breaks, chunks, 0) :
		    put_strip(ends, count, at, breaks, chunks, usual);
		at += 64 * chunks;
	}
	*scan = (struct scan){ .count = count,
		.line_ends = line_ends,
		.quoted_lines = carry.quoted_lines,
		.quoted = carry.quoted != 0,
		.special = (carry.special | carry.stray) != 0,
		.stray = carry.stray != 0 };
	return (carry.malformed | carry.inside) == 0;
}
