// The module's entry point, and reading.
#include "connectors/modules/parquet/module.h"

#include <arrow/buffer.h>
#include <arrow/c/bridge.h>
#include <arrow/io/memory.h>
#include <arrow/memory_pool.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>

#include <ranges>

#include "connectors/module.h"
#include "connectors/modules/parquet/status.h"
#include "connectors/modules/parquet/write.h"

namespace penstock::connectors {
namespace {

constexpr int64_t kBatchRows = 8192;

void add_leaves(const parquet::arrow::SchemaField& field, std::vector<int>& leaves) {
  if (field.is_leaf()) leaves.push_back(field.column_index);
  for (const parquet::arrow::SchemaField& child : field.children) add_leaves(child, leaves);
}

// The chosen columns of a file, a batch at a time, so that a large table is not held twice.
class ChosenColumns final : public arrow::RecordBatchReader {
 public:
  ChosenColumns(std::unique_ptr<parquet::arrow::FileReader> file, const ChooseColumns& choose,
                const std::string& doing)
      : file_(std::move(file)) {
    std::shared_ptr<arrow::Schema> whole;
    check(file_->GetSchema(&whole), doing);
    const std::vector<std::string> names = choose(whole->field_names());
    arrow::FieldVector fields;
    std::vector<int> leaves;
    for (int index = 0; index < whole->num_fields(); ++index) {
      if (names[index].empty()) continue;
      fields.push_back(whole->field(index)->WithName(names[index]));
      add_leaves(file_->manifest().schema_fields[index], leaves);
    }
    schema_ = arrow::schema(std::move(fields));
    const std::vector<int> row_groups(std::from_range, std::views::iota(0, file_->num_row_groups()));
    batches_ = check(file_->GetRecordBatchReader(row_groups, leaves), doing);
  }

  std::shared_ptr<arrow::Schema> schema() const override { return schema_; }

  arrow::Status ReadNext(std::shared_ptr<arrow::RecordBatch>* batch) override try {
    ARROW_RETURN_NOT_OK(batches_->ReadNext(batch));
    // A damaged file can hold text that is not UTF-8, or short columns.
    return *batch != nullptr ? (*batch)->ValidateFull() : arrow::Status::OK();
  } catch (const std::exception& error) {
    return arrow::Status::IOError(error.what());
  }

 private:
  std::unique_ptr<parquet::arrow::FileReader> file_;
  std::unique_ptr<arrow::RecordBatchReader> batches_;
  std::shared_ptr<arrow::Schema> schema_;
};

void read_parquet(std::string bytes, const std::string& name, const ChooseColumns& choose,
                  ArrowArrayStream* out) {
  const std::string doing = "read Parquet file \"" + name + "\"";
  // Arrow's own allocator would clear huge pages for what are small, short-lived buffers.
  arrow::MemoryPool* const pool = arrow::system_memory_pool();
  parquet::ArrowReaderProperties properties;
  properties.set_arrow_extensions_enabled(true);  // So that JSON is not taken for plain text.
  properties.set_batch_size(kBatchRows);
  properties.set_pre_buffer(false);
  parquet::arrow::FileReaderBuilder builder;
  check(builder.Open(std::make_shared<arrow::io::BufferReader>(arrow::Buffer::FromString(std::move(bytes))),
                     parquet::ReaderProperties(pool)),
        doing);
  auto file = check(builder.memory_pool(pool)->properties(properties)->Build(), doing);
  check(arrow::ExportRecordBatchReader(std::make_shared<ChosenColumns>(std::move(file), choose, doing), out),
        doing);
}

}  // namespace

PENSTOCK_MODULE(ParquetModule){.create = create_parquet, .read = read_parquet};

}  // namespace penstock::connectors
