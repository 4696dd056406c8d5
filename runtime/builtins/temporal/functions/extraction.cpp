// The functions that give one field of a date or time.
#include "runtime/builtins/temporal/functions/arguments.h"
#include "runtime/builtins/temporal/functions/fields.h"

namespace penstock::runtime {
namespace {

using base::SqlType;
using enum DatePart;
using Arguments = std::span<const BoundArgument>;

SqlType type_of_part(DatePart part) {
  if (part == EpochNanosecond) return SqlType::number(base::kMaxPrecision);
  if (part >= EpochSecond && part <= EpochMicrosecond) return SqlType::number(18);
  if (part == Nanosecond) return SqlType::number(9);
  return SqlType::number(part == Year || part == YearOfWeek || part == DayOfYear ? 4 : 2);
}

Int128 date_part(Call& call, DatePartName name, const Value& value) {
  return extract_field(read_part(call, name), moment_of(value));
}

SqlType date_part_type(Arguments arguments) {
  // Systems disagree on whether these include the seconds, and Snowflake has neither.
  const auto allowed = [](DatePart part) { return part != Millisecond && part != Microsecond; };
  return type_of_part(part_argument(arguments[0], temporal_argument(arguments[1], {.time = true}), allowed));
}

template <DatePart part>
Int128 field(const Value& value) {
  return extract_field(part, moment_of(value));
}

template <DatePart part>
SqlType field_type(Arguments arguments) {
  temporal_argument(arguments[0], {.time = is_clock_unit(part)});
  return type_of_part(part);
}

template <DatePart part>
void add_field(Registry& registry, std::string_view short_path, FunctionDoc doc) {
  registry.add(std::move(doc), {overload<field<part>>({field_type<part>, short_path})});
}

template <DatePart part>
Result<Text> name_of(Call& call, const Value& argument) {
  const auto value = read_moment(call, argument);
  if (!value.has_value()) return value.pass_on<Text>();
  return short_name(part, *value);
}

SqlType name_type(Arguments arguments) {
  temporal_argument(arguments[0], {.text = true});
  return SqlType::varchar();
}

}  // namespace

void register_date_extraction(Registry& registry) {
  registry.add(
      {kDatesFamily,
       "DATE_PART",
       {"EXTRACT"},
       "DATE_PART(part, x)",
       "A field of a date, time or timestamp, also written EXTRACT(part FROM x). The epoch parts read a "
       "TIMESTAMP_NTZ as UTC. Like the functions for single fields, it does not take text.",
       "DATE_PART(epoch_millisecond, '1970-01-01 00:01:00.5'::TIMESTAMP)",
       "60500"},
      {overload<date_part>({date_part_type})});
  add_field<Year>(registry, "extract_year",
                  {kDatesFamily, "YEAR", {}, "YEAR(x)", "The year.", "YEAR('2024-12-30'::DATE)", "2024"});
  add_field<Quarter>(registry, "extract_quarter",
                     {kDatesFamily,
                      "QUARTER",
                      {},
                      "QUARTER(x)",
                      "The quarter, from 1 to 4.",
                      "QUARTER('2024-12-30'::DATE)",
                      "4"});
  add_field<Month>(
      registry, "extract_month",
      {kDatesFamily, "MONTH", {}, "MONTH(x)", "The month, from 1 to 12.", "MONTH('2024-12-30'::DATE)", "12"});
  add_field<Week>(registry, "extract_week",
                  {kDatesFamily,
                   "WEEK",
                   {"WEEKISO", "WEEKOFYEAR"},
                   "WEEK(x)",
                   "The ISO week, from 1 to 53.",
                   "WEEK('2024-12-30'::DATE)",
                   "1"});
  add_field<YearOfWeek>(registry, "extract_year_of_week",
                        {kDatesFamily,
                         "YEAROFWEEK",
                         {"YEAROFWEEKISO"},
                         "YEAROFWEEK(x)",
                         "The year that the ISO week belongs to.",
                         "YEAROFWEEK('2024-12-30'::DATE)",
                         "2025"});
  add_field<Day>(registry, "extract_day",
                 {kDatesFamily,
                  "DAY",
                  {"DAYOFMONTH"},
                  "DAY(x)",
                  "The day of the month.",
                  "DAY('2024-12-30'::DATE)",
                  "30"});
  add_field<DayOfWeek>(registry, "extract_day_of_week",
                       {kDatesFamily,
                        "DAYOFWEEK",
                        {},
                        "DAYOFWEEK(x)",
                        "From 0 for Sunday to 6 for Saturday.",
                        "DAYOFWEEK('2024-12-29'::DATE)",
                        "0"});
  add_field<DayOfWeekIso>(registry, "extract_day_of_week_iso",
                          {kDatesFamily,
                           "DAYOFWEEKISO",
                           {},
                           "DAYOFWEEKISO(x)",
                           "From 1 for Monday to 7 for Sunday.",
                           "DAYOFWEEKISO('2024-12-29'::DATE)",
                           "7"});
  add_field<DayOfYear>(registry, "extract_day_of_year",
                       {kDatesFamily,
                        "DAYOFYEAR",
                        {},
                        "DAYOFYEAR(x)",
                        "The day of the year, from 1 to 366.",
                        "DAYOFYEAR('2024-12-30'::DATE)",
                        "365"});
  add_field<Hour>(
      registry, "extract_hour",
      {kDatesFamily, "HOUR", {}, "HOUR(x)", "The hour, from 0 to 23.", "HOUR('17:45:09'::TIME)", "17"});
  add_field<Minute>(registry, "extract_minute",
                    {kDatesFamily,
                     "MINUTE",
                     {},
                     "MINUTE(x)",
                     "The minute, from 0 to 59.",
                     "MINUTE('17:45:09'::TIME)",
                     "45"});
  add_field<Second>(registry, "extract_second",
                    {kDatesFamily,
                     "SECOND",
                     {},
                     "SECOND(x)",
                     "The whole second, from 0 to 59.",
                     "SECOND('17:45:09.8'::TIME)",
                     "9"});
  registry.add({kDatesFamily,
                "DAYNAME",
                {},
                "DAYNAME(x)",
                "The day of the week in three letters.",
                "DAYNAME('2024-12-30'::DATE)",
                "Mon"},
               {overload<name_of<DayOfWeek>>({name_type, "day_name"})});
  registry.add({kDatesFamily,
                "MONTHNAME",
                {},
                "MONTHNAME(x)",
                "The month in three letters.",
                "MONTHNAME('2024-12-30'::DATE)",
                "Dec"},
               {overload<name_of<Month>>({name_type, "month_name"})});
}

}  // namespace penstock::runtime
