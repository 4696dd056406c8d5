// penstock -c and -f
#include "cli/commands/commands.h"
#include "cli/console/terminal.h"
#include "connectors/files/input.h"
#include "connectors/files/interrupt.h"
#include "connectors/files/mapping.h"

namespace penstock::cli {
namespace {

// Makes a writer for each statement that turns out to return rows.
class ResultSink final : public Sink {
 public:
  explicit ResultSink(Destination& destination) : destination_(destination) {}

  void begin(const Schema& schema) override {
    if (schema.columns().empty()) return;
    const OutputFormat format = destination_.format();
    if (results_++ > 0 && (format == OutputFormat::Parquet || format == OutputFormat::Arrow)) {
      throw connectors::Failure("a second statement returns rows, but the format holds only one result",
                                "Run each query by itself, or use --format ndjson.");
    }
    writer_ = destination_.make_writer();
    writer_->begin(schema);
  }

  void write(const Batch& batch) override { writer_->write(batch); }
  Write prepare(const Batch& batch) override { return writer_->prepare(batch); }

  void finish_statement() {
    if (writer_ != nullptr) std::exchange(writer_, nullptr)->finish();
  }

  size_t results() const { return results_; }

 private:
  Destination& destination_;
  std::unique_ptr<connectors::RowWriter> writer_;
  size_t results_ = 0;
};

}  // namespace

ExitStatus run_statements(const StatementOptions& options) {
  const Sql script = options.sql ? Sql(*options.sql) : read_script(*options.file);
  Destination destination(options.destination, {options.file.value_or("")});
  Settings settings;
  settings.open_files = [&destination](const std::string& path) {
    const std::vector<std::string> files = connectors::expand_folder(path);
    for (const std::string& file : files) destination.refuse_to_replace(file);
    return connectors::mapped_inputs(files);
  };
  Database database(settings);
  ResultSink sink(destination);
  for (const Statement& statement : parse(script)) {
    connectors::throw_if_interrupted();
    const Result result = database.execute(statement, sink, destination.run_options());
    destination.rejects().flush();
    sink.finish_statement();
    if (options.destination.quiet) continue;
    report(result.warnings);
    if (destination.format() == OutputFormat::Table && result.schema.columns().empty())
      tell(command_tag(result));
  }
  if (sink.results() == 0 && destination.is_file()) {
    throw connectors::Failure("no statement returns rows, so there is nothing to write to the output file");
  }
  leave(destination.commit());
}

}  // namespace penstock::cli
