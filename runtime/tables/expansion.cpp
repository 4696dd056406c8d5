#include "runtime/tables/expansion.h"

#include <algorithm>
#include <ranges>

#include "runtime/builtins/semistructured/paths.h"
#include "runtime/json/containers.h"
#include "runtime/json/member_order.h"
#include "runtime/json/reader.h"
#include "runtime/tables/explode_array.h"

namespace penstock::runtime {
namespace {

void capture_inside(Workspace& workspace, const PathNode& node, Variant value, Variant* frame);

// What the generated reader would have captured, had it met this value.
[[gnu::always_inline]] inline void capture(Workspace& workspace, const PathNode& node, const Variant& value,
                                           Variant* frame) {
  frame[node.slot] = value;
  if (!node.is_leaf()) capture_inside(workspace, node, value, frame);
}

void capture_inside(Workspace& workspace, const PathNode& node, Variant value, Variant* frame) {
  if (value.is_array()) {
    for (const PathNode* element : node.elements) {
      capture(workspace, *element, element_of(workspace, value, element->index), frame);
    }
  } else if (value.is_object()) {
    for (const PathNode* member : node.members) {
      const auto find = member->ignore_case ? member_ignoring_case : member_of;
      capture(workspace, *member, find(workspace, value, member->key), frame);
    }
  }
}

// The position of the last member that `node` names, or else their count.
size_t position_of(const PathNode& node, std::span<const Member> members) {
  for (size_t position = members.size(); position-- > 0;) {
    const Text key = members[position].key;
    if (node.ignore_case ? base::equal_ignoring_case(key, node.key) : key == node.key) return position;
  }
  return members.size();
}

// Where a row's value stood. What does not apply is Missing.
struct Position {
  Variant index;
  Variant key;
  Variant container;
};

class Expander {
 public:
  Expander(Workspace& workspace, const Expansion& expansion)
      : workspace_(workspace),
        expansion_(expansion),
        element_(*expansion.element),
        slots_(workspace.arena, 0),
        path_(workspace.arena, 0) {}

  Frames frames() const { return {slots_.items().data(), slots_.size() / element_.frame_width}; }

  Frames frames_of(std::span<const Variant> values) {
    if (element_.frame_width == 1) return {values.data(), values.size()};
    reserve(values.size());
    for (size_t i = 0; i < values.size(); ++i) add(values[i], {.index = Variant::integer(i)});
    return frames();
  }

  // Where only members are read, the combined objects need not exist.
  Frames frames_of(const Explosion& explosion, Variant input) {
    const auto* product = std::get_if<Product>(&explosion);
    if (product == nullptr || element_.is_read_whole || element_.index_slot != 0 ||
        element_.ordinal_slot != 0) {
      return frames_of(values_of(workspace_.arena, explosion));
    }
    Variant* frames = slots_.extend(product->count * element_.frame_width);
    std::fill_n(frames, element_.frame_width, Variant());
    frames[0] = input;
    const std::span readers(workspace_.arena.allocate<const PathNode*>(product->members.size()),
                            product->members.size());
    std::ranges::fill(readers, nullptr);
    for (const PathNode* member : element_.members) {
      const size_t position = position_of(*member, product->members);
      if (position == readers.size()) continue;
      readers[position] = member;
      if (std::ranges::contains(product->factors, position, &Product::Factor::position)) continue;
      capture(workspace_, *member, product->members[position].value, frames);
    }
    for (const Product::Factor& factor : std::views::reverse(product->factors))
      multiply(frames, factor, readers[factor.position]);
    return {frames, product->count};
  }

  bool flatten_path(Variant input, Text path) {
    if (path.empty()) return flatten(input);
    const Result<Variant> found = follow_path(workspace_, input, path, spells_paths() ? &path_ : nullptr);
    return !found.failed() && flatten(*found);
  }

 private:
  void multiply(Variant* frames, const Product::Factor& factor, const PathNode* reader) {
    if (reader != nullptr && reader->is_leaf()) {
      return factor.multiply(
          frames, element_.frame_width,
          [slot = reader->slot](Variant* frame, const Variant& value) { frame[slot] = value; });
    }
    factor.multiply(frames, element_.frame_width, [&](Variant* frame, const Variant& value) {
      if (reader != nullptr) capture(workspace_, *reader, value, frame);
    });
  }

  bool spells_paths() const { return element_.path_slot != 0; }

  void reserve(size_t rows) {
    const size_t size = slots_.size();
    slots_.extend(rows * element_.frame_width);
    slots_.truncate(size);
  }

  void add(Variant value, const Position& position) {
    Variant* frame = slots_.extend(element_.frame_width);
    std::fill_n(frame, element_.frame_width, Variant());
    // A column that is not read has slot 0, which the value then overwrites.
    frame[element_.index_slot] = position.index;
    if (!position.index.is_missing() || !position.key.is_missing()) {
      frame[element_.ordinal_slot] = Variant::integer(++ordinal_);
    }
    frame[element_.key_slot] = position.key;
    frame[element_.container_slot] = position.container;
    if (spells_paths()) frame[element_.path_slot] = Variant::string(workspace_.arena.copy(path_.text()));
    capture(workspace_, element_, value, frame);
  }

  bool flatten(Variant container) {
    const size_t size_before = slots_.size();
    if (container.is_array() && expansion_.arrays) {
      if (!flatten_array(container)) return false;
    } else if (container.is_object() && expansion_.objects) {
      if (!flatten_object(container)) return false;
    } else {
      return true;
    }
    if (expansion_.outer && slots_.size() == size_before) add({}, {.container = container});
    return true;
  }

  bool flatten_array(Variant array) {
    const std::span<const Variant> elements = elements_once(workspace_, array);
    const size_t path_size = path_.size();
    reserve(elements.size());
    for (size_t i = 0; i < elements.size(); ++i) {
      if (elements[i].is_missing()) continue;
      if (spells_paths()) append_path_index(path_, i);
      add(elements[i], {.index = Variant::integer(i), .container = array});
      if (expansion_.recursive && !flatten(elements[i])) return false;
      path_.truncate(path_size);
    }
    return true;
  }

  bool flatten_object(Variant object) {
    const auto members = members_of(workspace_, object);
    if (members.failed()) return false;
    const size_t path_size = path_.size();
    reserve(members->size());
    for (const Member& member : *members) {
      if (spells_paths()) append_path_key(path_, member.key);
      add(member.value, {.key = Variant::string(member.key), .container = object});
      if (expansion_.recursive && !flatten(member.value)) return false;
      path_.truncate(path_size);
    }
    return true;
  }

  Workspace& workspace_;
  const Expansion& expansion_;
  const PathNode& element_;
  ArenaVector<Variant> slots_;
  TextBuilder path_;
  int64_t ordinal_ = 0;
};

bool may_be_escaped(Text key) {
  return static_cast<size_t>(std::countr_zero(Block(key.data()).equal_to('\\'))) < key.size();
}

// The keys of captured members, each with the number of its frame for a value.
Result<std::span<Member>> numbered_keys(Workspace& workspace, const PathNode& node, Frames captured) {
  const std::span members(workspace.arena.allocate<Member>(captured.count), captured.count);
  for (size_t i = 0; i < members.size(); ++i) {
    const Text lead = captured.slots[i * node.frame_width + node.key_slot].bytes();
    members[i].key = key_in_lead(lead);
    if (may_be_escaped(members[i].key)) [[unlikely]] {
      const Result<Text> key = text_of(
          workspace,
          Variant::spanning(Variant::Tag::EscapedString, members[i].key.data(), members[i].key.size()));
      if (key.failed()) return Failed{};
      members[i].key = *key;
    }
    set_variant(&members[i].value, Variant::Tag::Decimal, i, 0);
  }
  return members;
}

Frames flatten_captured(Workspace& workspace, const PathNode& element, Frames captured,
                        std::span<Member> members) {
  const size_t width = element.frame_width;
  const std::span<const Member> sorted = sort_members(members);
  auto* frames = workspace.arena.allocate<Variant>(sorted.size() * width);
  for (size_t row = 0; row < sorted.size(); ++row) {
    Variant* frame = frames + row * width;
    std::copy_n(captured.slots + sorted[row].value.word * width, width, frame);
    set_span(frame + element.key_slot, Variant::Tag::String, sorted[row].key.begin(), sorted[row].key.end());
    if (element.ordinal_slot != 0) frame[element.ordinal_slot] = Variant::integer(row + 1);
  }
  return {frames, sorted.size()};
}

// A member's value, as the elements that the reader captured if it is an array.
Variant value_in(const PathNode& member, const Variant* frame, const FrameBuffer* buffers) {
  const Variant elements = frame[member.frames_slot];
  if (elements.is_missing() || frame[0].tag != Variant::Tag::JsonArray || member.each->frame_width != 1)
    return frame[0];
  return Variant::array({buffers[member.each->number].slots + elements.word, elements.size});
}

}  // namespace

Result<Frames> expand_captured(Workspace& workspace, const Expansion& expansion, Variant object,
                               Frames captured, const FrameBuffer* buffers) {
  const PathNode& node = *expansion.captured;
  const Result<std::span<Member>> members = numbered_keys(workspace, node, captured);
  if (members.failed()) return expand(workspace, expansion, object, {});  // It may not need the keys.
  if (expansion.kind == Expansion::Kind::Flatten)
    return flatten_captured(workspace, node, captured, *members);

  for (Member& member : *members) {
    member.value = value_in(node, captured.slots + member.value.word * node.frame_width, buffers);
  }
  const Result<Explosion> explosion =
      explode_members(workspace, object, distinct_in_order(workspace, *members));
  if (explosion.failed()) return Failed{};
  return Expander(workspace, expansion).frames_of(*explosion, object);
}

Result<Frames> expand(Workspace& workspace, const Expansion& expansion, Variant input, Text path) {
  Expander expander(workspace, expansion);
  if (expansion.kind == Expansion::Kind::Flatten) {
    if (!expander.flatten_path(input, path)) return Failed{};
    return expander.frames();
  }
  if (expansion.kind == Expansion::Kind::Elements) return expander.frames_of(elements_once(workspace, input));
  const Result<Explosion> explosion = explode_array(workspace, input, expansion.keys, expansion.recursive);
  if (explosion.failed()) return Failed{};
  return expander.frames_of(*explosion, input);
}

}  // namespace penstock::runtime
