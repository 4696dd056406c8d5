// Parsing and printing JSON, and reaching into a Variant by a computed key, index or path.
#include <algorithm>
#include <charconv>

#include "runtime/builtins/casts/number_text.h"
#include "runtime/builtins/semistructured/decoding.h"
#include "runtime/builtins/semistructured/groups.h"
#include "runtime/builtins/semistructured/json_text.h"
#include "runtime/builtins/semistructured/paths.h"
#include "runtime/conversion.h"

namespace penstock::runtime {
namespace {

[[gnu::always_inline]] inline Result<Variant> parse(Call& call, Text text, Omittable<Text> option) {
  if (option && *option != "d" && *option != "s")
    return refuse_argument(call, "the option", "'d' or 's'", *option);
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  if (std::ranges::all_of(text, is_space)) return Null{};
  bool doubts_keys = false;
  const Result<Variant> value = parse_json(call.workspace(), text, &doubts_keys);
  if (value.failed()) return Failed{};
  if (!doubts_keys || (option && *option == "d")) return *value;
  return with_distinct_keys(call, *value);
}

Result<Text> check_json(Call& call, Text text) {
  if (!parse(call, text, {}).failed()) return Null{};
  return call.arena().copy(std::exchange(call.workspace().fault, {}).message);
}

Variant get_element(Call& call, Variant array, int64_t index) {
  return element_of(call.workspace(), array, index);
}

Variant get_member(Call& call, Variant object, Text key) { return member_of(call.workspace(), object, key); }

Result<Variant> get_either(Call& call, Variant container, Variant subscript) {
  if (subscript.is_string()) {
    const Result<Text> key = text_of(call.workspace(), subscript);
    return key.has_value() ? get_member(call, container, *key) : key.pass_on<Variant>();
  }
  if (!subscript.is_number()) return Null{};
  const Result<Value> index = from_variant(call, subscript, base::SqlType::number(18));
  if (!index.has_value()) return index.pass_on<Variant>();
  return get_element(call, container, static_cast<int64_t>(index->as<Int128>()));
}

Variant get_ignoring_case(Call& call, Variant object, Text key) {
  const Variant exact = member_of(call.workspace(), object, key);
  return exact.is_missing() ? member_ignoring_case(call.workspace(), object, key) : exact;
}

Result<Variant> get_path(Call& call, Variant root, Text path) {
  return follow_path(call.workspace(), root, path);
}

Result<Variant> parse_and_get_path(Call& call, Text json, Text path) {
  const Result<Variant> root = parse(call, json, {});
  return root.has_value() ? get_path(call, *root, path) : root;
}

// In PostgreSQL's operators, a negative index counts from the end.
Variant get_element_or_from_end(Call& call, Variant array, int64_t index) {
  return get_element(call, array,
                     index < 0 ? index + std::ssize(elements_of(call.workspace(), array)) : index);
}

// A step of #> is a key in an object and an index in an array.
Variant get_step(Call& call, Variant container, Text step) {
  if (!container.is_array()) return get_member(call, container, step);
  int64_t index = 0;
  const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
  const bool is_index = error == std::errc() && end == step.data() + step.size();
  return is_index ? get_element_or_from_end(call, container, index) : Variant();
}

Result<Variant> get_by_array(Call& call, Variant value, Variant steps) {
  const Result<Elements> elements = array_argument(call, steps);
  if (!elements.has_value()) return elements.pass_on<Variant>();
  for (const Variant element : *elements) {
    const Result<Text> step = variant_as_text(call, element);
    if (!step.has_value()) return step.pass_on<Variant>();
    value = get_step(call, value, *step);
  }
  return value;
}

// Takes one item, and the comma after it, from the inside of an array literal such as {a,"b c",0}.
std::optional<Text> take_array_item(Arena& arena, Text& items) {
  TextBuilder item(arena, 32);
  items = trim_blanks(items);
  const bool quoted = items.starts_with('"');
  size_t at = quoted ? 1 : 0;
  for (; at < items.size() && items[at] != (quoted ? '"' : ','); ++at) {
    if (items[at] == '\\' && at + 1 < items.size()) ++at;
    item.push_back(items[at]);
  }
  if (quoted ? at++ == items.size() : at == 0) return std::nullopt;
  items = trim_blanks(items.substr(at));
  if (!items.empty() && (items.front() != ',' || items.size() == 1)) return std::nullopt;
  items.remove_prefix(items.empty() ? 0 : 1);
  return quoted ? item.text() : trim_blanks(item.text());
}

Result<Variant> get_by_array_literal(Call& call, Variant value, Text path) {
  const auto refuse = [&] { return refuse_argument(call, "the path", "an array such as '{a,0}'", path); };
  Text items = trim_blanks(path);
  if (!items.starts_with('{') || !items.ends_with('}')) return refuse();
  for (items = trim_blanks(items.substr(1, items.size() - 2)); !items.empty();) {
    const std::optional<Text> step = take_array_item(call.arena(), items);
    if (!step) return refuse();
    value = get_step(call, value, *step);
  }
  return value;
}

template <auto get, class Container, class Subscript>
Result<Text> as_text(Call& call, Container container, Subscript subscript) {
  const Result<Variant> found = get(call, container, subscript);
  return found.has_value() ? variant_as_text(call, *found) : found.pass_on<Text>();
}

Variant strip_null_value(Variant value) { return value.tag == Variant::Tag::JsonNull ? Variant() : value; }

constexpr std::string_view kFamily = "JSON and paths";

void register_operators(Registry& registry) {
  registry.add_undocumented("->", overloads<get_member, get_element_or_from_end>());
  registry.add_undocumented(
      "->>",
      overloads<as_text<get_member, Variant, Text>, as_text<get_element_or_from_end, Variant, int64_t>>());
  registry.add_undocumented("#>", overloads<get_by_array_literal, get_by_array>());
  registry.add_undocumented(
      "#>>",
      overloads<as_text<get_by_array_literal, Variant, Text>, as_text<get_by_array, Variant, Variant>>());
}

}  // namespace

void register_json_functions(Registry& registry) {
  register_operators(registry);
  registry.add(
      {kFamily,
       "PARSE_JSON",
       {},
       "PARSE_JSON(text [, 'd'])",
       "The value of strict JSON text, or NULL for blank text. A repeated key is an error, unless 'd' "
       "asks to keep its last value.",
       R"(PARSE_JSON('{"b": 1.50, "a": [true]}'))",
       R"({"a":[true],"b":1.5})"},
      overloads<parse>());
  registry.add({kFamily,
                "TRY_PARSE_JSON",
                {},
                "TRY_PARSE_JSON(text [, 'd'])",
                "PARSE_JSON, but NULL in place of an error.",
                "TRY_PARSE_JSON('[1,')",
                "NULL"},
               overloads_or_null<parse>());
  registry.add({kFamily,
                "CHECK_JSON",
                {},
                "CHECK_JSON(text)",
                "The error that PARSE_JSON would give, or NULL if there is none.",
                "CHECK_JSON('[1 2]')",
                R"(invalid JSON: expected a comma or ], found "2")"},
               overloads<check_json>());
  registry.add({kFamily,
                "TO_JSON",
                {},
                "TO_JSON(variant)",
                "Compact JSON with sorted keys. Unlike a cast to VARCHAR, it keeps the quotes of a string.",
                "TO_JSON({'n': 1, 'at': 'dock'})",
                R"({"at":"dock","n":1})"},
               overloads<canonical_json>());
  registry.add({kFamily,
                "GET",
                {},
                "GET(variant, key_or_index)",
                "A member of an object, or an element of an array counted from 0; NULL if there is none. "
                "`variant[key_or_index]` is the same.",
                "GET([10, 20, 30], 1)",
                "20"},
               overloads<get_member, get_element, get_either>());
  registry.add(
      {kFamily,
       "GET_IGNORE_CASE",
       {},
       "GET_IGNORE_CASE(object, key)",
       "The member with exactly this key, or else one whose key differs only in the case of ASCII letters.",
       "GET_IGNORE_CASE({'UserId': 7}, 'userid')",
       "7"},
      overloads<get_ignoring_case>());
  registry.add(
      {kFamily,
       "GET_PATH",
       {},
       "GET_PATH(variant, path)",
       "The value at a path given as text, such as `a.b[0]` or `\"odd key\".c`; NULL if there is none.",
       "GET_PATH({'a': [{'b': 5}]}, 'a[0].b')",
       "5"},
      overloads<get_path>());
  registry.add({kFamily,
                "JSON_EXTRACT_PATH_TEXT",
                {},
                "JSON_EXTRACT_PATH_TEXT(text, path)",
                "PARSE_JSON, then GET_PATH, then a cast to VARCHAR.",
                R"(JSON_EXTRACT_PATH_TEXT('{"tags": ["red", "new"]}', 'tags[1]'))",
                "new"},
               overloads<as_text<parse_and_get_path, Text, Text>>());
  registry.add({kFamily,
                "STRIP_NULL_VALUE",
                {},
                "STRIP_NULL_VALUE(variant)",
                "SQL NULL for JSON null, and any other value as it is.",
                "STRIP_NULL_VALUE(PARSE_JSON('null')) IS NULL",
                "true"},
               overloads<strip_null_value>({.short_path = "strip_null_value"}));
}

}  // namespace penstock::runtime
