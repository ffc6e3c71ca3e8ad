/* Checked allocation, with huge pages for large arrays. */

#define _DEFAULT_SOURCE /* MADV_HUGEPAGE */

#include <sys/mman.h>

#include <stdlib.h>
#include <unistd.h>

#include "lib/base/error.h"
#include "lib/base/memory.h"

#define LARGE (8 << 20) /* an allocation of this size asks for huge pages */

/* Spares a large sort or group table most of its page faults and TLB misses. */
static void
prefer_huge_pages(char *memory, size_t bytes)
{
#ifdef MADV_HUGEPAGE
	const size_t lead = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);

	madvise(memory - lead, lead + bytes, MADV_HUGEPAGE);
#else
	(void)memory;
	(void)bytes;
#endif
}

static void *
checked(void *memory, size_t bytes)
{
	if (memory == NULL)
		die("out of memory; free some, or raise ulimit -v");
	if (bytes >= LARGE)
		prefer_huge_pages(memory, bytes);
	return memory;
}

void *
allocate(size_t count, size_t size)
{
	return checked(calloc(MAX(count, 1), MAX(size, 1)), count * size);
}

void *
allocate_table(size_t bytes)
{
	if (bytes % HUGE_PAGE != 0)
		return allocate(bytes, 1);
	void *const memory = checked(aligned_alloc(HUGE_PAGE, bytes), 0);

	prefer_huge_pages(memory, bytes);
	return memset(memory, 0, bytes);
}

void *
reallocate(void *memory, size_t count, size_t size)
{
	size_t bytes;

	if (__builtin_mul_overflow(count, size, &bytes))
		return checked(NULL, 0);
	return checked(realloc(memory, MAX(bytes, 1)), bytes);
}

void *
enlarge(void *array, size_t *capacity, size_t count, size_t size)
{
	const size_t larger = MAX(count, *capacity + *capacity / 2);
	char *const items = reallocate(array, larger, size);

	memset(items + *capacity * size, 0, (larger - *capacity) * size);
	*capacity = larger;
	return items;
}

/* Avoids realloc, which would misalign the huge pages and so split them. */
/* Maps zeroed pages, and cuts away what lies before a huge page's boundary. */
static char *
map_huge_pages(size_t bytes)
{
	char *const memory = mmap(NULL, bytes + HUGE_PAGE,
	    PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	checked(memory != MAP_FAILED ? memory : NULL, 0);
	const size_t lead = -(uintptr_t)memory % HUGE_PAGE;

	if (lead > 0)
		munmap(memory, lead);
	munmap(memory + lead + bytes, HUGE_PAGE - lead);
	prefer_huge_pages(memory + lead, bytes);
	return memory + lead;
}

/* A large table moves a page at a time, so that it is never in memory twice. */
void *
enlarge_table(void *array, size_t *capacity, size_t count, size_t size)
{
	const size_t larger = MAX(count, *capacity + *capacity / 2);
	const size_t old_bytes = *capacity * size;
	char *const old = array;

	if (larger * size < HUGE_PAGE)
		return enlarge(array, capacity, count, size);
	char *const items = map_huge_pages(
	    (larger * size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE);

	for (size_t at = 0; at < old_bytes; at += HUGE_PAGE) {
		memcpy(items + at, old + at, MIN(old_bytes - at, HUGE_PAGE));
		if (old_bytes >= HUGE_PAGE)
			munmap(old + at, HUGE_PAGE);
	}
	if (old_bytes < HUGE_PAGE)
		free(old);
	*capacity = larger;
	return items;
}
