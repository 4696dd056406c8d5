// CREATE PIPE and ALTER PIPE.
#include <algorithm>

#include "base/catalogue/restrictions.h"
#include "base/catalogue/semantics.h"
#include "semantic/queries/from.h"
#include "semantic/statements/creation.h"
#include "semantic/statements/loading.h"
#include "semantic/statements/statements.h"

namespace penstock::semantic {
namespace {

using Names = std::vector<std::string>;

struct CopyOptions {
  const parser::Option* match_by_name = nullptr;  // Null also for NONE.
  const parser::Option* include_metadata = nullptr;
  Matching matching;
};

void check_file_format(Context& context, const parser::Option& format) {
  for (const parser::Option& part : format.nested) {
    const std::string name = option_name(part);
    if (name == "TYPE" && !base::equal_ignoring_case(part.value, "JSON")) {
      refuse(base::diagnose<base::kCopyOption>(part.span, "the file format " + part.value)
                 .with_hint("Records are JSON."));
    }
    if (name != "TYPE" && name != "COMPRESSION") {
      context.report(base::diagnose<base::kOptionIgnored>(part.span, name));
    }
  }
}

void read_copy_option(Context& context, const parser::Option& option, CopyOptions& options) {
  const std::string name = option_name(option);
  const std::string value = base::ascii_upper(option.value);
  const Names refused{"FILES",          "PATTERN", "SIZE_LIMIT", "PURGE", "FORCE", "RETURN_FAILED_ONLY",
                      "VALIDATION_MODE"};
  if (std::ranges::contains(refused, name)) {
    refuse(base::diagnose<base::kCopyOption>(option.span, name).with_hint("Leave it out."));
  }
  check_option_is_known(option, "copy option",
                        Names{"MATCH_BY_COLUMN_NAME", "INCLUDE_METADATA", "ON_ERROR", "ENFORCE_LENGTH",
                              "TRUNCATECOLUMNS", "CLUSTER_AT_INGEST_TIME", "FILE_FORMAT"});
  if (name == "ON_ERROR" && value != "CONTINUE") {
    refuse(base::diagnose<base::kCopyOption>(option.span, "ON_ERROR = " + value)
               .with_hint("Leave it out: a pipe sets bad records aside and continues. To stop a local run at "
                          "the first, pass --on-error abort."));
  }
  if (name == "MATCH_BY_COLUMN_NAME") {
    if (value != "CASE_SENSITIVE" && value != "CASE_INSENSITIVE" && value != "NONE") {
      options.match_by_name = &option;
      refuse(
          base::diagnose<base::kBadConstant>(option.span, name, "CASE_SENSITIVE, CASE_INSENSITIVE or NONE"));
    }
    options.match_by_name = value == "NONE" ? nullptr : &option;
    options.matching.ignores_case = value == "CASE_INSENSITIVE";
  }
  if (name == "INCLUDE_METADATA") options.include_metadata = &option;
  if (name == "TRUNCATECOLUMNS") options.matching.truncates = option_flag(option);
  if (name == "ENFORCE_LENGTH") options.matching.truncates = !option_flag(option);
  if (name == "FILE_FORMAT") check_file_format(context, option);
}

CopyOptions read_copy_options(Context& context, const parser::CreatePipe& create) {
  CopyOptions options;
  for (const parser::Option& option : create.copy_options)
    context.attempt([&] { read_copy_option(context, option, options); });
  if (options.include_metadata != nullptr && options.match_by_name == nullptr) {
    context.report(
        base::diagnose<base::kOptionNeedsMatchByName>(options.include_metadata->name.span, "INCLUDE_METADATA")
            .with_hint("With a SELECT, put the METADATA$ columns in its list."));
  }
  return options;
}

Exprs bind_by_name(Chain& chain, const parser::CreatePipe& create, const Table& table,
                   const Selection& selection, const CopyOptions& options) {
  Context& context = chain.context;
  if (!create.query->items.empty() || !create.columns.empty()) {
    refuse(
        base::diagnose<base::kConflictingClauses>(options.match_by_name->span, "MATCH_BY_COLUMN_NAME",
                                                  create.query->items.empty() ? "a column list" : "a SELECT")
            .with_hint("To match keys to columns, write COPY INTO {} FROM TABLE(DATA_SOURCE(TYPE => "
                       "'STREAMING')) and the option. Otherwise leave it out.",
                       table.key()));
  }
  context.stop_if_failed();
  for (const TableColumn& column : table.columns) check_not_numbered(column, options.match_by_name->span);
  Exprs values = values_by_name(context.builder, table, selection.columns.front().value, options.matching);
  if (options.include_metadata == nullptr) return values;
  Scope scope(context, &chain.plan);
  for (const parser::Option& entry : options.include_metadata->nested) {
    const size_t position = find_column(table, entry.name);
    const auto kind = find_metadata(entry.value);
    if (!kind) {
      refuse(with_suggestion(base::diagnose<base::kUnknownColumn>(entry.span, entry.value), entry.value,
                             metadata_names()));
    }
    values[position] = value_for(context.builder, table.columns[position], scope.metadata(*kind, entry.span));
  }
  return values;
}

Exprs bind_by_position(Context& context, const parser::CreatePipe& create, const Table& table,
                       const Selection& selection, const CopyOptions& options) {
  const size_t columns = create.columns.empty() ? table.columns.size() : create.columns.size();
  if (create.query->items.empty() && columns > 1) {
    context.stop_if_failed();
    refuse(
        base::diagnose<base::kOptionNeedsMatchByName>(
            create.query->from.front().span, "filling " + counted(columns, "column") + " without a SELECT")
            .with_hint("Add MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE, or write FROM (SELECT $1:{}, … FROM …).",
                       table.columns.front().name.sql()));
  }
  if (context.options.snowflake && create.columns.empty() && !create.query->items.empty()) {
    context.report(
        base::diagnose<base::kOutsideSnowflakeGrammar>(create.target.span(), "COPY without a column list")
            .with_hint("Write COPY INTO {} ({}).", excerpt(create.target.span()),
                       joined(names_of(table.columns))));
  }
  return values_by_position(context, table, create.columns, selection, options.matching.truncates);
}

void check_pipe_options(std::span<const parser::Option> options, std::string_view also) {
  for (const parser::Option& option : options) {
    check_option_is_known(option, "pipe option",
                          Names{std::string(also), "COMMENT", "ERROR_INTEGRATION", "LOG_EVENT_LEVEL", "TAG",
                                "AWS_SNS_TOPIC", "INTEGRATION"});
  }
}

base::Diagnostic cannot_alter(const Pipe& pipe, const base::SourceSpan& span) {
  return base::diagnose<base::kAlterPipeDefinition>(span, pipe.key())
      .with_hint("Write CREATE OR REPLACE PIPE {} AS COPY INTO …, or drop the pipe and create it again.",
                 pipe.key());
}

}  // namespace

void check_not_default_pipe(const parser::QualifiedName& name, std::string_view verb) {
  if (!is_default_pipe_name(name.last().text)) return;
  refuse(base::diagnose<base::kDefaultPipe>(name.span(), name.last().sql(), verb)
             .with_hint("Create a pipe of your own, with a name that does not end in -STREAMING."));
}

void bind_statement(Context& context, const parser::CreatePipe& create) {
  context.analysis.tag = "CREATE PIPE";
  context.unit = "a pipe";
  Pipe pipe{definition_for(context, create.name, create.options)};
  pipe.sql = create.copy_span.text();
  const auto existing = context.catalog.pipes().find(pipe.name);
  bool is_wanted = true;
  context.attempt([&] {
    check_not_default_pipe(create.name, "created");
    check_name_is_free(create.name, "stream", context.catalog.streams().find(pipe.name).get());
    check_pipe_options(create.options, "AUTO_INGEST");
    if (existing && create.or_alter && existing->sql != pipe.sql) {
      refuse(cannot_alter(*existing, create.name.span()));
    }
    is_wanted = !(existing && create.or_alter) && should_create(create, "pipe", existing.get(), pipe);
  });
  if (!is_wanted) return;

  const CopyOptions options = read_copy_options(context, create);
  Chain chain(context);
  const Selection selection = bind_select(chain, *create.query, {});
  if (chain.origin != Origin::DataSource && chain.origin != Origin::Unknown) {
    context.report(pipe_source_error(chain.origin_span));
  }
  const auto table = context.table(create.target);
  pipe.target = table->key();
  pipe.plan.steps = chain.plan.steps;
  context.attempt([&] { check_no_flatten(pipe, *table, nullptr); });
  const Exprs values = options.match_by_name != nullptr
                           ? bind_by_name(chain, create, *table, selection, options)
                           : bind_by_position(context, create, *table, selection, options);
  pipe.plan = chain.finish(table_outputs(context, *table, values, create.target.span()));
  context.analysis.expanded_sql = pipe.expanded_sql = expanded_sql(context, create, selection.expanded);
  context.analysis.action = CreatePipes{{context.put(std::move(pipe))}};
}

void bind_statement(Context& context, const parser::AlterPipe& alter) {
  using Kind = parser::AlterPipe::Action;
  context.analysis.tag = "ALTER PIPE";
  check_not_default_pipe(alter.name, "altered");
  const auto pipe = context.require(context.catalog.pipes(), alter.name, "pipe", alter.if_exists);
  if (!pipe) return;
  if (alter.action == Kind::Redefine) refuse(cannot_alter(*pipe, alter.action_span));
  if (alter.action == Kind::Refresh) {
    refuse(base::diagnose<base::kCopyOption>(alter.action_span, "REFRESH")
               .with_detail("It queues staged files, and a streaming pipe has none. Dimensions are refreshed "
                            "without being asked."));
  }
  for (const parser::Option& option : alter.options) {
    const std::string name = option_name(option);
    if (name == "DEFINITION") refuse(cannot_alter(*pipe, option.span));
    check_pipe_options({&option, 1}, "PIPE_EXECUTION_PAUSED");
    if (name == "PIPE_EXECUTION_PAUSED") {
      context.analysis.action = SetPipePaused{pipe->key(), alter.action == Kind::Set && option_flag(option)};
    } else if (name == "COMMENT") {
      Pipe commented = *pipe;
      commented.comment = option.value;
      context.put(std::move(commented));
    }
  }
}

}  // namespace penstock::semantic
