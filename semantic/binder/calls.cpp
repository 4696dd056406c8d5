// Binds function calls: built-ins, the functions that are casts or need their syntax, and unknown names.
#include <algorithm>
#include <array>

#include "base/catalogue/restrictions.h"
#include "base/catalogue/semantics.h"
#include "parser/printer.h"
#include "semantic/binder/expressions.h"

#include "semantic/binder/advice.h"
#include "semantic/binder/types.h"
#include "semantic/queries/table_functions.h"
#include "semantic/statements/loading.h"

namespace penstock::semantic {
namespace {

using base::SqlType;
using base::TypeKind;

constexpr auto kAggregates = std::to_array<std::string_view>({"ANY_VALUE",
                                                              "APPROX_COUNT_DISTINCT",
                                                              "APPROX_PERCENTILE",
                                                              "ARRAY_AGG",
                                                              "ARRAYAGG",
                                                              "ARRAY_UNION_AGG",
                                                              "ARRAY_UNIQUE_AGG",
                                                              "AVG",
                                                              "BITAND_AGG",
                                                              "BITOR_AGG",
                                                              "BOOLAND_AGG",
                                                              "BOOLOR_AGG",
                                                              "BOOL_AND",
                                                              "BOOL_OR",
                                                              "CORR",
                                                              "COUNT",
                                                              "COUNT_IF",
                                                              "COVAR_POP",
                                                              "COVAR_SAMP",
                                                              "HASH_AGG",
                                                              "HLL",
                                                              "LISTAGG",
                                                              "MAX",
                                                              "MAX_BY",
                                                              "MEDIAN",
                                                              "MIN",
                                                              "MIN_BY",
                                                              "MODE",
                                                              "OBJECT_AGG",
                                                              "PERCENTILE_CONT",
                                                              "PERCENTILE_DISC",
                                                              "STDDEV",
                                                              "STDDEV_POP",
                                                              "STDDEV_SAMP",
                                                              "STRING_AGG",
                                                              "SUM",
                                                              "VARIANCE",
                                                              "VAR_POP",
                                                              "VAR_SAMP"});

constexpr auto kWindowFunctions = std::to_array<std::string_view>(
    {"CUME_DIST", "DENSE_RANK", "FIRST_VALUE", "LAG", "LAST_VALUE", "LEAD", "NTH_VALUE", "NTILE",
     "PERCENT_RANK", "RANK", "RATIO_TO_REPORT", "ROW_NUMBER"});

constexpr auto kLeftOut = std::to_array<std::string_view>(
    {"CHECK_XML", "PARSE_XML", "TO_XML", "XMLGET", "TO_DECFLOAT", "TRY_TO_DECFLOAT", "HASH", "SOUNDEX",
     "GET_DDL", "CURRENT_USER", "CURRENT_ROLE", "CURRENT_DATABASE", "CURRENT_SCHEMA", "CURRENT_WAREHOUSE"});

struct Conversion {
  std::string_view name;
  TypeKind kind;
  bool has_try_form = true;
};

constexpr auto kConversions = std::to_array<Conversion>({
    {"TO_NUMBER", TypeKind::Number},
    {"TO_DECIMAL", TypeKind::Number},
    {"TO_NUMERIC", TypeKind::Number},
    {"TO_DOUBLE", TypeKind::Float},
    {"TO_BOOLEAN", TypeKind::Boolean},
    {"TO_BINARY", TypeKind::Binary},
    {"TO_DATE", TypeKind::Date},
    {"TO_TIME", TypeKind::Time},
    {"TO_TIMESTAMP", TypeKind::TimestampNtz},
    {"TO_TIMESTAMP_NTZ", TypeKind::TimestampNtz},
    {"TO_TIMESTAMP_LTZ", TypeKind::TimestampLtz},
    {"TO_TIMESTAMP_TZ", TypeKind::TimestampTz},
    {"DATE", TypeKind::Date, false},
    {"TIME", TypeKind::Time, false},
    {"TO_CHAR", TypeKind::Varchar, false},
    {"TO_VARCHAR", TypeKind::Varchar, false},
    {"TO_VARIANT", TypeKind::Variant, false},
    {"TO_ARRAY", TypeKind::Array, false},
    {"TO_OBJECT", TypeKind::Object, false},
});

const Conversion* find_conversion(std::string_view name) {
  const bool is_try = name.starts_with("TRY_");
  const auto* found = std::ranges::find(kConversions, name.substr(is_try ? 4 : 0), &Conversion::name);
  return found != kConversions.end() && (found->has_try_form || !is_try) ? found : nullptr;
}

// With no format, a TO_ function is a cast.
ExprPtr bind_conversion(Scope& scope, const parser::Expr& call, const std::string& name, TypeKind kind) {
  ExprBuilder& builder = scope.context.builder;
  Exprs arguments = bind_expressions(scope, call.operands);
  const size_t count = arguments.size();
  SqlType type = SqlType::of(kind);
  if (kind == TypeKind::Number && count >= 2 && count <= 3 && literal_integer(arguments[1]) &&
      literal_integer(arguments.back())) {
    type = checked_number_type(*literal_integer(arguments[1]),
                               count == 3 ? *literal_integer(arguments[2]) : 0, call.span);
  } else if (count != 1) {
    check_argument_count(name, count, 1, is_builtin_function(name) ? kAnyNumber : 1, call.span);
    return builder.call(name, std::move(arguments), call.span);
  }
  ExprPtr value = arguments[0];
  if (name.starts_with("TRY_")) return bind_try_cast(scope, value, type, name, call.span);
  if (kind == TypeKind::Array && !base::is_held_as_variant(value->type.kind)) {
    value = builder.cast(value, SqlType::of(TypeKind::Variant), call.span);
  }
  // Unlike TO_DATE, DATE takes seconds since 1970.
  if (name == "DATE" && value->type.kind == TypeKind::Number) {
    value = builder.cast(value, SqlType::of(TypeKind::TimestampNtz), call.span);
  }
  return builder.cast(value, type, call.span);
}

// A bare word is a date part where one is due, as in DATEADD(day, …). Where another overload takes a
// value, as in TRUNC(x, digits), a column of that name comes first.
bool is_date_part(const Scope& scope, const parser::Expr& call, std::string_view name, size_t index) {
  const parser::Expr& argument = *call.operands[index];
  bool some_do = false;
  bool all_do = true;
  for (const runtime::Builtin& builtin : runtime::find_builtins(name)) {
    if (index >= builtin.parameters.size()) continue;
    const bool does = builtin.parameters[index].accepts == runtime::Accepts::DatePart;
    some_do |= does;
    all_do &= does;
  }
  const bool reads_json = argument.as<parser::Member>() ||
                          (argument.as<parser::Cast>() && argument.operands[0]->as<parser::Member>());
  if (some_do && all_do && reads_json) {
    refuse(with_usage(base::diagnose<base::kBadConstant>(
                          argument.span, "this argument of " + std::string(name), "a date part, such as day"),
                      name));
  }
  const auto* reference = argument.as<parser::ColumnRef>();
  if (reference == nullptr || reference->name.parts.size() != 1) return false;
  return some_do && (all_do || !scope.can_resolve(reference->name.last()));
}

ExprPtr bind_builtin(Scope& scope, const parser::Expr& call, const std::string& name) {
  if (name == "NOW") scope.context.note_addition(call.span, "NOW()", "Write CURRENT_TIMESTAMP().");
  std::vector<parser::ExprPtr> written = call.operands;
  for (size_t i = 0; i < written.size(); ++i) {
    if (!is_date_part(scope, call, name, i)) continue;
    const parser::Literal word{parser::Literal::Kind::String,
                               written[i]->as<parser::ColumnRef>()->name.last().text};
    written[i] = parser::make_expr(word, {}, written[i]->span);
  }
  return scope.context.builder.call(name, bind_expressions(scope, written), call.span);
}

ExprPtr bind_lambda_call(Scope& scope, const parser::Expr& call, const std::string& name) {
  check_argument_count(name, call.operands.size(), 2, 2, call.span);
  ExprBuilder& builder = scope.context.builder;
  const ExprPtr array = bind_expression(scope, *call.operands[0]);
  check_container(array, name);
  const parser::Expr& function = *call.operands[1];
  const auto* lambda = function.as<parser::Lambda>();
  if (lambda == nullptr) {
    refuse(base::diagnose<base::kBadConstant>(function.span, "the second argument of " + name,
                                              "a lambda, such as x -> x > 0"));
  }

  const SqlType variant = SqlType::of(TypeKind::Variant);
  const bool is_typed = array->type.kind == TypeKind::List;
  const Column parameter = builder.new_column(lambda->parameter.name, variant);
  ExprPtr element = builder.column(parameter, lambda->parameter.span);
  if (is_typed) element = builder.cast(element, array->type.fields()[0].type, element->span);
  if (lambda->type) element = builder.cast(element, bind_type(scope.context, *lambda->type), element->span);
  scope.locals.push_back({parameter.name, element});
  ExprPtr body;
  scope.context.attempt([&] { body = bind_expression(scope, *function.operands[0]); });
  scope.locals.pop_back();
  if (!body) throw AlreadyReported{};

  const bool filters = name == "FILTER";
  ExprPtr result =
      builder.make(Lambda{filters ? Lambda::Kind::Filter : Lambda::Kind::Transform, parameter.id},
                   {builder.cast(array, variant, array->span),
                    filters ? builder.condition(body, name) : builder.cast(body, variant, body->span)},
                   SqlType::of(TypeKind::Array), call.span);
  if (!is_typed || body->type.kind == TypeKind::Null) return result;
  return builder.make(Form::Retype, {result}, filters ? array->type : SqlType::list(body->type), call.span);
}

ExprPtr bind_tuple(Scope& scope, const parser::Expr& call) {
  scope.context.note_addition(call.span, "tuple()", "Write OBJECT_CONSTRUCT('name', value, …).");
  check_argument_count("TUPLE", call.operands.size(), 1, kAnyNumber, call.span);
  std::vector<base::Name> names;
  NameIndex distinct;
  for (const parser::ExprPtr& argument : call.operands) {
    const auto name = name_of(*argument);
    if (!name) {
      refuse(base::diagnose<base::kNameRequired>(argument->span, "a field of a tuple")
                 .with_hint("Write {} AS name.", excerpt(argument->span)));
    }
    distinct.add_distinct(*name, "field", argument->span);
    names.push_back(*name);
  }
  return scope.context.builder.tuple(names, bind_expressions(scope, call.operands), call.span);
}

// A schema's name makes a tuple of its fields, in order.
ExprPtr bind_constructor(Scope& scope, const parser::Expr& call, const TupleSchema& schema) {
  const std::span<const base::Field> fields = schema.type.fields();
  check_argument_count(schema.key(), call.operands.size(), fields.size(), fields.size(), call.span);
  Exprs values = bind_expressions(scope, call.operands);
  std::vector<base::Name> names;
  for (size_t i = 0; i < fields.size(); ++i) {
    names.push_back(fields[i].name);
    values[i] = scope.context.builder.assign(values[i], fields[i].type, "field " + fields[i].name.sql());
  }
  return scope.context.builder.tuple(names, std::move(values), call.span);
}

ExprPtr bind_pipe_status(Scope& scope, const parser::Expr& call) {
  Context& context = scope.context;
  if (context.unit != "a query") {
    refuse(base::diagnose<base::kMisplaced>(call.span, "SYSTEM$PIPE_STATUS", "in a plain query"));
  }
  check_argument_count("SYSTEM$PIPE_STATUS", call.operands.size(), 1, 1, call.span);
  const ExprPtr argument = bind_expression(scope, *call.operands[0]);
  const auto name = literal_text(argument);
  if (!name) {
    refuse(base::diagnose<base::kBadConstant>(argument->span, "the argument", "a pipe's name in quotes"));
  }
  auto pipe = context.catalog.pipes().find_written(*name, context.catalog.session());
  if (const auto table = table_of_default_pipe(context.catalog, *name)) {
    pipe = default_pipe(*table, context.catalog.session());
  }
  if (!pipe) {
    pipe = context.require(context.catalog.pipes(), {{{{std::string(*name)}, argument->span}}}, "pipe");
  }
  const auto& status = context.options.pipe_status;
  return context.builder.text(status ? status(*pipe) : R"({"executionState":"RUNNING"})", call.span);
}

// Null for a name that is none of these.
ExprPtr bind_addition(Scope& scope, const parser::Expr& call, const std::string& name) {
  Context& context = scope.context;
  if (name == "TUPLE") return bind_tuple(scope, call);
  if (name == "LIST") {
    context.note_addition(call.span, "list()", "Write an array literal, such as [1, 2].");
    return context.builder.list(bind_expressions(scope, call.operands), call.span);
  }
  if ((name == "MIN" || name == "MAX") && call.operands.size() > 1) {
    const std::string function = name == "MIN" ? "LEAST" : "GREATEST";
    context.note_addition(call.span, name + " of several values", "Write " + function + ".");
    return context.builder.call(function, bind_expressions(scope, call.operands), call.span);
  }
  const auto schema = context.catalog.schemas().find(context.complete(call.as<parser::Call>()->function));
  return schema ? bind_constructor(scope, call, *schema) : nullptr;
}

[[noreturn]] void refuse_function(const Context& context, const parser::Expr& call, const std::string& name) {
  const parser::QualifiedName& function = call.as<parser::Call>()->function;
  const base::SourceSpan span = function.span();
  if (std::ranges::contains(kAggregates, name)) {
    auto error = aggregate_error(call.span, "aggregate function " + name, context.unit);
    if (name == "MIN" || name == "MAX") error.hint += " To compare values within a row, pass two or more.";
    refuse(std::move(error));
  }
  if (std::ranges::contains(kWindowFunctions, name)) {
    refuse(window_error(call.span, "window function " + name, context.unit));
  }
  if (is_table_function(name)) {
    refuse(base::diagnose<base::kMisplaced>(span, "table function " + name,
                                            name == "UNNEST" ? "in FROM or the SELECT list" : "in FROM")
               .with_hint("Add , LATERAL {} f to FROM, and write f.value here.", excerpt(call.span)));
  }
  const bool is_cortex = function.parts.size() == 3 && function.parts[1].name.answers_to({"cortex"});
  if (is_cortex || name.starts_with("AI_") || std::ranges::contains(kLeftOut, name)) {
    refuse(base::diagnose<base::kNotSupported>(
        span, (is_cortex ? "Cortex function " : "function ") + excerpt(span)));
  }
  if (context.catalog.is_broken(context.complete(function))) throw AlreadyReported{};

  std::vector<std::string> known;
  for (const auto& own : context.catalog.functions().all()) known.push_back(own->key());
  for (const runtime::FunctionDoc& doc : runtime::function_docs()) {
    known.emplace_back(doc.name);
    for (const std::string_view alias : doc.aliases) known.emplace_back(alias);
  }
  auto error = base::diagnose<base::kUnknownFunction>(span, excerpt(span));
  error.hint = advice_for_foreign_function(name);
  refuse(with_suggestion(std::move(error), excerpt(span), known));
}

}  // namespace

ExprPtr bind_try_cast(Scope& scope, const ExprPtr& value, const SqlType& type, std::string_view construct,
                      const base::SourceSpan& span) {
  if (value->type.kind != TypeKind::Varchar) {
    refuse(base::diagnose<base::kTryCastSource>(value->span, construct, base::kind_name(value->type.kind))
               .with_hint("Write {}.", written_cast(value->span, "STRING")));
  }
  return scope.context.builder.cast_or_null(value, type, span);
}

ExprPtr bind_call(Scope& scope, const parser::Expr& call) {
  if (const auto found = scope.unnested.find(&call); found != scope.unnested.end()) {
    if (!found->second) throw AlreadyReported{};
    return found->second;
  }
  const std::string name = called_name(call);
  if (const Conversion* conversion = find_conversion(name)) {
    return bind_conversion(scope, call, name, conversion->kind);
  }
  if (name == "FILTER" || name == "TRANSFORM") return bind_lambda_call(scope, call, name);
  if (name == "SYSTEM$PIPE_STATUS") return bind_pipe_status(scope, call);

  if (is_builtin_function(name)) return bind_builtin(scope, call, name);
  if (ExprPtr inlined = bind_user_function_call(scope, call)) return inlined;
  if (ExprPtr value = bind_addition(scope, call, name)) return value;
  refuse_function(scope.context, call, name);
}

}  // namespace penstock::semantic
