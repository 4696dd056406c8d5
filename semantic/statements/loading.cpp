#include "semantic/statements/loading.h"

#include <algorithm>
#include <ranges>

#include "base/catalogue/restrictions.h"
#include "base/catalogue/semantics.h"
#include "semantic/queries/from.h"

namespace penstock::semantic {
namespace {

using base::SqlType;
using base::TypeKind;

constexpr std::string_view kDefaultPipeSuffix = "-STREAMING";

// The written cast, if any, that has rounded this value to a whole number.
ExprPtr rounding_cast(const ExprBuilder& builder, const ExprPtr& expr) {
  const ExprPtr value = builder.definition_of(expr);
  if (value->type.kind != TypeKind::Number || value->type.scale != 0) return nullptr;
  const ExprPtr source = cast_operand(value);
  const auto* form = std::get_if<Form>(&value->node);
  if (form != nullptr && *form == Form::Coalesce) return rounding_cast(builder, value->operands.front());
  if (!source || source->type.kind == TypeKind::Boolean) return nullptr;
  return source->type.kind == TypeKind::Number && source->type.scale == 0 ? rounding_cast(builder, source)
                                                                          : value;
}

void warn_of_rounding(Context& context, const TableColumn& column, const ExprPtr& value) {
  const bool has_scale = column.type.kind == TypeKind::Number && column.type.scale > 0;
  const ExprPtr cast = has_scale ? rounding_cast(context.builder, value) : nullptr;
  if (!cast) return;
  context.report(base::diagnose<base::kCastDropsFraction>(cast->span, column.name.sql(), column.type.sql())
                     .with_hint("Write {} to keep the fraction.",
                                written_cast(cast->operands[0]->span, column.type.sql())));
}

void warn_of_swap(Context& context, const Table& table, std::span<const size_t> targets,
                  std::span<const ResultColumn> values) {
  NameIndex columns;
  for (const size_t target : targets) columns.add(table.columns[target].name);
  const auto belongs_at = [&](size_t i) {
    const std::vector<size_t> found =
        values[i].is_named ? columns.find(values[i].name) : std::vector<size_t>();
    return found.empty() ? i : found.front();
  };
  for (size_t i = 0; i < values.size(); ++i) {
    const size_t other = belongs_at(i);
    if (other == i || belongs_at(other) == other) continue;
    context.report(
        base::diagnose<base::kColumnsLookSwapped>(values[i].span, values[i].name.sql(),
                                                  table.columns[targets[i]].name.sql())
            .with_hint(
                "Values pair up with columns by position. Reorder the SELECT list or the column list."));
    return;
  }
}

base::Diagnostic count_error(const Table& table, std::span<const size_t> targets,
                             std::span<const parser::Identifier> names,
                             std::span<const ResultColumn> values) {
  std::vector<std::string> unfilled;
  for (size_t i = values.size(); i < targets.size(); ++i) {
    unfilled.push_back(table.columns[targets[i]].name.sql());
  }
  const base::SourceSpan span = unfilled.empty() ? values[targets.size()].span
                                : names.empty()  ? values.front().span.through(values.back().span)
                                                 : names[values.size()].span;
  auto error = base::diagnose<base::kColumnCount>(span, counted(values.size(), "value"),
                                                  counted(targets.size(), "column"));
  error.detail = unfilled.empty() ? "No column is left for this value."
                                  : "Nothing is left for " + listed(unfilled) + ".";
  if (values.size() == 1 && values[0].name.text == "$1") {
    error.hint = "The record is the one value $1. Give a path for each column, such as $1:" +
                 table.columns[targets[0]].name.sql() +
                 ", or use MATCH_BY_COLUMN_NAME in place of the SELECT.";
  } else if (names.empty() && !unfilled.empty()) {
    error.hint = "To fill only some columns, list them after the table's name: " + table.key() + " (" +
                 table.columns[0].name.sql() + ", …).";
  }
  return error;
}

ExprPtr truncated(ExprBuilder& builder, const ExprPtr& value, const SqlType& type) {
  if (type.kind != TypeKind::Varchar || type.length == 0) return value;
  return builder.call("LEFT", {value, builder.integer(type.length, value->span)}, value->span);
}

// An unquoted column answers to its name in upper or in lower case.
ExprPtr key_for(ExprBuilder& builder, const ExprPtr& record, const TableColumn& column, bool ignores_case) {
  const auto access = [&](std::string key) {
    return builder.make(MemberAccess{std::move(key), ignores_case}, {record}, record->type, column.span);
  };
  if (ignores_case || column.name.quoted) return access(column.name.text);
  return builder.coalesce({access(base::ascii_upper(column.name.text)), access(column.name.shown())}, "",
                          column.span);
}

// Binds a load that no statement asked for, and throws its errors.
template <class Make>
Plan standalone_plan(const Table& table, const Session& session, const Make& values_of) {
  Catalog catalog;
  const CatalogChange change = session;
  catalog.apply({&change, 1});
  const AnalyzerOptions options;
  Context context(catalog, options);
  Chain chain(context);
  Plan plan;
  if (!context.attempt(
          [&] { plan = chain.finish(table_outputs(context, table, values_of(chain), table.span)); })) {
    throw base::StatementError(std::move(context.analysis.diagnostics));
  }
  return plan;
}

Plan plan_by_name(const Table& table, const Session& session, Matching matching) {
  return standalone_plan(table, session, [&](Chain& chain) {
    return values_by_name(chain.context.builder, table, read_records(chain, table.span), matching);
  });
}

}  // namespace

size_t find_column(const Table& table, const parser::Identifier& name) {
  const auto is_exact = [&](const TableColumn& column) { return column.name.shown() == name.name.shown(); };
  if (const auto exact = std::ranges::find_if(table.columns, is_exact); exact != table.columns.end()) {
    return exact - table.columns.begin();
  }
  if (const auto position = find_named(table.columns, name.name)) return *position;
  const std::vector<std::string> names = names_of(table.columns);
  refuse(with_suggestion(
      base::diagnose<base::kUnknownColumn>(name.span, name.name.sql() + " of table " + table.key())
          .with_detail("{}", its("column", names)),
      name.name.text, names));
}

std::vector<size_t> target_columns(Context& context, const Table& table,
                                   std::span<const parser::Identifier> names) {
  if (names.empty()) return {std::from_range, std::views::iota(size_t{0}, table.columns.size())};
  std::vector<size_t> targets;
  NameIndex seen;
  for (const parser::Identifier& name : names) {
    context.attempt([&] {
      const size_t position = find_column(table, name);
      seen.add_distinct(table.columns[position].name, "column", name.span);
      targets.push_back(position);
    });
  }
  if (targets.size() != names.size()) throw AlreadyReported{};
  return targets;
}

ExprPtr default_of(ExprBuilder& builder, const TableColumn& column, const base::SourceSpan& span) {
  return column.default_value ? builder.import(column.default_value) : builder.null(column.type, span);
}

void check_not_numbered(const TableColumn& column, const base::SourceSpan& span) {
  // Only AUTOINCREMENT and IDENTITY declare a default that has no expression.
  if (column.default_value || column.default_sql.empty()) return;
  refuse(base::diagnose<base::kNotSupported>(span, "numbering the rows in column " + column.name.sql())
             .with_detail("It is declared {}, but Penstock keeps no counters.", column.default_sql)
             .with_hint("Give it a value, or declare it as STRING DEFAULT UUID_STRING()."));
}

ExprPtr value_for(ExprBuilder& builder, const TableColumn& column, const ExprPtr& value) {
  return value->type == column.type ? value
                                    : builder.assign(value, column.type, "column " + column.name.sql());
}

std::vector<Output> table_outputs(Context& context, const Table& table, const Exprs& values,
                                  const base::SourceSpan& span) {
  std::vector<Output> outputs;
  for (const TableColumn& column : table.columns) {
    const ExprPtr& given = values[outputs.size()];
    if (!given) check_not_numbered(column, span);
    if (!given && column.not_null && !column.default_value) {
      refuse(base::diagnose<base::kColumnNeedsValue>(span, column.name.sql())
                 .with_hint("Give it a value, or declare it with a DEFAULT."));
    }
    outputs.push_back(
        {column.name, given ? given : default_of(context.builder, column, span), column.not_null});
  }
  return outputs;
}

Exprs values_by_position(Context& context, const Table& table, std::span<const parser::Identifier> names,
                         const Selection& selection, bool truncates) {
  const std::vector<size_t> targets = target_columns(context, table, names);
  if (!selection.is_complete) throw AlreadyReported{};
  if (targets.size() != selection.columns.size()) {
    refuse(count_error(table, targets, names, selection.columns));
  }
  warn_of_swap(context, table, targets, selection.columns);
  Exprs values(table.columns.size());
  for (size_t i = 0; i < targets.size(); ++i) {
    const TableColumn& column = table.columns[targets[i]];
    const ExprPtr& value = selection.columns[i].value;
    if (!value) continue;
    warn_of_rounding(context, column, value);
    context.attempt([&] {
      values[targets[i]] = value_for(context.builder, column,
                                     truncates ? truncated(context.builder, value, column.type) : value);
    });
  }
  context.stop_if_failed();
  return values;
}

Exprs values_by_name(ExprBuilder& builder, const Table& table, const ExprPtr& record, Matching matching) {
  Exprs values;
  for (const TableColumn& column : table.columns) {
    const base::SourceSpan& span = column.span;
    const ExprPtr member = key_for(builder, record, column, matching.ignores_case);
    ExprPtr value = matching.truncates ? truncated(builder, member, column.type) : member;
    if (column.type.kind == TypeKind::Binary && matching.binary_is_base64) {
      value = builder.call(
          "TO_BINARY", {builder.cast(value, SqlType::varchar(), span), builder.text("BASE64", span)}, span);
    }
    value = builder.cast(value, column.type, span);
    if (column.default_value) {
      value = builder.choose({builder.is_null(member, span), default_of(builder, column, span), value},
                             "DEFAULT", span);
    }
    values.push_back(std::move(value));
  }
  return values;
}

ExprPtr read_records(Chain& chain, const base::SourceSpan& span) {
  const Column record = chain.context.builder.new_column({"$1"}, SqlType::of(TypeKind::Variant));
  chain.plan.source = RecordSource{record};
  return chain.context.builder.column(record, span);
}

void check_reads_stored_rows(const Chain& chain, std::string_view statement) {
  if (chain.origin != Origin::DataSource && chain.origin != Origin::Stream) return;
  refuse(
      base::diagnose<base::kPipeSource>(chain.origin_span, statement, "a stream")
          .with_hint("To load records as they arrive, write CREATE PIPE … AS COPY INTO … FROM (SELECT …)."));
}

bool is_default_pipe_name(std::string_view name) {
  return base::ascii_upper(name).ends_with(kDefaultPipeSuffix);
}

std::shared_ptr<const Table> table_of_default_pipe(const Catalog& catalog, std::string_view name) {
  std::string unquoted(name);
  std::erase(unquoted, '"');
  if (!is_default_pipe_name(unquoted)) return nullptr;
  unquoted.resize(unquoted.size() - kDefaultPipeSuffix.size());
  return catalog.tables().find_written(unquoted, catalog.session());
}

std::shared_ptr<const Pipe> default_pipe(const Table& table, const Session& session) {
  Pipe pipe{{table.name, table.span}, plan_by_name(table, session, {.binary_is_base64 = true}), table.key()};
  const base::Name& name = table.name.name;
  pipe.name.name = {
      (name.quoted ? name.text : base::ascii_upper(name.text)) + std::string(kDefaultPipeSuffix), true};
  pipe.sql = "COPY INTO " + table.key() +
             " FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE";
  pipe.expanded_sql = pipe.sql;
  return std::make_shared<const Pipe>(std::move(pipe));
}

Plan plan_json_load(const Table& table, const Session& session) { return plan_by_name(table, session, {}); }

Plan plan_row_load(const Table& table, std::span<const base::Field> given, const Session& session) {
  return standalone_plan(table, session, [&](Chain& chain) {
    ExprBuilder& builder = chain.context.builder;
    const TableSource source{table.key(), columns_for(builder, given)};
    chain.plan.source = source;
    NameIndex names;
    for (const base::Field& field : given) names.add({field.name.text, true});
    Exprs values;
    for (const TableColumn& column : table.columns) {
      std::vector<size_t> found = names.find({column.name.shown(), true});
      if (found.empty()) found = names.find({column.name.text});
      if (found.size() > 1) {
        refuse(base::diagnose<base::kDuplicateName>(column.span, "column", column.name.sql()));
      }
      ExprPtr value = found.empty() ? nullptr : builder.column(source.columns[found.front()], column.span);
      if (value && value->type.kind == TypeKind::Varchar && base::is_held_as_variant(column.type.kind)) {
        value = builder.call("PARSE_JSON", {value}, column.span);
      }
      values.push_back(value ? builder.cast(value, column.type, column.span) : nullptr);
    }
    return values;
  });
}

}  // namespace penstock::semantic
