// Powers, logarithms and trigonometry, which work on FLOAT, and FACTORIAL and WIDTH_BUCKET.
#include <bit>
#include <cmath>
#include <numbers>

#include "runtime/builtins/numeric/angles.h"
#include "runtime/builtins/numeric/decimal.h"
#include "runtime/builtins/numeric/family.h"

namespace penstock::runtime {
namespace {

using Unary = double (*)(double);
using Domain = bool (*)(double);

// Each is true for NaN, which passes through the function.
bool is_positive(double x) { return !(x <= 0); }
bool is_not_negative(double x) { return !(x < 0); }
bool is_at_least_one(double x) { return !(x < 1); }
bool is_within_one(double x) { return !(std::abs(x) > 1); }

template <class... Values>
Failed fail_domain(Call& call, std::string_view operation, const Value& first, const Values&... others) {
  return call.fail<base::kOutOfDomain>(operation,
                                       (shown(call, first) + ... + (" and " + shown(call, others))));
}

Result<double> within(Call& call, std::string_view operation, Domain domain, Unary function, double x) {
  if (!domain(x)) return fail_domain(call, operation, float_value(x));
  return function(x);
}

Result<double> square_root(Call& call, double x) {
  return within(call, "SQRT", is_not_negative, std::sqrt, x);
}
Result<double> natural_log(Call& call, double x) { return within(call, "LN", is_positive, std::log, x); }
Result<double> arc_sine(Call& call, double x) { return within(call, "ASIN", is_within_one, std::asin, x); }
Result<double> arc_cosine(Call& call, double x) { return within(call, "ACOS", is_within_one, std::acos, x); }
Result<double> area_cosine(Call& call, double x) {
  return within(call, "ACOSH", is_at_least_one, std::acosh, x);
}
Result<double> area_tangent(Call& call, double x) {
  return within(call, "ATANH", is_within_one, std::atanh, x);
}

template <Unary function>
double everywhere(double x) {
  return function(x);
}

double square(double x) { return x * x; }
double cotangent(double x) { return 1 / std::tan(x); }
double arc_tangent_of(double y, double x) { return std::atan2(y, x); }
double pi() { return std::numbers::pi; }

// The library's result can be a last digit off, which shows for a perfect cube.
double cube_root(double x) {
  const double root = std::cbrt(x);
  const double whole = std::rint(root);
  return whole * whole * whole == x ? whole : root;
}

Result<double> power(Call& call, double base, double exponent) {
  const double result = std::pow(base, exponent);
  if (!std::isnan(result) || std::isnan(base) || std::isnan(exponent)) return result;
  return fail_domain(call, "POWER", float_value(base), float_value(exponent));
}

Result<double> logarithm(Call& call, double base, double x) {
  if (base <= 0 || base == 1 || x <= 0) return fail_domain(call, "LOG", float_value(base), float_value(x));
  // The quotient would put LOG(10, 1000) just below 3.
  if (base == 10) return std::log10(x);
  return std::log2(x) / std::log2(base);
}

double haversine(double latitude, double longitude, double other_latitude, double other_longitude) {
  constexpr double kEarthRadius = 6371;
  const double across = square(std::sin(radians(other_latitude - latitude) / 2));
  const double along = square(std::sin(radians(other_longitude - longitude) / 2));
  const double chord = across + std::cos(radians(latitude)) * std::cos(radians(other_latitude)) * along;
  return 2 * kEarthRadius * std::asin(std::sqrt(std::clamp(chord, 0.0, 1.0)));
}

Result<Int128> factorial(Call& call, int64_t n) {
  constexpr int64_t kLargest = 33;  // Whose factorial fits 38 digits.
  if (n < 0 || n > kLargest) return fail_domain(call, "FACTORIAL", number_value({n}));
  Int128 product = 1;
  for (; n > 1; --n) product *= n;
  return product;
}

// `T` is a number in which (x - low) * count does not overflow. The range may run downward.
template <class T>
Result<Int128> bucket_of(Call& call, T x, T low, T high, int64_t count) {
  if (count < 1) return call.fail<base::kInvalidSetting>("the number of buckets", "at least 1");
  if (low == high) return call.fail<base::kInvalidSetting>("the bounds of WIDTH_BUCKET", "different");
  if (low < high ? x < low : x > low) return 0;
  if (low < high ? x >= high : x <= high) return Int128{count} + 1;
  return std::min(static_cast<int64_t>((x - low) * count / (high - low)) + 1, count);
}

// A long double has the range for the difference of any two doubles.
Result<Int128> float_bucket(Call& call, double x, double low, double high, int64_t count) {
  if (std::isnan(x) || !std::isfinite(low) || !std::isfinite(high)) {
    return fail_domain(call, "WIDTH_BUCKET", float_value(x), float_value(low), float_value(high));
  }
  return bucket_of<long double>(call, x, low, high, count);
}

Result<Int128> decimal_bucket(Call& call, Decimal x, Decimal low, Decimal high, int64_t count) {
  const int scale = std::max({x.scale, low.scale, high.scale});
  const std::optional<Int128> units[] = {rescale(x, scale), rescale(low, scale), rescale(high, scale)};
  if (std::ranges::all_of(units, [](const auto& each) { return each && fits_precision(*each, 18); })) {
    return bucket_of(call, *units[0], *units[1], *units[2], count);
  }
  const auto widen = [&](Decimal value) {
    return static_cast<_BitInt(320)>(value.units) * kPowersOfTen[scale - value.scale];
  };
  return bucket_of(call, widen(x), widen(low), widen(high), count);
}

// `doc` is the name, usage, summary, example and result.
template <auto function>
void add(Registry& registry, const std::array<std::string_view, 5>& doc, std::string_view short_path = {}) {
  registry.add({kNumbersFamily, doc[0], {}, doc[1], doc[2], doc[3], doc[4]},
               {overload<function>({.short_path = short_path})});
}

template <Unary function>
uint64_t of_one(uint64_t x, uint64_t /*unused*/) noexcept {
  return std::bit_cast<uint64_t>(function(std::bit_cast<double>(x)));
}

template <double (*function)(double, double)>
uint64_t of_two(uint64_t x, uint64_t y) noexcept {
  return std::bit_cast<uint64_t>(function(std::bit_cast<double>(x), std::bit_cast<double>(y)));
}

// `unchecked` gives no finite result outside the domain.
template <auto function>
Builtin with_unchecked(decltype(Builtin::on_float_bits) unchecked) {
  Builtin builtin = overload<function>();
  builtin.on_float_bits = unchecked;
  return builtin;
}

template <Unary unchecked, auto function = everywhere<unchecked>>
void add_unary(Registry& registry, const std::array<std::string_view, 5>& doc) {
  registry.add({kNumbersFamily, doc[0], {}, doc[1], doc[2], doc[3], doc[4]},
               {with_unchecked<function>(of_one<unchecked>)});
}

void register_trigonometry(Registry& registry) {
  add<pi>(registry, {"PI", "PI()", "The number π.", "PI()", "3.141592654"});
  add<degrees>(registry, {"DEGREES", "DEGREES(x)", "Radians as degrees.", "DEGREES(PI())", "180"}, "degrees");
  add<radians>(registry, {"RADIANS", "RADIANS(x)", "Degrees as radians.", "RADIANS(90)", "1.570796327"},
               "radians");
  add_unary<std::sin>(registry,
                      {"SIN", "SIN(x)", "The sine of an angle in radians.", "SIN(PI() / 6)", "0.5"});
  add_unary<std::cos>(registry, {"COS", "COS(x)", "The cosine of an angle in radians.", "COS(PI())", "-1"});
  add_unary<std::tan>(registry,
                      {"TAN", "TAN(x)", "The tangent of an angle in radians.", "TAN(1)", "1.557407725"});
  add_unary<cotangent>(registry,
                       {"COT", "COT(x)", "The cotangent of an angle in radians.", "COT(1)", "0.6420926159"});
  add_unary<std::asin, arc_sine>(
      registry, {"ASIN", "ASIN(x)", "The inverse sine, for x from -1 to 1.", "ASIN(1)", "1.570796327"});
  add_unary<std::acos, arc_cosine>(
      registry, {"ACOS", "ACOS(x)", "The inverse cosine, for x from -1 to 1.", "ACOS(-1)", "3.141592654"});
  add_unary<std::atan>(registry, {"ATAN", "ATAN(x)", "The inverse tangent.", "ATAN(1)", "0.7853981634"});
  registry.add({kNumbersFamily,
                "ATAN2",
                {},
                "ATAN2(y, x)",
                "The angle of the point (x, y), from -π to π.",
                "ATAN2(1, -1)",
                "2.35619449"},
               {with_unchecked<arc_tangent_of>(of_two<arc_tangent_of>)});
  add_unary<std::sinh>(registry, {"SINH", "SINH(x)", "The hyperbolic sine.", "SINH(1)", "1.175201194"});
  add_unary<std::cosh>(registry, {"COSH", "COSH(x)", "The hyperbolic cosine.", "COSH(1)", "1.543080635"});
  add_unary<std::tanh>(registry, {"TANH", "TANH(x)", "The hyperbolic tangent.", "TANH(1)", "0.761594156"});
  add_unary<std::asinh>(registry,
                        {"ASINH", "ASINH(x)", "The inverse hyperbolic sine.", "ASINH(1)", "0.881373587"});
  add_unary<std::acosh, area_cosine>(
      registry,
      {"ACOSH", "ACOSH(x)", "The inverse hyperbolic cosine, for x from 1.", "ACOSH(2)", "1.316957897"});
  add_unary<std::atanh, area_tangent>(
      registry, {"ATANH", "ATANH(x)", "The inverse hyperbolic tangent, for x from -1 to 1.", "ATANH(0.5)",
                 "0.5493061443"});
  add<haversine>(registry, {"HAVERSINE", "HAVERSINE(latitude1, longitude1, latitude2, longitude2)",
                            "The distance in kilometres along the Earth between two points given in degrees.",
                            "ROUND(HAVERSINE(0, 0, 0, 90))", "10008"});
}

}  // namespace

void register_mathematics(Registry& registry) {
  registry.add({kNumbersFamily,
                "POWER",
                {"POW"},
                "POWER(x, y)",
                "x to the power of y, as a FLOAT. Overflow gives inf.",
                "POWER(2, 0.5)",
                "1.414213562"},
               {with_unchecked<power>(of_two<std::pow>)});
  add<square>(registry, {"SQUARE", "SQUARE(x)", "x times x, as a FLOAT.", "SQUARE(1.5)", "2.25"});
  add<square_root>(registry,
                   {"SQRT", "SQRT(x)", "The square root of a number that is not negative.", "SQRT(81)", "9"},
                   "square_root");
  add_unary<cube_root>(registry, {"CBRT", "CBRT(x)", "The cube root.", "CBRT(-27)", "-3"});
  add_unary<std::exp>(registry, {"EXP", "EXP(x)", "e to the power of x.", "EXP(1)", "2.718281828"});
  add_unary<std::log, natural_log>(
      registry, {"LN", "LN(x)", "The natural logarithm of a positive number.", "LN(10)", "2.302585093"});
  add<logarithm>(registry,
                 {"LOG", "LOG(base, x)", "The logarithm of x to the given base.", "LOG(2, 1024)", "10"});
  add<factorial>(registry, {"FACTORIAL", "FACTORIAL(n)", "The product of 1 to n, for n from 0 to 33.",
                            "FACTORIAL(5)", "120"});
  registry.add(
      {kNumbersFamily,
       "WIDTH_BUCKET",
       {},
       "WIDTH_BUCKET(x, low, high, n)",
       "Which of n equal parts of a range x lies in, from 1. It is 0 before low, and n + 1 from high on.",
       "WIDTH_BUCKET(35, 0, 100, 10)",
       "4"},
      {overload<decimal_bucket>(), overload<float_bucket>()});
  register_trigonometry(registry);
}

}  // namespace penstock::runtime
