#include "runtime/builtins/semistructured/span_text.h"

#include <algorithm>

#include "runtime/builtins/semistructured/json_text.h"
#include "runtime/json/containers.h"
#include "runtime/json/reader.h"

namespace penstock::runtime {
namespace {

using Tag = Variant::Tag;

[[gnu::always_inline]] inline bool prints_as_written(Variant value) {
  if (value.tag != Tag::JsonNumber) return value.tag == Tag::String || value.tag < Tag::JsonNumber;
  return value.detail != 0 ? value.bytes().back() != '0' : value.bytes() != "-0";
}

// May overwrite a block more.
[[gnu::always_inline]] inline char* copy_padded(char* to, const char* from, size_t size) {
  if (size <= Block::kSize) {
    std::memmove(to, from, Block::kSize);
  } else {
    std::memmove(to, from, size);
  }
  return to + size;
}

}  // namespace

// Text that is right as it stands is passed over, and copied in one run when something has to change.
class SpanCorrector {
 public:
  SpanCorrector(Call& call, TextBuilder& out, Variant span)
      : call_(call),
        out_(out),
        reader_(call.workspace().json_reader()),
        at_(span.pointer<char>()),
        copied_(at_) {}

  bool container();

  [[gnu::always_inline]] bool array_or_object() {
    ++depth_;
    const bool succeeded = *at_ == '[' ? array() : object();
    --depth_;
    return succeeded;
  }

  [[gnu::always_inline]] void catch_up() {
    const size_t end = position();
    copy_padded(out_.extend(at_ - copied_ + Block::kSize), copied_, at_ - copied_);
    out_.truncate(end);
    copied_ = at_;
  }

 private:
  // Sorting an object moves all that is inside it, so what lies deeper is left to the tree.
  static constexpr int kDeepest = 16;

  // Where the next byte will be in the output.
  size_t position() const { return out_.size() + (at_ - copied_); }

  [[gnu::always_inline]] void drop_space() {
    if (*at_ > ' ') return;
    catch_up();
    copied_ = at_ = reader_.skip_space(at_);
  }

  // Steps over the next bracket, comma or colon. False if that, or what follows it, ends the container.
  [[gnu::always_inline]] bool advance(char closer) {
    drop_space();
    if (*at_++ == closer) return false;
    drop_space();
    if (*at_ != closer) return true;
    ++at_;
    return false;
  }

  [[gnu::always_inline]] bool leaf(Variant& value) {
    const char* end = scan_scalar(at_, &value);
    if (end == nullptr) end = reader_.read_value(at_, &value);
    if (!prints_as_written(value)) return rewrite(value, end);
    at_ = end;
    return true;
  }

  // Leaves `value` decoded.
  [[gnu::noinline]] bool rewrite(Variant& value, const char* end) {
    catch_up();
    copied_ = at_ = end;
    return append_decoded_json(call_, out_, value);
  }

  [[gnu::always_inline]] bool value() {
    if ((*at_ == '[' || *at_ == '{') && depth_ < kDeepest) return container();
    Variant unused;
    return leaf(unused);
  }

  [[gnu::always_inline]] bool array() {
    while (advance(']')) {
      if (!value()) return false;
    }
    return true;
  }

  // In place of its value, each Member here holds the offset and the size of its whole text in the output.
  [[gnu::always_inline]] bool object() {
    const size_t first = position() + 1;
    ArenaVector<Member> members(call_.arena());
    while (advance('}')) {
      const size_t start = position();
      Variant key;
      if (!leaf(key)) return false;
      advance('}');
      if (!value()) return false;
      Member& member = *members.extend(1);
      member.key = key.bytes();
      set_variant(&member.value, Tag::Missing, start, position() - start);
    }
    const std::span<Member> sorted = members.items().first(make_object(members.items()).size);
    const auto offset = [](const Member& member) { return member.value.word; };
    if (sorted.size() < members.size() || !std::ranges::is_sorted(sorted, {}, offset))
      rearrange(first, sorted);
    return true;
  }

  // Puts the members in order after the end of the output, and then moves them over the old ones.
  [[gnu::always_inline]] void rearrange(size_t first, std::span<const Member> members) {
    catch_up();
    char* const spare = out_.extend(out_.size() - first + Block::kSize);
    char* const text = out_.items().data();
    char* end = spare;
    for (const Member& member : members) {
      end = copy_padded(end, text + member.value.word, member.value.size);
      *end++ = ',';
    }
    end[-1] = '}';
    out_.truncate(copy_padded(text + first, spare, end - spare) - text);
  }

  Call& call_;
  TextBuilder& out_;
  JsonReader& reader_;
  const char* at_;
  const char* copied_;  // The output stands for the span up to here.
  int depth_ = 0;
};

PENSTOCK_VECTORIZED bool correct_container(SpanCorrector& corrector) { return corrector.array_or_object(); }

bool SpanCorrector::container() { return correct_container(*this); }

bool append_corrected_span(Call& call, TextBuilder& out, Variant span) {
  // This is the one character that JSON allows as it is, and Snowflake escapes.
  if (span.bytes().contains('\x7f')) return append_decoded_json(call, out, span);
  SpanCorrector corrector(call, out, span);
  if (!corrector.container()) return false;
  corrector.catch_up();
  return true;
}

}  // namespace penstock::runtime
