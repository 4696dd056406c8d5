// What to write in place of SQL that other systems have. Each function gives a hint, or an empty one.
#pragma once

#include <string_view>

namespace penstock::semantic {

// Both take a name in upper case.
std::string_view advice_for_foreign_function(std::string_view name);
std::string_view advice_for_foreign_table_function(std::string_view name);

// `what` is that of a parser::Unsupported.
std::string_view advice_for_unsupported(std::string_view what);

}  // namespace penstock::semantic
