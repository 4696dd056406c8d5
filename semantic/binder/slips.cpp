#include "semantic/binder/slips.h"

#include <algorithm>
#include <array>

#include "base/catalogue/semantics.h"
#include "base/suggest.h"
#include "semantic/binder/types.h"

namespace penstock::semantic {
namespace {

using base::TypeKind;
using parser::Operator;

const parser::Identifier* unknown_word(const Scope& scope, const parser::Expr& expr) {
  const auto* reference = expr.as<parser::ColumnRef>();
  const bool is_word = reference != nullptr && reference->name.parts.size() == 1;
  return is_word && !scope.can_resolve(reference->name.last()) ? reference->name.parts.data() : nullptr;
}

}  // namespace

// JSON keys such as "date" and "text" are common, so only capitals after a key without them are suspect.
void check_path_step(Context& context, const parser::Expr& step) {
  const auto& [key, colon] = *step.as<parser::Member>();
  const auto* previous = step.operands[0]->as<parser::Member>();
  if (!colon || previous == nullptr || key.name.quoted ||
      !std::ranges::contains(type_names(), key.name.text)) {
    return;
  }
  if (previous->key.name.text == base::ascii_upper(previous->key.name.text)) return;
  context.report(base::diagnose<base::kKeyLooksLikeCast>(key.span, key.name.text)
                     .with_hint("For a cast, write {0}::{1}. If it is a key, write \"{1}\".",
                                excerpt(step.operands[0]->span), key.name.text));
}

void check_cast(Context& context, const parser::Expr& cast, const ExprPtr& operand) {
  const parser::Identifier& name = cast.as<parser::Cast>()->type.name;
  if (operand->type.kind != TypeKind::Variant || !cast.operands[0]->as<parser::ColumnRef>()) return;
  const ObjectName schema = context.complete({{name}});
  const bool may_be_type = std::ranges::contains(type_names(), base::ascii_upper(name.name.text)) ||
                           context.catalog.schemas().find(schema) || context.catalog.is_broken(schema);
  if (may_be_type || base::suggest(name.name.text, type_names()) || !cast.span.text().contains("::")) return;
  refuse(base::diagnose<base::kUnknownType>(name.span, name.name.sql())
             .with_hint("To read a JSON key, write one colon: {}:{}.", excerpt(cast.operands[0]->span),
                        excerpt(name.span)));
}

void check_subtraction(const Scope& scope, const parser::Expr& subtraction) {
  const auto* member = subtraction.operands[0]->as<parser::Member>();
  const parser::Expr* right = subtraction.operands[1].get();
  while (right->as<parser::Cast>() || right->as<parser::Member>()) right = right->operands[0].get();
  const parser::Identifier* word = unknown_word(scope, *right);
  if (member == nullptr || word == nullptr || word->span.begin != member->key.span.end + 1) return;
  if (base::ascii_upper(word->name.text).starts_with("CURRENT_") || find_metadata(word->name.text)) return;
  refuse(base::diagnose<base::kUnknownColumn>(word->span, word->name.sql())
             .with_hint("A key with a hyphen goes in double quotes: \"{}\".",
                        excerpt(member->key.span.through(word->span))));
}

void check_named_arguments(const Scope& scope, const parser::Expr& call,
                           std::span<const std::string> parameters) {
  for (const parser::ExprPtr& argument : call.operands) {
    const bool has_value = argument->is(Operator::Equal);
    const parser::Identifier* word = unknown_word(scope, has_value ? *argument->operands[0] : *argument);
    if (word == nullptr || !std::ranges::contains(parameters, base::ascii_upper(word->name.text))) continue;
    refuse(base::diagnose<base::kUnknownColumn>(word->span, word->name.sql())
               .with_hint("To name the argument, write {} => {}.", excerpt(word->span),
                          has_value ? excerpt(argument->operands[1]->span) : "…"));
  }
}

void check_operands(Context& context, const parser::Expr& expr, const Exprs& operands) {
  const auto is = [&](size_t i, TypeKind kind) { return operands[i]->type.kind == kind; };
  const auto is_literal = [&](size_t i) { return expr.operands[i]->as<parser::Literal>() != nullptr; };
  if ((expr.is(Operator::Equal) || expr.is(Operator::NotEqual)) && is(1, TypeKind::Null) && is_literal(1) &&
      !is_literal(0)) {
    context.report(base::diagnose<base::kComparisonWithNull>(expr.span).with_hint(
        "Write {} IS {}NULL.", excerpt(expr.operands[0]->span), expr.is(Operator::Equal) ? "" : "NOT "));
  }
  if (expr.is(Operator::Add) && is(0, TypeKind::Varchar) && is(1, TypeKind::Varchar) && !is_literal(0) &&
      !is_literal(1)) {
    context.report(base::diagnose<base::kAddingText>(expr.span).with_hint(
        "To join text, write ||. To add, cast both sides to a number."));
  }
}

}  // namespace penstock::semantic
