// The two ways in which a Variant is written as JSON, Snowflake's and the output formats'.
#include "runtime/builtins/semistructured/json_text.h"

#include <charconv>
#include <cmath>

#include "runtime/builtins/casts/number_text.h"
#include "runtime/builtins/casts/scalar_values.h"
#include "runtime/builtins/refusals.h"
#include "runtime/builtins/semistructured/decoding.h"
#include "runtime/builtins/semistructured/span_text.h"
#include "runtime/builtins/strings/characters.h"
#include "runtime/json/scan.h"
#include "runtime/printing.h"

namespace penstock::runtime {
namespace {

using Tag = Variant::Tag;

enum class Style : uint8_t { Snowflake, Output };

[[gnu::always_inline]] inline void copy_block(char* to, const char* from) {
  std::memmove(to, from, Block::kSize);  // In an arena, the padding of `from` may be the start of `to`.
}

[[gnu::always_inline]] inline uint32_t bytes_to_escape(const Block& block) {
  return (block.string_stops() & ~block.non_ascii()) | block.equal_to('\x7f');
}

// Bit i is set if an odd number of the bits up to i are.
[[gnu::always_inline]] inline uint32_t running_parity(uint32_t bits) {
  for (int shift = 1; shift < 32; shift *= 2) bits ^= bits << shift;
  return bits;
}

// The bytes that follow a backslash which is not itself escaped. Bit 32 is for the next block.
[[gnu::always_inline]] inline uint64_t escaped_bytes(uint64_t backslashes, uint64_t escaped) {
  for (backslashes &= ~escaped; backslashes != 0; backslashes &= ~escaped) {
    escaped |= (backslashes & -backslashes) << 1;
    backslashes &= backslashes - 1;
  }
  return escaped;
}

}  // namespace

// Copies valid JSON without the white space between its tokens, and may overwrite one block more.
PENSTOCK_VECTORIZED char* minify_json(Text json, char* out) {
  uint32_t in_string = 0;
  uint64_t escaped = 0;
  for (size_t offset = 0; offset < json.size(); offset += Block::kSize) {
    const char* at = json.data() + offset;
    const Block block(at);
    escaped = escaped_bytes(block.equal_to('\\'), escaped >> 32);
    const uint32_t strings = running_parity(block.equal_to('"') & ~escaped) ^ in_string;
    in_string = -(strings >> 31);
    const size_t count = std::min<size_t>(json.size() - offset, Block::kSize);
    // Outside strings, valid JSON has nothing but white space below the exclamation mark.
    uint32_t spaces = detail::bytes_below(at, '!') & ~strings & first_bytes(count);
    size_t done = 0;
    while (spaces != 0) {
      copy_block(out, at + done);
      out += std::countr_zero(spaces) - done;
      const uint64_t after_run = uint64_t{spaces} + (spaces & -spaces);
      done = std::countr_zero(after_run);
      spaces &= after_run;
    }
    copy_block(out, at + done);
    out += count - done;
  }
  return out;
}

// The number of bytes before the first that a JSON string has to escape.
PENSTOCK_VECTORIZED size_t count_unescaped_bytes(Text text) {
  for (size_t at = 0; at < text.size(); at += Block::kSize) {
    const uint32_t stops = bytes_to_escape(Block(text.data() + at));
    if (stops != 0) return std::min(at + std::countr_zero(stops), text.size());
  }
  return text.size();
}

namespace {

void append_minified(TextBuilder& out, Text json) {
  const char* end = minify_json(json, out.extend(json.size() + Block::kSize));
  out.truncate(end - out.text().data());
}

void append_escape(TextBuilder& out, char byte) {
  constexpr std::string_view kNamed = "\"\\\b\t\n\f\r";
  constexpr std::string_view kNames = "\"\\btnfr";
  constexpr std::string_view kDigits = "0123456789abcdef";
  out.push_back('\\');
  if (const size_t index = kNamed.find(byte); index != Text::npos) return out.push_back(kNames[index]);
  out.append("u00");
  out.push_back(kDigits[byte >> 4]);
  out.push_back(kDigits[byte & 0xf]);
}

void append_any_string(TextBuilder& out, Text text) {
  out.push_back('"');
  for (size_t plain = 0; (plain = count_unescaped_bytes(text)) < text.size(); text.remove_prefix(plain + 1)) {
    out.append(text.substr(0, plain));
    append_escape(out, text[plain]);
  }
  out.append(text);
  out.push_back('"');
}

void append_string(TextBuilder& out, Text text) {
  if (text.empty() || text.size() > Block::kSize ||
      (bytes_to_escape(Block(text.data())) & first_bytes(text.size())) != 0) {
    return append_any_string(out, text);
  }
  const size_t end = out.size() + text.size() + 2;
  char* at = out.extend(Block::kSize + 2);
  // The text may have been allocated just before the builder, and its block then reaches into that.
  std::memmove(at + 1, text.data(), Block::kSize);
  at[0] = at[text.size() + 1] = '"';
  out.truncate(end);
}

template <class Append>
void append_in_quotes(TextBuilder& out, Append append) {
  out.push_back('"');
  append();
  out.push_back('"');
}

void append_double(TextBuilder& out, double value, Style style) {
  if (!std::isfinite(value)) {
    if (style == Style::Output) return append_in_quotes(out, [&] { append_float(out, value); });
    return out.append(std::isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity");
  }
  // JSON readers take -0 for an integer, and so lose its sign.
  if (style == Style::Output && value == 0 && std::signbit(value)) return out.append("-0.0");
  char digits[32];
  const auto written = style == Style::Output ? std::to_chars(digits, std::end(digits), value)
                                              : std::to_chars(digits, std::end(digits), value,
                                                              std::chars_format::scientific, 15);
  out.append({digits, written.ptr});
}

void append_binary_or_time(TextBuilder& out, const Value& value, Style style) {
  const bool iso = style == Style::Output && value.type.kind != base::TypeKind::Binary;
  append_in_quotes(out, [&] { iso ? append_iso_8601(out, value) : append_scalar_text(out, value); });
}

void append_json(TextBuilder& out, Variant value, Style style);

void append_item(TextBuilder& out, Variant element, Style style) { append_json(out, element, style); }

void append_item(TextBuilder& out, const Member& member, Style style) {
  append_string(out, member.key);
  out.push_back(':');
  append_json(out, member.value, style);
}

template <class Item>
void append_container(TextBuilder& out, Variant container, Style style, char opener, char closer) {
  out.push_back(opener);
  for (uint32_t i = 0; i < container.size; ++i) {
    if (i > 0) out.push_back(',');
    append_item(out, container.pointer<Item>()[i], style);
  }
  out.push_back(closer);
}

// Spans are written as they are, so for Snowflake's style the value is decoded first.
void append_json(TextBuilder& out, Variant value, Style style) {
  switch (value.tag) {
    case Tag::Missing: return out.append(style == Style::Output ? "null" : "undefined");
    case Tag::JsonNull: return out.append("null");
    case Tag::Boolean: return out.append(value.word != 0 ? "true" : "false");
    case Tag::JsonNumber:
    case Tag::JsonOddNumber: return out.append(value.bytes());
    case Tag::EscapedString: return append_in_quotes(out, [&] { out.append(value.bytes()); });
    case Tag::JsonArray:
    case Tag::JsonObject: return append_minified(out, value.bytes());
    case Tag::String: return append_string(out, value.bytes());
    case Tag::Decimal: return append_decimal(out, {static_cast<int64_t>(value.word), value.detail});
    case Tag::WideDecimal: return append_decimal(out, scalar_of(value).as<Decimal>());
    case Tag::Double: return append_double(out, std::bit_cast<double>(value.word), style);
    case Tag::Array: return append_container<Variant>(out, value, style, '[', ']');
    case Tag::Object: return append_container<Member>(out, value, style, '{', '}');
    default: return append_binary_or_time(out, scalar_of(value), style);
  }
}

constexpr size_t kShownCharacters = 60;

void append_sql_string(TextBuilder& out, Text text) {
  out.push_back('\'');
  for (const char byte : text) {
    if (static_cast<uint8_t>(byte) < ' ' || byte == '\x7f') {
      append_escape(out, byte);
      continue;
    }
    if (byte == '\'' || byte == '\\') out.push_back(byte);
    out.push_back(byte);
  }
  out.push_back('\'');
}

// Of long text and binary, only somewhat more than is shown.
void append_description(TextBuilder& out, const Value& value) {
  const base::TypeKind kind = value.type.kind;
  if (base::is_held_as_variant(kind)) return append_json(out, value.as<Variant>(), Style::Output);
  if (kind == base::TypeKind::Varchar) {
    const Text text = value.as<Text>();
    return append_sql_string(out, text.substr(0, offset_of_character(text, kShownCharacters)));
  }
  if (kind == base::TypeKind::Binary) {
    out.append("X'");
    append_scalar_text(out, Value::of(value.type, value.as<Text>().substr(0, kShownCharacters)));
    return out.push_back('\'');
  }
  if (base::is_temporal(kind)) {
    out.push_back('\'');
    append_iso_8601(out, value);
    return out.push_back('\'');
  }
  append_scalar_text(out, value);
}

}  // namespace

bool append_decoded_json(Call& call, TextBuilder& out, Variant& value) {
  if (!decode_variant(call, value)) return false;
  append_json(out, value, Style::Snowflake);
  return true;
}

Result<Text> canonical_json(Call& call, Variant value) {
  const bool is_span = value.tag == Tag::JsonArray || value.tag == Tag::JsonObject;
  TextBuilder out(call.arena(), is_span ? size_t{2} * value.size + 64 : 128);
  if (!(is_span ? append_corrected_span(call, out, value) : append_decoded_json(call, out, value)))
    return Failed{};
  if (out.size() > kMaxValueBytes) return refuse_too_many_bytes(call);
  return out.text();
}

void append_output_json(Workspace& /*workspace*/, TextBuilder& out, Variant value) {
  append_json(out, value, Style::Output);
}

std::string describe_value(Workspace& workspace, const Value& value) {
  if (value.is_null) return "NULL";
  TextBuilder out(workspace.arena);
  append_description(out, value);
  const size_t shown = offset_of_character(out.text(), kShownCharacters);
  return std::string(out.text().substr(0, shown)) + (shown < out.size() ? "..." : "");
}

}  // namespace penstock::runtime
