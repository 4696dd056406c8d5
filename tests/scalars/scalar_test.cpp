#include "tests/scalars/scalar_test.h"

#include <algorithm>

#include "runtime/inlined/short_path.h"

// clang-format off
#define SHORT_PATHS(X) \
  X(variant_to_integer) X(text_to_integer) X(variant_to_decimal) X(text_to_decimal) X(variant_to_float) \
  X(variant_to_boolean) X(variant_to_text) X(variant_to_container) X(text_to_text) X(wrap_in_variant) \
  X(number_to_number) X(number_to_float) X(timestamp_to_timestamp) X(add_numbers) X(subtract_numbers) \
  X(multiply_numbers) X(remainder_of_numbers) X(negate_number) X(text_to_moment) X(float_to_number) \
  X(seconds_to_timestamp) X(epoch_to_timestamp) X(divide_numbers) X(round_to_whole) X(round_to_places) \
  X(ceil_to_whole) X(ceil_to_places) X(floor_to_whole) X(floor_to_places) X(truncate_to_whole) \
  X(truncate_to_places) X(and_bits) X(or_bits) X(xor_bits) X(invert_bits) X(text_to_float) \
  X(text_to_boolean)
// clang-format on

#define DECLARE(name) PENSTOCK_SHORT_PATH(name);
SHORT_PATHS(DECLARE)

namespace penstock::test {

using base::SqlType;
using runtime::Value;

namespace {

#define LIST(name) {#name, penstock_short_##name},
const std::map<std::string_view, bool (*)(const Value*, Value*)> kShortPaths{SHORT_PATHS(LIST)};

}  // namespace

std::string ScalarTest::random_digits(int count) {
  const int style = between(0, 5);
  std::string digits;
  for (int i = 0; i < count; ++i) {
    digits += style < 2 && between(0, 7) != 0 ? "90"[style] : static_cast<char>('0' + between(0, 9));
  }
  if (count > 0 && between(0, 3) == 0) digits.back() = '5';
  return digits;
}

SqlType ScalarTest::random_number_type() {
  const int precision = between(0, 2) == 0 ? base::kMaxPrecision : between(1, base::kMaxPrecision);
  const int most = std::min(precision, between(0, 1) == 0 ? 4 : base::kMaxScale);
  return SqlType::number(precision, between(0, 2) == 0 ? 0 : between(0, most));
}

std::string ScalarTest::random_numeral(const SqlType& type) {
  std::string digits =
      random_digits(between(0, between(0, 1) == 0 ? std::min<int>(type.precision, 9) : type.precision));
  digits.erase(0, digits.find_first_not_of('0'));
  digits.insert(0, std::max<int>(type.scale + 1 - static_cast<int>(digits.size()), 0), '0');
  if (type.scale != 0) digits.insert(digits.size() - type.scale, ".");
  return (between(0, 1) == 0 ? "-" : "") + digits;
}

Value ScalarTest::json(std::string_view characters) {
  const auto variant = runtime::parse_json(workspace_, workspace_.arena.copy(characters));
  EXPECT_TRUE(variant.has_value()) << characters;
  return Value::of({base::TypeKind::Variant}, *variant);
}

Value ScalarTest::number(std::string_view numeral, const SqlType& type) {
  runtime::Int128 units = 0;
  for (const char c : numeral) {
    if (c >= '0') units = units * 10 + (c - '0');
  }
  return Value::of(type, numeral.starts_with('-') ? -units : units);
}

Value ScalarTest::call(const runtime::Builtin& builtin, const std::vector<Value>& arguments,
                       const SqlType& type) {
  runtime::CallSite site{&workspace_, type};
  Value result{.type = type};
  const bool succeeded = builtin.entry(&site, arguments.data(), arguments.size(), &result);
  Value quick{.type = type};
  if (!builtin.short_path.empty() && kShortPaths.at(builtin.short_path)(arguments.data(), &quick)) {
    ++short_answers_[builtin.short_path];
    const bool is_same = quick.datum.low == result.datum.low && quick.datum.high == result.datum.high;
    EXPECT_TRUE(succeeded && quick.is_null == result.is_null && (quick.is_null || is_same))
        << builtin.short_path;
  }
  return result;
}

Value ScalarTest::cast(const Value& value, const SqlType& to) {
  return call(*runtime::find_cast({value.type}, to).value().builtin, {value}, to);
}

Value ScalarTest::apply(std::string_view name, const std::vector<Value>& arguments) {
  const auto overloads = runtime::find_builtins(name);
  const runtime::Builtin& builtin = *std::ranges::find(
      overloads, arguments.size(), [](const auto& each) { return each.parameters.size(); });
  std::vector<runtime::BoundArgument> bound;
  bound.reserve(arguments.size());
  for (const Value& argument : arguments) bound.push_back({{argument.type}, &argument});
  return call(builtin, arguments, builtin.result_type(bound));
}

std::string ScalarTest::printed(const Value& value) {
  if (value.is_null) return "ERROR";
  runtime::TextBuilder out(workspace_.arena);
  runtime::append_scalar_text(out, value);
  return std::string(out.text());
}

}  // namespace penstock::test
