#include "connectors/files/mapping.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>

#include "connectors/files/descriptor.h"
#include "connectors/files/input.h"

namespace penstock::connectors {
namespace {

// A file is mapped a segment at a time, so that resident memory does not grow with it.
constexpr size_t kSegmentBytes = size_t{32} << 20;
constexpr size_t kHugePageBytes = size_t{2} << 20;
constexpr size_t kFenceBytes = size_t{64} << 10;  // At least a page on any system.
constexpr uint64_t kMinFileBytes = uint64_t{4} << 20;

class Segment;

// The segments that exist, for the signal handler. If there is no free place, a file is read instead.
std::array<std::atomic<const Segment*>, 64> segments;

// Part of a file, followed by zeros.
class Segment {
 public:
  Segment(int descriptor, uint64_t offset, size_t size, std::string complaint)
      : offset_(offset), size_(size), complaint_(std::move(complaint)) {
    reserved_ = ::mmap(nullptr, reserved_size(), PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (reserved_ == MAP_FAILED) return;
    // Aligned like the offset, a huge page of the cache is mapped in one step.
    char* start = static_cast<char*>(reserved_) + -reinterpret_cast<uintptr_t>(reserved_) % kHugePageBytes;
    if (::mmap(start, size, PROT_READ, MAP_SHARED | MAP_FIXED, descriptor, static_cast<off_t>(offset)) ==
        MAP_FAILED)
      return;
    ::madvise(start, size, MADV_SEQUENTIAL);
    data_ = start;
    if (!swap_place(nullptr, this)) data_ = nullptr;
  }
  Segment(const Segment&) = delete;
  Segment& operator=(const Segment&) = delete;
  ~Segment() {
    swap_place(this, nullptr);
    if (reserved_ != MAP_FAILED) ::munmap(reserved_, reserved_size());
  }

  bool is_mapped() const { return data_ != nullptr; }
  bool covers(uint64_t offset, size_t size) const {
    return offset >= offset_ && offset + size <= offset_ + size_;
  }
  bool holds(const void* address) const { return address >= data_ && address < data_ + size_; }
  const char* at(uint64_t offset) const { return data_ + (offset - offset_); }
  const std::string& complaint() const { return complaint_; }

 private:
  size_t reserved_size() const { return kHugePageBytes + size_ + 2 * kFenceBytes; }

  static bool swap_place(const Segment* from, const Segment* to) {
    return std::ranges::any_of(segments, [&](auto& place) {
      const Segment* expected = from;
      return place.compare_exchange_strong(expected, to);
    });
  }

  uint64_t offset_;
  size_t size_;
  std::string complaint_;
  void* reserved_;
  const char* data_ = nullptr;
};

void on_bus_error(int signal, siginfo_t* info, void* /*context*/) {
  static std::atomic_flag ending;
  for (const Segment* segment : segments) {
    if (segment == nullptr || !segment->holds(info->si_addr)) continue;
    while (ending.test_and_set()) ::pause();
    [[maybe_unused]] const auto written =
        ::write(STDERR_FILENO, segment->complaint().data(), segment->complaint().size());
    ::_exit(1);
  }
  ::signal(signal, SIG_DFL);
  ::raise(signal);
}

class MappedSource final : public ByteSource {
 public:
  MappedSource(std::unique_ptr<ByteSource> source, Descriptor file, const std::string& name)
      : source_(std::move(source)),
        file_(std::move(file)),
        complaint_("ERROR 58030 [cannot-read]: cannot read " + printable(name) +
                   ": it became shorter or unreadable while it was being read\n") {}

  size_t read(char* buffer, size_t capacity) override { return source_->read(buffer, capacity); }
  std::optional<uint64_t> size() const override { return source_->size(); }
  size_t read_at(uint64_t offset, char* buffer, size_t capacity) override {
    return source_->read_at(offset, buffer, capacity);
  }

  Loan lend(uint64_t offset, size_t count) override {
    if (!segment_ || !segment_->covers(offset, count)) {
      const uint64_t start = offset - offset % kHugePageBytes;
      const uint64_t end = std::min(std::max(start + kSegmentBytes, offset + count), *size());
      segment_ = std::make_shared<const Segment>(file_.get(), start, end - start, complaint_);
    }
    return segment_->is_mapped() ? Loan{{segment_, segment_->at(offset)}, true} : Loan{};
  }

 private:
  std::unique_ptr<ByteSource> source_;
  Descriptor file_;
  std::string complaint_;
  std::shared_ptr<const Segment> segment_;
};

}  // namespace

void map_into_memory(Input& input, const std::string& path) {
  struct sigaction action{};
  action.sa_sigaction = on_bus_error;
  action.sa_flags = SA_SIGINFO;
  ::sigaction(SIGBUS, &action, nullptr);

  input.open = [open = std::move(input.open), path, name = input.name]() -> std::unique_ptr<ByteSource> {
    // Opened first and compared after, so that it is the source's file even if the path is given to another.
    Descriptor file(::open(path.c_str(), O_PATH | O_CLOEXEC));
    std::unique_ptr<ByteSource> source = open();
    if (source->size() < kMinFileBytes) return source;
    Descriptor readable(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat before{};
    struct stat after{};
    const bool same = ::fstat(file.get(), &before) == 0 && ::fstat(readable.get(), &after) == 0 &&
                      before.st_dev == after.st_dev && before.st_ino == after.st_ino;
    if (!same) return source;
    return std::make_unique<MappedSource>(std::move(source), std::move(readable), name);
  };
}

std::vector<Input> mapped_inputs(const std::vector<std::string>& files, Framing framing) {
  std::vector<Input> inputs;
  for (const std::string& file : files) {
    inputs.push_back(file_input(file, framing));
    if (file != kStandardInput) map_into_memory(inputs.back(), file);
  }
  return inputs;
}

}  // namespace penstock::connectors
