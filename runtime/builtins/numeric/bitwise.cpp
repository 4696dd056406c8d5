// Bit operations on integers in 128-bit two's complement. A fraction is rounded first.
#include <functional>

#include "runtime/builtins/numeric/decimal.h"
#include "runtime/builtins/numeric/family.h"

namespace penstock::runtime {
namespace {

constexpr int64_t kBits = 128;

Int128 bits_of(Decimal value) { return drop_digits(value.units, value.scale, Rounding::HalfAwayFromZero); }

// Some patterns of 128 bits are numbers of 39 digits.
Result<Int128> number_from(Call& call, Int128 bits) { return exact_result(call, "a bit operation", bits); }

template <class Operation>
Result<Int128> combine(Call& call, Decimal left, Decimal right) {
  return number_from(call, Operation()(bits_of(left), bits_of(right)));
}

Result<Int128> invert(Call& call, Decimal value) { return number_from(call, ~bits_of(value)); }

Failed fail_count(Call& call) { return call.fail<base::kInvalidSetting>("a number of bits", "at least 0"); }

Result<Int128> shift_left(Call& call, Decimal value, int64_t count) {
  if (count < 0) return fail_count(call);
  return number_from(call, count < kBits ? bits_of(value) << count : 0);
}

Result<Int128> shift_right(Call& call, Decimal value, int64_t count) {
  if (count < 0) return fail_count(call);
  return bits_of(value) >> std::min(count, kBits - 1);
}

Result<Int128> get_bit(Call& call, Decimal value, int64_t position) {
  const auto shifted = shift_right(call, value, position);
  return shifted.has_value() ? *shifted & 1 : shifted;
}

}  // namespace

void register_bitwise(Registry& registry) {
  registry.add(
      {kNumbersFamily, "BITAND", {}, "BITAND(a, b)", "The bits that are set in both.", "BITAND(12, 10)", "8"},
      {overload<combine<std::bit_and<>>>({.short_path = "and_bits"})});
  registry.add(
      {kNumbersFamily, "BITOR", {}, "BITOR(a, b)", "The bits that are set in either.", "BITOR(12, 10)", "14"},
      {overload<combine<std::bit_or<>>>({.short_path = "or_bits"})});
  registry.add({kNumbersFamily,
                "BITXOR",
                {},
                "BITXOR(a, b)",
                "The bits that are set in just one.",
                "BITXOR(12, 10)",
                "6"},
               {overload<combine<std::bit_xor<>>>({.short_path = "xor_bits"})});
  registry.add({kNumbersFamily,
                "BITNOT",
                {"BIT_NOT"},
                "BITNOT(x)",
                "Inverts all bits, in two's complement.",
                "BITNOT(5)",
                "-6"},
               {overload<invert>({.short_path = "invert_bits"})});
  registry.add({kNumbersFamily,
                "BITSHIFTLEFT",
                {"BIT_SHIFTLEFT"},
                "BITSHIFTLEFT(x, n)",
                "Shifts left within 128 bits.",
                "BITSHIFTLEFT(1, 64)",
                "18446744073709551616"},
               {overload<shift_left>({.short_path = "shift_bits_left"})});
  registry.add({kNumbersFamily,
                "BITSHIFTRIGHT",
                {"BIT_SHIFTRIGHT"},
                "BITSHIFTRIGHT(x, n)",
                "Shifts right, keeping the sign.",
                "BITSHIFTRIGHT(-9, 1)",
                "-5"},
               {overload<shift_right>({.short_path = "shift_bits_right"})});
  registry.add({kNumbersFamily,
                "GETBIT",
                {},
                "GETBIT(x, n)",
                "Bit n, counted from 0 at the lowest.",
                "GETBIT(4, 2)",
                "1"},
               {overload<get_bit>({.short_path = "get_bit"})});
}

}  // namespace penstock::runtime
