#include "compiler/check/abap/lowering.h"

#include <ranges>

#include "compiler/check/abap/exceptions.h"
#include "compiler/check/typing.h"
#include "compiler/program/abap_operations.h"
#include "compiler/program/marks.h"
#include "stdlib/primitives/abap_text.h"

namespace bwchain::abap {

Lowering::Lowering(Scope& outside, Hindsight& hindsight)
    : scope(outside.nested()), script(outside.script), hindsight(hindsight), exit_label(scope.new_label()) {}

Node Lowering::block(const std::function<void()>& body) {
  return captured([&] {
    body();
    return nothing();
  });
}

Node Lowering::captured(const std::function<Node()>& body) {
  const Nesting nesting(script, place);
  std::vector<Node> own;
  const std::unique_ptr<std::vector<Node>, std::function<void(std::vector<Node>*)>> outer(
      std::exchange(steps_, &own), [this](std::vector<Node>* steps) { steps_ = steps; });
  Node last = body();
  if (own.empty()) return last;
  own.push_back(std::move(last));
  return sequence(std::move(own));
}

void Lowering::when(Node condition, const std::function<void()>& then) {
  emit(check::when(std::move(condition), block(then)));
}

void Lowering::choose(Node condition, const std::function<void()>& then, const std::function<void()>& otherwise) {
  Node first = block(then);
  emit(make(Op::choice, {}, {}, std::move(condition), std::move(first), block(otherwise)));
}

void Lowering::succeed_if(Node condition, const std::function<void()>& then, const std::function<void()>& otherwise,
                          Node failure) {
  const auto with_code = [&](const std::function<void()>& body, Node code) {
    return block([&] {
      body();
      set_system_field("subrc", std::move(code));
    });
  };
  Node success = with_code(then, integer(0));
  emit(marked(ir::Mark::success, make(Op::choice, {}, {}, std::move(condition), std::move(success),
                                      with_code(otherwise, std::move(failure)))));
}

void Lowering::at_start(const std::function<void()>& body) {
  std::vector<Handler> open = std::exchange(handlers, {});
  Node steps = block(body);
  start_.push_back(std::move(steps));
  handlers = std::move(open);
}

Node Lowering::whole_routine(Node body) {
  start_.push_back(std::move(body));
  return sequence(std::move(start_));
}

Node Lowering::now(Node value) {
  // Left as it is, the field of a source or stored row lets a lookup by it run ahead.
  const Node& base = value.op == Op::field ? value.in[0] : value;
  const bool is_fixed =
      base.op == Op::variable && scope.function.variables[base.index].role != ir::Variable::Role::changeable;
  return is_fixed || value.op == Op::constant ? std::move(value) : scope.bind(std::move(value), *steps_);
}

Node Lowering::variable(Type type) {
  const std::uint32_t index = scope.new_variable(ir::Variable::Role::changeable, type);
  start_.push_back(statement(Op::overwrite, index, initial(type)));
  return scope.variable(index);
}

void Lowering::set(const Node& variable, Node value) {
  emit(statement(Op::overwrite, variable.index, std::move(value)));
}

Node Lowering::system_field(std::string_view name) {
  const auto known = system_fields_.find(name);
  return known != system_fields_.end() ? known->second : system_fields_.emplace(name, variable(int_type)).first->second;
}

std::optional<std::uint32_t> Lowering::handler_of(std::string_view exception) const {
  for (const Handler& handler : handlers | std::views::reverse) {
    if (std::ranges::any_of(handler.classes, [&](const Term& caught) { return is_kind_of(exception, caught.text); }))
      return handler.label;
  }
  return std::nullopt;
}

Node Lowering::raising(std::string_view exception, Node operation) {
  if (operation.op == Op::constant || operation.op == Op::variable) return operation;
  if (!operation.span.file) operation.span = place;
  if (handlers.empty()) return operation;
  // Each operation stands alone, so that no CATCH takes the fault of an operand for its own.
  for (Node& operand : operation.in) operand = now(std::move(operand));
  const std::optional<std::uint32_t> label = handler_of(exception);
  const Type type = operation.type;
  if (!label) return now(std::move(operation));
  return now(
      make(Op::attempt, type, place, std::move(operation), in_order(statement(Op::leave, *label), initial(type))));
}

void Lowering::require(Node condition, std::string_view exception, std::string_view cause) {
  if (condition.op == Op::constant && condition.constant.number != 0) return;
  if (const std::optional<std::uint32_t> label = handler_of(exception))
    return emit(check::when(negation(std::move(condition)), statement(Op::leave, *label)));
  Node fail = make(Op::fail, {}, place, text(fmt::format("{} ({})", cause, in_capitals(exception))));
  emit(statement(Op::bookkeeping, 0, check::when(negation(std::move(condition)), std::move(fail))));
}

Type Lowering::held_type(Scalar scalar, Type preferred, const std::string& id) const {
  const bool is_plain = id.empty() || hindsight.has_only_plain_leaves || hindsight.plain_leaves.contains(id);
  return is_plain ? scalar.plain() : preferred;
}

const DataType* Lowering::elementary(Scalar scalar, std::string id) {
  const Type preferred = scalar.letter == Letter::d   ? date_type
                         : scalar.letter == Letter::t ? time_type
                                                      : scalar.plain();
  const Type held = held_type(scalar, preferred, id);
  return keep({.leaves = {Leaf{"table_line", scalar, held, std::move(id)}}});
}

const DataType* Lowering::table_of(const DataType* line) {
  if (line->shape >= DataType::Shape::table)
    refuse_construct(place, "a table of tables or objects",
                     "give the outer table's key to each inner line, and keep one flat table");
  return keep({.shape = DataType::Shape::table, .line = line, .key = line->default_key()});
}

const Schema* Lowering::schema_of(const DataType& line) {
  const Schema*& schema = schemas_[&line];
  if (schema) return schema;
  std::vector<Field> fields;
  fields.reserve(line.leaves.size());
  for (const Leaf& leaf : line.leaves) fields.push_back({.name = leaf.name, .type = leaf.held, .place = leaf.place});
  return schema = script.keep(std::move(fields));
}

void Lowering::refuse_construct(Span span, std::string_view construct, std::string way_round) {
  throw Refusal(script.report(span, mistakes::abap_outside_subset, construct).cure(std::move(way_round)));
}

Node invoke(Lowering& lowering, std::string_view function, std::vector<Node> arguments) {
  const auto suits = [&](const Builtin& builtin) {
    const auto takes = [](const Builtin::Parameter& parameter, const Node& argument) {
      return parameter.type == argument.type || (parameter.type.is_text() && argument.type.is_text());
    };
    return builtin.name == function && std::ranges::equal(builtin.parameters, arguments, takes);
  };
  const Builtin* builtin = operations::of_abap(function);
  if (!builtin) {
    const auto found = std::ranges::find_if(builtins(), suits);
    ensure(found != builtins().end());
    builtin = &*found;
  }
  Node call = native(*builtin, lowering.place);
  std::vector<Datum> known;
  for (auto&& [parameter, argument] : std::views::zip(builtin->parameters, arguments)) {
    const Node& value = call.in.emplace_back(converted(lowering.scope, std::move(argument), parameter.type));
    if (value.op == Op::constant) known.push_back(value.constant);
  }
  // What makes a text out of a number may make a huge one.
  if (known.size() < call.in.size() || function == "repeated") return call;
  std::string cause;
  NativeContext context{&lowering.script.program.constants, &cause};
  return builtin->native(&context, known.data()) ? constant(known.front(), call.type, call.span) : call;
}

Node checked_pattern(Lowering& lowering, Node pattern, int how) {
  if (pattern.op != Op::constant) return pattern;
  const Outcome<std::int64_t> trial = match_offset("", pattern.constant.text(), how);
  if (!trial) lowering.refuse(lowering.place, "{}", trial.error());
  return pattern;
}

Node plus(Node left, Node right) {
  if (left.op == Op::constant && right.op == Op::constant)
    return integer(left.constant.integer() + right.constant.integer());
  return make(Op::add, int_type, {}, std::move(left), std::move(right));
}

Node minus(Node left, Node right) {
  if (left.op == Op::constant && right.op == Op::constant)
    return integer(left.constant.integer() - right.constant.integer());
  return make(Op::subtract, int_type, {}, std::move(left), std::move(right));
}

Node is_zero(Node number) {
  Node zero = initial(number.type);
  return equal(std::move(number), std::move(zero));
}

}  // namespace bwchain::abap
