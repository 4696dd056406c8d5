// Records in any layout: one a line, indented, run together, or as the elements of arrays.
//
// The outcome for a record depends on its text, what follows it and the Frame before it, and never
// on where the stretch ends: if that matters, the scan stops before the record to wait for more.
#include "base/catalogue/records.h"
#include "engine/input/extent.h"
#include "engine/input/text.h"
#include "engine/run/scanner.h"
#include "runtime/json/reader.h"
#include "runtime/limits.h"

namespace penstock::engine {
namespace {

using runtime::kMaxRecordBytes;
using runtime::RecordFault;
using Stop = Progress::Stop;

// A block's count fits a byte, which lets the compiler keep it in vector lanes.
PENSTOCK_VECTORIZED uint64_t count_line_feeds(const char* at, const char* end) {
  constexpr int kBlock = 224;
  uint64_t count = 0;
  for (; end - at >= kBlock; at += kBlock) {
    uint8_t in_block = 0;
    for (int i = 0; i < kBlock; ++i) in_block += at[i] == '\n' ? 1 : 0;
    count += in_block;
  }
  for (; at < end; ++at) count += *at == '\n' ? 1 : 0;
  return count;
}

enum class Answer : uint8_t { Yes, No, NeedsMore };

class ValueScanner {
 public:
  ValueScanner(Runner& runner, const Stretch& stretch, bool strip_arrays)
      : runner_(runner),
        executor_(runner.executor()),
        strip_arrays_(strip_arrays),
        unfenced_(stretch.unfenced),
        ending_(stretch.ending),
        begin_(stretch.text.begin()),
        end_(stretch.text.end()),
        limit_(end_ - stretch.lookahead),
        at_(begin_),
        line_start_(stretch.frame.at_line_start ? begin_ : nullptr),
        counted_to_(begin_),
        in_array_(stretch.frame.in_array),
        records_(stretch.records_before),
        in_bulk_(stretch.text.size() <= kMaxRecordBytes && !runner.keeps_origins()) {}

  Progress scan() {
    std::optional<Stop> stop;
    while (!stop) stop = step();
    // Stopping at the start of the line keeps the next record's indentation with it.
    const char* resume = line_start_ != nullptr ? line_start_ : std::min(at_, limit_);
    return {*stop,
            static_cast<size_t>(resume - begin_),
            lines_before(resume),
            {in_array_, line_start_ != nullptr},
            std::move(cause_)};
  }

 private:
  // Each of these moves on and returns nothing, or says why the scan must stop where it is.

  std::optional<Stop> step() {
    skip_separators();
    if (at_ >= limit_) return at_end();
    if (needs_harvest(runner_)) return Stop::Full;
    executor_.set_row_number(static_cast<int64_t>(records_ + 1));
    if (*at_ == '{') return in_bulk_ && (run_lines() || run_adjacent()) ? std::nullopt : run_record();

    if (*at_ == ']' && in_array_) return pass_bracket();
    if (*at_ == '[' && strip_arrays_ && !in_array_) {
      const Answer opens = opens_array();
      if (opens != Answer::No) return opens == Answer::Yes ? pass_bracket() : wait();
    }
    if (rest().starts_with(kByteOrderMark)) {
      at_ += kByteOrderMark.size();
      if (line_start_ != nullptr) line_start_ = at_;
      return std::nullopt;
    }
    return run_record();
  }

  std::optional<Stop> at_end() {
    if (!is_final()) return wait();
    if (in_array_) runner_.reject({}, lines_before(end_) + 1, {base::diagnose<base::kUnclosedArray>({})});
    in_array_ = false;
    line_start_ = nullptr;
    return Stop::NeedsMore;
  }

  std::optional<Stop> pass_bracket() {
    in_array_ = *at_ == '[';
    move_to(at_ + 1);
    return std::nullopt;
  }

  std::optional<Stop> wait() const {
    const char* held = line_start_ != nullptr ? line_start_ : at_;
    // The allowance is for the text after a record that decides where it ends.
    return end_ - held > static_cast<ptrdiff_t>(kMaxRecordBytes + (1 << 20)) ? Stop::TooLarge
                                                                             : Stop::NeedsMore;
  }

  std::optional<Stop> run_record() {
    const char* end = executor_.run_record(at_);
    if (end == nullptr) return resolve(executor_.fault());
    const Answer ends = ends_record(end);
    if (ends == Answer::Yes && static_cast<size_t>(end - at_) <= kMaxRecordBytes) {
      if (runner_.keeps_origins()) runner_.note_origin({at_, end}, lines_before(at_) + 1);
      ++records_;
      move_to(end);
      return std::nullopt;
    }
    executor_.take_back_record();
    if (ends == Answer::No) return resolve(trailing_text_fault(after_blanks(end)));
    return ends == Answer::Yes ? Stop::TooLarge : wait();
  }

  // Finds the end of a record that failed, and rejects it.
  std::optional<Stop> resolve(RecordFault fault) {
    const char* damage = fault.invalid_at != nullptr ? fault.invalid_at : at_;
    // An element that is cut short inside an array of its own takes in all the elements after it.
    const bool runs_away = in_array_ && damage - at_ > static_cast<ptrdiff_t>(kMaxRecordBytes);
    if (damage >= end_ && !is_final() && !runs_away) return wait();

    Extent extent = runs_away ? Extent{} : extent_by_brackets(rest(), is_final());
    if (extent.found()) {
      if (fault.invalid_at != nullptr && !runner_.is_multiline() &&
          rest().substr(0, extent.size).contains('\n')) {
        if (unfenced_) return Stop::NeedsMore;
        runner_.set_multiline(true);
        return std::nullopt;
      }
      const Answer ends = ends_record(at_ + extent.size);
      if (ends != Answer::Yes)
        extent = {ends == Answer::No ? Extent::Kind::Unknown : Extent::Kind::NeedsMore};
    }
    if (extent.needs_more() && (!in_array_ || wait() == Stop::NeedsMore)) return wait();
    if (!extent.found()) extent = extent_by_lines(rest(), is_final(), indent(), damage - at_);
    if (extent.found()) return reject(rest().substr(0, extent.size), std::move(fault));
    if (extent.needs_more() && (wait() == Stop::NeedsMore || damage >= end_)) return wait();
    cause_ = std::move(fault.diagnostic.message);
    return Stop::NoBoundary;
  }

  std::optional<Stop> reject(std::string_view record, RecordFault fault) {
    if (record.size() > kMaxRecordBytes) return Stop::TooLarge;
    const std::string_view after = without_leading_space({record.end(), end_});
    if (record.end() > limit_ || (in_array_ && after.empty() && !is_final())) return wait();
    // The damage took the array's closing bracket with it.
    if (after.empty() || (after.front() == '[' && record.front() == '{')) in_array_ = false;

    // The reader may have gone on into the next record before it noticed.
    if (fault.invalid_at != nullptr && (fault.invalid_at >= record.end() || spans_lines_unread(record))) {
      fault = reread(record);
    }
    runner_.reject(record, lines_before(at_) + 1, std::move(fault));
    ++records_;
    move_to(record.end());
    return std::nullopt;
  }

  bool spans_lines_unread(std::string_view record) const {
    return !runner_.is_multiline() && record.contains('\n');
  }

  // What is wrong with a damaged record taken by itself.
  RecordFault reread(std::string_view record) {
    runtime::Workspace& workspace = runner_.workspace();
    scratch_.assign(record);
    runtime::JsonReader& reader = workspace.json_reader();
    runtime::Variant value;
    const char* end = reader.read_value(scratch_.text().data(), &value);
    if (end != nullptr)
      return trailing_text_fault(without_leading_space({end, scratch_.text().end()}).data());
    if (reader.invalid_at() < scratch_.text().end()) return {reader.describe_failure()};
    return {base::diagnose<base::kInvalidJson>({}, "the record ends before it is complete")};
  }

  // The short path for plain NDJSON. Returns whether it took any lines.
  bool run_lines() {
    if (at_ != line_start_ || in_array_ || runner_.is_multiline()) return false;
    if (whole_lines_end_ == nullptr) whole_lines_end_ = whole_lines({begin_, limit_}).end();
    if (at_ >= whole_lines_end_) return false;
    lines_before(at_);
    uint64_t lines = 0;
    at_ = line_start_ = counted_to_ = executor_.run_lines(at_, whole_lines_end_, lines);
    lines_ += lines;
    records_ += lines;
    return lines != 0;
  }

  // The short path for minified records on one line, judging by what came before this one.
  bool run_adjacent() {
    if (!std::string_view(begin_, at_).ends_with(in_array_ ? "}," : "}")) return false;
    const char* const start = at_;
    move_to(executor_.run_adjacent(at_, limit_, in_array_, records_));
    return at_ != start;
  }

  // Commas between elements carry nothing, so one too many or too few is let pass.
  void skip_separators() {
    for (; at_ < limit_; ++at_) {
      if (*at_ == '\n') {
        line_start_ = at_ + 1;
      } else if (*at_ == ',' && in_array_) {
        line_start_ = nullptr;
      } else if (!is_blank(*at_)) {
        return;
      }
    }
  }

  // Whether what follows lets the value that ends at `end` be a whole record.
  Answer ends_record(const char* end) const {
    if (end > limit_) return Answer::NeedsMore;
    const char* next = after_blanks(end);
    if (next >= end_) {
      return is_final() || (ending_ == Ending::Pause && is_opener(*at_)) ? Answer::Yes : Answer::NeedsMore;
    }
    if (*next == '\n' || (in_array_ && (*next == ',' || *next == ']'))) return Answer::Yes;
    const bool another = *next == '{' || (!in_array_ && (*next == '[' || *next == kByteOrderMark.front()));
    return another && is_opener(*at_) ? Answer::Yes : Answer::No;
  }

  // A log line such as "[INFO] started" does not.
  Answer opens_array() {
    const std::string_view inside = without_leading_space(rest().substr(1));
    if (inside.find_first_of("{[]\"") == 0) return Answer::Yes;
    const size_t word_end = inside.find_first_of(",] \t\r\n");
    if (word_end == kNotFound && !is_final()) return Answer::NeedsMore;
    runtime::Variant value;
    const char* end = runner_.workspace().json_reader().read_value(inside.data(), &value);
    return end == inside.substr(0, word_end).end() ? Answer::Yes : Answer::No;
  }

  static const char* after_blanks(const char* at) {
    while (is_blank(*at)) ++at;
    return at;
  }

  void move_to(const char* at) {
    at_ = at;
    line_start_ = nullptr;
  }

  // The line feeds from the start of the stretch. No byte is counted twice.
  uint64_t lines_before(const char* at) {
    if (at > counted_to_) lines_ += count_line_feeds(std::exchange(counted_to_, at), at);
    return lines_;
  }

  std::optional<size_t> indent() const {
    return line_start_ != nullptr ? std::optional<size_t>(at_ - line_start_) : std::nullopt;
  }
  std::string_view rest() const { return {at_, end_}; }
  bool is_final() const { return ending_ == Ending::Final; }

  Runner& runner_;
  runtime::Executor& executor_;
  const bool strip_arrays_;
  const bool unfenced_;
  const Ending ending_;
  const char* const begin_;
  const char* const end_;
  const char* const limit_;                // Where the lookahead begins.
  const char* whole_lines_end_ = nullptr;  // Until it is needed.

  const char* at_;
  const char* line_start_;  // Null unless there are only blanks from there to `at_`.
  const char* counted_to_;
  uint64_t lines_ = 0;
  bool in_array_;
  uint64_t records_;
  const bool in_bulk_;
  std::string cause_;
  Buffer scratch_;
};

}  // namespace

Progress scan_values(Runner& runner, const Stretch& stretch, bool strip_arrays, bool multiline) {
  runner.set_multiline(multiline);
  return ValueScanner(runner, stretch, strip_arrays).scan();
}

}  // namespace penstock::engine
