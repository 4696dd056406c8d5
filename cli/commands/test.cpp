// penstock test
#include <fmt/format.h>
#include <unistd.h>

#include "cli/commands/commands.h"
#include "cli/console/progress.h"
#include "cli/console/terminal.h"
#include "cli/testing/runner.h"
#include "connectors/text.h"

namespace penstock::cli {
namespace {

std::string describe_failure(const TestReport& test, const std::string& path, bool colour) {
  std::string text = fmt::format("{} {}{}{}\n", paint("FAILED", Colour::Red, colour), printable(path),
                                 test.name.empty() ? "" : ": ", printable(test.name));
  for (const std::string& failure : test.failures) {
    for (const std::string_view line : connectors::split_lines(failure)) {
      const bool is_missing = line.starts_with("- ");
      const bool is_change = is_missing || line.starts_with("+ ");
      text += "  " + paint(line, is_missing ? Colour::Red : Colour::Green, colour && is_change) + '\n';
    }
  }
  return text + '\n';
}

}  // namespace

ExitStatus run_tests(const TestOptions& options) {
  const Stopwatch stopwatch;
  const auto junit =
      options.junit.empty() ? nullptr : connectors::create_file(options.junit, connectors::IfExists::Replace);
  std::vector<FileReport> files;
  uint64_t passed = 0;
  uint64_t failed = 0;
  for (const std::string& path : find_scripts(options.paths)) {
    const FileReport& file = files.emplace_back(run_test_file(path, options.update));
    for (const TestReport& test : file.tests) {
      ++(test.failures.empty() ? passed : failed);
      if (!test.failures.empty()) print(describe_failure(test, path, wants_colour(STDOUT_FILENO)));
    }
    if (file.updated > 0)
      print(fmt::format("Updated {} in {}\n", counted(file.updated, "step"), printable(path)));
  }
  if (passed + failed == 0)
    throw connectors::Failure("found no tests", "A folder is searched for *.sql files.");
  if (junit != nullptr) {
    junit->write(junit_report(files));
    junit->commit();
  }
  if (failed > 0) print("Lines marked - were expected, and lines marked + came instead.\n");
  print(fmt::format("{} passed, {} failed, in {:.2f} s\n", counted(passed, "test"), failed,
                    stopwatch.seconds()));
  return failed > 0 ? ExitStatus::Failed : ExitStatus::Done;
}

}  // namespace penstock::cli
