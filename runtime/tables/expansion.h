// The rows of a table function, where the reader has not already captured them.
#pragma once

#include <string>
#include <vector>

#include "runtime/call.h"
#include "runtime/json/path_tree.h"
#include "runtime/pipe/context.h"

namespace penstock::runtime {

struct Expansion {
  enum class Kind : uint8_t { Flatten, Elements, ExplodeArray };

  Kind kind = Kind::Elements;
  const PathNode* element = nullptr;  // The root of each row's frame.
  const PathNode* captured =
      nullptr;  // Stands for the input's elements or members, if the reader can capture them.
  bool recursive = false;

  // Flatten.
  bool arrays = true;
  bool objects = true;
  bool outer = false;  // An empty container gives a row that names it.

  std::vector<std::string> keys;  // ExplodeArray's path.
};

struct Frames {
  const Variant* slots = nullptr;
  uint64_t count = 0;
};

// One filled frame for each row. `path` is FLATTEN's argument.
Result<Frames> expand(Workspace& workspace, const Expansion& expansion, Variant input, Text path);

// The same for an object whose members the reader has captured. Their frames are in the order of the
// document, and have each member's lead in place of its key.
Result<Frames> expand_captured(Workspace& workspace, const Expansion& expansion, Variant object,
                               Frames captured, const FrameBuffer* buffers);

}  // namespace penstock::runtime
