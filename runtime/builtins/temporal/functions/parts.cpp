#include "runtime/builtins/temporal/functions/parts.h"

#include <string>
#include <utility>

namespace penstock::runtime {
namespace {

using enum DatePart;

// Each name stands between blanks. With weeks that start on Monday, the ISO week is the week.
constexpr std::pair<DatePart, Text> kNames[] = {
    {Year, " year years y yy yyy yyyy yr yrs "},
    {Quarter, " quarter quarters q qtr qtrs "},
    {Month, " month months mm mon mons "},
    {Week, " week weeks w wk weekofyear woy wy weekiso week_iso weekofyeariso weekofyear_iso "},
    {Day, " day days d dd dayofmonth "},
    {Hour, " hour hours h hh hr hrs "},
    {Minute, " minute minutes m mi min mins "},
    {Second, " second seconds s sec secs "},
    {Millisecond, " millisecond milliseconds ms msec msecs "},
    {Microsecond, " microsecond microseconds us usec usecs "},
    {Nanosecond, " nanosecond nanoseconds ns nsec nsecs nanosec nanosecs nsecond nseconds "},
    {DayOfWeek, " dayofweek weekday dow dw "},
    {DayOfWeekIso, " dayofweekiso dayofweek_iso weekday_iso dow_iso dw_iso isodow "},
    {DayOfYear, " dayofyear yearday doy dy "},
    {YearOfWeek, " yearofweek yearofweekiso isoyear "},
    {EpochSecond, " epoch_second epoch_seconds epoch "},
    {EpochMillisecond, " epoch_millisecond epoch_milliseconds "},
    {EpochMicrosecond, " epoch_microsecond epoch_microseconds "},
    {EpochNanosecond, " epoch_nanosecond epoch_nanoseconds "},
    {TimezoneHour, " timezone_hour tzh "},
    {TimezoneMinute, " timezone_minute tzm "},
};

}  // namespace

std::optional<DatePart> find_date_part(Text name) {
  if (name.contains(' ')) return std::nullopt;
  const std::string word = " " + base::ascii_lower(name) + " ";
  for (const auto& [part, names] : kNames) {
    if (names.contains(word)) return part;
  }
  return std::nullopt;
}

}  // namespace penstock::runtime
