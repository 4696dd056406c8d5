// Finding one run of bytes in another.
#pragma once

#include "runtime/builtins/strings/characters.h"
#include "runtime/json/scan.h"

namespace penstock::runtime {

// The offset of the first `needle` in the padded `text`, or npos, in time linear in their lengths.
size_t find_bytes(Text text, std::string_view needle);

// The same for a needle of 1 to 32 bytes that is no longer than the text. It compares in full only where both
// the first and the last byte fit.
[[gnu::always_inline]] inline size_t find_short_needle(Text text, std::string_view needle) {
  const size_t starts = text.size() - needle.size() + 1;
  for (size_t offset = 0; offset < starts; offset += Block::kSize) {
    const char* at = text.data() + offset;
    uint32_t fits =
        Block(at).equal_to(needle.front()) & Block(at + needle.size() - 1).equal_to(needle.back());
    for (fits &= first_bytes(starts - offset); fits != 0; fits &= fits - 1) {
      const size_t place = std::countr_zero(fits);
      if (needle.size() <= 2 || std::memcmp(at + place, needle.data(), needle.size()) == 0)
        return offset + place;
    }
  }
  return Text::npos;
}

}  // namespace penstock::runtime
