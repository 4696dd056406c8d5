#include "runtime/builtins/casts/number_text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "runtime/builtins/casts/digits.h"
#include "runtime/builtins/numeric/decimal.h"

namespace penstock::runtime {
namespace {

bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Whether the sign, if there is one, is a minus.
bool take_sign(Text& text) {
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative || text.starts_with('+'));
  return negative;
}

Text take_digits(Text& text) {
  const Text digits = text.substr(0, std::ranges::find_if_not(text, is_decimal_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

// whole.fraction times ten to the exponent.
struct Numeral {
  Text whole;
  Text fraction;
  int64_t exponent = 0;
  bool negative = false;

  int64_t size() const { return std::ssize(whole) + std::ssize(fraction); }
  int digit(size_t index) const {
    return (index < whole.size() ? whole[index] : fraction[index - whole.size()]) - '0';
  }
};

int64_t take_exponent(Text& text) {
  // More than the digits of any text can make up for.
  constexpr int64_t kHuge = int64_t{1} << 40;
  const bool negative = take_sign(text);
  int64_t exponent = 0;
  for (const char c : take_digits(text)) exponent = std::min(exponent * 10 + (c - '0'), kHuge);
  return negative ? -exponent : exponent;
}

std::optional<Numeral> split_numeral(Text text) {
  Numeral numeral;
  numeral.negative = take_sign(text);
  numeral.whole = take_digits(text);
  text.remove_prefix(text.starts_with('.'));
  numeral.fraction = take_digits(text);
  // Around an E, missing digits count as zero.
  const bool has_exponent = text.starts_with('e') || text.starts_with('E');
  if (has_exponent) {
    text.remove_prefix(1);
    numeral.exponent = take_exponent(text);
  }
  if (!text.empty() || (numeral.size() == 0 && !has_exponent)) return std::nullopt;
  return numeral;
}

std::optional<Int128> numeral_units(const Numeral& numeral, int scale) {
  const int fraction_size = static_cast<int>(numeral.fraction.size());
  if (numeral.exponent == 0 && numeral.size() <= kMaxWordDigits) {
    const Int128 units =
        read_digits(numeral.whole.data(), numeral.whole.size()) * kPowersOfTen[fraction_size] +
        read_digits(numeral.fraction.data(), fraction_size);
    return rescale({units, fraction_size}, scale);
  }

  const int64_t wanted = std::ssize(numeral.whole) + numeral.exponent + scale;
  Int128 units = 0;
  for (int64_t i = 0; i < std::min(wanted, numeral.size()); ++i) {
    if (units >= kPowersOfTen[base::kMaxPrecision - 1]) return std::nullopt;
    units = units * 10 + numeral.digit(i);
  }
  if (wanted >= 0 && wanted < numeral.size()) units += numeral.digit(wanted) >= 5;
  return rescale({units, 0},
                 static_cast<int>(std::clamp<int64_t>(wanted - numeral.size(), 0, base::kMaxPrecision)));
}

// The digits of a number below 100,000,000, a byte each, the first in the lowest. Each step splits all
// lanes of the word at once, dividing by a multiplication that is exact for what a lane can hold.
uint64_t eight_digits_of(uint64_t number) {
  const uint64_t fours = number / 10'000 | number % 10'000 << 32;
  const uint64_t hundreds = fours * 10'486 >> 20 & 0x0000007f0000007f;
  const uint64_t pairs = hundreds | (fours - hundreds * 100) << 16;
  const uint64_t tens = pairs * 103 >> 10 & 0x000f000f000f000f;
  return tens | (pairs - tens * 10) << 8;
}

constexpr int kShortDigits = 16;

// As write_decimal, for fewer than kShortDigits after the point and no more in all. It does not branch on
// how many there are, and may overwrite that many bytes more.
char* write_short_decimal(char* at, uint64_t magnitude, int scale) {
  const uint64_t high = eight_digits_of(magnitude / 100'000'000);
  const uint64_t low = eight_digits_of(magnitude % 100'000'000);
  const int leading_zeros = (high != 0 ? std::countr_zero(high) : 64 + std::countr_zero(low)) / 8;
  const Uint128 text = Uint128{low + kEveryByte * '0'} << 64 | (high + kEveryByte * '0');
  const auto write_from = [&](int first) {
    const Uint128 rest = text >> 8 * first;
    std::memcpy(at, &rest, sizeof rest);
  };
  const int point = kShortDigits - scale;
  const int first = std::min(leading_zeros, point - 1);
  write_from(first);
  at += point - first;
  if (scale == 0) return at;
  *at++ = '.';
  write_from(point);
  return at + scale;
}

// Returns the end of what it wrote.
template <class Unsigned>
char* write_decimal(char* at, char* limit, Unsigned magnitude, int scale) {
  if (scale == 0) return std::to_chars(at, limit, magnitude).ptr;
  const auto one = static_cast<Unsigned>(kPowersOfTen[scale]);
  char* point = std::to_chars(at, limit, magnitude / one).ptr;
  *point = '.';
  Unsigned fraction = magnitude % one;
  for (char* digit = point + scale; digit != point; --digit, fraction /= 10)
    *digit = static_cast<char>('0' + fraction % 10);
  return point + scale + 1;
}

}  // namespace

Text trim_blanks(Text text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::expected<Int128, Flaw> parse_decimal(Text text, int scale) {
  const auto numeral = split_numeral(trim_blanks(text));
  if (!numeral) return std::unexpected(Flaw::NotRecognized);
  const auto units = numeral_units(*numeral, scale);
  if (!units) return std::unexpected(Flaw::OutOfRange);
  return numeral->negative ? -*units : *units;
}

std::expected<double, Flaw> parse_float(Text text) {
  text = trim_blanks(text);
  constexpr auto kFormat = fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus;
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.begin(), text.end(), value, kFormat);
  // C's nan(payload) is no SQL.
  if (error == std::errc::invalid_argument || end != text.end() || text.ends_with(')')) {
    return std::unexpected(Flaw::NotRecognized);
  }
  if (error != std::errc() && std::isinf(value)) return std::unexpected(Flaw::OutOfRange);
  return value;
}

void append_decimal(TextBuilder& out, Decimal value) {
  constexpr size_t kLongest = base::kMaxPrecision + 2;
  char* start = out.extend(kLongest);
  *start = '-';
  char* at = start + (value.units < 0);
  const Uint128 magnitude = magnitude_of(value.units);
  if (magnitude < static_cast<Uint128>(kPowersOfTen[kShortDigits]) && value.scale < kShortDigits) {
    at = write_short_decimal(at, magnitude, value.scale);
  } else if (magnitude >> 64 == 0 && value.scale <= static_cast<int>(kMaxWordDigits)) {
    at = write_decimal<uint64_t>(at, start + kLongest, magnitude, value.scale);
  } else {
    at = write_decimal(at, start + kLongest, magnitude, value.scale);
  }
  out.truncate(at - out.text().data());
}

void append_float(TextBuilder& out, double value) {
  if (std::isnan(value)) {
    out.append("NaN");
    return;
  }
  int precision = 10;
  for (double bound = 10; precision < 15 && std::abs(value) >= bound; bound *= 10) ++precision;
  char buffer[32];
  out.append(
      {buffer, std::to_chars(buffer, std::end(buffer), value, std::chars_format::general, precision).ptr});
}

}  // namespace penstock::runtime
