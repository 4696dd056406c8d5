// Snowflake's text of a Variant, which TO_JSON and the casts to VARCHAR give.
#pragma once

#include "runtime/call.h"

namespace penstock::runtime {

// Compact, with keys sorted, numbers without trailing zeros, doubles as %.15e, holes as `undefined`,
// and strings, dates and binary in quotes. Half a surrogate pair or a number such as 1e999 is a fault.
Result<Text> canonical_json(Call& call, Variant value);

// Appends the same by way of decode_variant, which it applies to `value`. False after a fault.
[[nodiscard]] bool append_decoded_json(Call& call, TextBuilder& out, Variant& value);

}  // namespace penstock::runtime
