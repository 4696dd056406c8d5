// Turning JSON spans into typed values and built containers, in one pass however deeply they nest.
#pragma once

#include <span>

#include "runtime/call.h"

namespace penstock::runtime {

// Leaves no span anywhere in the value, so that printing and comparing it cannot fail. What it points to is
// not changed. False after a fault: half a surrogate pair, or a number such as 1e999.
[[nodiscard]] bool decode_variant(Call& call, Variant& value);

// `span`, which is an array or an object, unless one of the objects in it repeats a key.
Result<Variant> with_distinct_keys(Call& call, Variant span);

// Sorts `members`, which must live in the arena. A repeated key is a fault.
Result<Variant> make_distinct_object(Call& call, std::span<Member> members);

}  // namespace penstock::runtime
