/* What the tools that draw make of --svg, --ascii, -o and the terminal. */
#ifndef WEIR_OPTIONS_PLOT_H
#define WEIR_OPTIONS_PLOT_H

#include "plot/chart.h"

/* Call it once the output is open. */
struct plot_style choose_plot_style(bool svg, bool ascii);

#endif
