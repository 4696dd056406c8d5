// Optimised code, which inlines short paths, must give the rows and the rejects of unoptimised code,
// which calls the general built-ins. The expressions and the records are random.
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <string>
#include <vector>

#include "penstock/database.h"

namespace penstock {
namespace {

// In a form, <x> stands for any form of the rule x. The first forms of an expression's rule end it.
struct Rule {
  size_t leaves;
  std::vector<std::string> forms;
};

// clang-format off
const std::map<std::string, Rule> kGrammar{
    {"number", {5, {
        "$1:i::INT", "$1:j::<type>", "$1:d::<type>", "TRY_CAST($1:any::STRING AS <type>)", "<literal>",
        "(<number> + <number>)", "(<number> - <number>)", "(<number> * <number>)", "(<number> % <number>)",
        "DIV0(<number>, <number>)", "(- <number>)", "(<number>)::<type>", "ROUND(<number>, 1)",
        "(<number>)::VARIANT::<type>", "(<number>)::STRING::<type>", "LENGTH(<text>)", "YEAR(<time>)",
        "OCTET_LENGTH(<text>)", "BIT_LENGTH(<text>)",
        "FLOOR(<number>)", "BITXOR(<number>, <number>)", "NULLIF(<float>, 'NaN'::FLOAT)::<type>",
        "IFF(<boolean>, <number>, <number>)", "COALESCE(<number>, <number>)", "GREATEST(<number>, <number>)"}}},
    {"float", {3, {
        "$1:d::FLOAT", "$1:f::FLOAT", "TRY_CAST($1:any::STRING AS FLOAT)",
        "(<float> + <float>)", "(<float> - <float>)", "(<float> * <number>)", "(<float> / <float>)", "(- <float>)",
        "(<number>)::FLOAT", "($1:d + <number>)", "(<float>)::VARIANT::FLOAT", "NULLIF(<float>, <float>)",
        "<unary>(<float>)", "<unary>(<float>)", "POWER(<float>, <float>)", "ATAN2(<float>, <float>)"}}},
    {"text", {3, {
        "$1:s::STRING", "$1:any::STRING", "'a'",
        "(<number>)::STRING", "(<text> || <text>)", "TRY_CAST(<text> AS VARCHAR(3))", "UPPER(<text>)",
        "SPLIT_PART(<text>, 'a', 2)", "SUBSTR(<text>, 2, 3)", "(<text>)::VARIANT::VARCHAR(60)",
        "CASE WHEN <boolean> THEN <text> WHEN <boolean> THEN <text> END"}}},
    {"boolean", {4, {
        "$1:b::BOOLEAN", "($1:any IS NULL)", "($1:i = $1:j)", "(STRIP_NULL_VALUE($1:any) IS NULL)",
        "(<number> <compare> <number>)", "(<float> <compare> <float>)", "(<text> <compare> <text>)",
        "(<time> <compare> <time>)", "(<boolean> AND <boolean>)", "(<boolean> OR <boolean>)", "(NOT <boolean>)",
        "(<number> IN (0, 1, <number>))", "(<number> IS DISTINCT FROM <number>)", "(<text> LIKE '%a%')"}}},
    {"time", {3, {
        "$1:t::TIMESTAMP", "$1:t::TIMESTAMP_TZ", "TO_TIMESTAMP($1:i, 6)",
        "(<time>)::TIMESTAMP(3)", "(<time>)::TIMESTAMP_TZ(0)", "DATEADD(minute, $1:j::INT, <time>)"}}},
    {"any", {5, {"<number>", "<float>", "<text>", "<boolean>", "<time>"}}},
    {"type", {7, {"INT", "NUMBER(9)", "NUMBER(18)", "NUMBER(12,2)", "NUMBER(18,6)", "NUMBER(30,11)", "NUMBER(38,20)"}}},
    {"literal", {6, {"0", "1", "7", "0.25", "1000000.001", "9223372036854775807"}}},
    {"unary", {8, {"LN", "EXP", "ASIN", "ACOSH", "ATANH", "COT", "CBRT", "TANH"}}},
    {"compare", {4, {"=", "<>", ">", ">="}}},

    {"record", {1, {R"({"i":<integer>,"j":<small>,"d":<decimal>,"f":<double>,"s":<string>,"b":<truth>,"t":<iso>,"any":<json>})"}}},
    {"digits", {1, {"<digit>", "<digits><digit>", "<digits><digits>", "<digit><digit><digits>"}}},
    {"digit", {7, {"0", "1", "2", "5", "7", "9", "9"}}},
    {"small", {5, {"<digit>", "-3<digit>", "4<digit><digit>", R"("<digit>")", "null"}}},
    {"integer", {5, {"<small>", "1<digits>", "-9<digits>", R"("<digits>")", "-9223372036854775808"}}},
    {"decimal", {5, {"<digit>.<digits>", "-8<digit>.<digit><digit>", R"("<digit>.<digit>5")", "-0.0", "<small>"}}},
    {"double", {4, {"<decimal>", "0.<digits><digits>", "1.5e<digit>", R"("NaN")"}}},
    {"string", {6, {R"("")", R"("banana")", R"("ñandú")", R"("a\tb")", R"("<digits>a<digits>")", "null"}}},
    {"truth", {4, {"true", "false", R"("yes")", "null"}}},
    {"iso", {3, {R"("19<digit><digit>-02-1<digit>T23:59:5<digit>.<digit><digit><digit><digit>")",
                 R"("2024-03-01 00:00:00+0<digit>:30")", "null"}}},
    {"json", {6, {"<integer>", "<double>", "<string>", "<truth>", "[1]", "{}"}}},

    {"edges", {1, {R"({"i":<integer>,"d":<decimal>,"n":<count>,"t":"<moment>","s":"<letters>","p":"<pattern>","j":<word>})"}}},
    {"word", {5, {"<json>", R"("<decimal_text>")", R"("null")", R"("false")", R"("truer")"}}},
    {"decimal_text", {4, {"<digits>", "-<digits>.<digits>", "<digits>.", "1e<digit>"}}},
    {"count", {6, {"<small>", "<digit>", "62", "63", "64", "12<digit>"}}},
    {"moment", {3, {"<digit><digit><digit>4-0<month>-2<digit> 23:5<digit>:0<digit>-0<digit>:00",
                    "20<digit><digit>-12-31 12:00:00+01:00", "19<digit><digit>-01-01 00:00:00+00:30"}}},
    {"month", {4, {"1", "2", "3", "8"}}},
    {"letters", {4, {"", "a", "b", "é", "<letters><letters>", "ab<letters><letters>", "aaaaaaaaaaaaaaa<letters>"}}},
    {"pattern", {3, {"<letters>", "%", "_", "<letters>", "<pattern><pattern>"}}},
};
// clang-format on

std::string generate(const std::string& name, int depth, std::mt19937& random) {
  const auto& [leaves, forms] = kGrammar.at(name);
  std::string text = forms[random() % (depth > 0 ? forms.size() : leaves)];
  for (size_t at = 0; (at = text.find('<', at)) != std::string::npos; ++at) {
    const size_t size = text.find('>', at) - at;
    if (size > 1) text.replace(at, size + 1, generate(text.substr(at + 1, size - 1), depth - 1, random));
  }
  return text;
}

struct Outcome {
  std::vector<std::string> rows;
  std::vector<std::string> rejects;
};

Outcome run(Optimization optimization, const std::string& query, const std::string& records) {
  Outcome outcome;
  const Database database({.optimization = optimization, .code_cache = ""});
  const auto keep_reject = [&](const Reject& reject) { outcome.rejects.push_back(reject.to_json()); };
  const Result result =
      database.prepare(query).run(records, {.times = Times::Text, .threads = 1, .on_reject = keep_reject});
  for (const Batch& batch : result.batches) {
    for (size_t row = 0; row < batch.size(); ++row) {
      std::string& line = outcome.rows.emplace_back();
      for (size_t column = 0; column < result.schema.columns().size(); ++column) {
        line += batch.text(row, column).value_or("NULL") + " | ";
      }
    }
  }
  return outcome;
}

void expect_same_lines(const std::vector<std::string>& optimized, const std::vector<std::string>& plain) {
  for (size_t i = 0; i < std::min(optimized.size(), plain.size()); ++i) ASSERT_EQ(optimized[i], plain[i]);
  EXPECT_EQ(optimized.size(), plain.size());
}

// --gtest_shuffle --gtest_repeat=N tries other seeds.
TEST(Tiers, RandomExpressionsGiveTheSameRowsAndRejects) {
  std::mt19937 random(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1);
  std::string records;
  for (int i = 0; i < 300; ++i) records += generate("record", 7, random) + "\n";

  size_t rows = 0;
  size_t rejects = 0;
  for (int i = 0; i < 20 && !HasFailure(); ++i) {
    std::string query = "SELECT $1 AS record";
    for (const char* name : {"a", "b", "c"}) query += ", " + generate("any", 4, random) + " AS " + name;
    query += " FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING'))";
    if (i % 4 == 0) query += " WHERE " + generate("boolean", 2, random);
    SCOPED_TRACE(query);
    const Outcome plain = run(Optimization::Never, query, records);
    const Outcome optimized = run(Optimization::Always, query, records);
    expect_same_lines(optimized.rows, plain.rows);
    expect_same_lines(optimized.rejects, plain.rejects);
    rows += plain.rows.size();
    rejects += plain.rejects.size();
  }
  EXPECT_GT(rows, 1000);
  EXPECT_GT(rejects, 0);
}

// Random expressions reach any one short path too seldom to find its edges.
TEST(Tiers, ShortPathsAgreeWithTheirBuiltIns) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): failures must repeat.
  std::string records;
  for (int i = 0; i < 2000; ++i) records += generate("edges", 6, random) + "\n";
  for (const std::string columns : {
           "ABS(i), ABS(d), ZEROIFNULL(d), NULLIFZERO(d), BOOLAND(i, d), BOOLOR(n, d), BOOLXOR(d, n), "
           "BOOLNOT(d)",
           "SQRT(d), DEGREES(d), RADIANS(i), TRY_CAST(j AS FLOAT), TRY_CAST(LEFT(j, 2) AS FLOAT), TRY_CAST(j "
           "AS BOOLEAN)",
           "BITSHIFTLEFT(i, n), BITSHIFTLEFT(d, n)",
           "BITSHIFTRIGHT(i, n), GETBIT(i, n), CHR(n)",
           "YEAR(t), QUARTER(t), MONTH(t), WEEK(t), YEAROFWEEK(t), DAY(t), DAYOFYEAR(t), DAYOFWEEK(t::DATE)",
           "DAYOFWEEKISO(t), HOUR(t), MINUTE(t::TIME), SECOND(t), DAYNAME(t), MONTHNAME(t::DATE), "
           "MONTHNAME(t::STRING)",
           "s LIKE p, s LIKE p || '%', s LIKE '%' || p, s LIKE '%' || p || '%', s LIKE 'ab%', s LIKE s",
       }) {
    SCOPED_TRACE(columns);
    const std::string query =
        "SELECT " + columns +
        " FROM (SELECT $1:i::INT i, $1:d::NUMBER(12,2) d, $1:n::INT n, $1:t::TIMESTAMP_TZ t,"
        " $1:s::STRING s, $1:p::STRING p, $1:j::STRING j FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING'))) r";
    const Outcome plain = run(Optimization::Never, query, records);
    const Outcome optimized = run(Optimization::Always, query, records);
    expect_same_lines(optimized.rows, plain.rows);
    expect_same_lines(optimized.rejects, plain.rejects);
    EXPECT_GT(plain.rows.size(), 1000);
  }
}

}  // namespace
}  // namespace penstock
