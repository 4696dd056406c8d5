// Reading back the lines of a rejects file, which Reject::to_json() writes.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "penstock/input.h"
#include "runtime/call.h"
#include "semantic/plan.h"

namespace penstock::engine {

// The views live until the workspace is reset.
struct KeptRecord {
  std::string_view source;
  uint64_t line = 0;
  std::string_view record;
  Metadata metadata;
  std::optional<int64_t> row_number;
};

// For Reject::metadata: what a replay needs to give the `wanted` columns the values that they had.
std::string metadata_json(std::span<const semantic::MetadataColumn> wanted, const Metadata& metadata,
                          int64_t row_number);

// Nothing if the line is not one of a rejects file.
std::optional<KeptRecord> read_reject(runtime::Workspace& workspace, std::string_view line);

}  // namespace penstock::engine
