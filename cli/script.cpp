#include "cli/script.h"

#include <algorithm>
#include <filesystem>
#include <span>

#include "cli/console/terminal.h"
#include "connectors/files/input.h"
#include "connectors/files/interrupt.h"
#include "connectors/tables/table_file.h"
#include "connectors/text.h"

namespace penstock::cli {
namespace {

// Only to stop a data file that is given by mistake from filling memory. The parser has its own limit.
constexpr size_t kMaxScriptBytes = size_t{256} << 20;

// Protocol Buffers soon hold a small number, which is a control character that SQL never has.
bool is_substrait(const Sql& script) {
  if (connectors::extension_of(script.file) == "sql") return false;
  const std::string_view text = connectors::trim(connectors::without_byte_order_mark(script.text));
  return text.starts_with('{') ||
         std::ranges::any_of(text.substr(0, 256), [](char byte) { return byte >= 1 && byte <= 8; });
}

Pipe import_plan(Database& database, const Sql& plan) {
  if (connectors::trim(plan.text).starts_with('{') && !plan.text.contains("\"relations\"")) {
    throw connectors::Failure("\"" + plan.file + "\" holds JSON, but is neither SQL nor a Substrait plan",
                              "The script comes first, and the files of records after it.");
  }
  return database.import_substrait(plan.text, plan.file);
}

Result execute_all(Database& database, std::span<const Statement> statements) {
  Result all;
  Sink discard;
  for (const Statement& statement : statements) {
    connectors::throw_if_interrupted();
    const Result result =
        database.execute(statement, discard, {.times = Times::Text, .cancel = &connectors::interrupted});
    all.warnings.append_range(result.warnings);
    all.created_pipes.append_range(result.created_pipes);
  }
  return all;
}

Pipe define_pipe(Database& database, const Sql& script, const std::string& name, bool quiet) {
  const std::vector<Statement> statements = parse(script);
  const bool ends_with_query = !statements.empty() && statements.back().is_query();
  const Result result =
      execute_all(database, std::span(statements).first(statements.size() - (ends_with_query ? 1 : 0)));
  if (!quiet) report(result.warnings);
  if (ends_with_query) {
    Pipe query = database.prepare(statements.back());
    if (name.empty() && query.takes_records()) return query;
  }
  return database.pipe(name);
}

}  // namespace

Settings settings_with_files(const std::string& folder) {
  Settings settings;
  settings.open_files = [folder](const std::string& path) {
    return connectors::file_inputs({{std::filesystem::path(folder) / path}});
  };
  return settings;
}

Sql read_script(const std::string& path) {
  return {connectors::read_file(path, kMaxScriptBytes), path == connectors::kStandardInput ? "stdin" : path};
}

std::vector<std::string> find_scripts(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    for (const std::string& file : connectors::expand_folder(path)) {
      if (file == path || connectors::extension_of(file) == "sql") files.push_back(file);
    }
  }
  if (files.empty()) throw connectors::Failure("found no scripts", "A folder is searched for *.sql files.");
  return files;
}

Result execute_quietly(Database& database, const Sql& script) { return execute_all(database, parse(script)); }

Pipe load_pipe(Database& database, const ScriptOptions& options, bool quiet) {
  const Sql script = read_script(options.path);
  Pipe pipe = is_substrait(script) ? import_plan(database, script)
                                   : define_pipe(database, script, options.pipe, quiet);
  for (const auto& [name, location] : options.tables) connectors::load_table_file(database, name, location);
  return pipe;
}

}  // namespace penstock::cli
