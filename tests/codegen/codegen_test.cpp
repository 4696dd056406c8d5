// What only shows in generated code and its buffers, through the public API.
#include <arrow/array/data.h>
#include <arrow/c/bridge.h>
#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "penstock/penstock.h"
#include "tests/support/scratch.h"

namespace penstock {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string kSource = " FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s";

Database database(Optimization optimization, std::string cache = "") {
  return Database({.optimization = optimization, .code_cache = std::move(cache)});
}

std::vector<std::string> rows_of(const Result& result) {
  std::vector<std::string> rows;
  for (const Batch& batch : result.batches) {
    for (size_t row = 0; row < batch.size(); ++row) {
      std::string& text = rows.emplace_back();
      for (size_t column = 0; column < batch.schema().columns().size(); ++column) {
        text += (column == 0 ? "" : "|") + batch.text(row, column).value_or("NULL");
      }
    }
  }
  return rows;
}

std::string code_of_failure(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.code();
  }
  return "none";
}

class Generated : public ::testing::TestWithParam<Optimization> {
 protected:
  Pipe prepare(const std::string& query) { return database(GetParam()).prepare(query); }
};
INSTANTIATE_TEST_SUITE_P(Both, Generated, ::testing::Values(Optimization::Never, Optimization::Always));

TEST_P(Generated, BuffersAreValidArrowAfterRecordsAreTakenBack) {
  const Pipe pipe = prepare(
      "SELECT s.$1:flag::BOOLEAN, s.$1:text::STRING, s.$1:n::NUMBER(30,2), s.$1:day::DATE, "
      "s.$1:day::TIMESTAMP_TZ,"
      " s.$1:list::LIST(TUPLE(a INT, b LIST(STRING))), s.$1:map::MAP(STRING, FLOAT), s.$1:list, "
      "f.value::NUMBER(9)" +
      kSource + ", LATERAL FLATTEN(s.$1:items) f");
  std::mt19937 random(1);
  std::string records;
  uint64_t expected_rows = 0;
  for (int i = 0; i < 3000; ++i) {
    const bool fails = random() % 5 == 0;
    records += "{";
    for (const std::string& member :
         {std::string(R"("flag": true)"), R"("text": ")" + std::string(random() % 90, 'x') + '"',
          std::string(R"("n": -12.5)"), std::string(R"("day": "2024-02-29")"),
          std::string(R"("list": [{"a": 1, "b": ["p", null]}, null, {}])"),
          std::string(R"("map": {"k": 1.5})")}) {
      if (random() % 3 != 0) records += member + ", ";
    }
    records += fails ? "\"items\": [1, 2, \"bad\"]}\n" : "\"items\": [1, null]}\n";
    expected_rows += fails ? 0 : 2;
  }

  const Result result = pipe.run(records, {.on_reject = [](const Reject&) {}, .window_bytes = 50'000});
  uint64_t rows = 0;
  for (const Batch& batch : result.batches) {
    ArrowSchema schema;
    ArrowArray array;
    batch.schema().export_to(&schema);
    batch.export_to(&array);
    const auto imported = arrow::ImportRecordBatch(&array, &schema).ValueOrDie();
    EXPECT_EQ(imported->ValidateFull().ToString(), "OK");
    EXPECT_EQ(imported->column_data(8)->GetNullCount() * 2, imported->num_rows());
    rows += imported->num_rows();
  }
  EXPECT_EQ(rows, expected_rows);
}

TEST_P(Generated, RowsDoNotDependOnTheLayoutsSeenBefore) {
  const std::string long_key(70, 'k');
  const Pipe pipe = prepare("SELECT s.$1:a::INT, s.$1:in.a::INT, s.$1:" + long_key + "::INT" + kSource);
  std::mt19937 random(2);
  std::string records;
  std::vector<std::string> expected;
  for (int i = 0; i < 20'000; ++i) {
    const auto member = [i](const std::string& key, const auto& value) {
      return fmt::format("\"{}\"{}{}", key, i / 500 % 2 == 0 ? ":" : " : ", value);
    };
    const std::string rare_key = std::to_string(random() % 10'000);  // More than are remembered.
    std::vector<std::string> members = {member("a", i), member("in", "{" + member("a", -1) + "}"),
                                        member(long_key, i), member(long_key + "x", 0),
                                        member(rare_key, R"({"a":0})")};
    if (i / 100 % 2 == 0) std::ranges::shuffle(members, random);
    records += fmt::format("{{{}}}\n", fmt::join(members, ","));
    expected.push_back(fmt::format("{0}|-1|{0}", i));
  }
  EXPECT_EQ(rows_of(pipe.run(records, {.threads = 1})), expected);
}

std::string random_json(std::mt19937& random, int depth) {
  static const std::vector<std::string> kKeys = {"a",
                                                 "b",
                                                 "",
                                                 R"(\u0061)",
                                                 R"(q\"})",
                                                 "é",
                                                 "sixteen_bytes_in_1",
                                                 "sixteen_bytes_in_2",
                                                 std::string(40, 'k'),
                                                 R"(\ud800)"};
  static const std::vector<std::string> kScalars = {"1", "-2.5", "null", R"("[x]")"};
  const size_t kind = depth == 0 ? 0 : random() % 5;
  if (kind == 0) return kScalars[random() % kScalars.size()];
  std::vector<std::string> items(random() % (kind == 4 && depth == 1 ? 20 : 4));
  for (std::string& item : items) {
    const std::string& key = kKeys[random() % (kKeys.size() - (random() % 20 != 0))];
    item = (kind > 2 ? fmt::format(R"("{}": )", key) : "") + random_json(random, depth - 1);
  }
  return kind > 2 ? fmt::format("{{{}}}", fmt::join(items, ", "))
                  : fmt::format("[{}]", fmt::join(items, ","));
}

// The reader captures the members and elements of a path, but not those of a function's result.
TEST_P(Generated, ATableFunctionGivesTheSameRowsWhetherOrNotItsInputIsCaptured) {
  std::mt19937 random(3);
  std::string records;
  for (int i = 0; i < 1000; ++i) records += fmt::format("{{\"x\": {}}}\n", random_json(random, 1 + i % 3));
  const auto outcome = [&](const char* query, const char* input) {
    std::vector<std::string> rejects;
    const auto keep = [&](const Reject& reject) {
      rejects.push_back(fmt::format("{} {}", reject.line, reject.reason.code));
    };
    const Pipe pipe = prepare(fmt::format(fmt::runtime(query), kSource, input));
    std::vector<std::string> rows = rows_of(pipe.run(records, {.on_reject = keep}));
    EXPECT_GT(rows.size(), 100);
    return std::pair(rows, rejects);
  };
  for (const char* query : {
           "SELECT f.key, f.value, f.value:a {0}, LATERAL FLATTEN({1}) f",
           "SELECT f.key, f.value {0}, LATERAL FLATTEN({1}, mode => 'OBJECT', outer => TRUE) f",
           "SELECT f.key, f.value {0}, LATERAL FLATTEN({1}, mode => 'ARRAY') f",
           "SELECT f.index, f.value {0}, LATERAL FLATTEN({1}, mode => 'OBJECT') f",
           "SELECT f.key, g.key, g.value {0}, LATERAL FLATTEN({1}) f, LATERAL FLATTEN(f.value) g",
           "SELECT f.key, u.value {0}, LATERAL FLATTEN({1}) f LEFT JOIN LATERAL unnest({1}) u(value) ON TRUE",
           "SELECT e.value {0}, LATERAL EXPLODE_ARRAY({1}) e",
           "SELECT e.value:a, e.value:b.a {0}, LATERAL EXPLODE_ARRAY({1}) e",
           "SELECT e.value:a, g.value:a {0}, EXPLODE_ARRAY({1}) e, FLATTEN({1}) f, FLATTEN(f.value) g",
       }) {
    EXPECT_EQ(outcome(query, "s.$1:x"), outcome(query, "GET(ARRAY_CONSTRUCT(s.$1:x), 0)")) << query;
  }
}

TEST_P(Generated, SmallContainersThatEveryRowReadsDoNotUseUpTheRecordsMemory) {
  const std::string record =
      fmt::format(R"({{"rows": [{}], "list": [{}]}})", fmt::join(std::vector(600'000, 0), ","),
                  fmt::join(std::vector(60, 1), ","));
  const Pipe pipe = prepare("SELECT f.index" + kSource +
                            ", LATERAL FLATTEN(s.$1:rows) f WHERE ARRAY_SIZE(ARRAY_SLICE(s.$1:list::ARRAY, "
                            "f.index, f.index + 1)) > 0");
  EXPECT_EQ(pipe.run(record).counts.rows, 60);
}

TEST_P(Generated, AnObjectWithNoArrayExplodesWithoutItsKeysBeingDecoded) {
  const Pipe pipe = prepare("SELECT e.value:a::INT" + kSource + ", LATERAL EXPLODE_ARRAY(s.$1:x) e");
  EXPECT_THAT(rows_of(pipe.run(R"({"x": {"\ud800": 1, "a": 2}})")), ElementsAre("2"));
}

TEST_P(Generated, EveryKeyOfALargeDimensionIsFoundAndNoOther) {
  std::string rows;
  std::string records;
  std::vector<std::string> expected;
  for (int64_t i = 0; i < 5000; ++i) {
    const std::string record =
        fmt::format(R"({{"t": "{}", "n": {}, "v": {}}})",
                    i == 0 ? "" : std::string(i % 80, 'k') + std::to_string(i), i * i * i, i) +
        "\n";
    records += record;
    if (i % 3 != 0) rows += record;
    expected.push_back(i % 3 != 0 ? fmt::format("{0}|{0}|{0}", i) : "NULL|NULL|NULL");
  }
  Database tables = database(GetParam());
  tables.execute(
      "CREATE TABLE by_text (t STRING PRIMARY KEY RELY, v INT); CREATE TABLE by_number (n INT PRIMARY KEY "
      "RELY, v INT);"
      "CREATE TABLE by_both (t STRING, n INT, v INT, PRIMARY KEY (t, n) RELY)");
  for (const char* table : {"by_text", "by_number", "by_both"})
    tables.load_table(table, TableData::json(Input::text(rows)));
  const std::string query =
      "SELECT a.v, b.v, c.v" + kSource +
      " LEFT JOIN by_text a ON s.$1:t::STRING = a.t LEFT JOIN by_number b ON s.$1:n::INT = b.n"
      " LEFT JOIN by_both c ON s.$1:t::STRING = c.t AND s.$1:n::INT = c.n";
  EXPECT_EQ(rows_of(tables.prepare(query).run(records)), expected);

  tables.load_table("by_text", TableData::json(Input::text(rows)));
  EXPECT_EQ(code_of_failure([&] { tables.prepare(query).run(records); }), "bad-primary-key");
}

TEST_P(Generated, AStringIsAcceptedExactlyIfItIsUtf8) {
  const std::vector<std::pair<std::string, bool>> kEdges = {{"\xC2\x80", true},
                                                            {"\xC1\xBF", false},
                                                            {"\xC2", false},
                                                            {"\x80", false},
                                                            {"\xC2\x80\x80", false},
                                                            {"\xE0\xA0\x80", true},
                                                            {"\xE0\x9F\xBF", false},
                                                            {"\xED\x9F\xBF", true},
                                                            {"\xED\xA0\x80", false},
                                                            {"\xEF\xBF", false},
                                                            {"\xF0\x90\x80\x80", true},
                                                            {"\xF0\x8F\xBF\xBF", false},
                                                            {"\xF4\x8F\xBF\xBF", true},
                                                            {"\xF4\x90\x80\x80", false},
                                                            {"\xF5\x80\x80\x80", false},
                                                            {"\xF1\x80\x80", false},
                                                            {"\xFF", false}};
  const Pipe pipe = prepare("SELECT s.$1:a" + kSource);
  for (const auto& [bytes, is_valid] : kEdges) {
    std::string records = "{}\n";
    for (size_t i = 0; i < 140; ++i) {
      records += fmt::format("{{\"s\": \"{}{}{}\", \"é\": 1}}\n", std::string(i / 2, 'x'), bytes,
                             i % 2 == 0 ? "" : "y");
    }
    EXPECT_EQ(pipe.run(records, {.on_reject = [](const Reject&) {}}).counts.rejected, is_valid ? 0 : 140)
        << printable(bytes);
  }
}

TEST_P(Generated, ColumnsPastTheInliningLimitAreRight) {
  std::string query = "SELECT 0";
  std::string record = "{\"end\": 0";
  std::string expected = "0";
  for (int i = 0; i < 300; ++i) {
    query += fmt::format(", s.$1:c{}::{}", i, i % 2 == 0 ? "INT" : "STRING");
    record += fmt::format(", \"c{0}\": {0}", i);
    expected += fmt::format("|{}", i);
  }
  EXPECT_THAT(rows_of(prepare(query + kSource).run(record + "}")), ElementsAre(expected));
}

TEST_P(Generated, ATimestampThatArrowCannotHoldIsRejected) {
  const auto code_for = [&](const std::string& type, const std::string& text) {
    return code_of_failure(
        [&] { prepare("SELECT s.$1:t::" + type + kSource).run(R"({"t": ")" + text + "\"}"); });
  };
  EXPECT_EQ(code_for("TIMESTAMP_NTZ", "2024-01-01 00:00:00.123456789"), "time-does-not-fit");
  EXPECT_EQ(code_for("TIMESTAMP_NTZ(6)", "2024-01-01 00:00:00.123456789"), "none");
  EXPECT_EQ(code_for("TIMESTAMP_NTZ(9)", "2024-01-01 00:00:00.123456789"), "none");
  EXPECT_EQ(code_for("TIMESTAMP_NTZ(9)", "2300-01-01"), "time-does-not-fit");
  EXPECT_EQ(code_for("TIME", "00:00:00.000000001"), "time-does-not-fit");
}

TEST(OptimisedCode, InlinesTheReaderAndTheShortPaths) {
  const std::string ir =
      Database().prepare("SELECT s.$1:a::INT + 1, s.$1:b::STRING" + kSource).explain(ExplainFormat::Llvm);
  EXPECT_THAT(ir, HasSubstr("<32 x i8>"));
  for (const char* function : {"@penstock_short_", "@jit_scan_scalar", "@jit_put_"}) {
    EXPECT_THAT(ir, Not(HasSubstr(function)));
  }
}

class CodeCache : public ::testing::Test {
 protected:
  std::vector<std::string> run(const std::string& constant) const {
    const std::string query = "SELECT s.$1:a::STRING || '" + constant + "'" + kSource;
    return rows_of(database(Optimization::Always, folder_).prepare(query).run(R"({"a": "x"})"));
  }
  std::vector<fs::path> files() const { return {fs::directory_iterator(folder_), fs::directory_iterator()}; }

  testing::Scratch scratch_;
  fs::path folder_ = scratch_.folder() / "cache";
};

TEST_F(CodeCache, SharesCodeButNotConstants) {
  EXPECT_THAT(run("1"), ElementsAre("x1"));
  EXPECT_THAT(run("2"), ElementsAre("x2"));
  EXPECT_EQ(files().size(), 1);
  EXPECT_EQ(fs::status(folder_).permissions(), fs::perms::owner_all);
}

TEST_F(CodeCache, ReplacesADamagedFile) {
  run("1");
  const fs::path file = files().at(0);
  const std::string whole = testing::contents_of(file);
  fs::resize_file(file, whole.size() / 2);
  EXPECT_THAT(run("1"), ElementsAre("x1"));
  EXPECT_EQ(testing::contents_of(file), whole);
}

TEST_F(CodeCache, IsNotUsedIfOthersCanWriteToIt) {
  fs::create_directory(folder_);
  fs::permissions(folder_, fs::perms::all);
  EXPECT_THAT(run("1"), ElementsAre("x1"));
  EXPECT_THAT(files(), ElementsAre());
}

}  // namespace
}  // namespace penstock
