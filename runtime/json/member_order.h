// The order of an object's members: by the bytes of their keys, which must be padded.
#pragma once

#include <span>

#include "runtime/values/variant.h"

namespace penstock::runtime {

// Sorts in place, and returns the leading part that is left when the last of each key is kept.
std::span<Member> sort_members(std::span<Member> members);

// False proves that no key is repeated.
bool may_repeat_keys(std::span<const Member> members);

}  // namespace penstock::runtime
