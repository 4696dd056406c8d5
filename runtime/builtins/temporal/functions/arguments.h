// What date functions share: checking their arguments when bound, and reading them for each row.
//
// A date or time argument is passed as it is, so that one body serves all five types.
#pragma once

#include "runtime/builtins/casts/cast.h"
#include "runtime/builtins/casts/faults.h"
#include "runtime/builtins/define.h"
#include "runtime/builtins/temporal/functions/parts.h"

namespace penstock::runtime {

inline constexpr std::string_view kDatesFamily = "Dates and times";

// What a function takes besides dates and timestamps.
struct AlsoTakes {
  bool time = false;
  bool text = false;  // And VARIANT. Both are read as TIMESTAMP_NTZ.
};

// The type that a function works on for this argument, or a refusal.
base::SqlType temporal_argument(const BoundArgument& argument, AlsoTakes also);

// The part that a constant names. It must be `allowed`, and one that a value of `type` has.
DatePart part_argument(const BoundArgument& argument, const base::SqlType& type, bool (*allowed)(DatePart));

// The moment of an argument that temporal_argument has accepted. Text is read as `text_kind`.
[[gnu::always_inline]] inline Result<Timestamp> read_moment(
    Call& call, const Value& value, base::TypeKind text_kind = base::TypeKind::TimestampNtz) {
  if (base::is_temporal(value.type.kind)) return moment_of(value);
  return typed<Timestamp>(cast_value(call, value, {temporal_type(text_kind)}));
}

// A part that part_argument has accepted. It is a constant, so it needs no key.
inline DatePart read_part(Call& call, DatePartName name) {
  return call.prepared({}, [&] { return *find_date_part(name); });
}

// The result for a moment whose wall clock was set to `wall`. TIMESTAMP_TZ keeps its offset, and
// TIMESTAMP_LTZ gets the one that the session's zone has then.
[[gnu::always_inline]] inline Result<Value> with_wall_clock(Call& call, Timestamp moment, Timestamp wall) {
  const base::ScalarType& type = call.result_type();
  if (type.kind == base::TypeKind::TimestampTz) wall = at_offset(wall, moment.offset_minutes);
  if (type.kind == base::TypeKind::TimestampLtz) wall = session_zone(call).at_wall_clock(wall);
  return temporal_value(call, wall, type);
}

// The files that make up register_temporal.
void register_date_arithmetic(Registry& registry);
void register_date_boundaries(Registry& registry);
void register_date_construction(Registry& registry);
void register_date_extraction(Registry& registry);
void register_zone_functions(Registry& registry);

}  // namespace penstock::runtime
