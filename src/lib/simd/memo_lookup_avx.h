/*
 * A template for the column_lookup that holds a key in one 32-byte register.
 * Define COLUMN_LOOKUP, its name, and TARGET, its attributes, before including.
 */

TARGET INLINE __m256i
load_32(const void *from)
{
	return _mm256_loadu_si256(from);
}

TARGET INLINE void
make_key(struct memo_key *key, struct text text)
{
	const __m256i masked =
	    load_32(text.data) & load_32(memo_mask(text.len));

	memcpy(key, &masked, sizeof(*key));
}

TARGET INLINE bool
same_key(const struct memo_key *a, const struct memo_key *b)
{
	const __m256i difference = load_32(a) ^ load_32(b);

	return _mm256_testz_si256(difference, difference);
}

TARGET bool
COLUMN_LOOKUP(const struct memo *memo, struct cursor cursor,
    const uint32_t *selected, size_t count, uint32_t *restrict values)
{
	return memo_lookup_column(
	    memo, cursor, selected, count, values, make_key, same_key);
}
