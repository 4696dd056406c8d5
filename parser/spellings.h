// Other dialects' spellings, which give the same syntax tree as Snowflake's own.
#pragma once

#include <string_view>
#include <vector>

#include "base/source.h"

namespace penstock::parser {

struct ForeignSpelling {
  base::SourceSpan span;
  std::string_view what;
  std::string_view hint;  // How Snowflake writes it.
};

// `text` is a statement or an expression that has been parsed.
std::vector<ForeignSpelling> find_foreign_spellings(const base::SourceSpan& text);

}  // namespace penstock::parser
