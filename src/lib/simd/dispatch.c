/* Chooses an instruction set at run time. */

#include <stdlib.h>

#include "lib/base/error.h"
#include "lib/simd/simd.h"

static bool
always(void)
{
	return true;
}

#ifdef __x86_64__
static bool
has_avx2(void)
{
	return __builtin_cpu_supports("avx2") &&
	    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
	    __builtin_cpu_supports("popcnt") &&
	    __builtin_cpu_supports("pclmul");
}

static bool
has_avx512(void)
{
	return has_avx2() && __builtin_cpu_supports("avx512bw") &&
	    __builtin_cpu_supports("avx512dq") &&
	    __builtin_cpu_supports("avx512vbmi2");
}
#endif

const struct instruction_set instruction_sets[] = {
#ifdef __x86_64__
	{ "avx512", scan_avx512, lookup_avx512, keep_avx512,
	    read_numbers_avx512, has_avx512 },
	{ "avx2", scan_avx2, lookup_avx2, keep_avx2, read_numbers_avx2,
	    has_avx2 },
	{ "sse2", scan_sse2, lookup_plain, keep_plain, read_numbers_plain,
	    always },
#endif
#ifdef __aarch64__
	{ "neon", scan_neon, lookup_plain, keep_plain, read_numbers_plain,
	    always },
#endif
	{ "portable", scan_portable, lookup_plain, keep_plain,
	    read_numbers_plain, always },
	{ "scalar", NULL, lookup_plain, keep_plain, NULL, always },
	{ 0 },
};

const struct instruction_set *
choose_instruction_set(void)
{
	const char *const set_to = getenv("WEIR_SIMD");
	const char *const forced = set_to != NULL ? set_to : "";

	for (const struct instruction_set *set = instruction_sets;
	     set->name != NULL; set++)
		if ((*forced == '\0' || strcmp(forced, set->name) == 0) &&
		    set->available())
			return set;
	die("WEIR_SIMD=%s is not available on this CPU; unset it",
	    SHOW_STRING(forced));
}
