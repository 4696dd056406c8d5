// Records whose bounds are given: by line feeds, by a rejects file, or by the caller.
#include <fmt/format.h>

#include "base/catalogue/records.h"
#include "engine/input/rejects.h"
#include "engine/input/text.h"
#include "engine/run/scanner.h"
#include "runtime/limits.h"

namespace penstock::engine {
namespace {

constexpr size_t kMaxRejectsPerHarvest = 16'384;

// Escapes make a record at most six times as long.
constexpr size_t kMaxRejectLineBytes = 7 * runtime::kMaxRecordBytes;

// Runs the value at the start of `record`, which must be all of it.
std::optional<runtime::RecordFault> run_exactly(runtime::Executor& executor, std::string_view record) {
  const char* end = executor.run_record(record.data());
  if (end == nullptr) return executor.fault();
  if (end == record.end()) return std::nullopt;
  executor.take_back_record();
  return trailing_text_fault(without_leading_space({end, record.end()}).data());
}

bool replay_line(Runner& runner, std::string_view line, Buffer& scratch) {
  const auto kept = read_reject(runner.workspace(), line);
  if (!kept) return false;
  scratch.assign(kept->record);
  runner.set_metadata(kept->metadata, kept->source);
  runner.executor().set_row_number(kept->row_number.value_or(static_cast<int64_t>(kept->line)));
  if (auto fault = run_whole(runner, scratch.text())) {
    runner.reject(kept->record, kept->line, std::move(*fault)).source = kept->source;
  } else if (runner.keeps_origins()) {
    runner.note_origin(kept->record, kept->line, kept->source);
  }
  return true;
}

}  // namespace

bool needs_harvest(Runner& runner) {
  return runner.executor().batch_is_full() || runner.reject_count() >= kMaxRejectsPerHarvest;
}

runtime::RecordFault trailing_text_fault(const char* at) {
  const std::string found = *at > ' ' && *at != '"' ? fmt::format("\"{}\"", *at) : "more text";
  return {
      .diagnostic = base::diagnose<base::kInvalidJson>({}, "expected the end of the record, found " + found),
      .invalid_at = at};
}

std::optional<runtime::RecordFault> run_whole(Runner& runner, std::string_view text) {
  const std::string_view record = trimmed(text);
  auto fault = run_exactly(runner.executor(), record);
  // Changing the mode makes the reader forget what it has learnt, so it is not done ahead of need.
  if (fault && fault->invalid_at != nullptr && !runner.is_multiline() && record.contains('\n')) {
    runner.set_multiline(true);
    fault = run_exactly(runner.executor(), record);
  }
  return fault;
}

Progress scan_lines(Runner& runner, const Stretch& stretch, bool replay) {
  using Stop = Progress::Stop;
  runtime::Executor& executor = runner.executor();
  const std::string_view text = stretch.text;
  const char* const whole_lines_end = whole_lines(text).end();
  const bool in_bulk = !replay && !runner.keeps_origins() && text.size() <= runtime::kMaxRecordBytes;
  if (!replay) runner.set_multiline(false);

  Buffer scratch;
  Progress progress;
  const auto stop = [&](Stop reason) {
    progress.stop = reason;
    return progress;
  };
  for (uint64_t records = stretch.records_before; progress.bytes < text.size();) {
    const char* at = &text[progress.bytes];
    if (needs_harvest(runner)) return stop(Stop::Full);
    executor.set_row_number(static_cast<int64_t>(records + 1));
    if (uint64_t lines = 0; in_bulk && at < whole_lines_end) {
      progress.bytes = executor.run_lines(at, whole_lines_end, lines) - text.data();
      progress.lines += lines;
      records += lines;
      if (lines != 0) continue;
    }

    const std::string_view line = first_line(text.substr(progress.bytes));
    if (line.size() > (replay ? kMaxRejectLineBytes : runtime::kMaxRecordBytes)) return stop(Stop::TooLarge);
    if (line.end() == text.end() && stretch.ending != Ending::Final) break;
    if (const std::string_view record = trimmed(line); !record.empty()) {
      ++records;
      if (replay) {
        if (!replay_line(runner, record, scratch)) return stop(Stop::NotRejects);
      } else if (auto fault = run_exactly(executor, record)) {
        runner.reject(record, progress.lines + 1, std::move(*fault));
      } else if (runner.keeps_origins()) {
        runner.note_origin(record, progress.lines + 1);
      }
    }
    progress.lines += line.end() != text.end() ? 1 : 0;
    progress.bytes = std::min(progress.bytes + line.size() + 1, text.size());
  }
  return progress;
}

}  // namespace penstock::engine
