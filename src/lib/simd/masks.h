/*
 * Bit masks over a chunk of 64 bytes, and portable operations on them. A break
 * is a byte that ends a cell: a separator, CR or LF.
 */
#ifndef WEIR_SIMD_MASKS_H
#define WEIR_SIMD_MASKS_H

#include "lib/simd/simd.h"

/* Text with fewer breaks than this per chunk counts as sparse. */
#define FEW_BREAKS 6

/* Bit i is set if byte i of the chunk is of that kind. */
struct masks {
	uint64_t separators, quotes, crs, lfs;
};

/* Packs eight bytes, each 0 or 1, into eight bits. */
INLINE uint64_t
gather_ones(const unsigned char *bytes)
{
	return load64(bytes) * UINT64_C(0x0102040810204080) >> 56;
}

/* Prefix XOR: each bit becomes the parity of itself and all lower bits. */
INLINE uint64_t
prefix_xor_by_shifts(uint64_t bits)
{
	bits ^= bits << 1;
	bits ^= bits << 2;
	bits ^= bits << 4;
	bits ^= bits << 8;
	bits ^= bits << 16;
	return bits ^ bits << 32;
}

/* Writes 8 offsets at a time, since a branch for each bit would mispredict. */
INLINE void
put_offsets_by_bits(uint32_t *to, uint32_t base, uint64_t bits, size_t usual)
{
	(void)usual;
	for (; bits != 0; to += 8) {
#pragma GCC unroll 8
		for (size_t i = 0; i < 8; i++, bits &= bits - 1)
			to[i] = base +
			    (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
	}
}

#endif
