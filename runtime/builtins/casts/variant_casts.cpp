// Casts from and to the types that are held as a Variant, where what converts depends on the value.
#include <algorithm>
#include <cmath>

#include "runtime/builtins/casts/cast.h"
#include "runtime/builtins/casts/faults.h"
#include "runtime/builtins/semistructured/json_text.h"
#include "runtime/builtins/temporal/moment.h"
#include "runtime/conversion.h"
#include "runtime/json/containers.h"

namespace penstock::runtime {
namespace {

using base::ScalarType;
using base::SqlType;
using base::TypeKind;
using Tag = Variant::Tag;

bool is_nothing(Variant value) { return value.is_missing() || value.tag == Tag::JsonNull; }

std::string_view hint_for(Variant value, TypeKind to) {
  if (value.is_array()) return "Take an element with [n], or expand the array with FLATTEN.";
  if (value.is_object()) return "Take a member with a longer path.";
  if (value.is_number() && to == TypeKind::Boolean) return "Write ::NUMBER::BOOLEAN to make all but 0 TRUE.";
  if (value.is_number() && base::is_temporal(to))
    return "Cast to TIMESTAMP first to read seconds since 1970.";
  if (value.is_string() && base::is_held_as_variant(to))
    return "PARSE_JSON reads JSON that is held in a string.";
  return {};
}

Failed fail_variant(Call& call, Variant value, const SqlType& to) {
  if (call.workspace().quiet) return {};
  const Failed failed =
      call.fail<base::kVariantCast>(shown(call, Value::of({TypeKind::Variant}, value)), to.sql());
  return call.hint(failed, hint_for(value, to.kind));
}

bool converts_within_variant(TypeKind from, TypeKind to) {
  if (from == to || from == TypeKind::Varchar || to == TypeKind::Varchar) return to != TypeKind::Null;
  if (base::is_numeric(to)) return base::is_numeric(from) || from == TypeKind::Boolean;
  if (base::is_timestamp(to))
    return base::is_numeric(from) || base::is_timestamp(from) || from == TypeKind::Date;
  return base::is_temporal(to) && base::is_timestamp(from);
}

// Unlike a NUMBER, a number in a VARIANT is an instant, so TIMESTAMP_NTZ gets the session's wall clock.
Result<Value> cast_variant_epoch(Call& call, const Value& seconds, ScalarType to) {
  const auto instant = cast_epoch(call, seconds, 0, temporal_type(TypeKind::TimestampLtz));
  return instant.has_value() ? cast_to_temporal(call, *instant, to) : instant;
}

Result<Value> cast_unwrapped(Call& call, Variant wrapped, const Value& scalar, ScalarType to) {
  const TypeKind from = scalar.type.kind;
  if (scalar.is_null || !converts_within_variant(from, to.kind)) return fail_variant(call, wrapped, {to});
  if (base::is_numeric(from) && base::is_timestamp(to.kind)) return cast_variant_epoch(call, scalar, to);
  return cast_scalar(call, scalar, to);
}

Result<Value> cast_variant_to_scalar(Call& call, Variant value, ScalarType to) {
  if (to.kind == TypeKind::Varchar && (value.is_array() || value.is_object())) {
    const auto json = canonical_json(call, value);
    return json.has_value() ? cast_scalar(call, text_value(*json), to) : json.pass_on<Value>();
  }
  if (value.tag != Tag::EscapedString && value.tag != Tag::JsonOddNumber) {
    return cast_unwrapped(call, value, scalar_of(value), to);
  }
  const auto scalar = unwrap(call, value, to);
  return scalar.failed() ? scalar : cast_unwrapped(call, value, *scalar, to);
}

// A part of a list, map or tuple, which keeps its declared type inside a Variant.
Result<Variant> cast_part(Call& call, Variant part, const SqlType& type) {
  const auto value = from_variant(call, part, type);
  if (value.failed()) return Failed{};
  return to_variant(call.arena(), *value);
}

Result<Variant> cast_to_list(Call& call, Variant array, const SqlType& element_type) {
  const std::span<const Variant> elements = elements_of(call.workspace(), array);
  ArenaVector<Variant> converted(call.arena(), elements.size());
  for (const Variant element : elements) {
    const auto part = cast_part(call, element, element_type);
    if (part.failed()) return part;
    converted.push_back(*part);
  }
  return Variant::array(converted.items());
}

// An integer key has one spelling, so that a lookup finds it.
Result<Text> canonical_key(Call& call, Text key, const SqlType& type) {
  auto value = cast_scalar(call, text_value(key), type);
  if (value.has_value()) value = cast_scalar(call, *value, {TypeKind::Varchar});
  if (value.failed()) return Failed{};
  return value->as<Text>();
}

Result<Variant> cast_to_map(Call& call, Variant object, const SqlType& key_type, const SqlType& value_type) {
  const auto members = members_of(call.workspace(), object);
  if (members.failed()) return Failed{};
  ArenaVector<Member> converted(call.arena(), members->size());
  for (const Member& member : *members) {
    const auto key = canonical_key(call, member.key, key_type);
    if (key.failed()) return Failed{};
    const auto part = cast_part(call, member.value, value_type);
    if (part.failed()) return part;
    converted.push_back({*key, part->is_missing() ? Variant::json_null() : *part});
  }
  const Variant map = make_object(converted.items());
  if (map.size == members->size()) return map;
  return call.fail<base::kMapKeysCollide>(shown(call, Value::of({TypeKind::Variant}, object)),
                                          key_type.sql());
}

Text shown_name(Arena& arena, const base::Name& name) {
  char* key = arena.allocate(name.text.size());
  std::ranges::transform(name.text, key,
                         [&](char c) { return !name.quoted && c >= 'A' && c <= 'Z' ? c | 0x20 : c; });
  return {key, name.text.size()};
}

// An unquoted field ignores case, like a column that is matched by name, but prefers its own spelling.
Variant member_for(Workspace& workspace, Variant object, const base::Name& name) {
  const Variant exact = member_of(workspace, object, name.text);
  return exact.is_missing() && !name.quoted ? member_ignoring_case(workspace, object, name.text) : exact;
}

Result<Variant> cast_to_tuple(Call& call, Variant object, std::span<const base::Field> fields) {
  ArenaVector<Member> converted(call.arena(), fields.size());
  for (const base::Field& field : fields) {
    const auto part = cast_part(call, member_for(call.workspace(), object, field.name), field.type);
    if (part.failed()) return part;
    if (!part->is_missing()) converted.push_back({shown_name(call.arena(), field.name), *part});
  }
  return make_object(converted.items());
}

Result<Variant> cast_to_container(Call& call, Variant value, const SqlType& to) {
  if (to.kind == TypeKind::Array && !value.is_array()) {
    auto* only = call.arena().allocate<Variant>(1);
    *only = value;
    return Variant::array({only, 1});
  }
  const bool wants_array = to.kind == TypeKind::Array || to.kind == TypeKind::List;
  if (!(wants_array ? value.is_array() : value.is_object())) return fail_variant(call, value, to);
  switch (to.kind) {
    case TypeKind::List: return cast_to_list(call, value, to.fields()[0].type);
    case TypeKind::Map: return cast_to_map(call, value, to.fields()[0].type, to.fields()[1].type);
    case TypeKind::Tuple: return cast_to_tuple(call, value, to.fields());
    default: return value;
  }
}

}  // namespace

Result<Value> unwrap(Call& call, Variant value, ScalarType to) {
  if (is_nothing(value)) return Value{};
  if (value.tag == Tag::EscapedString) {
    const auto text = text_of(call.workspace(), value);
    if (text.failed()) return Failed{};
    return text_value(*text);
  }
  const Value scalar = scalar_of(value);
  if (scalar.is_null) return fail_variant(call, value, {to});
  if (value.tag == Tag::JsonOddNumber && scalar.type.kind == TypeKind::Float &&
      std::isinf(scalar.as<double>())) {
    return call.fail<base::kNumberOutOfRange>(shown(call, Value::of({TypeKind::Variant}, value)), "FLOAT");
  }
  return scalar;
}

Result<Value> from_variant(Call& call, Variant value, const SqlType& type) {
  if (type.kind == TypeKind::Variant && !value.is_missing()) return Value::of(type, value);
  if (is_nothing(value)) return Value{.type = type};
  // Each leaf of a list or a tuple comes this way when it is written, and nearly all are of these two kinds.
  if (type.kind == TypeKind::Varchar && type.length == 0 && value.tag == Tag::String)
    return Value::of(type, value.bytes());
  if (type.kind == TypeKind::Number) {
    if (const auto units = word_units(value, type)) return Value::of(type, *units);
  }
  if (!base::is_held_as_variant(type.kind)) return cast_variant_to_scalar(call, value, type);
  const auto container = cast_to_container(call, value, type);
  if (container.failed()) return Failed{};
  return Value::of(type, *container);
}

Result<Value> cast_value(Call& call, const Value& value, const SqlType& to) {
  if (base::is_held_as_variant(value.type.kind)) return from_variant(call, value.as<Variant>(), to);
  if (base::is_held_as_variant(to.kind)) return from_variant(call, to_variant(call.arena(), value), to);
  return cast_scalar(call, value, to);
}

}  // namespace penstock::runtime
