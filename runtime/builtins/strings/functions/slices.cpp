// Measuring text and binary, and taking parts of them. A part points into the original.
#include "runtime/builtins/strings/character_set.h"
#include "runtime/builtins/strings/functions/groups.h"

namespace penstock::runtime {
namespace {

template <class T>
int64_t length(T value) {
  return count_units(value);
}

template <class T, int64_t per_byte>
int64_t size(T value) {
  return std::ssize(bytes_in(value)) * per_byte;
}

template <class T>
T right(T value, int64_t count) {
  return after_units(value, count_units(value) - count);
}

template <class T>
T substring(T value, int64_t start, Omittable<int64_t> count) {
  const int64_t skipped = start < 0 ? count_units(value) + start : std::max<int64_t>(start - 1, 0);
  if (skipped < 0) return first_units(value, 0);
  const T rest = after_units(value, skipped);
  return count ? first_units(rest, *count) : rest;
}

template <bool at_start, bool at_end>
Text trim(Call& call, Text text, Omittable<Text> characters) {
  const CharacterSet unwanted = characters ? CharacterSet(call.arena(), *characters) : kOnlySpace;
  if (at_start) text.remove_prefix(unwanted.leading(text, true));
  while (at_end && !text.empty()) {
    const Text last = last_character(text);
    if (!unwanted.has_first(last)) break;
    text.remove_suffix(last.size());
  }
  return text;
}

int64_t first_byte(Text text) { return text.empty() ? 0 : static_cast<uint8_t>(text.front()); }

int64_t first_number(Text text) { return text.empty() ? 0 : first_code_point(text); }

Result<Text> character(Call& call, int64_t number) {
  if (!is_code_point(number)) {
    return refuse_argument(call, "a code point", "from 0 to 1114111 and no surrogate", number);
  }
  TextBuilder out(call.arena(), 4);
  append_code_point(out, number);
  return out.text();
}

}  // namespace

void register_string_slices(Registry& registry) {
  registry.add({kStringFamily,
                "LENGTH",
                {"LEN", "CHAR_LENGTH", "CHARACTER_LENGTH"},
                "LENGTH(text)",
                "The number of characters (code points), or of bytes in a BINARY.",
                "LENGTH('naïve')",
                "5"},
               {overload<length<Text>>({.short_path = "text_length"}), overload<length<Bytes>>()});
  registry.add({kStringFamily,
                "OCTET_LENGTH",
                {},
                "OCTET_LENGTH(text)",
                "The number of bytes, in UTF-8 for text.",
                "OCTET_LENGTH('naïve')",
                "6"},
               overloads<size<Text, 1>, size<Bytes, 1>>({.short_path = "octet_length"}));
  registry.add({kStringFamily,
                "BIT_LENGTH",
                {},
                "BIT_LENGTH(text)",
                "Eight times OCTET_LENGTH.",
                "BIT_LENGTH('naïve')",
                "48"},
               overloads<size<Text, 8>, size<Bytes, 8>>({.short_path = "bit_length"}));
  registry.add(
      {kStringFamily,
       "SUBSTR",
       {"SUBSTRING"},
       "SUBSTR(text, start [, length])",
       "The part of text or binary that begins at `start`, counted from 1, or from the end if negative. "
       "A start of 0 acts as 1, and one outside the text gives ''.",
       "SUBSTR('penstock', 4, 3)",
       "sto"},
      overloads<substring<Text>, substring<Bytes>>());
  registry.add({kStringFamily,
                "LEFT",
                {},
                "LEFT(text, n)",
                "The first n characters, or bytes of a BINARY.",
                "LEFT('penstock', 3)",
                "pen"},
               overloads<first_units<Text>, first_units<Bytes>>());
  registry.add({kStringFamily,
                "RIGHT",
                {},
                "RIGHT(text, n)",
                "The last n characters, or bytes of a BINARY.",
                "RIGHT('penstock', 5)",
                "stock"},
               overloads<right<Text>, right<Bytes>>());
  registry.add({kStringFamily,
                "TRIM",
                {"BTRIM"},
                "TRIM(text [, characters])",
                "The text without any of the characters at either end. By default only spaces go, not tabs "
                "or line breaks.",
                "TRIM('<<id>>', '<>')",
                "id"},
               overloads<trim<true, true>>());
  registry.add({kStringFamily,
                "LTRIM",
                {},
                "LTRIM(text [, characters])",
                "TRIM at the start only.",
                "LTRIM('00420', '0')",
                "420"},
               overloads<trim<true, false>>());
  registry.add({kStringFamily,
                "RTRIM",
                {},
                "RTRIM(text [, characters])",
                "TRIM at the end only.",
                "RTRIM('00420', '0')",
                "0042"},
               overloads<trim<false, true>>());
  registry.add({kStringFamily,
                "ASCII",
                {},
                "ASCII(text)",
                "The first byte of the UTF-8, or 0 for ''.",
                "ASCII('Z')",
                "90"},
               overloads<first_byte>());
  registry.add({kStringFamily,
                "UNICODE",
                {},
                "UNICODE(text)",
                "The first code point, or 0 for ''.",
                "UNICODE('ñ')",
                "241"},
               overloads<first_number>());
  registry.add({kStringFamily,
                "CHR",
                {"CHAR"},
                "CHR(code_point)",
                "The character with that code point.",
                "CHR(241)",
                "ñ"},
               overloads<character>({.short_path = "ascii_character"}));
}

}  // namespace penstock::runtime
