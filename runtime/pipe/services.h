// The native functions that generated code calls. Those that return bool return false, and those
// that return a pointer null, after a fault. A value is passed as the two words of its Datum.
#pragma once

#include "runtime/pipe/context.h"

namespace penstock::runtime {
extern "C" {

// Reading. The first three are the JsonReader's functions of the same names.
Lead* jit_find_lead(JsonReader* reader, const char* at, uint32_t place, Lead** prediction) noexcept;
const char* jit_read_value(JsonReader* reader, const char* at, Lead* owner, uint32_t depth,
                           Variant* out) noexcept;
void jit_expected_comma(JsonReader* reader, const char* at) noexcept;
bool jit_grow_frames(Context* context, uint32_t node) noexcept;
// Empties what an earlier member with the same key captured below `node`.
void jit_forget_member(Context* context, uint32_t node, Variant* frame) noexcept;

// Expressions and steps.
bool jit_call_builtin(Context* context, uint32_t site) noexcept;
bool jit_expand(Context* context, uint32_t expansion, uint64_t low, uint64_t high, const char* path,
                uint64_t path_size) noexcept;
bool jit_expand_captured(Context* context, uint32_t expansion, uint64_t low, uint64_t high,
                         const Variant* frames, uint64_t count) noexcept;
Variant* jit_allocate_elements(Context* context, uint64_t count) noexcept;
const char* jit_find_entry(Context* context, uint32_t lookup, const Value* key) noexcept;
const char* jit_find_exact(const LookupTable* table, uint64_t low, uint64_t high, bool is_null) noexcept;
bool jit_refuel(Context* context) noexcept;
void jit_observe(Context* context, uint32_t step, bool passed, uint32_t site) noexcept;

// Output.
bool jit_grow_rows(Context* context) noexcept;
bool jit_write_value(Context* context, uint32_t column, uint64_t low, uint64_t high, bool is_null) noexcept;
bool jit_keep_row(Context* context) noexcept;
void jit_refuse_null(Context* context, uint32_t column) noexcept;

}  // extern "C"
}  // namespace penstock::runtime
