#include "semantic/queries/table_functions.h"

#include <algorithm>

#include "base/catalogue/restrictions.h"
#include "base/catalogue/semantics.h"
#include "semantic/binder/advice.h"
#include "semantic/binder/expressions.h"
#include "semantic/binder/slips.h"

namespace penstock::semantic {
namespace {

using base::SqlType;
using base::TypeKind;
using Spelling = parser::FunctionSource::Spelling;
using Values = std::vector<NamedValue>;

const std::vector<std::string>& table_function_names() {
  static const std::vector<std::string> names{"FLATTEN", "EXPLODE", "POSEXPLODE", "UNNEST", "EXPLODE_ARRAY"};
  return names;
}

ExprPtr add_column(ExprBuilder& builder, std::optional<Column>& slot, std::string name, TypeKind kind,
                   const base::SourceSpan& span) {
  slot = builder.new_column({std::move(name)}, SqlType::of(kind));
  return builder.column(*slot, span);
}

ExprPtr add_value(ExprBuilder& builder, Generate& generate) {
  const std::string number = generate.values.empty() ? "" : std::to_string(generate.values.size() + 1);
  generate.values.push_back(builder.new_column({"value" + number}, SqlType::of(TypeKind::Variant)));
  return builder.column(generate.values.back(), generate.span);
}

ExprPtr checked_input(ExprBuilder& builder, const ExprPtr& input, std::string_view function) {
  check_container(input, function);
  return input->type.kind == TypeKind::Null ? builder.null(SqlType::of(TypeKind::Variant), input->span)
                                            : input;
}

// As in PostgreSQL, the elements of an array literal keep the type that they share.
ExprPtr bind_array(Scope& scope, const parser::Expr& argument, std::string_view function) {
  ExprBuilder& builder = scope.context.builder;
  if (!argument.is(parser::Operator::Array)) {
    return checked_input(builder, bind_expression(scope, argument), function);
  }
  Exprs items = bind_expressions(scope, argument.operands);
  std::vector<TypeKind> kinds;
  for (const ExprPtr& item : items) {
    if (item->type.kind != TypeKind::Null && !std::ranges::contains(kinds, item->type.kind)) {
      kinds.push_back(item->type.kind);
    }
  }
  if (kinds.size() == 1 && kinds[0] != TypeKind::Variant) {
    return builder.list(std::move(items), argument.span);
  }
  return builder.call("ARRAY_CONSTRUCT", std::move(items), argument.span);
}

bool bind_flag(Scope& scope, const parser::ExprPtr& argument, std::string_view name) {
  if (!argument) return false;
  const ExprPtr flag = scope.context.builder.convert(bind_expression(scope, *argument),
                                                     SqlType::of(TypeKind::Boolean), CastContext::Implicit);
  const runtime::Value* value = flag ? literal_value(flag) : nullptr;
  if (value == nullptr || value->is_null) {
    refuse(base::diagnose<base::kBadConstant>(argument->span, name, "TRUE or FALSE"));
  }
  return value->as<bool>();
}

// The dimension whose lack of a match makes the value NULL.
const Lookup* dimension_behind(const Chain& chain, ExprPtr value) {
  while (true) {
    value = chain.context.builder.definition_of(value);
    const auto* call = std::get_if<BuiltinCall>(&value->node);
    const auto* form = std::get_if<Form>(&value->node);
    const bool keeps_null = call != nullptr
                                ? !value->operands.empty() && !call->builtin->parameter(0).takes_null
                                : form == nullptr || *form == Form::Retype;
    if (value->operands.empty() || !keeps_null) break;
    value = value->operands.front();
  }
  const auto* reference = std::get_if<ColumnRef>(&value->node);
  for (const Step& step : chain.plan.steps) {
    const auto* lookup = std::get_if<Lookup>(&step);
    if (lookup && reference && std::ranges::contains(lookup->columns, reference->column, &Column::id)) {
      return lookup;
    }
  }
  return nullptr;
}

class TableFunctionBinder {
 public:
  TableFunctionBinder(Chain& chain, Scope& scope, const parser::FromItem& item)
      : chain_(chain),
        scope_(scope),
        context_(chain.context),
        builder_(context_.builder),
        item_(item),
        source_(std::get<parser::FunctionSource>(item.source)),
        call_(*source_.call),
        name_(called_name(call_)),
        generate_{.preserve_on_empty = item.join == parser::JoinKind::Left,
                  .alias = item.alias ? item.alias->name.sql() : base::ascii_lower(name_),
                  .span = item.span} {}

  Values bind(Relation& relation) {
    if (!is_table_function(name_)) refuse_function();
    note_additions();
    ExprPtr ordinal;
    if (source_.with_ordinality) {
      ordinal = add_column(builder_, generate_.ordinal, "ordinality", TypeKind::Number, item_.span);
    }
    Values columns = name_ == "EXPLODE_ARRAY"
                         ? Values{{{"value"}, bind_explode_array(chain_, scope_, call_, generate_)}}
                         : add_step();
    relation.is_its_value = columns.size() == 1;
    if (ordinal) columns.push_back({{"ordinality"}, ordinal});
    return columns;
  }

 private:
  Values add_step() {
    Values columns = name_ == "FLATTEN" ? flatten() : name_ == "UNNEST" ? unnest() : explode();
    warn_of_dropped_records();
    chain_.add(std::move(generate_), item_.span);
    return columns;
  }

  [[noreturn]] void refuse_function() const {
    const base::SourceSpan span = call_.as<parser::Call>()->function.span();
    if (name_ == "SPLIT_TO_TABLE" || name_ == "STRTOK_SPLIT_TO_TABLE") {
      refuse(base::diagnose<base::kNotSupported>(span, name_)
                 .with_hint("Write FLATTEN(input => {}(…)).",
                            name_ == "SPLIT_TO_TABLE" ? "SPLIT" : "STRTOK_TO_ARRAY"));
    }
    std::vector<std::string> known = table_function_names();
    auto error = base::diagnose<base::kUnknownFunction>(span, excerpt(span))
                     .with_detail("The table functions are {}.", listed(known));
    error.hint = advice_for_foreign_table_function(name_);
    known.insert(known.end(), {"DATA_SOURCE", "ERROR_TABLE"});
    refuse(with_suggestion(std::move(error), name_, known));
  }

  void note_additions() const {
    const std::string input = call_.operands.empty() ? "…" : excerpt(call_.operands[0]->span);
    const bool is_named = !call_.operands.empty() && call_.operands[0]->as<parser::NamedArgument>();
    const std::string flatten =
        "Write , LATERAL FLATTEN(" + std::string(is_named ? "" : "input => ") + input +
        (generate_.preserve_on_empty || name_ == "EXPLODE_ARRAY" ? ", OUTER => TRUE" : "") + ").";
    if (name_ != "FLATTEN") {
      const bool is_foreach = source_.spelling == Spelling::Foreach;
      context_.note_addition(call_.span, is_foreach ? "FOREACH" : "the table function " + name_, flatten);
    } else if (source_.spelling == Spelling::LateralView || item_.on ||
               item_.join == parser::JoinKind::Left) {
      context_.note_addition(item_.join_span, "this way to join a table function", flatten);
    } else if (source_.spelling == Spelling::Bare && !item_.lateral) {
      context_.note_addition(call_.span, "FLATTEN without LATERAL", flatten);
    } else if (source_.with_ordinality) {
      context_.note_addition(item_.span, "WITH ORDINALITY", "Write " + generate_.alias + ".index + 1.");
    }
  }

  Values flatten() {
    const std::vector<std::string> parameters{"INPUT", "PATH", "OUTER", "RECURSIVE", "MODE"};
    const auto arguments = table_arguments(scope_, call_, parameters);
    for (const size_t i : {1, 3, 4}) {
      if (!arguments[i] || !context_.options.snowflake || !chain_.is_pipe()) continue;
      context_.report(
          base::diagnose<base::kOutsideSnowflakeGrammar>(arguments[i]->span, "FLATTEN's " + parameters[i]));
    }
    // The columns are known whatever is wrong with the arguments.
    context_.attempt([&] {
      generate_.arguments.push_back(checked_input(builder_, bind_expression(scope_, *arguments[0]), name_));
    });
    if (arguments[1]) context_.attempt([&] { generate_.arguments.push_back(bind_path(*arguments[1])); });
    context_.attempt([&] {
      generate_.preserve_on_empty |= bind_flag(scope_, arguments[2], "OUTER");
      generate_.recursive = bind_flag(scope_, arguments[3], "RECURSIVE");
      const std::vector<std::string> modes{"BOTH", "ARRAY", "OBJECT"};
      if (arguments[4]) {
        generate_.mode = static_cast<FlattenMode>(bind_choice(scope_, *arguments[4], "MODE", modes));
      }
    });

    const base::SourceSpan& span = item_.span;
    return {{{"seq"},
             builder_.cast(scope_.metadata(Metadata::RowNumber, span), SqlType::of(TypeKind::Number), span)},
            {{"key"}, add_column(builder_, generate_.key, "key", TypeKind::Varchar, span)},
            {{"path"}, add_column(builder_, generate_.path, "path", TypeKind::Varchar, span)},
            {{"index"}, add_column(builder_, generate_.index, "index", TypeKind::Number, span)},
            {{"value"}, add_value(builder_, generate_)},
            {{"this"}, add_column(builder_, generate_.container, "this", TypeKind::Variant, span)}};
  }

  ExprPtr bind_path(const parser::Expr& argument) {
    const ExprPtr path = bind_expression(scope_, argument);
    const TypeKind kind = path->type.kind;
    if (kind != TypeKind::Varchar && kind != TypeKind::Variant && kind != TypeKind::Null) {
      refuse(base::diagnose<base::kBadConstant>(argument.span, "PATH", "text, such as 'a.b[0]'"));
    }
    return builder_.cast(path, SqlType::varchar(), argument.span);
  }

  Values unnest() {
    check_argument_count(name_, call_.operands.size(), 1, kAnyNumber, call_.span);
    Values columns;
    for (const parser::ExprPtr& argument : call_.operands) {
      const ExprPtr element = add_array(builder_, generate_, bind_array(scope_, *argument, name_));
      columns.push_back({generate_.values.back().name, element});
    }
    return columns;
  }

  // A VARIANT is taken for an array, unless two columns are named for its keys and values.
  Values explode() {
    const ExprPtr input = bind_array(scope_, *table_arguments(scope_, call_, {"INPUT"})[0], name_);
    const TypeKind kind = input->type.kind;
    const bool names_two = item_.column_aliases.size() == (source_.with_ordinality ? 3 : 2);
    if (name_ == "EXPLODE" &&
        (kind == TypeKind::Map || kind == TypeKind::Object || (kind == TypeKind::Variant && names_two))) {
      return explode_map(input);
    }
    Values columns{{{"value"}, add_array(builder_, generate_, input)}};
    if (name_ == "POSEXPLODE") {
      columns.insert(columns.begin(),
                     {{"pos"}, add_column(builder_, generate_.index, "pos", TypeKind::Number, item_.span)});
    }
    return columns;
  }

  Values explode_map(const ExprPtr& input) {
    generate_.mode = FlattenMode::Object;
    generate_.arguments = {builder_.items_of(input)};
    ExprPtr key = add_column(builder_, generate_.key, "key", TypeKind::Varchar, item_.span);
    ExprPtr value = add_value(builder_, generate_);
    if (input->type.kind == TypeKind::Map) {
      key = builder_.cast(key, input->type.fields()[0].type, item_.span);
      value = builder_.typed_item(value, input, input->type.fields()[1].type, item_.span);
    }
    return {{{"key"}, key}, {{"value"}, value}};
  }

  void warn_of_dropped_records() const {
    if (generate_.preserve_on_empty || generate_.arguments.empty()) return;
    const Lookup* dimension = dimension_behind(chain_, generate_.arguments.front());
    if (dimension == nullptr || (name_ == "UNNEST" && generate_.arguments.size() > 1)) return;
    context_.report(base::diagnose<base::kFlattenDropsUnmatched>(call_.span, dimension->table, name_)
                        .with_detail("For them {} is NULL, which gives no rows.",
                                     excerpt(generate_.arguments.front()->span))
                        .with_hint("{} to keep them.", name_ == "FLATTEN"
                                                           ? "Add OUTER => TRUE"
                                                           : "Write LEFT JOIN LATERAL … ON TRUE"));
  }

  Chain& chain_;
  Scope& scope_;
  Context& context_;
  ExprBuilder& builder_;
  const parser::FromItem& item_;
  const parser::FunctionSource& source_;
  const parser::Expr& call_;
  std::string name_;
  Generate generate_;
};

void collect_unnests(const parser::Expr& expr, std::vector<const parser::Expr*>& calls) {
  if (called_name(expr) == "UNNEST") {
    calls.push_back(&expr);
  } else if (!expr.as<parser::Lambda>()) {
    for (const parser::ExprPtr& operand : expr.operands) collect_unnests(*operand, calls);
  }
}

}  // namespace

bool is_table_function(std::string_view name) { return std::ranges::contains(table_function_names(), name); }

std::vector<parser::ExprPtr> table_arguments(const Scope& scope, const parser::Expr& call,
                                             const std::vector<std::string>& parameters) {
  check_named_arguments(scope, call, parameters);
  auto arguments = match_arguments(call, parameters);
  if (!arguments[0]) {
    refuse(base::diagnose<base::kMissingArgument>(call.span, called_name(call), parameters[0]));
  }
  return arguments;
}

size_t bind_choice(Scope& scope, const parser::Expr& argument, std::string_view name,
                   std::span<const std::string> choices) {
  const bool is_bare_word = argument.as<parser::ColumnRef>() != nullptr;
  const auto text = is_bare_word ? std::nullopt : literal_text(bind_expression(scope, argument));
  std::vector<std::string> quoted;
  for (size_t i = 0; i < choices.size(); ++i) {
    if (text && base::equal_ignoring_case(*text, choices[i])) return i;
    quoted.push_back("'" + choices[i] + "'");
  }
  refuse(base::diagnose<base::kBadConstant>(argument.span, name, listed(quoted, "or")));
}

ExprPtr add_array(ExprBuilder& builder, Generate& unnest, const ExprPtr& array) {
  const TypeKind kind = array->type.kind;
  if (kind == TypeKind::Object || kind == TypeKind::Map || kind == TypeKind::Tuple) {
    refuse(base::diagnose<base::kNotAContainer>(array->span, "a function over lists", array->type.sql())
               .with_hint("For its keys and values, write {}({}).",
                          kind == TypeKind::Tuple ? "FLATTEN" : "explode", excerpt(array->span)));
  }
  unnest.function = TableFunction::Unnest;
  unnest.arguments.push_back(builder.items_of(array));
  const ExprPtr element = add_value(builder, unnest);
  return kind == TypeKind::List
             ? builder.typed_item(element, array, array->type.fields()[0].type, array->span)
             : element;
}

std::vector<NamedValue> bind_table_function(Chain& chain, Scope& scope, parser::FromItem& item,
                                            Relation& relation) {
  parser::ExprPtr& call = std::get<parser::FunctionSource>(item.source).call;
  call = expanded(scope, call);
  return TableFunctionBinder(chain, scope, item).bind(relation);
}

std::optional<Generate> bind_unnests_in_list(Scope& scope, std::span<const parser::ExprPtr> entries) {
  std::vector<const parser::Expr*> calls;
  for (const parser::ExprPtr& entry : entries) collect_unnests(*entry, calls);
  if (calls.empty()) return std::nullopt;
  Generate unnest{.alias = "unnest", .span = calls.front()->span};
  for (const parser::Expr* call : calls) {
    ExprPtr element;
    scope.context.attempt([&] {
      check_argument_count("UNNEST in a SELECT list", call->operands.size(), 1, 1, call->span);
      scope.context.note_addition(
          call->span, "UNNEST",
          "Add , LATERAL FLATTEN(input => " + excerpt(call->operands[0]->span) + ") to FROM.");
      element = add_array(scope.context.builder, unnest, bind_array(scope, *call->operands[0], "UNNEST"));
    });
    scope.unnested.emplace(call, element);
  }
  return unnest;
}

}  // namespace penstock::semantic
