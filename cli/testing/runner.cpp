#include "cli/testing/runner.h"

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "cli/console/progress.h"
#include "cli/console/terminal.h"
#include "cli/script.h"
#include "cli/testing/diff.h"
#include "cli/testing/step_runner.h"
#include "connectors/files/input.h"
#include "connectors/files/output.h"
#include "connectors/text.h"

namespace penstock::cli {
namespace {

// New expectations for some steps of a file, all else in which stays as it is.
class Rewrite {
 public:
  explicit Rewrite(std::span<const std::string_view> lines) : lines_(lines) {}

  void replace(const Step& step, const std::vector<std::string>& expectations) {
    for (const size_t line : step.expected_lines) replacements_[line] = {};
    const bool had_none = step.expected_lines.empty();
    const size_t place = had_none ? step.last_line : step.expected_lines.front();
    const std::string_view model = lines_[had_none ? step.first_line : place];
    const std::string_view indent = model.substr(0, model.find_first_not_of(" \t"));
    std::vector<std::string>& replacement = replacements_[place];
    if (had_none) replacement.emplace_back(lines_[place]);
    for (const std::string& line : expectations) {
      replacement.push_back(fmt::format("{}{}{}{}", indent, kExpectationMark, line.empty() ? "" : " ", line));
    }
  }

  void save(const std::string& path, std::string_view line_end) const {
    std::string text;
    for (size_t at = 0; at < lines_.size(); ++at) {
      const auto replaced = replacements_.find(at);
      if (replaced == replacements_.end()) {
        text.append(lines_[at]).append(line_end);
        continue;
      }
      for (const std::string& line : replaced->second) text.append(line).append(line_end);
    }
    const auto file = connectors::create_file(path, connectors::IfExists::Replace);
    file->write(text);
    file->commit();
  }

 private:
  std::span<const std::string_view> lines_;
  std::map<size_t, std::vector<std::string>> replacements_;
};

std::string obstacle_to_update(std::span<const Step> steps, const std::vector<std::string>& actual) {
  if (steps.size() > 1 && steps[1].first_line == steps[0].last_line) {
    return "Put each statement on a line of its own, so that its expectations can follow it.\n";
  }
  return reason_not_to_update(steps[0].expected, actual);
}

std::string describe_step(const std::string& path, const Step& step,
                          std::span<const std::string_view> lines) {
  constexpr size_t kMaxEchoWidth = 100;
  return fmt::format("{}:{}: {}\n", printable(path), step.first_line + 1,
                     shortened(printable(connectors::trim(lines[step.first_line])), kMaxEchoWidth));
}

TestReport& test_for(const Step& step, FileReport& report) {
  const auto [directive, name] = connectors::split_first_word(step.text);
  if (step.kind == Step::Kind::Directive && directive == "test")
    return report.tests.emplace_back(std::string(name));
  return report.tests.empty() ? report.tests.emplace_back() : report.tests.back();
}

}  // namespace

FileReport run_test_file(const std::string& path, bool update) {
  const std::string text = read_script(path).text;
  const std::vector<std::string_view> lines =
      connectors::split_lines(connectors::without_byte_order_mark(text));
  const std::vector<Step> steps =
      connectors::extension_of(path) == "md" ? read_markdown_steps(lines) : read_sql_steps(lines);
  FileReport report{path};
  StepRunner runner(std::filesystem::path(path).parent_path());
  Rewrite rewrite(lines);
  for (size_t at = 0; at < steps.size(); ++at) {
    const Step& step = steps[at];
    TestReport& test = test_for(step, report);
    const Stopwatch stopwatch;
    const std::vector<std::string> actual = runner.run(step).lines(step.expected);
    test.seconds += stopwatch.seconds();
    test.expectations += step.expected.size();
    const std::string difference = describe_difference(step.expected, actual);
    if (difference.empty()) continue;
    const std::string obstacle = update ? obstacle_to_update(std::span(steps).subspan(at), actual) : "";
    if (update && obstacle.empty()) {
      rewrite.replace(step, actual);
      ++report.updated;
    } else {
      test.failures.push_back(fmt::format("{}{}{}", describe_step(path, step, lines), difference, obstacle));
    }
  }
  // What only prepares for the named tests is not one itself.
  if (report.tests.size() > 1) {
    const TestReport& first = report.tests.front();
    if (first.name.empty() && first.expectations == 0 && first.failures.empty())
      report.tests.erase(report.tests.begin());
  }
  if (report.updated > 0) rewrite.save(path, text.contains("\r\n") ? "\r\n" : "\n");
  return report;
}

}  // namespace penstock::cli
