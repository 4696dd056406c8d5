#include "runtime/builtins/strings/find.h"

#include <cstring>

namespace penstock::runtime {

PENSTOCK_VECTORIZED size_t find_short_needle_for_cpu(Text text, std::string_view needle) {
  return find_short_needle(text, needle);
}

size_t find_bytes(Text text, std::string_view needle) {
  if (needle.empty()) return 0;
  if (needle.size() > text.size()) return Text::npos;
  if (needle.size() <= Block::kSize) return find_short_needle_for_cpu(text, needle);
  // Slower to start, but its time does not grow with the needle.
  const void* found = memmem(text.data(), text.size(), needle.data(), needle.size());
  return found == nullptr ? Text::npos : static_cast<const char*>(found) - text.data();
}

}  // namespace penstock::runtime
