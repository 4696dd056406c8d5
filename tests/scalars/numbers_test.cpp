// Decimal arithmetic and casts of numbers, against exact fractions and the C library.
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "tests/scalars/exact.h"
#include "tests/scalars/scalar_test.h"

namespace penstock::test {
namespace {

using base::SqlType;
using base::TypeKind;
using runtime::Value;

class Numbers : public ScalarTest {
 protected:
  struct Operand {
    std::string numeral;
    Value value;
    Exact exact;
  };

  Operand random_operand() {
    const SqlType type = random_number_type();
    const std::string numeral = random_numeral(type);
    return {numeral, number(numeral, type), Exact::of(numeral)};
  }

  void expect_exact(const Value& actual, const Exact& expected) {
    EXPECT_EQ(printed(actual), expected.as_number(actual.type.precision, actual.type.scale));
    // A type that was not capped must hold every result.
    EXPECT_TRUE(!actual.is_null || actual.type.precision == base::kMaxPrecision);
  }

  void expect_short_answers(std::initializer_list<std::string_view> paths) {
    for (const std::string_view path : paths) EXPECT_GT(short_answers_[path], 5) << path;
  }
};

TEST_F(Numbers, ArithmeticIsExact) {
  for (int i = 0; i < 600 && !HasFailure(); ++i) {
    const Operand a = random_operand();
    const Operand b = random_operand();
    SCOPED_TRACE(a.numeral + " and " + b.numeral);
    expect_exact(apply("+", {a.value, b.value}), a.exact + b.exact);
    expect_exact(apply("-", {a.value, b.value}), a.exact + -b.exact);
    expect_exact(apply("*", {a.value, b.value}), a.exact * b.exact);
    expect_exact(apply("-", {a.value}), -a.exact);
    if (b.exact.numerator.empty()) {
      EXPECT_TRUE(apply("/", {a.value, b.value}).is_null);
      EXPECT_TRUE(apply("%", {a.value, b.value}).is_null);
      continue;
    }
    expect_exact(apply("/", {a.value, b.value}), a.exact / b.exact);
    expect_exact(apply("%", {a.value, b.value}), a.exact + -((a.exact / b.exact).truncated() * b.exact));
  }
  expect_short_answers(
      {"add_numbers", "subtract_numbers", "multiply_numbers", "divide_numbers", "remainder_of_numbers"});
}

TEST_F(Numbers, RoundingIsExact) {
  for (int i = 0; i < 400 && !HasFailure(); ++i) {
    const Operand x = random_operand();
    const int places = between(0, 3) == 0 ? between(-42, 42) : between(-3, 6);
    SCOPED_TRACE(x.numeral + " to " + std::to_string(places));
    std::vector arguments{x.value};
    if (places != 0) arguments.push_back(Value::of(SqlType::number(18), runtime::Int128{places}));
    const Exact unit{false, ten_to(std::max(-places, 0)), ten_to(std::max(places, 0))};
    const Exact inward = (x.exact / unit).truncated() * unit;
    const bool is_whole = (x.exact + -inward).numerator.empty();
    const Exact outward = is_whole ? inward : inward + (x.exact.negative ? -unit : unit);
    expect_exact(apply("ROUND", arguments), (x.exact / unit).rounded() * unit);
    expect_exact(apply("TRUNC", arguments), inward);
    expect_exact(apply("FLOOR", arguments), x.exact.negative ? outward : inward);
    expect_exact(apply("CEIL", arguments), x.exact.negative ? inward : outward);
  }
  expect_short_answers({"round_to_whole", "round_to_places", "ceil_to_whole", "floor_to_places"});
}

TEST_F(Numbers, BitsAddUp) {
  for (int i = 0; i < 300 && !HasFailure(); ++i) {
    const SqlType type = SqlType::number(between(1, 36));
    const Value a = number(random_numeral(type), type);
    const Value b = number(random_numeral(type), type);
    const auto both = apply("BITAND", {a, b}).as<runtime::Int128>();
    const auto sum = a.as<runtime::Int128>() + b.as<runtime::Int128>();
    EXPECT_TRUE(apply("BITOR", {a, b}).as<runtime::Int128>() + both == sum);
    EXPECT_TRUE(apply("BITXOR", {a, b}).as<runtime::Int128>() + 2 * both == sum);
    EXPECT_TRUE(apply("BITNOT", {a}).as<runtime::Int128>() + a.as<runtime::Int128>() == -1);
  }
  expect_short_answers({"and_bits", "or_bits", "xor_bits", "invert_bits"});
}

TEST_F(Numbers, EverySourceRoundsAlike) {
  for (int i = 0; i < 3000 && !HasFailure(); ++i) {
    const Operand x = random_operand();
    const SqlType to = random_number_type();
    SCOPED_TRACE(x.numeral + " as " + to.sql());
    const std::string expected = x.exact.as_number(to.precision, to.scale);
    const Value wrapped = cast(x.value, SqlType::of(TypeKind::Variant));
    for (const Value& source :
         {x.value, wrapped, text(x.numeral), json(x.numeral), json('"' + x.numeral + '"')}) {
      EXPECT_EQ(printed(cast(source, to)), expected);
    }
  }
  expect_short_answers({"variant_to_integer", "variant_to_decimal", "text_to_integer", "text_to_decimal",
                        "number_to_number", "wrap_in_variant"});
}

TEST_F(Numbers, TextMayHaveAnExponentAndAnyLength) {
  for (int i = 0; i < 1000 && !HasFailure(); ++i) {
    const std::string mantissa = random_digits(between(1, 45)) + "." + random_digits(between(0, 45));
    const int exponent = between(-60, 30);
    const std::string numeral = mantissa + "e" + std::to_string(exponent);
    const SqlType to = random_number_type();
    const Exact factor{false, ten_to(std::max(exponent, 0)), ten_to(std::max(-exponent, 0))};
    EXPECT_EQ(printed(cast(text(numeral), to)),
              (Exact::of(mantissa) * factor).as_number(to.precision, to.scale))
        << numeral << " as " << to.sql();
  }
}

TEST_F(Numbers, FloatsAreTheNearest) {
  for (int i = 0; i < 20'000 && !HasFailure(); ++i) {
    const SqlType type = random_number_type();
    const std::string numeral = random_numeral(type);
    for (const Value& source : {number(numeral, type), text(numeral), json(numeral)}) {
      EXPECT_EQ(cast(source, SqlType::of(TypeKind::Float)).as<double>(),
                std::strtod(numeral.c_str(), nullptr))
          << numeral;
    }
  }
  expect_short_answers({"variant_to_float", "text_to_float", "number_to_float"});
}

// Digits cut from a point halfway between two doubles are the hardest to round.
TEST_F(Numbers, FloatsNearATieAreTheNearest) {
  for (int i = 0; i < 30'000 && !HasFailure(); ++i) {
    const long double tie =
        std::ldexp(static_cast<long double>(random_() >> 10 | uint64_t{1} << 53 | 1), between(-64, 9));
    char digits[128];
    std::snprintf(digits, sizeof digits, "%.*Lf",
                  std::max(between(16, 19) - static_cast<int>(std::log10(tie + 1) + 1), 0), tie);
    EXPECT_EQ(cast(json(digits), SqlType::of(TypeKind::Float)).as<double>(), std::strtod(digits, nullptr))
        << digits;
  }
  EXPECT_GT(short_answers_["variant_to_float"], 10'000);
}

TEST_F(Numbers, SmallFloatsAndThoseWithExponentsAreTheNearest) {
  for (int i = 0; i < 60'000 && !HasFailure(); ++i) {
    // Half of these are ties between two doubles.
    const auto bits = static_cast<long double>(random_() >> 10 | uint64_t{1} << 53);
    const long double value = i % 100 == 0 ? 0 : std::ldexp(i % 2 == 0 ? bits : -bits, between(-220, 30));
    char digits[128];
    const int precision = between(0, 19);
    if (i % 3 == 0) {
      std::snprintf(digits, sizeof digits, "%.*LE", precision, value);
    } else {
      std::snprintf(digits, sizeof digits, "%.*Lg", precision,
                    i % 3 == 1 ? value : std::ldexp(bits, between(-68, -50)));
    }
    EXPECT_EQ(cast(json(digits), SqlType::of(TypeKind::Float)).as<double>(), std::strtod(digits, nullptr))
        << digits;
  }
  EXPECT_GT(short_answers_["variant_to_float"], 40'000);
}

TEST_F(Numbers, FloatsConvertFromTheirBinaryValue) {
  for (int i = 0; i < 500 && !HasFailure(); ++i) {
    const SqlType to = random_number_type();
    const std::string near_a_half = "0." + random_digits(std::min<int>(to.scale, 20)) + "5";
    const double value =
        i % 2 == 0 ? std::stod(near_a_half)
                   : std::ldexp(static_cast<int64_t>(random_()) >> between(0, 62), between(-130, 70));
    char all_digits[256];
    std::snprintf(all_digits, sizeof all_digits, "%.130f", value);
    EXPECT_EQ(printed(cast(runtime::float_value(value), to)),
              Exact::of(all_digits).as_number(to.precision, to.scale))
        << all_digits << " as " << to.sql();
  }
  expect_short_answers({"float_to_number"});
}

TEST_F(Numbers, ShortPathsLeaveOtherKindsOfJsonAlone) {
  const SqlType types[] = {
      SqlType::number(3), SqlType::number(4, 2), SqlType::of(TypeKind::Float), SqlType::of(TypeKind::Boolean),
      SqlType::varchar(), SqlType::varchar(2),   SqlType::of(TypeKind::Array), SqlType::of(TypeKind::Object)};
  for (const char* value : {"null",      "true",     "false",  "0",       "1e2",      "-0.0",       "999",
                            "1000",      "[1]",      "{}",     R"("")",   R"("-")",   R"(".")",     R"("1.")",
                            R"("1..2")", R"("1,2")", R"("é")", R"("éé")", R"("abc")", R"("\u0031")"}) {
    SCOPED_TRACE(value);
    for (const SqlType& type : types) cast(json(value), type);
  }
  expect_short_answers({"variant_to_text"});
}

}  // namespace
}  // namespace penstock::test
