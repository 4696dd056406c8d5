// How fast simdjson builds its structural index of an NDJSON file that is in memory. A reader that walked
// such an index could be no faster.
//   ./dev build index_speed && build/bench/index/index_speed FILE...
#include <fmt/format.h>
#include <simdjson.h>

#include <chrono>
#include <span>

namespace {

constexpr size_t kWindowBytes = size_t{64} << 10;  // So that the index stays in the cache.

simdjson::error_code index_all(std::string_view text) {
  simdjson::ondemand::parser parser;
  while (!text.empty()) {
    const size_t line_end = text.find('\n', kWindowBytes);
    const size_t size = line_end == std::string_view::npos ? text.size() : line_end + 1;
    // This builds the index, and parses nothing until a value is asked for.
    const auto error = parser.iterate(text.data(), size, text.size() + simdjson::SIMDJSON_PADDING).error();
    if (error != simdjson::SUCCESS) return error;
    text.remove_prefix(size);
  }
  return simdjson::SUCCESS;
}

}  // namespace

int main(int count, char** arguments) {
  for (const char* path : std::span(arguments, count).subspan(1)) {
    simdjson::padded_string text;
    simdjson::error_code error = simdjson::padded_string::load(path).get(text);
    const auto started = std::chrono::steady_clock::now();
    if (error == simdjson::SUCCESS) error = index_all(text);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
    if (error != simdjson::SUCCESS) {
      fmt::println(stderr, "{}: {}", path, simdjson::error_message(error));
      return 1;
    }
    fmt::println("{:5.0f} MB/s  {}", static_cast<double>(text.size()) / 1e6 / taken.count(), path);
  }
}
