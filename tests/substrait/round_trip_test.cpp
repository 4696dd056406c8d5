// Every pipe that a SQL test feeds gives the same columns, rows and rejects after export and import.
#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <fstream>

#include "cli/script.h"
#include "cli/testing/step_runner.h"
#include "tests/sql/support.h"
#include "tests/support/rows.h"

namespace penstock::testing {
namespace {

constexpr std::array kEncodings{ExplainFormat::Substrait, ExplainFormat::SubstraitJson,
                                ExplainFormat::SubstraitGenerateJson};

std::vector<cli::Step> steps_of(const std::string& path) {
  std::ifstream file(path);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return cli::read_sql_steps(std::vector<std::string_view>(lines.begin(), lines.end()));
}

std::vector<std::string> column_types(const Pipe& pipe) {
  const Schema schema = pipe.schema();
  std::vector<std::string> types;
  for (const Column& column : schema.columns())
    types.push_back(column.type + (column.not_null ? " NOT NULL" : ""));
  return types;
}

// Compiling is what takes the time, so each input is run under one encoding, and they take turns.
void expect_round_trip(Database& database, const Pipe& pipe, const std::string& records, size_t turn) {
  const Pipe imported = database.import_substrait(pipe.explain(kEncodings[turn % kEncodings.size()]));
  EXPECT_EQ(column_types(imported), column_types(pipe));
  EXPECT_EQ(run_to_lines(imported, records), run_to_lines(pipe, records));
}

class RoundTrip : public ::testing::TestWithParam<std::string> {};

TEST_P(RoundTrip, KeepsTheRows) {
  cli::StepRunner runner(std::filesystem::path(GetParam()).parent_path());
  size_t inputs = 0;
  for (const cli::Step& step : steps_of(GetParam())) {
    if (step.kind != cli::Step::Kind::Records) {
      if (step.kind != cli::Step::Kind::Statement || !parse(step.text).at(0).is_query()) runner.run(step);
    } else if (step.expected.empty() || !step.expected.front().starts_with("ERROR")) {
      SCOPED_TRACE(GetParam() + ':' + std::to_string(step.first_line + 1));
      EXPECT_NO_THROW(expect_round_trip(runner.database(), runner.pipe(), step.text, inputs++));
    }
  }
}

std::vector<std::string> files_with_records() {
  std::vector<std::string> files = cli::find_scripts({"tests/sql", "examples"});
  std::erase_if(files, [](const std::string& path) {
    return !std::ranges::contains(steps_of(path), cli::Step::Kind::Records, &cli::Step::kind);
  });
  return files;
}

INSTANTIATE_TEST_SUITE_P(Sql, RoundTrip, ::testing::ValuesIn(files_with_records()), name_of_file);

}  // namespace
}  // namespace penstock::testing
