#include "codegen/generate/evaluator.h"

#include "codegen/generate/calls.h"
#include "runtime/inlined/primitives.h"
#include "runtime/pipe/services.h"

namespace penstock::codegen {
namespace {

using namespace runtime;

// Copying a node's code to every use could double the function's size at each level of nesting.
constexpr int kMostCopies = 3;

// Whether a value of `type` is the whole key, and is equal to it only when it is held alike.
bool is_exact_key(const LookupShape& shape, const base::SqlType& type) {
  if (shape.keys.size() != 1) return false;
  if (type.kind == base::TypeKind::Number) return type.scale == shape.keys[0].field.type.scale;
  return type.kind == base::TypeKind::Varchar || type.kind == base::TypeKind::Binary;
}

}  // namespace

Evaluator::Evaluator(Function& function) : f_(function), e_(function.e), memos_(function.graph.nodes.size()) {
  for (const Node& node : f_.graph.nodes) {
    if (node.is_memoised) memos_[node.number].emplace(variable<bool>(e_), SqlVariable(e_));
  }
}

void Evaluator::begin_row(ScopeId scope) {
  for (const Node* node : f_.graph.memoised[scope]) memos_[node->number]->is_done.store(false);
}

SqlValue Evaluator::evaluate(const Node& node) {
  if (!node.is_memoised) return compute(node);
  Memo& memo = *memos_[node.number];
  if (e_.is_visible(memo.known_in)) return memo.known;

  const int earlier_copies = memo.emissions++;
  if (earlier_copies == 0 && scope_ == node.home()) {
    memo.known = remember(node, memo);  // Nothing can have computed it yet.
  } else {
    when(!memo.is_done.load(), [&] {
      if (earlier_copies < kMostCopies) {
        remember(node, memo);
      } else {
        call_routine(node, memo);
      }
    });
    memo.known = memo.result.load(node.type);
  }
  memo.known_in = e_.current_region();
  return memo.known;
}

std::vector<SqlValue> Evaluator::evaluate_all(std::span<const Node* const> nodes) {
  std::vector<SqlValue> values;
  for (const Node* node : nodes) values.push_back(evaluate(*node));
  return values;
}

SqlValue Evaluator::remember(const Node& node, Memo& memo) {
  const SqlValue value = compute(node);
  memo.result.store(value);
  memo.is_done.store(true);
  return value;
}

void Evaluator::call_routine(const Node& node, Memo& memo) {
  Label back = e_.label("back");
  const auto [found, is_new] = memo.routines.try_emplace(f_.failed);
  Routine& routine = found->second;
  if (is_new) {
    e_.allow_shared_code();
    routine = {.entry = e_.label("shared"), .caller = variable<int32_t>(e_, 0)};
    e_.place(routine.entry);
    const Emitter::Region region(e_, /*isolated=*/true);
    remember(node, memo);
    routine.exit = e_.begin_switch(routine.caller.load().ir, back);
  } else {
    routine.caller.store(++routine.caller_count);
    e_.add_case(routine.exit, routine.caller_count, back);
    e_.jump(routine.entry);
  }
  e_.place(back);
}

SqlValue Evaluator::compute(const Node& node) {
  return std::visit([&](const auto& what) { return compute(what, node); }, node.what);
}

SqlValue Evaluator::compute(const Node::Constant& known, const Node& node) {
  const Value value = f_.program.values[known.value];
  if (value.is_null) return SqlValue::null_value(e_);
  const base::TypeKind kind = node.type.kind;
  const bool is_address =
      kind == base::TypeKind::Varchar || kind == base::TypeKind::Binary || base::is_held_as_variant(kind);
  return {is_address ? f_.value_at(known.value).field(&Value::datum).address.field(&Datum::low).load()
                     : constant<uint64_t>(e_, value.datum.low),
          constant<uint64_t>(e_, value.datum.high), constant<bool>(e_, false)};
}

SqlValue Evaluator::compute(const Node::Slot& slot, const Node& node) {
  SqlValue value = SqlValue::of_variant(f_.frames[slot.frame].load() + slot.slot);
  // An index and a key are kept as Variants. Without the tag, they are a NUMBER and a VARCHAR.
  if (!base::is_held_as_variant(node.type.kind)) value.high = value.high & UINT32_MAX;
  return value;
}

SqlValue Evaluator::compute(const Node::RowColumn& column, const Node& node) {
  return SqlValue::load(f_.input.as<const Value*>() + column.column, node.type);
}

SqlValue Evaluator::compute(semantic::Metadata kind, const Node& node) {
  return SqlValue::load(f_.field(&Context::metadata).load() + static_cast<size_t>(kind), node.type);
}

SqlValue Evaluator::compute(const semantic::BuiltinCall& builtin, const Node& node) {
  return call_builtin(f_, *builtin.builtin, node, evaluate_all(node.operands));
}

SqlValue Evaluator::compute(semantic::Comparison comparison, const Node& node) {
  return compare(f_, comparison, node, evaluate_all(node.operands));
}

SqlValue Evaluator::compute(const Node::Probe& probe, const Node& node) {
  const std::vector<SqlValue> key = evaluate_all(node.operands);
  const auto entry = variable<const char*>(e_, nullptr);
  if (is_exact_key(f_.program.lookups[probe.lookup], node.operands[0]->type)) {
    const Val<const LookupTable*> table = (*(f_.field(&Context::tables).load() + probe.lookup)).load();
    const auto find_with = [&](auto find) {
      entry.store(find(e_, table, key[0].low, key[0].high, key[0].is_null));
    };
    if (node.operands[0]->type.kind == base::TypeKind::Number) find_with(call<jit_find_dense>);
    when(entry.load() == nullptr, [&] { find_with(call<jit_find_exact>); });
  } else {
    const uint32_t site = f_.add_site(node, node.operands, key);
    const Val<Value*> stored_key = f_.value_at(f_.program.sites[site].first_value + 1);
    entry.store(call<jit_find_entry>(e_, f_.context, probe.lookup, stored_key));
    f_.fail_unless(entry.load() != nullptr, node, site);
  }
  return {entry.load().as<uint64_t>(), constant<uint64_t>(e_, 0), constant<bool>(e_, false)};
}

SqlValue Evaluator::compute(const Node::EntryColumn& column, const Node& node) {
  const LookupShape& shape = f_.program.lookups[column.lookup];
  const auto entry = evaluate(*node.operands[0]).low.as<const char*>();
  return SqlValue::load(entry.at<Datum>(shape.datum_offset(column.read)).address,
                        entry.at<bool>(LookupShape::null_offset(column.read)).load(), node.type);
}

}  // namespace penstock::codegen
