#include "python/native/runs.h"

#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <ranges>
#include <thread>
#include <utility>

#include "connectors/counts.h"
#include "python/native/waiting.h"

namespace penstock::python {
namespace {

// A stream wakes its reader once this much input has been run, and waits for it at twice as much.
constexpr uint64_t kPartBytes = uint64_t{2} << 20;

// glibc hands freed memory back to the system until it has seen a larger block freed, so each part of
// a stream would fault its pages in anew. Unlike mallopt(), this leaves a host's own settings in force.
void keep_freed_parts_for_reuse() {
  void* volatile block = std::malloc(size_t{16} << 20);
  std::free(block);
}

RunOptions options_for(const Records& records, RunChoices choices, std::vector<Reject>& rejects,
                       const std::atomic<bool>& cancel) {
  RunOptions options{.threads = choices.threads, .cancel = &cancel};
  if (choices.keep_rejects) {
    options.on_reject = [&](const Reject& reject) { rejects.push_back(records.restored(reject)); };
  }
  return options;
}

template <class Run>
Result restoring_rejects(const Records& records, Run run) {
  try {
    return run();
  } catch (const Error& error) {
    if (error.reject()) throw Error(records.restored(*error.reject()));
    throw;
  }
}

template <class Run>
Rows run_to_end(const Records& records, RunChoices choices, Run run) {
  return interruptibly([&](const std::atomic<bool>& cancel) {
    Rows rows;
    const RunOptions options = options_for(records, choices, rows.rejects, cancel);
    rows.result = restoring_rejects(records, [&] { return run(records.inputs(), options); });
    return rows;
  });
}

}  // namespace

Rows run_pipe(const Pipe& pipe, const Records& records, RunChoices choices) {
  return run_to_end(records, choices,
                    [&](const auto& inputs, auto& options) { return pipe.run(inputs, options); });
}

Rows feed_pipe(const Pipe& pipe, const Records& records, RunChoices choices) {
  return run_to_end(records, choices,
                    [&](const auto& inputs, auto& options) { return pipe.feed(inputs, options); });
}

class Stream::Producer final : public Sink {
 public:
  Producer(const Pipe& pipe, const Records& records, RunChoices choices)
      : schema_(pipe.schema()), thread_([=, this, &records] { produce(pipe, records, choices); }) {}

  ~Producer() override {
    const std::scoped_lock lock(mutex_);
    cancel_ = true;
    changed_.notify_all();
  }

  void write(const Batch& batch) override { window_.result.batches.push_back(batch); }

  // After the timeout any rows will do, so that those of a slow source are not held back.
  bool wait_for_rows(std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, timeout, [&] { return ended_ || untaken_bytes() >= kPartBytes; });
    return ended_ || has_news() || untaken_bytes() >= kPartBytes;
  }

  std::optional<Rows> take() {
    const std::scoped_lock lock(mutex_);
    if (ended_ && !has_news()) {
      if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
      return std::nullopt;
    }
    Rows rows = std::exchange(ready_, {});
    rows.result.schema = schema_;
    rows.result.counts = connectors::counts_since(std::exchange(counts_taken_, counts_), counts_);
    changed_.notify_all();
    return rows;
  }

 private:
  uint64_t untaken_bytes() const { return counts_.bytes - counts_taken_.bytes; }
  bool has_news() const { return counts_.records > counts_taken_.records || !ready_.result.batches.empty(); }

  void produce(const Pipe& pipe, const Records& records, RunChoices choices) {
    keep_freed_parts_for_reuse();
    std::exception_ptr failure;
    try {
      RunOptions options = options_for(records, choices, window_.rejects, cancel_);
      options.on_progress = [this](const Counts& counts) { publish(counts); };
      publish(restoring_rejects(records, [&] { return pipe.run(records.inputs(), *this, options); }).counts);
    } catch (...) {
      failure = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    failure_ = failure;
    ended_ = true;
    changed_.notify_all();
  }

  void publish(const Counts& counts) {
    std::unique_lock lock(mutex_);
    ready_.result.batches.append_range(std::exchange(window_.result.batches, {}));
    ready_.rejects.append_range(std::exchange(window_.rejects, {}) | std::views::as_rvalue);
    counts_ = counts;
    if (untaken_bytes() >= kPartBytes) changed_.notify_all();
    changed_.wait(lock, [&] { return cancel_ || untaken_bytes() < 2 * kPartBytes; });
  }

  const Schema schema_;
  Rows window_;  // The run's own, until its counts are known.
  std::atomic<bool> cancel_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  Rows ready_;
  Counts counts_;
  Counts counts_taken_;
  bool ended_ = false;
  std::exception_ptr failure_;

  std::jthread thread_;  // Last, so that it starts after, and is joined before, all that it uses.
};

Stream::Stream(const Pipe& pipe, const Records& records, RunChoices choices)
    : producer_(without_gil([&] { return std::make_unique<Producer>(pipe, records, choices); })) {}

Stream::~Stream() {
  // A forked child has no thread to join, and may have inherited the lock held.
  if (process_ != ::getpid()) std::ignore = producer_.release();
  without_gil([&] { producer_.reset(); });
}

std::optional<Rows> Stream::next() {
  if (process_ != ::getpid()) throw std::runtime_error("a stream cannot be continued after fork()");
  wait_for_signal_or([&](auto timeout) { return producer_->wait_for_rows(timeout); });
  return producer_->take();
}

}  // namespace penstock::python
