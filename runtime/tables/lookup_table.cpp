// Finding a key in a lookup table.
#include "runtime/tables/lookup_table.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <cmath>

#include "runtime/builtins/semistructured/json_text.h"
#include "runtime/json/scan.h"

namespace penstock::runtime {
namespace {

bool rescale_exactly(Decimal number, int scale, Datum& out) {
  if (number.scale > scale) {
    const Int128 divisor = kPowersOfTen[number.scale - scale];
    out = Datum::of(number.units / divisor);
    return number.units % divisor == 0;
  }
  if (!fits_precision(number.units, base::kMaxPrecision - (scale - number.scale))) return false;
  out = Datum::of(number.units * kPowersOfTen[scale - number.scale]);
  return true;
}

// Writes the one Datum that all equal values share. False if no key of `type` can equal the value.
[[gnu::always_inline]] inline bool normalise_part(Workspace& workspace, const Value& value,
                                                  const base::ScalarType& type, Datum& out) {
  out = value.datum;
  if (value.is_null) return false;
  if (type.kind == base::TypeKind::Number) {
    return value.type.scale == type.scale || rescale_exactly(value.as<Decimal>(), type.scale, out);
  }
  if (type.kind == base::TypeKind::Float) {
    const auto real = value.as<double>();
    out =
        Datum::of(std::isnan(real) ? static_cast<double>(NAN) : real + 0.0);  // Adding zero turns -0 into 0.
  } else if (base::is_timestamp(type.kind)) {
    out.high = static_cast<uint32_t>(value.as<Timestamp>().nanoseconds);
  } else if (base::is_held_as_variant(type.kind)) {
    CallSite site{&workspace};
    Call call(site);
    const Result<Text> json = canonical_json(call, value.as<Variant>());
    out = Datum::of(*json);
    return json.has_value();
  }
  return true;
}

// An entry that no key has holds empty text without the padding that a vector would read.
bool same_bytes(Text left, Text right) {
  if (left.size() != right.size()) return false;
  if (left.empty() || left.size() > Block::kSize) return left == right;
  return Block(left.data()).common_prefix(Block(right.data())) >= left.size();
}

}  // namespace

bool LookupTable::normalise(Workspace& workspace, const Value* key, Datum* out) const {
  for (size_t i = 0; i < shape_.keys.size(); ++i) {
    if (!normalise_part(workspace, key[i], shape_.keys[i].field.type, out[i])) return false;
  }
  return true;
}

uint64_t LookupTable::hash_of(std::span<const Datum> key) const {
  uint64_t hash = seed_;
  for (size_t i = 0; i < key.size(); ++i) {
    hash = shape_.keys[i].is_bytes() ? XXH3_64bits_withSeed(key[i].as<Text>().data(), key[i].high, hash)
                                     : XXH3_64bits_withSeed(&key[i], sizeof(Datum), hash);
  }
  return hash;
}

bool LookupTable::holds(uint64_t position, std::span<const Datum> key) const {
  for (size_t i = 0; i < key.size(); ++i) {
    const auto stored = load_unaligned<Datum>(slot_at(position) + key_offset_ + i * sizeof(Datum));
    const bool is_same = shape_.keys[i].is_bytes() ? same_bytes(key[i].as<Text>(), stored.as<Text>())
                                                   : key[i].low == stored.low && key[i].high == stored.high;
    if (!is_same) return false;
  }
  return true;
}

void LookupTable::prefetch_slot(uint64_t position) const {
  __builtin_prefetch(slot_at(position));
  __builtin_prefetch(slot_at(position + 1) - 1);
}

// A prefetch still waits for its address to be translated. Issued together, they wait together.
[[gnu::flatten]] void LookupTable::prefetch(std::span<const Datum> keys) const {
  if (is_dense_) {
    for (const Datum& key : keys) prefetch_slot(std::min(key.low - first_key_, size_));
    return;
  }
  std::array<uint64_t, kMostPrefetched> hashes;
  for (size_t i = 0; i < keys.size(); ++i) hashes[i] = hash_of(keys.subspan(i, 1));
  for (size_t i = 0; i < keys.size(); ++i) prefetch_slot(positions_.slot_of(hashes[i]));
}

const char* LookupTable::find_hashed(std::span<const Datum> key) const {
  const uint64_t position = positions_.slot_of(hash_of(key));
  prefetch_slot(position);  // Otherwise a long slot's text waits for its address.
  return holds(position, key) ? entry_at(position) : miss();
}

[[gnu::flatten]] const char* LookupTable::find_exact(Datum key) const {
  return is_dense_ ? find_dense(key, false) : find_hashed({&key, 1});
}

const char* LookupTable::find(Workspace& workspace, const Value* key) const {
  const size_t count = shape_.keys.size();
  Datum single;
  const std::span normal(count == 1 ? &single : workspace.arena.allocate<Datum>(count), count);
  if (!normalise(workspace, key, normal.data())) return miss();
  return count == 1 ? find_exact(single) : find_hashed(normal);
}

}  // namespace penstock::runtime
