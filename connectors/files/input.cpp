#include "connectors/files/input.h"

#include <fmt/format.h>
#include <unistd.h>

#include <glob.h>
#include <algorithm>
#include <filesystem>
#include <set>

#include "connectors/failure.h"
#include "connectors/files/decompress.h"
#include "connectors/files/interrupt.h"
#include "connectors/text.h"

namespace penstock::connectors {
namespace {

namespace fs = std::filesystem;

// Reads any source from start to end, gives up when interrupted, and can look ahead.
class Sequential final : public ByteSource {
 public:
  explicit Sequential(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {}

  // Looks no further than it must, so that a short first record on a slow pipe is not held up.
  bool starts_with(std::string_view magic) {
    char byte = 0;
    while (peeked_.size() < magic.size() && magic.starts_with(peeked_) && fetch(&byte, 1) > 0)
      peeked_ += byte;
    return peeked_.starts_with(magic);
  }

  size_t read(char* buffer, size_t capacity) override {
    if (peeked_.empty()) return fetch(buffer, capacity);
    const size_t count = peeked_.copy(buffer, capacity);
    peeked_.erase(0, count);
    return count < capacity && wait(0) ? count + fetch(buffer + count, capacity - count) : count;
  }

  bool wait(int milliseconds) override { return !peeked_.empty() || ended_ || source_->wait(milliseconds); }

  std::unique_ptr<ByteSource> release() { return std::move(source_); }

 private:
  size_t fetch(char* buffer, size_t capacity) {
    if (ended_) return 0;
    do {
      throw_if_interrupted();
    } while (!source_->wait(kLookForInterruptEveryMs));
    const size_t count =
        source_->size() ? source_->read_at(offset_, buffer, capacity) : source_->read(buffer, capacity);
    offset_ += count;
    ended_ = count == 0;
    return count;
  }

  std::unique_ptr<ByteSource> source_;
  std::string peeked_;
  uint64_t offset_ = 0;
  bool ended_ = false;  // A terminal reports its end only once.
};

std::unique_ptr<ByteSource> decompressed(std::unique_ptr<ByteSource> source, const std::string& name) {
  const bool has_size = source->size().has_value();
  auto bytes = std::make_unique<Sequential>(std::move(source));
  if (bytes->starts_with(kGzipMagic)) return decompress_gzip(std::move(bytes), name);
  if (bytes->starts_with(kZstdMagic)) return decompress_zstd(std::move(bytes), name);
  if (has_size) return bytes->release();  // All threads can read a plain file at once.
  return bytes;
}

bool is_left_out(const std::string& name) {
  return name.starts_with('.') || name.starts_with('_') || name.ends_with(kRejectsSuffix);
}

void add_files_under(const fs::path& folder, std::set<fs::path>& visited, std::vector<std::string>& files) {
  std::error_code error;
  const fs::directory_iterator listing(folder, error);
  if (error) throw system_failure("list", folder.string(), error.value());
  std::vector<fs::path> entries(fs::begin(listing), fs::end(listing));
  std::ranges::sort(entries);
  for (const fs::path& entry : entries) {
    if (is_left_out(entry.filename())) continue;
    if (!fs::is_directory(entry, error)) {
      files.push_back(entry);
    } else if (visited.insert(fs::canonical(entry)).second) {  // Links can lead to a folder twice.
      add_files_under(entry, visited, files);
    }
  }
}

std::vector<std::string> files_at(const std::string& path) {
  std::error_code ignored;  // Opening the path will say what is wrong with it.
  if (path == kStandardInput || !fs::is_directory(path, ignored)) return {path};
  std::vector<std::string> files;
  std::set<fs::path> visited{fs::canonical(path)};
  add_files_under(path, visited, files);
  if (files.empty()) throw Failure(fmt::format("folder \"{}\" holds no files to read", path));
  return files;
}

// Nothing unless `path` is a pattern such as logs/*.json, and no file has that very name.
std::vector<std::string> matches_of(const std::string& path) {
  if (path.find_first_of("*?[") == std::string::npos || ::access(path.c_str(), F_OK) == 0) return {};
  glob_t found{};
  const std::unique_ptr<glob_t, decltype(&::globfree)> owner(&found, ::globfree);
  if (::glob(path.c_str(), GLOB_NOSORT, nullptr, &found) != 0) return {};
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  std::erase_if(paths, [&](const std::string& each) {
    return each.ends_with(kRejectsSuffix) && !path.ends_with(kRejectsSuffix);
  });
  std::ranges::sort(paths);
  return paths;
}

Failure cannot_open(const std::string& path, int error_number) {
  return Failure(
      system_failure("open", path, error_number).what(),
      path.contains("://") ? "Inputs are local. Fetch it with another tool, and pipe that in." : "");
}

}  // namespace

Input file_input(const std::string& path, Framing framing) {
  const bool is_standard = path == kStandardInput;
  if (!is_standard && ::access(path.c_str(), R_OK) != 0) throw cannot_open(path, errno);
  Input input = is_standard ? Input::descriptor(STDIN_FILENO, "stdin") : Input::file(path);
  input.framing = path.ends_with(kRejectsSuffix) ? Framing::Rejects : framing;
  input.open = [open = std::move(input.open), name = input.name] { return decompressed(open(), name); };
  return input;
}

std::vector<std::string> expand_folder(const std::string& path) {
  if (const std::vector<std::string> matches = matches_of(path); !matches.empty()) {
    std::vector<std::string> files;
    for (const std::string& match : matches) files.append_range(files_at(match));
    return files;
  }
  return files_at(path);
}

std::vector<Input> file_inputs(std::span<const std::string> paths, Framing framing) {
  std::vector<Input> inputs;
  for (const std::string& path : paths) {
    for (const std::string& file : expand_folder(path)) inputs.push_back(file_input(file, framing));
  }
  return inputs;
}

std::string read_start(const Input& input, size_t max_bytes) {
  Sequential source(input.open());
  std::string text;
  std::vector<char> block(size_t{64} << 10);
  while (text.size() < max_bytes) {
    const size_t count = source.read(block.data(), std::min(block.size(), max_bytes - text.size()));
    if (count == 0) break;
    text.append(block.data(), count);
  }
  return text;
}

std::string read_file(const std::string& path, size_t max_bytes) {
  std::string text = read_start(file_input(path), max_bytes == SIZE_MAX ? max_bytes : max_bytes + 1);
  if (text.size() > max_bytes) {
    throw Failure(fmt::format("\"{}\" is larger than the limit of {} MB", path, max_bytes >> 20));
  }
  return text;
}

std::string extension_of(std::string_view path) {
  fs::path name = lower_case(path);
  if (name.extension() == ".gz" || name.extension() == ".zst") name = name.stem();
  return name.has_extension() ? name.extension().string().substr(1) : "";
}

}  // namespace penstock::connectors
