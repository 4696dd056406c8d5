// The built-in that performs each cast. A value has up to three chances: the short path that is inlined
// into a pipe, a quick body here for what is common but too long to inline, and the general cast.
#include <algorithm>

#include "runtime/builtins/casts/cast.h"
#include "runtime/builtins/casts/digits.h"
#include "runtime/builtins/casts/epochs.h"
#include "runtime/builtins/casts/number_text.h"
#include "runtime/builtins/define.h"
#include "runtime/builtins/semistructured/json_text.h"
#include "runtime/builtins/temporal/moment.h"
#include "runtime/builtins/temporal/text/iso_8601.h"
#include "runtime/conversion.h"
#include "runtime/json/containers.h"

namespace penstock::runtime {
namespace {

using base::SqlType;
using base::TypeKind;
using Tag = Variant::Tag;

Result<Value> cast(Call& call, const Value& value) { return cast_value(call, value, call.result_type()); }

Result<Int128> cast_variant_to_number(Call& call, const Value& value) {
  if (const auto units = word_units(value.as<Variant>(), call.result_type())) return *units;
  return typed<Int128>(cast(call, value));
}

Result<double> cast_variant_to_float(Call& call, const Value& value) {
  const auto number = value.as<Variant>();
  if (number.tag == Tag::JsonNumber || number.tag == Tag::JsonOddNumber || number.tag == Tag::String) {
    if (const auto parsed = parse_float(number.bytes())) return *parsed;
  }
  return typed<double>(cast(call, value));
}

Result<Text> cast_variant_to_text(Call& call, const Value& value) {
  const auto variant = value.as<Variant>();
  if (call.result_type().length == 0) {
    if (variant.is_string()) return text_of(call.workspace(), variant);
    if (variant.is_array() || variant.is_object()) return canonical_json(call, variant);
  }
  return typed<Text>(cast(call, value));
}

Variant cast_to_variant(Call& call, const Value& value) { return to_variant(call.arena(), value); }

Result<Text> cast_number_to_text(Call& call, const Value& value) {
  if (call.result_type().length != 0) return typed<Text>(cast(call, value));
  TextBuilder out(call.arena());
  append_decimal(out, value.as<Decimal>());
  return out.text();
}

// The text of a VARCHAR or of a plain string in a VARIANT; otherwise none.
Text plain_text(const Value& value) {
  if (value.type.kind == TypeKind::Varchar) return value.as<Text>();
  const auto variant = value.as<Variant>();
  return variant.tag == Tag::String ? variant.bytes() : Text();
}

Result<Date> cast_to_date(Call& call, const Value& value) {
  const Text text = plain_text(value);
  if (Reading reading; !text.empty() && read_iso_8601(text, 0, reading)) return Date{day_of(reading.moment)};
  return typed<Date>(cast(call, value));
}

Result<Time> cast_to_time(Call& call, const Value& value) {
  const Text text = plain_text(value);
  if (Reading reading; !text.empty() && read_iso_time(text, call.result_type().scale, reading)) {
    return Time{static_cast<int64_t>(epoch_nanoseconds(wall_clock(reading.moment)))};
  }
  return typed<Time>(cast(call, value));
}

// A JSON number, or a string of digits, from 1970 on.
[[gnu::noinline]] Result<Timestamp> cast_epoch_to_timestamp(Call& call, const Value& value) {
  const base::ScalarType& to = call.result_type();
  const Text text = plain_text(value);
  std::optional<Timestamp> instant;
  if (is_word_of_digits(text)) {
    const uint64_t count = read_digits(text.data(), text.size());
    instant = word_epoch(count, implied_unit_scale(count));
  } else if (WordNumber word;
             value.type.kind == TypeKind::Variant && read_word_number(value.as<Variant>(), word)) {
    if (!word.negative) instant = word_epoch(word.digits, value.as<Variant>().detail);
  }
  if (!instant) return typed<Timestamp>(cast(call, value));
  instant->nanoseconds = truncate_fraction(instant->nanoseconds, to.scale);
  if (text.empty() || to.kind == TypeKind::TimestampLtz) instant = session_zone(call).at_instant(*instant);
  return is_zoned(to.kind) ? *instant : wall_clock(*instant);
}

Result<Timestamp> cast_to_timestamp(Call& call, const Value& value) {
  const base::ScalarType& to = call.result_type();
  const Text text = plain_text(value);
  Reading reading;
  if (text.empty() || !read_iso_8601(text, to.scale, reading)) return cast_epoch_to_timestamp(call, value);
  if (to.kind == TypeKind::TimestampNtz) return wall_clock(reading.moment);
  if (to.kind == TypeKind::TimestampTz && reading.has_offset) return reading.moment;
  const TimeZone& zone = session_zone(call);
  const Timestamp zoned =
      reading.has_offset ? zone.at_instant(reading.moment) : zone.at_wall_clock(reading.moment);
  return is_within_years(wall_clock(zoned).seconds) ? zoned : typed<Timestamp>(cast(call, value));
}

// The built-ins for the casts between some types.
struct Route {
  bool (*applies)(const SqlType& from, const SqlType& to);
  Builtin strict;
  Builtin or_null;
};

template <auto function = cast>
Route route(decltype(Route::applies) applies, std::string_view short_path = {}) {
  Route made{applies, overload<function>({.short_path = short_path}),
             overload_or_null<function>({.short_path = short_path})};
  made.strict.name = "CAST";
  made.or_null.name = "TRY_CAST";
  return made;
}

template <TypeKind source, TypeKind target>
bool between(const SqlType& from, const SqlType& to) {
  return from.kind == source && to.kind == target;
}

template <TypeKind source>
bool to_integer_from(const SqlType& from, const SqlType& to) {
  return between<source, TypeKind::Number>(from, to) && to.scale == 0;
}

bool may_hold_text(const SqlType& type) {
  return type.kind == TypeKind::Varchar || type.kind == TypeKind::Variant;
}

}  // namespace

Cast cast_between(const SqlType& from, const SqlType& to, CastContext context) {
  using enum TypeKind;
  using Type = const SqlType&;
  static const Route routes[] = {
      route<cast_variant_to_number>(to_integer_from<Variant>, "variant_to_integer"),
      route(to_integer_from<Varchar>, "text_to_integer"),
      route<cast_variant_to_number>(between<Variant, Number>, "variant_to_decimal"),
      route(between<Varchar, Number>, "text_to_decimal"),
      route<cast_variant_to_float>(between<Variant, Float>, "variant_to_float"),
      route(between<Varchar, Float>, "text_to_float"),
      route(between<Varchar, Boolean>, "text_to_boolean"),
      route(between<Variant, Boolean>, "variant_to_boolean"),
      route<cast_variant_to_text>(between<Variant, Varchar>, "variant_to_text"),
      route(between<Variant, Array>, "variant_to_container"),
      route(between<Variant, Object>, "variant_to_container"),
      route(between<Varchar, Varchar>, "text_to_text"),
      route(between<Number, Number>, "number_to_number"),
      route(between<Float, Number>, "float_to_number"),
      route(between<Number, TimestampNtz>, "seconds_to_timestamp"),
      route<cast_number_to_text>(between<Number, Varchar>),
      route(between<Number, Float>, "number_to_float"),
      route<cast_to_date>([](Type a, Type b) { return may_hold_text(a) && b.kind == Date; },
                          "text_to_moment"),
      route<cast_to_time>([](Type a, Type b) { return may_hold_text(a) && b.kind == Time; }),
      route<cast_to_timestamp>([](Type a, Type b) { return may_hold_text(a) && b.kind == TimestampLtz; }),
      route<cast_to_timestamp>([](Type a, Type b) { return may_hold_text(a) && base::is_timestamp(b.kind); },
                               "text_to_moment"),
      route([](Type a, Type b) { return a.kind == b.kind && base::is_timestamp(a.kind); },
            "timestamp_to_timestamp"),
      route<cast_to_variant>([](Type, Type b) { return b.kind == Variant; }, "wrap_in_variant"),
      route([](Type, Type) { return true; }),
  };
  const Route* chosen =
      std::ranges::find_if(routes, [&](const Route& candidate) { return candidate.applies(from, to); });
  return {&chosen->strict, &chosen->or_null, context};
}

}  // namespace penstock::runtime
