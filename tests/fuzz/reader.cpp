// The compiled reader against simdjson's DOM: both must accept the same texts, and find the same
// values at the pipe's paths. The executors live on, so what they learn of one input meets the next.
#include <simdjson.h>

#include <cstdio>
#include <cstdlib>

#include "codegen/compiler.h"
#include "parser/parser.h"
#include "runtime/executor.h"
#include "runtime/json/containers.h"
#include "runtime/printing.h"
#include "semantic/analyzer.h"

namespace penstock {
namespace {

using Element = std::optional<simdjson::dom::element>;
using Rows = std::vector<std::vector<Element>>;

constexpr const char* kQuery = R"(
  SELECT s.$1:a, s.$1:b.c, s.$1:b.d[1].a, s.$1:"a key that is too long for any lead to hold", f.value:a, g.value
  FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s
  LEFT JOIN LATERAL unnest(s.$1:list) f(value) ON TRUE
  LEFT JOIN LATERAL unnest(f.value:list) g(value) ON TRUE)";

void require(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "not true: %s\n", claim);
  std::abort();
}

Element member(const Element& object, std::string_view key) {
  Element last;
  if (!object || !object->is_object()) return last;
  for (const auto field : simdjson::dom::object(*object)) {
    if (field.key == key) last = field.value;
  }
  return last;
}

// At least one, as LEFT JOIN gives.
std::vector<Element> elements(const Element& array) {
  std::vector<Element> all;
  if (array && array->is_array()) {
    for (const auto element : simdjson::dom::array(*array)) all.emplace_back(element);
  }
  all.resize(std::max<size_t>(all.size(), 1));
  return all;
}

Rows expected_rows(const Element& record) {
  std::vector<Element> second = elements(member(member(record, "b"), "d"));
  second.resize(2);
  Rows rows;
  for (const Element& outer : elements(member(record, "list"))) {
    for (const Element& inner : elements(member(outer, "list"))) {
      rows.push_back({member(record, "a"), member(member(record, "b"), "c"), member(second[1], "a"),
                      member(record, "a key that is too long for any lead to hold"), member(outer, "a"),
                      inner});
    }
  }
  return rows;
}

void require_same(const runtime::Value& actual, const Element& expected) {
  require(actual.is_null == !expected, "a value is found exactly if the DOM has it");
  if (!expected) return;
  static simdjson::dom::parser parser;
  runtime::Workspace workspace;
  runtime::TextBuilder text(workspace.arena);
  runtime::append_output_json(workspace, text, actual.as<runtime::Variant>());
  simdjson::dom::element again;
  require(parser.parse(text.text().data(), text.size()).get(again) == simdjson::SUCCESS, "a value is JSON");
  require(simdjson::minify(again) == simdjson::minify(*expected), "a value is the DOM's");
}

std::unique_ptr<runtime::Executor> make_executor(bool optimize) {
  const auto script = parser::parse_script(std::make_shared<base::Source>("", kQuery));
  const semantic::Analysis analysis = semantic::analyze(*script.at(0).statement, {}, {});
  auto executor = std::make_unique<runtime::Executor>(
      codegen::compile(std::get<semantic::Query>(analysis.action).plan,
                       {.form = runtime::OutputForm::Rows, .optimize = optimize}));
  executor->set_multiline(true);
  return executor;
}

// The DOM also refuses what is valid but that it cannot hold: huge numbers, and half surrogate pairs.
bool is_beyond_the_dom(simdjson::error_code error, std::string_view text) {
  const auto has_exponent_or_many_digits = [text] {
    size_t digits = 0;
    for (const char c : text) {
      if ((digits > 0 && (c == 'e' || c == 'E')) || digits > 18) return true;
      digits = c >= '0' && c <= '9' ? digits + 1 : 0;
    }
    return digits > 18;
  };
  return error == simdjson::BIGINT_ERROR ||
         (error == simdjson::NUMBER_ERROR && has_exponent_or_many_digits()) ||
         (error == simdjson::STRING_ERROR && (text.contains("\\ud") || text.contains("\\uD")));
}

// PARSE_JSON has its own way through the reader, which notes an object's members for later use.
void check_as_text(std::string_view text, const Element& expected) {
  static runtime::Workspace workspace;
  workspace.reset();
  bool doubts_keys = false;
  const auto parsed = runtime::parse_json(workspace, text, &doubts_keys);
  require(parsed.has_value() == expected.has_value(), "PARSE_JSON and the DOM accept the same texts");
  if (!expected) return;
  const runtime::Variant found = runtime::member_of(workspace, *parsed, workspace.arena.copy("a"));
  require_same({runtime::Datum::of(found), {}, found.is_missing()}, member(expected, "a"));
}

void check(runtime::Executor& executor, std::string_view text) {
  const std::string padded = std::string(text).append(1 + runtime::kPadding, '\0');
  const char* end = executor.run_record(padded.data());
  if (end == nullptr)
    require(executor.fault().invalid_at <= padded.data() + text.size(), "the fault is in the text");
  const bool accepted = end != nullptr && text.find_first_not_of(" \t\r\n", end - padded.data()) == text.npos;
  const auto rows = executor.take_rows();

  static simdjson::dom::parser parser;
  simdjson::dom::element record;
  const simdjson::error_code error = parser.parse(padded.data(), text.size()).get(record);
  if (is_beyond_the_dom(error, text) || text.starts_with("\xEF\xBB\xBF")) return;  // The DOM skips a BOM.
  require(accepted == (error == simdjson::SUCCESS), "the reader and the DOM accept the same texts");
  check_as_text(text, accepted ? Element(record) : std::nullopt);
  if (!accepted) return;

  const Rows expected = expected_rows(record);
  require(rows->size() == expected.size(), "there are as many rows as the DOM gives");
  for (size_t row = 0; row < expected.size(); ++row) {
    for (size_t column = 0; column < expected[row].size(); ++column) {
      require_same(rows->row(row)[column], expected[row][column]);
    }
  }
}

}  // namespace
}  // namespace penstock

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const std::array executors = {penstock::make_executor(false), penstock::make_executor(true)};
  for (const auto& executor : executors) penstock::check(*executor, {data, size});
  return 0;
}
