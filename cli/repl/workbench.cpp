#include "cli/repl/workbench.h"

#include <fmt/format.h>

#include <cstdlib>

#include "cli/console/null_columns.h"
#include "cli/console/progress.h"
#include "cli/console/terminal.h"
#include "cli/destination.h"
#include "cli/repl/arguments.h"
#include "cli/sample.h"
#include "cli/script.h"
#include "connectors/counts.h"
#include "connectors/files/input.h"
#include "connectors/files/interrupt.h"
#include "connectors/text.h"

namespace penstock::cli {
namespace {

// Shows one statement's rows, and then the first few of its rejects.
class Screen {
 public:
  Screen(const Display& display, const TableStyle& style)
      : output_(connectors::standard_output()),
        writer_(display.format == OutputFormat::Table
                    ? make_table_writer(*output_, style)
                    : connectors::make_writer(file_format(display.format), *output_)),
        nulls_(*writer_) {}

  NullWatch& sink() { return nulls_; }

  RunOptions options() {
    return {.times = Times::Text,
            .on_reject =
                [this](const Reject& reject) {
                  if (rejects_.size() < kRejectsShown) rejects_.push_back(reject.describe());
                },
            .cancel = &connectors::interrupted};
  }

  void finish(const Result& result) {
    if (!result.schema.columns().empty()) writer_->finish();
    report(result.warnings);
    if (rejects_.empty()) return;
    const bool shows_all = result.counts.rejected <= kRejectsShown;
    tell(fmt::format("{} rejected{}:\n", counted(result.counts.rejected, "record was", "records were"),
                     shows_all ? "" : fmt::format(". The first {}", kRejectsShown)));
    report(rejects_);
  }

 private:
  static constexpr size_t kRejectsShown = 3;

  std::unique_ptr<connectors::Output> output_;
  std::unique_ptr<connectors::RowWriter> writer_;
  NullWatch nulls_;
  std::vector<Diagnostic> rejects_;
};

std::string text_of(const Statement& statement) {
  const Location& at = statement.location();
  return at.sql->substr(at.begin.offset, at.end.offset - at.begin.offset);
}

}  // namespace

Sample read_records(std::string_view file_or_json) {
  if (looks_like_json(file_or_json)) {
    const std::string json(file_or_json);
    return {"pasted JSON", {Input::text(json, "pasted")}, json.substr(0, kSampleBytes)};
  }
  const std::string path = path_argument(file_or_json);
  std::vector<Input> inputs = connectors::file_inputs({{path}});
  // A stream can be read only once, but a sample is read again by each statement.
  if (path == connectors::kStandardInput || connectors::is_stream(path)) {
    inputs = {Input::text(connectors::read_file(path), path)};
  }
  std::string start = connectors::read_start(inputs.front(), kSampleBytes);
  return {path, std::move(inputs), std::move(start)};
}

Workbench::Workbench() : database(settings_with_files()) {}

void Workbench::execute(const Sql& script) {
  for (const Statement& statement : parse(script)) {
    connectors::throw_if_interrupted();
    execute(statement);
  }
}

void Workbench::execute(const Statement& statement) {
  Screen screen(display, table_style());
  const Result result = database.execute(statement, screen.sink(), screen.options());
  screen.finish(result);
  if (!result.created_pipes.empty()) {
    last_pipe_ = result.created_pipes.back();
    last_query_.clear();
  }
  if (result.schema.columns().empty()) {
    if (display.format == OutputFormat::Table) print(command_tag(result));
    return;
  }
  const std::string sql = text_of(statement);
  if (!sample_ || result.command != "SELECT" || !connectors::lower_case(sql).contains("data_source")) return;
  last_query_ = sql;
  if (screen.sink().found_any()) tell(screen.sink().notes(pipe(""), sample_->start));
  if (result.counts.filtered + result.counts.empty > 0) tell(describe_counts(result.counts, "returned"));
}

void Workbench::set_sample(Sample sample) {
  database.set_sample(sample.inputs);
  sample_ = std::move(sample);
}

void Workbench::feed(const Pipe& pipe, const Sample& records) {
  Screen screen(display, table_style());
  const bool has_table = !pipe.table().empty();
  const Result result = has_table ? pipe.feed(records.inputs, screen.options())
                                  : pipe.run(records.inputs, screen.sink(), screen.options());
  if (has_table) {
    screen.sink().begin(result.schema);
    for (const Batch& batch : result.batches) screen.sink().write(batch);
  }
  screen.finish(result);
  connectors::add_to(fed_[pipe.name()], result.counts);
  tell(screen.sink().notes(pipe, records.start) +
       describe_counts(result.counts, has_table ? "added to " + printable(pipe.table()) : "returned"));
}

Pipe Workbench::pipe(std::string_view name) const {
  if (!name.empty()) return database.pipe(name);
  return last_query_.empty() ? database.pipe(last_pipe_) : database.prepare(last_query_);
}

const Sample& Workbench::sample() const {
  if (!sample_)
    throw connectors::Failure("there is no sample", "Give one with \\sample FILE, or paste some JSON.");
  return *sample_;
}

TableStyle Workbench::table_style() const {
  TableStyle style = terminal_table_style();
  style.expanded = display.expanded;
  style.max_rows = display.max_rows;
  return style;
}

}  // namespace penstock::cli
