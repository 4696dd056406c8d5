// Short paths of the string functions that cost less than a call.
#include "runtime/builtins/strings/characters.h"
#include "runtime/builtins/strings/find.h"
#include "runtime/inlined/short_path.h"

namespace penstock::runtime {

PENSTOCK_SHORT_PATH(text_length) {
  const Text text = arguments[0].as<Text>();
  return text.size() <= 32 && answer(result, Int128{count_characters(text)});
}

PENSTOCK_SHORT_PATH(octet_length) { return answer(result, Int128{arguments[0].as<Text>().size()}); }
PENSTOCK_SHORT_PATH(bit_length) { return answer(result, Int128{arguments[0].as<Text>().size()} * 8); }

PENSTOCK_SHORT_PATH(ascii_character) {
  static constexpr size_t kCount = 128;
  static constexpr auto kCharacters = [] {
    std::array<char, kCount + kPadding> characters{};
    for (size_t code = 0; code < kCount; ++code) characters[code] = static_cast<char>(code);
    return characters;
  }();
  const uint64_t code = arguments[0].datum.low;
  return code < kCount && answer(result, Text(&kCharacters[code], 1));
}

PENSTOCK_SHORT_PATH(starts_with) {
  return answer(result, arguments[0].as<Text>().starts_with(arguments[1].as<Text>()));
}
PENSTOCK_SHORT_PATH(ends_with) {
  return answer(result, arguments[0].as<Text>().ends_with(arguments[1].as<Text>()));
}

// LIKE without an escape, for plain text with or without a % on either side. That needs no preparing, so it
// is as quick when the pattern comes from the data.
PENSTOCK_SHORT_PATH(like_plain_text) {
  const auto text = arguments[0].as<Text>();
  const auto pattern = arguments[1].as<Text>();
  if (pattern.size() < 2 || pattern.size() > Block::kSize) return false;
  const size_t open_start = pattern.front() == '%' ? 1 : 0;
  const size_t open_end = pattern.back() == '%' ? 1 : 0;
  const Text plain(pattern.data() + open_start, pattern.size() - open_start - open_end);
  if (plain.empty() || (Block(plain.data()).any_of('%', '_') & first_bytes(plain.size())) != 0) return false;
  if (text.size() < plain.size()) return answer(result, false);
  if (open_start + open_end == 2) return answer(result, find_short_needle(text, plain) != Text::npos);
  const size_t spare = text.size() - plain.size();
  const bool fits =
      Block(text.data() + open_start * spare).common_prefix(Block(plain.data())) >= plain.size();
  return answer(result, (open_start + open_end == 1 || spare == 0) && fits);
}

}  // namespace penstock::runtime
