// The validating JSON reader that generated code drives.
//
// There is no index and no tree. Values are scanned where they lie, and what lies between them is
// predicted: producers repeat their keys, so the text up to the next value is nearly always what
// followed this key last time, and one vector comparison both validates it and names the field.
// A prediction is only ever text that was once parsed in the same place, so results do not depend on it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/diagnostic.h"
#include "runtime/json/scan.h"

namespace penstock::runtime {

class PathTree;
struct Document;

// The text that leads to a member's value, such as `{"id":` or `, "name": `, or that ends an object.
struct alignas(64) Lead {
  static constexpr int32_t kSkip = 0;  // A member that the pipe does not read.
  static constexpr int32_t kEnd = -1;

  static constexpr uint64_t kNeverMatches = UINT64_MAX;

  [[gnu::always_inline]] bool matches(const char* at) const {
    return (mask & ~uint64_t{Block(at).equal_to(Block(text))}) == 0;
  }

  // A lead that is longer goes on in the memory after this struct. It never matches above, and is
  // left to JsonReader::find_lead.
  char text[Block::kSize];
  uint64_t mask;  // A bit for each byte of the text.
  uint32_t length;
  int32_t field;  // The member's PathNode::field(), or one of the above. Outside the tree, a hash of its key.
  Lead* next;     // What came after this member last time.
  uint32_t place;
  uint32_t value_size;  // Of its value, as long as that is always the same; otherwise 0.
};

// The bytes at which a lead seems to end, without parsing: a closing brace, a colon, or a space after one.
// The first of them never lies beyond a valid lead.
[[gnu::always_inline]] inline uint32_t lead_ends(const Block& block) {
  const uint32_t colons = block.equal_to(':');
  const uint32_t spaced = colons << 1 & block.equal_to(' ');
  return block.equal_to('}') | (colons ^ spaced >> 1) | spaced;
}

[[gnu::always_inline]] inline uint32_t guess_length(const char* at) {
  return std::countr_zero(lead_ends(Block(at))) + 1;
}

// What is between the quotes of a member's lead.
[[gnu::always_inline]] inline Text key_in_lead(Text lead) {
  const char* begin = lead.begin() + 1;
  const char* end = lead.end() - 2;
  while (*begin++ != '"') continue;
  while (*end != '"') --end;
  return {begin, end};
}

// Where a lead stands: in which object of the path tree, and whether first or after a member.
constexpr uint32_t place_of(uint32_t object, bool after_member) {
  return object << 1 | (after_member ? 1 : 0);
}

class JsonReader {
 public:
  explicit JsonReader(const PathTree* paths);
  JsonReader(const JsonReader&) = delete;
  JsonReader& operator=(const JsonReader&) = delete;

  void set_multiline(bool multiline);

  // No walk may be under way.
  void begin_record() {
    if (--records_until_review_ == 0) [[unlikely]] {
      review();
    }
  }

  // Returns `end`, the end of the value that `lead` led to. Finding it takes some twenty cycles, and
  // the next member has to wait. If the size is the usual one, the processor need not: the result is
  // then computed from that size, and the comparison is a branch that it predicts.
  [[gnu::always_inline]] const char* settle(Lead* lead, const char* begin, const char* end) const {
    if (end == begin + lead->value_size) return begin + static_cast<volatile uint32_t&>(lead->value_size);
    lead->value_size = (end - begin) & learning_mask_;
    return end;
  }

  [[gnu::always_inline]] bool is_space(char c) const {
    return static_cast<uint8_t>(c) <= ' ' && (spaces_ >> c & 1) != 0;
  }

  [[gnu::always_inline]] const char* skip_space(const char* at) const {
    while (is_space(*at)) ++at;
    return at;
  }

  // When `*prediction` did not match: the first lead in the index, if it matches, and otherwise null.
  // Where keys come in any order, most are found so. `length` is from guess_length(), and the walk
  // can go on from there while this is still being checked.
  [[gnu::always_inline]] Lead* guess_lead(const char* at, uint32_t length, uint32_t place,
                                          Lead** prediction) {
    Lead* lead = &leads_[index_[home_in_index(at, length, place)]];
    const bool is_right =
        lead->place == place && lead->mask == (uint64_t{1} << length) - 1 && lead->matches(at);
    return is_right ? predict(prediction, lead) : nullptr;
  }

  // These return null if the text is invalid.

  // The lead at `at`, when it was neither predicted nor guessed. It becomes the prediction.
  Lead* find_lead(const char* at, uint32_t place, Lead** prediction);

  // Validates any value, after any white space, and returns the byte after it. `owner` tells apart
  // the predictions for objects inside it; `depth` counts the containers around it.
  const char* read_value(const char* at, Lead* owner, uint32_t depth, Variant* out);
  const char* read_value(const char* at, Variant* out) { return read_value(at, &root_, 0, out); }

  // The same, taking notes; see runtime/json/document.h. The reader must have no paths.
  const char* read_document(const char* at, Document& document);

  // Records that `expected` should have been at `at`.
  [[gnu::cold]] std::nullptr_t fail(const char* at, const char* expected);

  const char* invalid_at() const { return invalid_at_; }
  base::Diagnostic describe_failure() const;

  // For each object of the path tree, how it began last time.
  Lead** openers() { return openers_.data(); }
  Lead* root() { return &root_; }

 private:
  friend struct Validator;
  friend struct LeadFinder;

  static constexpr uint32_t kMaxLeads = 4096;
  static constexpr uint32_t kMostLeadSlots = 4;  // For one long lead.
  static constexpr uint32_t kRecordsPerReview = 256;
  static constexpr uint32_t kIndexBits = 14;
  static constexpr uint32_t kKeyStamps = 4096;
  static constexpr uint32_t kUnreadObjects = 1U << 30;  // Objects from this number on are not in the tree.

  enum class Problem : uint8_t { Unexpected, BadUtf8, TooDeep };

  // The first and last eight bytes tell nearly all keys apart.
  [[gnu::always_inline]] static uint64_t home_in_index(const char* at, uint32_t length, uint32_t place) {
    const uint32_t word_length = std::min(length, 8U);
    const uint64_t head = load_unaligned<uint64_t>(at) << (64 - 8 * word_length);
    const uint64_t tail = load_unaligned<uint64_t>(at + length - word_length) << (64 - 8 * word_length);
    return ((head + place) * 0x9e3779b97f4a7c15 + std::rotr(tail, 8) * 0xc2b2ae3d27d4eb4f) >>
           (64 - kIndexBits);
  }

  // The stand-in serves every object, so what follows it in one says nothing about another.
  [[gnu::always_inline]] Lead* predict(Lead** prediction, Lead* lead) {
    ++misses_;
    if (prediction != &unkept_.next) *prediction = is_predicting_ ? lead : &root_;
    return lead;
  }

  // Keys that never come again, such as ids, would crowd out the rest. So once there are many, only the
  // record that is under review adds more.
  bool is_learning() const { return lead_count_ < kMaxLeads / 2 || learning_mask_ != 0; }

  void review();
  void forget();
  Lead* learn_lead(const char* at, uint32_t place, uint16_t* index_slot, Lead** prediction);
  const char* parse_lead(const char* at, uint32_t place, int32_t& field);
  [[gnu::cold]] std::nullptr_t fail(const char* at, Problem problem);

  uint64_t spaces_ = 0;  // Bit c is set if the character c is white space.
  std::vector<Lead*> openers_;
  const PathTree* paths_;
  std::unique_ptr<Lead[]> leads_;
  std::unique_ptr<Lead*[]> unread_openers_;  // The same as openers_, by the address of the owner.
  std::unique_ptr<uint16_t[]> index_;        // A hash table of positions in leads_; 0 is empty.
  uint32_t lead_count_ = 0;
  Lead root_{};    // Owns a value that is no member. It never matches, so it also means "no prediction".
  Lead unkept_{};  // Stands in for a lead that is too long to keep, or for which there is no room.

  // For one record in a while, the reader gives every prediction another chance.
  uint32_t records_until_review_ = 1;
  uint32_t learning_mask_ = 0;  // All ones for that record.
  uint64_t misses_ = 0;
  bool is_predicting_ = true;

  std::unique_ptr<uint64_t[]>
      key_stamps_;  // For each hash of a key, the last object of a Document to have it.
  uint64_t objects_begun_ = 0;

  const char* invalid_at_ = nullptr;
  const char* expected_ = nullptr;
  Problem problem_ = Problem::Unexpected;
};

}  // namespace penstock::runtime
