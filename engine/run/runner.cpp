#include "engine/run/runner.h"

#include "base/catalogue/records.h"
#include "base/render.h"
#include "engine/arrow/export.h"
#include "engine/input/rejects.h"
#include "runtime/json/utf8.h"

namespace penstock::engine {
namespace {

using runtime::Value;

// The value of a METADATA$ column. Text lives in `arena`.
Value metadata_value(const semantic::MetadataColumn& wanted, const Metadata& metadata, int64_t start_ms,
                     std::string_view time_zone, runtime::Arena& arena) {
  const base::ScalarType type = wanted.column.type;
  const Value null{.type = type};
  const auto bytes = [&](const std::optional<std::string>& value) {
    if (!value) return null;
    const bool as_is = type.kind == base::TypeKind::Binary || runtime::is_valid_utf8(*value);
    return Value::of(type, as_is ? arena.copy(*value) : arena.copy(base::printable(*value)));
  };
  const auto number = [&](std::optional<int64_t> value) {
    return value ? Value::of(type, runtime::Int128{*value}) : null;
  };
  const auto time = [&](std::optional<int64_t> value) {
    if (!value) return null;
    return type.kind == base::TypeKind::TimestampLtz ? local_timestamp(*value, time_zone)
                                                     : Value::of(type, timestamp_of(*value));
  };
  switch (wanted.kind) {
    case semantic::Metadata::FileName: return bytes(metadata.file_name);
    case semantic::Metadata::FileContentKey: return bytes(metadata.file_content_key);
    case semantic::Metadata::FileLastModified: return time(metadata.file_last_modified_ms);
    case semantic::Metadata::StartScanTime: return time(start_ms);
    case semantic::Metadata::Topic: return bytes(metadata.topic);
    case semantic::Metadata::Partition: return number(metadata.partition);
    case semantic::Metadata::Offset: return number(metadata.offset);
    case semantic::Metadata::Key: return bytes(metadata.key);
    case semantic::Metadata::Timestamp: return time(metadata.timestamp_ms);
    case semantic::Metadata::RowNumber: break;
  }
  return null;
}

}  // namespace

Counts& operator+=(Counts& total, const Counts& more) {
  total.records += more.records;
  total.with_rows += more.with_rows;
  total.filtered += more.filtered;
  total.empty += more.empty;
  total.rejected += more.rejected;
  total.rows += more.rows;
  total.bytes += more.bytes;
  return total;
}

size_t Harvest::bytes_held() const {
  size_t bytes = batch ? engine::bytes_held(*batch) : block ? block->bytes_held() : 0;
  if (origins) bytes += origins->text.size();
  for (const Rejection& rejection : rejections) bytes += sizeof rejection + rejection.reject.record.size();
  return bytes;
}

void Harvest::place(const std::string& source, uint64_t lines_before) {
  for (auto& [reject, rows_before] : rejections) {
    if (!reject.source.empty()) continue;
    reject.source = source;
    reject.line += lines_before;
  }
  if (origins) {
    origins->source = source;
    origins->lines_before = lines_before;
  }
}

Runner::Runner(Job job) : job_(std::move(job)) { make_executor(); }

void Runner::upgrade() {
  if (!optimized_ && job_.code->is_optimized()) make_executor();
}

void Runner::make_executor() {
  optimized_ = job_.code->is_optimized();
  executor_ = std::make_unique<runtime::Executor>(job_.code->program());
  harvested_ = {};
  executor_->set_snapshots(job_.snapshots);
  executor_->set_cancellation(job_.cancel);
  executor_->set_observer(job_.observer);
  executor_->set_multiline(multiline_);
  set_now(job_.now_ms);
}

void Runner::set_snapshots(runtime::Snapshots snapshots) {
  job_.snapshots = std::move(snapshots);
  executor_->set_snapshots(job_.snapshots);
}

void Runner::set_now(int64_t now_ms) {
  job_.now_ms = now_ms;
  executor_->set_now(timestamp_of(now_ms));
  apply_metadata();
}

void Runner::set_metadata(const Metadata& metadata, std::string_view source) {
  if (job_.code->plan().metadata.empty()) return;
  metadata_ = metadata;
  if (!metadata_.file_name) metadata_.file_name = source;
  apply_metadata();
}

void Runner::apply_metadata() {
  const semantic::Plan& plan = job_.code->plan();
  for (const semantic::MetadataColumn& wanted : plan.metadata) {
    if (wanted.kind == semantic::Metadata::RowNumber) continue;
    metadata_text_.reset();
    executor_->set_metadata(static_cast<size_t>(wanted.kind),
                            metadata_value(wanted, metadata_, job_.now_ms, plan.time_zone, metadata_text_));
  }
}

void Runner::set_multiline(bool multiline) {
  if (std::exchange(multiline_, multiline) != multiline) executor_->set_multiline(multiline);
}

Reject& Runner::reject(std::string_view record, uint64_t line, runtime::RecordFault fault) {
  if (fault.diagnostic.kind->code == base::kCancelled.code) fail<base::kCancelled>();
  Reject reject{.line = line,
                .record = std::string(record),
                .path = std::move(fault.path),
                .value = std::move(fault.value),
                .column = std::move(fault.column),
                .reason = locator_.publish(std::move(fault.diagnostic)),
                .metadata = metadata_json(job_.code->plan().metadata, metadata_, executor_->row_number())};
  return rejections_.emplace_back(std::move(reject), executor_->row_count()).reject;
}

void Runner::note_origin(std::string_view record, uint64_t line, std::string_view source) {
  const size_t rows_before = origins_.entries.empty() ? 0 : origins_.entries.back().rows_end;
  if (executor_->row_count() == rows_before) return;
  origins_.text += record;
  origins_.entries.push_back({std::string(source), line, origins_.text.size(), executor_->row_count()});
}

Harvest Runner::harvest() {
  const runtime::RecordCounts before = std::exchange(harvested_, executor_->counts());
  Harvest harvest{.rejections = std::exchange(rejections_, {})};
  Counts& counts = harvest.counts;
  counts.with_rows = harvested_.with_rows - before.with_rows;
  counts.filtered = harvested_.filtered - before.filtered;
  counts.empty = harvested_.empty - before.empty;
  counts.rejected = harvest.rejections.size();
  counts.records = counts.with_rows + counts.filtered + counts.empty + counts.rejected;
  counts.rows = executor_->row_count();
  if (counts.rows == 0) return harvest;

  if (keeps_origins()) harvest.origins = std::make_shared<RecordOrigins>(std::exchange(origins_, {}));
  if (job_.code->form() == runtime::OutputForm::Rows) {
    harvest.block = executor_->take_rows();
  } else {
    Owned<ArrowArray> array;
    executor_->take_batch(&array);
    harvest.batch = make_batch(job_.code->schema(), &array, harvest.origins);
  }
  return harvest;
}

}  // namespace penstock::engine
