#include "runtime/json/unescape.h"

#include <algorithm>

#include "runtime/json/scan.h"

namespace penstock::runtime {
namespace {

constexpr auto kSimpleEscapes = [] {
  std::array<char, 128> meanings{};
  for (std::string_view pair : {"\"\"", "\\\\", "//", "b\b", "f\f", "n\n", "r\r", "t\t"})
    meanings[pair[0]] = pair[1];
  return meanings;
}();

// The value of the four digits of a \u escape. A letter has bit 6 set, and its low bits count from 1.
[[gnu::always_inline]] inline uint32_t code_unit(const char* escape) {
  const uint32_t digits = std::byteswap(load_unaligned<uint32_t>(escape + 2));
  const uint32_t nibbles = (digits & 0x0f0f0f0f) + (digits >> 6 & 0x01010101) * 9;
  const uint32_t bytes = (nibbles | nibbles >> 4) & 0x00ff00ff;
  return (bytes | bytes >> 8) & 0xffff;
}

[[gnu::always_inline]] inline char* write_utf8(char* out, uint32_t code_point) {
  const auto tail = [code_point](int shift) {
    return static_cast<char>(0x80 | (code_point >> shift & 0x3f));
  };
  auto write = [out](auto... bytes) mutable {
    ((*out++ = static_cast<char>(bytes)), ...);
    return out;
  };
  if (code_point < 0x80) return write(code_point);
  if (code_point < 0x800) return write(0xc0 | code_point >> 6, tail(0));
  if (code_point < 0x10000) return write(0xe0 | code_point >> 12, tail(6), tail(0));
  return write(0xf0 | code_point >> 18, tail(12), tail(6), tail(0));
}

// Decodes one escape and steps over it. False for half a surrogate pair.
[[gnu::always_inline]] inline bool decode_escape(const char*& at, const char* end, char*& out) {
  if (at[1] != 'u') {
    *out++ = kSimpleEscapes[at[1]];
    at += 2;
    return true;
  }
  uint32_t code_point = code_unit(at);
  if (code_point >= 0xd800 && code_point < 0xe000) {
    const uint32_t low = at + 6 < end && at[6] == '\\' && at[7] == 'u' ? code_unit(at + 6) : 0;
    if (code_point >= 0xdc00 || low < 0xdc00 || low >= 0xe000) return false;
    code_point = 0x10000 + ((code_point - 0xd800) << 10) + (low - 0xdc00);
    at += 6;
  }
  at += 6;
  out = write_utf8(out, code_point);
  return true;
}

}  // namespace

// The backslashes of a stretch are found at once, so that no escape waits for a search from the one before.
PENSTOCK_VECTORIZED Unescaped decode_escapes(const char* at, const char* end, char* const begin) {
  // With an escaped surrogate pair at its end, this still fits a word's mask.
  constexpr size_t kStretch = 52;
  char* out = begin;
  const auto copy_up_to = [&](const char* stop) {
    // In an arena, the padding of the text may be the start of `out`.
    std::memmove(out, at, Block::kSize);
    std::memmove(out + Block::kSize, at + Block::kSize, Block::kSize);
    out += stop - at;
    at = stop;
  };
  while (at < end) {
    const char* const start = at;
    const size_t size = std::min<size_t>(end - at, kStretch);
    uint64_t backslashes = Block(at).equal_to('\\') | uint64_t{Block(at + Block::kSize).equal_to('\\')} << 32;
    for (backslashes &= (uint64_t{1} << size) - 1; backslashes != 0;
         backslashes &= ~uint64_t{0} << (at - start)) {
      copy_up_to(start + std::countr_zero(backslashes));
      if (!decode_escape(at, end, out)) return {.lone_surrogate = at};
    }
    copy_up_to(std::max(at, start + size));
  }
  return {static_cast<size_t>(out - begin)};
}

Unescaped unescape(Text escaped, char* out) {
  return decode_escapes(escaped.data(), escaped.data() + escaped.size(), out);
}

}  // namespace penstock::runtime
