// Statements that define or change a table.
#include "parser/tree/builder.h"

namespace penstock::parser {
namespace {

void apply_enforcement(P::EnforcementContext* context, bool& rely) {
  if (context->RELY() != nullptr) rely = true;
  if (context->NORELY() != nullptr) rely = false;
}

}  // namespace

CreateTable Builder::create_table(P::CreateTableContext* context) {
  CreateTable table{creation(context->createdName())};
  for (P::TableElementContext* element : context->tableElement()) {
    if (element->tableConstraint() != nullptr) {
      add_constraint(element->tableConstraint(), table);
    } else {
      table.columns.push_back(column(element->columnDefinition(), table));
    }
  }
  for (P::PropertyContext* property : context->property()) {
    if (property->option() != nullptr) table.options.push_back(option(property->option()));
  }
  if (context->query() != nullptr) table.query = query(context->query());
  if (context->LIKE() != nullptr) table.like = qualified_name(context->qualifiedName());
  if (context->CLONE() != nullptr)
    table.unsupported.push_back({Unsupported::Kind::Other, "CLONE", span(context->CLONE())});
  return table;
}

// A key, or what is refused, goes to the table.
ColumnDefinition Builder::column(P::ColumnDefinitionContext* context, CreateTable& table) {
  ColumnDefinition result{identifier(context->identifier()), type_name(context->typeName())};
  bool after_key = false;  // RELY belongs to the constraint before it.
  for (P::ColumnPropertyContext* property : context->columnProperty()) {
    if (property->PRIMARY() != nullptr) {
      PrimaryKey& key =
          table.primary_keys.emplace_back(std::nullopt, std::vector{result.name}, false, span(property));
      if (property->identifier() != nullptr) key.constraint_name = identifier(property->identifier());
      after_key = true;
    } else if (property->UNIQUE() != nullptr || property->references() != nullptr) {
      after_key = false;
    } else if (property->enforcement() != nullptr && after_key) {
      apply_enforcement(property->enforcement(), table.primary_keys.back().rely);
    } else if (property->NULL_() != nullptr) {
      result.not_null = property->NOT() != nullptr;
    } else if (property->DEFAULT() != nullptr) {
      result.default_value = arithmetic(property->arithmetic());
    } else if (property->numbering() != nullptr) {
      // The value is left to the database, as with DEFAULT in VALUES.
      result.default_value = make_expr(Literal{Literal::Kind::Default}, {}, span(property));
    } else if (P::RefusedPropertyContext* refused = property->refusedProperty()) {
      const base::SourceSpan word = span(refused->start);
      table.unsupported.push_back(
          {Unsupported::Kind::Other,
           refused->AS() != nullptr ? "a computed column" : base::ascii_upper(word.text()), word});
    }
  }
  return result;
}

void Builder::add_constraint(P::TableConstraintContext* context, CreateTable& table) {
  if (context->CHECK() != nullptr)
    table.unsupported.push_back({Unsupported::Kind::Other, "CHECK", span(context->CHECK())});
  if (context->PRIMARY() == nullptr) return;
  PrimaryKey key{.columns = names(context->names()), .span = span(context)};
  if (context->identifier() != nullptr) key.constraint_name = identifier(context->identifier());
  for (P::EnforcementContext* enforcement : context->enforcement()) apply_enforcement(enforcement, key.rely);
  table.primary_keys.push_back(std::move(key));
}

AlterTable Builder::alter_table(P::AlterTableContext* context) {
  AlterTable result{qualified_name(context->alteredName()->qualifiedName()),
                    context->alteredName()->IF() != nullptr, AlterTable::SetOptions{}};
  if (context->ADD() != nullptr) {
    result.action = add_to_table(context);
  } else if (P::ConstraintNameContext* constraint = context->constraintName()) {
    AlterTable::SetRely change;
    if (constraint->identifier() != nullptr) change.name = identifier(constraint->identifier());
    for (P::EnforcementContext* enforcement : context->enforcement()) {
      apply_enforcement(enforcement, change.rely);
      if (enforcement->RELY() != nullptr || enforcement->NORELY() != nullptr) result.action = change;
    }
    if (context->DROP() != nullptr) result.action = AlterTable::DropConstraint{change.name};
  } else if (context->identifier(0) != nullptr) {
    result.action = AlterTable::DropColumns{each(context->identifier(), &Builder::identifier)};
  } else if (context->RENAME() != nullptr) {
    result.action = AlterTable::Rename{qualified_name(context->qualifiedName())};
  } else if (P::SetOptionsContext* options = context->setOptions()) {
    result.action = AlterTable::SetOptions{set_options(options), options->UNSET() != nullptr};
  } else if (context->refusedAlteration() != nullptr) {
    result.action = unsupported(Unsupported::Kind::Other, context->refusedAlteration());
  } else if (context->refusedColumnChange() != nullptr) {
    result.action = unsupported(Unsupported::Kind::Other, context->refusedColumnChange());
  }
  return result;
}

decltype(AlterTable::action) Builder::add_to_table(P::AlterTableContext* context) {
  CreateTable added;
  if (context->tableConstraint() != nullptr) {
    add_constraint(context->tableConstraint(), added);
  } else {
    for (P::ColumnDefinitionContext* definition : context->addedColumns()->columnDefinition()) {
      added.columns.push_back(column(definition, added));
    }
  }
  if (!added.unsupported.empty()) return added.unsupported.front();
  if (added.primary_keys.empty()) {
    if (added.columns.empty()) return AlterTable::SetOptions{};
    return AlterTable::AddColumns{std::move(added.columns)};
  }
  if (added.columns.empty()) return added.primary_keys.front();
  return Unsupported{Unsupported::Kind::Other, "PRIMARY KEY on an added column",
                     added.primary_keys.front().span};
}

Update Builder::update(P::UpdateContext* context) {
  Update result{qualified_name(context->qualifiedName()), alias(context->alias())};
  for (P::AssignmentContext* assignment : context->assignment()) {
    result.assignments.push_back(
        {qualified_name(assignment->qualifiedName()).parts.back(), stored_value(assignment->expression())});
  }
  result.where = optional_expression(context->expression());
  return result;
}

// A value of VALUES or SET, the only places where DEFAULT is a keyword.
ExprPtr Builder::stored_value(P::ExpressionContext* context) {
  if (context->start != context->stop || context->start->getType() != P::DEFAULT) return expression(context);
  return make_expr(Literal{Literal::Kind::Default}, {}, span(context));
}

}  // namespace penstock::parser
