// Which columns expressions read.
#pragma once

#include <array>
#include <span>
#include <unordered_set>

#include "semantic/plan.h"

namespace penstock::semantic {

// Visits each node once, however often it is shared.
class ColumnUsage {
 public:
  void add(const ExprPtr& expr);
  bool reads(const Column& column) const { return columns_.contains(column.id); }
  bool reads_any(std::span<const Column> columns) const;

 private:
  std::unordered_set<const Expr*> visited_;
  std::unordered_set<ColumnId> columns_;
};

ColumnUsage usage_of(const ExprPtr& expr);

// The columns that a Generate, const or not, gives only if asked.
auto optional_columns(auto& generate) {
  return std::array{&generate.index, &generate.key, &generate.path, &generate.container, &generate.ordinal};
}

// Removes the definitions, metadata and optional columns of table functions that nothing reads.
void prune(Plan& plan);

}  // namespace penstock::semantic
