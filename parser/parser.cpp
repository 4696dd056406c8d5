#include "parser/parser.h"

#include "base/catalogue/syntax.h"
#include "parser/tokens/scanner.h"
#include "parser/tree/builder.h"
#include "parser/tree/foreign_statements.h"
#include "parser/tree/parse_tree.h"

namespace penstock::parser {
namespace {

// The whole of a source, which must be small enough and UTF-8.
base::SourceSpan checked_text(const std::shared_ptr<const base::Source>& source) {
  if (source->text.size() > kMaxScriptBytes) {
    throw base::StatementError(
        base::diagnose<base::kSqlTooLarge>({}, "script", std::to_string(kMaxScriptBytes >> 20) + " MB"));
  }
  base::SourceSpan text{source, 0, static_cast<uint32_t>(source->text.size())};
  if (const std::optional<uint32_t> bad = find_bad_byte(text)) {
    const bool has_nul = source->text.contains('\0');
    throw base::StatementError(
        base::diagnose<base::kSqlEncoding>({source, *bad, *bad + 1})
            .with_hint("{}Save it as UTF-8.", has_nul ? "It looks like UTF-16, or not like text. " : ""));
  }
  return text;
}

ParsedStatement parse_statement(const Tokens& tokens) {
  ParsedStatement result{tokens.span()};
  try {
    result.statement = foreign_statement(tokens);
    // A quote left open takes in the rest of the script, which must not pass unseen.
    if (!result.statement || tokens.type(tokens.size() - 2) == P::UNTERMINATED) {
      result.statement = Builder(tokens.source).statement(ParseTree(tokens).statement());
    }
  } catch (const base::StatementError& error) {
    result.statement.reset();
    result.error = error.diagnostics().front();
    result.meant_to_create = created_name(tokens);
  }
  return result;
}

}  // namespace

std::vector<ParsedStatement> parse_script(const std::shared_ptr<const base::Source>& source) {
  std::vector<ParsedStatement> statements;
  try {
    Scanner scanner(checked_text(source));
    while (const std::optional<Tokens> tokens = scanner.next_statement())
      statements.push_back(parse_statement(*tokens));
  } catch (const base::StatementError& error) {
    statements.push_back({.span = {source}, .error = error.diagnostics().front()});
  }
  return statements;
}

ExprPtr parse_expression(const std::shared_ptr<const base::Source>& source) {
  return Builder(source).expression(ParseTree(scan_one(checked_text(source))).expression());
}

bool is_complete(std::string_view text) {
  if (text.size() > kMaxScriptBytes) return true;  // So that it is refused.
  Scanner scanner(
      {std::make_shared<const base::Source>("", std::string(text)), 0, static_cast<uint32_t>(text.size())});
  while (const std::optional<Tokens> tokens = scanner.next_statement()) {
    if (tokens->text(tokens->size() - 1) != ";") return false;
  }
  return true;
}

}  // namespace penstock::parser
