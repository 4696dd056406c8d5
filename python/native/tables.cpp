#include "python/native/tables.h"

#include <algorithm>
#include <span>

#include "connectors/failure.h"
#include "connectors/files/input.h"
#include "connectors/tables/json_table.h"
#include "connectors/tables/table_file.h"
#include "connectors/text.h"
#include "python/native/capsules.h"
#include "python/native/conversions.h"
#include "python/native/waiting.h"

namespace penstock::python {
namespace {

using connectors::lower_case;

std::vector<std::string> column_names(const ArrowSchema& given) {
  if (std::string_view(given.format) != "+s") throw nb::type_error("Arrow data must be a table to fill one");
  std::vector<std::string> names;
  for (const ArrowSchema* field : std::span(given.children, given.n_children)) {
    names.push_back(lower_case(field->name != nullptr ? field->name : ""));
  }
  return names;
}

// A misspelt column would otherwise load as NULLs, which only show when a lookup is wrong.
void require_columns(const std::vector<std::string>& names, const CatalogEntry& table) {
  for (const Column& column : table.columns) {
    if (column.has_default || std::ranges::contains(names, lower_case(column.name))) continue;
    throw connectors::Failure(
        "the rows for table " + table.name + " have no column named \"" + column.name + "\"",
        "Add or rename one, or declare the table's column with a DEFAULT.");
  }
}

}  // namespace

nb::list files_at(const nb::bytes& path) {
  nb::list files;
  for (const std::string& file : connectors::expand_folder(text_of(path)))
    files.append(nb::bytes(file.data(), file.size()));
  return files;
}

uint64_t load_file(Database& database, const nb::bytes& table, const nb::bytes& path) {
  return without_gil([&, name = text_of(table), file = text_of(path)] {
    return connectors::load_table_file(database, name, file);
  });
}

uint64_t load_records(Database& database, const nb::bytes& table, const Records& records) {
  return without_gil([&, name = text_of(table)] {
    return database.load_table(
        name, connectors::json_table(records.inputs().front(), database.describe(name).columns));
  });
}

uint64_t load_arrow(Database& database, const nb::bytes& table, nb::handle capsule) {
  auto& stream = held_by<ArrowArrayStream>(capsule);
  return without_gil([&, name = text_of(table)] {
    Released<ArrowSchema> schema;
    check(stream, stream.get_schema(&stream, &schema));
    require_columns(column_names(schema), database.describe(name));
    return database.load_table(name, TableData::arrow(&stream));
  });
}

}  // namespace penstock::python
