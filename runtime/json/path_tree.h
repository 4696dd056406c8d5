// The paths that a pipe reads, gathered into trees so that one pass over a record captures them all.
//
// Captured values go into frames, which are arrays of Variants. The record has one frame, and each
// element of an array that the pipe expands has its own.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace penstock::runtime {

struct PathNode {
  bool is_leaf() const { return members.empty() && elements.empty() && each == nullptr; }

  // How the reader's leads name this member: a leaf by its slot, any other by its slot's complement.
  // Skipped values are read into slot 0, which is filled for good only when its frame is complete.
  int32_t field() const { return static_cast<int32_t>(is_leaf() ? slot : ~slot); }

  // Whether the reader fills `each` from an object's members rather than from an array's elements. Code for
  // both would double with each level of nesting, so it goes by the columns that the pipe reads.
  bool captures_members() const {
    return each != nullptr && members.empty() && each->key_slot != 0 && each->index_slot == 0;
  }

  // The field of the member that the key `name` fills, or Lead::kSkip.
  int32_t field_for(std::string_view name) const;

  uint32_t number = 0;  // Its position in the tree.
  PathNode* parent = nullptr;
  uint32_t depth = 0;

  // The step from the parent: a key, an index, or else every element.
  std::string key;
  bool ignore_case = false;
  int64_t index = -1;

  std::vector<PathNode*> members;
  std::vector<PathNode*> elements;  // Those read by index.
  PathNode* each = nullptr;         // Stands for every element. Never set beside `elements`.

  bool is_read_whole = false;  // By an expression, and not only to reach its members.

  PathNode* frame_root = nullptr;  // The node whose frame holds this one. A root is its own, in slot 0.
  uint32_t slot = 0;
  // With `each`: a slot that, if not Missing, has the byte offset and count of the elements' frames.
  uint32_t frames_slot = 0;

  // Of a frame's root: its size, and the slots that say where its element stood, or 0 if not read.
  uint32_t frame_width = 0;
  uint32_t index_slot = 0;
  uint32_t ordinal_slot = 0;
  uint32_t key_slot = 0;
  uint32_t path_slot = 0;
  uint32_t container_slot = 0;

  std::unordered_multimap<std::string, int32_t> members_by_lower_key;
};

class PathTree {
 public:
  // The root of a frame: the record, or an element of something that the reader does not walk.
  PathNode* add_root();

  // These find or add a node. They return null for a step that cannot be captured beside those
  // already there, which is then taken on the parent's value instead.
  PathNode* member(PathNode& parent, std::string_view key, bool ignore_case);
  PathNode* element(PathNode& parent, int64_t index);
  PathNode* each(PathNode& parent);

  size_t size() const { return nodes_.size(); }
  const PathNode& node(uint32_t number) const { return nodes_[number]; }

 private:
  PathNode* add_child(PathNode& parent);

  std::deque<PathNode> nodes_;
};

}  // namespace penstock::runtime
