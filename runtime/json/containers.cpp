#include "runtime/json/containers.h"

#include <algorithm>
#include <bit>

#include "base/catalogue/records.h"
#include "runtime/json/document.h"
#include "runtime/json/member_order.h"
#include "runtime/json/reader.h"
#include "runtime/json/unescape.h"

namespace penstock::runtime {

// What has been split so far in this record, by the address of the span. It lives in the arena.
class JsonIndex {
 public:
  struct Entry {
    uint64_t address = 0;
    const void* items = nullptr;  // Null until the span is split.
    uint32_t count = 0;
    const char* lone_surrogate = nullptr;  // In a key that was left out.
  };

  static JsonIndex& of(Workspace& workspace) {
    if (workspace.json_index == nullptr)
      workspace.json_index = new (workspace.arena.allocate<JsonIndex>(1)) JsonIndex;
    return *workspace.json_index;
  }

  static Entry& entry_for(Workspace& workspace, Variant span) {
    JsonIndex& index = of(workspace);
    if (index.used_ * 2 >= index.entries_.size()) index.grow(workspace.arena);
    Entry& entry = index.slot_for(span.word);
    if (entry.address == 0) ++index.used_;
    entry.address = span.word;
    return entry;
  }

  // The object that parse_json gave last, whose members are usually wanted next.
  uint64_t parsed_address = 0;
  std::span<const Member> parsed_members;

 private:
  Entry& slot_for(uint64_t address) {
    size_t slot = address * 0x9e3779b97f4a7c15 >> (64 - std::countr_zero(entries_.size()));
    while (entries_[slot].address != 0 && entries_[slot].address != address)
      slot = (slot + 1) & (entries_.size() - 1);
    return entries_[slot];
  }

  void grow(Arena& arena) {
    const std::span<Entry> old = entries_;
    const size_t size = std::max<size_t>(8, old.size() * 4);
    entries_ = {arena.allocate<Entry>(size), size};
    std::ranges::fill(entries_, Entry{});
    for (const Entry& entry : old) {
      if (entry.address != 0) slot_for(entry.address) = entry;
    }
  }

  std::span<Entry> entries_;
  size_t used_ = 0;
};

namespace {

using Tag = Variant::Tag;

// Below this size, scanning a span again costs less than looking it up.
constexpr uint32_t kWorthIndexing = 128;
constexpr size_t kUsualItems = 12;
constexpr size_t kFewMembers = 16;

// A short array with no string or container in it. It has been validated, so only its end is sought.
[[gnu::always_inline]] inline const char* scan_plain_array(const char* at, Variant* out) {
  if (*at != '[') return nullptr;
  const char* end = at + 2 + std::countr_zero(Block(at + 1).any_of('"', '[', ']', '{'));
  if (end[-1] != ']') return nullptr;
  set_span(out, Tag::JsonArray, at, end);
  return end;
}

// The values of a validated container; an object's keys and values alternate.
class Items {
 public:
  Items(Workspace& workspace, Variant span)
      : reader_(workspace.json_reader()),
        at_(reader_.skip_space(span.pointer<char>() + 1)),
        end_(span.pointer<char>() + span.size - 1) {}

  bool done() const { return at_ >= end_; }

  [[gnu::always_inline]] void read(Variant* out) {
    const char* after = scan_scalar(at_, out);
    if (after == nullptr) after = scan_plain_array(at_, out);
    if (after == nullptr) after = reader_.read_value(at_, out);
    after = reader_.skip_space(after);
    at_ = after == end_ ? end_ : reader_.skip_space(after + 1);
  }

  [[gnu::always_inline]] Variant next() {
    Variant value;
    read(&value);
    return value;
  }

 private:
  JsonReader& reader_;
  const char* at_;
  const char* end_;
};

struct Decoded {
  Text text;
  const char* lone_surrogate = nullptr;
};

[[gnu::always_inline]] inline Decoded decode(Arena& arena, Variant string) {
  if (string.tag == Tag::String) return {string.bytes()};
  char* out = arena.allocate(string.size);  // What is overwritten beyond it is not yet allocated.
  const Unescaped result = unescape(string.bytes(), out);
  return {{out, result.size}, result.lone_surrogate};
}

Failed fail_on_surrogate(Workspace& workspace, const char* escape) {
  if (!workspace.quiet)
    workspace.fault = base::diagnose<base::kLoneSurrogate>({}, std::string_view(escape, 6));
  return {};
}

}  // namespace

// Every member in the order of the document, duplicates too, but for those whose keys are not text.
PENSTOCK_VECTORIZED std::span<Member> split_object(Workspace& workspace, Variant object,
                                                   const char*& lone_surrogate) {
  ArenaVector<Member> members(workspace.arena, kUsualItems);
  for (Items items(workspace, object); !items.done();) {
    const Decoded key = decode(workspace.arena, items.next());
    Member* member = members.extend(1);
    member->key = key.text;
    items.read(&member->value);
    if (key.lone_surrogate == nullptr) continue;
    lone_surrogate = key.lone_surrogate;
    members.truncate(members.size() - 1);
  }
  return members.items();
}

PENSTOCK_VECTORIZED std::span<Variant> split_array(Workspace& workspace, Variant array) {
  ArenaVector<Variant> elements(workspace.arena, kUsualItems);
  for (Items items(workspace, array); !items.done();) items.read(elements.extend(1));
  return elements.items();
}

namespace {

// Each split takes scratch memory until the record ends, so a record that makes many must remember them.
bool is_cheap_to_split(const Workspace& workspace, Variant span) {
  constexpr size_t kLittleScratch = size_t{1} << 20;
  return span.size < kWorthIndexing && workspace.arena.bytes_held() < kLittleScratch;
}

std::span<const Member> built_members(Variant object) { return {object.pointer<Member>(), object.size}; }

std::span<const Member> sorted_members(Workspace& workspace, Variant object, const char*& lone_surrogate) {
  if (object.tag != Tag::JsonObject)
    return object.is_object() ? built_members(object) : std::span<const Member>();
  if (is_cheap_to_split(workspace, object))
    return sort_members(split_object(workspace, object, lone_surrogate));
  JsonIndex::Entry& entry = JsonIndex::entry_for(workspace, object);
  if (entry.items == nullptr) {
    const Variant built = make_object(split_object(workspace, object, entry.lone_surrogate));
    entry.items = built.pointer<Member>();
    entry.count = built.size;
  }
  lone_surrogate = entry.lone_surrogate;
  return {static_cast<const Member*>(entry.items), entry.count};
}

template <class Matches>
Variant last_member(Workspace& workspace, Variant object, Matches matches) {
  Variant found;
  if (object.tag == Tag::JsonObject) {
    for (Items items(workspace, object); !items.done();) {
      const Decoded key = decode(workspace.arena, items.next());
      const Variant value = items.next();
      if (key.lone_surrogate == nullptr && matches(key.text)) found = value;
    }
  } else if (object.tag == Tag::Object) {
    for (const Member& member : built_members(object)) {
      if (matches(member.key)) found = member.value;
    }
  }
  return found;
}

}  // namespace

std::span<const Variant> elements_once(Workspace& workspace, Variant array) {
  return array.tag == Tag::JsonArray && is_cheap_to_split(workspace, array) ? split_array(workspace, array)
                                                                            : elements_of(workspace, array);
}

std::span<const Variant> elements_of(Workspace& workspace, Variant array) {
  if (array.tag == Tag::Array) return {array.pointer<Variant>(), array.size};
  if (array.tag != Tag::JsonArray) return {};
  JsonIndex::Entry& entry = JsonIndex::entry_for(workspace, array);
  if (entry.items == nullptr) {
    const std::span<const Variant> elements = split_array(workspace, array);
    entry.items = elements.data();
    entry.count = elements.size();
  }
  return {static_cast<const Variant*>(entry.items), entry.count};
}

Result<std::span<const Member>> members_of(Workspace& workspace, Variant object) {
  const char* lone_surrogate = nullptr;
  const std::span<const Member> members = sorted_members(workspace, object, lone_surrogate);
  if (lone_surrogate != nullptr) return fail_on_surrogate(workspace, lone_surrogate);
  return members;
}

Result<std::span<const Member>> members_in_order(Workspace& workspace, Variant object) {
  if (object.tag != Tag::JsonObject) return members_of(workspace, object);
  const char* lone_surrogate = nullptr;
  const std::span<Member> all = split_object(workspace, object, lone_surrogate);
  if (lone_surrogate != nullptr) return fail_on_surrogate(workspace, lone_surrogate);
  return distinct_in_order(workspace, all);
}

std::span<const Member> distinct_in_order(Workspace& workspace, std::span<const Member> all) {
  if (!may_repeat_keys(all)) return all;
  ArenaVector<Member> copy(workspace.arena, all.size());
  copy.append(all);
  const std::span<const Member> distinct = built_members(make_object(copy.items()));
  if (all.size() == distinct.size()) return all;
  ArenaVector<Member> members(workspace.arena, distinct.size());
  bool* taken = workspace.arena.allocate<bool>(distinct.size());
  std::fill_n(taken, distinct.size(), false);
  for (const Member& member : all) {
    const auto last = std::ranges::lower_bound(distinct, member.key, {}, &Member::key);
    if (!std::exchange(taken[last - distinct.begin()], true)) members.push_back(*last);
  }
  return members.items();
}

Variant member_of(Workspace& workspace, Variant object, std::string_view key) {
  const auto is_key = [key](Text other) {
    return other.size() == key.size() && (key.empty() || (other[0] == key[0] && other == key));
  };
  const JsonIndex* index = workspace.json_index;
  if (object.tag == Tag::JsonObject && index != nullptr && index->parsed_address == object.word) {
    const auto found = std::ranges::find_if(index->parsed_members, is_key, &Member::key);
    return found != index->parsed_members.end() ? found->value : Variant();
  }
  if (object.size < (object.tag == Tag::JsonObject ? kWorthIndexing : kFewMembers)) {
    return last_member(workspace, object, is_key);
  }
  const char* unused = nullptr;
  const std::span<const Member> members = sorted_members(workspace, object, unused);
  const auto found = std::ranges::lower_bound(members, key, {}, &Member::key);
  return found != members.end() && found->key == key ? found->value : Variant();
}

Variant member_ignoring_case(Workspace& workspace, Variant object, std::string_view key) {
  return last_member(workspace, object, [key](Text other) { return base::equal_ignoring_case(other, key); });
}

Variant element_of(Workspace& workspace, Variant array, int64_t index) {
  const std::span<const Variant> elements = elements_of(workspace, array);
  return static_cast<uint64_t>(index) < elements.size() ? elements[index] : Variant();
}

Variant make_object(std::span<Member> members) {
  return Variant::spanning(Tag::Object, members.data(), sort_members(members).size());
}

Result<Text> text_of(Workspace& workspace, Variant string) {
  const Decoded decoded = decode(workspace.arena, string);
  if (decoded.lone_surrogate != nullptr) return fail_on_surrogate(workspace, decoded.lone_surrogate);
  return decoded.text;
}

Result<Variant> parse_json(Workspace& workspace, Text text, bool* doubts_keys) {
  // The reader needs a NUL to stop at, and `text` may be part of something longer.
  char* copy = workspace.arena.allocate(text.size() + 1);
  *std::ranges::copy(text, copy).out = '\0';
  JsonReader& reader = workspace.json_reader();
  Document document(workspace.arena);
  const char* end = reader.read_document(copy, document);
  if (end != nullptr && reader.skip_space(end) != copy + text.size()) {
    end = reader.fail(reader.skip_space(end), "nothing after the value");
  }
  if (end == nullptr) {
    if (!workspace.quiet) workspace.fault = reader.describe_failure();
    return Failed{};
  }
  if (document.lists_all_members()) {
    JsonIndex& index = JsonIndex::of(workspace);
    index.parsed_address = document.value.word;
    index.parsed_members = document.members.items();
  }
  if (doubts_keys != nullptr) *doubts_keys = document.doubts_keys;
  return document.value;
}

}  // namespace penstock::runtime
