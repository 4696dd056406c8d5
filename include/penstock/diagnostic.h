// Errors, warnings and rejected records.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "penstock/export.h"

namespace penstock {

enum class Severity { Error, Warning };

struct Position {
  uint32_t offset = 0;  // In bytes, from 0.
  uint32_t line = 1;
  uint32_t column = 1;  // In characters.
};

// A range of SQL text. `end` is just past it.
struct Location {
  std::string file;  // Empty for text that has no name.
  Position begin;
  Position end;
  std::shared_ptr<const std::string> sql;  // All of the text.
};

struct PENSTOCK_API Diagnostic {
  Severity severity = Severity::Error;
  std::string code;  // Stable, such as "join-kind".
  std::string sqlstate;
  std::string message;
  std::string detail;
  std::string hint;
  std::optional<Location> location;

  // Lines for a terminal, each ended by a line feed, with carets under the range. Control
  // characters are escaped.
  std::string render(bool colour = false) const;
};

// A record that gave no rows because it is not valid JSON, or because an expression failed on it.
struct PENSTOCK_API Reject {
  std::string source;  // The name of the input or channel.
  uint64_t line = 0;   // Where the record starts, from 1. In a channel, it counts from the opening.
  std::string record;  // Whole and as it came, so perhaps not UTF-8.
  std::string path;    // The JSON path of the value at fault, if there is one; likewise the next two.
  std::string value;
  std::string column;
  Diagnostic reason;     // Its location is the expression that failed.
  std::string metadata;  // A JSON object of the METADATA$ values that the pipe reads, if it reads any.

  // The reason, with all but the record itself as its detail.
  Diagnostic describe() const;

  // One line of a rejects file, without the line feed. Framing::Rejects reads such lines back.
  std::string to_json() const;
};

// What every function of the API throws. What a host's callback throws is passed on as it is,
// except that a ChannelSink's exception fails its channel, with the code "channel-failed".
class PENSTOCK_API Error : public std::exception {
 public:
  explicit Error(std::vector<Diagnostic> diagnostics);
  explicit Error(Reject reject);

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }  // Never empty.
  const std::string& code() const;                                             // Of the first error.
  const std::optional<Reject>& reject() const { return reject_; }       // Set if a record is the cause.
  const char* what() const noexcept override { return text_.c_str(); }  // The diagnostics, rendered.

 private:
  std::vector<Diagnostic> diagnostics_;
  std::optional<Reject> reject_;
  std::string text_;
};

// Text that is safe to show on a terminal: control characters and invalid UTF-8 become escapes.
PENSTOCK_API std::string printable(std::string_view text);

// The terminal columns that printable text takes.
PENSTOCK_API size_t display_width(std::string_view text);

}  // namespace penstock
