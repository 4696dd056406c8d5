#include "semantic/queries/from.h"

#include <algorithm>

#include "base/catalogue/restrictions.h"
#include "base/catalogue/semantics.h"
#include "parser/printer.h"
#include "semantic/binder/expressions.h"
#include "semantic/queries/table_functions.h"
#include "semantic/queries/values.h"

namespace penstock::semantic {
namespace {

using parser::FromItem;
using parser::JoinKind;
using Values = std::vector<NamedValue>;

std::string function_name(const FromItem& item) {
  const auto* function = std::get_if<parser::FunctionSource>(&item.source);
  return function != nullptr ? called_name(*function->call) : "";
}

// DATA_SOURCE and ERROR_TABLE are written as functions, but are sources.
bool generates(const FromItem& item) {
  return std::holds_alternative<parser::FunctionSource>(item.source) &&
         function_name(item) != "DATA_SOURCE" && function_name(item) != "ERROR_TABLE";
}

bool names_json_file(const base::Name& last_part) {
  const std::string extension = last_part.shown();
  return extension == "json" || extension == "ndjson" || extension == "jsonl";
}

bool is_named(const FromItem& item) { return std::holds_alternative<parser::NamedSource>(item.source); }

Relation relation_for(const FromItem& item) {
  Relation relation{.span = item.alias ? item.alias->span : item.span};
  if (const auto* named = std::get_if<parser::NamedSource>(&item.source)) {
    (item.alias ? relation.hidden_name : relation.alias) = named->name.last();
  }
  if (item.alias) relation.alias = item.alias->name;
  return relation;
}

void set_columns(Relation& relation, Values columns, const FromItem& item) {
  const auto& aliases = item.column_aliases;
  if (aliases.size() > columns.size()) {
    refuse(base::diagnose<base::kColumnCount>(aliases[columns.size()].span, counted(aliases.size(), "name"),
                                              counted(columns.size(), "column"))
               .with_detail("{}", its("column", names_of(columns))));
  }
  for (size_t i = 0; i < columns.size(); ++i) {
    relation.columns.add(i < aliases.size() ? aliases[i].name : columns[i].name, std::move(columns[i].value));
  }
}

class FromBinder {
 public:
  FromBinder(Chain& chain, Scope& scope) : chain_(chain), scope_(scope), context_(chain.context) {}

  void bind(std::vector<FromItem>& items) {
    for (const FromItem& item : items) {
      if (item.alias) scope_.later_aliases.push_back(item.alias->name);
    }
    if (items.empty() || generates(items.front())) {
      chain_.plan.source = one_empty_row();
      if (items.empty() || is_table_function(function_name(items.front()))) chain_.origin = Origin::Constants;
      if (!items.empty()) chain_.origin_span = items.front().span;
    }
    for (FromItem& item : items) {
      if (item.alias) scope_.later_aliases.erase(scope_.later_aliases.begin());
      if (generates(item)) {
        add_table_function(item);
      } else if (&item == &items.front()) {
        add_source(item);
      } else {
        add_dimension(item);
      }
    }
    scope_.needs_qualified_stream = has_dimension_ && chain_.is_pipe();
  }

 private:
  // A relation that has an error still goes in scope, to silence its uses.
  template <class Bind>
  bool add_relation(const FromItem& item, Relation::Kind kind, const Bind& columns_of) {
    Relation relation = relation_for(item);
    relation.kind = kind;
    const bool succeeded = context_.attempt([&] { set_columns(relation, columns_of(relation), item); });
    relation.is_broken |= !succeeded;
    scope_.add(std::move(relation));
    return succeeded;
  }

  void add_source(FromItem& item) {
    chain_.origin_span = item.span;
    add_relation(item, Relation::Kind::Rows, [&](Relation& relation) {
      return std::visit([&](auto& source) { return read(source, relation, item.span); }, item.source);
    });
  }

  Values read_records(std::optional<std::string> path, Relation& relation, const base::SourceSpan& span) {
    const Column record = context_.builder.new_column({"$1"}, base::SqlType::of(base::TypeKind::Variant));
    chain_.origin = path ? Origin::File : Origin::DataSource;
    chain_.plan.source = RecordSource{record, std::move(path)};
    relation.kind = Relation::Kind::Records;
    return references_to(context_.builder, {&record, 1}, span);
  }

  Values read_table(TableSource source, const base::SourceSpan& span) {
    Values values = references_to(context_.builder, source.columns, span);
    chain_.plan.source = std::move(source);
    chain_.origin = Origin::Table;
    return values;
  }

  Values read_stream(const Stream& stream, const base::SourceSpan& span) {
    chain_.origin = Origin::Stream;
    if (!stream.plan) {
      if (context_.catalog.is_broken(stream.name)) throw AlreadyReported{};
      refuse(base::diagnose<base::kStreamNotFed>(span, stream.key())
                 .with_hint("Put the SELECT … INTO {} before this statement.", stream.key()));
    }
    chain_.plan.source = stream.plan->source;
    chain_.plan.metadata = stream.plan->metadata;
    chain_.plan.steps = stream.plan->steps;
    chain_.upstream = stream.upstream;
    chain_.upstream.push_back(stream.key());
    context_.builder.resume(*stream.plan, stream.column_count);
    Values fields;
    fields.reserve(stream.plan->outputs.size());
    for (const Output& output : stream.plan->outputs) fields.push_back({output.name, output.value});
    return project(std::move(fields), span);
  }

  // Later steps may repeat a row, and must then see the same values.
  Values project(Values values, const base::SourceSpan& span) {
    Project step;
    for (auto& [name, value] : values) {
      if (value && value->type.kind != base::TypeKind::Null) {
        value = context_.builder.define(step, name, value);
      }
    }
    chain_.add(std::move(step), span);
    return values;
  }

  Values read(const parser::NamedSource& source, Relation& /*relation*/, const base::SourceSpan& span) {
    if (source.name.parts[0].name.text.starts_with('@')) {
      refuse(base::diagnose<base::kNotSupported>(span, "reading from a stage")
                 .with_hint(
                     "Read TABLE(DATA_SOURCE(TYPE => 'STREAMING')), and pass the files to penstock run."));
    }
    const Catalog& catalog = context_.catalog;
    const ObjectName name = context_.complete(source.name);
    if (const auto stream = catalog.streams().find(name)) return read_stream(*stream, span);
    if (const auto table = catalog.tables().find(name)) {
      return read_table({table->key(), columns_for(context_.builder, table->columns)}, span);
    }
    if (context_.unit == "a pipe" && !catalog.is_broken(name)) refuse(pipe_source_error(span));
    if (source.name.parts.size() > 1 && names_json_file(source.name.last())) {
      refuse(base::diagnose<base::kUnknownTable>(span, "table", excerpt(span))
                 .with_hint("To read the file, put its name in single quotes: '{}'.", excerpt(span)));
    }
    std::vector<std::shared_ptr<const Definition>> known(std::from_range, catalog.tables().all());
    known.append_range(catalog.streams().all());
    context_.refuse_unknown(source.name, context_.unit == "a stream" ? "stream" : "table", known);
  }

  Values read(const parser::FileSource& source, Relation& relation, const base::SourceSpan& span) {
    context_.note_addition(span, "a file as a source",
                           "Read TABLE(DATA_SOURCE(TYPE => 'STREAMING')) in a pipe.");
    return read_records(source.path, relation, span);
  }

  Values read(const parser::FunctionSource& source, Relation& relation, const base::SourceSpan& span) {
    const parser::Expr& call = *source.call;
    if (called_name(call) == "ERROR_TABLE") return read_error_table(call);
    const parser::ExprPtr type = match_arguments(call, std::vector<std::string>{"TYPE"})[0];
    const auto* literal = type ? type->as<parser::Literal>() : nullptr;
    if (literal == nullptr || !base::equal_ignoring_case(literal->text, "STREAMING")) {
      context_.report(base::diagnose<base::kBadConstant>(type ? type->span : call.span,
                                                         "the TYPE of DATA_SOURCE", "'STREAMING'")
                          .with_hint("Write DATA_SOURCE(TYPE => 'STREAMING')."));
    }
    if (source.spelling != parser::FunctionSource::Spelling::Table) {
      context_.note_addition(span, "DATA_SOURCE outside TABLE()", "Write TABLE(" + excerpt(call.span) + ").");
    }
    return read_records(std::nullopt, relation, span);
  }

  Values read_error_table(const parser::Expr& call) {
    check_argument_count("ERROR_TABLE", call.operands.size(), 1, 1, call.span);
    const auto* reference = call.operands[0]->as<parser::ColumnRef>();
    if (reference == nullptr) {
      refuse(base::diagnose<base::kBadConstant>(call.operands[0]->span, "the argument",
                                                "a table's name, without quotes"));
    }
    const auto table = context_.table(reference->name);
    check_error_logging(*table, call.operands[0]->span);
    return read_table({table->key(), columns_for(context_.builder, error_table_columns()), true}, call.span);
  }

  Values read(parser::DerivedSource& source, Relation& relation, const base::SourceSpan& span) {
    Selection inner = bind_select(chain_, *source.query, {});
    note_beyond_grammar(*source.query);
    source.query = inner.expanded;
    relation.kind = Relation::Kind::Derived;
    relation.inner_aliases = std::move(inner.aliases);
    relation.is_broken = !inner.is_complete;
    Values values;
    values.reserve(inner.columns.size());
    for (const ResultColumn& column : inner.columns) values.push_back({column.name, column.value});
    return project(std::move(values), span);
  }

  Values read(const parser::ValuesSource& source, Relation& /*relation*/, const base::SourceSpan& /*span*/) {
    chain_.origin = Origin::Constants;
    return bind_values(chain_, source);
  }

  void warn_beyond_grammar(const base::SourceSpan& span, std::string_view what) {
    if (context_.options.snowflake && chain_.is_pipe()) {
      context_.report(base::diagnose<base::kOutsideSnowflakeGrammar>(span, what));
    }
  }

  void note_beyond_grammar(const parser::Select& inner) {
    if (inner.where) warn_beyond_grammar(inner.where->span, "WHERE in a derived table");
    for (const FromItem& item : inner.from) {
      if (is_named(item)) warn_beyond_grammar(item.join_span, "a join in a derived table");
      if (std::holds_alternative<parser::DerivedSource>(item.source)) {
        warn_beyond_grammar(item.span, "nested derived tables");
      }
    }
  }

  void add_table_function(FromItem& item) {
    if (last_function_ != nullptr && function_name(item) == "FLATTEN") {
      warn_beyond_grammar(item.span, "more than one FLATTEN on a side of the joins");
    }
    last_function_ = &item;
    scope_.needs_qualified_stream = false;
    const bool succeeded = add_relation(item, Relation::Kind::Generated, [&](Relation& relation) {
      return bind_table_function(chain_, scope_, item, relation);
    });
    if (succeeded) context_.attempt([&] { bind_lateral_condition(item); });
  }

  void bind_lateral_condition(FromItem& item) {
    if (item.join >= JoinKind::Right) refuse(join_kind_error(context_, item, ""));
    if (!item.using_columns.empty()) {
      refuse(base::diagnose<base::kLateralCondition>(item.using_columns[0].span));
    }
    if (!item.on) return;
    item.on = expanded(scope_, item.on);
    const ExprPtr condition = context_.builder.condition(bind_expression(scope_, *item.on), "ON");
    if (const auto* value = literal_value(condition);
        value != nullptr && !value->is_null && value->as<bool>())
      return;
    if (item.join == JoinKind::Left) {
      refuse(base::diagnose<base::kLateralCondition>(item.on->span)
                 .with_hint(
                     "Write ON TRUE. The condition can move to WHERE, which drops a record when no element "
                     "passes, or into FILTER(array, x -> …) around the input, which keeps it."));
    }
    chain_.add(Filter{condition}, item.on->span);
  }

  void check_no_flatten_before(const FromItem& join) {
    if (last_function_ == nullptr || !chain_.is_pipe()) return;
    const FromItem& function = *last_function_;
    last_function_ = nullptr;
    const std::string alias = function.alias ? " " + function.alias->name.sql() : "";
    const auto& source_alias = scope_.relations().front().alias;
    context_.report(base::diagnose<base::kFlattenBeforeJoin>(function.span, function_name(function))
                        .with_hint("If {} needs a key from the array, write FROM (SELECT … FROM "
                                   "TABLE(DATA_SOURCE(…)){}, {}{}) x "
                                   "and join on a column of x. Otherwise move it after the joins.",
                                   excerpt(join.span), source_alias ? " " + source_alias->sql() : "",
                                   excerpt(function.span), alias));
  }

  std::shared_ptr<const Table> dimension_of(const FromItem& item) const {
    const auto* named = std::get_if<parser::NamedSource>(&item.source);
    if (named != nullptr && !context_.catalog.streams().find(context_.complete(named->name))) {
      return context_.table(named->name);
    }
    const bool is_derived = std::holds_alternative<parser::DerivedSource>(item.source);
    refuse(
        base::diagnose<base::kNotADimension>(item.span, is_derived ? "a subquery" : excerpt(item.span))
            .with_hint(
                "{}", is_derived
                          ? "Store its rows in a table with a PRIMARY KEY RELY, and join that."
                          : "The source of the rows comes first in FROM, and only tables are joined to it."));
  }

  void add_dimension(FromItem& item) {
    has_dimension_ = true;
    check_no_flatten_before(item);
    std::shared_ptr<const Table> table;
    Lookup lookup{.span = item.span};
    const size_t relations_before = scope_.relations().size();
    const bool succeeded = add_relation(item, Relation::Kind::Dimension, [&](const Relation& relation) {
      table = dimension_of(item);
      lookup.table = table->key();
      lookup.alias = relation.alias->sql();
      lookup.columns = columns_for(context_.builder, table->columns);
      return references_to(context_.builder, lookup.columns, item.span);
    });
    if (!succeeded || scope_.relations().size() == relations_before) return;
    scope_.needs_qualified_stream = chain_.is_pipe();
    join_dimension(chain_, scope_, item, *table, std::move(lookup));
  }

  Chain& chain_;
  Scope& scope_;
  Context& context_;
  const FromItem* last_function_ = nullptr;  // Since the last dimension.
  bool has_dimension_ = false;
};

}  // namespace

std::vector<NamedValue> references_to(ExprBuilder& builder, std::span<const Column> columns,
                                      const base::SourceSpan& span) {
  std::vector<NamedValue> values;
  values.reserve(columns.size());
  for (const Column& column : columns) values.push_back({column.name, builder.column(column, span)});
  return values;
}

base::Diagnostic pipe_source_error(const base::SourceSpan& source) {
  return base::diagnose<base::kPipeSource>(source, "a pipe", excerpt(source))
      .with_hint("Start FROM with TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s, and read the record as s.$1.");
}

void check_error_logging(const Table& table, const base::SourceSpan& span) {
  if (table.error_logging) return;
  refuse(base::diagnose<base::kNoErrorTable>(span, table.key())
             .with_hint("Run ALTER TABLE {} SET ERROR_LOGGING = TRUE.", table.key()));
}

void bind_from(Chain& chain, Scope& scope, std::vector<parser::FromItem>& items) {
  FromBinder(chain, scope).bind(items);
}

}  // namespace penstock::semantic
