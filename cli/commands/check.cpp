// penstock check
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/commands/commands.h"
#include "cli/console/terminal.h"
#include "connectors/formats/value_text.h"

namespace penstock::cli {
namespace {

using connectors::json_string;

std::string text_or_null(const std::string& text) { return text.empty() ? "null" : json_string(text); }

std::string to_json(const Diagnostic& diagnostic, const std::string& file) {
  std::string range = R"("line":null,"column":null,"end_line":null,"end_column":null)";
  if (const auto& at = diagnostic.location) {
    range = fmt::format(R"("line":{},"column":{},"end_line":{},"end_column":{})", at->begin.line,
                        at->begin.column, at->end.line, at->end.column);
  }
  return fmt::format(
      R"({{"file":{},{},"severity":"{}","sqlstate":{},"code":{},"message":{},"detail":{},"hint":{}}})",
      json_string(file), range, diagnostic.severity == Severity::Error ? "error" : "warning",
      json_string(diagnostic.sqlstate), json_string(diagnostic.code), json_string(diagnostic.message),
      text_or_null(diagnostic.detail), text_or_null(diagnostic.hint));
}

}  // namespace

ExitStatus check_scripts(const CheckScriptsOptions& options) {
  uint64_t errors = 0;
  uint64_t warnings = 0;
  std::vector<std::string> entries;
  for (const std::string& path : find_scripts(options.paths)) {
    const Sql script = read_script(path);
    const std::vector<Diagnostic> found =
        Database(settings_with_files()).check(script, {.snowflake = options.snowflake});
    errors += std::ranges::count(found, Severity::Error, &Diagnostic::severity);
    warnings += std::ranges::count(found, Severity::Warning, &Diagnostic::severity);
    if (!options.json) report(found);
    for (const Diagnostic& diagnostic : found) entries.push_back(to_json(diagnostic, script.file));
  }
  if (options.json) {
    print(fmt::format("[{}]\n", fmt::join(entries, ",\n ")));
  } else if (errors + warnings > 1) {
    tell(fmt::format("{}, {}\n", counted(errors, "error"), counted(warnings, "warning")));
  }
  return errors > 0 ? ExitStatus::Failed : ExitStatus::Done;
}

}  // namespace penstock::cli
