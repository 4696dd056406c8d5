// The expressions that decide which of their operands to evaluate.
#include <algorithm>

#include "codegen/generate/evaluator.h"

namespace penstock::codegen {

using semantic::Form;

constexpr size_t kMostSelected = 8;  // Operands of a CASE that is evaluated whole, without branches.

SqlValue Evaluator::compute(Form form, const Node& node) {
  switch (form) {
    case Form::And:
    case Form::Or: return connective(node, form == Form::Or);
    case Form::Not: {
      const SqlValue operand = evaluate(*node.operands[0]);
      return SqlValue::boolean(operand.low == 0, operand.is_null);
    }
    case Form::IsNull:
      return SqlValue::boolean(evaluate(*node.operands[0]).is_null, constant<bool>(e_, false));
    case Form::Case: return choose_case(node);
    case Form::Coalesce: return coalesce(node);
    case Form::Retype: return evaluate(*node.operands[0]);
  }
  std::unreachable();
}

// In these three the first operand is evaluated ahead of the block. It always runs, so what it
// computes stays known afterwards.

// The first operand with the deciding truth settles it. Otherwise any NULL makes it NULL.
SqlValue Evaluator::connective(const Node& node, bool deciding_truth) {
  SqlValue operand = evaluate(*node.operands[0]);
  Val<bool> saw_null = constant<bool>(e_, false);
  const SqlVariable result(e_, SqlValue::boolean(constant<bool>(e_, deciding_truth), saw_null));
  block(e_, "decided", [&](Label decided) {
    for (size_t i = 0; i < node.operands.size(); ++i) {
      if (i > 0) operand = evaluate(*node.operands[i]);
      jump_if(operand.is(deciding_truth), decided);
      saw_null = saw_null | operand.is_null;
    }
    result.store(SqlValue::boolean(constant<bool>(e_, !deciding_truth), saw_null));
  });
  return result.load(node.type);
}

SqlValue Evaluator::choose_case(const Node& node) {
  const SqlValue first = evaluate(*node.operands[0]);
  if (node.operands.size() == 1) return first;
  const std::span<const Node* const> rest = std::span(node.operands).subspan(1);
  if (rest.size() <= kMostSelected &&
      std::ranges::all_of(rest, [this](const Node* next) { return is_at_hand(*next); })) {
    return select_case(first, rest);
  }
  const SqlVariable result(e_);
  block(e_, "chosen", [&](Label chosen) {
    for (size_t i = 0; i + 1 < node.operands.size(); i += 2) {
      when((i == 0 ? first : evaluate(*node.operands[i])).is(true), [&] {
        result.store(evaluate(*node.operands[i + 1]));
        e_.jump(chosen);
      });
    }
    result.store(evaluate(*node.operands.back()));
  });
  return result.load(node.type);
}

// `rest` is the result for `condition`, and then further conditions and results, and the default.
SqlValue Evaluator::select_case(const SqlValue& condition, std::span<const Node* const> rest) {
  const SqlValue chosen = evaluate(*rest[0]);
  const SqlValue next = evaluate(*rest[1]);
  const SqlValue otherwise = rest.size() == 2 ? next : select_case(next, rest.subspan(2));
  const Val<bool> holds = condition.is(true);
  return {select(holds, chosen.low, otherwise.low), select(holds, chosen.high, otherwise.high),
          select(holds, chosen.is_null, otherwise.is_null)};
}

// What cannot fail and costs less than a mispredicted branch, and so may be evaluated without need.
bool Evaluator::is_at_hand(const Node& node) const {
  if (node.as<Node::Constant>() != nullptr) return true;
  if (node.is_memoised) return e_.is_visible(memos_[node.number]->known_in);
  return node.as<semantic::Comparison>() != nullptr &&
         std::ranges::all_of(node.operands, [this](const Node* side) {
           return !base::is_held_as_variant(side->type.kind) && side->as<semantic::Comparison>() == nullptr &&
                  is_at_hand(*side);
         });
}

SqlValue Evaluator::coalesce(const Node& node) {
  SqlValue operand = evaluate(*node.operands[0]);
  const SqlVariable result(e_, operand);
  block(e_, "found", [&](Label found) {
    for (const Node* next : std::span(node.operands).subspan(1)) {
      jump_unless(operand.is_null, found);
      operand = evaluate(*next);
      result.store(operand);
    }
  });
  return result.load(node.type);
}

}  // namespace penstock::codegen
