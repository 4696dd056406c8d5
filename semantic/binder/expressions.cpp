#include "semantic/binder/expressions.h"

#include <algorithm>
#include <utility>

#include "base/catalogue/restrictions.h"
#include "base/catalogue/semantics.h"
#include "parser/printer.h"
#include "semantic/binder/operators.h"
#include "semantic/binder/slips.h"
#include "semantic/binder/types.h"
#include "semantic/limits.h"

namespace penstock::semantic {
namespace {

using base::SqlType;
using base::TypeKind;

// Bounds the binder's own recursion and work, which inlined functions multiply.
class Descent {
 public:
  Descent(Context& context, const base::SourceSpan& span) : context_(context) {
    if (context.depth >= kMaxExpressionDepth) {
      refuse(base::diagnose<base::kTooComplex>(span, "expression is nested", kMaxExpressionDepth,
                                               "levels deep"));
    }
    if (!context.inlining.empty() && ++context.inlined_nodes > kMaxInlinedNodes) {
      if (context.inlined_nodes > kMaxInlinedNodes + 1) throw AlreadyReported{};
      refuse(base::diagnose<base::kTooComplex>(span, "functions expand to", kMaxInlinedNodes, "operations"));
    }
    ++context.depth;
  }
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;
  ~Descent() { --context_.depth; }

 private:
  Context& context_;
};

ExprPtr bind_node(Scope& scope, const parser::Expr& expr, const parser::Literal& literal) {
  using Kind = parser::Literal::Kind;
  ExprBuilder& builder = scope.context.builder;
  switch (literal.kind) {
    case Kind::Null: return builder.null({}, expr.span);
    case Kind::Boolean: return builder.boolean(literal.text == "true", expr.span);
    case Kind::String: return builder.text(literal.text, expr.span);
    case Kind::Binary: {
      const SqlType type = SqlType::of(TypeKind::Binary);
      return builder.literal(runtime::Value::of(type, runtime::Bytes{literal.text}), type, expr.span);
    }
    case Kind::Number:
      if (ExprPtr number = builder.number(literal.text, expr.span)) return number;
      refuse(base::diagnose<base::kBadLiteral>(expr.span, "number", "it is out of range"));
    case Kind::Interval:
      refuse(base::diagnose<base::kMisplaced>(expr.span, "INTERVAL", "after a date or time and + or -"));
    case Kind::Default:
      refuse(base::diagnose<base::kMisplaced>(expr.span, "DEFAULT", "as a whole value in INSERT or UPDATE"));
  }
  std::unreachable();
}

ExprPtr bind_node(Scope& scope, const parser::Expr& /*expr*/, const parser::ColumnRef& reference) {
  return scope.resolve(reference.name);
}

ExprPtr bind_node(Scope& scope, const parser::Expr& expr, const parser::Member& member) {
  check_path_step(scope.context, expr);
  return scope.context.builder.member(bind_expression(scope, *expr.operands[0]), member.key.name, expr.span);
}

ExprPtr bind_node(Scope& scope, const parser::Expr& expr, parser::Operator op) {
  return bind_operator(scope, expr, op);
}

ExprPtr bind_node(Scope& scope, const parser::Expr& expr, const parser::Call& /*call*/) {
  return bind_call(scope, expr);
}

ExprPtr bind_node(Scope& scope, const parser::Expr& expr, const parser::Cast& cast) {
  ExprPtr value;
  scope.context.attempt([&] { value = bind_expression(scope, *expr.operands[0]); });
  if (value) check_cast(scope.context, expr, value);
  const SqlType type = bind_type(scope.context, cast.type);
  if (!value) throw AlreadyReported{};
  if (cast.type.span.begin < expr.operands[0]->span.begin && !base::is_temporal(type.kind)) {
    scope.context.note_addition(cast.type.span, "a type's name before a string, but for dates and times",
                                "Write " + written_cast(value->span, type.sql()) + ".");
  }
  return cast.is_try ? bind_try_cast(scope, value, type, "TRY_CAST", expr.span)
                     : scope.context.builder.cast(value, type, expr.span);
}

ExprPtr bind_node(Scope& scope, const parser::Expr& expr, const parser::Alias& /*alias*/) {
  return bind_expression(scope, *expr.operands[0]);
}

ExprPtr bind_node(Scope& /*scope*/, const parser::Expr& /*expr*/, const parser::NamedArgument& argument) {
  refuse(base::diagnose<base::kMisplaced>(argument.name.span, "a named argument",
                                          "in a call of a table function or of your own function")
             .with_hint("Leave out {} =>, and pass the arguments in order.", excerpt(argument.name.span)));
}

ExprPtr bind_node(Scope& /*scope*/, const parser::Expr& expr, const parser::Lambda& /*lambda*/) {
  refuse(base::diagnose<base::kMisplaced>(expr.span, "a lambda",
                                          "as the second argument of FILTER or TRANSFORM"));
}

ExprPtr bind_node(Scope& scope, const parser::Expr& /*expr*/, const parser::Unsupported& unsupported) {
  scope.context.report_unsupported(unsupported);
  throw AlreadyReported{};
}

template <class Wildcard>
  requires std::same_as<Wildcard, parser::Star> || std::same_as<Wildcard, parser::WildcardRule>
ExprPtr bind_node(Scope& /*scope*/, const parser::Expr& expr, const Wildcard& /*wildcard*/) {
  refuse(base::diagnose<base::kMisplaced>(expr.span, "a wildcard", "in a query with a FROM clause"));
}

// The first use of * or AS inside an expression that Snowflake would not accept.
const parser::Expr* find_wildcard_rule(const parser::Expr& expr) {
  if (expr.as<parser::Star>() || expr.as<parser::WildcardRule>() || expr.as<parser::Alias>()) return &expr;
  const std::string function = called_name(expr);
  const bool owns_star =
      function == "COUNT" || function == "HASH" || function.starts_with("OBJECT_CONSTRUCT");
  if (owns_star && expr.operands.size() == 1 && expr.operands[0]->as<parser::Star>()) return nullptr;
  for (const parser::ExprPtr& operand : expr.operands) {
    if (const parser::Expr* found = find_wildcard_rule(*operand)) return found;
  }
  return nullptr;
}

}  // namespace

ExprPtr bind_expression(Scope& scope, const parser::Expr& expr) {
  const Descent descent(scope.context, expr.span);
  return std::visit([&](const auto& node) { return bind_node(scope, expr, node); }, expr.node);
}

Exprs bind_expressions(Scope& scope, std::span<const parser::ExprPtr> exprs) {
  Exprs values;
  for (const parser::ExprPtr& expr : exprs) {
    scope.context.attempt([&] { values.push_back(bind_expression(scope, *expr)); });
  }
  if (values.size() != exprs.size()) throw AlreadyReported{};
  return values;
}

parser::ExprPtr expanded(Scope& scope, const parser::ExprPtr& expr) {
  parser::ExprPtr result = expand_expression(expr, scope.wildcards());
  note_wildcard_rules(scope.context, *expr, {&result, 1});
  return result;
}

void note_wildcard_rules(Context& context, const parser::Expr& written,
                         std::span<const parser::ExprPtr> entries) {
  if (!context.options.snowflake || written.as<parser::Star>()) return;
  const parser::Expr* rule = find_wildcard_rule(written.as<parser::Alias>() ? *written.operands[0] : written);
  if (rule == nullptr) return;
  if (const auto* alias = rule->as<parser::Alias>()) {
    context.note_addition(alias->name.span, "AS inside an expression", "Leave it out.");
    return;
  }
  std::vector<std::string> texts;
  texts.reserve(entries.size());
  for (const parser::ExprPtr& entry : entries) texts.push_back(parser::to_sql(*entry));
  context.note_addition(rule->span, "wildcard rules",
                        "Write out the expansion: " + excerpt(joined(texts)) + ".");
}

std::optional<base::Name> name_of(const parser::Expr& expr) {
  if (const auto* alias = expr.as<parser::Alias>()) return alias->name.name;
  if (const auto* reference = expr.as<parser::ColumnRef>()) return reference->name.last();
  if (const auto* member = expr.as<parser::Member>(); member != nullptr && !member->colon) {
    const auto* outer = expr.operands[0]->as<parser::Member>();
    if (outer == nullptr || name_of(*expr.operands[0])) return member->key.name;
  }
  return expr.as<parser::Cast>() ? name_of(*expr.operands[0]) : std::nullopt;
}

std::string called_name(const parser::Expr& expr) {
  const auto* call = expr.as<parser::Call>();
  return call != nullptr && call->function.parts.size() == 1 ? base::ascii_upper(call->function.last().text)
                                                             : "";
}

}  // namespace penstock::semantic
