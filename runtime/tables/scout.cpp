#include "runtime/tables/scout.h"

#include <array>
#include <charconv>
#include <utility>

#include "runtime/json/scan.h"

namespace penstock::runtime {
namespace {

constexpr size_t kLargerThanCache = size_t{16} << 20;
constexpr size_t kLongestName = 16;

[[gnu::always_inline]] inline Datum key_at(const char* at, bool is_bytes) {
  Variant value;
  if (scan_scalar(at + (*at == ' '), &value) == nullptr || value.size == 0) return {};
  const Text text = value.bytes();
  if (is_bytes) return Datum::of(text);
  int64_t number = 0;
  std::from_chars(text.begin(), text.end(), number);
  return Datum::of(Int128{number});
}

}  // namespace

// A name ends before the text does, since it holds no line feed. So the value's scan stops in time.
PENSTOCK_VECTORIZED void prefetch_values_of(const LookupTable& table, std::string_view name, const char* at,
                                            const char* end) {
  const bool is_bytes = table.shape().keys[0].is_bytes();
  std::array<char, Block::kSize> padded_name{};
  std::ranges::copy(name, padded_name.begin());
  std::array<Datum, LookupTable::kMostPrefetched> keys;
  size_t count = 0;
  for (; at < end; at += Block::kSize) {
    uint32_t found = Block(at).equal_to(name.front()) & Block(at + name.size() - 1).equal_to(':');
    for (; found != 0; found &= found - 1) {
      const char* start = at + std::countr_zero(found);
      if (start >= end || Block(start).common_prefix(Block(padded_name.data())) < name.size()) continue;
      keys[count++] = key_at(start + name.size(), is_bytes);
      if (count == keys.size()) table.prefetch({keys.data(), std::exchange(count, 0)});
    }
  }
  table.prefetch({keys.data(), count});
}

bool Scout::is_worthwhile(const LookupTable& table) {
  const std::string& name = table.shape().key_member;
  return table.bytes() > kLargerThanCache && !name.empty() && !name.contains('\n');
}

Scout::Scout(const LookupTable& table) : table_(&table), name_('"' + table.shape().key_member + "\":") {
  name_.erase(0, name_.size() - std::min(name_.size(), kLongestName));
}

void Scout::search(ptrdiff_t bytes) {
  prefetch_values_of(*table_, name_, at_, at_ + bytes);
  at_ += bytes;
}

}  // namespace penstock::runtime
