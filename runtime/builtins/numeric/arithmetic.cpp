// The arithmetic operators and their kin, with Snowflake's rules for the type of a result.
#include <cmath>

#include "runtime/builtins/numeric/decimal.h"
#include "runtime/builtins/numeric/family.h"

namespace penstock::runtime {
namespace {

using base::SqlType;
using Arguments = std::span<const BoundArgument>;

// Products and quotients stop gaining digits after the point here.
constexpr int kGrowthScale = 12;

SqlType product_type(Arguments operands) {
  const SqlType& left = operands[0].type;
  const SqlType& right = operands[1].type;
  const int scale =
      std::min(left.scale + right.scale, std::max<int>({left.scale, right.scale, kGrowthScale}));
  return number_with(leading_digits(left) + leading_digits(right), scale);
}

SqlType quotient_type(Arguments operands) {
  const SqlType& left = operands[0].type;
  const int scale = std::max<int>(left.scale, std::min(left.scale + 6, kGrowthScale));
  return number_with(leading_digits(left) + operands[1].type.scale, scale);
}

Result<Int128> add(Call& call, Decimal left, Decimal right) {
  return exact_result(call, "addition", add_decimals(left, right, call.result_type().scale));
}

Result<Int128> subtract(Call& call, Decimal left, Decimal right) {
  return exact_result(call, "subtraction",
                      add_decimals(left, {-right.units, right.scale}, call.result_type().scale));
}

Result<Int128> multiply(Call& call, Decimal left, Decimal right) {
  return exact_result(call, "multiplication", multiply_decimals(left, right, call.result_type().scale));
}

Result<Int128> divide(Call& call, Decimal left, Decimal right) {
  if (right.units == 0) return call.fail<base::kDivisionByZero>();
  return exact_result(call, "division", divide_decimals(left, right, call.result_type().scale));
}

Result<Int128> remainder(Call& call, Decimal left, Decimal right) {
  if (right.units == 0) return call.fail<base::kDivisionByZero>();
  return exact_result(call, "division", decimal_remainder(left, right, call.result_type().scale));
}

Result<Int128> divide_or_zero(Call& call, Decimal left, Decimal right) {
  return right.units == 0 ? Int128{0} : divide(call, left, right);
}

Result<Int128> divide_or_zero_for_null(Call& call, Decimal left, std::optional<Decimal> right) {
  return divide_or_zero(call, left, right.value_or(Decimal{}));
}

Int128 negate(Int128 units) { return -units; }
Int128 absolute(Int128 units) { return units < 0 ? -units : units; }
Int128 sign(Int128 units) { return (units > 0) - (units < 0); }

template <class T>
T unchanged(T value) {
  return value;
}

double add_floats(double left, double right) { return left + right; }
double subtract_floats(double left, double right) { return left - right; }
double multiply_floats(double left, double right) { return left * right; }
double negate_float(double value) { return -value; }
double absolute_float(double value) { return std::abs(value); }
double sign_of_float(double value) { return std::isnan(value) ? value : (value > 0) - (value < 0); }
double divide_floats_or_zero(double left, double right) { return right == 0 ? 0 : left / right; }

double divide_floats_or_zero_for_null(double left, std::optional<double> right) {
  return divide_floats_or_zero(left, right.value_or(0));
}

Result<double> divide_floats(Call& call, double left, double right) {
  if (right == 0) return call.fail<base::kDivisionByZero>();
  return left / right;
}

Result<double> remainder_of_floats(Call& call, double left, double right) {
  if (right == 0) return call.fail<base::kDivisionByZero>();
  return std::fmod(left, right);
}

std::vector<Builtin> remainder_overloads() {
  return {overload<remainder>({aligned_type<0>, "remainder_of_numbers"}), overload<remainder_of_floats>()};
}

void register_operators(Registry& registry) {
  registry.add_undocumented(
      "+",
      {overload<add>({aligned_type<1>, "add_numbers"}), overload<add_floats>({.short_path = "add_floats"}),
       overload<unchanged<Int128>>({returns_type_of<0>}), overload<unchanged<double>>()});
  registry.add_undocumented("-", {overload<subtract>({aligned_type<1>, "subtract_numbers"}),
                                  overload<subtract_floats>({.short_path = "subtract_floats"}),
                                  overload<negate>({returns_type_of<0>, "negate_number"}),
                                  overload<negate_float>({.short_path = "negate_float"})});
  registry.add_undocumented("*", {overload<multiply>({product_type, "multiply_numbers"}),
                                  overload<multiply_floats>({.short_path = "multiply_floats"})});
  registry.add_undocumented("/", {overload<divide>({quotient_type, "divide_numbers"}),
                                  overload<divide_floats>({.short_path = "divide_floats"})});
  registry.add_undocumented("%", remainder_overloads());
}

}  // namespace

void register_arithmetic(Registry& registry) {
  register_operators(registry);
  registry.add({kNumbersFamily,
                "MOD",
                {},
                "MOD(a, b)",
                "The remainder of a / b, with the sign of a; also written a % b.",
                "MOD(-7.5, 2)",
                "-1.5"},
               remainder_overloads());
  registry.add(
      {kNumbersFamily, "DIV0", {}, "DIV0(a, b)", "a / b, or 0 if b is 0.", "DIV0(3, 0)", "0.000000"},
      {overload<divide_or_zero>({quotient_type, "divide_numbers"}), overload<divide_floats_or_zero>()});
  registry.add({kNumbersFamily,
                "DIV0NULL",
                {},
                "DIV0NULL(a, b)",
                "a / b, or 0 if b is 0 or NULL.",
                "DIV0NULL(3, NULL)",
                "0.000000"},
               {overload<divide_or_zero_for_null>({quotient_type, "divide_numbers"}),
                overload<divide_floats_or_zero_for_null>()});
  registry.add({kNumbersFamily, "ABS", {}, "ABS(x)", "The absolute value.", "ABS(-2.5)", "2.5"},
               {overload<absolute>({returns_type_of<0>, "absolute_number"}), overload<absolute_float>()});
  registry.add({kNumbersFamily, "SIGN", {}, "SIGN(x)", "-1, 0 or 1.", "SIGN(-2.5)", "-1"},
               {overload<sign>({[](Arguments) { return SqlType::number(2); }}), overload<sign_of_float>()});
}

void register_numeric(Registry& registry) {
  register_arithmetic(registry);
  register_rounding(registry);
  register_mathematics(registry);
  register_bitwise(registry);
  register_random(registry);
}

}  // namespace penstock::runtime
