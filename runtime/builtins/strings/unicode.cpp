#include "runtime/builtins/strings/unicode.h"

#include <utf8proc.h>

#include "runtime/builtins/casts/digits.h"
#include "runtime/builtins/strings/characters.h"

namespace penstock::runtime {

// Changes the case of the 26 ASCII letters from `first` on, and tells whether the text is all ASCII.
// It writes whole blocks, as the result will be read: a load that spans two recent stores waits for both.
PENSTOCK_VECTORIZED bool flip_ascii(Text text, char* out, char first) {
  uint32_t non_ascii = 0;
  for (size_t at = 0; at < text.size(); at += Block::kSize) {
    ByteLanes lanes = Loaded(text.data() + at).lanes;
    non_ascii |= lane_mask(lanes > 0x7f) & first_bytes(text.size() - at);
    lanes ^= static_cast<ByteLanes>(lanes - static_cast<uint8_t>(first) < 26) & 0x20;
    std::memcpy(out + at, &lanes, sizeof lanes);
  }
  return non_ascii == 0;
}

namespace {

constexpr char32_t kCapitalDottedI = 0x130;
constexpr char32_t kCombiningDotAbove = 0x307;
constexpr char32_t kCapitalSigma = 0x3a3;
constexpr char32_t kFinalSigma = 0x3c2;

size_t ascii_prefix(Text text) {
  for (size_t at = 0; at < text.size(); at += 32) {
    const uint32_t others = detail::bytes_below(text.data() + at, 0);
    if (others != 0) return std::min(at + std::countr_zero(others), text.size());
  }
  return text.size();
}

// `append` gets each character beyond ASCII, and the offset of its first byte.
template <class Append>
[[gnu::noinline]] Text change_others(Arena& arena, Text text, Text flipped, Append append) {
  TextBuilder out(arena, text.size() + 16);
  size_t at = 0;
  for (size_t run = 0; at + (run = ascii_prefix(text.substr(at))) < text.size();
       at += character_size(text[at])) {
    out.append(flipped.substr(at, run));
    at += run;
    append(out, first_code_point(text.substr(at)), at);
  }
  out.append(flipped.substr(at));
  return out.text();
}

template <class Append>
Text change_case(Arena& arena, Text text, char first_ascii, Append append) {
  char* out = arena.allocate(text.size());  // What is overwritten beyond it is not yet allocated.
  const Text flipped(out, text.size());
  return flip_ascii(text, out, first_ascii) ? flipped : change_others(arena, text, flipped, append);
}

// The library maps only one character to one. Those that grow in upper case are the ones that grow when
// folded, unless they are capitals already.
void append_upper(TextBuilder& out, char32_t code_point, size_t /*offset*/) {
  const utf8proc_property_t* property = utf8proc_get_property(code_point);
  if (property->category != UTF8PROC_CATEGORY_LU && property->casefold_seqindex != UINT16_MAX) {
    utf8proc_int32_t folded[4];
    const auto count =
        utf8proc_decompose_char(code_point, folded, std::ssize(folded), UTF8PROC_CASEFOLD, nullptr);
    for (const utf8proc_int32_t part : std::span(folded, count))
      append_code_point(out, utf8proc_toupper(part));
    return;
  }
  append_code_point(out, utf8proc_toupper(code_point));
}

bool ends_word(Text text, size_t offset) {
  const Text after = text.substr(offset + character_size(text[offset]));
  return offset > 0 && is_letter(first_code_point(last_character(text.substr(0, offset)))) &&
         (after.empty() || !is_letter(first_code_point(after)));
}

}  // namespace

char32_t first_code_point(Text text) {
  if (is_ascii_byte(text[0])) return text[0];
  const size_t size = character_size(text[0]);
  char32_t code_point = text[0] & 0x7f >> size;
  for (size_t i = 1; i < size; ++i) code_point = code_point << 6 | (text[i] & 0x3f);
  return code_point;
}

bool is_code_point(int64_t number) {
  return number >= 0 && number <= 0x10ffff && (number < 0xd800 || number > 0xdfff);
}

void append_code_point(TextBuilder& out, char32_t code_point) {
  if (code_point < 0x80) return out.push_back(static_cast<char>(code_point));
  const size_t start = out.size();
  out.truncate(start + utf8proc_encode_char(code_point, reinterpret_cast<uint8_t*>(out.extend(4))));
}

bool is_letter(char32_t code_point) {
  const utf8proc_category_t category = utf8proc_category(code_point);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

Text to_upper_case(Arena& arena, Text text) { return change_case(arena, text, 'a', append_upper); }

Text to_lower_case(Arena& arena, Text text) {
  return change_case(arena, text, 'A', [text](TextBuilder& out, char32_t code_point, size_t offset) {
    if (code_point == kCapitalSigma && ends_word(text, offset)) return append_code_point(out, kFinalSigma);
    append_code_point(out, utf8proc_tolower(code_point));
    if (code_point == kCapitalDottedI) append_code_point(out, kCombiningDotAbove);
  });
}

Text fold_case(Arena& arena, Text text) {
  return change_case(arena, text, 'A', [](TextBuilder& out, char32_t code_point, size_t /*offset*/) {
    append_code_point(out, utf8proc_tolower(utf8proc_toupper(code_point)));
  });
}

void append_capitalised(TextBuilder& out, Text character, bool first) {
  if (is_ascii_letter(character[0])) return out.push_back(first ? character[0] & ~0x20 : character[0] | 0x20);
  if (character.size() == 1) return out.push_back(character[0]);
  const char32_t code_point = first_code_point(character);
  append_code_point(out, first ? utf8proc_totitle(code_point) : utf8proc_tolower(code_point));
}

}  // namespace penstock::runtime
