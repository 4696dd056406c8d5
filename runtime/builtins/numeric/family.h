// What the files of numeric functions share.
#pragma once

#include <algorithm>
#include <optional>

#include "runtime/builtins/casts/faults.h"
#include "runtime/builtins/define.h"

namespace penstock::runtime {

inline constexpr std::string_view kNumbersFamily = "Numbers";

inline int leading_digits(const base::SqlType& number) { return number.precision - number.scale; }

// The NUMBER with so many digits before and after the point, or as many before it as there is room for.
inline base::SqlType number_with(int leading, int scale) {
  return base::SqlType::number(std::clamp(leading + scale, 1, base::kMaxPrecision), scale);
}

// The type rule for a NUMBER that holds both of the first two arguments, and `carry` more digits.
template <int carry>
base::SqlType aligned_type(std::span<const BoundArgument> operands) {
  const base::SqlType& left = operands[0].type;
  const base::SqlType& right = operands[1].type;
  return number_with(std::max(leading_digits(left), leading_digits(right)) + carry,
                     std::max(left.scale, right.scale));
}

[[gnu::cold, gnu::noinline]] inline Failed fail_overflow(Call& call, std::string_view operation) {
  return call.fail<base::kNumericOverflow>(operation, shown(call, call.result_type()));
}

// The result of an exact operation, or a fault that names it if there are too many digits.
inline Result<Int128> exact_result(Call& call, std::string_view operation, std::optional<Int128> units) {
  if (units && fits_precision(*units, call.result_type().precision)) return *units;
  return fail_overflow(call, operation);
}

// The files that make up register_numeric.
void register_arithmetic(Registry& registry);
void register_rounding(Registry& registry);
void register_mathematics(Registry& registry);
void register_bitwise(Registry& registry);
void register_random(Registry& registry);

}  // namespace penstock::runtime
