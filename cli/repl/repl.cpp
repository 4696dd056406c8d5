// The interactive session: gathers lines into entries, and carries out SQL, JSON and backslash commands.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "cli/commands/commands.h"
#include "cli/console/progress.h"
#include "cli/console/terminal.h"
#include "cli/infer/draft.h"
#include "cli/repl/arguments.h"
#include "cli/repl/completion.h"
#include "cli/repl/external_editor.h"
#include "cli/repl/inspection.h"
#include "cli/repl/listings.h"
#include "connectors/files/interrupt.h"
#include "connectors/tables/table_file.h"
#include "connectors/text.h"
#include "penstock/reference.h"

namespace penstock::cli {
namespace {

using connectors::Failure;
using connectors::split_first_word;
using connectors::trim;

constexpr size_t kRowsShownAtFirst = 40;

// What people type who are used to another shell.
std::optional<std::string_view> command_for_habit(std::string_view line) {
  static const Choices<std::string_view> kHabits = {
      {"help", "\\?"}, {".help", "\\?"}, {"exit", "\\q"},    {".exit", "\\q"},
      {"quit", "\\q"}, {".quit", "\\q"}, {".tables", "\\d"}, {"\\dt", "\\d"},
  };
  if (line.ends_with(';')) line.remove_suffix(1);
  return find_choice(kHabits, connectors::lower_case(line));
}

class Repl {
 public:
  explicit Repl(OutputFormat format)
      : editor_([this](std::string_view line) { return complete(line, bench_, command_names()); }) {
    bench_.display.format = format;
    if (::isatty(STDOUT_FILENO) != 0) bench_.display.max_rows = kRowsShownAtFirst;
  }

  ExitStatus run() {
    if (editor_.is_interactive()) {
      survive_interrupts();
      print(fmt::format("Penstock {}. Type \\? for help, or start with \\sample FILE.\n", version()));
    }
    std::string line;
    while (!quit_) {
      const LineEditor::Event event = editor_.read(entry_.empty() ? "penstock> " : "     ...> ", line);
      if (event == LineEditor::Event::Line) {
        take(connectors::without_byte_order_mark(line));
      } else if (editor_.is_interactive()) {
        print("\n");
        entry_.clear();
      } else if (event == LineEditor::Event::End) {
        carry_out(std::exchange(entry_, {}));  // The last statement of a script needs no semicolon.
      }
      quit_ |= event == LineEditor::Event::End;
      if (editor_.is_interactive()) connectors::interrupted = false;
      connectors::throw_if_interrupted();
    }
    return failed_ && !editor_.is_interactive() ? ExitStatus::Failed : ExitStatus::Done;
  }

 private:
  struct Command {
    std::string_view name;
    std::string_view arguments;
    std::string_view summary;
    void (Repl::*run)(std::string_view argument);
  };

  static std::span<const Command> commands() {
    static constexpr auto kCommands = std::to_array<Command>({
        {"\\sample", "FILE|JSON", "Let DATA_SOURCE stand for these records", &Repl::sample},
        {"\\infer", "[TABLE]", "Draft a table and a pipe for the sample", &Repl::infer},
        {"\\feed", "PIPE [FILE|JSON]", "Send records, or the sample, into its table", &Repl::feed},
        {"\\trace", "[PIPE] JSON", "Follow one record through a pipe", &Repl::trace},
        {"\\explain", "[FORMAT] [PIPE]", "Show a pipe's plan, sql, llvm or asm", &Repl::explain},
        {"\\explain", "analyze [PIPE]", "Count the sample's rows at each stage", &Repl::explain},
        {"\\table", "NAME FILE", "Fill a table from Parquet, CSV or JSON", &Repl::table},
        {"\\status", "", "Show the sample, and what each pipe was fed", &Repl::status},
        {"\\d", "[NAME]", "List tables, pipes and streams, or describe one", &Repl::list<list_relations>},
        {"\\dp", "[PIPE]", "List pipes, or show one's definition", &Repl::list<list_pipes>},
        {"\\df", "[TEXT]", "List functions, or describe those that match", &Repl::list<list_functions>},
        {"\\i", "FILE", "Run a script", &Repl::include},
        {"\\e", "[FILE]", "Edit the last statement, or a script, and run it", &Repl::edit},
        {"\\x", "[on|off]", "Show each value on a line of its own", &Repl::expand},
        {"\\limit", "N|all", "Show at most this many rows of a result", &Repl::limit},
        {"\\timing", "[on|off]", "Show how long each entry takes", &Repl::time},
        {"\\?", "", "Show this help", &Repl::help},
        {"\\q", "", "Quit", &Repl::quit},
    });
    return kCommands;
  }

  static std::vector<std::string> command_names() {
    std::vector<std::string> names;
    for (const Command& command : commands()) names.emplace_back(command.name);
    return names;
  }

  static bool is_finished(std::string_view entry) {
    if (looks_like_json(entry)) return !is_unfinished_json(entry);
    if (!entry.starts_with('\\')) return is_complete(entry) || parse(std::string(entry)).empty();
    return !is_unfinished_json(entry.substr(std::min(entry.find_first_of("{["), entry.size())));
  }

  void take(std::string_view line) {
    const std::string_view word = trim(line);
    // As in psql, commands work in the middle of a statement, and \e takes it over.
    if (!entry_.empty() && (word == "\\q" || (word.starts_with('\\') && is_complete(entry_ + ";")))) {
      if (word == "\\e") last_sql_ = std::exchange(entry_, {});
      carry_out(std::string(word));
      return;
    }
    if (entry_.empty()) line = command_for_habit(word).value_or(line);
    entry_.append(entry_.empty() ? line.substr(std::min(line.find_first_not_of(" \t"), line.size())) : line)
        .push_back('\n');
    if (trim(entry_).empty()) entry_.clear();
    if (entry_.empty() || !is_finished(entry_)) return;
    const std::string entry(trim(std::exchange(entry_, {})));
    editor_.remember(entry);
    carry_out(entry);
  }

  void carry_out(const std::string& entry) {
    const Stopwatch stopwatch;
    const bool was_timing = bench_.display.timing;
    try {
      if (looks_like_json(entry)) {
        paste(entry);
        return;
      }
      pasted_.clear();
      if (entry.starts_with('\\')) {
        run_command(entry);
      } else {
        bench_.execute(last_sql_ = entry);
      }
    } catch (const connectors::OutputClosed&) {
      throw;
    } catch (const std::exception& error) {
      if (connectors::interrupted) tell("\n");  // After the ^C that the terminal echoed.
      report(error);
      failed_ = true;
    }
    if (was_timing && bench_.display.timing)
      print(fmt::format("Time: {:.1f} ms\n", 1000 * stopwatch.seconds()));
  }

  void run_command(std::string_view entry) {
    if (entry.ends_with(';')) entry.remove_suffix(1);
    const auto [name, argument] = split_first_word(entry);
    const auto command = std::ranges::find(commands(), name, &Command::name);
    if (command == commands().end()) {
      const std::optional<std::string> meant = closest_word(name, command_names());
      throw Failure(
          fmt::format("unknown command {}", name),
          meant ? fmt::format("Did you mean {}? \\? lists them all.", *meant) : "\\? lists the commands.");
    }
    (this->*command->run)(argument);
  }

  // Records that are pasted one after another make one sample.
  void paste(std::string_view json) {
    const bool adds = !pasted_.empty();
    bench_.set_sample(read_records(pasted_.append(json).append("\n")));
    if (!adds) print("The sample is now the pasted JSON.\n");
  }

  void sample(std::string_view argument) {
    if (looks_like_json(argument)) {
      paste(argument);
      return;
    }
    if (!argument.empty()) bench_.set_sample(read_records(argument));
    print(fmt::format("The sample is {}.\nQuery it FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')).\n",
                      printable(bench_.sample().description)));
  }

  void infer(std::string_view name) {
    last_sql_ = draft_script(bench_.sample().inputs, std::string(name));
    print(last_sql_ + "-- \\e opens this draft in your editor, and then runs it.\n");
  }

  void feed(std::string_view argument) {
    const auto [name, records] = split_pipe_and_records(argument);
    bench_.feed(bench_.pipe(name), records.empty() ? bench_.sample() : read_records(records));
  }

  void trace(std::string_view argument) {
    const auto [name, record] = split_pipe_and_records(argument);
    std::error_code ignored;
    if (record.empty() || std::filesystem::is_regular_file(record, ignored))
      throw Failure("\\trace needs a record, written as JSON", R"(For example: \trace my_pipe {"id": 1})");
    show_trace(bench_.pipe(name), record, bench_.table_style());
  }

  static std::pair<std::string_view, std::string_view> split_pipe_and_records(std::string_view argument) {
    return looks_like_json(argument) ? std::pair(std::string_view(), argument) : split_first_word(argument);
  }

  void explain(std::string_view argument) {
    const auto [first, rest] = split_first_word(argument);
    const std::string word = connectors::lower_case(first);
    if (word == "analyze" || word == "analyse") {
      show_analysis(bench_.pipe(rest), bench_.sample().inputs, bench_.table_style());
      return;
    }
    const std::optional<ExplainFormat> format =
        find_choice(kExplainFormats, word == "substrait" ? "substrait-json" : word);
    print(
        printable_lines(bench_.pipe(format ? rest : argument).explain(format.value_or(ExplainFormat::Plan))));
  }

  void table(std::string_view argument) {
    const auto [name, file] = split_first_word(argument);
    const uint64_t rows =
        connectors::load_table_file(bench_.database, std::string(name), path_argument(file));
    print(fmt::format("{} added to {}\n", counted(rows, "row"), printable(name)));
  }

  template <std::string (*listing)(const Workbench&, std::string_view)>
  void list(std::string_view name) {
    print(listing(bench_, name));
  }

  void status(std::string_view /*argument*/) { print(list_status(bench_)); }

  void include(std::string_view file) { bench_.execute(read_script(path_argument(file))); }

  void edit(std::string_view file) {
    if (!file.empty()) {
      edit_file(path_argument(file));
      include(file);
      return;
    }
    last_sql_ = trim(edit_text(last_sql_ + '\n'));
    if (!last_sql_.empty()) editor_.remember(last_sql_);
    bench_.execute(last_sql_);
  }

  static void toggle(bool& setting, std::string_view word, std::string_view name) {
    if (!word.empty() && word != "on" && word != "off")
      throw Failure(fmt::format("\"{}\" is neither on nor off", word));
    setting = word.empty() ? !setting : word == "on";
    print(fmt::format("{} is {}.\n", name, setting ? "on" : "off"));
  }

  void expand(std::string_view word) { toggle(bench_.display.expanded, word, "Expanded display"); }
  void time(std::string_view word) { toggle(bench_.display.timing, word, "Timing"); }

  void limit(std::string_view word) {
    size_t rows = SIZE_MAX;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), rows);
    if (word != "all" && (error != std::errc() || end != word.data() + word.size())) {
      throw Failure("\\limit needs a number of rows, or all");
    }
    bench_.display.max_rows = rows;
  }

  void help(std::string_view /*argument*/) {
    std::string text = "SQL ends with a semicolon. JSON that is pasted becomes the sample.\n\n";
    for (const Command& command : commands()) {
      text +=
          fmt::format("  {:26}{}\n", fmt::format("{} {}", command.name, command.arguments), command.summary);
    }
    print(text +
          "\nWithout PIPE, a command takes the last pipe, or query of the sample.\n"
          "Tab completes words and the sample's keys. Ctrl-C cancels; Ctrl-D quits.\n");
  }

  void quit(std::string_view /*argument*/) { quit_ = true; }

  Workbench bench_;
  LineEditor editor_;
  std::string entry_;  // The lines so far of something unfinished.
  std::string last_sql_;
  std::string pasted_;
  bool failed_ = false;
  bool quit_ = false;
};

}  // namespace

ExitStatus run_repl(const StatementOptions& options) {
  const DestinationOptions& destination = options.destination;
  const OutputFormat format =
      destination.format == OutputFormat::Default ? OutputFormat::Table : destination.format;
  if (!destination.path.empty() || !destination.errors.empty() || destination.abort_on_reject ||
      connectors::times_for(file_format(format)) != Times::Text) {
    throw UsageError("an interactive session only shows its rows and rejects",
                     "Give statements with -c or -f.");
  }
  Repl repl(format);
  leave(repl.run());
}

}  // namespace penstock::cli
