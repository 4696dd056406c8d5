// CREATE TABLE, and the parts of a table that ALTER TABLE can also set.
#include <algorithm>

#include "base/catalogue/restrictions.h"
#include "base/catalogue/semantics.h"
#include "base/suggest.h"
#include "semantic/binder/expressions.h"
#include "semantic/binder/types.h"
#include "semantic/queries/values.h"
#include "semantic/restrictions.h"
#include "semantic/statements/creation.h"
#include "semantic/statements/loading.h"
#include "semantic/statements/statements.h"

namespace penstock::semantic {
namespace {

TableColumn bind_column(Context& context, const parser::ColumnDefinition& definition) {
  TableColumn column{definition.name.name, bind_type(context, definition.type), definition.not_null};
  column.span = definition.name.span.through(definition.type.span);
  if (!definition.default_value) return column;
  column.default_sql = definition.default_value->span.text();
  if (is_default(*definition.default_value)) {
    column.not_null = true;  // No row may pass without the number that Snowflake would have given it.
    return column;
  }
  Scope scope(context);
  column.default_value =
      value_for(context.builder, column, bind_expression(scope, *definition.default_value));
  // A constant that does not convert fails now, not in each row.
  context.builder.evaluate(column.default_value);
  return column;
}

// Declared columns take the query's values by position. Otherwise the query's names and types are the
// table's.
Plan bind_initial_rows(Context& context, const parser::CreateTable& create, Table& table) {
  Chain chain(context);
  const Selection selection = bind_select(chain, *create.query, {.limit = true});
  check_reads_stored_rows(chain, "CREATE TABLE");
  if (!create.columns.empty()) {
    return chain.finish(
        table_outputs(context, table, values_by_position(context, table, {}, selection), create.name.span()));
  }
  const std::vector<Output> outputs = named_outputs_of(context, selection.columns, "column");
  for (const Output& output : outputs) {
    table.columns.push_back({.name = output.name, .type = output.value->type, .span = output.value->span});
  }
  return chain.finish(outputs);
}

}  // namespace

void add_columns(Context& context, Table& table, std::span<const parser::ColumnDefinition> definitions) {
  NameIndex names;
  for (const TableColumn& column : table.columns) names.add(column.name);
  const size_t expected = table.columns.size() + definitions.size();
  for (const parser::ColumnDefinition& definition : definitions) {
    context.attempt([&] {
      names.add_distinct(definition.name.name, "column", definition.name.span);
      table.columns.push_back(bind_column(context, definition));
    });
  }
  if (table.columns.size() != expected) throw AlreadyReported{};
}

void set_primary_key(Table& table, const parser::PrimaryKey& key) {
  if (!table.primary_key.empty()) {
    std::vector<std::string> names = key_column_names(table);
    const std::vector<std::string> added = names_of(key.columns);
    auto error = base::diagnose<base::kSecondPrimaryKey>(key.span, table.key());
    if (names == added) {
      refuse(
          std::move(error).with_hint("To add RELY, run ALTER TABLE {} ALTER PRIMARY KEY RELY.", table.key()));
    }
    names.append_range(added);
    refuse(std::move(error).with_hint("For a key of several columns, write one PRIMARY KEY ({}) RELY.",
                                      joined(names)));
  }
  NameIndex seen;
  for (const parser::Identifier& name : key.columns) {
    table.primary_key.push_back(find_column(table, name));
    seen.add_distinct(table.columns[table.primary_key.back()].name, "column", name.span);
  }
  table.rely = key.rely;
  if (key.constraint_name) table.primary_key_name = key.constraint_name->name;
}

void set_table_options(Context& context, Table& table, std::span<const parser::Option> options, bool unset) {
  const std::vector<std::string> meaningful{"ERROR_LOGGING", "COMMENT", "ENABLE_SCHEMA_EVOLUTION"};
  for (const parser::Option& option : options) {
    const std::string name = option_name(option);
    if (base::suggest(name, meaningful)) check_option_is_known(option, "table option", meaningful);
    if (name == "COMMENT") table.comment = option.value;
    if (name == "ENABLE_SCHEMA_EVOLUTION" && !unset && option_flag(option)) {
      context.report(
          base::diagnose<base::kOptionIgnored>(option.span, name)
              .with_detail("The table does not gain columns, so keys that match none are not loaded."));
    }
    if (name != "ERROR_LOGGING") continue;
    table.error_logging = !unset && option_flag(option);
    for (const auto& pipe : context.catalog.pipes().all()) {
      if (pipe->target == table.key()) check_no_flatten(*pipe, table, &option.span);
    }
  }
}

void check_no_flatten(const Pipe& pipe, const Table& table, const base::SourceSpan* span) {
  const auto step = std::ranges::find_if(
      pipe.plan.steps, [](const Step& any) { return std::holds_alternative<Generate>(any); });
  if (!table.error_logging || step == pipe.plan.steps.end()) return;
  const auto& generate = std::get<Generate>(*step);
  const std::string_view function =
      generate.function == TableFunction::Flatten ? "FLATTEN" : "a table function like FLATTEN";
  refuse(base::diagnose<base::kFlattenWithErrorLogging>(span != nullptr ? *span : generate.span, pipe.key(),
                                                        function, table.key())
             .with_hint("Leave ERROR_LOGGING off for {}, or load the array whole and flatten it when you "
                        "query the table.",
                        table.key()));
}

void bind_statement(Context& context, const parser::CreateTable& create) {
  context.analysis.tag = "CREATE TABLE";
  for (const parser::Unsupported& clause : create.unsupported) context.report_unsupported(clause);
  Table table{definition_for(context, create.name)};
  const auto existing = context.catalog.tables().find(table.name);
  const bool alters = existing && create.or_alter;
  if (alters && create.query) {
    refuse(base::diagnose<base::kConflictingClauses>(create.query->span, "OR ALTER", "AS SELECT"));
  }
  check_name_is_free(create.name, "stream", context.catalog.streams().find(table.name).get());
  if (alters) {
    table.name = existing->name;
  } else if (!should_create(create, "table", existing.get(), table)) {
    return;
  }

  if (create.like) {
    const auto model = context.table(*create.like);
    table.columns = model->columns;
    table.primary_key = model->primary_key;
    table.rely = model->rely;
  }
  add_columns(context, table, create.columns);
  std::optional<Plan> rows;
  if (create.query) rows = bind_initial_rows(context, create, table);
  for (const parser::PrimaryKey& key : create.primary_keys)
    context.attempt([&] { set_primary_key(table, key); });
  set_table_options(context, table, create.options, false);
  if (table.columns.empty()) {
    context.stop_if_failed();
    refuse(base::diagnose<base::kNotSupported>(create.name.span(), "a table without columns"));
  }
  if (alters) {
    Plan rewrite = rewrite_rows(context, *existing, table);
    context.analysis.action = AlterTable{existing->key(), context.put(std::move(table)), std::move(rewrite)};
  } else {
    context.analysis.action = CreateTable{context.put(std::move(table)), std::move(rows)};
  }
}

}  // namespace penstock::semantic
