// Writes the small JSON objects that the engine reports with.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/call.h"

namespace penstock::engine {

// Keys are written as they are, so they must need no escapes.
class JsonObject {
 public:
  JsonObject& text(std::string_view key, std::string_view value);  // Invalid UTF-8 is made printable.
  JsonObject& text_unless_empty(std::string_view key, std::string_view value);
  JsonObject& base64(std::string_view key, std::string_view bytes);
  JsonObject& number(std::string_view key, int64_t value);
  JsonObject& json(std::string_view key, std::string_view json);

  std::string finish();  // The object may not be used after it.

 private:
  std::string text_ = "{";
  runtime::Workspace workspace_;
};

}  // namespace penstock::engine
