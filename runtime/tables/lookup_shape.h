// What a pipe needs of a dimension table, and so how the entries of its lookup table are laid out.
#pragma once

#include <string>
#include <vector>

#include "base/source.h"
#include "runtime/values/value.h"

namespace penstock::runtime {

// An entry has a flag that is set unless it stands for a miss, and then for each column that is read a NULL
// flag and a Datum. The table puts keys and short texts just before it, so that a hit reads one place.
struct LookupShape {
  struct Key {
    // A semi-structured key is compared as the bytes of its canonical JSON.
    bool is_bytes() const {
      const base::TypeKind kind = field.type.kind;
      return kind == base::TypeKind::Varchar || kind == base::TypeKind::Binary ||
             base::is_held_as_variant(kind);
    }

    size_t column = 0;
    base::Field field;
  };

  static constexpr size_t kHitOffset = 0;
  static size_t null_offset(size_t read) { return 1 + read; }
  size_t datum_offset(size_t read) const { return null_offset(read_columns.size()) + read * sizeof(Datum); }
  size_t entry_size() const { return datum_offset(read_columns.size()); }

  std::string table;
  base::SourceSpan span;
  std::vector<Key> keys;
  std::vector<size_t> read_columns;
  std::string key_member;  // The JSON member that a single key is made from, if there is one.
};

}  // namespace penstock::runtime
