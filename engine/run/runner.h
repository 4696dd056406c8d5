// One thread's executor, and what it has made of its records so far.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/clock.h"
#include "engine/errors.h"
#include "engine/run/code.h"
#include "engine/run/origins.h"
#include "penstock/input.h"
#include "runtime/executor.h"

namespace penstock::engine {

Counts& operator+=(Counts& total, const Counts& more);

// What all threads of a run share.
struct Job {
  std::shared_ptr<Code> code;
  runtime::Snapshots snapshots;
  const Clock* clock = nullptr;
  int64_t now_ms = 0;  // When the job began.
  const std::atomic<bool>* cancel = nullptr;
  runtime::StepObserver* observer = nullptr;
  bool keep_origins = false;

  bool is_cancelled() const { return cancel != nullptr && cancel->load(std::memory_order_relaxed); }
};

// The outcome of some consecutive records.
struct Harvest {
  struct Rejection {
    Reject reject;  // Unless it has a source already, its line counts from the first of these records.
    uint64_t rows_before = 0;
  };

  std::optional<Batch> batch;                      // The rows, if any, in an Arrow form,
  std::shared_ptr<const runtime::RowBlock> block;  // or else as values.
  Sink::Write write;                               // Set once the batch is prepared for a sink.
  std::shared_ptr<RecordOrigins> origins;          // The batch's, if they are kept.
  std::vector<Rejection> rejections;
  Counts counts;

  size_t bytes_held() const;

  // Gives the rejects and origins the source and lines that they have in the whole input.
  void place(const std::string& source, uint64_t lines_before);
};

class Runner {
 public:
  explicit Runner(Job job);

  runtime::Executor& executor() { return *executor_; }
  runtime::Workspace& workspace() { return workspace_; }  // For reading JSON other than records.

  // Moves on to optimised code if it has arrived. No rows may be waiting to be harvested.
  void upgrade();

  void set_snapshots(runtime::Snapshots snapshots);
  void set_now(int64_t now_ms);
  void set_metadata(const Metadata& metadata, std::string_view source);

  bool is_multiline() const { return multiline_; }
  void set_multiline(bool multiline);

  // Throws if the fault is that the job is cancelled.
  Reject& reject(std::string_view record, uint64_t line, runtime::RecordFault fault);

  // If this is so, each accepted record is to be run by itself and then noted.
  bool keeps_origins() const { return job_.keep_origins; }
  void note_origin(std::string_view record, uint64_t line, std::string_view source = {});

  size_t reject_count() const { return rejections_.size(); }
  Harvest harvest();

 private:
  void make_executor();
  void apply_metadata();

  Job job_;
  std::unique_ptr<runtime::Executor> executor_;
  bool optimized_ = false;
  bool multiline_ = false;
  Metadata metadata_;
  runtime::Arena metadata_text_;
  runtime::RecordCounts harvested_;  // The executor's counts at the last harvest.
  std::vector<Harvest::Rejection> rejections_;
  RecordOrigins origins_;
  runtime::Workspace workspace_;
  Locator locator_;
};

}  // namespace penstock::engine
