// Generates expressions, each computed once and only when it is first needed.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "codegen/generate/function.h"

namespace penstock::codegen {

class Evaluator {
 public:
  explicit Evaluator(Function& function);

  SqlValue evaluate(const Node& node);
  std::vector<SqlValue> evaluate_all(std::span<const Node* const> nodes);

  // Forgets what was computed for the previous row of the scope.
  void begin_row(ScopeId scope);

  // Emits `body` once, in a loop that points the cursors' frames at each row in turn.
  void for_each_row(const Loop& rows, const std::function<void()>& body);

 private:
  // Code for a node that many places jump to, and that then jumps back.
  struct Routine {
    Label entry;
    Switch exit;
    Ref<int32_t> caller;
    int32_t caller_count = 0;
  };

  struct Memo {
    Ref<bool> is_done;
    SqlVariable result;
    int emissions = 0;
    std::map<Label, Routine> routines;  // By where they go on a fault.

    // The result, where the code that is being emitted is sure to have computed it.
    SqlValue known;
    Emitter::RegionMark known_in;
  };

  SqlValue remember(const Node& node, Memo& memo);
  void call_routine(const Node& node, Memo& memo);
  SqlValue compute(const Node& node);

  SqlValue compute(const Node::Constant& known, const Node& node);
  SqlValue compute(const Node::Slot& slot, const Node& node);
  SqlValue compute(const Node::RowColumn& column, const Node& node);
  SqlValue compute(semantic::Metadata kind, const Node& node);
  SqlValue compute(const semantic::BuiltinCall& builtin, const Node& node);
  SqlValue compute(semantic::Comparison comparison, const Node& node);
  SqlValue compute(const Node::Probe& probe, const Node& node);
  SqlValue compute(const Node::EntryColumn& column, const Node& node);

  // forms.cpp
  SqlValue compute(semantic::Form form, const Node& node);
  SqlValue connective(const Node& node, bool deciding_truth);
  SqlValue choose_case(const Node& node);
  SqlValue select_case(const SqlValue& condition, std::span<const Node* const> rest);
  bool is_at_hand(const Node& node) const;
  SqlValue coalesce(const Node& node);

  // loops.cpp
  SqlValue compute(const Node::Sequence& sequence, const Node& node);
  SqlValue compute(const Node::Lambda& lambda, const Node& node);

  Function& f_;
  Emitter& e_;
  std::vector<std::optional<Memo>> memos_;  // By node number.
  ScopeId scope_ = 0;
};

}  // namespace penstock::codegen
