/* Memory for vectors that are built item by item, and for their texts. */

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/value/vector.h"

#define MIN_PAGE 4096

/*
 * Pages never move, so texts can point into them. The newest and largest page
 * is first in the list, and is the only page that arena_clear keeps.
 */
struct arena_page {
	struct arena_page *next;
	size_t used, size;
	char bytes[];
};

void
vector_start(struct vector *vector, size_t count)
{
	ENLARGE(vector->numbers, vector->numbers_capacity, MAX(count, 1));
	vector->count = count;
	vector->type = TYPE_NUMBER;
	vector->items = vector->numbers;
}

void
vector_start_boxes(struct vector *vector)
{
	ENLARGE(vector->values, vector->values_capacity, vector->count);
	vector->type = TYPE_MIXED;
}

void
vector_box_all(struct vector *vector)
{
	vector_start_boxes(vector);
	for (size_t i = 0; i < vector->count; i++)
		if (vector->numbers[i].kind != NUMBER_BOXED)
			vector_load(vector, i, &vector->values[i]);
}

struct text
arena_keep(struct arena *arena, struct text text)
{
	struct arena_page *page = arena->pages;

	if (page == NULL || page->size - page->used < text.len) {
		const size_t size =
		    MAX(text.len, page == NULL ? MIN_PAGE : 2 * page->size);

		page = allocate(1, sizeof(*page) + size + PADDING);
		page->next = arena->pages;
		page->size = size;
		arena->pages = page;
	}
	text.data = memcpy(page->bytes + page->used, text.data, text.len);
	page->used += text.len;
	return text;
}

void
arena_clear(struct arena *arena)
{
	struct arena_page *const page = arena->pages;

	if (page == NULL)
		return;
	page->used = 0;
	while (page->next != NULL) {
		struct arena_page *const spent = page->next;

		page->next = spent->next;
		free(spent);
	}
}

void
arena_free(struct arena *arena)
{
	arena_clear(arena);
	free(arena->pages);
	arena->pages = NULL;
}
