// CREATE FUNCTION and DROP FUNCTION.
#include <algorithm>

#include "base/catalogue/restrictions.h"
#include "base/catalogue/semantics.h"
#include "semantic/binder/expressions.h"
#include "semantic/binder/types.h"
#include "semantic/limits.h"
#include "semantic/queries/from.h"
#include "semantic/statements/creation.h"
#include "semantic/statements/statements.h"

namespace penstock::semantic {
namespace {

// Overloads differ in the kinds of their parameters; precision and length do not tell them apart.
auto find_overload(std::vector<FunctionOverload>& overloads, std::span<const base::Field> parameters) {
  return std::ranges::find_if(overloads, [&](const FunctionOverload& overload) {
    return std::ranges::equal(overload.parameters, parameters,
                              [](const base::Field& left, const base::Field& right) {
                                return base::is_nested(left.type.kind) ? left.type == right.type
                                                                       : left.type.kind == right.type.kind;
                              });
  });
}

// Binds the body once now, so that its errors are reported where it is defined.
void check_body(Context& context, const Function& function, const FunctionOverload& overload,
                const base::SourceSpan& span) {
  Exprs arguments;
  for (const Column& parameter : columns_for(context.builder, overload.parameters)) {
    arguments.push_back(context.builder.column(parameter, span));
  }
  bind_function_body(context, function, overload, arguments, span);
}

}  // namespace

void bind_statement(Context& context, const parser::CreateFunction& create) {
  context.analysis.tag = "CREATE FUNCTION";
  context.unit = "a function";
  for (const parser::Unsupported& clause : create.unsupported) context.report_unsupported(clause);
  if (create.language) {
    refuse(base::diagnose<base::kFunctionLanguage>(create.language->span,
                                                   base::ascii_upper(create.language->name.text))
               .with_hint("Write the body as one SQL expression, and leave out LANGUAGE."));
  }
  context.stop_if_failed();
  if (create.parameters.size() > kMaxFunctionParameters) {
    refuse(base::diagnose<base::kTooComplex>(create.name.span(), "function has", kMaxFunctionParameters,
                                             "parameters"));
  }
  context.note_foreign_spellings(create.body->span);
  Scope nothing(context);
  const FunctionOverload overload{bind_fields(context, create.parameters, "parameter"),
                                  bind_type(context, create.returns), expanded(nothing, create.body),
                                  create.returns_null_on_null_input};

  const auto existing = context.catalog.functions().find(context.complete(create.name));
  Function function = existing ? *existing : Function{definition_for(context, create.name)};
  const auto same = find_overload(function.overloads, overload.parameters);
  const bool is_taken = same != function.overloads.end();
  if (!should_create(create, "function", is_taken && !create.or_alter ? existing.get() : nullptr, function)) {
    return;
  }
  check_body(context, function, is_taken ? * same = overload : function.overloads.emplace_back(overload),
             create.name.span());

  if (is_builtin_function(create.name.last().text)) {
    const ObjectName& name = function.name;
    context.report(
        base::diagnose<base::kFunctionShadowed>(create.name.span(), name.name.sql())
            .with_hint("Choose another name, or call yours as {}.{}.", name.schema.sql(), name.name.sql()));
  }
  context.put(std::move(function));
}

void drop_function(Context& context, const parser::Drop& drop) {
  const auto existing = context.require(context.catalog.functions(), drop.name, "function", drop.if_exists);
  if (!existing) return;
  Function function = *existing;
  if (drop.signature) {
    std::vector<base::Field> parameters;
    for (const parser::TypeName& type : *drop.signature) parameters.push_back({{}, bind_type(context, type)});
    const auto found = find_overload(function.overloads, parameters);
    if (found == function.overloads.end()) {
      if (drop.if_exists) return;
      refuse(base::diagnose<base::kUnknownObject>(drop.name.span(), "function",
                                                  function.key() + " with these parameter types"));
    }
    function.overloads.erase(found);
  }
  if (drop.signature && !function.overloads.empty()) {
    context.put(std::move(function));
  } else {
    context.analysis.changes.emplace_back(Erase<Function>{function.name});
  }
}

}  // namespace penstock::semantic
