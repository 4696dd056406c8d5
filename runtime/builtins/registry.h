// The signatures of all built-in functions, operators and casts.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/types.h"
#include "runtime/values/arena.h"
#include "runtime/values/value.h"

namespace penstock::runtime {

struct CallSite;

// How every built-in is called. `result` arrives with its type set. False means a fault.
using BuiltinEntry = bool (*)(CallSite* site, const Value* arguments, uint32_t count, Value* result) noexcept;

// What the binder converts an argument to.
enum class Accepts : uint8_t {
  Boolean,
  Integer,  // NUMBER(18,0).
  Number,   // NUMBER of any precision and scale.
  Float,
  Varchar,
  Binary,
  Date,
  Time,
  Timestamp,  // Any of the three kinds; what is none of them becomes TIMESTAMP_NTZ.
  Variant,    // Anything held as a Variant, or that converts to VARIANT implicitly.
  Wrapped,    // Anything at all, text and dates too, cast to VARIANT.
  Any,        // Passed as it is.
  DatePart,   // VARCHAR, which may also be written as a bare word: DATEADD(month, …).
};

struct Parameter {
  Accepts accepts = Accepts::Any;
  // Unless the built-in takes NULL here, a NULL argument makes the result NULL without a call.
  bool takes_null = false;
};

// An argument as the binder knows it, after conversion.
struct BoundArgument {
  base::SqlType type;
  const Value* constant = nullptr;  // Set for a literal.
};

// Gives the result's type. It may throw base::StatementError, without a span, to refuse the arguments.
using TypeRule = base::SqlType (*)(std::span<const BoundArgument> arguments);

// One overload. An optional argument is written as one more overload.
struct Builtin {
  std::string_view name;  // In upper case. Operators have their symbols: + - * / % ||
  std::vector<Parameter> parameters;
  std::optional<Parameter> rest;  // Any number of further arguments.
  TypeRule result_type = nullptr;
  BuiltinEntry entry = nullptr;
  // The function in runtime/inlined/ that optimised code tries first; see runtime/inlined/short_path.h.
  std::string_view short_path;
  // For a function of one or two FLOATs: the same on their bits, which generated code calls with nothing in
  // between. A result that is not finite is left to `entry`.
  uint64_t (*on_float_bits)(uint64_t, uint64_t) noexcept = nullptr;
  bool is_volatile = false;  // Each call gives another result.

  const Parameter& parameter(size_t index) const {
    return index < parameters.size() ? parameters[index] : *rest;
  }
};

// The overloads of a function or operator, in order of preference. Case is ignored.
std::span<const Builtin> find_builtins(std::string_view name);

enum class CastContext : uint8_t {
  Implicit,    // Applied to arguments and operands unasked.
  Assignment,  // Also applied when storing in a column.
  Explicit,    // Only when written.
};

// A cast takes one argument and converts it to the type of its result. It is named CAST, or TRY_CAST.
struct Cast {
  const Builtin* builtin = nullptr;
  const Builtin* or_null = nullptr;  // Gives NULL in place of a fault.
  CastContext context = CastContext::Explicit;
};

// No cast is needed between equal types, or from the NULL type.
std::optional<Cast> find_cast(const base::SqlType& from, const base::SqlType& to);

// Calls a built-in once, outside generated code, as for a constant. The result
// lives in `arena`. A fault throws base::StatementError, without a span.
Value call_builtin(const Builtin& builtin, std::span<const Value> arguments, const base::SqlType& result_type,
                   std::string_view time_zone, Arena& arena);

bool is_time_zone(std::string_view name);

// A function's entry in the reference, which is generated from these and tests each example.
struct FunctionDoc {
  std::string_view family;
  std::string_view name;
  std::vector<std::string_view> aliases;
  std::string_view usage;    // SUBSTR(text, start [, length])
  std::string_view summary;  // Sentences.
  std::string_view example;  // An expression.
  std::string_view result;   // The example cast to VARCHAR, or NULL.
};

std::span<const FunctionDoc> function_docs();

}  // namespace penstock::runtime
