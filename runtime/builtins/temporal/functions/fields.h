// The fields of a moment by its wall clock, for the built-ins and for their short paths.
#pragma once

#include "runtime/builtins/temporal/functions/parts.h"

namespace penstock::runtime {

inline int64_t day_of_year(int64_t day) { return day - days_of({civil_date(day).year, 1, 1}) + 1; }

// A week belongs to the year that its Thursday lies in.
inline int64_t thursday_of_week(int64_t day) { return start_of_week(week_of(day)) + 3; }

[[gnu::always_inline]] inline Int128 extract_field(DatePart part, Timestamp moment) {
  using enum DatePart;
  const int64_t day = day_of(moment);
  const Timestamp instant{moment.seconds, moment.nanoseconds};
  switch (part) {
    case Year: return civil_date(day).year;
    case Quarter: return (civil_date(day).month + 2) / 3;
    case Month: return civil_date(day).month;
    case Week: return (day_of_year(thursday_of_week(day)) + 6) / 7;
    case Day: return civil_date(day).day;
    case Hour: return second_of_day(moment) / 3600;
    case Minute: return second_of_day(moment) / 60 % 60;
    case Second: return second_of_day(moment) % 60;
    case DayOfWeek: return day_of_week(day);
    case DayOfWeekIso: return day_of_week(day - 1) + 1;
    case DayOfYear: return day_of_year(day);
    case YearOfWeek: return civil_date(thursday_of_week(day)).year;
    case EpochSecond: return moment.seconds;
    case EpochMillisecond: return unit_number(Millisecond, instant);
    case EpochMicrosecond: return unit_number(Microsecond, instant);
    case EpochNanosecond: return epoch_nanoseconds(instant);
    case TimezoneHour: return moment.offset_minutes / 60;
    case TimezoneMinute: return moment.offset_minutes % 60;
    default: return moment.nanoseconds;
  }
}

// The first three letters of each name, side by side and padded.
template <size_t count>
constexpr auto abbreviate(const std::array<std::string_view, count>& names) {
  std::array<char, 3 * count + kPadding> letters{};
  for (size_t i = 0; i < count; ++i) names[i].copy(&letters[3 * i], 3);
  return letters;
}

// Of the month, or of the day of the week.
[[gnu::always_inline]] inline Text short_name(DatePart part, Timestamp moment) {
  static constexpr auto kMonths = abbreviate(kMonthNames);
  static constexpr auto kDays = abbreviate(kDayNames);
  const auto number = static_cast<size_t>(extract_field(part, moment));
  return {part == DatePart::Month ? &kMonths[3 * (number - 1)] : &kDays[3 * number], 3};
}

}  // namespace penstock::runtime
