// The functions that make new text or binary out of their arguments.
#include <array>
#include <vector>

#include "runtime/builtins/strings/character_set.h"
#include "runtime/builtins/strings/find.h"
#include "runtime/builtins/strings/functions/groups.h"
#include "runtime/builtins/strings/padded_copy.h"

namespace penstock::runtime {
namespace {

// `for_each_part` passes each part in turn to its argument, and is called once to measure and once to copy.
template <class T, class ForEachPart>
Result<T> join(Call& call, ForEachPart for_each_part) {
  size_t size = 0;
  for_each_part([&size](T part) { size += bytes_in(part).size(); });
  if (size > kMaxValueBytes) return refuse_too_many_bytes(call);
  if (size == 0) return T{empty_text()};
  char* const joined = call.arena().allocate(size);
  for_each_part([out = joined](T part) mutable { out = copy_padded(out, bytes_in(part)); });
  return T{std::string_view(joined, size)};
}

template <class T>
Result<T> concatenate(Call& call, T first, Rest<T> others) {
  return join<T>(call, [&](auto add) {
    add(first);
    for (size_t i = 0; i < others.size(); ++i) add(others[i]);
  });
}

template <class T>
Result<T> concatenate_two(Call& call, T first, T second) {
  return join<T>(call, [&](auto add) {
    add(first);
    add(second);
  });
}

template <class T>
Result<T> concatenate_with(Call& call, T separator, T first, Rest<T> others) {
  return join<T>(call, [&](auto add) {
    add(first);
    for (size_t i = 0; i < others.size(); ++i) {
      add(separator);
      add(others[i]);
    }
  });
}

template <class T>
Result<T> insert(Call& call, T value, int64_t position, int64_t count, T inserted) {
  return join<T>(call, [&](auto add) {
    add(first_units(value, position - 1));
    add(inserted);
    add(after_units(value, position + count - 1));
  });
}

// Writes `size` bytes of `unit` over and over, doubling what is already there.
void fill_with(char* out, size_t size, std::string_view unit) {
  if (unit.size() == 1) return void(std::memset(out, unit[0], size));
  size_t done = unit.copy(out, size);
  for (; done < size; done *= 2) std::memcpy(out + done, out, std::min(done, size - done));
}

bool is_too_large(std::string_view unit, int64_t times) {
  return static_cast<Uint128>(times) * unit.size() > kMaxValueBytes;
}

Result<Text> repeat(Call& call, Text text, int64_t times) {
  constexpr int64_t kFewRepeats = 16;
  if (times <= 0 || text.empty()) return empty_text();
  if (is_too_large(text, times)) return refuse_too_many_bytes(call);
  const size_t size = text.size() * times;
  char* out = call.arena().allocate(size);
  if (times > kFewRepeats) {
    fill_with(out, size, text);
  } else {
    for (char* at = out; at < out + size;) at = copy_padded(at, text);
  }
  return Text(out, size);
}

template <class T, bool at_start>
Result<T> pad_with(Call& call, T value, int64_t width, T filler) {
  const int64_t missing = width - count_units(value);
  if (missing <= 0) return first_units(value, width);
  const std::string_view unit = bytes_in(filler);
  if (unit.empty()) return value;
  const int64_t unit_width = count_units(filler);
  if (is_too_large(unit, missing / unit_width)) return refuse_too_many_bytes(call);
  const size_t added = missing / unit_width * unit.size() + offset_of_unit(filler, missing % unit_width);
  const std::string_view kept = bytes_in(value);
  if (kept.size() + added > kMaxValueBytes) return refuse_too_many_bytes(call);
  char* out = call.arena().allocate(kept.size() + added);
  copy_padded(at_start ? out + added : out, kept);
  fill_with(at_start ? out : out + kept.size(), added, unit);
  return T{std::string_view(out, kept.size() + added)};
}

template <bool at_start>
Result<Text> pad_with_spaces(Call& call, Text text, int64_t width) {
  return pad_with<Text, at_start>(call, text, width, call.arena().copy(" "));
}

Result<Text> spaces(Call& call, int64_t count) {
  if (count <= 0) return empty_text();
  if (is_too_large(" ", count)) return refuse_too_many_bytes(call);
  return Text(static_cast<char*>(std::memset(call.arena().allocate(count), ' ', count)), count);
}

Result<Text> replace(Call& call, Text text, Text pattern, Omittable<Text> replacement) {
  size_t found = pattern.empty() ? Text::npos : find_bytes(text, pattern);
  if (found == Text::npos) return text;
  TextBuilder out(call.arena(), text.size() + 32);
  for (; found != Text::npos && out.size() <= kMaxValueBytes; found = find_bytes(text, pattern)) {
    out.append(text.substr(0, found));
    if (replacement) out.append(*replacement);
    text.remove_prefix(found + pattern.size());
  }
  out.append(text);
  return within_size_limit(call, out.text());
}

Bytes reverse_bytes(Call& call, Bytes bytes) {
  char* out = call.arena().allocate(bytes.data.size());
  std::ranges::reverse_copy(bytes.data, out);
  return {{out, bytes.data.size()}};
}

Text reverse_text(Call& call, Text text) {
  if (is_ascii(text)) return reverse_bytes(call, {text}).data;
  TextBuilder out(call.arena(), text.size());
  for (; !text.empty(); text.remove_suffix(last_character(text).size())) out.append(last_character(text));
  return out.text();
}

// What TRANSLATE makes of each character.
class Translation {
 public:
  bool prepare(Call& call, Text from, Text to) {
    if (count_characters(to) > count_characters(from)) {
      return unprepared(refuse_argument(call, "the new characters", "no more than the old ones", to));
    }
    pairs_.clear();
    for (; !from.empty(); from.remove_prefix(character_size(from[0]))) {
      pairs_.push_back({first_code_point(from), pairs_.size(), to.empty() ? kDeleted : first_code_point(to)});
      if (!to.empty()) to.remove_prefix(character_size(to[0]));
    }
    std::ranges::sort(pairs_);
    for (char32_t c = 0; c < ascii_.size(); ++c) ascii_[c] = c;
    for (auto pair = pairs_.rbegin(); pair != pairs_.rend(); ++pair) {
      if (pair->from < ascii_.size()) ascii_[pair->from] = pair->to;
    }
    return true;
  }

  void append(TextBuilder& out, Text text) const {
    for (size_t at = 0; at < text.size(); at += is_ascii_byte(text[at]) ? 1 : character_size(text[at])) {
      const char32_t result =
          is_ascii_byte(text[at]) ? ascii_[text[at]] : look_up(first_code_point(text.substr(at)));
      if (result < ascii_.size()) {
        out.push_back(static_cast<char>(result));
      } else if (result != kDeleted) {
        append_code_point(out, result);
      }
    }
  }

 private:
  static constexpr char32_t kDeleted = UINT32_MAX;

  struct Pair {
    char32_t from;
    size_t position;  // The first of repeats counts.
    char32_t to;

    auto operator<=>(const Pair&) const = default;
  };

  char32_t look_up(char32_t code_point) const {
    const auto pair = std::ranges::lower_bound(pairs_, code_point, {}, &Pair::from);
    return pair != pairs_.end() && pair->from == code_point ? pair->to : code_point;
  }

  std::array<char32_t, 128> ascii_{};
  std::vector<Pair> pairs_;
};

Result<Text> translate(Call& call, Text text, Text from, Text to) {
  const auto* translation = prepared_from<Translation>(call, from, to);
  if (translation == nullptr) return Failed{};
  TextBuilder out(call.arena(), text.size() + 4);
  translation->append(out, text);
  return within_size_limit(call, out.text());
}

Result<Text> upper(Call& call, Text text) {
  return within_size_limit(call, to_upper_case(call.arena(), text));
}
Result<Text> lower(Call& call, Text text) {
  return within_size_limit(call, to_lower_case(call.arena(), text));
}

Result<Text> capitalise(Call& call, Text text, Omittable<Text> given) {
  static constexpr auto kDefault = CharacterSet::of_ascii(" \t\n\v\f\r!?@\"^#$&~_,.:;+-*%/|\\[](){}<>");
  const CharacterSet delimiters = given ? CharacterSet(call.arena(), *given) : kDefault;
  TextBuilder out(call.arena(), text.size() + 4);
  for (bool starts_word = true; !text.empty();) {
    const Text character = first_character(text);
    const bool is_delimiter = delimiters.has_first(character);
    append_capitalised(out, character, starts_word);
    starts_word = is_delimiter;
    text.remove_prefix(character.size());
  }
  return within_size_limit(call, out.text());
}

void register_joins(Registry& registry) {
  registry.add_undocumented("||", overloads<concatenate_two<Text>, concatenate_two<Bytes>>());
  registry.add({kStringFamily,
                "CONCAT",
                {},
                "CONCAT(text, ...)",
                "The texts, or binaries, one after another; `||` is the same. NULL if any is NULL.",
                "CONCAT('dock', '-', 4)",
                "dock-4"},
               overloads<concatenate<Text>, concatenate<Bytes>>());
  registry.add({kStringFamily,
                "CONCAT_WS",
                {},
                "CONCAT_WS(separator, text, ...)",
                "The texts with the separator between them. NULL if any is NULL.",
                "CONCAT_WS('/', 'eu', 'west', 2)",
                "eu/west/2"},
               overloads<concatenate_with<Text>, concatenate_with<Bytes>>());
  registry.add(
      {kStringFamily, "REPEAT", {}, "REPEAT(text, n)", "The text n times.", "REPEAT('ho', 3)", "hohoho"},
      overloads<repeat>());
  registry.add({kStringFamily, "SPACE", {}, "SPACE(n)", "n spaces.", "'a' || SPACE(1) || 'b'", "a b"},
               overloads<spaces>());
  registry.add({kStringFamily,
                "LPAD",
                {},
                "LPAD(text, length [, filler])",
                "The text brought to the length with the filler, by default a space, at its start. Longer "
                "text is cut at its end.",
                "LPAD('42', 5, '0')",
                "00042"},
               overloads<pad_with_spaces<true>, pad_with<Text, true>, pad_with<Bytes, true>>());
  registry.add({kStringFamily,
                "RPAD",
                {},
                "RPAD(text, length [, filler])",
                "LPAD, with the filler at the end.",
                "RPAD('42', 5, '-.')",
                "42-.-"},
               overloads<pad_with_spaces<false>, pad_with<Text, false>, pad_with<Bytes, false>>());
}

}  // namespace

void register_string_edits(Registry& registry) {
  register_joins(registry);
  registry.add({kStringFamily,
                "INSERT",
                {},
                "INSERT(text, start, length, new)",
                "The text with `new` in place of `length` characters from `start`.",
                "INSERT('penstock', 1, 3, 'live')",
                "livestock"},
               overloads<insert<Text>, insert<Bytes>>());
  registry.add({kStringFamily,
                "REPLACE",
                {},
                "REPLACE(text, old [, new])",
                "The text with each `old` replaced, or deleted. An empty `old` changes nothing.",
                "REPLACE('1,234,567', ',')",
                "1234567"},
               overloads<replace>());
  registry.add({kStringFamily,
                "TRANSLATE",
                {},
                "TRANSLATE(text, old, new)",
                "The text with each character of `old` replaced by the one at the same place in `new`, or "
                "deleted if there is none.",
                "TRANSLATE('1.234,5', ',.', '.')",
                "1234.5"},
               overloads<translate>());
  registry.add({kStringFamily,
                "REVERSE",
                {},
                "REVERSE(text)",
                "The characters, or bytes of a BINARY, from last to first.",
                "REVERSE('año')",
                "oña"},
               overloads<reverse_text, reverse_bytes>());
  registry.add({kStringFamily,
                "UPPER",
                {},
                "UPPER(text)",
                "The text in upper case, by Unicode's full mapping.",
                "UPPER('Maße')",
                "MASSE"},
               overloads<upper>());
  registry.add({kStringFamily,
                "LOWER",
                {},
                "LOWER(text)",
                "The text in lower case, by Unicode's full mapping.",
                "LOWER('ÉTÉ')",
                "été"},
               overloads<lower>());
  registry.add({kStringFamily,
                "INITCAP",
                {},
                "INITCAP(text [, delimiters])",
                "Each word with a capital and then lower case. By default words end at white space and at "
                "ASCII punctuation "
                "other than apostrophes, backquotes and `=`.",
                "INITCAP('saint-MALO ferry')",
                "Saint-Malo Ferry"},
               overloads<capitalise>());
}

}  // namespace penstock::runtime
