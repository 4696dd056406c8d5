// Looking inside a Variant, whether it is a span of JSON or was built in an arena.
// All of these may throw ArenaExhausted, and their results live until the workspace is reset.
#pragma once

#include <optional>
#include <span>

#include "runtime/call.h"
#include "runtime/values/variant.h"

namespace penstock::runtime {

// The elements of an array, holes included; none for anything else. A span is split once per record.
std::span<const Variant> elements_of(Workspace& workspace, Variant array);

// The same for a caller that goes through them all, and so loses little if a short span is split again.
std::span<const Variant> elements_once(Workspace& workspace, Variant array);

// The members of an object, sorted by key, the last of duplicates kept; none for anything else.
// Half a surrogate pair in a key is a fault.
Result<std::span<const Member>> members_of(Workspace& workspace, Variant object);

// The same, but a span's members are in the order of the document.
Result<std::span<const Member>> members_in_order(Workspace& workspace, Variant object);

// A repeated key stands where it first did, with its last value.
std::span<const Member> distinct_in_order(Workspace& workspace, std::span<const Member> all);

// These give Missing where there is no such member or element.
Variant member_of(Workspace& workspace, Variant object, std::string_view key);
Variant member_ignoring_case(Workspace& workspace, Variant object, std::string_view key);  // The last match.
Variant element_of(Workspace& workspace, Variant array, int64_t index);

// Sorts `members`, which must live in the arena, and keeps the last of duplicate keys.
Variant make_object(std::span<Member> members);

// The text of a String or an EscapedString. Half a surrogate pair is a fault.
Result<Text> text_of(Workspace& workspace, Variant string);

// Validates strict JSON, with any white space around it. The result points into `text` or the arena.
// `doubts_keys` is set as in Document.
Result<Variant> parse_json(Workspace& workspace, Text text, bool* doubts_keys = nullptr);

}  // namespace penstock::runtime
