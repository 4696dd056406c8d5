// What the binders of one statement share: the catalog, the expression builder and the diagnostics.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "parser/ast.h"
#include "semantic/analyzer.h"
#include "semantic/typing/builder.h"
#include "semantic/wording.h"

namespace penstock::semantic {

// Thrown on touching something whose own error has been reported, here or for an earlier statement.
struct AlreadyReported {};

base::Diagnostic aggregate_error(const base::SourceSpan& span, std::string_view what, std::string_view unit);
base::Diagnostic window_error(const base::SourceSpan& span, std::string_view what, std::string_view unit);

class Context {
 public:
  Context(const Catalog& definitions, const AnalyzerOptions& settings)
      : catalog(definitions), options(settings), builder(definitions.session().time_zone) {}

  // Records an error or a warning, and carries on.
  void report(base::Diagnostic diagnostic);

  // Runs one independent part of the work. If it fails, its errors are recorded and the answer is false.
  template <class Work>
  bool attempt(Work&& work) {
    try {
      std::forward<Work>(work)();
      return true;
    } catch (const base::StatementError& error) {
      for (const base::Diagnostic& diagnostic : error.diagnostics()) report(diagnostic);
    } catch (const AlreadyReported&) {
      analysis.failed = true;
    }
    return false;
  }

  void stop_if_failed() const {
    if (analysis.failed) throw AlreadyReported{};
  }

  // Marks one of Penstock's additions, which is an error under --snowflake.
  void note_addition(const base::SourceSpan& span, std::string_view what, std::string hint);
  // The same for those in the text that the syntax tree does not show.
  void note_foreign_spellings(const base::SourceSpan& text);

  // Reports SQL that parses only to be refused.
  void report_unsupported(const parser::Unsupported& unsupported);

  ObjectName complete(const parser::QualifiedName& name) const;

  // Null if there is none and `if_exists` is set. `noun` names the kind in the error.
  template <class T>
  std::shared_ptr<const T> require(const Definitions<T>& definitions, const parser::QualifiedName& name,
                                   std::string_view noun, bool if_exists = false) const {
    std::shared_ptr<const T> found = definitions.find(complete(name));
    if (found || if_exists) return found;
    const auto all = definitions.all();
    refuse_unknown(name, noun, {all.begin(), all.end()});
  }

  std::shared_ptr<const Table> table(const parser::QualifiedName& name, bool if_exists = false) const {
    return require(catalog.tables(), name, "table", if_exists);
  }

  [[noreturn]] void refuse_unknown(const parser::QualifiedName& name, std::string_view noun,
                                   const std::vector<std::shared_ptr<const Definition>>& known) const;

  template <class T>
  std::shared_ptr<const T> put(T definition) {
    auto shared = std::make_shared<const T>(std::move(definition));
    analysis.changes.emplace_back(Put<T>{shared});
    return shared;
  }

  const Catalog& catalog;
  const AnalyzerOptions& options;
  ExprBuilder builder;
  Analysis analysis;
  base::SourceSpan statement_span;
  std::string_view unit = "a query";  // What is being bound, for "… is not supported in a pipe".

  // The functions whose bodies are being bound, outermost first, and the work that they have caused.
  struct Inlining {
    const Function* function;
    const FunctionOverload* overload;
    base::SourceSpan site;
  };
  std::vector<Inlining> inlining;
  size_t inlined_nodes = 0;
  uint32_t depth = 0;
};

}  // namespace penstock::semantic
