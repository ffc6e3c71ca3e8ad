#include "csv/column/date_argument.h"
#include "csv/column/convention.h"
#include "lib/base/error.h"
#include "lib/date/date_parse.h"

bool
date_argument_parse(struct text text, struct date *date)
{
	const enum convention convention = cell_convention(TYPE_DATE, text);
	const enum date_order order = date_settings.order;
	bool order_matters;

	if (convention == CONVENTION_AMBIGUOUS && order != ORDER_DMY &&
	    order != ORDER_MDY)
		die_usage("\"%s\" can be read day first or month first; write "
			  "it as YYYY-MM-DD, or give --date-order",
		    SHOW(text));
	return convention != CONVENTION_NONE &&
	    date_parse(text,
		convention == CONVENTION_AMBIGUOUS ?
		    order == ORDER_MDY :
		    convention == CONVENTION_MDY,
		date, &order_matters);
}
