#include "runtime/pipe/services.h"

#include "base/catalogue/records.h"
#include "runtime/limits.h"
#include "runtime/pipe/machine.h"
#include "runtime/printing.h"
#include "runtime/tables/lookup_table.h"

namespace penstock::runtime {
namespace {

static_assert(kMaxRowsPerRecord % Machine::kIterationsPerPoll == 0, "the limit is checked only at a poll");

// No exception may unwind through generated code.
template <class Work>
auto guarded(Context* context, Work work) noexcept -> decltype(work(static_cast<Machine&>(*context))) {
  auto& machine = static_cast<Machine&>(*context);
  try {
    return work(machine);
  } catch (const OutputExhausted&) {
    machine.reject(base::diagnose<base::kRecordMemory>({}, kMaxOutputBytes >> 20, "its rows"));
  } catch (const std::bad_alloc&) {
    describe_exhaustion(machine.workspace);
  }
  return {};
}

bool keep_frames(Context& context, const Result<Frames>& frames) {
  context.expanded_frames = frames->slots;
  context.expanded_count = frames->count;
  return !frames.failed();
}

void forget_below(const PathNode& node, Variant* frame) {
  if (node.each != nullptr) frame[node.frames_slot] = {};
  for (const auto* children : {&node.members, &node.elements}) {
    for (const PathNode* child : *children) {
      if (std::exchange(frame[child->slot], {}).is_missing()) continue;
      forget_below(*child, frame);
    }
  }
}

}  // namespace

Lead* jit_find_lead(JsonReader* reader, const char* at, uint32_t place, Lead** prediction) noexcept {
  return reader->find_lead(at, place, prediction);
}

const char* jit_read_value(JsonReader* reader, const char* at, Lead* owner, uint32_t depth,
                           Variant* out) noexcept {
  return reader->read_value(at, owner, depth, out);
}

void jit_expected_comma(JsonReader* reader, const char* at) noexcept { reader->fail(at, "a comma or ]"); }

bool jit_grow_frames(Context* context, uint32_t node) noexcept {
  return guarded(context, [node](Machine& machine) {
    machine.grow_frames(machine.frame_buffers[node], node, machine.program->paths.node(node).frame_width);
    return true;
  });
}

void jit_forget_member(Context* context, uint32_t node, Variant* frame) noexcept {
  forget_below(static_cast<Machine*>(context)->program->paths.node(node), frame);
}

bool jit_call_builtin(Context* context, uint32_t site) noexcept {
  Machine::BoundSite& bound = static_cast<Machine*>(context)->sites[site];
  return bound.entry(&bound.call, bound.values + 1, bound.argument_count, bound.values);
}

bool jit_expand(Context* context, uint32_t expansion, uint64_t low, uint64_t high, const char* path,
                uint64_t path_size) noexcept {
  return guarded(context, [&](Machine& machine) {
    return keep_frames(machine, expand(machine.workspace, machine.program->expansions[expansion],
                                       Datum{low, high}.as<Variant>(), {path, path_size}));
  });
}

bool jit_expand_captured(Context* context, uint32_t expansion, uint64_t low, uint64_t high,
                         const Variant* frames, uint64_t count) noexcept {
  return guarded(context, [&](Machine& machine) {
    return keep_frames(
        machine, expand_captured(machine.workspace, machine.program->expansions[expansion],
                                 Datum{low, high}.as<Variant>(), {frames, count}, machine.frame_buffers));
  });
}

Variant* jit_allocate_elements(Context* context, uint64_t count) noexcept {
  return guarded(context,
                 [count](Machine& machine) { return machine.workspace.arena.allocate<Variant>(count); });
}

const char* jit_find_entry(Context* context, uint32_t lookup, const Value* key) noexcept {
  return guarded(context, [lookup, key](Machine& machine) {
    return machine.tables[lookup]->find(machine.workspace, key);
  });
}

const char* jit_find_exact(const LookupTable* table, uint64_t low, uint64_t high, bool is_null) noexcept {
  return is_null ? table->miss() : table->find_exact({low, high});
}

bool jit_refuel(Context* context) noexcept {
  return guarded(context, [](Machine& machine) {
    if (machine.cancelled != nullptr && machine.cancelled->load(std::memory_order_relaxed)) {
      return machine.reject(base::diagnose<base::kCancelled>({}));
    }
    machine.polled_iterations += Machine::kIterationsPerPoll;
    machine.fuel += Machine::kIterationsPerPoll;
    return machine.polled_iterations < kMaxRowsPerRecord ||
           machine.reject(base::diagnose<base::kTooManyRows>({}, kMaxRowsPerRecord));
  });
}

void jit_observe(Context* context, uint32_t step, bool passed, uint32_t site) noexcept {
  guarded(context, [&](Machine& machine) {
    if (machine.observer == nullptr) return true;
    StepEvent event{step, passed};
    const Machine::BoundSite& bound = machine.sites[site];
    for (uint32_t i = 0; machine.observer->wants_values() && i < bound.argument_count; ++i) {
      event.values += (i == 0 ? "" : ", ") + describe_value(machine.workspace, bound.values[1 + i]);
    }
    machine.observer->observe(std::move(event));
    return true;
  });
}

bool jit_grow_rows(Context* context) noexcept {
  return guarded(context, [](Machine& machine) {
    if (machine.batch.is_huge() && !machine.check_output_size()) return false;
    machine.row_capacity = machine.batch.grow();
    return true;
  });
}

bool jit_write_value(Context* context, uint32_t column, uint64_t low, uint64_t high, bool is_null) noexcept {
  return guarded(context, [&](Machine& machine) {
    return machine.batch.write(machine.workspace, column, machine.rows, {low, high}, is_null);
  });
}

bool jit_keep_row(Context* context) noexcept {
  return guarded(context, [](Machine& machine) {
    machine.batch.keep_row(machine.first_row);
    return !machine.batch.is_huge() || machine.check_output_size();
  });
}

void jit_refuse_null(Context* context, uint32_t column) noexcept {
  guarded(context, [column](Machine& machine) {
    return machine.reject(
        base::diagnose<base::kNullInColumn>({}, machine.program->columns[column].field.name.sql()));
  });
}

}  // namespace penstock::runtime
