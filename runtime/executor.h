// Runs a compiled pipe over records, on one thread.
#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "runtime/call.h"
#include "runtime/output/batch.h"
#include "runtime/values/table.h"

namespace penstock::runtime {

struct Program;     // A compiled pipe; see codegen/compiler.h.
class LookupTable;  // One dimension's snapshot.

// Indexes the rows of the dimension of the program's `lookup`th Lookup step. A repeated or NULL key
// throws base::StatementError. The result is immutable, and serves any program of the same plan.
std::shared_ptr<const LookupTable> build_lookup_table(const Program& program, size_t lookup, TableRows rows);

// One table for each Lookup step, in the plan's order.
using Snapshots = std::vector<std::shared_ptr<const LookupTable>>;

// Why a record was rejected.
struct RecordFault {
  base::Diagnostic diagnostic;  // Its span is the expression that failed, if one did.
  std::string path;             // The JSON path of the value at fault, such as signals[2].reading.
  std::string value;
  std::string column;
  const char* invalid_at = nullptr;  // Set if the record is not valid JSON: the first wrong byte.
};

// What became of the records so far. A record that is rejected, or taken back, is in none of these.
struct RecordCounts {
  uint64_t with_rows = 0;
  uint64_t filtered = 0;  // No rows, and WHERE removed at least one.
  uint64_t empty = 0;     // No rows, because a table function had nothing to expand.
};

// What a program compiled for tracing reports as a row passes a step.
struct StepEvent {
  size_t step = 0;     // Its position in the plan.
  bool passed = true;  // Generate: always. Lookup: it was a hit. Filter: the row was kept.
  std::string values;  // Generate: the values of the row. Lookup: the key. Empty unless asked for.
};

class StepObserver {
 public:
  virtual bool wants_values() const = 0;
  virtual void observe(StepEvent event) = 0;

 protected:
  ~StepObserver() = default;
};

class Executor {
 public:
  explicit Executor(std::shared_ptr<const Program> program);
  ~Executor();

  // These may change between any two records.
  void set_snapshots(Snapshots snapshots);
  void set_now(Timestamp now);
  // `kind` is a semantic::Metadata. A value is NULL until set, and its text is copied.
  void set_metadata(size_t kind, const Value& value);
  void set_row_number(int64_t number);  // The same for Metadata::RowNumber, cheap enough for every record.
  int64_t row_number() const;
  void set_cancellation(const std::atomic<bool>* cancelled);  // Once true, loops fail with kCancelled.
  void set_observer(StepObserver* observer);
  // When records end at line ends, as they do at first, a line break inside one makes it invalid.
  void set_multiline(bool multiline);

  // Reads the one JSON value at `record`, which has no leading white space, and adds its rows.
  // Returns the byte after the value, or null after a fault, in which case no row is added.
  //
  // The reader stops at the first byte that cannot continue the value and is given no other bound.
  // So the text must end in a NUL, or in a line feed unless multiline, with kPadding bytes after it.
  const char* run_record(const char* record);

  // Runs as many as it can of the line-framed records in [begin, end), which ends in a line feed. It
  // goes on while each is an accepted object that is followed at once by LF or CRLF, and the batch is not
  // full. It returns the start of the first line that it left alone, and adds to `lines` those it took.
  // The row number, which must be set for the first, advances with each.
  const char* run_lines(const char* begin, const char* end, uint64_t& lines);
  // The same for objects with nothing between them, or nothing but a comma.
  const char* run_adjacent(const char* begin, const char* end, bool with_commas, uint64_t& records);

  // The same as run_record for a table or literal source. False means a fault.
  bool run_row(std::span<const Value> row);

  // Takes back the rows of the last accepted record, as when garbage turns out to follow it.
  void take_back_record();

  RecordFault fault();  // Of the last record. Ask before its text goes away or another is run.
  const RecordCounts& counts() const;

  size_t row_count() const;
  bool batch_is_full() const;  // Time to take the rows, if memory is to stay bounded.

  // Hand over the rows so far: the first for the Arrow forms, as a struct array, the other for Rows.
  void take_batch(ArrowArray* out);
  std::shared_ptr<const RowBlock> take_rows();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace penstock::runtime
