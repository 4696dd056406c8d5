#include "cli/destination.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "cli/console/table.h"
#include "cli/console/terminal.h"
#include "connectors/files/input.h"
#include "connectors/files/interrupt.h"
#include "connectors/postgres/url.h"
#include "connectors/text.h"

namespace penstock::cli {
namespace {

namespace fs = std::filesystem;
using connectors::Format;
using connectors::IfExists;

const Choices<OutputFormat> kExtensions = {
    {".csv", OutputFormat::Csv},     {".parquet", OutputFormat::Parquet}, {".pq", OutputFormat::Parquet},
    {".arrow", OutputFormat::Arrow}, {".arrows", OutputFormat::Arrow},
};

// NDJSON under one of these names would only fail later, in whatever reads it.
constexpr auto kCompressedExtensions =
    std::to_array<std::string_view>({".gz", ".zst", ".bz2", ".xz", ".lz4", ".zip"});
constexpr const char* kWriteCsv = "Write CSV, which spreadsheets open.";
constexpr const char* kWriteParquet = "Write Parquet, which databases and data frames read.";
const Choices<const char*> kForeignExtensions = {
    {".tsv", kWriteCsv},         {".xls", kWriteCsv},     {".xlsx", kWriteCsv},
    {".avro", kWriteParquet},    {".db", kWriteParquet},  {".duckdb", kWriteParquet},
    {".feather", kWriteParquet}, {".orc", kWriteParquet}, {".sqlite", kWriteParquet},
};

bool names_a_file(const std::string& path) { return !path.empty() && !connectors::is_stream(path); }

bool same_file(const std::string& left, const std::string& right) {
  std::error_code ignored;
  return names_a_file(left) && names_a_file(right) &&
         fs::weakly_canonical(fs::absolute(left), ignored) ==
             fs::weakly_canonical(fs::absolute(right), ignored);
}

DestinationOptions with_defaults(DestinationOptions options) {
  if (connectors::is_postgres_url(options.path)) {
    if (options.format != OutputFormat::Default || (options.overwrite && options.errors.empty())) {
      throw UsageError("--format and --overwrite do not apply to PostgreSQL",
                       "Rows are added to the table there.");
    }
    options.path.clear();
  }
  if (options.path == "-") options.path.clear();
  if (options.errors.empty() && names_a_file(options.path)) {
    options.errors = options.path + std::string(connectors::kRejectsSuffix);
  }
  if (same_file(options.path, options.errors)) throw UsageError("--errors and --output name the same file");
  return options;
}

OutputFormat choose_format(const DestinationOptions& options, bool to_terminal) {
  if (to_terminal && (options.format == OutputFormat::Parquet || options.format == OutputFormat::Arrow)) {
    throw UsageError("a binary format cannot be shown on a terminal", "Add -o FILE, or redirect the output.");
  }
  if (options.format != OutputFormat::Default) return options.format;
  const std::string extension = connectors::lower_case(fs::path(options.path).extension().string());
  if (std::ranges::contains(kCompressedExtensions, extension)) {
    throw UsageError(fmt::format("\"{}\" would not be compressed", options.path),
                     "Pipe the output through gzip or zstd, or write Parquet.");
  }
  if (const auto hint = find_choice(kForeignExtensions, extension)) {
    throw UsageError(fmt::format("there is no {} format", extension.substr(1)), *hint);
  }
  return find_choice(kExtensions, extension)
      .value_or(to_terminal ? OutputFormat::Table : OutputFormat::Ndjson);
}

IfExists if_exists(const DestinationOptions& options) {
  return options.overwrite ? IfExists::Replace : IfExists::Refuse;
}

}  // namespace

Format file_format(OutputFormat format) {
  switch (format) {
    case OutputFormat::Csv: return Format::Csv;
    case OutputFormat::Parquet: return Format::Parquet;
    case OutputFormat::Arrow: return Format::Arrow;
    default: return Format::Ndjson;
  }
}

Destination::Destination(const DestinationOptions& options, const std::vector<std::string>& files_read)
    : options_(with_defaults(options)),
      postgres_url_(connectors::is_postgres_url(options.path) ? options.path : ""),
      is_terminal_(options_.path.empty() && postgres_url_.empty() && ::isatty(STDOUT_FILENO) != 0),
      format_(choose_format(options_, is_terminal_)),
      output_(options_.path.empty() ? connectors::standard_output()
                                    : connectors::create_file(options_.path, if_exists(options_))),
      rejects_(options_.errors, if_exists(options_)) {
  for (const std::string& file : files_read) refuse_to_replace(file);
}

void Destination::refuse_to_replace(const std::string& file_read) const {
  if (options_.overwrite && (same_file(options_.path, file_read) || same_file(options_.errors, file_read))) {
    throw UsageError(fmt::format("\"{}\" would be both read and replaced", file_read),
                     "Write the rows and the rejected records to other files.");
  }
}

RunOptions Destination::run_options() {
  const bool to_postgres = !postgres_url_.empty();
  RunOptions options{.times = to_postgres ? Times::Arrow : connectors::times_for(file_format(format_)),
                     .threads = options_.threads,
                     .keep_origins = to_postgres,
                     .on_progress = [this](const Counts&) { rejects_.flush(); },
                     .cancel = &connectors::interrupted};
  if (!options_.abort_on_reject) options.on_reject = [this](const Reject& reject) { rejects_.add(reject); };
  return options;
}

std::unique_ptr<connectors::RowWriter> Destination::make_writer(bool live) {
  if (!postgres_url_.empty())
    throw UsageError("only the rows of a pipe can go to PostgreSQL", "Use \"penstock run\".");
  if (format_ != OutputFormat::Table)
    return connectors::make_writer(file_format(format_), *output_, options_.threads);
  TableStyle style = is_terminal_ ? terminal_table_style() : TableStyle();
  style.live = live;
  return make_table_writer(*output_, style);
}

std::shared_ptr<connectors::RowWriter> Destination::make_writer(const Pipe& pipe, bool live) {
  if (postgres_url_.empty()) return make_writer(live);
  postgres_ = std::make_shared<connectors::PostgresWriter>(postgres_url_, connectors::Target(pipe),
                                                           run_options().on_reject);
  return postgres_;
}

Counts Destination::corrected(const Counts& counts) const {
  return postgres_ ? postgres_->corrected(counts) : counts;
}

ExitStatus Destination::commit() {
  connectors::throw_if_interrupted();
  // New rejects appear before the rows and stale ones go after them, so that whatever fails in
  // between, no output is left looking as if it had none.
  const uint64_t rejected = rejects_.count();
  if (rejected > 0) rejects_.commit();
  output_->commit();
  if (postgres_) postgres_->commit();
  if (rejected == 0) {
    rejects_.commit();
    return ExitStatus::Done;
  }
  // Standard error stays one reject a line for whoever asked for quiet in order to read it.
  if (options_.quiet && rejects_.path().empty()) return ExitStatus::SomeRejected;
  const std::string where = rejects_.path().empty() ? "shown above" : "kept in " + printable(rejects_.path());
  tell(fmt::format("{} rejected and {}{}\n", counted(rejected, "record was", "records were"), where,
                   options_.quiet  ? "."
                   : rejected == 1 ? ":"
                                   : ". The first:"));
  if (!options_.quiet) report({rejects_.first()->describe()});
  return ExitStatus::SomeRejected;
}

}  // namespace penstock::cli
