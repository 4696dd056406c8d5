// Dimension joins: turns ON into the keys of a lookup, or says which restriction it breaks.
#include <algorithm>

#include "base/catalogue/restrictions.h"
#include "base/catalogue/semantics.h"
#include "parser/printer.h"
#include "semantic/binder/expressions.h"
#include "semantic/queries/from.h"
#include "semantic/restrictions.h"
#include "semantic/usage.h"

namespace penstock::semantic {
namespace {

using parser::JoinKind;
using parser::Operator;

void collect_conjuncts(const parser::Expr& condition, std::vector<const parser::Expr*>& conjuncts) {
  if (!condition.is(Operator::And)) {
    conjuncts.push_back(&condition);
    return;
  }
  for (const parser::ExprPtr& operand : condition.operands) collect_conjuncts(*operand, conjuncts);
}

const parser::Unsupported* find_subquery(const parser::Expr& expr) {
  const auto* found = expr.as<parser::Unsupported>();
  if (found != nullptr && found->kind == parser::Unsupported::Kind::Subquery) return found;
  for (const parser::ExprPtr& operand : expr.operands) {
    if (const auto* inner = find_subquery(*operand)) return inner;
  }
  return nullptr;
}

// The outermost part that is not a column, a constant step of a path or a cast. Null if there is none.
const parser::Expr* find_computation(const parser::Expr& expr) {
  if (expr.as<parser::ColumnRef>()) return nullptr;
  const bool subscripts = expr.is(Operator::Subscript) || expr.is(Operator::JsonGet) ||
                          expr.is(Operator::JsonGetText) || expr.is(Operator::JsonPath) ||
                          expr.is(Operator::JsonPathText);
  const auto* cast = expr.as<parser::Cast>();
  const bool is_step = expr.as<parser::Member>() || (cast != nullptr && !cast->is_try) ||
                       (subscripts && expr.operands[1]->as<parser::Literal>());
  return is_step ? find_computation(*expr.operands[0]) : &expr;
}

std::string kind_of_computation(const parser::Expr& expr) {
  if (const auto* call = expr.as<parser::Call>()) return "function " + excerpt(call->function.span());
  if (const auto* cast = expr.as<parser::Cast>()) {
    return cast->is_try ? "TRY_CAST" : "a cast of the key column";
  }
  return expr.as<parser::Literal>() ? "a constant" : "an expression";
}

class JoinBinder {
 public:
  JoinBinder(Chain& chain, Scope& scope, const Table& table, Lookup& lookup)
      : chain_(chain), scope_(scope), context_(chain.context), table_(table), lookup_(lookup) {}

  void bind(parser::FromItem& item) {
    if (item.join != JoinKind::Left) {
      const size_t key = table_.primary_key.empty() ? 0 : table_.primary_key.front();
      context_.report(join_kind_error(context_, item, qualified(key)));
    }
    if (chain_.is_pipe()) context_.attempt([&] { check_another_dimension(chain_.plan, table_, item.span); });
    if (!item.using_columns.empty()) {
      context_.report(base::diagnose<base::kNotSupported>(
                          item.using_columns[0].span.through(item.using_columns.back().span), "USING")
                          .with_hint("Write ON … = {}.{}.", lookup_.alias, item.using_columns[0].name.sql()));
    }
    const bool lacks_on = !item.on && item.using_columns.empty() && item.join == JoinKind::Left;
    const bool is_bound = item.on && context_.attempt([&] { bind_conjuncts(item.on); });
    context_.attempt([&] { check_dimension_key(table_, item.span, likely_key()); });
    if (!table_.primary_key.empty() && (is_bound || lacks_on)) {
      context_.attempt([&] { bind_keys(item.on ? item.on->span : item.span); });
    }
  }

 private:
  // One condition of ON. If it equates the dimension with something else, it has both sides.
  struct Conjunct {
    const parser::Expr* written = nullptr;
    const parser::Expr* dimension_side = nullptr;
    const parser::Expr* stream_side = nullptr;
    ExprPtr stream_value;
    std::optional<size_t> column;  // If the dimension's side is a plain column.
  };

  std::string qualified(size_t column) const {
    return lookup_.alias + "." + table_.columns[column].name.sql();
  }

  std::string likely_key() const {
    std::vector<std::string> names;
    for (const Conjunct& conjunct : conjuncts_) {
      if (conjunct.column) names.push_back(table_.columns[*conjunct.column].name.sql());
    }
    return names.empty() ? "…" : joined(names);
  }

  void bind_conjuncts(parser::ExprPtr& on) {
    if (const auto* subquery = find_subquery(*on)) {
      refuse(base::diagnose<base::kJoinExpression>(subquery->span, "a subquery")
                 .with_hint("ON only equates the stream's columns with the primary key ({}).",
                            joined(key_column_names(table_))));
    }
    on = expanded(scope_, on);
    std::vector<const parser::Expr*> written;
    collect_conjuncts(*on, written);
    for (const parser::Expr* conjunct : written)
      context_.attempt([&] { conjuncts_.push_back(classify(*conjunct)); });
    if (conjuncts_.size() != written.size()) throw AlreadyReported{};
  }

  Conjunct classify(const parser::Expr& written) {
    if (!written.is(Operator::Equal)) {
      bind_expression(scope_, written);
      return {&written};
    }
    const Exprs sides = bind_expressions(scope_, written.operands);
    const bool left_is_dimension = usage_of(sides[0]).reads_any(lookup_.columns);
    if (left_is_dimension == usage_of(sides[1]).reads_any(lookup_.columns)) return {&written};
    const size_t own = left_is_dimension ? 0 : 1;
    Conjunct conjunct{&written, written.operands[own].get(), written.operands[1 - own].get(), sides[1 - own]};
    const auto* reference = std::get_if<ColumnRef>(&sides[own]->node);
    if (reference != nullptr && conjunct.dimension_side->as<parser::ColumnRef>()) {
      conjunct.column =
          std::ranges::find(lookup_.columns, reference->column, &Column::id) - lookup_.columns.begin();
    }
    return conjunct;
  }

  bool is_key(const Conjunct& conjunct) const {
    return conjunct.column && std::ranges::contains(table_.primary_key, *conjunct.column);
  }

  bool has_key(size_t column) const {
    return std::ranges::contains(lookup_.keys, column, &Lookup::Key::column);
  }

  // The keys come first, since what is wrong with any other condition depends on whether they are all there.
  void bind_keys(const base::SourceSpan& span) {
    std::vector<const Conjunct*> others;
    for (const Conjunct& conjunct : conjuncts_) {
      if (!is_key(conjunct) || has_key(*conjunct.column)) {
        others.push_back(&conjunct);
        continue;
      }
      lookup_.keys.push_back({*conjunct.column, conjunct.stream_value});
      context_.attempt([&] {
        if (chain_.is_pipe()) check_stream_side(conjunct);
        lookup_.keys.back().value =
            context_.builder.lookup_key(conjunct.stream_value, lookup_.columns[*conjunct.column]);
      });
    }
    const bool is_covered = lookup_.keys.size() == table_.primary_key.size();
    for (const Conjunct* other : others) {
      context_.report(is_covered ? extra_predicate(*other) : not_a_key(*other));
    }
    if (others.empty()) check_key_coverage(lookup_, table_, span);
  }

  void check_stream_side(const Conjunct& conjunct) const {
    if (const parser::Expr* computed = find_computation(*conjunct.stream_side)) {
      refuse(base::diagnose<base::kJoinExpression>(computed->span, kind_of_computation(*computed))
                 .with_hint("Compute the key in a derived table, FROM (SELECT {} AS join_key, … FROM …) x, "
                            "and write ON x.join_key = {}.",
                            excerpt(conjunct.stream_side->span), qualified(*conjunct.column)));
    }
    const ColumnUsage usage = usage_of(conjunct.stream_value);
    for (const Step& step : chain_.plan.steps) {
      const auto* earlier = std::get_if<Lookup>(&step);
      if (earlier == nullptr || !usage.reads_any(earlier->columns)) continue;
      refuse(base::diagnose<base::kJoinKeyFromDimension>(conjunct.stream_side->span, earlier->table)
                 .with_hint("Copy the columns that you need from {} into {}.", table_.key(), earlier->table));
    }
  }

  base::Diagnostic extra_predicate(const Conjunct& conjunct) const {
    size_t shown = 0;
    while (shown + 1 < table_.columns.size() && std::ranges::contains(table_.primary_key, shown)) ++shown;
    return base::diagnose<base::kJoinExtraPredicate>(conjunct.written->span)
        .with_hint(
            "To keep every record, as ON would, write IFF({}, {}, NULL) for each column of {} in the SELECT "
            "list. Moving the condition to WHERE drops the records that do not meet it.",
            excerpt(conjunct.written->span), qualified(shown), lookup_.alias);
  }

  base::Diagnostic not_a_key(const Conjunct& conjunct) const {
    std::vector<std::string> equalities;
    equalities.reserve(table_.primary_key.size());
    for (const size_t column : table_.primary_key) equalities.push_back("… = " + qualified(column));
    const std::string wanted = joined(equalities, " AND ");
    if (conjunct.dimension_side == nullptr || is_key(conjunct)) {
      return base::diagnose<base::kJoinExtraPredicate>(conjunct.written->span)
          .with_hint("A join is a lookup by key. Write ON {}.", wanted);
    }
    const parser::Expr& side = *conjunct.dimension_side;
    if (!conjunct.column) {
      return base::diagnose<base::kJoinExpression>(side.span, kind_of_computation(side))
          .with_hint(
              "The key column must stand alone: ON {}. Cast the stream's side, or store the key in the form "
              "that you match.",
              wanted);
    }
    return base::diagnose<base::kJoinNotOnKey>(side.span, qualified(*conjunct.column), table_.key())
        .with_hint("Write ON {}, or join a table whose primary key is {}.", wanted, likely_key());
  }

  Chain& chain_;
  Scope& scope_;
  Context& context_;
  const Table& table_;
  Lookup& lookup_;
  std::vector<Conjunct> conjuncts_;
};

}  // namespace

base::Diagnostic join_kind_error(const Context& context, const parser::FromItem& item, std::string_view key) {
  std::string kind = base::ascii_upper(excerpt(item.join_span));
  if (item.join == JoinKind::Inner) kind = "INNER JOIN";
  if (item.join == JoinKind::Comma) kind = "a comma join";
  auto error = base::diagnose<base::kJoinKind>(item.join == JoinKind::Comma ? item.span : item.join_span,
                                               kind, context.unit);
  if (key.empty()) {
    return std::move(error).with_hint(
        "Join a table function with a comma, or with LEFT JOIN LATERAL … ON TRUE.");
  }
  if (item.join == JoinKind::Inner) {
    return std::move(error).with_hint("Use LEFT OUTER JOIN, and keep matched rows with WHERE {} IS NOT NULL.",
                                      key);
  }
  if (item.join == JoinKind::Right || item.join == JoinKind::Full) {
    return std::move(error).with_hint(
        "Use LEFT OUTER JOIN. It keeps every record, but not the dimension rows that no record matches.");
  }
  return std::move(error).with_hint(
      "Use LEFT OUTER JOIN {0} ON … = {1}, and keep matched rows with WHERE {1} IS NOT NULL.",
      excerpt(item.alias ? item.span.through(item.alias->span) : item.span), key);
}

void join_dimension(Chain& chain, Scope& scope, parser::FromItem& item, const Table& table, Lookup lookup) {
  JoinBinder(chain, scope, table, lookup).bind(item);
  chain.add(std::move(lookup), item.span);
}

}  // namespace penstock::semantic
