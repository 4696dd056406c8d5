// Reading any JSON value in full: what the pipe skips, and what the short paths decline.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/catalogue/records.h"
#include "runtime/json/document.h"
#include "runtime/json/reader.h"
#include "runtime/json/utf8.h"
#include "runtime/limits.h"

namespace penstock::runtime {
namespace {

using Tag = Variant::Tag;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Follows the escapes of a string from block to block. Where they fall is unpredictable, so this
// works on masks rather than visiting each.
class Escapes {
 public:
  [[gnu::always_inline]] void scan(const Block& block) {
    const uint64_t carried = escaped_ >> Block::kSize;
    const uint64_t backslashes = block.equal_to('\\') & ~carried;
    hex_digits_ >>= Block::kSize;
    // Which blocks have escapes is unpredictable too, but whether a string has any is less so.
    has_escapes_ |= backslashes != 0;
    if (!has_escapes_) return;

    // In a run of backslashes, every second byte is escaped. The addition clears the runs that start
    // at an odd position, which tells the two phases apart.
    constexpr uint64_t kEven = 0x5555555555555555;
    const uint64_t after_backslash = backslashes << 1 | carried;
    const uint64_t even_runs = (backslashes & ~kEven & ~after_backslash) + backslashes;
    escaped_ = (kEven ^ even_runs << 1) & after_backslash;

    unknown_ = escaped_ & ~block.any_of('"', '\\', '/', 'b', 'f', 'n', 'r', 't', 'u');
    const uint64_t unicode = escaped_ & block.equal_to('u');
    has_unicode_ |= unicode != 0;
    if (!has_unicode_) return;
    hex_digits_ |= unicode * 0b11110;
    not_hex_ = hex_digits_ & ~(block.digits() | block.between('a', 'f') | block.between('A', 'F'));
  }

  uint32_t escaped() const { return escaped_; }
  uint32_t unknown() const { return unknown_; }
  uint32_t not_hex() const { return not_hex_; }

 private:
  // The upper halves of these two reach into the next block.
  uint64_t escaped_ = 0;
  uint64_t hex_digits_ = 0;
  uint32_t unknown_ = 0;
  uint32_t not_hex_ = 0;
  bool has_escapes_ = false;
  bool has_unicode_ = false;
};

// The bytes of a block that break UTF-8. `owed` marks the continuation bytes that earlier blocks call for.
[[gnu::always_inline]] inline uint32_t utf8_flaws(const char* at, uint64_t& owed) {
  const Block block(at);
  const auto from = [&](char first) -> uint64_t { return block.non_ascii() & ~block.below(first); };
  owed = owed >> Block::kSize | from('\xc2') << 1 | from('\xe0') << 2 | from('\xf0') << 3;
  const uint32_t misplaced = block.below('\xc0') ^ owed;
  const uint32_t never_used = (from('\xc0') ^ from('\xc2')) | from('\xf5');

  // The second byte tells overlong forms, surrogates and what lies beyond Unicode.
  const uint32_t low_half = Block(at + 1).below('\xa0');
  const uint32_t low_quarter = Block(at + 1).below('\x90');
  return misplaced | never_used | (block.equal_to('\xe0') & low_half) | (block.equal_to('\xed') & ~low_half) |
         (block.equal_to('\xf0') & low_quarter) | (block.equal_to('\xf4') & ~low_quarter);
}

// is_valid_utf8() copies the end of the text to pad it, which costs a short string more than the check does.
[[gnu::always_inline]] inline bool is_utf8_up_to(const char* at, const char* quote) {
  if (quote - at > 4 * Block::kSize) return is_valid_utf8({at, quote});
  uint64_t owed = 0;
  for (; quote - at >= Block::kSize; at += Block::kSize) {
    if (utf8_flaws(at, owed) != 0) return false;
  }
  return std::countr_zero(utf8_flaws(at, owed)) > quote - at;
}

std::string describe_text(const char* at) {
  constexpr size_t kLongestWord = 20;
  const auto is_letter = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };
  if (is_letter(*at)) {
    return fmt::format("\"{}\"", std::string_view(at, std::find_if_not(at, at + kLongestWord, is_letter)));
  }
  const char c = at[0] == '\r' && at[1] == '\n' ? '\n' : *at;
  if (c == '\n') return "the end of the line";
  if (c == '\0') return "the end of the text";
  if (c < ' ' || c == 0x7f) return fmt::format("the byte 0x{:02X}", static_cast<uint8_t>(c));
  return c == '"' ? "a double quote" : fmt::format("\"{}\"", c);
}

}  // namespace

// Passed in place of a Document, so that skipping part of a record pays nothing for those.
struct NoNotes {};

// The functions that are compiled per CPU, which cannot be the reader's own members.
struct Validator {
  [[gnu::always_inline]] static const char* string(JsonReader& reader, const char* at, Variant* out);
  static const char* odd_number(JsonReader& reader, const char* at, Variant* out);
  [[gnu::always_inline]] static const char* object(JsonReader& reader, const char* at, Lead* owner,
                                                   uint32_t depth, auto notes);
  [[gnu::always_inline]] static const char* unknown_members(JsonReader& reader, const char* at,
                                                            uint32_t place, uint32_t depth);
  [[gnu::always_inline]] static const char* array(JsonReader& reader, const char* at, Lead* owner,
                                                  uint32_t depth, auto notes);
  [[gnu::always_inline]] static const char* value(JsonReader& reader, const char* at, Lead* owner,
                                                  uint32_t depth, Variant* out, auto notes);
  [[gnu::always_inline]] static const char* skip(JsonReader& reader, const char* at, Lead* owner,
                                                 uint32_t depth, auto notes);
  [[gnu::always_inline]] static const char* member(JsonReader& reader, const char* at, Lead* lead,
                                                   uint32_t depth, uint64_t object, Document* document);
};

inline const char* Validator::string(JsonReader& reader, const char* at, Variant* out) {
  const char* begin = ++at;
  Escapes escapes;
  uint32_t escaped = 0;
  uint32_t non_ascii = 0;
  uint32_t stops = 0;
  uint32_t flaws = 0;
  for (;; at += Block::kSize) {
    const Block block(at);
    escapes.scan(block);
    flaws = escapes.unknown() | escapes.not_hex() | (block.below(' ') & ~block.non_ascii());
    stops = flaws | (block.equal_to('"') & ~escapes.escaped());
    const uint32_t inside = (stops - 1) & ~stops;
    escaped |= escapes.escaped() & inside;
    non_ascii |= block.non_ascii() & inside;
    if (stops != 0) break;
  }
  at += std::countr_zero(stops);
  if (const uint32_t flaw = flaws & stops & -stops) [[unlikely]] {
    if ((flaw & escapes.not_hex()) != 0) return reader.fail(at, "four hex digits after \\u");
    return reader.fail(at, (flaw & escapes.unknown()) != 0 ? "a valid escape" : "a closing double quote");
  }
  if (non_ascii != 0 && !is_utf8_up_to(begin, at)) {
    return reader.fail(begin, JsonReader::Problem::BadUtf8);
  }
  set_span(out, escaped != 0 ? Tag::EscapedString : Tag::String, begin, at);
  return at + 1;
}

const char* Validator::odd_number(JsonReader& reader, const char* at, Variant* out) {
  const char* begin = at;
  const auto skip_digits = [&at] {
    const char* first = at;
    uint32_t count = 0;
    do {
      count = std::countr_one(Block(at).digits());
      at += count;
    } while (count == Block::kSize);
    return at != first;
  };
  if (*at == '-') ++at;
  if (*at == '0' && is_digit(at[1])) return reader.fail(at + 1, "no digit after a leading zero");
  if (!skip_digits()) return reader.fail(at, at == begin ? "a value" : "a digit");
  if (*at == '.') {
    ++at;
    if (!skip_digits()) return reader.fail(at, "a digit");
  }
  if ((*at | 0x20) == 'e') {
    at += at[1] == '+' || at[1] == '-' ? 2 : 1;
    if (!skip_digits()) return reader.fail(at, "a digit");
  }
  set_span(out, Tag::JsonOddNumber, begin, at);
  return at;
}

PENSTOCK_VECTORIZED const char* read_any(JsonReader& reader, const char* at, Lead* owner, uint32_t depth,
                                         Variant* out, NoNotes notes) {
  return Validator::value(reader, at, owner, depth, out, notes);
}

PENSTOCK_VECTORIZED const char* read_any(JsonReader& reader, const char* at, Lead* owner, uint32_t depth,
                                         Variant* out, Document* notes) {
  return Validator::value(reader, at, owner, depth, out, notes);
}

inline const char* Validator::skip(JsonReader& reader, const char* at, Lead* owner, uint32_t depth,
                                   auto notes) {
  Variant scalar;
  if (const char* end = scan_scalar(at, &scalar)) return end;
  Variant other;
  return read_any(reader, at, owner, depth, &other, notes);
}

// Objects are numbered as they begin, so a stamp as high as this one's number was made inside it.
inline const char* Validator::member(JsonReader& reader, const char* at, Lead* lead, uint32_t depth,
                                     uint64_t object, Document* document) {
  const bool was_stamped = std::exchange(reader.key_stamps_[lead->field], object) >= object;
  document->doubts_keys |= was_stamped | (lead->field == Lead::kSkip);
  if (depth > 1 || document->members.size() == Document::kMostMembers)
    return skip(reader, at, lead, depth, document);
  Member* listed = document->members.extend(1);
  listed->key = key_in_lead({at - lead->length, at});
  const char* end = scan_scalar(at, &listed->value);
  return end != nullptr ? end : read_any(reader, at, lead, depth, &listed->value, document);
}

inline const char* Validator::object(JsonReader& reader, const char* at, Lead* owner, uint32_t depth,
                                     auto notes) {
  constexpr bool kTakesNotes = std::is_same_v<decltype(notes), Document*>;
  const uint64_t serial = kTakesNotes ? ++reader.objects_begun_ : 0;
  // Numbering the object by its owner keeps apart the predictions of objects that share a key.
  const uint32_t position = reinterpret_cast<uintptr_t>(owner) / sizeof(Lead) % JsonReader::kMaxLeads;
  const uint32_t number = JsonReader::kUnreadObjects | position;
  Lead** prediction = &reader.unread_openers_[position];
  for (uint32_t place = place_of(number, false);; place = place_of(number, true)) {
    Lead* lead = *prediction;
    uint32_t length = lead->length;
    if (!lead->matches(at)) [[unlikely]] {
      if (*at == '}') return at + 1;
      length = guess_length(at);
      lead = reader.guess_lead(at, length, place, prediction);
      if (lead == nullptr) {
        if (!kTakesNotes && !reader.is_learning()) return unknown_members(reader, at, place, depth);
        lead = reader.find_lead(at, place, prediction);
        if (lead == nullptr) return nullptr;
        length = lead->length;
      }
    }
    at += length;
    if (lead->field == Lead::kEnd) return at;
    const char* end = nullptr;
    if constexpr (kTakesNotes) {
      end = member(reader, at, lead, depth, serial, notes);
    } else {
      end = skip(reader, at, lead, depth, notes);
    }
    if (end == nullptr) return nullptr;
    at = reader.settle(lead, at, end);
    prediction = &lead->next;
  }
}

// The rest of an object whose keys are not worth looking up.
inline const char* Validator::unknown_members(JsonReader& reader, const char* at, uint32_t place,
                                              uint32_t depth) {
  for (; *at != '}'; place |= 1) {
    Variant key;
    const bool is_usual = (place & 1) != 0 && *at == ',';
    const char* after_key = is_usual ? scan_string(at + 1 + (at[1] == ' '), &key) : nullptr;
    if (after_key != nullptr && *after_key == ':') {
      at = reader.skip_space(after_key + 1);
    } else {
      int32_t field = Lead::kSkip;
      at = reader.parse_lead(at, place, field);
      if (at == nullptr || field == Lead::kEnd) return at;
    }
    at = skip(reader, at, &reader.unkept_, depth, NoNotes());
    if (at == nullptr) return nullptr;
  }
  return at + 1;
}

inline const char* Validator::array(JsonReader& reader, const char* at, Lead* owner, uint32_t depth,
                                    auto notes) {
  at = reader.skip_space(at + 1);
  if (*at == ']') return at + 1;
  while (true) {
    at = *at == '{' && depth < kMaxJsonDepth ? object(reader, at, owner, depth + 1, notes)
                                             : skip(reader, at, owner, depth, notes);
    if (at == nullptr) return nullptr;
    at = reader.skip_space(at);
    if (*at == ']') return at + 1;
    if (*at != ',') return reader.fail(at, "a comma or ]");
    at = reader.skip_space(at + 1);
  }
}

inline const char* Validator::value(JsonReader& reader, const char* at, Lead* owner, uint32_t depth,
                                    Variant* out, auto notes) {
  at = reader.skip_space(at);
  if (*at == '"') return string(reader, at, out);
  if (*at == '{' || *at == '[') {
    if (depth >= kMaxJsonDepth) return reader.fail(at, JsonReader::Problem::TooDeep);
    const char* end =
        *at == '{' ? object(reader, at, owner, depth + 1, notes) : array(reader, at, owner, depth + 1, notes);
    if (end != nullptr) set_span(out, *at == '{' ? Tag::JsonObject : Tag::JsonArray, at, end);
    return end;
  }
  const char* end = *at <= '9' ? scan_number(at, out) : scan_literal(at, out);
  return end != nullptr ? end : odd_number(reader, at, out);
}

const char* JsonReader::read_value(const char* at, Lead* owner, uint32_t depth, Variant* out) {
  return read_any(*this, at, owner, depth, out, NoNotes());
}

const char* JsonReader::read_document(const char* at, Document& document) {
  if (!key_stamps_) key_stamps_ = std::make_unique<uint64_t[]>(kKeyStamps);
  return read_any(*this, at, &root_, 0, &document.value, &document);
}

std::nullptr_t JsonReader::fail(const char* at, const char* expected) {
  expected_ = expected;
  return fail(at, Problem::Unexpected);
}

std::nullptr_t JsonReader::fail(const char* at, Problem problem) {
  invalid_at_ = at;
  problem_ = problem;
  return nullptr;
}

base::Diagnostic JsonReader::describe_failure() const {
  if (problem_ == Problem::TooDeep) return base::diagnose<base::kJsonTooDeep>({}, kMaxJsonDepth);
  if (problem_ == Problem::BadUtf8)
    return base::diagnose<base::kInvalidJson>({}, "a string is not valid UTF-8");
  return base::diagnose<base::kInvalidJson>(
      {}, fmt::format("expected {}, found {}", expected_, describe_text(invalid_at_)));
}

}  // namespace penstock::runtime
