// The penstock program: its arguments and help. Each command is in commands/.
#include <CLI/CLI.hpp>

#include <algorithm>
#include <functional>
#include <span>

#include "cli/commands/commands.h"
#include "cli/commands/consume.h"
#include "cli/commands/serve.h"
#include "cli/console/terminal.h"
#include "cli/process.h"
#include "penstock/reference.h"

namespace penstock::cli {
namespace {

// What to do once all the arguments have been read.
using Action = std::function<ExitStatus()>;

// Adds a subcommand, and returns it with the options that it will be run with.
template <class Options>
std::pair<CLI::App*, Options*> add_command(CLI::App& app, Action& action, ExitStatus (*run)(const Options&),
                                           const char* name, const char* summary,
                                           const std::string& examples) {
  auto options = std::make_shared<Options>();
  CLI::App* command = app.add_subcommand(name, summary)->footer("Examples:" + examples);
  command->callback([&action, run, options] { action = [run, options] { return run(*options); }; });
  return {command, options.get()};
}

template <class Value>
CLI::Option* add_choice(CLI::App& command, const char* flag, Value& value, const Choices<Value>& choices,
                        const std::string& help) {
  std::vector<std::string> names;
  for (const auto& choice : choices) names.emplace_back(choice.first);
  const auto choose = [&value, choices](const std::string& name) { value = *find_choice(choices, name); };
  return command.add_option_function<std::string>(flag, choose, help)
      ->transform(CLI::IsMember(names, CLI::ignore_case))
      ->option_text(CLI::detail::join(names, "|"));
}

void add_limit(CLI::App& command, const char* flag, size_t& value, const char* unit,
               const std::string& help) {
  command.add_option(flag, value, help + ". Default: " + std::to_string(value))
      ->check(CLI::Range(1, 65'536))
      ->option_text(unit);
}

void add_destination(CLI::App& command, DestinationOptions& options) {
  command.add_option("-o,--output", options.path, "Write rows to a file, or a pipe's to a postgresql:// URL")
      ->option_text("FILE");
  command.add_flag("--overwrite", options.overwrite, "Replace the output and rejects files");
  add_choice(command, "--format", options.format, kOutputFormats,
             "Default: by the output's extension; else table on a terminal and ndjson elsewhere");
  command
      .add_option("--errors", options.errors,
                  "Keep rejected records here. Default: <output>.rejected.ndjson, or standard error")
      ->option_text("FILE");
  add_choice(command, "--on-error", options.abort_on_reject, {{"continue", false}, {"abort", true}},
             "What a rejected record does to the run. Default: continue");
  command.add_option("--threads", options.threads, "Default: one for each core")
      ->check(CLI::Range(1, 256))
      ->option_text("N");
  command.add_flag("-q,--quiet", options.quiet, "Show no progress, summary or notes");
}

TableOption read_table_option(const std::string& value) {
  const size_t equals = value.find('=');
  if (equals == std::string::npos || value.substr(0, equals).contains("://")) {
    throw CLI::ValidationError("--table", "write it as NAME=FILE, not " + value);
  }
  return {value.substr(0, equals), value.substr(equals + 1)};
}

void add_script(CLI::App& command, ScriptOptions& options) {
  command.add_option("SCRIPT", options.path, "SQL that creates the pipe, or a Substrait plan")
      ->required()
      ->option_text(" ");
  command.add_option("--pipe", options.pipe, "The pipe or output stream, if there are several")
      ->option_text("NAME");
  const auto take_tables = [&options](const std::vector<std::string>& values) {
    std::ranges::transform(values, std::back_inserter(options.tables), read_table_option);
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--table", take_tables,
          "Fill a declared table from Parquet, CSV, JSON or a postgresql:// URL; may be repeated")
      ->allow_extra_args(false)
      ->option_text("NAME=FILE");
}

void add_run(CLI::App& app, Action& action) {
  auto [command, options] = add_command(app, action, run_pipe, "run", "Feed JSON records through a pipe", R"(
  penstock run pipe.sql events.json
  penstock run pipe.sql logs/ --table devices=devices.csv -o rows.parquet
  tail -f app.log | penstock run pipe.sql --format csv
  penstock run mended.sql rows.parquet.rejected.ndjson -o more.parquet)");
  add_script(*command, options->script);
  command
      ->add_option("INPUT", options->inputs,
                   "Files, folders or patterns, plain, gzip or zstd. Default: standard input")
      ->option_text("...");
  add_destination(*command, options->destination);
  CLI::Option* strip = command->add_flag_callback(
      "--strip-outer-array", [options] { options->framing = Framing::OuterArray; },
      "Take a top-level array as a list of records, even if the pipe reads no key");
  command
      ->add_flag_callback(
          "--replay", [options] { options->framing = Framing::Rejects; },
          "The inputs are rejects files, whatever their names; run their records again")
      ->excludes(strip);
}

void add_check(CLI::App& app, Action& action) {
  auto [command, options] =
      add_command(app, action, check_scripts, "check", "Report every error in scripts", R"(
  penstock check pipes/*.sql
  penstock check pipe.sql --snowflake --format json)");
  command->add_option("SCRIPT", options->paths, "Files, or folders of SQL files; each is checked by itself")
      ->required()
      ->option_text("...");
  command->add_flag("--snowflake", options->snowflake, "Refuse what Snowflake would not accept");
  add_choice(*command, "--format", options->json, {{"text", false}, {"json", true}}, "Default: text");
}

void add_explain(CLI::App& app, Action& action) {
  auto [command, options] =
      add_command(app, action, explain_pipe, "explain", "Show what a pipe compiles to", R"(
  penstock explain pipe.sql
  penstock explain streams.sql --pipe totals --format sql
  penstock explain pipe.sql --format substrait > plan.pb)");
  add_script(*command, options->script);
  add_choice(*command, "--format", options->format, kExplainFormats, "Default: plan")
      ->option_text("FORMAT")
      ->description(
          "plan (the default), sql, llvm, asm, substrait, substrait-json or substrait-generate-json");
}

void add_test(CLI::App& app, Action& action) {
  auto [command, options] = add_command(app, action, run_tests, "test", "Run tests written in SQL files", R"(
  penstock test tests/
  penstock test tests/orders.sql --update

After a pipe, a test gives records and the rows that it expects of them:
  --< {"device": "attic", "values": [21.5, 22]}
  --> attic | 21.5
  --> attic | 22.0)");
  command->add_option("PATH", options->paths, "SQL or Markdown files, or folders of SQL files")
      ->required()
      ->option_text("...");
  command->add_flag("--update", options->update, "Rewrite the expectations that do not hold");
  command->add_option("--junit", options->junit, "Also write a JUnit report")->option_text("FILE");
}

void add_infer(CLI::App& app, Action& action) {
  auto [command, options] =
      add_command(app, action, infer_script, "infer", "Draft a table and a pipe from JSON", R"(
  penstock infer events.json > pipe.sql
  penstock infer logs/ --name requests)");
  command->add_option("FILE", options->inputs, "The sample, all of which is read")
      ->required()
      ->option_text("...");
  command->add_option("--name", options->name, "Of the table. Default: the file's")->option_text("NAME");
}

void add_ingest(CLI::App& command, IngestOptions& options) {
  add_script(command, options.script);
  command.get_option("SCRIPT")->description("SQL that creates the tables and pipes");
  const auto is_given = [](const std::string& value) { return value.empty() ? "it is empty" : ""; };
  command.add_option("--into", options.into, "A folder of Parquet files, or a postgresql:// URL")
      ->required()
      ->check(is_given)
      ->option_text("DIR|URL");
  const CLI::Range seconds(0.001, 86'400.0);
  command.add_option("--commit-every", options.commit_seconds, "Default: 10 for a folder, 1 for PostgreSQL")
      ->check(seconds)
      ->option_text("SECONDS");
  add_limit(command, "--commit-size", options.commit_megabytes, "MB", "Commit sooner once so much waits");
  command.add_option("--refresh-every", options.refresh_seconds, "Read each --table again. Default: 60")
      ->check(seconds)
      ->option_text("SECONDS");
}

void add_serve(CLI::App& app, Action& action) {
  auto [command, options] =
      add_command(app, action, serve, "serve", "Ingest over Snowpipe Streaming's REST API", R"(
  penstock serve pipes.sql --into lake/
  penstock serve pipes.sql --into postgresql:///plant --table devices=postgresql:///plant
  penstock serve pipes.sql --into lake/ --listen 0.0.0.0:8642 --token-file token)");
  add_ingest(*command, options->ingest);
  command->remove_option(command->get_option("--pipe"));
  command
      ->add_option("--listen", options->listen,
                   "Beyond loopback it needs a token. Default: " + options->listen)
      ->option_text("HOST:PORT");
  command
      ->add_option("--token-file", options->token_file,
                   "The bearer token to require. Default: $PENSTOCK_TOKEN")
      ->option_text("FILE");
  CLI::Option* certificate = command->add_option("--tls-cert", options->certificate_file,
                                                 "Serve HTTPS with this PEM certificate chain");
  CLI::Option* key = command->add_option("--tls-key", options->key_file, "The certificate's private key");
  certificate->check(CLI::ExistingFile)->needs(key)->option_text("FILE");
  key->check(CLI::ExistingFile)->needs(certificate)->option_text("FILE");
  add_limit(*command, "--max-body", options->max_body_megabytes, "MB", "Of a request, as sent");
  add_limit(*command, "--max-decompressed", options->max_decompressed_megabytes, "MB",
            "Of a compressed request");
  add_limit(*command, "--max-connections", options->max_connections, "N", "More are answered with 429");
}

void add_consume(CLI::App& app, Action& action) {
  auto [command, options] =
      add_command(app, action, consume, "consume", "Ingest Kafka topics through a pipe", R"(
  penstock consume pipe.sql --into lake/ --brokers localhost:9092 --topic events --stop-at-end
  penstock consume pipe.sql --into postgresql:///plant --brokers k1,k2 --topic events -F kafka.conf)");
  add_ingest(*command, options->ingest);
  command->add_option("--brokers", options->brokers, "HOST:PORT, with commas between")
      ->required()
      ->option_text("LIST");
  command->add_option("--topic", options->topics, "A name, or a pattern that starts with ^; may be repeated")
      ->required()
      ->allow_extra_args(false)
      ->option_text("TOPIC");
  command->add_option("--group", options->group, "Default: one for this pipe and this sink")
      ->option_text("ID");
  command->add_option("-X,--set", options->settings, "A setting of librdkafka; may be repeated")
      ->allow_extra_args(false)
      ->option_text("NAME=VALUE");
  command->add_option("-F,--settings", options->settings_file, "Such settings, one a line")
      ->option_text("FILE");
  command->add_flag("--stop-at-end", options->stop_at_end,
                    "Stop once every partition has been read to its end");
}

void add_statements(CLI::App& app, StatementOptions& options) {
  CLI::Option* sql = app.add_option("-c,--command", options.sql, "Run these statements")->option_text("SQL");
  app.add_option("-f,--file", options.file, "Run the statements of a file, or of - for standard input")
      ->option_text("FILE")
      ->excludes(sql);
  add_destination(app, options.destination);
}

// `penstock help [COMMAND]` is what many try first.
bool show_help(const CLI::App& app, std::span<char*> words) {
  if (words.empty() || std::string_view(words[0]) != "help") return false;
  const CLI::App* command = words.size() > 1 ? app.get_subcommand_no_throw(words[1]) : nullptr;
  print(command != nullptr ? command->help(app.get_name()) : app.help());
  return true;
}

UsageError unknown_command(const CLI::App& app, const std::string& word) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands(nullptr)) names.push_back(command->get_name());
  const std::optional<std::string> meant = closest_word(word, names);
  return UsageError(
      "unknown command \"" + word + "\"",
      meant ? "Did you mean " + *meant + "?"
            : "The commands are " + CLI::detail::join(names, ", ") + ". Run a file of SQL with -f.");
}

ExitStatus run_program(int argc, char** argv) {
  CLI::App app(
      "Compiles SQL pipes to machine code and runs them over JSON records.\n"
      "With no arguments, it starts an interactive session.",
      "penstock");
  app.set_version_flag("--version", std::string("penstock ") + version());
  app.get_formatter()->column_width(26);
  app.get_formatter()->right_column_width(53);
  app.get_formatter()->enable_footer_formatting(false);
  app.require_subcommand(0, 1);

  StatementOptions statements;
  Action action = [&] {
    return statements.sql || statements.file ? run_statements(statements) : run_repl(statements);
  };
  add_statements(app, statements);
  for (const auto add : {add_run, add_check, add_explain, add_test, add_infer, add_serve, add_consume})
    add(app, action);
  app.footer(R"(Examples:
  penstock infer events.json > pipe.sql
  penstock run pipe.sql events.json -o events.parquet
  penstock -c "SELECT s.\$1:id FROM 'events.json' s LIMIT 5"

Exit status: 0 done, 1 failed, 2 wrong usage, 3 done with rejected records.)");

  if (show_help(app, std::span(argv, argc).subspan(std::min(argc, 1)))) return ExitStatus::Done;
  try {
    app.parse(argc, argv);
    // Options before a command would otherwise be accepted and have no effect.
    if (!app.get_subcommands().empty() && !app.parse_order().empty()) {
      throw CLI::ParseError("options go after the name of the command", CLI::ExitCodes::ExtrasError);
    }
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitStatus::Done;
  } catch (const CLI::ParseError& error) {
    if (argc > 1 && argv[1][0] != '-' && app.get_subcommands().empty()) throw unknown_command(app, argv[1]);
    const std::string command =
        app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
    throw UsageError(error.what(), "Run \"penstock " + command + "--help\" for the options and examples.");
  }
  return action();
}

}  // namespace
}  // namespace penstock::cli

int main(int argc, char** argv) {
  using namespace penstock::cli;
  try {
    prepare_process();
    return static_cast<int>(run_program(argc, argv));
  } catch (const UsageError& error) {
    report(error);
    return static_cast<int>(ExitStatus::WrongUsage);
  } catch (const std::exception& error) {
    report(error);
    return static_cast<int>(ExitStatus::Failed);
  }
}
