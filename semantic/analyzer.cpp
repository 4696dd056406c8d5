#include "semantic/analyzer.h"

#include <algorithm>
#include <array>

#include "parser/parser.h"
#include "semantic/overloaded.h"
#include "semantic/statements/statements.h"

namespace penstock::semantic {
namespace {

using Names = std::vector<parser::QualifiedName>;

Names altered_names(const parser::AlterTable& alter) {
  if (std::holds_alternative<parser::AlterTable::SetOptions>(alter.action)) return {};
  const auto* rename = std::get_if<parser::AlterTable::Rename>(&alter.action);
  return rename != nullptr ? Names{alter.name, rename->name} : Names{alter.name};
}

// The names that the statement would have defined, or defined anew.
Names defined_names(const parser::Statement& statement) {
  return std::visit(
      Overloaded{
          [](const std::derived_from<parser::Creation> auto& create) { return Names{create.name}; },
          [](const parser::SelectPtr& select) { return select->into ? Names{*select->into} : Names(); },
          [](const parser::AlterTable& alter) { return altered_names(alter); },
          [](const auto&) { return Names(); }},
      statement.node);
}

// A table that has the name is forgotten, since later statements were written for another shape of it.
void mark_broken(Catalog& catalog, const parser::QualifiedName& written) {
  std::vector<base::Name> parts;
  parts.reserve(written.parts.size());
  for (const parser::Identifier& part : written.parts) parts.push_back(part.name);
  const ObjectName name = catalog.session().complete(parts);
  catalog.apply(std::array<CatalogChange, 2>{Erase<Table>{name}, MarkBroken{name}});
}

}  // namespace

Analysis analyze(const parser::Statement& statement, const Catalog& catalog, const AnalyzerOptions& options) {
  Context context(catalog, options);
  context.statement_span = statement.span;
  context.attempt([&] {
    std::visit(
        Overloaded{[&](const parser::Ignored& ignored) { context.analysis.tag = ignored.what; },
                   [&](const parser::Unsupported& unsupported) { context.report_unsupported(unsupported); },
                   [&](const auto& node) { bind_statement(context, node); }},
        statement.node);
  });
  if (!std::holds_alternative<parser::Ignored>(statement.node) && !context.analysis.failed) {
    context.attempt([&] { context.note_foreign_spellings(statement.span); });
  }
  Analysis& analysis = context.analysis;
  std::ranges::stable_sort(analysis.diagnostics, {},
                           [](const base::Diagnostic& diagnostic) { return diagnostic.span.begin; });
  if (analysis.failed) return {true, std::move(analysis.diagnostics)};
  return std::move(analysis);
}

std::vector<base::Diagnostic> check_script(const std::shared_ptr<const base::Source>& script,
                                           Catalog& catalog, const AnalyzerOptions& options) {
  std::vector<base::Diagnostic> diagnostics;
  for (const parser::ParsedStatement& parsed : parser::parse_script(script)) {
    if (parsed.error) {
      diagnostics.push_back(*parsed.error);
      if (parsed.meant_to_create) mark_broken(catalog, *parsed.meant_to_create);
      continue;
    }
    const Analysis analysis = analyze(*parsed.statement, catalog, options);
    diagnostics.append_range(analysis.diagnostics);
    catalog.apply(analysis.changes);
    if (!analysis.failed) continue;
    for (const parser::QualifiedName& name : defined_names(*parsed.statement)) mark_broken(catalog, name);
  }
  return diagnostics;
}

}  // namespace penstock::semantic
