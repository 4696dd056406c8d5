#include "cli/commands/ingest.h"

#include <fmt/chrono.h>

#include "cli/console/terminal.h"
#include "connectors/ingest/dimension.h"
#include "connectors/postgres/url.h"

namespace penstock::cli {
namespace {

// Each commit to a folder makes a file, and readers slow down as those add up.
constexpr double kFolderCommitSeconds = 10;
constexpr double kPostgresCommitSeconds = 1;

std::chrono::milliseconds to_milliseconds(double seconds) {
  return std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(seconds));
}

void read_dimensions(const Pipe& pipe) try { pipe.run(""); } catch (const Error& error) {
  if (error.code() != "pipe-paused") throw;
}

}  // namespace

Database load_for_ingest(const IngestOptions& options) {
  Settings settings = settings_with_files();
  settings.refresh_interval_ms = to_milliseconds(options.refresh_seconds).count();
  Database database(settings);
  report(execute_quietly(database, read_script(options.script.path)).warnings);
  for (const auto& [name, location] : options.script.tables)
    connectors::attach_dimension(database, name, location);
  return database;
}

std::unique_ptr<connectors::Committer> start_committing(const IngestOptions& options,
                                                        const std::vector<Pipe>& pipes) {
  for (const Pipe& pipe : pipes) read_dimensions(pipe);
  const double seconds = options.commit_seconds.value_or(
      connectors::is_postgres_url(options.into) ? kPostgresCommitSeconds : kFolderCommitSeconds);
  auto committer = std::make_unique<connectors::Committer>(
      connectors::open_store(options.into),
      connectors::CommitPolicy{.bytes = options.commit_megabytes << 20, .interval = to_milliseconds(seconds)},
      log_line);
  for (const Pipe& pipe : pipes) committer->prepare(pipe);
  return committer;
}

void log_line(const std::string& line) {
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  tell(fmt::format("{:%FT%TZ} {}\n", now, printable(line)));
}

uint64_t log_totals(const connectors::Committer& committer) {
  uint64_t rejected = 0;
  for (const auto& [pipe, totals] : committer.totals()) {
    log_line(fmt::format("Pipe {} committed {}: {}, {} rejected.", pipe,
                         counted(totals.counts.records, "record"), counted(totals.counts.rows, "row"),
                         with_commas(totals.counts.rejected)));
    rejected += totals.counts.rejected;
  }
  return rejected;
}

}  // namespace penstock::cli
