#include "value/digits.h"

#define THREE(power) (power), (power)*10, (power)*100
#define NINE(power) THREE(power), THREE((power)*1000), THREE((power)*1000000)
#define EIGHTEEN(power) NINE(power), NINE((power)*1000000000)

const int64_t powers_of_ten[] = { EIGHTEEN(INT64_C(1)), EXACT_LIMIT };

const int128 wide_powers_of_ten[] = { EIGHTEEN((int128)1),
	EIGHTEEN((int128)EXACT_LIMIT),
	THREE((int128)EXACT_LIMIT *EXACT_LIMIT) };
