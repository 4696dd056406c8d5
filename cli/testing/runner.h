// Runs test files. It is behind both `penstock test` and the project's own tests in SQL.
#pragma once

#include <string>
#include <vector>

namespace penstock::cli {

struct TestReport {
  std::string name;  // Empty for the steps before the first named test.
  size_t expectations = 0;
  std::vector<std::string> failures;  // Each has the step's place and a difference.
  double seconds = 0;
};

struct FileReport {
  std::string path;
  std::vector<TestReport> tests;
  size_t updated = 0;  // Steps whose expectations were rewritten. They are not failures.
};

FileReport run_test_file(const std::string& path, bool update = false);

std::string junit_report(const std::vector<FileReport>& files);

}  // namespace penstock::cli
