// Reading a large file where it lies in the page cache, which saves copying it.
#pragma once

#include <string>
#include <vector>

#include "penstock/input.h"

namespace penstock::connectors {

// Makes `input`, which is of the file at `path`, lend its bytes from a mapping if it is a plain file.
//
// A mapped byte that is gone, because the file was truncated or its disk failed, raises SIGBUS in the
// middle of a record, from where there is no safe way on. The process then says so and ends with
// status 1. So this is only for a program whose one job is the run, and that commits after it.
void map_into_memory(Input& input, const std::string& path);

// A file_input() for each, mapped in that way.
std::vector<Input> mapped_inputs(const std::vector<std::string>& files, Framing framing = Framing::Auto);

}  // namespace penstock::connectors
