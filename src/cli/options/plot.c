/* Chooses the form of a picture. */

#include <stdlib.h>

#include "cli/options/plot.h"
#include "engine/tool.h"

#define USUAL_WIDTH 80

static bool
wants_colour(void)
{
	const char *const refused = getenv("NO_COLOR");
	const char *const terminal = getenv("TERM");

	return output_is_terminal() && (refused == NULL || *refused == '\0') &&
	    terminal != NULL && strcmp(terminal, "dumb") != 0;
}

struct plot_style
choose_plot_style(bool svg, bool ascii)
{
	const char *const dot =
	    settings->output != NULL ? strrchr(settings->output, '.') : NULL;

	usage_if(svg && ascii, "give --svg or --ascii, not both");
	return (struct plot_style){
		.svg = svg ||
		    (!ascii && dot != NULL &&
			text_is_word(text_of(dot), ".svg")),
		.ascii = ascii,
		.coloured = wants_colour(),
		.width = output_width() > 0 ? output_width() : USUAL_WIDTH,
	};
}
