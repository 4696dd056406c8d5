#include "runtime/builtins/semistructured/span_text.h"

#include <utility>

#include "runtime/builtins/semistructured/json_text.h"
#include "runtime/builtins/strings/padded_copy.h"
#include "runtime/json/member_order.h"
#include "runtime/json/reader.h"

namespace penstock::runtime {
namespace {

using Tag = Variant::Tag;

[[gnu::always_inline]] inline bool prints_as_written(Variant value) {
  if (value.tag != Tag::JsonNumber) return value.tag == Tag::String || value.tag < Tag::JsonNumber;
  return value.detail != 0 ? value.bytes().back() != '0' : value.bytes() != "-0";
}

}  // namespace

// Text that is right as it stands is passed over, and copied in one run when something has to change.
// The functions that take `at` move it past what they read, and give false after a fault.
class SpanCorrector {
 public:
  SpanCorrector(Call& call, TextBuilder& out, const char* start)
      : call_(call), out_(out), reader_(call.workspace().json_reader()), copied_(start) {}

  // The byte after the container, or null after a fault.
  const char* container(const char* at, int depth);

  [[gnu::always_inline]] bool array_or_object(const char*& at, int depth) {
    return *at == '[' ? array(at, depth) : object(at, depth);
  }

  [[gnu::always_inline]] void catch_up(const char* at) {
    const size_t end = position_of(at);
    copy_padded(out_.extend(at - copied_ + Block::kSize), {copied_, at});
    out_.truncate(end);
    copied_ = at;
  }

 private:
  // Sorting an object moves all that is inside it, so what lies deeper is left to the tree.
  static constexpr int kDeepest = 16;

  size_t position_of(const char* at) const { return out_.size() + (at - copied_); }

  [[gnu::always_inline]] void drop_space(const char*& at) {
    if (*at > ' ') return;
    catch_up(at);
    copied_ = at = reader_.skip_space(at);
  }

  // Steps over the next bracket or comma. False if that, or what follows it, ends the container.
  [[gnu::always_inline]] bool advance(const char*& at, char closer) {
    drop_space(at);
    if (*at++ == closer) return false;
    drop_space(at);
    if (*at != closer) return true;
    ++at;
    return false;
  }

  // Gives the decoded text of a string in `text`.
  [[gnu::always_inline]] bool leaf(const char*& at, Text& text) {
    Variant value;
    if (const char* end = scan_scalar(at, &value); end != nullptr && prints_as_written(value)) {
      if (value.tag == Tag::String) text = value.bytes();
      at = end;
      return true;
    }
    Variant other;
    at = unusual_leaf(at, other);
    if (other.tag == Tag::String) text = other.bytes();
    return at != nullptr;
  }

  [[gnu::noinline]] const char* unusual_leaf(const char* at, Variant& value) {
    const char* end = reader_.read_value(at, &value);
    if (prints_as_written(value)) return end;
    catch_up(at);
    copied_ = end;
    return append_decoded_json(call_, out_, value) ? end : nullptr;
  }

  [[gnu::always_inline]] bool value(const char*& at, int depth) {
    if (Text unused; (*at != '[' && *at != '{') || depth == kDeepest) return leaf(at, unused);
    at = container(at, depth + 1);
    return at != nullptr;
  }

  [[gnu::always_inline]] bool array(const char*& at, int depth) {
    while (advance(at, ']')) {
      if (!value(at, depth)) return false;
    }
    return true;
  }

  // In place of its value, each Member here holds the offset and the size of its whole text in the output.
  [[gnu::always_inline]] bool object(const char*& at, int depth) {
    const size_t first = position_of(at) + 1;
    ArenaVector<Member> members(call_.arena());
    bool is_in_order = true;  // As far as the first bytes of the keys can show.
    for (int initial = -1; advance(at, '}');) {
      const size_t start = position_of(at);
      Text key;
      if (!leaf(at, key)) return false;
      drop_space(at);
      drop_space(++at);
      if (!value(at, depth)) return false;
      const int previous = std::exchange(initial, key.empty() ? -1 : static_cast<uint8_t>(key[0]));
      is_in_order &= previous < initial;
      Member& member = *members.extend(1);
      member.key = key;
      set_variant(&member.value, Tag::Missing, start, position_of(at) - start);
    }
    if (is_in_order) return true;
    catch_up(at);
    rearrange(first, sort_members(members.items()));
    return true;
  }

  // Puts the members in order after the end of the output, and then moves them over the old ones.
  [[gnu::always_inline]] void rearrange(size_t first, std::span<const Member> members) {
    char* const spare = out_.extend(out_.size() - first + Block::kSize);
    char* const text = out_.items().data();
    char* end = spare;
    for (const Member& member : members) {
      end = copy_padded(end, {text + member.value.word, member.value.size});
      *end++ = ',';
    }
    end[-1] = '}';
    out_.truncate(copy_padded(text + first, {spare, end}) - text);
  }

  Call& call_;
  TextBuilder& out_;
  JsonReader& reader_;
  const char* copied_;  // The output stands for the span up to here.
};

PENSTOCK_VECTORIZED const char* correct_container(SpanCorrector& corrector, const char* at, int depth) {
  return corrector.array_or_object(at, depth) ? at : nullptr;
}

const char* SpanCorrector::container(const char* at, int depth) {
  return correct_container(*this, at, depth);
}

bool append_corrected_span(Call& call, TextBuilder& out, Variant span) {
  // This is the one character that JSON allows as it is, and Snowflake escapes.
  if (span.bytes().contains('\x7f')) return append_decoded_json(call, out, span);
  SpanCorrector corrector(call, out, span.pointer<char>());
  const char* end = corrector.container(span.pointer<char>(), 1);
  if (end != nullptr) corrector.catch_up(end);
  return end != nullptr;
}

}  // namespace penstock::runtime
