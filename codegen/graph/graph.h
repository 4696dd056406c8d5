// A plan, analysed for code generation.
//
// Column references are gone, equal expressions are one node, constant paths have become slots of the
// frames that the reader fills, and each node knows in which loop its value changes.
#pragma once

#include <deque>
#include <variant>
#include <vector>

#include "runtime/pipe/program.h"
#include "semantic/plan.h"

namespace penstock::codegen {

// Scope 0 is the record, and every loop has its own. A loop's number is higher than those around it.
using ScopeId = uint32_t;

// The captured values of the record (frame 0), or of the current element of a sequence.
using FrameId = uint32_t;

struct Node;

struct Loop {
  struct Cursor {
    const Node* sequence = nullptr;
    FrameId frame = 0;
  };

  ScopeId scope = 0;
  std::vector<Cursor> cursors;  // They advance together, and the shorter ones give NULL.
  bool preserve_on_empty = false;
};

struct Node {
  struct Constant {
    uint32_t value = 0;  // Its position in Program::values.
  };
  struct Slot {
    FrameId frame = 0;
    uint32_t slot = 0;
    runtime::PathNode* path = nullptr;  // Null for the columns that give an element's position.
  };
  struct RowColumn {
    uint32_t column = 0;
  };
  // The frames of a table function's rows. The operands are its input, and any FLATTEN path.
  struct Sequence {
    uint32_t expansion = 0;
    runtime::PathNode* element = nullptr;
    const Slot* captured_in = nullptr;  // The input, if it is a path.
  };
  // The entry of a lookup table for the key that the operands make.
  struct Probe {
    uint32_t lookup = 0;
  };
  struct EntryColumn {
    uint32_t lookup = 0;
    uint32_t read = 0;  // Its position in LookupShape::read_columns.
  };
  // The operands are the array, its sequence, and the body.
  struct Lambda {
    semantic::Lambda::Kind kind{};
    Loop loop;
  };

  template <class T>
  const T* as() const {
    return std::get_if<T>(&what);
  }
  ScopeId home() const { return scopes.empty() ? 0 : scopes.back(); }

  std::variant<Constant, Slot, RowColumn, semantic::Metadata, semantic::BuiltinCall, semantic::Comparison,
               semantic::Form, Sequence, Probe, EntryColumn, Lambda>
      what;
  std::vector<Node*> operands;
  base::SqlType type;
  base::SourceSpan span;

  uint32_t number = 0;
  uint32_t height = 1;
  std::vector<ScopeId> scopes;  // The loops whose rows it depends on, in order.
  uint32_t uses = 0;
  // It could be needed twice for one row of its home scope, so its first result is kept.
  bool is_memoised = false;

  const Slot* origin = nullptr;  // The one path that it reads, to be named in a fault.
  bool has_other_origins = false;
};

struct Stage {
  struct Filter {
    const Node* condition = nullptr;
  };
  // Only in traced code: otherwise a lookup waits until one of its columns is used.
  struct Lookup {
    const Node* probe = nullptr;
  };

  size_t step = 0;  // Its position in the plan.
  std::variant<Loop, Filter, Lookup> what;
};

struct Graph {
  std::deque<Node> nodes;
  std::vector<Stage> stages;
  std::vector<const Node*> outputs;
  std::vector<std::vector<const Node*>> memoised{1};  // By home scope.
  FrameId frame_count = 1;
};

// Also fills in what `program` says of paths, constants, table functions and lookups.
Graph analyse(const semantic::Plan& plan, bool trace, runtime::Program& program);

}  // namespace penstock::codegen
