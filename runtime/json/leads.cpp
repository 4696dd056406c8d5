// How the reader learns, finds and forgets the text between values.
#include <algorithm>
#include <string>
#include <utility>

#include "runtime/json/path_tree.h"
#include "runtime/json/reader.h"
#include "runtime/json/unescape.h"

namespace penstock::runtime {
namespace {

constexpr uint32_t kMaxProbes = 8;

const char* rest_of(const Lead& lead) { return reinterpret_cast<const char*>(&lead + 1); }

// A block at a time, since the record may end at the first byte that differs.
[[gnu::always_inline]] inline bool matches_in_full(const Lead& lead, const char* at) {
  uint32_t same = Block(at).common_prefix(Block(lead.text));
  for (uint32_t done = Block::kSize; same == done && same < lead.length; done += Block::kSize) {
    same += Block(at + done).common_prefix(Block(rest_of(lead) + done - Block::kSize));
  }
  return same >= lead.length;
}

int32_t field_of(const PathNode& object, Variant key) {
  if (key.tag == Variant::Tag::String) return object.field_for(key.bytes());
  std::string plain(key.size + kPadding, '\0');
  const Unescaped result = unescape(key.bytes(), plain.data());
  return result.lone_surrogate != nullptr ? Lead::kSkip : object.field_for({plain.data(), result.size});
}

}  // namespace

JsonReader::JsonReader(const PathTree* paths)
    : openers_(paths != nullptr ? paths->size() : 0),
      paths_(paths),
      leads_(std::make_unique_for_overwrite<Lead[]>(kMaxLeads)),
      unread_openers_(std::make_unique_for_overwrite<Lead*[]>(kMaxLeads)),
      index_(std::make_unique_for_overwrite<uint16_t[]>(size_t{1} << kIndexBits)) {
  set_multiline(false);
}

void JsonReader::set_multiline(bool multiline) {
  const uint64_t spaces = 1ULL << ' ' | 1ULL << '\t' | 1ULL << '\r' | (multiline ? 1ULL << '\n' : 0);
  if (spaces == spaces_) return;
  spaces_ = spaces;
  forget();  // Leads with line breaks in them may no longer be valid.
}

// Where keys come in any order, a prediction that sometimes holds is worse than none: each time that
// it does, the processor has guessed the branch wrong.
void JsonReader::review() {
  constexpr uint64_t kMostMissesPerRecord = 5;
  if (learning_mask_ == 0) {
    if (lead_count_ + kMostLeadSlots > kMaxLeads) forget();
    learning_mask_ = UINT32_MAX;
    is_predicting_ = true;
    records_until_review_ = 1;
  } else {
    learning_mask_ = 0;
    is_predicting_ = std::exchange(misses_, 0) < kMostMissesPerRecord * kRecordsPerReview;
    records_until_review_ = kRecordsPerReview - 1;
  }
}

void JsonReader::forget() {
  root_ = {.mask = Lead::kNeverMatches, .length = UINT32_MAX, .next = &root_};
  leads_[0] = unkept_ = root_;
  std::ranges::fill(openers_, &root_);
  std::fill_n(index_.get(), size_t{1} << kIndexBits, 0);
  std::fill_n(unread_openers_.get(), kMaxLeads, &root_);
  lead_count_ = 1;
}

// What is compiled per CPU, and so cannot be the reader's own members.
struct LeadFinder {
  static constexpr uint32_t kLongestLead = Block::kSize + (JsonReader::kMostLeadSlots - 1) * sizeof(Lead);

  // As guess_length(), for long leads too.
  [[gnu::always_inline]] static uint32_t rough_length(const JsonReader& reader, const char* at) {
    const char terminator = reader.is_space('\n') ? '\0' : '\n';
    for (uint32_t done = 0; done < kLongestLead; done += Block::kSize) {
      const Block block(at + done);
      const uint32_t stops = lead_ends(block);
      if (stops != 0) [[likely]] {
        return done + std::countr_zero(stops) + 1;
      }
      if ((block.equal_to('\0') | block.equal_to(terminator)) != 0) break;
    }
    return 1;
  }

  [[gnu::always_inline]] static Lead* find(JsonReader& reader, const char* at, uint32_t place,
                                           Lead** prediction) {
    if (Lead* predicted = *prediction; predicted->length - Block::kSize - 1 < kLongestLead) [[unlikely]] {
      if (matches_in_full(*predicted, at)) return predicted;
    }
    const uint64_t home = JsonReader::home_in_index(at, rough_length(reader, at), place);
    for (uint32_t probe = 0; probe < kMaxProbes; ++probe) {
      uint16_t* slot = &reader.index_[(home + probe) % (1U << JsonReader::kIndexBits)];
      if (*slot == 0) return reader.learn_lead(at, place, slot, prediction);
      Lead* lead = &reader.leads_[*slot];
      if (lead->place != place || !matches_in_full(*lead, at)) continue;
      return reader.predict(prediction, lead);
    }
    return reader.learn_lead(at, place, nullptr, prediction);
  }
};

PENSTOCK_VECTORIZED Lead* find_any_lead(JsonReader& reader, const char* at, uint32_t place,
                                        Lead** prediction) {
  return LeadFinder::find(reader, at, place, prediction);
}

Lead* JsonReader::find_lead(const char* at, uint32_t place, Lead** prediction) {
  return find_any_lead(*this, at, place, prediction);
}

[[gnu::noinline]] Lead* JsonReader::learn_lead(const char* at, uint32_t place, uint16_t* index_slot,
                                               Lead** prediction) {
  int32_t field = Lead::kSkip;
  const char* end = parse_lead(at, place, field);
  if (end == nullptr) return nullptr;
  const auto length = static_cast<uint32_t>(end - at);
  if (index_slot == nullptr || !is_learning() || length > LeadFinder::kLongestLead ||
      lead_count_ + kMostLeadSlots > kMaxLeads) {
    unkept_.length = length;
    unkept_.field = field;
    return &unkept_;
  }
  Lead* lead = &leads_[lead_count_];
  const uint64_t mask = length <= Block::kSize ? (uint64_t{1} << length) - 1 : Lead::kNeverMatches;
  *lead = {.mask = mask, .length = length, .field = field, .next = &root_, .place = place};
  const uint32_t head = std::min(length, Block::kSize);
  std::memcpy(lead->text, at, head);
  std::memcpy(static_cast<void*>(lead + 1), at + head, length - head);
  *index_slot = lead_count_;
  lead_count_ += 1 + (length - head + sizeof(Lead) - 1) / sizeof(Lead);
  return predict(prediction, lead);
}

const char* JsonReader::parse_lead(const char* at, uint32_t place, int32_t& field) {
  const bool after_member = (place & 1) != 0;
  at = skip_space(after_member ? at : at + 1);
  if (*at == '}') {
    field = Lead::kEnd;
    return at + 1;
  }
  if (after_member) {
    if (*at != ',') return fail(at, "a comma or }");
    at = skip_space(at + 1);
  }
  if (*at != '"') return fail(at, "a key in double quotes");
  Variant key;
  const char* after_key = scan_string(at, &key);
  if (after_key == nullptr) after_key = read_value(at, &key);
  if (after_key == nullptr) return nullptr;
  at = skip_space(after_key);
  if (*at != ':') return fail(at, "a colon");
  if (const uint32_t object = place >> 1; object < kUnreadObjects) {
    field = field_of(paths_->node(object), key);
  } else if (key.tag == Variant::Tag::String) {  // With an escape, it stays kSkip.
    field = static_cast<int32_t>((std::hash<Text>()(key.bytes()) + object) % (kKeyStamps - 1) + 1);
  }
  return skip_space(at + 1);
}

}  // namespace penstock::runtime
