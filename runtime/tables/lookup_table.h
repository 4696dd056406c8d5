// An immutable snapshot of a dimension table, indexed by its primary key.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <vector>

#include "runtime/tables/lookup_shape.h"
#include "runtime/tables/perfect_hash.h"
#include "runtime/values/table.h"

namespace penstock::runtime {

class Workspace;

class LookupTable {
 public:
  // A repeated or NULL key throws base::StatementError.
  LookupTable(LookupShape shape, TableRows rows);

  // The entry for a key, which is one Value for each key column. A miss gives an entry of NULLs.
  const char* find(Workspace& workspace, const Value* key) const;

  // The same for a single key that is held exactly as the column holds it.
  const char* find_exact(Datum key) const;

  // Starts to fetch what find_exact() would read for each of at most kMostPrefetched keys.
  static constexpr size_t kMostPrefetched = 32;
  void prefetch(std::span<const Datum> keys) const;

  const char* miss() const { return entry_at(size_); }
  const LookupShape& shape() const { return shape_; }
  size_t bytes() const { return size_ * stride_; }

  // Integer keys that lie close together index the entries directly. This is null if they do not.
  [[gnu::always_inline]] const char* find_dense(Datum key, bool is_null) const {
    if (!is_dense_) return nullptr;
    const bool may_hit = !is_null & (key.high == static_cast<uint64_t>(static_cast<int64_t>(key.low) >> 63));
    return entry_at(std::min(may_hit ? key.low - first_key_ : size_, size_));
  }

 private:
  friend class LookupTableBuilder;

  struct Free {
    void operator()(char* memory) const { std::free(memory); }
  };

  // A slot holds short texts, the keys and then the entry. Text is read a vector at a time, and in this
  // order that does not reach into the next slot's cache line.
  char* slot_at(uint64_t position) const { return slots_.get() + position * stride_; }
  char* entry_at(uint64_t position) const { return slot_at(position) + entry_offset_; }

  bool normalise(Workspace& workspace, const Value* key, Datum* out) const;
  uint64_t hash_of(std::span<const Datum> key) const;
  bool holds(uint64_t position, std::span<const Datum> key) const;
  const char* find_hashed(std::span<const Datum> key) const;
  void prefetch_slot(uint64_t position) const;

  std::unique_ptr<char, Free> slots_;  // There is one more than `size_`, which is the miss.
  uint64_t size_ = 0;
  uint64_t stride_ = 0;
  uint64_t entry_offset_ = 0;
  bool is_dense_ = false;
  uint64_t first_key_ = 0;

  // Otherwise a key's hash names its slot. Those that no key has are misses too.
  PerfectHash positions_;
  uint64_t seed_ = 0;
  size_t key_offset_ = 0;

  LookupShape shape_;
  TableRows rows_;   // Long texts and Variants point into these,
  Arena long_keys_;  // and long keys into this.
};

}  // namespace penstock::runtime
