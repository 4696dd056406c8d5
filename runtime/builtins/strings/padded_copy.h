// Copying short text without a call, where both the source and the target are padded.
#pragma once

#include <cstring>
#include <string_view>

namespace penstock::runtime {

// Returns the end of the copy, and may overwrite 32 bytes beyond it. The two ranges do not overlap, but the
// source's padding may reach into the target, as when it is the arena's previous allocation.
[[gnu::always_inline]] inline char* copy_padded(char* out, std::string_view padded) {
  constexpr size_t kShort = 32;
  std::memmove(out, padded.data(), kShort);
  if (padded.size() > kShort) std::memmove(out, padded.data(), padded.size());
  return out + padded.size();
}

}  // namespace penstock::runtime
