// Adding to dates and times, and the differences between them.
#include <algorithm>

#include "runtime/builtins/numeric/decimal.h"
#include "runtime/builtins/temporal/functions/arguments.h"

namespace penstock::runtime {
namespace {

using base::SqlType;
using base::TypeKind;
using Arguments = std::span<const BoundArgument>;

// A day that the new month lacks becomes its last.
Timestamp plus_months(Timestamp wall, Int128 months, bool keep_last_day) {
  const CivilDate date = civil_date(day_of(wall));
  const Int128 since_year_zero = date.year * 12 + date.month - 1 + months;
  if (since_year_zero < 12 || since_year_zero >= (kLastYear + 1) * 12) {
    return unit_start(DatePart::Month, months_since_1970(date) + months);
  }
  const int year = static_cast<int>(since_year_zero) / 12;
  const int month = static_cast<int>(since_year_zero) % 12 + 1;
  const int last_day = days_in_month(year, month);
  const int day = keep_last_day && is_last_of_month(date) ? last_day : std::min(date.day, last_day);
  return {days_of({year, month, day}) * kSecondsPerDay + second_of_day(wall), wall.nanoseconds};
}

// Days and longer units move the wall clock, and shorter ones the instant.
Result<Value> date_add(Call& call, DatePartName name, int64_t count, const Value& argument) {
  const auto value = read_moment(call, argument);
  if (!value.has_value()) return value.pass_on<Value>();
  const DatePart unit = read_part(call, name);
  const Timestamp moment = *value;
  if (unit <= DatePart::Month) {
    return with_wall_clock(call, moment,
                           plus_months(wall_clock(moment), Int128{count} * months_in(unit), false));
  }
  if (!is_clock_unit(unit)) return with_wall_clock(call, moment, add_units(wall_clock(moment), unit, count));
  if (argument.type.kind == TypeKind::Time) count %= kNanosecondsPerDay / nanoseconds_in(unit);
  return temporal_value(call, add_units(moment, unit, count), call.result_type());
}

SqlType date_add_type(Arguments arguments) {
  SqlType type = temporal_argument(arguments[2], {.time = true, .text = true});
  const DatePart unit = part_argument(arguments[0], type, is_unit);
  if (!is_clock_unit(unit)) return type;
  if (type.kind == TypeKind::Date) return SqlType::of(TypeKind::TimestampNtz);
  const int digits = 3 * (static_cast<int>(unit) - static_cast<int>(DatePart::Second));
  if (digits > type.scale) return SqlType::temporal(type.kind, digits);
  return type;
}

Result<Value> add_months(Call& call, const Value& argument, int64_t months) {
  const auto value = read_moment(call, argument);
  if (!value.has_value()) return value.pass_on<Value>();
  const Timestamp moment = *value;
  return with_wall_clock(call, moment, plus_months(wall_clock(moment), months, true));
}

SqlType add_months_type(Arguments arguments) { return temporal_argument(arguments[0], {.text = true}); }

using Moments = std::array<Timestamp, 2>;

// If either has a zone, both are seen in the session's, so that equal instants never differ.
[[gnu::always_inline]] inline Result<Moments> comparable_moments(Call& call, const Value& first,
                                                                 const Value& second) {
  const bool has_zone = is_zoned(first.type.kind) || is_zoned(second.type.kind);
  Moments moments;
  for (const int side : {0, 1}) {
    const Value& value = side == 0 ? first : second;
    const auto moment = read_moment(call, value, has_zone ? TypeKind::TimestampLtz : TypeKind::TimestampNtz);
    if (!moment.has_value()) return moment.pass_on<Moments>();
    const bool is_wall_clock = base::is_temporal(value.type.kind) && !is_zoned(value.type.kind);
    moments[side] = !has_zone       ? *moment
                    : is_wall_clock ? session_zone(call).at_wall_clock(*moment)
                                    : session_zone(call).at_instant(*moment);
  }
  return moments;
}

Result<Int128> date_diff(Call& call, DatePartName name, const Value& from, const Value& to) {
  const auto moments = comparable_moments(call, from, to);
  if (!moments.has_value()) return moments.pass_on<Int128>();
  const DatePart unit = read_part(call, name);
  auto [start, end] = *moments;
  // An hour that the clocks skip has not passed.
  if (is_clock_unit(unit)) end.offset_minutes = start.offset_minutes;
  return unit_number(unit, wall_clock(end)) - unit_number(unit, wall_clock(start));
}

SqlType date_diff_type(Arguments arguments) {
  const SqlType from = temporal_argument(arguments[1], {.time = true, .text = true});
  const SqlType to = temporal_argument(arguments[2], {.time = true, .text = true});
  const bool has_null = arguments[1].type.kind == TypeKind::Null || arguments[2].type.kind == TypeKind::Null;
  if (!has_null && (from.kind == TypeKind::Time) != (to.kind == TypeKind::Time)) {
    refuse<base::kUnsuitableType>("Cast both to TIME.", "DATEDIFF", "a TIME with another type");
  }
  const DatePart unit = part_argument(arguments[0], from, is_unit);
  return SqlType::number(unit == DatePart::Nanosecond ? base::kMaxPrecision : unit > DatePart::Hour ? 18 : 9);
}

constexpr int kMonthsScale = 6;

Result<Int128> months_between(Call& call, const Value& later, const Value& earlier) {
  const auto moments = comparable_moments(call, later, earlier);
  if (!moments.has_value()) return moments.pass_on<Int128>();
  const auto [end, start] = *moments;
  const CivilDate to = civil_date(day_of(end));
  const CivilDate from = civil_date(day_of(start));
  constexpr int64_t kMonth = 31 * kSecondsPerDay;
  int64_t seconds = (months_since_1970(to) - months_since_1970(from)) * kMonth;
  if (to.day != from.day && !(is_last_of_month(to) && is_last_of_month(from))) {
    seconds += (to.day - from.day) * kSecondsPerDay + second_of_day(end) - second_of_day(start);
  }
  return *divide_decimals({seconds}, {kMonth}, kMonthsScale);
}

SqlType months_between_type(Arguments arguments) {
  for (const BoundArgument& argument : arguments) temporal_argument(argument, {.text = true});
  return SqlType::number(13, kMonthsScale);
}

Result<Value> date_plus_days(Call& call, Date date, int64_t days) {
  return temporal_value(call, unit_start(DatePart::Day, Int128{date.days} + days), call.result_type());
}

Result<Value> days_plus_date(Call& call, int64_t days, Date date) { return date_plus_days(call, date, days); }

Result<Value> date_minus_days(Call& call, Date date, int64_t days) {
  return date_plus_days(call, date, -days);
}

int64_t days_between(Date later, Date earlier) { return later.days - earlier.days; }

// Without this overload a timestamp would become a DATE unasked, and lose its time of day.
Builtin refused_operands(Accepts left, Accepts right) {
  return {.parameters = {{left}, {right}}, .result_type = [](Arguments) -> SqlType {
            refuse<base::kUnsuitableType>("Use DATEADD, DATEDIFF or an INTERVAL, which name the unit.",
                                          "arithmetic", "timestamps");
          }};
}

}  // namespace

void register_date_arithmetic(Registry& registry) {
  const OverloadOptions gives_date{returns<TypeKind::Date>};
  registry.add_undocumented("+", {overload<date_plus_days>(gives_date), overload<days_plus_date>(gives_date),
                                  refused_operands(Accepts::Timestamp, Accepts::Integer),
                                  refused_operands(Accepts::Integer, Accepts::Timestamp)});
  registry.add_undocumented(
      "-", {overload<date_minus_days>(gives_date), refused_operands(Accepts::Timestamp, Accepts::Integer),
            overload<days_between>({[](Arguments) { return SqlType::number(9); }}),
            refused_operands(Accepts::Timestamp, Accepts::Timestamp)});

  registry.add(
      {kDatesFamily,
       "DATEADD",
       {"TIMEADD", "TIMESTAMPADD"},
       "DATEADD(part, n, x)",
       "Adds n units, from years to nanoseconds. A day that the new month lacks becomes its last. Text, "
       "and a DATE with hours or less added, give a TIMESTAMP_NTZ.",
       "DATEADD(month, 1, '2024-01-31'::DATE)",
       "2024-02-29"},
      {overload<date_add>({date_add_type})});
  registry.add({kDatesFamily,
                "ADD_MONTHS",
                {},
                "ADD_MONTHS(x, n)",
                "Adds n months. Unlike DATEADD, it keeps the last day of a month the last.",
                "ADD_MONTHS('2023-04-30'::DATE, 1)",
                "2023-05-31"},
               {overload<add_months>({add_months_type})});
  registry.add(
      {kDatesFamily,
       "DATEDIFF",
       {"TIMEDIFF", "TIMESTAMPDIFF"},
       "DATEDIFF(part, from, to)",
       "How many starts of a year, month, hour or other unit lie after from, up to and including to.",
       "DATEDIFF(month, '2024-01-31', '2024-02-01')",
       "1"},
      {overload<date_diff>({date_diff_type})});
  registry.add(
      {kDatesFamily,
       "MONTHS_BETWEEN",
       {},
       "MONTHS_BETWEEN(later, earlier)",
       "The months between two dates. The result is whole if they are the same or the last day of their "
       "months; otherwise a day counts as 1/31.",
       "MONTHS_BETWEEN('2024-03-16'::DATE, '2024-01-15'::DATE)",
       "2.032258"},
      {overload<months_between>({months_between_type})});
}

}  // namespace penstock::runtime
