#include "compiler/check/scope.h"

#include <ranges>

namespace bwchain::check {

using Role = ir::Variable::Role;

Scope Scope::nested() const {
  Scope inner = within(function);
  inner.around = around;
  return inner;
}

Scope Scope::within(ir::Function& kernel) const {
  Scope inner(script, kernel);
  inner.parent_ = this;
  return inner;
}

void Scope::declare(const ast::Name& name, Local local) {
  if (const Local* other = find(name.text); other && other->kind != Local::Kind::poisoned) {
    throw Refusal(script.report(name.span, mistakes::declared_twice, name.text).cure("give this one another name"));
  }
  local.name = name.text;
  declare(std::move(local));
}

const Local* Scope::find(std::string_view name) const {
  for (const Scope* scope = this; scope; scope = scope->parent_) {
    for (const Local& local : scope->locals_ | std::views::reverse) {
      if (local.name == name) return &local;
    }
  }
  return nullptr;
}

std::vector<const Local*> Scope::in_reach() const {
  std::vector<const Local*> locals;
  for (const Scope* scope = this; scope; scope = scope->parent_) {
    for (const Local& local : scope->locals_ | std::views::reverse) locals.push_back(&local);
  }
  return locals;
}

std::uint32_t Scope::new_variable(Role role, Type type, const Schema* schema) {
  function.variables.push_back({role, type, schema});
  return static_cast<std::uint32_t>(function.variables.size() - 1);
}

Node Scope::variable(std::uint32_t index, Span span) const {
  const ir::Variable& variable = function.variables[index];
  return {.op = Op::variable, .type = variable.type, .span = span, .index = index, .schema = variable.schema};
}

Node Scope::bind(Node value, std::vector<Node>& steps) {
  const Span span = value.span;
  const std::uint32_t index = value.schema ? new_row(value.schema) : new_variable(Role::value, value.type);
  steps.push_back(statement(Op::let, index, std::move(value)));
  return variable(index, span);
}

Node Scope::share(Node value, std::vector<Node>& steps) {
  const Node& base = value.op == Op::field ? value.in[0] : value;
  const bool is_cheap = base.op == Op::constant || base.op == Op::variable || base.op == Op::input;
  return is_cheap ? std::move(value) : bind(std::move(value), steps);
}

Node Scope::counter(Node value, std::vector<Node>& steps) {
  const std::uint32_t index = new_variable(Role::changeable, value.type);
  steps.push_back(statement(Op::assign, index, std::move(value)));
  return variable(index);
}

Node Scope::text(std::string_view value, Span span) const {
  return constant(Datum::of_text(script.program.constants.copy(value)), string_type, span);
}

}  // namespace bwchain::check
