// Rejected records as messages, and as the lines of a file that can be replayed.
#include "engine/input/rejects.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "engine/json_object.h"
#include "penstock/diagnostic.h"
#include "runtime/builtins/strings/codecs.h"
#include "runtime/json/containers.h"
#include "runtime/json/utf8.h"

namespace penstock {
namespace {

constexpr std::string_view kSource = "source";
constexpr std::string_view kLine = "line";
constexpr std::string_view kRecord = "record";
constexpr std::string_view kRecordBase64 = "record_base64";
constexpr std::string_view kMetadata = "metadata";

// Calls `visit(kind, key, value)` for each METADATA$ value that belongs to a record.
void for_each_metadata(auto& metadata, auto& row_number, auto visit) {
  using enum semantic::Metadata;
  visit(FileName, "file_name", metadata.file_name);
  visit(RowNumber, "file_row_number", row_number);
  visit(FileContentKey, "file_content_key", metadata.file_content_key);
  visit(FileLastModified, "file_last_modified_ms", metadata.file_last_modified_ms);
  visit(Topic, "topic", metadata.topic);
  visit(Partition, "partition", metadata.partition);
  visit(Offset, "offset", metadata.offset);
  visit(Key, "key_base64", metadata.key);
  visit(Timestamp, "timestamp_ms", metadata.timestamp_ms);
}

std::string_view sql_of(const std::optional<Location>& location) {
  if (!location || !location->sql) return {};
  return std::string_view(*location->sql)
      .substr(location->begin.offset, location->end.offset - location->begin.offset);
}

std::optional<std::string_view> text_member(runtime::Workspace& workspace, runtime::Variant object,
                                            std::string_view key) {
  const runtime::Variant member = runtime::member_of(workspace, object, workspace.arena.copy(key));
  if (!member.is_string()) return std::nullopt;
  const auto text = runtime::text_of(workspace, member);
  return text.has_value() ? std::optional(*text) : std::nullopt;
}

std::optional<std::string_view> base64_member(runtime::Workspace& workspace, runtime::Variant object,
                                              std::string_view key) {
  const auto encoded = text_member(workspace, object, key);
  const auto bytes = encoded ? runtime::decode_base64(workspace.arena, *encoded) : std::nullopt;
  return bytes ? std::optional(bytes->data) : std::nullopt;
}

std::optional<int64_t> number_member(runtime::Workspace& workspace, runtime::Variant object,
                                     std::string_view key) {
  const runtime::Variant member = runtime::member_of(workspace, object, workspace.arena.copy(key));
  if (member.tag != runtime::Variant::Tag::JsonNumber) return std::nullopt;
  int64_t number = 0;
  std::from_chars(member.bytes().begin(), member.bytes().end(), number);
  return number;
}

void read_metadata(runtime::Workspace& workspace, runtime::Variant object, engine::KeptRecord& kept) {
  for_each_metadata(kept.metadata, kept.row_number,
                    [&]<class T>(semantic::Metadata kind, const char* key, std::optional<T>& value) {
                      if constexpr (std::is_same_v<T, int64_t>) {
                        value = number_member(workspace, object, key);
                      } else {
                        value = (kind == semantic::Metadata::Key ? base64_member : text_member)(workspace,
                                                                                                object, key);
                      }
                    });
}

}  // namespace

std::string engine::metadata_json(std::span<const semantic::MetadataColumn> wanted, const Metadata& metadata,
                                  int64_t row_number) {
  if (wanted.empty()) return {};
  JsonObject object;
  const std::optional number = row_number;
  for_each_metadata(metadata, number,
                    [&]<class T>(semantic::Metadata kind, const char* key, const std::optional<T>& value) {
                      if (!value || !std::ranges::contains(wanted, kind, &semantic::MetadataColumn::kind))
                        return;
                      if constexpr (std::is_same_v<T, int64_t>) {
                        object.number(key, *value);
                      } else {
                        kind == semantic::Metadata::Key ? object.base64(key, *value)
                                                        : object.text(key, *value);
                      }
                    });
  return object.finish();
}

Diagnostic Reject::describe() const {
  Diagnostic described = reason;
  described.detail = fmt::format("In the record at {}:{}", source, line);
  if (!path.empty()) described.detail += fmt::format(", path {}", path);
  if (!value.empty()) described.detail += fmt::format(", value {}", value);
  if (!column.empty()) described.detail += fmt::format(", for column {}", column);
  described.detail += reason.detail.empty() ? "." : ". " + reason.detail;
  return described;
}

std::string Reject::to_json() const {
  engine::JsonObject object;
  object.text(kSource, source)
      .number(kLine, line)
      .text("code", reason.code)
      .text("reason", reason.message)
      .text_unless_empty("path", path)
      .text_unless_empty("column", column)
      .text_unless_empty("value", value)
      .text_unless_empty("expression", sql_of(reason.location))
      .text_unless_empty("detail", reason.detail)
      .text_unless_empty("hint", reason.hint);
  if (!metadata.empty()) object.json(kMetadata, metadata);
  return (runtime::is_valid_utf8(record) ? object.text(kRecord, record)
                                         : object.base64(kRecordBase64, record))
      .finish();
}

std::optional<engine::KeptRecord> engine::read_reject(runtime::Workspace& workspace, std::string_view line) {
  workspace.reset();
  const auto object = runtime::parse_json(workspace, line);
  if (!object.has_value()) return std::nullopt;

  auto record = base64_member(workspace, *object, kRecordBase64);
  if (!record) record = text_member(workspace, *object, kRecord);
  const auto source = text_member(workspace, *object, kSource);
  const auto number = number_member(workspace, *object, kLine);
  if (!record || !source || !number) return std::nullopt;

  KeptRecord kept{.source = *source, .line = static_cast<uint64_t>(*number), .record = *record};
  read_metadata(workspace, runtime::member_of(workspace, *object, workspace.arena.copy(kMetadata)), kept);
  return kept;
}

}  // namespace penstock
