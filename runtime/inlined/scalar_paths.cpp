// The short paths of casts. Each gives up on what is rare, and the general code in
// runtime/builtins/casts/, against which they are tested, takes over.
#include <bit>
#include <utility>

#include "runtime/builtins/casts/digits.h"
#include "runtime/builtins/casts/epochs.h"
#include "runtime/builtins/casts/long_floats.h"
#include "runtime/builtins/temporal/text/iso_8601.h"
#include "runtime/inlined/narrow_numbers.h"

namespace penstock::runtime {
namespace {

using base::TypeKind;
using Tag = Variant::Tag;

// Ten to the power of 0 to 22 is exact as a double.
constexpr auto kExactPowersOfTen = [] {
  std::array<double, 23> powers{};
  for (size_t i = 0; i < powers.size(); ++i) powers[i] = static_cast<double>(kPowersOfTen[i]);
  return powers;
}();

bool answer_if_json_null(Value* result, Variant value) {
  return value.tag == Tag::JsonNull && answer_null(result);
}

// Its tag and its count of digits after the point are tested as one.
bool is_json_integer(const Value& value) {
  return value.datum.high >> 32 == std::to_underlying(Tag::JsonNumber);
}

// Whether only digits follow the optional minus, for as many as read_integer takes.
[[gnu::always_inline]] inline bool has_only_digits(Text text) {
  const uint32_t sign = text.data()[0] == '-' ? 1 : 0;
  return static_cast<size_t>(std::countr_one(Block(text.data()).digits() | sign)) >= text.size();
}

// The reader has already checked the digits of a number.
[[gnu::always_inline]] inline bool holds_integer(const Value& variant) {
  const auto value = variant.as<Variant>();
  return is_json_integer(variant) || (value.tag == Tag::String && has_only_digits(value.bytes()));
}

// Of an optional minus and digits, it takes 1 to 16 digits.
[[gnu::always_inline]] inline bool read_integer(Text text, Value* result) {
  const bool negative = text.data()[0] == '-';
  const char* at = text.data() + negative;
  const uint64_t count = text.size() - negative;
  uint64_t magnitude = eight_digit_value(leading_digit_bytes(at, count));
  if (count - 1 >= 8) {
    if (count - 1 >= 16) return false;
    magnitude = magnitude * 100'000'000 + eight_digit_value(digit_bytes(at + count - 8));
  }
  const int precision = result->type.precision;
  if (precision < 16 && magnitude >= static_cast<uint64_t>(power_of_ten(precision))) return false;
  return answer(result, Int128{with_sign(magnitude, negative)});
}

constexpr uint64_t kUnknownFraction = UINT64_MAX;

// An optional minus and 1 to 8 characters: digits, and perhaps a point with no digit to round after it.
// `fraction` counts the digits after the point, if the text is known to be a number.
[[gnu::always_inline]] inline bool read_decimal(Text text, uint64_t fraction, Value* result) {
  const bool negative = text.data()[0] == '-';
  const uint64_t count = text.size() - negative;
  const uint64_t bytes = leading_digit_bytes(text.data() + negative, count);
  if (fraction == kUnknownFraction) {
    const uint64_t others = non_digits(bytes);
    const uint64_t point = others >> 7;
    fraction = std::countl_zero(others) / 8 % 8;
    if ((non_digits(without_point(bytes, fraction)) | ((bytes & point * 0xff) ^ point * ('.' ^ '0'))) != 0)
      return false;
  }
  const int scale = result->type.scale;
  if (count - 1 >= 8 || fraction > static_cast<uint64_t>(scale)) return false;
  const int64_t written = with_sign(eight_digit_value(without_point(bytes, fraction)), negative);
  if (scale <= kInt64Digits - 8)
    return answer_if_fits(result, written * power_of_ten(scale - fraction), scale + 8);
  return scale <= kInt64Digits &&
         answer_if_fits(result, Int128{written} * power_of_ten(scale - fraction), scale + 8);
}

// Counting bytes errs on the safe side of counting characters.
bool fits_length(size_t bytes, const Value* result) {
  return result->type.length == 0 || bytes <= result->type.length;
}

// These two are compiled once for a pipe, with the vectors of its CPU, however many casts it has.
[[gnu::noinline]] double long_float(Variant number) { return read_long_float(number); }

// Negative nanoseconds stand for text that is no plain ISO 8601, or that lacks the offset to keep.
[[gnu::noinline]] Timestamp iso_moment(Text text, int scale, bool keeps_offset) {
  Reading reading;
  if (!read_iso_8601(text, scale, reading) || (keeps_offset && !reading.has_offset))
    return {.nanoseconds = -1};
  return keeps_offset ? reading.moment : wall_clock(reading.moment);
}

// Of a short number, the digits and the power of ten are both exact, so their quotient is correctly rounded.
[[gnu::always_inline]] inline bool read_float(Variant value, Value* result) {
  const uint64_t negative = *value.pointer<char>() == '-';
  const uint64_t count = value.size - negative;
  if (count > 8 || value.tag == Tag::JsonOddNumber) {
    const double nearest = long_float(value);
    return !__builtin_isnan(nearest) && answer(result, nearest);
  }
  const uint64_t digits =
      without_point(leading_digit_bytes(value.pointer<char>() + negative, count), value.detail);
  const double magnitude = static_cast<int32_t>(eight_digit_value(digits)) / kExactPowersOfTen[value.detail];
  return answer(result, std::bit_cast<double>(std::bit_cast<uint64_t>(magnitude) | negative << 63));
}

[[gnu::always_inline]] inline bool answer_epoch(Value* result, const Value& count, int unit_scale) {
  auto instant =
      count.datum.high == 0 ? word_epoch(count.datum.low, count.type.scale + unit_scale) : std::nullopt;
  if (!instant) return false;
  instant->nanoseconds = truncate_fraction(instant->nanoseconds, result->type.scale);
  return answer(result, *instant);
}

}  // namespace

PENSTOCK_SHORT_PATH(variant_to_integer) {
  const auto value = arguments[0].as<Variant>();
  if (!holds_integer(arguments[0])) return answer_if_json_null(result, value);
  return read_integer(value.bytes(), result);
}

PENSTOCK_SHORT_PATH(text_to_integer) {
  const auto text = arguments[0].as<Text>();
  return has_only_digits(text) && read_integer(text, result);
}

PENSTOCK_SHORT_PATH(variant_to_decimal) {
  const auto value = arguments[0].as<Variant>();
  if (value.tag != Tag::JsonNumber && value.tag != Tag::String) return answer_if_json_null(result, value);
  return read_decimal(value.bytes(), value.tag == Tag::JsonNumber ? value.detail : kUnknownFraction, result);
}

PENSTOCK_SHORT_PATH(text_to_decimal) {
  return read_decimal(arguments[0].as<Text>(), kUnknownFraction, result);
}

PENSTOCK_SHORT_PATH(variant_to_float) {
  const auto value = arguments[0].as<Variant>();
  const bool is_numeral = value.tag == Tag::JsonNumber || value.tag == Tag::JsonOddNumber;
  return is_numeral ? read_float(value, result) : answer_if_json_null(result, value);
}

PENSTOCK_SHORT_PATH(text_to_float) {
  const auto text = arguments[0].as<Text>();
  Variant number;
  return scan_number(text.data(), &number) == text.data() + text.size() && read_float(number, result);
}

PENSTOCK_SHORT_PATH(text_to_boolean) {
  const auto text = arguments[0].as<Text>();
  Variant literal;
  return scan_literal(text.data(), &literal) == text.data() + text.size() && literal.tag == Tag::Boolean &&
         answer(result, literal.word != 0);
}

PENSTOCK_SHORT_PATH(variant_to_boolean) {
  const auto value = arguments[0].as<Variant>();
  if (value.tag != Tag::Boolean) return answer_if_json_null(result, value);
  return answer(result, value.word != 0);
}

PENSTOCK_SHORT_PATH(variant_to_text) {
  const auto value = arguments[0].as<Variant>();
  if (value.tag != Tag::String) return answer_if_json_null(result, value);
  return fits_length(value.size, result) && answer(result, value.bytes());
}

PENSTOCK_SHORT_PATH(variant_to_container) {
  const auto value = arguments[0].as<Variant>();
  return (result->type.kind == TypeKind::Array ? value.is_array() : value.is_object()) &&
         answer(result, value);
}

PENSTOCK_SHORT_PATH(text_to_text) {
  const auto text = arguments[0].as<Text>();
  return fits_length(text.size(), result) && answer(result, text);
}

PENSTOCK_SHORT_PATH(wrap_in_variant) {
  const Value& value = arguments[0];
  switch (value.type.kind) {
    case TypeKind::Boolean: return answer(result, Variant::boolean(value.as<bool>()));
    case TypeKind::Number:
      return value.type.scale == 0 && is_narrow(value) && answer(result, Variant::integer(narrow(value)));
    case TypeKind::Float: return answer(result, Variant::real(value.as<double>()));
    case TypeKind::Varchar: return answer(result, Variant::string(value.as<Text>()));
    default: return base::is_held_as_variant(value.type.kind) && answer(result, value.as<Variant>());
  }
}

PENSTOCK_SHORT_PATH(number_to_number) {
  const Value& number = arguments[0];
  const int shift = result->type.scale - number.type.scale;
  const int digits = number.type.precision + shift;
  if (shift == 0 && digits > result->type.precision && result->type.precision <= kInt64Digits) {
    // What the number came from often shows that it is narrow, which leaves one comparison of words.
    const auto most = static_cast<uint64_t>(power_of_ten(result->type.precision) - 1);
    return is_narrow(number) && number.datum.low + most <= 2 * most && answer(result, Int128{narrow(number)});
  }
  if (shift == 0) return answer_if_fits(result, number.as<Int128>(), digits);
  if (shift > kInt64Digits || shift < -kInt64Digits || !is_narrow(number)) return false;
  if (shift > 0) return answer_if_fits(result, at_scale(number, result->type.scale), digits);
  const bool negative = narrow(number) < 0;
  const auto rounded =
      static_cast<uint64_t>(shift_digits(negative ? -number.datum.low : number.datum.low, shift));
  return answer_if_fits(result, with_sign(rounded, negative), std::max(digits, 0) + 1);
}

PENSTOCK_SHORT_PATH(number_to_float) {
  const Value& number = arguments[0];
  const int scale = number.type.scale;
  if (!is_narrow(number)) return false;
  const auto units = static_cast<double>(narrow(number));
  if (scale == 0) return answer(result, units);
  if (scale >= std::ssize(kExactPowersOfTen) || __builtin_fabs(units) >= 0x1p53) return false;
  return answer(result, units / kExactPowersOfTen[scale]);
}

// The product is rounded, but never across a half, which is a double too. Only on one is there doubt.
PENSTOCK_SHORT_PATH(float_to_number) {
  const auto value = arguments[0].as<double>();
  if (result->type.scale >= std::ssize(kExactPowersOfTen)) return false;
  const double scaled = __builtin_fabs(value) * kExactPowersOfTen[result->type.scale];
  if (!(scaled < 0x1p52)) return false;
  const auto whole = static_cast<int64_t>(scaled);
  const double fraction = scaled - static_cast<double>(whole);
  if (fraction == 0.5 && result->type.scale != 0) return false;
  return answer_if_fits(result, with_sign(whole + (fraction >= 0.5), value < 0), 16);
}

PENSTOCK_SHORT_PATH(seconds_to_timestamp) { return answer_epoch(result, arguments[0], 0); }

// TO_TIMESTAMP(x, scale), of a NUMBER or of an integer in a VARIANT.
PENSTOCK_SHORT_PATH(epoch_to_timestamp) {
  if (arguments[1].type.kind != TypeKind::Number) return false;
  const auto unit_scale = static_cast<int>(narrow(arguments[1]));
  if (arguments[0].type.kind == TypeKind::Number) return answer_epoch(result, arguments[0], unit_scale);
  const auto value = arguments[0].as<Variant>();
  Value count{.type = {TypeKind::Number, kInt64Digits}};
  return arguments[0].type.kind == TypeKind::Variant && holds_integer(arguments[0]) &&
         read_integer(value.bytes(), &count) && answer_epoch(result, count, unit_scale);
}

// From VARCHAR or VARIANT to DATE, TIMESTAMP_NTZ or TIMESTAMP_TZ.
PENSTOCK_SHORT_PATH(text_to_moment) {
  Text text = arguments[0].as<Text>();
  if (arguments[0].type.kind == TypeKind::Variant) {
    const auto value = arguments[0].as<Variant>();
    if (value.tag != Tag::String) return answer_if_json_null(result, value);
    text = value.bytes();
  }
  const TypeKind kind = result->type.kind;
  const Timestamp moment = iso_moment(text, result->type.scale, kind == TypeKind::TimestampTz);
  if (moment.nanoseconds < 0) return false;
  return kind == TypeKind::Date ? answer(result, Date{day_of(moment)}) : answer(result, moment);
}

PENSTOCK_SHORT_PATH(timestamp_to_timestamp) {
  auto timestamp = arguments[0].as<Timestamp>();
  timestamp.nanoseconds = truncate_fraction(timestamp.nanoseconds, result->type.scale);
  return answer(result, timestamp);
}

}  // namespace penstock::runtime
