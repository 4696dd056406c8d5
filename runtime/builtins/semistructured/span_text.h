// Snowflake's text of a span of JSON, made by correcting the span where it differs.
#pragma once

#include "runtime/call.h"

namespace penstock::runtime {

// Gives what append_decoded_json would for a JsonArray or a JsonObject, without building a tree.
[[nodiscard]] bool append_corrected_span(Call& call, TextBuilder& out, Variant span);

}  // namespace penstock::runtime
