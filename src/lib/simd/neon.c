/* The scanner for NEON. */

#include "lib/simd/masks.h"

#ifdef __aarch64__
#include <arm_neon.h>

#define SCANNER scan_neon
#define TARGET
#define prefix_xor prefix_xor_by_shifts
#define put_offsets put_offsets_by_bits

/* NEON has no movemask, so give each match its own bit, and add pairwise. */
INLINE uint8x16_t
find_in_16(const void *text, char byte)
{
	const uint8x16_t bits =
	    vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201)));

	return vandq_u8(
	    vceqq_u8(vld1q_u8(text), vdupq_n_u8((uint8_t)byte)), bits);
}

INLINE uint64_t
find_byte(const char *text, char byte)
{
	const uint8x16_t fours = vpaddq_u8(
	    vpaddq_u8(find_in_16(text, byte), find_in_16(text + 16, byte)),
	    vpaddq_u8(
		find_in_16(text + 32, byte), find_in_16(text + 48, byte)));

	return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)), 0);
}

#include "lib/simd/scanner.h"
#endif
