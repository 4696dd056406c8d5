#include "runtime/builtins/semistructured/decoding.h"

#include <algorithm>
#include <cmath>

#include "runtime/builtins/casts/digits.h"
#include "runtime/builtins/casts/scalar_values.h"
#include "runtime/builtins/refusals.h"
#include "runtime/conversion.h"
#include "runtime/json/containers.h"
#include "runtime/json/member_order.h"
#include "runtime/json/reader.h"

// The functions here that give a bool decode a Variant where it lies, and give false after a fault.
// Passing Variants back by value would cost more than decoding most of them.

namespace penstock::runtime {
namespace {

using Tag = Variant::Tag;

bool decode_other(Call& call, Variant& value);

[[gnu::always_inline]] inline bool decode(Call& call, Variant& value) {
  if (value.tag == Tag::String) return true;
  if (value.tag == Tag::JsonNumber && value.detail == 0 && value.size < kMaxWordDigits) {
    const bool negative = *value.pointer<char>() == '-';
    const uint64_t digits = read_digits(value.pointer<char>() + negative, value.size - negative);
    set_variant(&value, Tag::Decimal, negative ? -digits : digits, 0);
    return true;
  }
  return decode_other(call, value);
}

bool decode_number(Call& call, Variant& value) {
  const Value number = scalar_of(value);
  if (number.type.kind == base::TypeKind::Number) {
    value = decimal_variant(call.arena(), number.as<Decimal>());
  } else if (std::isfinite(number.as<double>())) {
    value = Variant::real(number.as<double>());
  } else {
    return !from_variant(call, value, base::SqlType::of(base::TypeKind::Float))
                .failed();  // It words the fault.
  }
  return true;
}

bool decode_string(Call& call, Variant& value) {
  const Result<Text> text = text_of(call.workspace(), value);
  if (text.has_value()) value = Variant::string(*text);
  return text.has_value();
}

Variant& value_in(Variant& element) { return element; }
Variant& value_in(Member& member) { return member.value; }

template <class Item>
bool decode_built(Call& call, Variant& container) {
  const std::span items(call.arena().allocate<Item>(container.size), container.size);
  std::copy_n(container.pointer<Item>(), container.size, items.begin());
  set_variant(&container, container.tag, reinterpret_cast<uintptr_t>(items.data()), items.size());
  return std::ranges::all_of(items, [&call](Item& item) { return decode(call, value_in(item)); });
}

// Most keys differ in their first byte, which saves a call.
bool key_precedes(const Member& left, const Member& right) {
  if (left.key.empty() || right.key.empty() || left.key[0] == right.key[0]) return left.key < right.key;
  return static_cast<uint8_t>(left.key[0]) < static_cast<uint8_t>(right.key[0]);
}

}  // namespace

// Splitting one level at a time, as elements_of does, would scan each byte once per level around it.
class SpanWalk {
 public:
  enum class Purpose : uint8_t { Decode, CheckKeys };

  SpanWalk(Call& call, Variant span, Purpose purpose)
      : call_(call), reader_(call.workspace().json_reader()), at_(span.pointer<char>()), purpose_(purpose) {}

  bool container(Variant& out);

  [[gnu::always_inline]] bool array_or_object(Variant& out) { return *at_ == '[' ? array(out) : object(out); }

 private:
  [[gnu::always_inline]] bool value(Variant& out) {
    if (*at_ == '[' || *at_ == '{') return container(out);
    scalar(out);
    return purpose_ == Purpose::CheckKeys || decode(call_, out);
  }

  [[gnu::always_inline]] void scalar(Variant& out) {
    const char* end = scan_scalar(at_, &out);
    at_ = end != nullptr ? end : reader_.read_value(at_, &out);
  }

  // Steps over the next bracket, comma or colon. False if that, or what follows it, ends the container.
  [[gnu::always_inline]] bool advance(char closer) {
    const char* at = reader_.skip_space(at_);
    if (*at != closer) at = reader_.skip_space(at + 1);
    at_ = *at == closer ? at + 1 : at;
    return *at != closer;
  }

  [[gnu::always_inline]] bool array(Variant& out) {
    ArenaVector<Variant> elements(call_.arena());
    while (advance(']')) {
      if (purpose_ == Purpose::CheckKeys) elements.truncate(0);
      if (!value(*elements.extend(1))) return false;
    }
    set_variant(&out, Tag::Array, reinterpret_cast<uintptr_t>(elements.items().data()), elements.size());
    return true;
  }

  [[gnu::always_inline]] bool object(Variant& out) {
    ArenaVector<Member> members(call_.arena(), 4);
    while (advance('}')) {
      Member& member = *members.extend(1);
      scalar(member.value);
      if (!decode(call_, member.value)) return false;
      member.key = member.value.bytes();
      advance('}');
      if (!value(member.value)) return false;
    }
    if (purpose_ == Purpose::CheckKeys) {
      return !may_repeat_keys(members.items()) || !make_distinct_object(call_, members.items()).failed();
    }
    out = make_object(members.items());
    return true;
  }

  Call& call_;
  JsonReader& reader_;
  const char* at_;
  Purpose purpose_;
};

PENSTOCK_VECTORIZED bool walk_container(SpanWalk& walk, Variant& out) { return walk.array_or_object(out); }

bool SpanWalk::container(Variant& out) { return walk_container(*this, out); }

namespace {

bool decode_other(Call& call, Variant& value) {
  switch (value.tag) {
    case Tag::JsonNumber:
    case Tag::JsonOddNumber: return decode_number(call, value);
    case Tag::EscapedString: return decode_string(call, value);
    case Tag::JsonArray:
    case Tag::JsonObject: return SpanWalk(call, value, SpanWalk::Purpose::Decode).container(value);
    case Tag::Array: return decode_built<Variant>(call, value);
    case Tag::Object: return decode_built<Member>(call, value);
    default: return true;
  }
}

}  // namespace

bool decode_variant(Call& call, Variant& value) { return decode(call, value); }

Result<Variant> with_distinct_keys(Call& call, Variant span) {
  if (Variant unused; !SpanWalk(call, span, SpanWalk::Purpose::CheckKeys).container(unused)) return Failed{};
  return span;
}

Result<Variant> make_distinct_object(Call& call, std::span<Member> members) {
  std::ranges::sort(members,
                    [](const Member& left, const Member& right) { return key_precedes(left, right); });
  const auto repeated = std::ranges::adjacent_find(members, {}, &Member::key);
  if (repeated != members.end()) return call.fail<base::kRepeatedKey>(shown_argument(call, repeated->key));
  return Variant::spanning(Tag::Object, members.data(), members.size());
}

}  // namespace penstock::runtime
