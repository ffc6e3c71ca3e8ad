/*
 * The options that several tools share. Their values are written only while
 * the command line is parsed, so the rest of weir sees them as const.
 */
#ifndef WEIR_OPTIONS_SHARED_H
#define WEIR_OPTIONS_SHARED_H

#include "cli/options/option.h"
#include "engine/tool.h"
#include "query/series/times.h"
#include "query/summary/report.h"

/* Every tool has the options of weir-csv(5), weir-values(5) and weir(7). */
extern const struct option_spec layout_options[], value_options[],
    general_options[];
extern const struct settings *const shared_settings;

/* Checks and applies the three tables above, once all options are parsed. */
void finish_shared_options(const struct command *command);

/*
 * Fills `all`, which has room for MAX_OPTIONS, with the command's own options
 * and then the shared ones. Returns how many there are.
 */
size_t command_options(
    const struct command *command, const struct option_spec **all);

/*
 * time_options has -t, --ties and --input-order. timeline_options has --sorted
 * and --memory. Both store their values in *timing.
 */
extern const struct option_spec time_options[], timeline_options[];
extern const struct timing *const timing;

/* Dies with a usage error if the time options contradict each other. */
void check_time_options(void);

/*
 * The options of a summary, which store their values in *reporting.
 * SUMMARY_OPTIONS leaves out -p, for a tool that has its own.
 */
extern const struct option_spec metric_options[];
#define SUMMARY_OPTIONS (&metric_options[1])
extern const struct reporting *const reporting;

#endif
