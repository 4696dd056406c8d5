// A regular expression that is one class of characters, once or repeated, such as [^0-9] or \s+.
//
// These are the commonest in cleaning text, and match many times in a row. Starting one of RE2's searches
// costs more than looking up each byte of a short text.
#pragma once

#include <re2/re2.h>

#include <array>
#include <optional>

#include "runtime/values/scalars.h"

namespace penstock::runtime {

class ClassPattern {
 public:
  // None if the expression is of another kind.
  static std::optional<ClassPattern> of(const RE2& regex);

  // The first match in ASCII text, or text with no data.
  Text find(Text text) const {
    const char* begin = text.data();
    const char* const limit = begin + text.size();
    while (begin != limit && !members_[*begin]) ++begin;
    if (begin == limit) return {};
    const char* end = begin + 1;
    while (repeats_ && end != limit && members_[*end]) ++end;
    return {begin, end};
  }

 private:
  std::array<bool, 128> members_{};
  bool repeats_ = false;
};

}  // namespace penstock::runtime
