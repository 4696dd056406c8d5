#include "runtime/builtins/strings/class_pattern.h"

namespace penstock::runtime {

std::optional<ClassPattern> ClassPattern::of(const RE2& regex) {
  // Brackets are only allowed where their meaning is plain.
  static const RE2 form(R"((\[\^?([^\[\]\\^]|\\[dswDSW.-]|\[:[a-z]+:\])+\]|\\[dswDSW])\+?)");
  if (!regex.ok() || regex.pattern().contains("-[") || !RE2::FullMatch(regex.pattern(), form))
    return std::nullopt;
  ClassPattern pattern;
  pattern.repeats_ = regex.pattern().ends_with('+');
  // RE2 says what is in the class, so ranges, names and flags mean the same on both paths.
  for (size_t code = 0; code < pattern.members_.size(); ++code) {
    const auto character = static_cast<char>(code);
    pattern.members_[code] = RE2::FullMatch({&character, 1}, regex);
  }
  return pattern;
}

}  // namespace penstock::runtime
