// Plans that fill a table: which column each value goes to, and what the other columns get.
#pragma once

#include <span>
#include <vector>

#include "semantic/queries/query.h"

namespace penstock::semantic {

// Refuses a name that is not one of the table's columns.
size_t find_column(const Table& table, const parser::Identifier& name);

// The positions of the listed columns, or without a list, of all.
std::vector<size_t> target_columns(Context& context, const Table& table,
                                   std::span<const parser::Identifier> names);

// The column's default, or NULL.
ExprPtr default_of(ExprBuilder& builder, const TableColumn& column, const base::SourceSpan& span);

// Refuses to leave an AUTOINCREMENT column to its default.
void check_not_numbered(const TableColumn& column, const base::SourceSpan& span);

ExprPtr value_for(ExprBuilder& builder, const TableColumn& column, const ExprPtr& value);

// `values` holds one for each column of the table, already of its type, or null where there is none.
// `span` is where to report a NOT NULL column that is left without one.
std::vector<Output> table_outputs(Context& context, const Table& table, const Exprs& values,
                                  const base::SourceSpan& span);

// A SELECT's values, paired by position with the listed columns. The result is as for table_outputs.
Exprs values_by_position(Context& context, const Table& table, std::span<const parser::Identifier> names,
                         const Selection& selection, bool truncates = false);

struct Matching {
  bool ignores_case = true;
  bool binary_is_base64 = false;
  bool truncates = false;  // Text that is too long is cut, not refused.
};

// A value for each column, from the record's key of the same name.
Exprs values_by_name(ExprBuilder& builder, const Table& table, const ExprPtr& record, Matching matching);

// Starts a chain that reads JSON records, and returns $1.
ExprPtr read_records(Chain& chain, const base::SourceSpan& span);

// Refuses a query that waits for records, since `statement` runs once.
void check_reads_stored_rows(const Chain& chain, std::string_view statement);

bool is_default_pipe_name(std::string_view name);

// The table whose default pipe has this name, such as orders-STREAMING; otherwise null.
std::shared_ptr<const Table> table_of_default_pipe(const Catalog& catalog, std::string_view name);

}  // namespace penstock::semantic
