// The general casts, which the short paths fall back on. None of them takes a NULL value.
#pragma once

#include "runtime/builtins/casts/digits.h"
#include "runtime/builtins/numeric/decimal.h"
#include "runtime/builtins/registry.h"
#include "runtime/call.h"

namespace penstock::runtime {

// The built-ins for a cast that exists.
Cast cast_between(const base::SqlType& from, const base::SqlType& to, CastContext context);

// Any cast that find_cast allows. JSON null gives a NULL value.
Result<Value> cast_value(Call& call, const Value& value, const base::SqlType& to);

// Those from a value not held as a Variant to a type that is not either.
Result<Value> cast_scalar(Call& call, const Value& value, base::ScalarType to);

// Those to DATE, TIME and the timestamps.
Result<Value> cast_to_temporal(Call& call, const Value& value, base::ScalarType to);

// The timestamp that lies a NUMBER or FLOAT of 10^-unit_scale seconds after the start of 1970 in UTC.
Result<Value> cast_epoch(Call& call, const Value& count, int unit_scale, base::ScalarType to);

// The scalar in a Variant, with a string's escapes decoded. JSON null gives a NULL value, and a container is
// a fault that names `to`.
Result<Value> unwrap(Call& call, Variant value, base::ScalarType to);

// A Variant in the units of a NUMBER type, if it is an exact number whose digits fit a word, and the type.
[[gnu::always_inline]] inline std::optional<Int128> word_units(Variant number, base::ScalarType type) {
  const int shift = type.scale - number.detail;
  WordNumber word;
  if (std::abs(shift) > 18 || !read_word_number(number, word)) return std::nullopt;
  const Int128 magnitude = shift_digits(word.digits, shift);
  if (magnitude >= kPowersOfTen[type.precision]) return std::nullopt;
  return word.negative ? -magnitude : magnitude;
}

// The result of one of these, when its type is known.
template <class T>
Result<T> typed(const Result<Value>& result) {
  if (result.failed()) return Failed{};
  if (result->is_null) return Null{};
  return result->as<T>();
}

}  // namespace penstock::runtime
