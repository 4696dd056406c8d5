// Dates and times from their parts. A part outside its usual range carries over into the next.
#include "runtime/builtins/temporal/functions/arguments.h"

namespace penstock::runtime {
namespace {

using base::TypeKind;

Int128 clock_nanoseconds(int64_t hour, int64_t minute, int64_t second, int64_t nanosecond) {
  return (Int128{hour} * 3600 + Int128{minute} * 60 + second) * kNanosecondsPerSecond + nanosecond;
}

Timestamp month_from(int64_t year, int64_t month) {
  return unit_start(DatePart::Month, (Int128{year} - 1970) * 12 + month - 1);
}

Timestamp wall_clock_from(int64_t year, int64_t month, int64_t day, Int128 nanoseconds) {
  return add_nanoseconds(month_from(year, month), (Int128{day} - 1) * kNanosecondsPerDay + nanoseconds);
}

Result<Value> date_from_parts(Call& call, int64_t year, int64_t month, int64_t day) {
  return temporal_value(call, add_units(month_from(year, month), DatePart::Day, day - 1), call.result_type());
}

Time precise_time_from_parts(int64_t hour, int64_t minute, int64_t second, int64_t nanosecond) {
  const Int128 nanoseconds = clock_nanoseconds(hour, minute, second, nanosecond);
  const bool is_same_day = nanoseconds >= 0 && nanoseconds < kNanosecondsPerDay;
  return {static_cast<int64_t>(is_same_day ? nanoseconds : floor_modulo(nanoseconds, kNanosecondsPerDay))};
}

Time time_from_parts(int64_t hour, int64_t minute, int64_t second) {
  return precise_time_from_parts(hour, minute, second, 0);
}

Result<Value> precise_timestamp_from_parts(Call& call, int64_t year, int64_t month, int64_t day, int64_t hour,
                                           int64_t minute, int64_t second, int64_t nanosecond) {
  const Timestamp wall =
      wall_clock_from(year, month, day, clock_nanoseconds(hour, minute, second, nanosecond));
  return temporal_value(call, Reading{wall}, call.result_type());
}

Result<Value> timestamp_from_parts(Call& call, int64_t year, int64_t month, int64_t day, int64_t hour,
                                   int64_t minute, int64_t second) {
  return precise_timestamp_from_parts(call, year, month, day, hour, minute, second, 0);
}

Result<Value> zoned_timestamp_from_parts(Call& call, int64_t year, int64_t month, int64_t day, int64_t hour,
                                         int64_t minute, int64_t second, int64_t nanosecond, Text zone_name) {
  const auto zone = named_zone(call, zone_name);
  if (zone.failed()) return Failed{};
  const Timestamp wall =
      wall_clock_from(year, month, day, clock_nanoseconds(hour, minute, second, nanosecond));
  return temporal_value(call, (*zone)->at_wall_clock(wall), call.result_type());
}

Timestamp timestamp_from_date_and_time(Date date, Time time) {
  return add_nanoseconds({date.days * kSecondsPerDay}, time.nanoseconds);
}

std::vector<Builtin> timestamp_overloads(TypeRule type, std::vector<Builtin> more = {}) {
  more.push_back(overload<timestamp_from_parts>({type}));
  more.push_back(overload<precise_timestamp_from_parts>({type}));
  return more;
}

}  // namespace

void register_date_construction(Registry& registry) {
  registry.add({kDatesFamily,
                "DATE_FROM_PARTS",
                {"DATEFROMPARTS"},
                "DATE_FROM_PARTS(year, month, day)",
                "A DATE. Parts carry over, so day 0 is the last of the month before.",
                "DATE_FROM_PARTS(2024, 3, 0)",
                "2024-02-29"},
               {overload<date_from_parts>({returns<TypeKind::Date>})});
  registry.add({kDatesFamily,
                "TIME_FROM_PARTS",
                {"TIMEFROMPARTS"},
                "TIME_FROM_PARTS(hour, minute, second [, nanosecond])",
                "A TIME. Parts carry over, and the result wraps around at midnight.",
                "TIME_FROM_PARTS(9, 75, 0)",
                "10:15:00"},
               {overload<time_from_parts>(), overload<precise_time_from_parts>()});
  registry.add(
      {kDatesFamily,
       "TIMESTAMP_FROM_PARTS",
       {"TIMESTAMPFROMPARTS", "TIMESTAMP_NTZ_FROM_PARTS", "TIMESTAMPNTZFROMPARTS"},
       "TIMESTAMP_FROM_PARTS(year, month, day, hour, minute, second [, nanosecond])",
       "A TIMESTAMP_NTZ. Parts carry over. It also takes just a DATE and a TIME.",
       "TIMESTAMP_FROM_PARTS(2024, 12, 31, 24, 0, 0)",
       "2025-01-01 00:00:00.000"},
      timestamp_overloads(returns<TypeKind::TimestampNtz>, {overload<timestamp_from_date_and_time>()}));
  registry.add({kDatesFamily,
                "TIMESTAMP_LTZ_FROM_PARTS",
                {"TIMESTAMPLTZFROMPARTS"},
                "TIMESTAMP_LTZ_FROM_PARTS(year, month, day, hour, minute, second [, nanosecond])",
                "A TIMESTAMP_LTZ, from the wall clock of the session's time zone.",
                "TIMESTAMP_LTZ_FROM_PARTS(2024, 7, 1, 12, 0, 0)",
                "2024-07-01 12:00:00.000 Z"},
               timestamp_overloads(returns<TypeKind::TimestampLtz>));
  registry.add({kDatesFamily,
                "TIMESTAMP_TZ_FROM_PARTS",
                {"TIMESTAMPTZFROMPARTS"},
                "TIMESTAMP_TZ_FROM_PARTS(year, month, day, hour, minute, second [, nanosecond [, zone]])",
                "A TIMESTAMP_TZ, from the wall clock of the given time zone or the session's.",
                "TIMESTAMP_TZ_FROM_PARTS(2024, 7, 1, 12, 0, 0, 0, 'Europe/Berlin')",
                "2024-07-01 12:00:00.000 +0200"},
               timestamp_overloads(returns<TypeKind::TimestampTz>,
                                   {overload<zoned_timestamp_from_parts>({returns<TypeKind::TimestampTz>})}));
}

}  // namespace penstock::runtime
