// Exact operations on decimals of up to 38 digits. An empty result means that it would need more.
#pragma once

#include <optional>
#include <utility>

#include "base/types.h"
#include "runtime/values/scalars.h"

namespace penstock::runtime {

enum class Rounding : uint8_t { HalfAwayFromZero, HalfToEven, TowardZero, Floor, Ceiling };

inline bool fits_int64(Int128 units) { return units == static_cast<int64_t>(units); }

inline Uint128 magnitude_of(Int128 units) { return units < 0 ? -static_cast<Uint128>(units) : units; }

// The quotient, rounded. `T` is a signed integer, and the divisor is positive.
template <class T>
T divide_rounding(T dividend, T divisor, Rounding rounding) {
  const T quotient = dividend / divisor;
  const T remainder = dividend - quotient * divisor;
  const T away = dividend < 0 ? -1 : 1;
  const T dropped = remainder * away;
  const T lacking = divisor - dropped;
  switch (rounding) {
    case Rounding::HalfAwayFromZero: return quotient + (dropped >= lacking ? away : 0);
    case Rounding::HalfToEven:
      return quotient + (dropped > lacking || (dropped == lacking && (quotient & 1) != 0) ? away : 0);
    case Rounding::TowardZero: return quotient;
    case Rounding::Floor: return quotient - (remainder < 0);
    case Rounding::Ceiling: return quotient + (remainder > 0);
  }
  std::unreachable();
}

// units / 10^count, for a count from 0 to 38.
Int128 drop_digits(Int128 units, int count, Rounding rounding);

// units * 10^count, for a count from 0 to 38.
inline std::optional<Int128> add_digits(Int128 units, int count) {
  if (!fits_precision(units, base::kMaxPrecision - count)) return std::nullopt;
  return units * kPowersOfTen[count];
}

// The value in units of another scale, rounded half away from zero.
inline std::optional<Int128> rescale(Decimal value, int scale) {
  if (scale >= value.scale) return add_digits(value.units, scale - value.scale);
  return drop_digits(value.units, value.scale - scale, Rounding::HalfAwayFromZero);
}

// Whether the value is not 0 once it is rounded to an integer.
inline bool rounds_to_nonzero(Decimal value) {
  return magnitude_of(value.units) * 2 >= static_cast<Uint128>(kPowersOfTen[value.scale]);
}

// The 64-bit path of that, for a magnitude and a change of scale by at most 18 digits.
inline Int128 shift_digits(uint64_t magnitude, int shift) {
  if (shift >= 0) return Int128{magnitude} * static_cast<uint64_t>(kPowersOfTen[shift]);
  const auto divisor = static_cast<uint64_t>(kPowersOfTen[-shift]);
  return magnitude / divisor + (magnitude % divisor >= divisor / 2);
}

// The same from the exact binary value of a double. NaN and the infinities do not fit.
std::optional<Int128> rescale(double value, int scale);

// The nearest double.
double to_double(Decimal value);

Decimal without_trailing_zeros(Decimal value);

// Negative, zero or positive.
int compare_decimals(Decimal left, Decimal right);

// These give units of `scale`, rounded half away from zero. That scale is the one that the operator's
// type rule gives, and a divisor must not be zero.
std::optional<Int128> add_decimals(Decimal left, Decimal right, int scale);
std::optional<Int128> multiply_decimals(Decimal left, Decimal right, int scale);
std::optional<Int128> divide_decimals(Decimal left, Decimal right, int scale);
std::optional<Int128> decimal_remainder(Decimal left, Decimal right, int scale);

}  // namespace penstock::runtime
