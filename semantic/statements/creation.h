// What the CREATE and ALTER statements share: names that are taken, options, and parts of tables.
#pragma once

#include <span>

#include "parser/printer.h"
#include "semantic/binder/context.h"

namespace penstock::semantic {

// The name, place and comment of what the statement defines.
Definition definition_for(const Context& context, const parser::QualifiedName& name,
                          std::span<const parser::Option> options = {});

// Whether to go ahead: false if the name is taken and IF NOT EXISTS was written. `existing` may be null.
// Sets `definition` to keep the existing object's key when that is replaced.
bool should_create(const parser::Creation& creation, std::string_view noun, const Definition* existing,
                   Definition& definition);

// Refuses a name that an object of another kind has. `other` may be null.
void check_name_is_free(const parser::QualifiedName& name, std::string_view other_noun,
                        const Definition* other);

std::string option_name(const parser::Option& option);  // In upper case.
bool option_flag(const parser::Option& option);

// Refuses an option that is not one of `known`. `noun` is "copy option" or the like.
void check_option_is_known(const parser::Option& option, std::string_view noun,
                           std::span<const std::string> known);

// The statement, printed with `query` in place of its own.
template <class Node>
std::string expanded_sql(const Context& context, Node node, const parser::SelectPtr& query) {
  node.query = query;
  return parser::to_sql(parser::Statement{std::move(node), context.statement_span});
}

// Implemented in session.cpp.

// A database, or one schema in it.
struct Namespace {
  base::Name database;
  std::optional<base::Name> schema;

  bool holds(const ObjectName& name) const {
    return name.database.answers_to(database) && (!schema || name.schema.answers_to(*schema));
  }
};

Namespace bind_namespace(const Context& context, const parser::QualifiedName& name, bool is_database);
std::string_view kind_noun(parser::ObjectKind kind);

// Implemented in alter_table.cpp.

// The table's rows as they are after a change of its columns. A new column takes its default.
Plan rewrite_rows(Context& context, const Table& before, const Table& after);

// Implemented in tables.cpp.

void add_columns(Context& context, Table& table, std::span<const parser::ColumnDefinition> definitions);
void set_primary_key(Table& table, const parser::PrimaryKey& key);
void set_table_options(Context& context, Table& table, std::span<const parser::Option> options, bool unset);

// Refuses a pipe that expands records into a table that logs errors. It points at `span`, or if that is null
// at the expansion.
void check_no_flatten(const Pipe& pipe, const Table& table, const base::SourceSpan* span);

}  // namespace penstock::semantic
