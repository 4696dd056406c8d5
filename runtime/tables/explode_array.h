// EXPLODE_ARRAY: copies of a value in which arrays are replaced by their elements.
#pragma once

#include <span>
#include <string>
#include <variant>

#include "runtime/call.h"

namespace penstock::runtime {

// Every combination of an object's members, described but not built.
struct Product {
  // A member, and the values that it takes in turn.
  struct Factor {
    // Makes a copy of the first `run` rows for each value, and calls `set(row, value)` on every row. So
    // one row becomes the whole product, when this is done for each factor from the last to the first.
    template <class T>
    void multiply(T* rows, size_t width, auto set) const {
      static constexpr Variant kForHole{.tag = Variant::Tag::JsonNull};
      const T* const end = rows + run * width;
      T* row = rows + values.size() * run * width;
      const T* original = end;
      for (size_t index = values.size() - 1; row != rows;) {
        row -= width;
        original -= width;
#pragma clang loop unroll(disable)
        for (size_t i = 0; i < width; ++i) row[i] = original[i];
        set(row, values[index].is_missing() ? kForHole : values[index]);
        index -= original == rows;
        original = original == rows ? end : original;
      }
    }

    size_t position = 0;  // In `members`.
    std::span<const Variant> values;
    size_t run = 1;  // How many rows in succession have the same value.
  };

  std::span<const Variant> build(Arena& arena) const;

  std::span<const Member> members;
  std::span<const Factor> factors;
  size_t count = 1;
};

// An object explodes into a product, and anything else into a list.
using Explosion = std::variant<std::span<const Variant>, Product>;

std::span<const Variant> values_of(Arena& arena, const Explosion& explosion);

// Opens the array at `path`: one level of it, or if `recursive` every array that can be reached.
// There is always at least one result, since an empty array gives JSON null.
Result<Explosion> explode_array(Workspace& workspace, Variant input, std::span<const std::string> path,
                                bool recursive);

// The same for every array in `object`, whose members are known. They are distinct and in order.
Result<Explosion> explode_members(Workspace& workspace, Variant object, std::span<const Member> members);

}  // namespace penstock::runtime
