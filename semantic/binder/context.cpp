#include "semantic/binder/context.h"

#include <algorithm>
#include <utility>

#include "base/catalogue/restrictions.h"
#include "base/catalogue/semantics.h"
#include "parser/printer.h"
#include "parser/spellings.h"
#include "semantic/binder/advice.h"

namespace penstock::semantic {
namespace {

// More than this for one statement is noise, such as the same slip in each row of an INSERT.
constexpr size_t kMaxDiagnostics = 50;

base::Diagnostic unsupported_error(const parser::Unsupported& unsupported, std::string_view unit) {
  using Kind = parser::Unsupported::Kind;
  const auto& [kind, what, span] = unsupported;
  const auto across_records = [&](std::string hint) {
    return base::diagnose<base::kAcrossRecords>(span, what, unit).with_hint("{}", hint);
  };
  switch (kind) {
    case Kind::GroupBy:
    case Kind::Aggregate: return aggregate_error(span, what, unit);
    case Kind::Having:
      return base::diagnose<base::kAggregate>(span, what, unit).with_hint("Filter rows with WHERE.");
    case Kind::Qualify:
    case Kind::Window:
    case Kind::StreamWindow: return window_error(span, what, unit);
    case Kind::Subquery:
      return base::diagnose<base::kSubquery>(span, what, unit)
          .with_hint(
              "Join the other table with LEFT OUTER JOIN on its primary key, and use its columns here.");
    case Kind::With:
      return base::diagnose<base::kSubquery>(span, what, unit)
          .with_hint("Write the query in FROM as a derived table: FROM (SELECT …) name.");
    case Kind::Distinct:
      return across_records("Load every row, and remove duplicates when you query the table.");
    case Kind::OrderBy:
      return across_records("Rows keep the order of the input. Sort when you query the table.");
    case Kind::Offset: return across_records("Choose rows with WHERE.");
    case Kind::SetOperation:
      return across_records(
          "Write one statement for each query. Rows of constants can share one VALUES list.");
    case Kind::Other:
      return base::diagnose<base::kNotSupported>(span, what).with_hint("{}", advice_for_unsupported(what));
  }
  std::unreachable();
}

}  // namespace

base::Diagnostic aggregate_error(const base::SourceSpan& span, std::string_view what, std::string_view unit) {
  return base::diagnose<base::kAggregate>(span, what, unit)
      .with_hint("Each record is handled by itself. Load the rows, and aggregate when you query the table.");
}

base::Diagnostic window_error(const base::SourceSpan& span, std::string_view what, std::string_view unit) {
  return base::diagnose<base::kWindow>(span, what, unit)
      .with_hint(
          "Each record is handled by itself. Load the rows, and apply the window when you query the table.");
}

void Context::report(base::Diagnostic diagnostic) {
  // No part of a function's body is to blame for the size of a call.
  if (diagnostic.kind == &base::kTooComplex && !inlining.empty()) diagnostic.span = inlining.front().site;
  const bool is_first_error = diagnostic.kind->severity == base::Severity::Error && !analysis.failed;
  analysis.failed |= is_first_error;
  // A wildcard or an inlined function binds the same text many times, and one missing alias has many uses.
  const bool repeats = std::ranges::any_of(analysis.diagnostics, [&](const base::Diagnostic& earlier) {
    if (earlier.kind == &base::kUnknownAlias && earlier.message == diagnostic.message) return true;
    return earlier.kind == diagnostic.kind && earlier.span.source == diagnostic.span.source &&
           earlier.span.begin == diagnostic.span.begin && earlier.span.end == diagnostic.span.end;
  });
  if (is_first_error || (!repeats && analysis.diagnostics.size() < kMaxDiagnostics)) {
    analysis.diagnostics.push_back(std::move(diagnostic));
  }
}

void Context::note_addition(const base::SourceSpan& span, std::string_view what, std::string hint) {
  if (options.snowflake) report(base::diagnose<base::kNotInSnowflake>(span, what).with_hint("{}", hint));
}

void Context::note_foreign_spellings(const base::SourceSpan& text) {
  if (!options.snowflake) return;
  for (const auto& [span, what, hint] : parser::find_foreign_spellings(text))
    note_addition(span, what, std::string(hint));
}

void Context::report_unsupported(const parser::Unsupported& unsupported) {
  report(unsupported_error(unsupported, unit));
}

ObjectName Context::complete(const parser::QualifiedName& name) const {
  if (name.parts.size() > 3) refuse(base::diagnose<base::kNameTooLong>(name.span(), parser::to_sql(name)));
  std::vector<base::Name> parts;
  parts.reserve(name.parts.size());
  for (const parser::Identifier& part : name.parts) parts.push_back(part.name);
  return catalog.session().complete(parts);
}

void Context::refuse_unknown(const parser::QualifiedName& name, std::string_view noun,
                             const std::vector<std::shared_ptr<const Definition>>& known) const {
  const ObjectName wanted = complete(name);
  if (catalog.is_broken(wanted)) throw AlreadyReported{};
  const std::string written = parser::to_sql(name);
  auto error = noun == "table" || noun == "stream"
                   ? base::diagnose<base::kUnknownTable>(name.span(), noun, written)
                   : base::diagnose<base::kUnknownObject>(name.span(), noun, written);
  std::vector<std::string> keys;
  for (const auto& definition : known) {
    const ObjectName& other = definition->name;
    keys.push_back(other.key());
    if (base::equal_ignoring_case(other.name.text, wanted.name.text)) {
      error.hint =
          "Did you mean " + other.database.sql() + "." + other.schema.sql() + "." + other.name.sql() + "?";
    }
  }
  refuse(with_suggestion(std::move(error), wanted.key(), keys));
}

}  // namespace penstock::semantic
