// The REGEXP_ functions, on RE2 in its POSIX mode.
#include <re2/re2.h>

#include <ctime>
#include <map>

#include "runtime/builtins/strings/class_pattern.h"
#include "runtime/builtins/strings/functions/groups.h"

namespace penstock::runtime {
namespace {

struct Flags {
  bool ignore_case = false;
  bool multiline = false;
  bool dot_matches_newline = false;
  bool extract = false;
};

std::optional<Flags> parse_flags(Text letters) {
  Flags flags;
  for (const char letter : letters) {
    switch (letter) {
      case 'c': flags.ignore_case = false; break;
      case 'i': flags.ignore_case = true; break;
      case 'm': flags.multiline = true; break;
      case 's': flags.dot_matches_newline = true; break;
      case 'e': flags.extract = true; break;
      default: return std::nullopt;
    }
  }
  return flags;
}

RE2::Options options_for(const Flags& flags) {
  RE2::Options options(RE2::POSIX);
  options.set_log_errors(false);
  options.set_perl_classes(true);
  options.set_word_boundary(true);
  options.set_case_sensitive(!flags.ignore_case);
  options.set_one_line(!flags.multiline);
  options.set_dot_nl(flags.dot_matches_newline);
  return options;
}

class Regex {
 public:
  bool prepare(Call& call, Text pattern, Text letters) {
    const std::optional<Flags> flags = parse_flags(letters);
    if (!flags) return unprepared(refuse_argument(call, "the flags", "among c, i, m, s and e", letters));
    extract_ = flags->extract;
    key_.assign(letters).append(1, ':').append(pattern);
    auto known = compiled_.find(key_);
    if (known == compiled_.end()) {
      if (compiled_.size() == kRemembered) compiled_.clear();
      known = compiled_.try_emplace(key_, pattern, options_for(*flags)).first;
    }
    current_ = &known->second;
    if (compiled().ok()) return true;
    // What follows the colon repeats the pattern.
    const std::string_view reason = compiled().error();
    return unprepared(
        call.fail<base::kInvalidRegex>(shown_argument(call, pattern), reason.substr(0, reason.find(':'))));
  }

  const RE2& compiled() const { return current_->regex; }
  const ClassPattern* as_class() const { return current_->as_class ? &*current_->as_class : nullptr; }
  int64_t groups() const { return compiled().NumberOfCapturingGroups(); }
  int64_t default_group() const { return extract_ && groups() > 0 ? 1 : 0; }

 private:
  // Patterns that come from a dimension table take turns.
  static constexpr size_t kRemembered = 32;

  struct Compiled {
    Compiled(Text pattern, const RE2::Options& options)
        : regex(pattern, options), as_class(ClassPattern::of(regex)) {}

    RE2 regex;
    std::optional<ClassPattern> as_class;
  };

  std::map<std::string, Compiled> compiled_;
  std::string key_;
  const Compiled* current_ = nullptr;
  bool extract_ = false;
};

// Each search can read to the end of the text, and RE2 does not tell how far it read, so only the clock
// can stop a run of searches that has become quadratic.
class TimeAllowance {
 public:
  bool covers_another_search(size_t text_size) {
    if (++searches_ % kSearchesPerLook != 0) return true;
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    const int64_t nanoseconds = now.tv_sec * 1'000'000'000 + now.tv_nsec;
    if (searches_ == kSearchesPerLook) deadline_ = nanoseconds + kAtLeast + kPerByte * text_size;
    return nanoseconds <= deadline_;
  }

 private:
  static constexpr size_t kSearchesPerLook = 64;
  static constexpr int64_t kAtLeast = 500'000'000;
  static constexpr int64_t kPerByte = 2'000;

  size_t searches_ = 0;
  int64_t deadline_ = 0;
};

// The arguments that most of the functions share.
struct Search {
  Text text;
  Text pattern;
  std::optional<int64_t> position;
  std::optional<int64_t> occurrence;
  std::optional<Text> flags;
  std::optional<int64_t> group;
};

// The matches in a text, which do not overlap, from a position and an occurrence on.
class Matches {
 public:
  // False after a fault.
  bool start(Call& call, const Search& search) {
    regex_ = prepared_from<Regex>(call, search.pattern, search.flags.value_or(empty_text()));
    if (regex_ == nullptr) return false;
    const int64_t position = search.position.value_or(1);
    if (position < 1) return unprepared(refuse_argument(call, "the position", "at least 1", position));
    to_skip_ = search.occurrence.value_or(1) - 1;
    if (to_skip_ < 0)
      return unprepared(refuse_argument(call, "the occurrence", "at least 1", *search.occurrence));
    subject_ = position == 1 ? search.text : after_units(search.text, position - 1);
    const bool past_end = subject_.empty() && position - 1 > count_units(search.text);
    if (search.pattern.empty() || past_end) next_ = Text::npos;
    if (regex_->as_class() != nullptr && is_ascii(subject_)) class_ = regex_->as_class();
    return capture_up_to(call, search.group.value_or(regex_->default_group()));
  }

  bool capture_up_to(Call& call, int64_t group) {
    if (group < 0 || group > regex_->groups()) {
      return unprepared(
          refuse_argument(call, "the group", "from 0 to " + std::to_string(regex_->groups()), group));
    }
    groups_ = {call.arena().allocate<Text>(group + 1), static_cast<size_t>(group + 1)};
    return true;
  }

  bool next() {
    for (; to_skip_ > 0; --to_skip_) {
      if (!find(1)) return false;
    }
    return find(groups_.size());
  }

  // The answer, unless next() gave up before the last match.
  template <class T>
  Result<T> unless_too_slow(Call& call, Result<T> answer) const {
    if (too_slow_) return call.fail<base::kRegexTooSlow>(subject_.size());
    return answer;
  }

  // These have no data if the group took no part in the match.
  Text group(size_t number) const { return groups_[number]; }
  Text chosen_group() const { return groups_.back(); }

 private:
  bool find(size_t group_count) { return class_ != nullptr ? find_in_class() : search(group_count); }

  bool find_in_class() {
    if (next_ > subject_.size()) return false;
    const Text match = groups_.front() = class_->find(subject_.substr(next_));
    next_ = match.empty() ? Text::npos : match.data() + match.size() - subject_.data();
    return !match.empty();
  }

  // Asking for no group but the whole match lets RE2 answer from its automaton alone.
  bool search(size_t group_count) {
    too_slow_ = !allowance_.covers_another_search(subject_.size());
    if (too_slow_ || next_ > subject_.size() ||
        !regex_->compiled().Match(subject_, next_, subject_.size(), RE2::UNANCHORED, groups_.data(),
                                  group_count)) {
      return false;
    }
    const Text match = groups_.front();
    next_ = match.data() + match.size() - subject_.data();
    if (!match.empty()) return true;
    // RE2 looks at bytes, so \B can match inside a character, which is no place in the text.
    const bool inside = next_ < subject_.size() && is_continuation_byte(subject_[next_]);
    for (++next_; next_ < subject_.size() && is_continuation_byte(subject_[next_]);) ++next_;
    if (inside) [[clang::musttail]]
      return search(group_count);
    return true;
  }

  const Regex* regex_ = nullptr;
  const ClassPattern* class_ = nullptr;  // If that can stand in for RE2.
  Text subject_;
  size_t next_ = 0;
  int64_t to_skip_ = 0;
  std::span<Text> groups_;
  TimeAllowance allowance_;
  bool too_slow_ = false;
};

using Number = Omittable<int64_t>;

Result<bool> matches_whole(Call& call, Text text, Text pattern, Omittable<Text> flags) {
  const auto* regex = prepared_from<Regex>(call, pattern, flags.value_or(empty_text()));
  if (regex == nullptr) return Failed{};
  return regex->compiled().Match(text, 0, text.size(), RE2::ANCHOR_BOTH, nullptr, 0);
}

Result<int64_t> count(Call& call, Text text, Text pattern, Number position, Omittable<Text> flags) {
  Matches matches;
  if (!matches.start(call,
                     {.text = text, .pattern = pattern, .position = position, .flags = flags, .group = 0}))
    return Failed{};
  int64_t total = 0;
  while (matches.next()) ++total;
  return matches.unless_too_slow<int64_t>(call, total);
}

Result<Text> substring(Call& call, Text text, Text pattern, Number position, Number occurrence,
                       Omittable<Text> flags, Number group) {
  Matches matches;
  if (!matches.start(call, {text, pattern, position, occurrence, flags, group})) return Failed{};
  if (!matches.next() || matches.chosen_group().data() == nullptr)
    return matches.unless_too_slow<Text>(call, Null{});
  return matches.chosen_group();
}

Result<Variant> all_substrings(Call& call, Text text, Text pattern, Number position, Number occurrence,
                               Omittable<Text> flags, Number group) {
  Matches matches;
  if (!matches.start(call, {text, pattern, position, occurrence, flags, group})) return Failed{};
  ArenaVector<Variant> found(call.arena());
  while (matches.next()) {
    const Text part = matches.chosen_group();
    found.push_back(Variant::string(part.empty() ? empty_text() : part));
  }
  return matches.unless_too_slow<Variant>(call, Variant::array(found.items()));
}

Result<int64_t> locate(Call& call, Text text, Text pattern, Number position, Number occurrence, Number end,
                       Omittable<Text> flags, Number group) {
  if (end && *end != 0 && *end != 1)
    return refuse_argument(call, "the choice of start or end", "0 or 1", *end);
  const Result<Text> part = substring(call, text, pattern, position, occurrence, flags, group);
  if (part.failed()) return Failed{};
  if (part.is_null()) return 0;
  return count_units(Text(text.data(), part->data() + (end.value_or(0) == 1 ? part->size() : 0))) + 1;
}

// Passes on the pieces of a replacement: its plain text, and the number of each \0 to \9.
void read_replacement(Text replacement, auto on_text, auto on_group) {
  for (size_t at = 0; (at = replacement.find('\\')) != Text::npos && at + 1 < replacement.size();) {
    const char next = replacement[at + 1];
    const bool is_group = next >= '0' && next <= '9';
    on_text(replacement.substr(0, is_group ? at : next == '\\' ? at + 1 : at + 2));
    if (is_group) on_group(next - '0');
    replacement.remove_prefix(at + 2);
  }
  on_text(replacement);
}

Result<Text> replace(Call& call, Text text, Text pattern, Omittable<Text> given, Number position,
                     Number occurrence, Omittable<Text> flags) {
  const Text replacement = given.value_or(empty_text());
  const bool all = occurrence.value_or(0) == 0;
  int last_group = 0;
  read_replacement(replacement, [](Text) {}, [&](int group) { last_group = std::max(last_group, group); });
  Matches matches;
  if (!matches.start(call, {text, pattern, position, all ? 1 : *occurrence, flags, last_group}))
    return Failed{};
  if (!matches.next()) return matches.unless_too_slow<Text>(call, text);

  TextBuilder out(call.arena(), text.size() + 32);
  const auto append = [&out](Text piece) {
    if (out.size() <= kMaxValueBytes) out.append(piece);
  };
  const char* copied = text.data();
  do {
    append({copied, matches.group(0).data()});
    read_replacement(replacement, append, [&](int group) { append(matches.group(group)); });
    copied = matches.group(0).data() + matches.group(0).size();
  } while (all && out.size() <= kMaxValueBytes && matches.next());
  append({copied, text.data() + text.size()});
  return matches.unless_too_slow(call, within_size_limit(call, out.text()));
}

constexpr std::string_view kFamily = "Patterns";

}  // namespace

void register_regular_expressions(Registry& registry) {
  registry.add({kFamily,
                "REGEXP_LIKE",
                {"RLIKE", "REGEXP"},
                "REGEXP_LIKE(text, regex [, flags])",
                "Whether the regular expression matches the whole text; `text RLIKE regex` and `text REGEXP "
                "regex` are the same. "
                "The syntax is POSIX extended, with `\\d`, `\\s`, `\\w`, `\\b` and their negations, and the "
                "longest match wins. "
                "The flags are `i` to ignore case, `c` not to, `m` for `^` and `$` at each line, `s` for `.` "
                "to match a "
                "line break, and `e` to extract group 1.",
                "REGEXP_LIKE('AB-12', '[a-z]+-[0-9]+', 'i')",
                "true"},
               overloads<matches_whole>());
  registry.add({kFamily,
                "REGEXP_COUNT",
                {},
                "REGEXP_COUNT(text, regex [, start [, flags]])",
                "The number of matches, which do not overlap. An empty regular expression matches nothing.",
                "REGEXP_COUNT('3 of 12 in 450', '[0-9]+')",
                "3"},
               overloads<count>());
  registry.add({kFamily,
                "REGEXP_SUBSTR",
                {},
                "REGEXP_SUBSTR(text, regex [, start [, occurrence [, flags [, group]]]])",
                "A match, or one of its groups; NULL if there is none.",
                "REGEXP_SUBSTR('w=80 h=24', '=([0-9]+)', 1, 2, 'e')",
                "24"},
               overloads<substring>());
  registry.add({kFamily,
                "REGEXP_SUBSTR_ALL",
                {"REGEXP_EXTRACT_ALL"},
                "REGEXP_SUBSTR_ALL(text, regex [, start [, occurrence [, flags [, group]]]])",
                "An array of the matches, or of one group of each, from that occurrence on.",
                "REGEXP_SUBSTR_ALL('w=80 h=24', '[0-9]+')",
                R"(["80","24"])"},
               overloads<all_substrings>({.result_type = returns<base::TypeKind::Array>}));
  registry.add(
      {kFamily,
       "REGEXP_INSTR",
       {},
       "REGEXP_INSTR(text, regex [, start [, occurrence [, end [, flags [, group]]]]])",
       "The position of a match or group, or of the character after it if `end` is 1; 0 if there is none.",
       "REGEXP_INSTR('w=80 h=24', '[0-9]+', 1, 2)",
       "8"},
      overloads<locate>());
  registry.add({kFamily,
                "REGEXP_REPLACE",
                {},
                "REGEXP_REPLACE(text, regex [, new [, start [, occurrence [, flags]]]])",
                "The text with one occurrence, or by default all, replaced or deleted. In `new`, `\\1` to "
                "`\\9` stand for groups.",
                R"(REGEXP_REPLACE('Diaz, Ana', '(.+), (.+)', '\\2 \\1'))",
                "Ana Diaz"},
               overloads<replace>());
}

}  // namespace penstock::runtime
