#include "parser/tree/parse_tree.h"

#include "base/catalogue/syntax.h"
#include "parser/errors/expectations.h"
#include "parser/errors/syntax_error.h"
#include "parser/parser.h"
#include "parser/tokens/context.h"

namespace penstock::parser {
namespace {

using antlr4::atn::PredictionMode;

Tokens prepare(Tokens tokens) {
  if (tokens.too_many) {
    throw base::StatementError(
        base::diagnose<base::kSqlTooLarge>(tokens.span(0), "statement",
                                           std::to_string(kMaxStatementTokens) + " tokens")
            .with_hint("Split it into several statements, or load the rows from a file."));
  }
  resolve_context(tokens);
  return tokens;
}

std::vector<std::unique_ptr<antlr4::Token>> to_antlr(const Tokens& tokens) {
  std::vector<std::unique_ptr<antlr4::Token>> result;
  result.reserve(tokens.size());
  for (const Token& token : tokens.list) {
    auto converted = std::make_unique<antlr4::CommonToken>(token.type);
    converted->setStartIndex(token.begin);
    converted->setStopIndex(token.end - size_t{1});
    result.push_back(std::move(converted));
  }
  return result;
}

// Gives up at the first error, without the messages and the recovery of ANTLR's own strategies.
class GiveUp final : public antlr4::BailErrorStrategy {
 public:
  void reportError(antlr4::Parser*, const antlr4::RecognitionException&) override {}
};

}  // namespace

ParseTree::ParseTree(Tokens tokens)
    : tokens_(prepare(std::move(tokens))), source_(to_antlr(tokens_)), stream_(&source_), parser_(&stream_) {
  parser_.removeErrorListeners();
  parser_.setErrorHandler(std::make_shared<GiveUp>());
}

// SLL prediction is much the faster, but may fail on what is valid. Full LL settles only those cases.
template <class Context>
Context* ParseTree::run(Context* (P::*entry_point)(), size_t rule) {
  for (const PredictionMode mode : {PredictionMode::SLL, PredictionMode::LL}) {
    parser_.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(mode);
    try {
      return (parser_.*entry_point)();
    } catch (const antlr4::ParseCancellationException&) {
      const Expectations expected = find_expectations(tokens_.list, rule, stream_.index());
      if (expected.position < tokens_.size()) {
        throw base::StatementError(explain_syntax_error(tokens_, rule, expected));
      }
    }
    if (mode == PredictionMode::SLL) parser_.reset();
  }
  throw base::StatementError(syntax_error_at(tokens_.span(stream_.index())));
}

ParseTree::P::StatementContext* ParseTree::statement() {
  return run(&P::wholeStatement, P::RuleWholeStatement)->statement();
}

ParseTree::P::ExpressionContext* ParseTree::expression() {
  return run(&P::wholeExpression, P::RuleWholeExpression)->expression();
}

ParseTree::P::QueryContext* ParseTree::query() { return run(&P::wholeQuery, P::RuleWholeQuery)->query(); }

}  // namespace penstock::parser
