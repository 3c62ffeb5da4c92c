#include "compiler/assist/landmarks.h"

namespace bwchain::assist {

Landmarks::Landmarks(const ast::Script& script) { add_all(script.declarations, script.statements); }

void Landmarks::add(const ast::Declaration& declaration) {
  if (declaration.kind == ast::Declaration::Kind::function) operands.insert(declaration.name.span.begin);
  add_all(declaration.type, declaration.value, declaration.fields, declaration.settings, declaration.parameters,
          declaration.members, declaration.body);
}

void Landmarks::add(const ast::Parameter& parameter) {
  add(parameter.type);
  add_all(parameter.default_value);
}

void Landmarks::add(const ast::Field& field) { add_all(field.type); }

void Landmarks::add(const ast::Type& type) {
  types.insert(type.name.span.begin);
  add_all(type.fields);
}

void Landmarks::add(const ast::Statement& statement) {
  add_all(statement.type, statement.values, statement.where, statement.options, statement.keys, statement.table,
          statement.body, statement.otherwise);
}

void Landmarks::add(const ast::Expression& expression) {
  using enum ast::Expression::Kind;
  if (expression.kind == name || expression.kind == member || expression.kind == call) {
    operands.insert(expression.text_span.begin);
  }
  add_all(expression.operands);
  if (expression.query) add_all(expression.query->selects, expression.query->order_by, expression.query->limit);
}

void Landmarks::add(const ast::Select& select) {
  add_all(select.columns, select.from, select.joins, select.where, select.group_by, select.having);
}

void Landmarks::add(const ast::Select::Join& join) {
  add(join.table);
  add(join.condition);
}

void Landmarks::add(const ast::SortKey& key) { add(key.value); }

void Landmarks::add(const ast::TableLiteral& table) { tables.push_back(&table); }

}  // namespace bwchain::assist
