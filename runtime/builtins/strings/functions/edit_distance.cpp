// EDITDISTANCE, by Levenshtein's table.
#include "runtime/builtins/strings/functions/groups.h"
#include "runtime/builtins/strings/unicode.h"

namespace penstock::runtime {
namespace {

using CodePoints = std::span<const char32_t>;

CodePoints code_points_of(Arena& arena, Text text) {
  auto* code_points = arena.allocate<char32_t>(count_characters(text));
  size_t count = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (is_continuation_byte(text[at])) continue;
    code_points[count++] = is_ascii_byte(text[at]) ? text[at] : first_code_point(text.substr(at));
  }
  return {code_points, count};
}

// Fills only the cells within `cap` of the diagonal, since the others all exceed it. The lengths differ by
// no more than that.
size_t capped_distance(Arena& arena, CodePoints longer, CodePoints shorter, size_t cap) {
  auto* row = arena.allocate<uint32_t>(shorter.size() + 1);
  for (size_t column = 0; column <= shorter.size(); ++column) row[column] = column;
  for (size_t i = 1; i <= longer.size(); ++i) {
    const size_t first = i > cap ? i - cap : 1;
    const size_t last = std::min(i + cap, shorter.size());
    uint32_t diagonal = row[first - 1];
    uint32_t left = row[first - 1] = i;
    for (size_t column = first; column <= last; ++column) {
      const uint32_t replaced = diagonal + (longer[i - 1] == shorter[column - 1] ? 0 : 1);
      diagonal = row[column];
      row[column] = left = std::min(std::min(replaced, diagonal + 1), left + 1);
    }
  }
  return std::min<size_t>(row[shorter.size()], cap);
}

constexpr size_t kWordBits = 64;

// Myers's form of the same table, for ASCII: two words say where a column of it rises and where it falls.
// `shorter` has 1 to kWordBits characters.
size_t distance_by_words(Text longer, Text shorter) {
  std::array<uint64_t, 128> places;  // Of each character in `shorter`. Clearing all would take longer.
  for (const Text text : {longer, shorter}) {
    for (const char c : text) places[c] = 0;
  }
  for (size_t i = 0; i < shorter.size(); ++i) places[shorter[i]] |= uint64_t{1} << i;
  uint64_t rises = ~uint64_t{0};
  uint64_t falls = 0;
  for (const char c : longer) {
    const uint64_t same_as_diagonal = (((places[c] & rises) + rises) ^ rises) | places[c] | falls;
    const uint64_t rises_across = (falls | ~(same_as_diagonal | rises)) << 1 | 1;
    const uint64_t falls_across = (rises & same_as_diagonal) << 1;
    rises = falls_across | ~(same_as_diagonal | rises_across);
    falls = rises_across & same_as_diagonal;
  }
  const size_t unused = kWordBits - shorter.size();
  return longer.size() + std::popcount(rises << unused) - std::popcount(falls << unused);
}

Result<int64_t> edit_distance(Call& call, Text first, Text second, Omittable<int64_t> most) {
  if (first.size() < second.size()) std::swap(first, second);
  if (!second.empty() && first.size() <= kWordBits && is_ascii(first) && is_ascii(second)) {
    return std::clamp<int64_t>(most.value_or(INT64_MAX), 0, distance_by_words(first, second));
  }
  CodePoints longer = code_points_of(call.arena(), first);
  CodePoints shorter = code_points_of(call.arena(), second);
  if (longer.size() < shorter.size()) std::swap(longer, shorter);
  while (!shorter.empty() && shorter.front() == longer.front()) {
    shorter = shorter.subspan(1);
    longer = longer.subspan(1);
  }
  while (!shorter.empty() && shorter.back() == longer.back()) {
    shorter = shorter.first(shorter.size() - 1);
    longer = longer.first(longer.size() - 1);
  }
  const size_t cap = std::clamp<int64_t>(most.value_or(INT64_MAX), 0, std::ssize(longer));
  if (longer.size() - shorter.size() >= cap) return cap;
  if (longer.size() * std::min(shorter.size(), 2 * cap + 1) > kMaxComparisons) {
    return call.fail<base::kTooManyComparisons>("EDITDISTANCE", kMaxComparisons);
  }
  return capped_distance(call.arena(), longer, shorter, cap);
}

}  // namespace

void register_edit_distance(Registry& registry) {
  registry.add({kStringFamily,
                "EDITDISTANCE",
                {},
                "EDITDISTANCE(text, text [, most])",
                "How many characters must be inserted, deleted or replaced to make one text the other, or "
                "`most` if that is less.",
                "EDITDISTANCE('harbor', 'harbours')",
                "2"},
               overloads<edit_distance>());
}

}  // namespace penstock::runtime
