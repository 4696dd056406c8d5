// The units and fields that date functions take by name, and arithmetic on them.
#pragma once

#include <algorithm>
#include <optional>

#include "runtime/builtins/temporal/moment.h"

namespace penstock::runtime {

enum class DatePart : uint8_t {
  // Units, from the longest.
  Year,
  Quarter,
  Month,
  Week,
  Day,
  Hour,
  Minute,
  Second,
  Millisecond,
  Microsecond,
  Nanosecond,
  // Fields that can only be extracted.
  DayOfWeek,
  DayOfWeekIso,
  DayOfYear,
  YearOfWeek,
  EpochSecond,
  EpochMillisecond,
  EpochMicrosecond,
  EpochNanosecond,
  TimezoneHour,
  TimezoneMinute,
};

constexpr bool is_unit(DatePart part) { return part <= DatePart::Nanosecond; }
constexpr bool is_clock_unit(DatePart part) { return part >= DatePart::Hour && is_unit(part); }

// By name or abbreviation, in any case.
std::optional<DatePart> find_date_part(Text name);

// For the units from the year to the month, and from the week down.
constexpr int months_in(DatePart unit) {
  return unit == DatePart::Year ? 12 : unit == DatePart::Quarter ? 3 : 1;
}

constexpr int64_t nanoseconds_in(DatePart unit) {
  using enum DatePart;
  switch (unit) {
    case Week: return 7 * kNanosecondsPerDay;
    case Day: return kNanosecondsPerDay;
    case Hour: return 3600 * kNanosecondsPerSecond;
    case Minute: return 60 * kNanosecondsPerSecond;
    case Second: return kNanosecondsPerSecond;
    case Millisecond: return 1'000'000;
    case Microsecond: return 1000;
    default: return 1;
  }
}

// Numbers the years, months, hours or other units of a wall clock, from 0 at the start of 1970.
[[gnu::always_inline]] inline Int128 unit_number(DatePart unit, Timestamp wall) {
  using enum DatePart;
  switch (unit) {
    case Year: return civil_date(day_of(wall)).year - 1970;
    case Quarter: return floor_divide(months_since_1970(civil_date(day_of(wall))), 3);
    case Month: return months_since_1970(civil_date(day_of(wall)));
    case Week: return week_of(day_of(wall));
    case Day: return day_of(wall);
    case Hour: return floor_divide(wall.seconds, 3600);
    case Minute: return floor_divide(wall.seconds, 60);
    case Second: return wall.seconds;
    case Millisecond: return wall.seconds * 1000 + wall.nanoseconds / 1'000'000;
    case Microsecond: return wall.seconds * 1'000'000 + wall.nanoseconds / 1000;
    default: return epoch_nanoseconds(wall);
  }
}

// A moment so many units later, for those from the week down. What is far out of range stays so.
[[gnu::always_inline]] inline Timestamp add_units(Timestamp moment, DatePart unit, Int128 count) {
  if (unit > DatePart::Second || count != static_cast<int32_t>(count)) {
    return add_nanoseconds(moment, count * nanoseconds_in(unit));
  }
  moment.seconds += static_cast<int64_t>(count) * (nanoseconds_in(unit) / kNanosecondsPerSecond);
  return moment;
}

// The reverse of unit_number: where the unit of that number starts.
[[gnu::always_inline]] inline Timestamp unit_start(DatePart unit, Int128 number) {
  if (is_clock_unit(unit)) return add_units({}, unit, number);
  // So many days are already far out of range.
  constexpr Int128 kFar = 100'000'000;
  const auto near = static_cast<int64_t>(std::clamp(number, -kFar, kFar));
  const int64_t day = unit == DatePart::Day    ? near
                      : unit == DatePart::Week ? start_of_week(near)
                                               : start_of_month(near * months_in(unit));
  return {day * kSecondsPerDay};
}

}  // namespace penstock::runtime
