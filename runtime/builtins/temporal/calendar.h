// The proleptic Gregorian calendar, in days and seconds since the start of 1970.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "runtime/values/scalars.h"

namespace penstock::runtime {

inline constexpr int64_t kSecondsPerDay = 86'400;
inline constexpr int64_t kNanosecondsPerSecond = 1'000'000'000;
inline constexpr int64_t kNanosecondsPerDay = kSecondsPerDay * kNanosecondsPerSecond;
inline constexpr int kLastYear = 9999;

inline constexpr std::array<std::string_view, 12> kMonthNames{
    "January", "February", "March",     "April",   "May",      "June",
    "July",    "August",   "September", "October", "November", "December"};
inline constexpr std::array<std::string_view, 7> kDayNames{"Sunday",   "Monday", "Tuesday", "Wednesday",
                                                           "Thursday", "Friday", "Saturday"};

// Division that rounds down, and its remainder. The divisor is positive.
template <class T>
constexpr T floor_divide(T dividend, std::type_identity_t<T> divisor) {
  return dividend / divisor - (dividend % divisor < 0);
}

template <class T>
constexpr T floor_modulo(T dividend, std::type_identity_t<T> divisor) {
  return dividend - floor_divide(dividend, divisor) * divisor;
}

struct CivilDate {
  int year = 1970;
  int month = 1;
  int day = 1;
};

inline constexpr std::array<uint8_t, 12> kUsualMonthLengths{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

constexpr int days_in_month(int year, int month) {
  // Of the multiples of 25, those of 16 are those of 400. Months come in any order, so this does not branch.
  const bool is_leap_year = (year & (year % 25 == 0 ? 15 : 3)) == 0;
  return kUsualMonthLengths[month - 1] + ((month == 2) & is_leap_year);
}

// Asking for the usual length first leaves a branch that only 29 February takes.
constexpr bool exists(CivilDate date) {
  return date.year >= 1 && date.month >= 1 && date.month <= 12 && date.day >= 1 &&
         (date.day <= kUsualMonthLengths[date.month - 1] || date.day <= days_in_month(date.year, date.month));
}

namespace detail {

// Years that start in March have their leap day last. Counting them from 400 years before the year 0
// keeps everything unsigned for the dates just outside the supported range too.
inline constexpr uint32_t kYearsBeforeZero = 400;
inline constexpr int64_t kDaysPerFourCenturies = 146'097;
inline constexpr int64_t kDaysBefore1970 = 719'468 + kDaysPerFourCenturies;

}  // namespace detail

constexpr int64_t days_of(CivilDate date) {
  const uint32_t is_early = date.month <= 2;
  const uint32_t year = date.year + detail::kYearsBeforeZero - is_early;
  const uint32_t month = date.month + 12 * is_early - 3;
  const uint32_t century = year / 100;
  return int64_t{year * 1461 / 4 - century + century / 4 + (month * 153 + 2) / 5} + date.day - 1 -
         detail::kDaysBefore1970;
}

constexpr CivilDate civil_date(int64_t days) {
  const auto quarter_days = static_cast<uint32_t>((days + detail::kDaysBefore1970) * 4 + 3);
  const uint32_t century = quarter_days / detail::kDaysPerFourCenturies;
  const uint32_t in_century = quarter_days % detail::kDaysPerFourCenturies | 3;
  const uint32_t day_of_year = in_century % 1461 / 4;
  const uint32_t month = (day_of_year * 5 + 2) / 153;
  const uint32_t is_early = month >= 10;
  return {static_cast<int>(century * 100 + in_century / 1461 + is_early - detail::kYearsBeforeZero),
          static_cast<int>(month + 3 - 12 * is_early),
          static_cast<int>(day_of_year - (month * 153 + 2) / 5 + 1)};
}

// The first day of the month that lies so many after January 1970, however far away that is.
constexpr int64_t start_of_month(int64_t months) {
  constexpr int kMonthsPerCycle = 400 * 12;
  const auto in_cycle = static_cast<int>(floor_modulo(months, kMonthsPerCycle));
  return floor_divide(months, kMonthsPerCycle) * detail::kDaysPerFourCenturies +
         days_of({1970 + in_cycle / 12, in_cycle % 12 + 1, 1});
}

constexpr int months_since_1970(CivilDate date) { return (date.year - 1970) * 12 + date.month - 1; }

constexpr bool is_last_of_month(CivilDate date) { return date.day == days_in_month(date.year, date.month); }

// Sunday is 0. The first day of 1970 was a Thursday.
constexpr int day_of_week(int64_t days) { return static_cast<int>(floor_modulo(days + 4, 7)); }

// Weeks run from Monday to Sunday, and the one that holds the first day of 1970 is week 0.
constexpr int64_t week_of(int64_t days) { return floor_divide(days + 3, 7); }
constexpr int64_t start_of_week(int64_t week) { return week * 7 - 3; }

inline constexpr int64_t kFirstSecond = days_of({1, 1, 1}) * kSecondsPerDay;
inline constexpr int64_t kEndSecond = days_of({kLastYear + 1, 1, 1}) * kSecondsPerDay;

constexpr bool is_within_years(int64_t seconds) { return seconds >= kFirstSecond && seconds < kEndSecond; }

// What a clock shows at a timestamp's offset, as a timestamp without one.
inline Timestamp wall_clock(Timestamp moment) {
  return {moment.seconds + moment.offset_minutes * 60, moment.nanoseconds};
}

// The reverse: the moment at which a clock at this offset shows `wall`.
inline Timestamp at_offset(Timestamp wall, int32_t offset_minutes) {
  return {wall.seconds - offset_minutes * 60, wall.nanoseconds, offset_minutes};
}

// These two are by the wall clock.
inline int64_t day_of(Timestamp moment) { return floor_divide(wall_clock(moment).seconds, kSecondsPerDay); }

inline int second_of_day(Timestamp moment) {
  return static_cast<int>(floor_modulo(wall_clock(moment).seconds, kSecondsPerDay));
}

// A moment as it was written. Without an offset it is only a wall clock.
struct Reading {
  Timestamp moment;
  bool has_offset = false;
};

// Keeps `scale` digits of a fraction of a second.
inline int32_t truncate_fraction(int32_t nanoseconds, int scale) {
  if (scale == 9) return nanoseconds;
  return nanoseconds - static_cast<int32_t>(static_cast<uint32_t>(nanoseconds) %
                                            static_cast<uint32_t>(kPowersOfTen[9 - scale]));
}

}  // namespace penstock::runtime
