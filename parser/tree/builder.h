// Copies ANTLR's parse tree into the syntax tree. Its methods are spread over this folder by subject.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grammar/SqlParser.h"
#include "parser/ast.h"

namespace penstock::parser {

using P = grammar::SqlParser;

// What the grammar is too loose to refuse is thrown as base::StatementError.
class Builder {
 public:
  explicit Builder(std::shared_ptr<const base::Source> source) : source_(std::move(source)) {}

  Statement statement(P::StatementContext* context);
  SelectPtr query(P::QueryContext* context);
  ExprPtr expression(P::ExpressionContext* context);

 private:
  using StatementNode = decltype(Statement::node);

  // Converts each of a list of contexts.
  template <class Result, class Context>
  std::vector<Result> each(const std::vector<Context*>& contexts, Result (Builder::*convert)(Context*)) {
    std::vector<Result> results;
    results.reserve(contexts.size());
    for (Context* context : contexts) results.push_back((this->*convert)(context));
    return results;
  }

  // names.cpp
  base::SourceSpan span(const antlr4::Token* first, const antlr4::Token* last) const;
  base::SourceSpan span(const antlr4::Token* token) const { return span(token, token); }
  base::SourceSpan span(antlr4::tree::TerminalNode* node) const { return span(node->getSymbol()); }
  base::SourceSpan span(const antlr4::ParserRuleContext* context) const {
    return span(context->start, context->stop);
  }
  Unsupported unsupported(Unsupported::Kind kind, antlr4::ParserRuleContext* context) const;
  Identifier identifier(P::IdentifierContext* context);
  QualifiedName qualified_name(P::QualifiedNameContext* context);
  std::vector<Identifier> names(P::NamesContext* context);
  std::optional<Identifier> alias(P::AliasContext* context);
  TypeName type_name(P::TypeNameContext* context);
  FieldDeclaration field(P::FieldContext* context);

  // operators.cpp
  ExprPtr optional_expression(P::ExpressionContext* context);
  ExprPtr named(P::NamedContext* context);
  ExprPtr apply_targets(P::ExpressionContext* value, const std::vector<P::TargetContext*>& targets);
  ExprPtr predicate(P::PredicateContext* context);
  ExprPtr test(ExprPtr value, P::TestContext* context, const base::SourceSpan& whole);
  ExprPtr like(ExprPtr value, P::TestContext* context, const base::SourceSpan& whole);
  ExprPtr arithmetic(P::ArithmeticContext* context);
  ExprPtr fold_arithmetic(P::ArithmeticContext* context, size_t& next, int loosest);
  ExprPtr operand(P::OperandContext* context);
  ExprPtr members(ExprPtr value, const std::vector<P::MemberContext*>& contexts, const antlr4::Token* first);

  // operands.cpp
  ExprPtr reference(P::ReferenceContext* context);
  ExprPtr typed_literal(P::ReferenceContext* context);
  ExprPtr primary(P::PrimaryContext* context);
  ExprPtr literal(const antlr4::Token* token);
  ExprPtr parenthesized(P::ParenthesizedContext* context);
  ExprPtr object(P::ObjectContext* context);
  ExprPtr interval(P::IntervalContext* context);
  ExprPtr star(std::vector<Identifier> qualifier, P::StarContext* context);
  ExprPtr subquery(P::RefusedSubqueryContext* context);
  ExprPtr call(QualifiedName function, P::CallContext* context);
  ExprPtr plain_call(QualifiedName function, P::ArgumentsContext* context);
  ExprPtr standard_form_call(QualifiedName function, P::ArgumentsContext* context);
  ExprPtr argument(P::ArgumentContext* context);

  // queries.cpp
  StatementNode query_chain(P::QueryChainContext* context);
  Select query_body(P::QueryContext* context);
  Select select(P::SelectContext* context);
  ExprPtr select_item(P::SelectItemContext* context);
  ValuesSource values(P::ValuesContext* context);
  void add_clause(Select& select, P::ClauseContext* context);
  FromItem join(P::JoinContext* context, Select& select);
  FromItem lateral_view(P::LateralViewContext* context);
  FromItem foreach_source(P::JoinContext* context);
  FromItem table_reference(P::TableReferenceContext* context, Select& select);
  FromItem source(P::SourceContext* context);
  ExprPtr function_call(P::FunctionCallContext* context);

  // tables.cpp
  CreateTable create_table(P::CreateTableContext* context);
  ColumnDefinition column(P::ColumnDefinitionContext* context, CreateTable& table);
  void add_constraint(P::TableConstraintContext* context, CreateTable& table);
  AlterTable alter_table(P::AlterTableContext* context);
  decltype(AlterTable::action) add_to_table(P::AlterTableContext* context);
  Update update(P::UpdateContext* context);
  ExprPtr stored_value(P::ExpressionContext* context);

  // statements.cpp
  StatementNode statement_node(P::StatementContext* context);
  StatementNode create(P::CreateContext* context);
  Creation creation(P::CreatedNameContext* context);
  std::string scalar(P::ScalarContext* context);
  Option option(P::OptionContext* context);
  std::vector<Option> set_options(P::SetOptionsContext* context);
  CreatePipe create_pipe(P::CreatePipeContext* context);
  AlterPipe alter_pipe(P::AlterPipeContext* context);
  CreateFunction create_function(P::CreateFunctionContext* context);
  StatementNode create_stream(P::CreateStreamContext* context, SelectPtr chained);
  Drop drop(P::DropContext* context);
  Show show(P::ShowContext* context);
  SetSession set_session(P::SetSessionContext* context);

  std::shared_ptr<const base::Source> source_;
};

// Refuses text that the grammar took.
[[noreturn]] void refuse_syntax(const base::SourceSpan& span, std::string hint);

}  // namespace penstock::parser
