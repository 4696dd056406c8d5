// LIKE and ILIKE.
//
// The % signs cut a pattern into segments, each of a fixed number of characters. The first and last are
// tied to the ends of the text, and each other may as well take its first match, so nothing backtracks.
#include <vector>

#include "runtime/builtins/strings/find.h"
#include "runtime/builtins/strings/functions/groups.h"
#include "runtime/builtins/strings/unicode.h"

namespace penstock::runtime {
namespace {

constexpr char kAnyCharacter = '\xff';  // Stands for _, and is never in UTF-8.

struct Segment {
  size_t start = 0;  // In the bytes of all segments.
  size_t size = 0;
  size_t characters = 0;
  bool has_wildcard = false;
};

// How many bytes of `text` match `segment` from its start, or npos. `work` counts those compared.
size_t match_with_wildcards(Text text, std::string_view segment, size_t& work) {
  size_t at = 0;
  for (const char wanted : segment) {
    ++work;
    if (at == text.size() || (wanted != kAnyCharacter && wanted != text[at])) return Text::npos;
    at += wanted == kAnyCharacter ? character_size(text[at]) : 1;
  }
  return at;
}

template <bool ignore_case>
class LikePattern {
 public:
  bool prepare(Call& call, Text pattern, Text escape) {
    if (count_characters(escape) > 1)
      return unprepared(refuse_argument(call, "the escape", "one character", escape));
    bytes_.clear();
    segments_.assign(1, {});
    for (Text rest = pattern; !rest.empty(); rest.remove_prefix(character_size(rest[0]))) {
      if (!escape.empty() && rest.starts_with(escape)) {
        rest.remove_prefix(escape.size());
        if (rest.empty()) {
          return unprepared(refuse_argument(call, "the pattern", "complete after its last escape", pattern));
        }
        add_literal(call.arena(), first_character(rest));
      } else if (rest[0] == '%') {
        if (segments_.size() == 1 || segments_.back().size > 0) segments_.push_back({.start = bytes_.size()});
      } else if (rest[0] == '_') {
        add({&kAnyCharacter, 1});
        segments_.back().has_wildcard = true;
      } else {
        add_literal(call.arena(), first_character(rest));
      }
    }
    return true;
  }

  Result<bool> matches(Call& call, Text text) const {
    if (!take_first(text, segments_.front())) return false;
    if (segments_.size() == 1) return text.empty();
    if (!take_last(text, segments_.back())) return false;
    size_t work = 0;
    for (const Segment& segment : std::span(segments_).subspan(1, segments_.size() - 2)) {
      if (take_through(text, segment, work)) continue;
      if (work > kMaxComparisons) return call.fail<base::kTooManyComparisons>("LIKE", kMaxComparisons);
      return false;
    }
    return true;
  }

 private:
  void add(std::string_view character) {
    bytes_ += character;
    segments_.back().size += character.size();
    ++segments_.back().characters;
  }

  void add_literal(Arena& arena, Text character) {
    add(ignore_case ? fold_case(arena, character) : character);
  }

  std::string_view bytes_of(const Segment& segment) const {
    return {bytes_.data() + segment.start, segment.size};
  }

  // Each of these removes from the text what the segment matched.

  bool take_first(Text& text, const Segment& segment) const {
    size_t work = 0;
    size_t size = segment.size;
    if (segment.has_wildcard) {
      size = match_with_wildcards(text, bytes_of(segment), work);
    } else if (!text.starts_with(bytes_of(segment))) {
      return false;
    }
    if (size != Text::npos) text.remove_prefix(size);
    return size != Text::npos;
  }

  bool take_last(Text& text, const Segment& segment) const {
    if (text.size() < segment.size) return false;
    Text before = text;
    if (segment.has_wildcard) {
      for (size_t i = 0; i < segment.characters && !before.empty(); ++i)
        before.remove_suffix(last_character(before).size());
    } else {
      before.remove_suffix(segment.size);
    }
    Text last = text.substr(before.size());
    text = before;
    return take_first(last, segment);
  }

  bool take_through(Text& text, const Segment& segment, size_t& work) const {
    const std::string_view bytes = bytes_of(segment);
    const std::string_view plain_start =
        segment.has_wildcard ? bytes.substr(0, bytes.find(kAnyCharacter)) : bytes;
    while (work <= kMaxComparisons) {
      const size_t found = find_bytes(text, plain_start);
      if (found == Text::npos || text.size() - found < bytes.size()) return false;
      text.remove_prefix(found);
      const size_t size = segment.has_wildcard ? match_with_wildcards(text, bytes, work) : bytes.size();
      text.remove_prefix(size != Text::npos ? size : character_size(text[0]));
      if (size != Text::npos) return true;
    }
    return false;
  }

  std::string bytes_;
  std::vector<Segment> segments_;
};

template <bool ignore_case>
Result<bool> like(Call& call, Text text, Text pattern, Omittable<Text> escape) {
  const auto* prepared =
      prepared_from<LikePattern<ignore_case>>(call, pattern, escape.value_or(empty_text()));
  if (prepared == nullptr) return Failed{};
  return prepared->matches(call, ignore_case ? fold_case(call.arena(), text) : text);
}

}  // namespace

void register_like(Registry& registry) {
  std::vector<Builtin> like_overloads = overloads<like<false>>();
  like_overloads.back().short_path = "like_plain_text";  // The last has no escape.
  registry.add({"Patterns",
                "LIKE",
                {},
                "text LIKE pattern [ESCAPE escape]",
                "Whether the pattern matches the whole text, with `%` for any characters and `_` for any "
                "one. There is no "
                "escape unless one is given. `LIKE ANY (...)` and `LIKE ALL (...)` take a list of patterns.",
                "'50% off' LIKE '__!%%' ESCAPE '!'",
                "true"},
               std::move(like_overloads));
  registry.add({"Patterns",
                "ILIKE",
                {},
                "text ILIKE pattern [ESCAPE escape]",
                "LIKE, ignoring case.",
                "'Émile' ILIKE 'ém%'",
                "true"},
               overloads<like<true>>());
}

}  // namespace penstock::runtime
