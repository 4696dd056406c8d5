// penstock run
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "cli/commands/commands.h"
#include "cli/console/null_columns.h"
#include "cli/console/progress.h"
#include "cli/console/terminal.h"
#include "cli/sample.h"
#include "connectors/files/input.h"
#include "connectors/files/mapping.h"

namespace penstock::cli {
namespace {

// Unknown if any input is a stream or is compressed.
std::optional<uint64_t> total_bytes(const std::vector<std::string>& files) {
  uint64_t total = 0;
  for (const std::string& file : files) {
    std::error_code error;
    total += std::filesystem::file_size(file, error);
    if (error || file.ends_with(".gz") || file.ends_with(".zst")) return std::nullopt;
  }
  return total;
}

std::vector<std::string> input_files(const RunPipeOptions& options) {
  if (options.inputs.empty()) {
    if (options.script.path == connectors::kStandardInput) {
      throw UsageError("the script and the records cannot both come from standard input",
                       "Name the input files.");
    }
    return {std::string(connectors::kStandardInput)};
  }
  std::vector<std::string> files;
  for (const std::string& path : options.inputs) {
    std::ranges::move(connectors::expand_folder(path), std::back_inserter(files));
  }
  return files;
}

std::vector<std::string> with_script_files(std::vector<std::string> files, const ScriptOptions& script) {
  files.push_back(script.path);
  for (const TableOption& table : script.tables) files.push_back(table.location);
  return files;
}

void show_progress(RunOptions& options, ProgressBar& bar, const connectors::RejectLog& rejects) {
  options.on_progress = [&bar, next = options.on_progress](const Counts& counts) {
    next(counts);
    bar.update(counts);
  };
  if (!options.on_reject || !rejects.path().empty()) return;
  options.on_reject = [&bar, next = options.on_reject](const Reject& reject) {
    bar.clear();
    next(reject);
  };
}

}  // namespace

ExitStatus run_pipe(const RunPipeOptions& options) {
  const Stopwatch stopwatch;
  const bool quiet = options.destination.quiet;
  const std::vector<std::string> files = input_files(options);
  std::vector<Input> inputs = connectors::mapped_inputs(files, options.framing);
  Destination destination(options.destination, with_script_files(files, options.script));
  Database database(settings_with_files());
  const Pipe pipe = load_pipe(database, options.script, quiet);

  const std::optional<uint64_t> total = total_bytes(files);
  const auto writer = destination.make_writer(pipe, /*live=*/!total);
  NullWatch nulls(*writer);
  const auto sample = keep_sample(inputs.front());
  if (options.inputs.empty() && !pipe.takes_records()) inputs.clear();
  if (options.inputs.empty() && pipe.takes_records() && ::isatty(STDIN_FILENO) != 0) {
    tell("Reading records from the terminal. End them with Ctrl-D.\n");
  }
  RunOptions run_options = destination.run_options();
  ProgressBar bar(total);
  if (!quiet && ::isatty(STDERR_FILENO) != 0 && !destination.is_terminal()) {
    show_progress(run_options, bar, destination.rejects());
  }
  const Result result = pipe.run(inputs, nulls, run_options);
  writer->finish();
  bar.clear();

  const ExitStatus status = destination.commit();
  if (!quiet) {
    report(result.warnings);
    tell(nulls.notes(pipe, *sample) + describe_counts(destination.corrected(result.counts), "written") +
         describe_speed(result.counts.bytes, stopwatch.seconds()));
  }
  leave(status);
}

}  // namespace penstock::cli
