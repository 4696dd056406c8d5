#include "runtime/tables/perfect_hash.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>

namespace penstock::runtime {

class PilotSearch {
 public:
  // With two hashes to a bucket and a fifth of the slots left free, a pilot takes a few trials.
  explicit PilotSearch(std::span<const uint64_t> hashes) : grouped_(hashes.size()) {
    result_.pilots_.resize(hashes.size() / 2 + 1);
    result_.slot_count_ = hashes.size() + hashes.size() / 4 + 16;
    taken_.resize(result_.slot_count_);
    group_by_bucket(hashes);
  }

  // Large buckets are the hardest to place, so they choose first.
  std::optional<PerfectHash> run() && {
    std::array<std::vector<size_t>, kLargeBucket + 1> by_size;
    for (size_t bucket = 0; bucket < result_.pilots_.size(); ++bucket) {
      by_size[std::min(hashes_in(bucket).size(), kLargeBucket)].push_back(bucket);
    }
    for (const std::vector<size_t>& buckets : by_size | std::views::drop(1) | std::views::reverse) {
      for (const size_t bucket : buckets) {
        const std::span<uint64_t> hashes = hashes_in(bucket);
        if (!find_pilot(bucket, hashes) && !find_pilot(bucket, without_repeats(hashes))) return std::nullopt;
      }
    }
    return std::move(result_);
  }

 private:
  static constexpr size_t kLargeBucket = 8;

  void group_by_bucket(std::span<const uint64_t> hashes) {
    starts_.resize(result_.pilots_.size() + 1);
    for (const uint64_t hash : hashes) ++starts_[result_.bucket_of(hash)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const uint64_t hash : hashes) grouped_[--starts_[result_.bucket_of(hash)]] = hash;
  }

  std::span<uint64_t> hashes_in(size_t bucket) {
    return {grouped_.data() + starts_[bucket], grouped_.data() + starts_[bucket + 1]};
  }

  static std::span<uint64_t> without_repeats(std::span<uint64_t> hashes) {
    std::ranges::sort(hashes);
    return {hashes.begin(), std::ranges::unique(hashes).begin()};
  }

  bool find_pilot(size_t bucket, std::span<const uint64_t> hashes) {
    for (uint64_t pilot = 0; pilot <= UINT8_MAX; ++pilot) {
      // Most trials fail, and which hash makes them fail is not worth a branch.
      uint8_t clashes = 0;
      for (const uint64_t hash : hashes.first(std::min(hashes.size(), kLargeBucket))) {
        clashes |= taken_[result_.slot_with(pilot, hash)];
      }
      if (clashes != 0 || !take_slots(pilot, hashes)) continue;
      result_.pilots_[bucket] = pilot;
      return true;
    }
    return false;
  }

  // All of them or none.
  bool take_slots(uint64_t pilot, std::span<const uint64_t> hashes) {
    for (size_t i = 0; i < hashes.size(); ++i) {
      if (std::exchange(taken_[result_.slot_with(pilot, hashes[i])], 1) == 0) continue;
      for (const uint64_t hash : hashes.first(i)) taken_[result_.slot_with(pilot, hash)] = 0;
      return false;
    }
    return true;
  }

  PerfectHash result_;
  std::vector<uint64_t> grouped_;
  std::vector<size_t> starts_;  // Of each bucket in `grouped_`.
  std::vector<uint8_t> taken_;
};

std::optional<PerfectHash> PerfectHash::of(std::span<const uint64_t> hashes) {
  return PilotSearch(hashes).run();
}

}  // namespace penstock::runtime
