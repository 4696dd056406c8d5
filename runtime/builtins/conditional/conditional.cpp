// The conditional functions. The binder expands those that do not evaluate every argument, so most are
// only documented here.
#include <cmath>

#include "runtime/builtins/define.h"
#include "runtime/builtins/numeric/decimal.h"

namespace penstock::runtime {
namespace {

Int128 zero_if_null(std::optional<Decimal> number) { return number ? number->units : 0; }
double float_zero_if_null(std::optional<double> number) { return number.value_or(0); }

Result<Int128> null_if_zero(Decimal number) {
  if (number.units == 0) return Null{};
  return number.units;
}

Result<double> float_null_if_zero(double number) {
  if (number == 0) return Null{};
  return number;
}

base::SqlType same_number_type(std::span<const BoundArgument> arguments) {
  return base::is_numeric(arguments[0].type.kind) ? arguments[0].type
                                                  : base::SqlType::of(base::TypeKind::Number);
}

bool truth_of(bool value) { return value; }
// Snowflake rounds a number to an integer first.
bool truth_of(Decimal number) { return rounds_to_nonzero(number); }
bool truth_of(double number) { return std::round(number) != 0; }

// AND when `decisive` is false, and OR when it is true.
template <class T, bool decisive>
Result<bool> combine(std::optional<T> left, std::optional<T> right) {
  if ((left && truth_of(*left) == decisive) || (right && truth_of(*right) == decisive)) return decisive;
  if (!left || !right) return Null{};
  return !decisive;
}

template <class T>
bool exclusive_or(T left, T right) {
  return truth_of(left) != truth_of(right);
}

template <class T>
bool negate(T value) {
  return !truth_of(value);
}

constexpr std::string_view kFamily = "Conditional";

void document_choices(Registry& registry) {
  registry.add(
      {kFamily,
       "IFF",
       {},
       "IFF(condition, then, else)",
       "`then` if the condition is TRUE, and `else` if it is FALSE or NULL. Only that branch is evaluated.",
       "IFF(2 > 1, 'yes', 'no')",
       "yes"},
      {});
  registry.add({kFamily,
                "COALESCE",
                {},
                "COALESCE(value, value, ...)",
                "The first value that is not NULL; later ones are not evaluated. JSON null is not NULL.",
                "COALESCE(NULL, 2, 3)",
                "2"},
               {});
  registry.add({kFamily,
                "NVL",
                {"IFNULL"},
                "NVL(value, fallback)",
                "COALESCE of two values.",
                "NVL(NULL, 'none')",
                "none"},
               {});
  registry.add({kFamily,
                "NVL2",
                {},
                "NVL2(value, then, else)",
                "`then` if the value is not NULL, and `else` if it is.",
                "NVL2(0, 'set', 'unset')",
                "set"},
               {});
  registry.add({kFamily,
                "NULLIF",
                {},
                "NULLIF(value, other)",
                "NULL if the two are equal, and otherwise the first.",
                "NULLIF('n/a', 'n/a')",
                "NULL"},
               {});
  registry.add(
      {kFamily,
       "DECODE",
       {},
       "DECODE(value, match, result, ... [, default])",
       "The result after the first match that equals the value, or else the default. NULL matches NULL.",
       "DECODE(2, 1, 'low', 2, 'high', 'other')",
       "high"},
      {});
}

void document_comparisons(Registry& registry) {
  registry.add({kFamily,
                "EQUAL_NULL",
                {},
                "EQUAL_NULL(value, value)",
                "IS NOT DISTINCT FROM: equality in which NULL equals NULL and nothing else.",
                "EQUAL_NULL(NULL, NULL)",
                "true"},
               {});
  registry.add({kFamily,
                "GREATEST",
                {},
                "GREATEST(value, ...)",
                "The greatest value; NULL if any is NULL.",
                "GREATEST(1, 7, 3)",
                "7"},
               {});
  registry.add({kFamily,
                "LEAST",
                {},
                "LEAST(value, ...)",
                "The least value; NULL if any is NULL.",
                "LEAST(1, NULL, 3)",
                "NULL"},
               {});
  registry.add({kFamily,
                "GREATEST_IGNORE_NULLS",
                {},
                "GREATEST_IGNORE_NULLS(value, ...)",
                "The greatest value that is not NULL.",
                "GREATEST_IGNORE_NULLS(1, NULL, 3)",
                "3"},
               {});
  registry.add({kFamily,
                "LEAST_IGNORE_NULLS",
                {},
                "LEAST_IGNORE_NULLS(value, ...)",
                "The least value that is not NULL.",
                "LEAST_IGNORE_NULLS(1, NULL, 3)",
                "1"},
               {});
}

void document_container_forms(Registry& registry) {
  registry.add({"Arrays",
                "FILTER",
                {},
                "FILTER(array, element -> condition)",
                "The elements for which the condition is TRUE.",
                "FILTER([1, 5, 9], x -> x > 3)",
                "[5,9]"},
               {});
  registry.add({"Arrays",
                "TRANSFORM",
                {},
                "TRANSFORM(array, element -> value)",
                "The value for each element.",
                "TRANSFORM(['a', 'b'], x -> UPPER(x))",
                R"(["A","B"])"},
               {});
  registry.add({"Arrays",
                "LIST",
                {},
                "LIST(value, ...)",
                "A StreamSQL list of values of one type.",
                "LIST(1, 2, 3)",
                "[1,2,3]"},
               {});
  registry.add({"Objects",
                "TUPLE",
                {},
                "TUPLE(value AS name, ...)",
                "A StreamSQL tuple with these fields.",
                "TUPLE(3 AS x, 4 AS y)",
                R"({"x":3,"y":4})"},
               {});
}

}  // namespace

void register_conditional(Registry& registry) {
  document_choices(registry);
  document_comparisons(registry);
  document_container_forms(registry);
  registry.add({kFamily,
                "ZEROIFNULL",
                {},
                "ZEROIFNULL(number)",
                "0 for NULL, and any other number as it is.",
                "ZEROIFNULL(NULL::INT)",
                "0"},
               {overload<zero_if_null>({same_number_type, "same_number"}),
                overload<float_zero_if_null>({same_number_type})});
  registry.add({kFamily,
                "NULLIFZERO",
                {},
                "NULLIFZERO(number)",
                "NULL for 0, and any other number as it is.",
                "NULLIFZERO(0)",
                "NULL"},
               {overload<null_if_zero>({same_number_type, "null_if_zero"}),
                overload<float_null_if_zero>({same_number_type})});
  registry.add(
      {kFamily,
       "BOOLAND",
       {},
       "BOOLAND(number, number)",
       "Three-valued AND of numbers, each of which is TRUE unless it rounds to 0.",
       "BOOLAND(0, NULL)",
       "false"},
      {overload<combine<double, false>>(), overload<combine<Decimal, false>>({.short_path = "both_nonzero"}),
       overload<combine<bool, false>>()});
  registry.add(
      {kFamily,
       "BOOLOR",
       {},
       "BOOLOR(number, number)",
       "Three-valued OR, with numbers read as in BOOLAND.",
       "BOOLOR(-2, NULL)",
       "true"},
      {overload<combine<double, true>>(), overload<combine<Decimal, true>>({.short_path = "either_nonzero"}),
       overload<combine<bool, true>>()});
  registry.add(
      {kFamily,
       "BOOLXOR",
       {},
       "BOOLXOR(number, number)",
       "Whether exactly one is TRUE, with numbers read as in BOOLAND.",
       "BOOLXOR(5, 0)",
       "true"},
      {overload<exclusive_or<double>>(), overload<exclusive_or<Decimal>>({.short_path = "one_nonzero"}),
       overload<exclusive_or<bool>>()});
  registry.add(
      {kFamily, "BOOLNOT", {}, "BOOLNOT(number)", "Whether the number rounds to 0.", "BOOLNOT(3)", "false"},
      {overload<negate<double>>(), overload<negate<Decimal>>({.short_path = "rounds_to_zero"}),
       overload<negate<bool>>()});
}

}  // namespace penstock::runtime
