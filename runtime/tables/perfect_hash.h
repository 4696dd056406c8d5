// Gives each of a fixed set of hashes a slot of its own, so that a lookup reads one place and never probes.
//
// The hashes fall into small buckets. Each bucket has a one-byte pilot, found by trial, that sends all of its
// hashes to slots that were still free. Any other hash lands on some slot too, so the caller compares keys.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/values/scalars.h"

namespace penstock::runtime {

class PerfectHash {
 public:
  // Equal hashes share a slot. Very rarely some bucket has no pilot: hash again with another seed.
  static std::optional<PerfectHash> of(std::span<const uint64_t> hashes);

  uint64_t slot_count() const { return slot_count_; }
  uint64_t slot_of(uint64_t hash) const { return slot_with(pilots_[bucket_of(hash)], hash); }

 private:
  friend class PilotSearch;

  static uint64_t scale(uint64_t fraction, uint64_t range) { return Uint128{fraction} * range >> 64; }

  uint64_t bucket_of(uint64_t hash) const { return scale(hash, pilots_.size()); }
  uint64_t slot_with(uint64_t pilot, uint64_t hash) const {
    return scale((hash ^ pilot * 0xc2b2ae3d27d4eb4f) * 0x9e3779b97f4a7c15, slot_count_);
  }

  std::vector<uint8_t> pilots_;
  uint64_t slot_count_ = 0;
};

}  // namespace penstock::runtime
