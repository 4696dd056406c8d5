// Moving a date or time to the edge of its year, week, hour or slice, or to a day of the week.
#include <algorithm>

#include "runtime/builtins/casts/number_text.h"
#include "runtime/builtins/temporal/functions/arguments.h"
#include "runtime/builtins/temporal/text/scanner.h"

namespace penstock::runtime {
namespace {

using base::SqlType;
using base::TypeKind;
using Arguments = std::span<const BoundArgument>;

// Months are the unit most asked for, and their edges need no trip through the calendar and back.
Timestamp start_around(Timestamp wall, DatePart unit) {
  if (unit != DatePart::Month) return unit_start(unit, unit_number(unit, wall));
  return {(day_of(wall) - civil_date(day_of(wall)).day + 1) * kSecondsPerDay};
}

Timestamp end_around(Timestamp wall, DatePart unit) {
  if (unit != DatePart::Month) return unit_start(unit, unit_number(unit, wall) + 1);
  const CivilDate date = civil_date(day_of(wall));
  return {(day_of(wall) - date.day + 1 + days_in_month(date.year, date.month)) * kSecondsPerDay};
}

Result<Value> date_trunc(Call& call, DatePartName name, const Value& value) {
  const DatePart unit = read_part(call, name);
  const Timestamp moment = moment_of(value);
  const Timestamp start = start_around(wall_clock(moment), unit);
  // Keeping the offset tells apart the two runs of an hour that the clocks repeat.
  if (is_clock_unit(unit)) return temporal_value(call, at_offset(start, moment.offset_minutes), value.type);
  return with_wall_clock(call, moment, start);
}

Result<Value> trunc(Call& call, const Value& value, DatePartName name) {
  return date_trunc(call, name, value);
}

template <size_t part, size_t value>
SqlType trunc_type(Arguments arguments) {
  SqlType type = temporal_argument(arguments[value], {.time = true});
  part_argument(arguments[part], type, is_unit);
  return type;
}

// TRUNC also takes numbers, so here its first parameter must say what it takes.
Builtin trunc_of(Accepts type) {
  Builtin builtin = overload<trunc>({trunc_type<1, 0>});
  builtin.parameters[0].accepts = type;
  return builtin;
}

Result<Value> last_day_of(Call& call, const Value& argument, DatePart unit) {
  const auto value = read_moment(call, argument);
  if (!value.has_value()) return value.pass_on<Value>();
  const Timestamp next = end_around(wall_clock(*value), unit);
  return temporal_value(call, Timestamp{next.seconds - 1}, call.result_type());
}

Result<Value> last_day_of_month(Call& call, const Value& value) {
  return last_day_of(call, value, DatePart::Month);
}

Result<Value> last_day(Call& call, const Value& value, DatePartName name) {
  return last_day_of(call, value, read_part(call, name));
}

SqlType day_type(Arguments arguments) {
  temporal_argument(arguments[0], {.text = true});
  return SqlType::of(TypeKind::Date);
}

SqlType last_day_type(Arguments arguments) {
  SqlType type = day_type(arguments);
  part_argument(arguments[1], type, [](DatePart part) { return part < DatePart::Day; });
  return type;
}

// `step` is 1 for the next such day, and -1 for the previous.
template <int step>
Result<Value> nearest_weekday(Call& call, const Value& argument, Text name) {
  const auto value = read_moment(call, argument);
  if (!value.has_value()) return value.pass_on<Value>();
  const auto* wanted = std::ranges::find_if(
      kDayNames, [text = trim_blanks(name)](Text day) { return DateScanner(text).take(day.substr(0, 2)); });
  if (wanted == kDayNames.end()) {
    return call.fail<base::kInvalidSetting>("the day " + shown(call, name),
                                            "the English name of a day of the week");
  }
  const int64_t neighbour = day_of(*value) + step;
  const int64_t distance = floor_modulo(step * (wanted - kDayNames.begin() - day_of_week(neighbour)), 7);
  return temporal_value(call, unit_start(DatePart::Day, neighbour + step * distance), call.result_type());
}

Result<Value> slice_edge(Call& call, const Value& value, int64_t length, DatePartName name, bool wants_end) {
  if (length < 1) return call.fail<base::kInvalidSetting>("the length of a slice", "at least 1");
  const DatePart unit = read_part(call, name);
  const int64_t slice = floor_divide(static_cast<int64_t>(unit_number(unit, moment_of(value))), length);
  return temporal_value(call, unit_start(unit, Int128{slice + wants_end} * length), value.type);
}

Result<Value> time_slice_edge(Call& call, const Value& value, int64_t length, DatePartName name, Text edge) {
  const bool wants_end = base::equal_ignoring_case(edge, "END");
  if (!wants_end && !base::equal_ignoring_case(edge, "START")) {
    return call.fail<base::kInvalidSetting>("the edge of a slice", "'START' or 'END'");
  }
  return slice_edge(call, value, length, name, wants_end);
}

Result<Value> time_slice(Call& call, const Value& value, int64_t length, DatePartName name) {
  return slice_edge(call, value, length, name, false);
}

SqlType time_slice_type(Arguments arguments) {
  SqlType type = temporal_argument(arguments[0], {});
  if (is_zoned(type.kind))
    refuse<base::kUnsuitableType>("Cast it to TIMESTAMP_NTZ.", "TIME_SLICE", type.sql());
  const auto allowed = type.kind == TypeKind::Date ? +[](DatePart part) { return part <= DatePart::Day; }
                                                   : +[](DatePart part) { return part <= DatePart::Second; };
  part_argument(arguments[2], type, allowed);
  return type;
}

}  // namespace

void register_date_boundaries(Registry& registry) {
  registry.add(
      {kDatesFamily,
       "DATE_TRUNC",
       {},
       "DATE_TRUNC(part, x)",
       "The start of the year, quarter, month, week, day or smaller unit that x lies in, in the type of x. "
       "Weeks start on Monday. TRUNC(x, part) is the same.",
       "DATE_TRUNC(quarter, '2024-08-15'::DATE)",
       "2024-07-01"},
      {overload<date_trunc>({trunc_type<0, 1>})});
  registry.add_undocumented("TRUNC",
                            {trunc_of(Accepts::Timestamp), trunc_of(Accepts::Date), trunc_of(Accepts::Time)});
  registry.add({kDatesFamily,
                "LAST_DAY",
                {},
                "LAST_DAY(x [, part])",
                "The last day of the month that x lies in, or of its year, quarter or week.",
                "LAST_DAY('2024-02-10'::DATE)",
                "2024-02-29"},
               {overload<last_day_of_month>({day_type}), overload<last_day>({last_day_type})});
  registry.add(
      {kDatesFamily,
       "NEXT_DAY",
       {},
       "NEXT_DAY(x, day)",
       "The first date after x that is the given day of the week, of whose name two letters are enough.",
       "NEXT_DAY('2024-03-01'::DATE, 'Friday')",
       "2024-03-08"},
      {overload<nearest_weekday<1>>({day_type})});
  registry.add({kDatesFamily,
                "PREVIOUS_DAY",
                {},
                "PREVIOUS_DAY(x, day)",
                "The last date before x that is the given day of the week.",
                "PREVIOUS_DAY('2024-03-01'::DATE, 'mo')",
                "2024-02-26"},
               {overload<nearest_weekday<-1>>({day_type})});
  registry.add(
      {kDatesFamily,
       "TIME_SLICE",
       {},
       "TIME_SLICE(x, n, part [, 'START' | 'END'])",
       "The start of the slice of n units that a DATE or TIMESTAMP_NTZ lies in, or of the next slice. Slices "
       "are counted from the start of 1970, and weeks from the Monday before.",
       "TIME_SLICE('2024-03-01 10:37:00'::TIMESTAMP, 15, 'minute')",
       "2024-03-01 10:30:00.000"},
      {overload<time_slice>({time_slice_type}), overload<time_slice_edge>({time_slice_type})});
}

}  // namespace penstock::runtime
