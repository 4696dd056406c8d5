// Runs the generated parser over one statement's tokens, and owns the tree that it makes.
#pragma once

#include <cstddef>

#include "grammar/SqlParser.h"
#include "parser/tokens/tokens.h"

namespace penstock::parser {

// The constructor and the entry points throw base::StatementError.
class ParseTree {
 public:
  using P = grammar::SqlParser;

  explicit ParseTree(Tokens tokens);

  const Tokens& tokens() const { return tokens_; }

  P::StatementContext* statement();
  P::ExpressionContext* expression();
  P::QueryContext* query();

 private:
  template <class Context>
  Context* run(Context* (P::*entry_point)(), size_t rule);

  Tokens tokens_;
  antlr4::ListTokenSource source_;
  antlr4::CommonTokenStream stream_;
  P parser_;
};

}  // namespace penstock::parser
