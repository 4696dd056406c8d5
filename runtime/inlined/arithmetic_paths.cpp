// The short paths of arithmetic, rounding and bit operations. The general code that they are tested
// against is in runtime/builtins/numeric/.
#include <algorithm>

#include "runtime/builtins/numeric/angles.h"
#include "runtime/inlined/narrow_numbers.h"

namespace penstock::runtime {
namespace {

bool can_align(const Value* operands, int scale) {
  return scale - std::min(operands[0].type.scale, operands[1].type.scale) <= kInt64Digits &&
         is_narrow(operands[0]) && is_narrow(operands[1]);
}

// For when the places to keep are the scale of the result, as they are for a constant from 0 up.
template <Rounding rounding>
[[gnu::always_inline]] inline bool round_number(const Value& number, int64_t places, Value* result) {
  const int dropped = number.type.scale - result->type.scale;
  if (places != result->type.scale || dropped > kInt64Digits || !is_narrow(number)) return false;
  return answer(result, Int128{divide_rounding(narrow(number), power_of_ten(dropped), rounding)});
}

bool is_narrow_integer(const Value& number) { return number.type.scale == 0 && is_narrow(number); }

bool combine_bits(const Value* operands, int64_t combined, Value* result) {
  return is_narrow_integer(operands[0]) && is_narrow_integer(operands[1]) && answer(result, Int128{combined});
}

// Whether the operands are a narrow integer and a count of bits that stays within it.
bool is_narrow_shift(const Value* operands) {
  return is_narrow_integer(operands[0]) && operands[1].datum.low < 64;
}

bool is_true(const Value& number) { return rounds_to_nonzero(number.as<Decimal>()); }

}  // namespace

// Sums and products of two 64-bit numbers stay below 38 digits, so these need no check.
PENSTOCK_SHORT_PATH(add_numbers) {
  const int scale = result->type.scale;
  return can_align(arguments, scale) &&
         answer(result, at_scale(arguments[0], scale) + at_scale(arguments[1], scale));
}

PENSTOCK_SHORT_PATH(subtract_numbers) {
  const int scale = result->type.scale;
  return can_align(arguments, scale) &&
         answer(result, at_scale(arguments[0], scale) - at_scale(arguments[1], scale));
}

PENSTOCK_SHORT_PATH(multiply_numbers) {
  if (arguments[0].type.scale + arguments[1].type.scale != result->type.scale) return false;
  return is_narrow(arguments[0]) && is_narrow(arguments[1]) &&
         answer(result, Int128{narrow(arguments[0])} * narrow(arguments[1]));
}

PENSTOCK_SHORT_PATH(divide_numbers) {
  const int shift = result->type.scale - arguments[0].type.scale + arguments[1].type.scale;
  if (shift > kInt64Digits || !is_narrow(arguments[0]) || !is_narrow(arguments[1])) return false;
  const int64_t divisor = narrow(arguments[1]);
  int64_t dividend = 0;
  if (divisor <= 0 || __builtin_mul_overflow(narrow(arguments[0]), power_of_ten(shift), &dividend))
    return false;
  return answer(result, Int128{divide_rounding(dividend, divisor, Rounding::HalfAwayFromZero)});
}

PENSTOCK_SHORT_PATH(remainder_of_numbers) {
  if (arguments[0].type.scale != arguments[1].type.scale) return false;
  return is_narrow(arguments[0]) && is_narrow(arguments[1]) && narrow(arguments[1]) > 0 &&
         answer(result, Int128{narrow(arguments[0]) % narrow(arguments[1])});
}

PENSTOCK_SHORT_PATH(negate_number) { return answer(result, -arguments[0].as<Int128>()); }

PENSTOCK_SHORT_PATH(absolute_number) {
  return answer(result, Int128(magnitude_of(arguments[0].as<Int128>())));
}

PENSTOCK_SHORT_PATH(same_number) { return answer(result, arguments[0].as<Int128>()); }

PENSTOCK_SHORT_PATH(null_if_zero) {
  const auto units = arguments[0].as<Int128>();
  return units == 0 ? answer_null(result) : answer(result, units);
}

PENSTOCK_SHORT_PATH(round_to_whole) {
  return round_number<Rounding::HalfAwayFromZero>(arguments[0], 0, result);
}

PENSTOCK_SHORT_PATH(round_to_places) {
  return round_number<Rounding::HalfAwayFromZero>(arguments[0], narrow(arguments[1]), result);
}

PENSTOCK_SHORT_PATH(ceil_to_whole) { return round_number<Rounding::Ceiling>(arguments[0], 0, result); }

PENSTOCK_SHORT_PATH(ceil_to_places) {
  return round_number<Rounding::Ceiling>(arguments[0], narrow(arguments[1]), result);
}

PENSTOCK_SHORT_PATH(floor_to_whole) { return round_number<Rounding::Floor>(arguments[0], 0, result); }

PENSTOCK_SHORT_PATH(floor_to_places) {
  return round_number<Rounding::Floor>(arguments[0], narrow(arguments[1]), result);
}

PENSTOCK_SHORT_PATH(truncate_to_whole) { return round_number<Rounding::TowardZero>(arguments[0], 0, result); }

PENSTOCK_SHORT_PATH(truncate_to_places) {
  return round_number<Rounding::TowardZero>(arguments[0], narrow(arguments[1]), result);
}

PENSTOCK_SHORT_PATH(and_bits) {
  return combine_bits(arguments, narrow(arguments[0]) & narrow(arguments[1]), result);
}

PENSTOCK_SHORT_PATH(or_bits) {
  return combine_bits(arguments, narrow(arguments[0]) | narrow(arguments[1]), result);
}

PENSTOCK_SHORT_PATH(xor_bits) {
  return combine_bits(arguments, narrow(arguments[0]) ^ narrow(arguments[1]), result);
}

PENSTOCK_SHORT_PATH(invert_bits) {
  return is_narrow_integer(arguments[0]) && answer(result, Int128{~narrow(arguments[0])});
}

// 63 bits shifted by 63 stay below 38 digits.
PENSTOCK_SHORT_PATH(shift_bits_left) {
  return is_narrow_shift(arguments) && answer(result, Int128{narrow(arguments[0])} << narrow(arguments[1]));
}

PENSTOCK_SHORT_PATH(shift_bits_right) {
  return is_narrow_shift(arguments) && answer(result, Int128{narrow(arguments[0]) >> narrow(arguments[1])});
}

PENSTOCK_SHORT_PATH(get_bit) {
  return is_narrow_shift(arguments) &&
         answer(result, Int128{narrow(arguments[0]) >> narrow(arguments[1]) & 1});
}

PENSTOCK_SHORT_PATH(both_nonzero) { return answer(result, is_true(arguments[0]) && is_true(arguments[1])); }
PENSTOCK_SHORT_PATH(either_nonzero) { return answer(result, is_true(arguments[0]) || is_true(arguments[1])); }
PENSTOCK_SHORT_PATH(one_nonzero) { return answer(result, is_true(arguments[0]) != is_true(arguments[1])); }
PENSTOCK_SHORT_PATH(rounds_to_zero) { return answer(result, !is_true(arguments[0])); }

PENSTOCK_SHORT_PATH(add_floats) {
  return answer(result, arguments[0].as<double>() + arguments[1].as<double>());
}

PENSTOCK_SHORT_PATH(subtract_floats) {
  return answer(result, arguments[0].as<double>() - arguments[1].as<double>());
}

PENSTOCK_SHORT_PATH(multiply_floats) {
  return answer(result, arguments[0].as<double>() * arguments[1].as<double>());
}

PENSTOCK_SHORT_PATH(divide_floats) {
  const auto divisor = arguments[1].as<double>();
  return divisor != 0 && answer(result, arguments[0].as<double>() / divisor);
}

PENSTOCK_SHORT_PATH(negate_float) { return answer(result, -arguments[0].as<double>()); }

PENSTOCK_SHORT_PATH(square_root) {
  const auto x = arguments[0].as<double>();
  return x >= 0 && answer(result, __builtin_elementwise_sqrt(x));
}

PENSTOCK_SHORT_PATH(degrees) { return answer(result, degrees(arguments[0].as<double>())); }
PENSTOCK_SHORT_PATH(radians) { return answer(result, radians(arguments[0].as<double>())); }

}  // namespace penstock::runtime
