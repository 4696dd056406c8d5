// The fields of dates and times. Inlined, several fields of one value share their arithmetic.
#include "runtime/builtins/temporal/functions/fields.h"
#include "runtime/inlined/short_path.h"

namespace penstock::runtime {
namespace {

using enum DatePart;

[[gnu::always_inline]] inline bool answer_field(Value* result, DatePart part, const Value& value) {
  return answer(result, extract_field(part, moment_of(value)));
}

// These functions also take text, which has to be parsed.
[[gnu::always_inline]] inline bool answer_name(Value* result, DatePart part, const Value& value) {
  return base::is_temporal(value.type.kind) && answer(result, short_name(part, moment_of(value)));
}

}  // namespace

PENSTOCK_SHORT_PATH(extract_year) { return answer_field(result, Year, arguments[0]); }
PENSTOCK_SHORT_PATH(extract_quarter) { return answer_field(result, Quarter, arguments[0]); }
PENSTOCK_SHORT_PATH(extract_month) { return answer_field(result, Month, arguments[0]); }
PENSTOCK_SHORT_PATH(extract_week) { return answer_field(result, Week, arguments[0]); }
PENSTOCK_SHORT_PATH(extract_year_of_week) { return answer_field(result, YearOfWeek, arguments[0]); }
PENSTOCK_SHORT_PATH(extract_day) { return answer_field(result, Day, arguments[0]); }
PENSTOCK_SHORT_PATH(extract_day_of_week) { return answer_field(result, DayOfWeek, arguments[0]); }
PENSTOCK_SHORT_PATH(extract_day_of_week_iso) { return answer_field(result, DayOfWeekIso, arguments[0]); }
PENSTOCK_SHORT_PATH(extract_day_of_year) { return answer_field(result, DayOfYear, arguments[0]); }
PENSTOCK_SHORT_PATH(extract_hour) { return answer_field(result, Hour, arguments[0]); }
PENSTOCK_SHORT_PATH(extract_minute) { return answer_field(result, Minute, arguments[0]); }
PENSTOCK_SHORT_PATH(extract_second) { return answer_field(result, Second, arguments[0]); }

PENSTOCK_SHORT_PATH(day_name) { return answer_name(result, DayOfWeek, arguments[0]); }
PENSTOCK_SHORT_PATH(month_name) { return answer_name(result, Month, arguments[0]); }

}  // namespace penstock::runtime
