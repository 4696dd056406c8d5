// The functions with vectorised or otherwise clever bodies, against plain models on seeded random input.
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <format>
#include <random>
#include <set>
#include <span>

#include "penstock/database.h"

namespace penstock {
namespace {

constexpr int kRecords = 1500;

using Characters = std::vector<std::string>;

std::string joined(std::span<const std::string> characters) {
  std::string text;
  for (const std::string& character : characters) text += character;
  return text;
}

class Property : public testing::Test {
 protected:
  size_t up_to(size_t most) { return random_() % (most + 1); }

  Characters characters(size_t most, const Characters& alphabet) {
    Characters text(up_to(most));
    for (std::string& character : text) character = alphabet[up_to(alphabet.size() - 1)];
    return text;
  }

  void add_record(const std::string& json, Characters expected) {
    records_.push_back(json);
    expected_.push_back(std::move(expected));
  }

  void add(const Characters& a, const Characters& b, size_t n, Characters expected) {
    add_record(R"({"a":")" + joined(a) + R"(","b":")" + joined(b) + R"(","n":)" + std::to_string(n) + "}",
               std::move(expected));
  }

  // The columns may use the text `a` and `b`, the number `n`, and the whole record `v`.
  void expect(const std::string& columns) {
    std::string input;
    for (const std::string& record : records_) input += record + "\n";
    const Pipe pipe = Database({.code_cache = ""})
                          .prepare("SELECT " + columns +
                                   " FROM (SELECT $1:a::STRING a, $1:b::STRING b, $1:n::INT n, $1 v"
                                   " FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING'))) s");
    size_t record = 0;
    for (const Batch& batch : pipe.run(input).batches) {
      for (size_t row = 0; row < batch.size(); ++row, ++record) {
        Characters actual(expected_[record].size());
        for (size_t i = 0; i < actual.size(); ++i) actual[i] = batch.text(row, i).value_or("NULL");
        ASSERT_EQ(actual, expected_[record]) << records_[record];
      }
    }
    EXPECT_EQ(record, records_.size());
  }

 private:
  std::mt19937 random_{20270104};  // NOLINT(bugprone-random-generator-seed): failures must repeat.
  std::vector<std::string> records_;
  std::vector<Characters> expected_;
};

bool like(std::span<const std::string> text, std::span<const std::string> pattern) {
  if (pattern.empty()) return text.empty();
  if (pattern[0] == "%")
    return like(text, pattern.subspan(1)) || (!text.empty() && like(text.subspan(1), pattern));
  return !text.empty() && (pattern[0] == "_" || pattern[0] == text[0]) &&
         like(text.subspan(1), pattern.subspan(1));
}

TEST_F(Property, LikeMatchesAsBacktrackingDoes) {
  for (int i = 0; i < kRecords; ++i) {
    const Characters text = characters(i % 4 == 0 ? 40 : 6, {"a", "a", "é", "😀"});
    const Characters pattern = characters(6, {"a", "é", "😀", "%", "%", "_"});
    const std::string matches = like(text, pattern) ? "true" : "false";
    add(text, pattern, 0, {matches, matches});
  }
  expect("a LIKE b, UPPER(a) ILIKE b");
}

size_t edit_distance(const Characters& a, const Characters& b) {
  std::vector table(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      table[i][j] = i == 0 || j == 0 ? i + j
                                     : std::min({table[i - 1][j] + 1, table[i][j - 1] + 1,
                                                 table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
    }
  }
  return table.back().back();
}

TEST_F(Property, EditDistanceIsThatOfTheWholeTable) {
  for (int i = 0; i < kRecords; ++i) {
    const Characters alphabet{"a", "b", i % 2 == 0 ? "é" : "c"};
    const Characters a = characters(i % 3 == 0 ? 70 : 12, alphabet);
    const Characters b = characters(i % 3 == 0 ? 70 : 12, alphabet);
    const size_t cap = up_to(8);
    const size_t distance = edit_distance(a, b);
    add(a, b, cap, {std::to_string(distance), std::to_string(std::min(distance, cap))});
  }
  expect("EDITDISTANCE(a, b), EDITDISTANCE(a, b, n)");
}

TEST_F(Property, PositionsCountCharacters) {
  for (int i = 0; i < kRecords; ++i) {
    const Characters alphabet = i % 2 == 0 ? Characters{"a", "b"} : Characters{"a", "a", "a", "é", "€", "😀"};
    const Characters text = characters(100, alphabet);
    const std::span all(text);
    const size_t n = up_to(text.size());
    const Characters part = i % 3 == 0 ? Characters(text.begin() + n, text.end()) : characters(5, alphabet);
    const auto found = std::ranges::search(text, part);
    const size_t position = found.empty() && !part.empty() ? 0 : found.begin() - text.begin() + 1;
    add(text, part, n,
        {std::to_string(text.size()), joined(all.first(n)), joined(all.last(n)), joined(all.subspan(n)),
         joined(Characters(text.rbegin(), text.rend())), std::to_string(position),
         joined(text) + joined(part) + joined(text)});
  }
  expect("LENGTH(a), LEFT(a, n), RIGHT(a, n), SUBSTR(a, n + 1), REVERSE(a), POSITION(b, a), a || b || a");
}

// In parentheses, a class is left to RE2.
TEST_F(Property, ACharacterClassMatchesAsItDoesInAGroup) {
  const Characters patterns{"[0-9]+", "[^0-9]",       R"(\\s+)",    R"(\\W)",        "[a-b]+",
                            "[^a]+",  "[[:upper:]-]", R"([\\d.]+)", "[A-[:alpha:]]", "[é1]+",
                            "[]a]",   "[a]]",         "[a][b]",     "[a]*"};
  for (int i = 0; i < kRecords; ++i) {
    const Characters text =
        characters(40, {"a", "b", "A", "1", " ", "\\n", "-", ".", "]", i % 8 == 0 ? "é" : "+"});
    add(text, {patterns[up_to(patterns.size() - 1)]}, 1 + up_to(3), Characters(4, "true"));
  }
  expect(
      "REGEXP_COUNT(a, b, n) = REGEXP_COUNT(a, '(' || b || ')', n),"
      "REGEXP_INSTR(a, b, 1, n, 1, 'i') = REGEXP_INSTR(a, '(' || b || ')', 1, n, 1, 'i'),"
      "REGEXP_SUBSTR_ALL(a, b, n, n) = REGEXP_SUBSTR_ALL(a, '(' || b || ')', n, n),"
      R"(REGEXP_REPLACE(a, b, '<\\0>', n) = REGEXP_REPLACE(a, '(' || b || ')', '<\\0>', n))");
}

TEST_F(Property, NumbersPrintTheirDigits) {
  for (int i = 0; i < kRecords; ++i) {
    const std::string sign = i % 2 == 0 ? "-" : "";
    const std::string digits = "1" + joined(characters(21, {"0", "0", "1", "4", "5", "9", "9"}));
    const std::string filled = std::string(16 - std::min<size_t>(digits.size(), 16), '0') + digits;
    const std::string scaled = sign + std::string(filled).insert(filled.size() - 15, ".");
    add({sign, digits}, {scaled}, 0, {sign + digits, sign + digits + ".00", scaled, "0.0"});
  }
  expect("a::INT::STRING, a::NUMBER(38,2)::STRING, b::NUMBER(38,15)::STRING, n::NUMBER(5,1)::STRING");
}

TEST_F(Property, EscapesAreDecodedWhereverTheyFall) {
  const Characters spellings{R"(\\)",           R"(\")", R"(\u00e9)",
                             R"(\ud83d\ude00)", "u",     "plain text of some length"};
  const Characters meanings{"\\", "\"", "é", "😀", "u", "plain text of some length"};
  for (int i = 0; i < kRecords; ++i) {
    Characters escaped(up_to(30));
    std::string text;
    for (std::string& piece : escaped) {
      const size_t choice = up_to(spellings.size() - 1);
      piece = spellings[choice];
      text += meanings[choice];
    }
    add(escaped, {}, 0, {text});
  }
  expect("a");
}

TEST_F(Property, MonthsAreThoseOfTheStandardCalendar) {
  using namespace std::chrono;
  const auto text = [](year_month_day date) { return std::format("{:%F}", date); };
  for (int i = 0; i < kRecords; ++i) {
    const year_month start = year(static_cast<int>(100 * (1 + up_to(90)) - up_to(1))) / month(1 + up_to(11));
    const year_month_day date = start / std::min(day(27 + up_to(4)), (start / last).day());
    const size_t n = up_to(60);
    const year_month_day_last end = (start + months(n)) / last;
    const year_month_day later = end.year() / end.month() / std::min(date.day(), end.day());
    add({text(date)}, {}, n,
        {text(later), text(date == start / last ? end : later), text(start / 1), text(start / last),
         text(sys_days(date) - days(n))});
  }
  expect(
      "DATEADD(month, n, a::DATE), ADD_MONTHS(a::DATE, n), DATE_TRUNC(month, a::DATE), LAST_DAY(a::DATE),"
      "DATEADD(hour, -24 * n, a::DATE)::DATE");
}

TEST_F(Property, DecodingUndoesEncoding) {
  for (int i = 0; i < kRecords; ++i) {
    const Characters text = characters(40, {"a", "?", ">", "~", "ÿ", "😀"});
    add(text, {}, up_to(9), Characters(4, joined(text)));
  }
  expect(
      "HEX_DECODE_STRING(HEX_ENCODE(a, n % 2)), BASE64_DECODE_STRING(BASE64_ENCODE(a, n)),"
      "BASE64_DECODE_STRING(BASE64_ENCODE(a, 0, '-_.'), '-_.'), ARRAY_TO_STRING(SPLIT(a, '?>'), '?>')");
}

// The same JSON with and without white space, and in the spelling that TO_JSON gives.
class JsonProperty : public Property {
 protected:
  void token(const std::string& text) {
    spaced += joined(characters(up_to(3) == 0 ? 40 : 1, {" ", " ", "\t"})) + text;
    compact += text;
  }

  void value(int depth) {
    const size_t kind = up_to(depth > 0 ? 3 : 1);
    if (kind == 0) return token(Characters{"0", "-12.5", "true", "null"}[up_to(3)]);
    if (kind == 1)
      return token('"' + joined(characters(40, {" ", "x", "é", R"(\")", R"(\\)", R"(\n)", "]"})) + '"');
    container(kind == 2, depth);
  }

  void container(bool is_object, int depth) {
    token(is_object ? "{" : "[");
    for (size_t i = 0, count = up_to(3); i < count; ++i) {
      if (i > 0) token(",");
      if (is_object) {
        token("\"k " + std::to_string(i) + '"');
        token(":");
      }
      value(depth - 1);
    }
    token(is_object ? "}" : "]");
  }

  std::string spaced;
  std::string compact;
};

TEST_F(JsonProperty, PrintingDropsOnlyTheSpaceBetweenTokens) {
  for (int i = 0; i < kRecords; ++i) {
    spaced = compact = "";
    container(true, 3);
    add_record(spaced, {compact, compact, "true"});
  }
  expect("v, TO_JSON(v), v = PARSE_JSON(TO_JSON(v))");
}

// Objects whose keys come in any order, in any spelling, and sometimes twice.
class UntidyJsonProperty : public Property {
 protected:
  std::string pick(const Characters& choices) { return choices[up_to(choices.size() - 1)] + space(); }
  std::string space() { return up_to(5) == 0 ? " " : ""; }

  std::string value(int depth) {
    const size_t kind = up_to(depth > 0 ? 3 : 1);
    if (kind == 0)
      return pick({"0", "-0", "10", "1.50", "-0.0", "2.5", "1e2", "true", "null", std::string(35, '7')});
    if (kind == 1)
      return pick({R"("")", R"("é")", R"("\u00e9\/")", R"("\n")", '"' + std::string(40, 'x') + '"'});
    return kind == 2 ? object(depth)
                     : "[" + space() + value(depth - 1) + "," + space() + value(depth - 1) + "]";
  }

  std::string object(int depth) {
    const Characters keys{"a", "b", "ab", "", "é", std::string(40, 'k'), R"(\u0061)"};
    std::set<size_t> used;
    std::string text = "{" + space();
    for (size_t i = 0, count = up_to(4); i < count; ++i) {
      const size_t key = up_to(keys.size() - 1);
      repeats_key |= !used.insert(key % (keys.size() - 1)).second;  // The last spells the first.
      text += std::format(R"({}"{}"{}:{})", i > 0 ? "," : "", keys[key], space(), space());
      text += value(depth - 1);
    }
    return text + "}" + space();
  }

  bool repeats_key = false;
};

// Inside an array that was built, a span is decoded to a tree before it is printed.
TEST_F(UntidyJsonProperty, ASpanPrintsAsItsTreeDoes) {
  for (int i = 0; i < kRecords; ++i) {
    const size_t wrappers = i % 20;
    const std::string inner = i % 50 == 0 ? "\"\x7f\"" : object(3);
    add_record(
        std::format(R"({{"z":{}{}{},"y":1}})", std::string(wrappers, '['), inner, std::string(wrappers, ']')),
        {"true"});
  }
  expect("'[' || TO_JSON(v) || ']' = TO_JSON([v])");
}

TEST_F(Property, AParsedObjectGivesEachMemberWhateverItsSize) {
  for (int i = 0; i < kRecords; ++i) {
    const size_t count = up_to(i % 10 == 0 ? 100 : 5);
    const size_t wanted = up_to(count);
    std::string text = "{";
    for (size_t key = 0; key < count; ++key) {
      text += std::format(R"({0}\"{1}\" : {{\"{2}\":[{1}]}})", key > 0 ? ", " : " ", key, key + 1);
    }
    const std::string member = wanted < count ? std::format(R"({{"{}":[{}]}})", wanted + 1, wanted) : "NULL";
    add({text, "}"}, {std::to_string(wanted)}, 0, {member, "0", member});
  }
  expect(R"(PARSE_JSON(a)[b], PARSE_JSON('{"' || b || '":0}')[b], PARSE_JSON(a)[b || ''])");
}

TEST_F(UntidyJsonProperty, ParsingRefusesExactlyTheRepeatedKeys) {
  for (int i = 0; i < kRecords; ++i) {
    repeats_key = false;
    std::string quoted;
    for (const char c : object(i % 3 + 1))
      quoted += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    add({quoted}, {}, 0, {repeats_key ? "true" : "false"});
  }
  expect("TRY_PARSE_JSON(a) IS NULL");
}

}  // namespace
}  // namespace penstock
