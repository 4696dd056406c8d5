// Statements of Snowflake, PostgreSQL and StreamSQL that Penstock does not run. They are known by their
// first words alone, which keeps their grammars out of ours.
#pragma once

#include <optional>

#include "parser/ast.h"
#include "parser/tokens/tokens.h"

namespace penstock::parser {

// An Unsupported or an Ignored statement, if the tokens are one.
std::optional<Statement> foreign_statement(const Tokens& tokens);

// The name that a CREATE or an ALTER TABLE defines, read without parsing the rest.
std::optional<QualifiedName> created_name(const Tokens& tokens);

}  // namespace penstock::parser
