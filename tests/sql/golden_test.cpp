// Runs every SQL file under this folder, as `penstock test` does. docs/testing.md has the format.
#include <gtest/gtest.h>

#include "cli/script.h"
#include "cli/testing/runner.h"
#include "tests/sql/support.h"

namespace penstock::testing {
namespace {

class Golden : public ::testing::TestWithParam<std::string> {};

TEST_P(Golden, Holds) {
  const cli::FileReport report = cli::run_test_file(GetParam());
  EXPECT_FALSE(report.tests.empty());
  expect_no_failures(report);
}

INSTANTIATE_TEST_SUITE_P(Sql, Golden, ::testing::ValuesIn(cli::find_scripts({"tests/sql", "examples"})),
                         name_of_file);

}  // namespace
}  // namespace penstock::testing
