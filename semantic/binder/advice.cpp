#include "semantic/binder/advice.h"

#include <algorithm>
#include <initializer_list>
#include <ranges>

namespace penstock::semantic {
namespace {

struct Advice {
  std::string_view names;  // With a comma and a space between them.
  std::string_view hint;
};

std::string_view hint_for(std::string_view name, std::initializer_list<Advice> table) {
  for (const auto& [names, hint] : table) {
    for (const auto each : std::views::split(names, std::string_view(", "))) {
      if (std::ranges::equal(each, name)) return hint;
    }
  }
  return "";
}

}  // namespace

std::string_view advice_for_foreign_function(std::string_view name) {
  return hint_for(
      name,
      {
          {"IF, IIF", "Write IFF(condition, value, other)."},
          {"ISNULL", "Write IFNULL(value, other), or value IS NULL."},
          {"JSON_EXTRACT, JSON_EXTRACT_SCALAR, JSON_EXTRACT_STRING, JSON_VALUE, JSON_QUERY, GET_JSON_OBJECT",
           "Write a path and a cast, as in $1:user.name::STRING."},
          {"FROM_JSON, JSON_PARSE", "Write PARSE_JSON(text)."},
          {"FROM_UNIXTIME, TIMESTAMP_MILLIS, EPOCH_MS",
           "Write TO_TIMESTAMP(seconds), or TO_TIMESTAMP(milliseconds, 3)."},
          {"DATE_FORMAT, STRFTIME, FORMAT_DATE", "Write TO_CHAR(value, 'YYYY-MM-DD')."},
          {"STRPTIME, PARSE_TIMESTAMP", "Write TO_TIMESTAMP(text, 'YYYY-MM-DD HH24:MI:SS')."},
          {"STRPOS, INSTR", "Write POSITION(part IN text)."},
          {"STRING_SPLIT, STRING_TO_ARRAY", "Write SPLIT(text, separator)."},
          {"UUID, GEN_RANDOM_UUID", "Write UUID_STRING()."},
          {"SIZE, CARDINALITY, ARRAY_LENGTH, JSON_ARRAY_LENGTH", "Write ARRAY_SIZE(array)."},
      });
}

std::string_view advice_for_foreign_table_function(std::string_view name) {
  return hint_for(
      name,
      {
          {"READ_JSON, READ_JSON_AUTO, READ_NDJSON, READ_NDJSON_AUTO",
           "Write FROM 'events.json' s, and read each record as s.$1."},
          {"READ_CSV, READ_CSV_AUTO, READ_PARQUET",
           "Declare a table, and fill it with --table NAME=FILE, or with \\table in the REPL."},
          {"JSON_EACH, JSONB_EACH, JSON_ARRAY_ELEMENTS, JSONB_ARRAY_ELEMENTS", "Write FLATTEN(input => …)."},
      });
}

std::string_view advice_for_unsupported(std::string_view what) {
  return hint_for(
      what,
      {
          {"EXPLAIN", "Run penstock explain SCRIPT, or \\explain in the REPL."},
          {"COPY",
           "Put it in CREATE PIPE name AS COPY INTO …. To fill a table from a file, use --table NAME=FILE."},
          {"BEGIN, COMMIT, START TRANSACTION",
           "Leave it out: each statement takes effect whole or not at all."},
          {"CREATE VIEW, CREATE MATERIALIZED VIEW, CREATE DYNAMIC TABLE, CREATE TASK, CREATE STREAM ON, "
           "CREATE PROCEDURE, CREATE ALERT, CREATE STAGE, CREATE FILE FORMAT, ALTER DATABASE, ALTER SCHEMA",
           "A streaming pipe does not need it. Keep it in another script."},
          {"ADD IF NOT EXISTS, ADD COLUMN IF NOT EXISTS, DROP IF EXISTS, DROP COLUMN IF EXISTS, ALTER "
           "COLUMN, "
           "MODIFY COLUMN",
           "Declare the table as it is to be, with CREATE OR ALTER TABLE."},
          {"CLONE", "Write CREATE TABLE … LIKE, and then INSERT INTO … SELECT * FROM."},
          {"SHOW COLUMNS", "Write DESCRIBE TABLE name."},
      });
}

}  // namespace penstock::semantic
