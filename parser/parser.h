// SQL text to syntax trees. Safe to call from several threads at once.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/source.h"
#include "parser/ast.h"

namespace penstock::parser {

inline constexpr size_t kMaxScriptBytes = size_t{64} << 20;
inline constexpr size_t kMaxStatementTokens = 1'000'000;
// Brackets, CASE and queries inside one another.
inline constexpr int kMaxNesting = 100;
// The height of an expression's tree, to which each operator of a + b + c adds. AND, OR and lists are flat.
inline constexpr int kMaxDepth = 500;

struct ParsedStatement {
  base::SourceSpan span;  // Without the semicolon, or comments around it.
  // Exactly one of the two is set.
  std::optional<Statement> statement;
  std::optional<base::Diagnostic> error;
  // With an error: what a CREATE was going to make, so that its later uses need not be reported too.
  std::optional<QualifiedName> meant_to_create;
};

// Each statement is parsed on its own, so that an error in one does not hide the others.
std::vector<ParsedStatement> parse_script(const std::shared_ptr<const base::Source>& source);

// It takes the whole source, and throws base::StatementError.
ExprPtr parse_expression(const std::shared_ptr<const base::Source>& source);

// Whether a REPL should run the text rather than wait for more: it ends with a semicolon that is
// outside any string, quoted name or comment, or it holds only blanks and comments.
bool is_complete(std::string_view text);

// Every keyword, in upper case and sorted.
std::span<const std::string> keywords();

// Whether a word must be quoted to serve as the name of a table or column.
bool is_reserved(std::string_view word);

}  // namespace penstock::parser
