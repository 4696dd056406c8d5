// The quick conversion of a JSON number of up to 19 significant digits, such as a double written in full.
//
// Those have 16 or 17 digits, on either side of the bound for exact division at random, so all are
// multiplied by a reciprocal instead, as in Eisel and Lemire's method. There is no branch to miss.
#pragma once

#include <limits>

#include "runtime/builtins/casts/digits.h"

namespace penstock::runtime {

namespace detail {

// 10^-k is a little more than significand * 2^-(63 + bits), and the significand has its top bit set.
struct Reciprocal {
  uint64_t significand;
  int bits;
};

inline constexpr auto kReciprocalPowersOfTen = [] {
  using Wide = unsigned _BitInt(320);
  std::array<Reciprocal, 64> reciprocals{};
  Wide power = 1;
  int bits = 0;
  for (Reciprocal& reciprocal : reciprocals) {
    while (Wide{1} << bits < power) ++bits;
    reciprocal = {static_cast<uint64_t>((Wide{1} << (63 + bits)) / power), bits};
    power *= 10;
  }
  return reciprocals;
}();

// `count` digits, with a point to pass over after the first `whole`, and zeros after them to make 19.
[[gnu::always_inline]] inline uint64_t read_padded_digits(const char* at, uint8_t whole, uint8_t count) {
  constexpr ByteLanes kPositions{0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
  const ByteLanes characters = kPositions < whole ? Loaded(at).lanes : Loaded(at + 1).lanes;
  const ByteLanes digits = kPositions < count ? characters - '0' : ByteLanes{};
  using Words = uint64_t __attribute__((vector_size(32)));
  const auto words = __builtin_bit_cast(Words, digits);
  const uint64_t first_sixteen = eight_digit_value(words[0]) * 100'000'000 + eight_digit_value(words[1]);
  return first_sixteen * 1000 + (digit_pairs(words[2]) & 0xff) * 10 + (words[2] >> 16 & 0xff);
}

}  // namespace detail

// The double nearest to a JsonNumber or a JsonOddNumber; NaN if it has too many digits, is very large or
// small, or lies too near a tie to tell.
[[gnu::always_inline]] inline double read_long_float(Variant number) {
  constexpr double kUndecided = std::numeric_limits<double>::quiet_NaN();
  if (number.size >= Block::kSize) return kUndecided;
  const char* text = number.pointer<char>();
  const uint64_t negative = text[0] == '-';
  const Block block(text);
  const uint32_t end = std::countr_zero(block.any_of('e', 'E') | 1U << number.size);
  const uint32_t point = std::countr_zero(block.equal_to('.') | 1U << end);
  const uint32_t first = std::countr_zero(block.between('1', '9') | 1U << end);
  const uint32_t count = end - first - (first < point && point < end);
  const uint32_t exponent_digits = std::popcount(block.digits() & ((1U << number.size) - (1U << end)));
  if (count > kMaxWordDigits || exponent_digits > 2) return kUndecided;

  const auto shift = static_cast<int>(read_few_digits(text + number.size - exponent_digits, exponent_digits));
  const int whole =
      static_cast<int>(point - first) + (first >= point) + (text[end + 1] == '-' ? -shift : shift);
  const size_t scale = static_cast<int>(kMaxWordDigits) - whole;
  if (scale >= detail::kReciprocalPowersOfTen.size()) return kUndecided;
  const uint64_t digits = detail::read_padded_digits(text + first, point - first, count);

  const auto [significand, bits] = detail::kReciprocalPowersOfTen[scale];
  const int zeros = std::countl_zero(digits | 1);
  const auto product = static_cast<uint64_t>(Uint128{digits << zeros} * significand >> 64);
  // The exact product is less than 2 above this one, and halving it below loses up to 1 more. Either
  // could cross the tie in the last 10 or 11 bits, which a double drops.
  const uint64_t dropped = (product << (~product >> 63)) & 0x7ff;
  if (dropped >= 0x400 - 4 && dropped <= 0x400 + 2) return kUndecided;
  const uint64_t exponent = 1023 + 2 - bits - zeros;
  return static_cast<double>(static_cast<int64_t>(product >> 1)) *
         std::bit_cast<double>(negative << 63 | exponent << 52);
}

}  // namespace penstock::runtime
