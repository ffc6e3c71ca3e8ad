/*
 * A kernel computes a vector from other vectors, in the map. For example, mape
 * has a kernel that subtracts the forecasts from the actual values.
 *
 * A kernel is a constant that names where its inputs come from: other kernels,
 * or parameters. graph_apply puts real columns in place of the parameters, and
 * adds the kernel to a graph as a node. A graph holds each node once, so work
 * that several metrics need is done once for each batch.
 */
#ifndef WEIR_AGG_KERNEL_H
#define WEIR_AGG_KERNEL_H

#include "lib/base/keyset.h"
#include "lib/value/vector.h"
#include "query/series/times.h"

#define MAX_KERNEL_INPUTS 7
#define MAX_LEFT_OUT_REASONS 2
#define MAX_PARAMETERS 8

/* One node's work on one batch. It lives in a thread's scratch. */
struct kernel_call {
	struct batch *batch;
	const struct vector *inputs[MAX_KERNEL_INPUTS]; /* NULL where absent */
	size_t column;       /* the one behind the first input, for messages */
	const void *context; /* from graph_add_source */
	void *scratch;       /* zeroed at first, and kept between batches */

	/* The kernel sets these. Its items usually go in a batch_array. */
	struct vector out;
	size_t left_out[MAX_LEFT_OUT_REASONS]; /* rows, by reason */
};

struct kernel {
	const char *name;

	/* Follows the rules for a map: false means that a cell has an error. */
	bool (*compute)(struct kernel_call *call);

	enum type result;
	struct kernel_input {
		enum type type;
		const struct kernel *from;
		bool optional; /* its parameter may be left unbound */
	} inputs[MAX_KERNEL_INPUTS];

	/* What --verbose says of the rows that the kernel leaves out. */
	const char *reasons[MAX_LEFT_OUT_REASONS];
	size_t scratch_size;
};

/*
 * A tool numbers its own parameters from 0. The last two are the same in all.
 */
extern const struct kernel parameters[MAX_PARAMETERS];
#define PARAMETER(index) (&parameters[index])
#define WEIGHT_PARAMETER (MAX_PARAMETERS - 2)
#define TIME_PARAMETER (MAX_PARAMETERS - 1)

/* The node that takes the place of each parameter, or NONE. */
struct bindings {
	size_t nodes[MAX_PARAMETERS];
};

struct bindings empty_bindings(void);

struct kernel_node {
	const struct kernel *kernel;
	size_t inputs[MAX_KERNEL_INPUTS], column;
	const void *context;
};

/* A zeroed graph is empty. Each node comes after its inputs. */
struct graph {
	struct kernel_node *nodes;
	size_t count, capacity;
	struct keyset known;
};

/*
 * The functions that return a size_t give the index of a node, which they add
 * if the graph lacks it. They are for planning, before the run starts.
 */

/* A kernel with no inputs. `column` may be NONE, and `context` must last. */
size_t graph_add_source(struct graph *graph, const struct kernel *kernel,
    size_t column, const void *context);

/*
 * Ends the tool if an input lacks its declared type. A NULL kernel gives NONE.
 */
size_t graph_apply(struct graph *graph, const struct kernel *kernel,
    const struct bindings *bindings);

/* The same, for a kernel that uses only parameters 0 and 1. */
size_t graph_apply_to(struct graph *graph, const struct kernel *kernel,
    size_t first, size_t second);

/* A column as TYPE_CELLS, and as numbers. */
size_t graph_column(struct graph *graph, size_t column);
size_t graph_numbers(struct graph *graph, size_t column);

/*
 * Each row's time, and the same value for every row. Both pointers must last.
 */
size_t graph_times(struct graph *graph, const struct time_order *time);
size_t graph_constant(struct graph *graph, const struct wide_decimal *value);

/* The declared type of a node's result; TYPE_NONE if the node is NONE. */
enum type graph_type(const struct graph *graph, size_t node);

/*
 * Ends the tool, as a programming error, unless input `index` of `name` suits.
 */
void require_type(
    const char *name, size_t index, enum type declared, enum type given);

/* For a map: runs every node. `calls` has one for each, zeroed at first. */
bool graph_compute(
    const struct graph *graph, struct batch *batch, struct kernel_call *calls);

/* Each of these kernels reads the column in parameter 0. */
extern const struct kernel
    numbers_or_dates_kernel, /* whichever the column holds */
    texts_kernel,            /* the cells, trimmed and in Unicode normal form */
    spellings_kernel; /* the same, but numbers and dates are made plain */

/* Passes on the texts in parameter 0. One with no time in 1 makes a bad row. */
extern const struct kernel timed_texts_kernel;

/* Passes on the numbers in parameter 0, and counts missing ones as left out. */
extern const struct kernel needed_kernel;

#endif
