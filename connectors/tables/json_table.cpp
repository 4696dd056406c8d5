#include "connectors/tables/json_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "connectors/failure.h"
#include "connectors/text.h"
#include "penstock/database.h"

namespace penstock::connectors {
namespace {

constexpr const char* kEveryKey =
    "SELECT f.key FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s, "
    "LATERAL FLATTEN(input => s.$1, mode => 'OBJECT') f";

// Ticks off the columns whose keys it is given, and ends the run once none is missing.
class KeyCheck final : public Sink {
 public:
  struct NoneMissing {};

  explicit KeyCheck(const std::vector<Column>& columns) {
    for (const Column& column : columns) {
      declared_.insert(lower_case(column.name));
      if (!column.has_default) missing_.insert(lower_case(column.name));
    }
  }

  void write(const Batch& batch) override {
    const ArrowArray& keys = *batch.arrow().children[0];
    const auto* offsets = static_cast<const int32_t*>(keys.buffers[1]);
    const auto* bytes = static_cast<const char*>(keys.buffers[2]);
    for (size_t row = 0; row < batch.size(); ++row) take({bytes + offsets[row], bytes + offsets[row + 1]});
    if (missing_.empty()) throw NoneMissing{};
  }

  void throw_if_misnamed(const std::string& input) const {
    if (missing_.empty() || unused_.empty()) return;
    throw Failure(
        fmt::format("{}: no record has a key named \"{}\"", input, *missing_.begin()),
        fmt::format("No column takes \"{}\". Rename one, or declare the table's column with a DEFAULT.",
                    fmt::join(unused_, "\", \"")));
  }

 private:
  void take(std::string_view key) {
    constexpr size_t kMaxKeysShown = 30;
    const std::string name = lower_case(key);
    missing_.erase(name);
    if (unused_.size() < kMaxKeysShown && !declared_.contains(name)) unused_.emplace(key);
  }

  std::set<std::string> declared_;
  std::set<std::string> missing_;
  std::set<std::string> unused_;
};

}  // namespace

TableData json_table(Input records, const std::vector<Column>& columns) {
  if (records.framing == Framing::Auto) records.framing = Framing::OuterArray;
  KeyCheck check(columns);
  try {
    // A record that is not JSON is left for the load to report.
    Database().prepare(kEveryKey).run({records}, check, {.threads = 1, .on_reject = [](const Reject&) {}});
  } catch (const KeyCheck::NoneMissing&) {
    return TableData::json(std::move(records));
  }
  check.throw_if_misnamed(records.name);
  return TableData::json(std::move(records));
}

}  // namespace penstock::connectors
