#include "runtime/executor.h"

#include "runtime/pipe/machine.h"
#include "runtime/tables/scout.h"

namespace penstock::runtime {

struct Executor::State : Machine {
  using Machine::Machine;

  // Which outcome a record has is as unpredictable as its filter, so this does not branch.
  void count_record(int64_t step) {
    const bool gave_rows = rows != first_row;
    counts.with_rows += step * gave_rows;
    counts.filtered += step * (!gave_rows & filtered);
    counts.empty += step * (!gave_rows & !filtered);
  }

  [[gnu::always_inline]] const char* run_record(const char* record) {
    reader->begin_record();
    return run(record);
  }

  // `next` gives the start of the record that follows one, or null if what follows is not as expected.
  [[gnu::always_inline]] const char* run_objects(const char* begin, const char* end, uint64_t& records,
                                                 auto next) {
    uint64_t& row_number = own_metadata[program->row_number_metadata].datum.low;
    const uint64_t first_number = row_number;
    while (begin < end && *begin == '{' && !batch.is_full(rows)) {
      const char* after = run_record(begin);
      if (after == nullptr) break;
      after = next(after);
      if (after == nullptr) [[unlikely]] {
        discard_rows();
        break;
      }
      count_record(1);
      ++row_number;
      begin = after;
    }
    records += row_number - first_number;
    return begin;
  }

  void start_batch() {
    rows = first_row = row_capacity = 0;
    release_large_frames();
  }

  RecordCounts counts;
  Snapshots snapshots;
  std::vector<const LookupTable*> own_tables;
  std::vector<Scout> scouts;
  std::vector<std::string> metadata_texts{own_metadata.size()};
};

std::shared_ptr<const LookupTable> build_lookup_table(const Program& program, size_t lookup, TableRows rows) {
  return std::make_shared<const LookupTable>(program.lookups[lookup], std::move(rows));
}

Executor::Executor(std::shared_ptr<const Program> program)
    : state_(std::make_unique<State>(std::move(program))) {}

Executor::~Executor() = default;

void Executor::set_snapshots(Snapshots snapshots) {
  state_->snapshots = std::move(snapshots);
  state_->own_tables.clear();
  state_->scouts.clear();
  for (const auto& table : state_->snapshots) {
    state_->own_tables.push_back(table.get());
    if (Scout::is_worthwhile(*table)) state_->scouts.emplace_back(*table);
  }
  state_->tables = state_->own_tables.data();
}

void Executor::set_now(Timestamp now) { state_->workspace.environment.now = now; }

void Executor::set_metadata(size_t kind, const Value& value) {
  Value& kept = state_->own_metadata[kind] = value;
  if (value.is_null ||
      (value.type.kind != base::TypeKind::Varchar && value.type.kind != base::TypeKind::Binary)) {
    return;
  }
  std::string& text = state_->metadata_texts[kind];
  text.assign(value.as<Text>()).append(kPadding, '\0');
  kept.datum = Datum::of(Text(text.data(), text.size() - kPadding));
}

void Executor::set_row_number(int64_t number) {
  Value& value = state_->own_metadata[state_->program->row_number_metadata];
  value.datum = Datum::of(Int128{number});
  value.is_null = false;
}

int64_t Executor::row_number() const {
  return static_cast<int64_t>(state_->own_metadata[state_->program->row_number_metadata].datum.low);
}

void Executor::set_cancellation(const std::atomic<bool>* cancelled) { state_->cancelled = cancelled; }
void Executor::set_observer(StepObserver* observer) { state_->observer = observer; }

void Executor::set_multiline(bool multiline) {
  if (state_->reader != nullptr) state_->reader->set_multiline(multiline);
}

const char* Executor::run_record(const char* record) {
  const char* end = state_->run_record(record);
  if (end != nullptr) state_->count_record(1);
  return end;
}

const char* Executor::run_lines(const char* begin, const char* end, uint64_t& lines) {
  for (Scout& scout : state_->scouts) scout.start(begin);
  return state_->run_objects(begin, end, lines,
                             [&scouts = state_->scouts, end](const char* after) -> const char* {
                               for (Scout& scout : scouts) scout.advance(after, end);
                               if (*after == '\r') ++after;
                               return *after == '\n' ? after + 1 : nullptr;
                             });
}

const char* Executor::run_adjacent(const char* begin, const char* end, bool with_commas, uint64_t& records) {
  const char expected = with_commas ? ',' : '{';
  return state_->run_objects(begin, end, records, [=](const char* after) {
    return after < end && *after == expected ? after + with_commas : nullptr;
  });
}

bool Executor::run_row(std::span<const Value> row) {
  static constexpr Value kNoColumns;  // The entry point answers with its input, so that may not be null.
  if (state_->run(row.empty() ? &kNoColumns : row.data()) == nullptr) return false;
  state_->count_record(1);
  return true;
}

void Executor::take_back_record() {
  state_->count_record(-1);
  state_->discard_rows();
}

RecordFault Executor::fault() { return state_->describe_fault(); }
const RecordCounts& Executor::counts() const { return state_->counts; }
size_t Executor::row_count() const { return state_->rows; }
bool Executor::batch_is_full() const { return state_->batch.is_full(state_->rows); }

void Executor::take_batch(ArrowArray* out) {
  state_->batch.take_arrow(state_->rows, out);
  state_->start_batch();
}

std::shared_ptr<const RowBlock> Executor::take_rows() {
  std::shared_ptr<const RowBlock> rows = state_->batch.take_rows();
  state_->start_batch();
  return rows;
}

}  // namespace penstock::runtime
