// ALTER TABLE.
#include <algorithm>

#include "base/catalogue/restrictions.h"
#include "base/catalogue/semantics.h"
#include "semantic/queries/from.h"
#include "semantic/statements/creation.h"
#include "semantic/statements/loading.h"
#include "semantic/statements/statements.h"

namespace penstock::semantic {
namespace {

class Alteration {
 public:
  Alteration(Context& context, const Table& before, base::SourceSpan span)
      : context_(context), before_(before), span_(std::move(span)), table_(before) {}

  AlterTable finish() { return {before_.key(), context_.put(std::move(table_)), std::move(rewrite_)}; }

  void operator()(const parser::PrimaryKey& key) { set_primary_key(table_, key); }

  void operator()(const parser::AlterTable::AddColumns& add) {
    add_columns(context_, table_, add.columns);
    rewrite_ = rewrite_rows(context_, before_, table_);
  }

  void operator()(const parser::AlterTable::DropColumns& drop) {
    for (const parser::Identifier& name : drop.columns) {
      const size_t position = find_column(table_, name);
      const bool is_key = std::ranges::contains(table_.primary_key, position);
      if (is_key || table_.columns.size() == 1) {
        refuse(base::diagnose<base::kColumnInUse>(name.span, name.name.sql(),
                                                  is_key ? "in the primary key" : "the last one"));
      }
      table_.columns.erase(table_.columns.begin() + position);
      for (size_t& key : table_.primary_key) key -= key > position ? 1 : 0;
    }
    rewrite_ = rewrite_rows(context_, before_, table_);
  }

  void operator()(const parser::AlterTable::DropConstraint& drop) {
    if (!names_primary_key(drop.name)) return;
    table_.primary_key.clear();
    table_.primary_key_name.reset();
    table_.rely = false;
  }

  void operator()(const parser::AlterTable::SetRely& set) {
    if (names_primary_key(set.name)) table_.rely = set.rely;
  }

  void operator()(const parser::AlterTable::Rename& rename) {
    table_.name = context_.complete(rename.name);
    check_name_is_free(rename.name, "table", context_.catalog.tables().find(table_.name).get());
    check_name_is_free(rename.name, "stream", context_.catalog.streams().find(table_.name).get());
    context_.analysis.changes.emplace_back(Erase<Table>{before_.name});
  }

  void operator()(const parser::AlterTable::SetOptions& set) {
    set_table_options(context_, table_, set.options, set.unset);
  }

  void operator()(const parser::Unsupported& unsupported) { context_.report_unsupported(unsupported); }

 private:
  // Any other name is that of a UNIQUE or FOREIGN KEY constraint, which mean nothing here.
  bool names_primary_key(const std::optional<parser::Identifier>& name) const {
    if (name) return table_.primary_key_name && table_.primary_key_name->answers_to(name->name);
    if (table_.primary_key.empty()) {
      refuse(base::diagnose<base::kUnknownObject>(span_, "the primary key of", table_.key()));
    }
    return true;
  }

  Context& context_;
  const Table& before_;
  base::SourceSpan span_;
  Table table_;
  std::optional<Plan> rewrite_;
};

// As in Snowflake, a column may change its length or precision, but nothing that would round its values.
void check_type_change(const base::SqlType& before, const TableColumn& column) {
  const base::SqlType& after = column.type;
  const bool only_resized = before.kind == after.kind && before.scale == after.scale &&
                            !base::is_nested(after.kind) && !base::is_temporal(after.kind);
  if (before == after || only_resized) return;
  refuse(base::diagnose<base::kNotSupported>(column.span,
                                             "changing a column from " + before.sql() + " to " + after.sql())
             .with_hint("Add a column of another name, or write CREATE OR REPLACE, which drops the rows."));
}

}  // namespace

Plan rewrite_rows(Context& context, const Table& before, const Table& after) {
  ExprBuilder& builder = context.builder;
  Chain chain(context);
  const TableSource source{before.key(), columns_for(builder, before.columns)};
  chain.plan.source = source;
  NameIndex names;
  for (const Column& column : source.columns) names.add(column.name);

  std::vector<Output> outputs;
  for (const TableColumn& column : after.columns) {
    const std::vector<size_t> found = names.find(column.name);
    const bool is_kept = !found.empty() && column.name.answers_to(source.columns[found.front()].name);
    const ExprPtr value = is_kept ? builder.column(source.columns[found.front()], column.span)
                                  : default_of(builder, column, column.span);
    check_type_change(value->type, column);
    outputs.push_back({column.name, value_for(builder, column, value), column.not_null});
  }
  return chain.finish(std::move(outputs));
}

void bind_statement(Context& context, const parser::AlterTable& alter) {
  context.analysis.tag = "ALTER TABLE";
  const auto table = context.table(alter.name, alter.if_exists);
  if (!table) return;
  Alteration alteration(context, *table, alter.name.span());
  std::visit(alteration, alter.action);
  context.analysis.action = alteration.finish();
}

}  // namespace penstock::semantic
