#include "connectors/tables/table_file.h"

#include <fmt/format.h>

#include "connectors/failure.h"
#include "connectors/files/input.h"
#include "connectors/module.h"
#include "connectors/modules/parquet/module.h"
#include "connectors/postgres/read_table.h"
#include "connectors/postgres/url.h"
#include "connectors/tables/column_names.h"
#include "connectors/tables/csv_table.h"
#include "connectors/tables/json_table.h"
#include "connectors/text.h"

namespace penstock::connectors {
namespace {

TableData parquet_table(std::string bytes, const std::string& path, const std::vector<Column>& columns) {
  const auto choose = [&](const std::vector<std::string>& names) {
    const ColumnPlaces places = place_columns(columns, names);
    require_columns(places, columns, names, fmt::format("\"{}\"", path));
    std::vector<std::string> chosen(names.size());
    for (size_t i = 0; i < columns.size(); ++i) {
      if (!places[i].empty()) chosen[places[i].front()] = columns[i].name;
    }
    return chosen;
  };
  ArrowArrayStream stream{};
  module<ParquetModule>().read(std::move(bytes), path, choose, &stream);
  return TableData::arrow(&stream, path);
}

bool is_json(std::string_view extension, std::string_view bytes) {
  if (extension == "csv" || extension == "tsv") return false;
  if (extension == "json" || extension == "ndjson" || extension == "jsonl") return true;
  const std::string_view text = trim(without_byte_order_mark(bytes));
  return text.starts_with('{') || text.starts_with('[');
}

}  // namespace

TableData read_table_file(const std::string& path, const std::vector<Column>& columns) {
  std::string bytes = read_file(path);
  const std::string extension = extension_of(path);
  if (extension == "parquet" || (bytes.starts_with("PAR1") && bytes.ends_with("PAR1"))) {
    return parquet_table(std::move(bytes), path, columns);
  }
  if (bytes.starts_with("PK\3\4") || extension == "xls") {
    throw Failure(fmt::format("\"{}\" is a workbook or a ZIP archive, which cannot fill a table", path),
                  "Save the sheet as \"CSV UTF-8\".");
  }
  if (!is_json(extension, bytes)) return csv_table(bytes, path, columns);
  return json_table(Input::text(std::move(bytes), path), columns);
}

uint64_t load_table_file(Database& database, const std::string& table, const std::string& path) {
  if (is_postgres_url(path))
    return database.load_table(table, read_postgres_table(path, database.describe(table)));
  const std::vector<Column> columns = database.describe(table).columns;
  uint64_t rows = 0;
  for (const std::string& file : expand_folder(path)) {
    rows += database.load_table(table, read_table_file(file, columns));
  }
  return rows;
}

}  // namespace penstock::connectors
