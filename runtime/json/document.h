// JSON that came as text, and what validating it shows at little extra cost.
#pragma once

#include "runtime/values/arena.h"

namespace penstock::runtime {

struct Document {
  static constexpr size_t kMostMembers = 64;  // Beyond this, sorting them is better than searching in turn.

  explicit Document(Arena& arena) : members(arena) {}

  bool lists_all_members() const {
    return value.tag == Variant::Tag::JsonObject && !doubts_keys && members.size() < kMostMembers;
  }

  Variant value;
  ArenaVector<Member> members;  // The first of `value`, in order, if it is an object.
  bool doubts_keys = false;     // False proves that no key has an escape, or is twice in one object.
};

}  // namespace penstock::runtime
