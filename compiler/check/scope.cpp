#include "compiler/check/scope.h"

#include <algorithm>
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

void Scope::declare(Local local) {
  const std::size_t place = locals_.size();
  by_name_.emplace(local.name, place);
  if (const std::optional<std::uint32_t> first = local.first_value()) by_first_value_[{local.kind, *first}] = place;
  if (local.opens_fields || local.walks) rows_.push_back(place);
  locals_.push_back(std::move(local));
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
    const auto [first, end] = scope->by_name_.equal_range(name);
    if (first != end) return &scope->locals_[std::prev(end)->second];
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

std::vector<const Local*> Scope::rows_in_reach(std::string_view also_named) const {
  std::vector<const Local*> locals;
  for (const Scope* scope = this; scope; scope = scope->parent_) {
    std::vector<std::size_t> places = scope->rows_;
    for (auto [named, end] = scope->by_name_.equal_range(also_named); named != end; ++named) {
      if (!std::ranges::contains(scope->rows_, named->second)) places.push_back(named->second);
    }
    std::ranges::sort(places, std::greater());
    for (const std::size_t place : places) locals.push_back(&scope->locals_[place]);
  }
  return locals;
}

const Local* Scope::holder_of(Local::Kind kind, std::uint32_t index) const {
  for (const Scope* scope = this; scope; scope = scope->parent_) {
    const auto after = scope->by_first_value_.upper_bound({kind, index});
    if (after == scope->by_first_value_.begin()) continue;
    const Local& local = scope->locals_[std::prev(after)->second];
    if (local.kind == kind && index - *local.first_value() < (local.schema ? local.schema->size() : 1)) return &local;
  }
  return nullptr;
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

void Scope::count_as_repeated(const Node& code, Span span) const {
  std::size_t& count = script.repeated_operations[&function];
  ir::walk(code, [&](const Node& /*part*/) { ++count; });
  script.require_at_most(most_repeated_operations, count, span,
                         "operations that rule groups, named columns and nested selects repeat");
}

Node Scope::text(std::string_view value, Span span) const {
  return constant(Datum::of_text(script.program.constants.copy(value)), string_type, span);
}

}  // namespace bwchain::check
