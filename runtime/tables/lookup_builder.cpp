// Indexing a dimension's rows.
#include <sys/mman.h>

#include <bit>
#include <optional>
#include <random>
#include <ranges>

#include "base/catalogue/records.h"
#include "runtime/call.h"
#include "runtime/printing.h"
#include "runtime/tables/lookup_table.h"

namespace penstock::runtime {

class LookupTableBuilder {
 public:
  explicit LookupTableBuilder(LookupTable& table)
      : table_(table), shape_(table.shape_), key_(shape_.keys.size()), normal_key_(shape_.keys.size()) {
    size_t rows = 0;
    for (const auto& block : table_.rows_) rows += block->size();
    hashes_.reserve(rows);
  }

  // False if this seed gives no perfect hash, which is very rare.
  bool build() {
    table_.seed_ = std::random_device()();  // Unknown, so that chosen keys cannot share a hash.
    for_each_row([this](Row row) { survey(row); });
    if (!choose_slots()) return false;
    lay_out_slot();
    allocate();
    for_each_row([this](Row row) { insert(row); });
    return !has_collision_;
  }

 private:
  using Row = std::span<const Value>;

  static constexpr size_t kMostInlineText = 64;
  static constexpr size_t kSparsestDense = 3;  // Entries for each row.
  static constexpr size_t kPrefetchedRows = 16;
  static constexpr size_t kCacheLine = 64;
  static constexpr size_t kHugePage = size_t{2} << 20;

  static size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

  void for_each_row(auto visit) {
    for (const auto& block : table_.rows_) {
      for (size_t i = 0; i < block->size(); ++i) visit(block->row(i));
    }
  }

  [[noreturn]] void refuse(const char* problem) {
    std::string key;
    for (size_t i = 0; i < key_.size(); ++i) {
      key += (i == 0 ? "" : ", ") + shape_.keys[i].field.name.sql() + " = " +
             describe_value(workspace_, key_[i]);
    }
    throw base::StatementError(
        base::diagnose<base::kBadPrimaryKey>(shape_.span, shape_.table, problem + key));
  }

  void read_key(Row row) {
    workspace_.reset();
    for (size_t i = 0; i < key_.size(); ++i) key_[i] = row[shape_.keys[i].column];
    if (!table_.normalise(workspace_, key_.data(), normal_key_.data())) refuse("a NULL primary key: ");
  }

  static bool is_text(const Value& value) {
    return !value.is_null &&
           (value.type.kind == base::TypeKind::Varchar || value.type.kind == base::TypeKind::Binary);
  }

  void survey(Row row) {
    read_key(row);
    hashes_.push_back(table_.hash_of(normal_key_));
    size_t text = 0;
    for (size_t column : shape_.read_columns) text += is_text(row[column]) ? row[column].datum.high : 0;
    for (size_t i = 0; i < key_.size(); ++i) text += shape_.keys[i].is_bytes() ? normal_key_[i].high : 0;
    if (text <= kMostInlineText) text_room_ = std::max(text_room_, text);

    if (key_.size() != 1 || key_[0].type.kind != base::TypeKind::Number) return;
    const auto key = normal_key_[0].as<Int128>();
    range_ =
        range_ ? std::pair(std::min(range_->first, key), std::max(range_->second, key)) : std::pair(key, key);
  }

  bool choose_slots() {
    table_.is_dense_ = range_ && range_->first >= INT64_MIN && range_->second <= INT64_MAX &&
                       range_->second - range_->first < Int128{kSparsestDense} * (hashes_.size() + 1024);
    if (table_.is_dense_) {
      table_.first_key_ = range_->first;
      table_.size_ = range_->second - range_->first + 1;
      return true;
    }
    std::optional<PerfectHash> slots = PerfectHash::of(hashes_);
    if (!slots) return false;
    table_.positions_ = std::move(*slots);
    table_.size_ = table_.positions_.slot_count();
    return true;
  }

  // The entry ends the slot, which keeps its Datums aligned.
  void lay_out_slot() {
    const size_t key_bytes = table_.is_dense_ ? 0 : key_.size() * sizeof(Datum);
    const size_t bytes = text_room_ + key_bytes + shape_.entry_size();
    table_.stride_ = bytes <= kCacheLine ? std::bit_ceil(bytes) : round_up(bytes, alignof(Datum));
    table_.entry_offset_ = table_.stride_ - shape_.entry_size();
    table_.key_offset_ = table_.entry_offset_ - key_bytes;
  }

  // Probes land anywhere, so with small pages most would also miss the TLB.
  void allocate() {
    const size_t needed = (table_.size_ + 1) * table_.stride_ + kPadding;
    const size_t alignment = needed >= kHugePage ? kHugePage : kCacheLine;
    const size_t bytes = round_up(needed, alignment);
    table_.slots_.reset(static_cast<char*>(std::aligned_alloc(alignment, bytes)));
    if (table_.slots_ == nullptr) throw std::bad_alloc();
    if (alignment == kHugePage) madvise(table_.slots_.get(), bytes, MADV_HUGEPAGE);

    std::string miss(table_.stride_, '\0');
    std::fill_n(&miss[table_.entry_offset_ + LookupShape::null_offset(0)], shape_.read_columns.size(), 1);
    for (size_t position = 0; position <= table_.size_; ++position) {
      std::ranges::copy(miss, table_.slot_at(position));
    }
  }

  uint64_t next_position() {
    if (table_.is_dense_) return normal_key_[0].low - table_.first_key_;
    if (inserted_ % kPrefetchedRows == 0) {
      for (const uint64_t hash :
           hashes_ | std::views::drop(inserted_ + kPrefetchedRows) | std::views::take(kPrefetchedRows)) {
        table_.prefetch_slot(table_.positions_.slot_of(hash));
      }
    }
    return table_.positions_.slot_of(hashes_[inserted_++]);
  }

  void insert(Row row) {
    read_key(row);
    const uint64_t position = next_position();
    char* entry = table_.entry_at(position);
    if (std::exchange(entry[LookupShape::kHitOffset], 1) != 0) {
      if (table_.is_dense_ || table_.holds(position, normal_key_)) refuse("a duplicate primary key: ");
      has_collision_ = true;
    }

    char* free = table_.slot_at(position);
    char* const keys = free + table_.key_offset_;
    const auto move_inside = [&](Datum& text) {
      if (text.high > static_cast<size_t>(keys - free)) return false;
      const char* start = std::exchange(free, std::ranges::copy(text.as<Text>(), free).out);
      text = Datum::of(Text(start, free));
      return true;
    };
    for (size_t i = 0; i < key_.size() && !table_.is_dense_; ++i) {
      Datum key = normal_key_[i];
      if (shape_.keys[i].is_bytes() && !move_inside(key))
        key = Datum::of(table_.long_keys_.copy(key.as<Text>()));
      std::memcpy(keys + i * sizeof key, &key, sizeof key);
    }
    for (size_t i = 0; i < shape_.read_columns.size(); ++i) {
      const Value& value = row[shape_.read_columns[i]];
      Datum& cell = *reinterpret_cast<Datum*>(entry + shape_.datum_offset(i)) = value.datum;
      entry[LookupShape::null_offset(i)] = static_cast<char>(value.is_null);
      if (is_text(value)) move_inside(cell);
    }
  }

  LookupTable& table_;
  const LookupShape& shape_;
  Workspace workspace_;
  std::vector<Value> key_;
  std::vector<Datum> normal_key_;
  std::optional<std::pair<Int128, Int128>> range_;
  std::vector<uint64_t> hashes_;  // Of each row.
  size_t inserted_ = 0;
  bool has_collision_ = false;  // Two keys have the same hash.
  size_t text_room_ = 0;
};

LookupTable::LookupTable(LookupShape shape, TableRows rows)
    : shape_(std::move(shape)), rows_(std::move(rows)) {
  while (!LookupTableBuilder(*this).build()) continue;
}

}  // namespace penstock::runtime
