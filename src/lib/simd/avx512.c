/* The inner loops for AVX-512, whose compress instructions pack by a mask. */

#include "lib/simd/masks.h"
#include "lib/simd/memo_lookup.h"

#ifdef __x86_64__
#include <immintrin.h>

#define SCANNER scan_avx512
#define COLUMN_LOOKUP lookup_avx512
#define NUMBER_READER read_numbers_avx512
#define LANES 8
#define VECTOR(name) _mm512_##name
#define TARGET          \
	__attribute__(( \
	    target("avx512bw,avx512dq,avx512vbmi2,bmi,bmi2,popcnt,pclmul")))

#include "lib/simd/clmul.h"

TARGET INLINE uint64_t
find_byte(const char *text, char byte)
{
	return _mm512_cmpeq_epi8_mask(
	    _mm512_loadu_si512(text), _mm512_set1_epi8(byte));
}

TARGET INLINE void
put_sixteen(uint32_t *to, uint32_t base, __m128i indices)
{
	_mm512_storeu_si512(to,
	    _mm512_add_epi32(
		_mm512_cvtepu8_epi32(indices), _mm512_set1_epi32((int)base)));
}

TARGET INLINE void
put_offsets(uint32_t *to, uint32_t base, uint64_t bits, size_t usual)
{
	const __m512i all_indices =
	    _mm512_set_epi64(0x3f3e3d3c3b3a3938, 0x3736353433323130,
		0x2f2e2d2c2b2a2928, 0x2726252423222120, 0x1f1e1d1c1b1a1918,
		0x1716151413121110, 0x0f0e0d0c0b0a0908, 0x0706050403020100);
	const __m512i indices =
	    _mm512_mask_compress_epi8(all_indices, bits, all_indices);

	put_sixteen(to, base, _mm512_castsi512_si128(indices));
	if (usual < 11 && __builtin_popcountll(bits) <= 16)
		return;
	put_sixteen(to + 16, base, _mm512_extracti32x4_epi32(indices, 1));
	if (__builtin_popcountll(bits) > 32) {
		put_sixteen(
		    to + 32, base, _mm512_extracti32x4_epi32(indices, 2));
		put_sixteen(
		    to + 48, base, _mm512_extracti32x4_epi32(indices, 3));
	}
}

TARGET INLINE __mmask16
find_ones(const void *bytes)
{
	return (__mmask16)_mm_movemask_epi8(
	    _mm_slli_epi16(_mm_loadu_si128(bytes), 7));
}

TARGET size_t
keep_avx512(uint32_t *selected, size_t count, const unsigned char *keep)
{
	size_t kept = 0;

	for (size_t i = 0; i < count; i += 16) {
		const __mmask16 bits = find_ones(keep + i);
		const __m512i rows = _mm512_loadu_si512(selected + i);

		_mm512_storeu_si512(selected + kept,
		    _mm512_mask_compress_epi32(rows, bits, rows));
		kept += (size_t)__builtin_popcount(bits);
	}
	return kept;
}

/* Stores the lanes of two SIMD vectors alternately. */
TARGET INLINE void
put_pairs(void *to, __m512i first, __m512i second)
{
	__m512i_u *const out = to;

	out[0] = _mm512_permutex2var_epi64(
	    first, _mm512_set_epi64(11, 3, 10, 2, 9, 1, 8, 0), second);
	out[1] = _mm512_permutex2var_epi64(
	    first, _mm512_set_epi64(15, 7, 14, 6, 13, 5, 12, 4), second);
}

#include "lib/simd/memo_lookup_avx.h"
#include "lib/simd/number_reader.h"
#include "lib/simd/scanner.h"
#endif
