#include "engine/json_object.h"

#include "base/render.h"
#include "runtime/builtins/strings/codecs.h"
#include "runtime/json/utf8.h"
#include "runtime/printing.h"

namespace penstock::engine {
namespace {

// Only ASCII is escaped, so a piece may end within a character.
constexpr size_t kPieceBytes = size_t{64} << 10;

}  // namespace

JsonObject& JsonObject::text(std::string_view key, std::string_view value) {
  if (!runtime::is_valid_utf8(value)) return text(key, base::printable(value));
  json(key, "\"");
  text_.reserve(text_.size() + value.size() + value.size() / 8);
  // A piece at a time, so that a huge record is not in memory several times over.
  for (; !value.empty(); value.remove_prefix(std::min(value.size(), kPieceBytes))) {
    workspace_.reset();
    runtime::TextBuilder quoted(workspace_.arena);
    const runtime::Text piece = workspace_.arena.copy(value.substr(0, kPieceBytes));
    runtime::append_output_json(workspace_, quoted, runtime::Variant::string(piece));
    text_ += quoted.text().substr(1, quoted.size() - 2);
  }
  text_ += '"';
  return *this;
}

JsonObject& JsonObject::text_unless_empty(std::string_view key, std::string_view value) {
  return value.empty() ? *this : text(key, value);
}

JsonObject& JsonObject::base64(std::string_view key, std::string_view bytes) {
  runtime::Arena arena;
  return text(key, runtime::encode_base64(arena, arena.copy(bytes)));
}

JsonObject& JsonObject::number(std::string_view key, int64_t value) {
  return json(key, std::to_string(value));
}

JsonObject& JsonObject::json(std::string_view key, std::string_view json) {
  text_.append(text_.size() == 1 ? "\"" : ",\"").append(key).append("\":").append(json);
  return *this;
}

std::string JsonObject::finish() { return std::move(text_ += '}'); }

}  // namespace penstock::engine
