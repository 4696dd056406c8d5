// Where bytes come from: files, folders and standard input, decompressed if need be.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "penstock/input.h"

namespace penstock::connectors {

inline constexpr std::string_view kStandardInput = "-";
inline constexpr std::string_view kRejectsSuffix = ".rejected.ndjson";

// gzip and zstd are known by their first bytes, whatever the name. A file whose name ends in
// kRejectsSuffix is replayed. Throws Failure at once if the file cannot be read.
Input file_input(const std::string& path, Framing framing = Framing::Auto);

// The files under a folder, sorted by name, or else just `path`. Names that start with "." or "_"
// are left out, as they are by Spark and Hive, and so are rejects files. A pattern such as
// logs/*.json stands for all that it matches.
std::vector<std::string> expand_folder(const std::string& path);

// An input for each file that the paths stand for.
std::vector<Input> file_inputs(std::span<const std::string> paths, Framing framing = Framing::Auto);

// Throws Failure if there is more than `max_bytes`.
std::string read_file(const std::string& path, size_t max_bytes = SIZE_MAX);

// As much of the input as there is, up to `max_bytes`.
std::string read_start(const Input& input, size_t max_bytes);

// In lower case and without its dot, looking past ".gz" and ".zst".
std::string extension_of(std::string_view path);

}  // namespace penstock::connectors
