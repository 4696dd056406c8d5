#include "runtime/builtins/numeric/decimal.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace penstock::runtime {
namespace {

// Holds the product of any two decimals. It divides slowly, so each operation first tries less.
using Int256 = _BitInt(256);

Int128 divide_narrowly(Int128 dividend, Int128 divisor, Rounding rounding) {
  if (fits_int64(dividend) && fits_int64(divisor))
    return divide_rounding<int64_t>(dividend, divisor, rounding);
  return divide_rounding(dividend, divisor, rounding);
}

template <class T>
std::optional<Int128> if_fits(T units) {
  const T bound = kPowersOfTen[base::kMaxPrecision];
  if (units >= bound || units <= -bound) return std::nullopt;
  return static_cast<Int128>(units);
}

template <class T>
Decimal strip_zeros(T units, int scale) {
  for (; scale > 0 && units % 10 == 0; --scale) units /= 10;
  return {units, scale};
}

Int256 widen(Decimal value, int scale) { return Int256{value.units} * kPowersOfTen[scale - value.scale]; }

}  // namespace

Int128 drop_digits(Int128 units, int count, Rounding rounding) {
  return count == 0 ? units : divide_narrowly(units, kPowersOfTen[count], rounding);
}

std::optional<Int128> rescale(double value, int scale) {
  constexpr int kMantissaBits = 53;
  constexpr int kProductBits = 180;  // Of a mantissa times any power of ten.
  if (!(std::abs(value) < 2e38)) return std::nullopt;
  int exponent = 0;
  const auto mantissa = static_cast<int64_t>(std::frexp(std::abs(value), &exponent) * 0x1p53);
  const int shift = std::min(kMantissaBits - exponent, kProductBits);
  const Int256 product = Int256{mantissa} * kPowersOfTen[scale];
  const Int256 units = shift <= 0 ? product << -shift : ((product >> (shift - 1)) + 1) >> 1;
  return if_fits(value < 0 ? -units : units);
}

double to_double(Decimal value) {
  if (fits_int64(value.units)) {
    // The library's signed form would overflow on the least 64-bit integer.
    const double magnitude =
        fast_float::integer_times_pow10(static_cast<uint64_t>(magnitude_of(value.units)), -value.scale);
    return value.units < 0 ? -magnitude : magnitude;
  }
  // Dividing two doubles would round twice.
  char text[48];
  char* end = std::to_chars(text, text + 40, value.units).ptr;
  *end++ = 'e';
  end = std::to_chars(end, std::end(text), -value.scale).ptr;
  double result = 0;
  fast_float::from_chars(text, end, result);
  return result;
}

Decimal without_trailing_zeros(Decimal value) {
  if (fits_int64(value.units)) return strip_zeros<int64_t>(value.units, value.scale);
  return strip_zeros(value.units, value.scale);
}

int compare_decimals(Decimal left, Decimal right) {
  if (left.scale == right.scale) return (left.units > right.units) - (left.units < right.units);
  const int scale = std::max(left.scale, right.scale);
  const Int256 difference = widen(left, scale) - widen(right, scale);
  return (difference > 0) - (difference < 0);
}

std::optional<Int128> add_decimals(Decimal left, Decimal right, int scale) {
  return if_fits(widen(left, scale) + widen(right, scale));
}

std::optional<Int128> multiply_decimals(Decimal left, Decimal right, int scale) {
  const int excess = left.scale + right.scale - scale;
  if (fits_int64(left.units) && fits_int64(right.units)) {
    return drop_digits(left.units * right.units, excess, Rounding::HalfAwayFromZero);
  }
  const Int256 product = Int256{left.units} * right.units;
  if (excess == 0) return if_fits(product);
  return if_fits(divide_rounding<Int256>(product, kPowersOfTen[excess], Rounding::HalfAwayFromZero));
}

std::optional<Int128> divide_decimals(Decimal left, Decimal right, int scale) {
  const Int128 dividend = right.units < 0 ? -left.units : left.units;
  const auto divisor = static_cast<Int128>(magnitude_of(right.units));
  const int shift = scale - left.scale + right.scale;
  const int first_shift = std::min(shift, base::kMaxPrecision);
  if (auto shifted = add_digits(dividend, first_shift); shifted && shift == first_shift) {
    return divide_narrowly(*shifted, divisor, Rounding::HalfAwayFromZero);
  }
  // With 77 digits before dividing by at most 38, the quotient would have too many.
  if (!fits_precision(dividend, base::kMaxPrecision - (shift - first_shift))) return std::nullopt;
  const Int256 shifted = Int256{dividend} * kPowersOfTen[first_shift] * kPowersOfTen[shift - first_shift];
  return if_fits(divide_rounding<Int256>(shifted, divisor, Rounding::HalfAwayFromZero));
}

std::optional<Int128> decimal_remainder(Decimal left, Decimal right, int scale) {
  const auto dividend = rescale(left, scale);
  const auto divisor = rescale(right, scale);
  if (dividend && divisor) return *dividend % *divisor;
  return if_fits(widen(left, scale) % widen(right, scale));
}

}  // namespace penstock::runtime
