#include <ranges>

#include "compiler/check/abap/conditions.h"
#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/declarations.h"
#include "compiler/check/abap/exceptions.h"
#include "compiler/check/abap/expressions.h"
#include "compiler/check/abap/statement_shapes.h"
#include "compiler/check/abap/statements.h"
#include "compiler/program/marks.h"

namespace bwchain::abap {
namespace {

Node body_of(Lowering& lowering, const Statement& block) {
  return lowering.block([&] { lower_block(lowering, block.body); });
}

/// Each but the last way has a condition. Many follow one another, so that the tree stays shallow.
void first_of(Lowering& lowering, std::vector<std::pair<Node, Node>> ways, Node otherwise, ir::Mark mark) {
  constexpr std::size_t most_nested = 20;
  const std::uint32_t done = lowering.scope.new_label();
  std::vector<Node> steps;
  for (auto& [test, body] : ways | std::views::take(ways.size() - std::min(ways.size(), most_nested)))
    steps.push_back(marked(mark, when(std::move(test), in_order(std::move(body), statement(Op::leave, done)))));
  for (auto& [test, body] : ways | std::views::reverse | std::views::take(most_nested))
    otherwise = marked(mark, make(Op::choice, {}, {}, std::move(test), std::move(body), std::move(otherwise)));
  steps.push_back(std::move(otherwise));
  lowering.emit(statement(Op::block, done, sequence(std::move(steps))));
}

void lower_if(Lowering& lowering, const Statement& block) {
  std::vector<std::pair<Node, Node>> ways;
  Node otherwise;
  const auto add = [&](const Statement& way) {
    lowering.place = way.span;
    if (way.verb == "else") return void(otherwise = body_of(lowering, way));
    Node test = condition(lowering, way.words.front());
    ways.emplace_back(std::move(test), body_of(lowering, way));
  };
  add(block);
  std::ranges::for_each(block.branches, add);
  first_of(lowering, std::move(ways), std::move(otherwise), ir::Mark::branch);
}

void lower_case_block(Lowering& lowering, const Statement& block) {
  if (!block.body.empty()) lowering.refuse(block.body.front().span, "WHEN must follow CASE directly");
  const Value subject = lowering.now(value_of(lowering, block.words.front()));
  std::vector<std::pair<Node, Node>> ways;
  Node otherwise;
  for (const Statement& way : block.branches) {
    lowering.place = way.span;
    std::vector<Node> tests;
    for (const Term& value : way.words) {
      if (value.kind != Term::Kind::keyword)
        tests.push_back(lowering.captured([&] { return compared(lowering, "=", subject, value_of(lowering, value)); }));
    }
    Node body = marked_block(ir::Mark::arm, way.span, body_of(lowering, way));
    tests.empty() ? void(otherwise = std::move(body))
                  : void(ways.emplace_back(any_of(std::move(tests)), std::move(body)));
  }
  first_of(lowering, std::move(ways), std::move(otherwise), ir::Mark::none);
}

/// DO and WHILE
void lower_counted_loop(Lowering& lowering, const Statement& block) {
  const bool has_count = block.verb == "do" && !block.words.empty();
  const Node count =
      has_count ? lowering.now(integer_of(lowering, value_of(lowering, block.words.front()))) : nothing();
  const Node outer_index = lowering.now(lowering.system_field("index"));
  const Node passes = lowering.variable(int_type);
  const Lowering::Loop loop{.exit_label = lowering.scope.new_label()};
  lowering.set(passes, integer(0));
  const auto before = [&] {
    lowering.set(passes, plus(passes, integer(1)));
    lowering.set_system_field("index", passes);
    if (block.words.empty()) return;
    lowering.emit(when(has_count ? less(count, passes) : negation(condition(lowering, block.words.front())),
                       statement(Op::leave, loop.exit_label)));
  };
  lower_loop(lowering, loop, block, before, [](Node body) { return statement(Op::loop, 0, std::move(body)); });
  lowering.set_system_field("index", outer_index);
}

/// EXIT, CONTINUE, CHECK and RETURN
void lower_jump(Lowering& lowering, const Statement& jump) {
  const bool leaves_routine = jump.verb == "return" || lowering.loops.empty();
  if (leaves_routine && jump.verb == "continue") lowering.refuse(jump.span, "CONTINUE belongs in a loop");
  Node leave = statement(Op::leave, leaves_routine        ? lowering.exit_label
                                    : jump.verb == "exit" ? lowering.loops.back().exit_label
                                                          : lowering.loops.back().next_label);
  if (jump.verb != "check") return lowering.emit(std::move(leave));
  lowering.emit(marked(ir::Mark::branch,
                       make(Op::choice, {}, {}, condition(lowering, jump.words.front()), nothing(), std::move(leave))));
}

void require_class(Lowering& lowering, const Term& name) {
  if (!is_exception_class(name.text))
    lowering.refuse_construct(name.span, fmt::format("the exception class `{}`", name.text),
                              "use CX_ROOT, a CX_SY_ class of arithmetic, conversion or tables, or a CX_RSROUT_ one");
}

bool is_exception_object(Lowering& lowering, const Term& name) {
  const auto declared = lowering.data.find(own_name(name));
  return declared != lowering.data.end() && declared->second.type->shape == DataType::Shape::exception;
}

void lower_try(Lowering& lowering, const Statement& block) {
  const std::size_t outer = lowering.handlers.size();
  std::vector<std::uint32_t> labels;
  for (const Statement& handler : block.branches) {
    for (const Term& name : handler.terms().operands()) require_class(lowering, name);
    labels.push_back(lowering.scope.new_label());
    lowering.handlers.insert(lowering.handlers.begin() + static_cast<std::ptrdiff_t>(outer),
                             {handler.terms().operands(), labels.back()});
  }
  lowering.script.require_at_most(deepest_check / 20, labels.size(), block.span, "CATCH blocks");
  Node steps = body_of(lowering, block);
  lowering.handlers.resize(outer);
  const Node finish = statement(Op::leave, lowering.scope.new_label());
  for (const auto& [handler, label] : std::views::zip(block.branches, labels)) {
    const Term* const object = handler.terms().after("into");
    if (object && object->kind != Term::Kind::declaration && !is_exception_object(lowering, *object))
      lowering.refuse(object->span, "`{}` is not declared as a reference to an exception", object->span.text());
    if (object && object->kind == Term::Kind::declaration)
      declare_data(lowering, *object, lowering.keep({.shape = DataType::Shape::exception}));
    steps = in_order(statement(Op::block, label, in_order(std::move(steps), finish)),
                     marked_block(ir::Mark::arm, handler.span, body_of(lowering, handler)));
  }
  lowering.emit(statement(Op::block, finish.index, std::move(steps)));
}

void lower_raise(Lowering& lowering, const Statement& raise) {
  const Term& name = raise.terms().subject();
  require_class(lowering, name);
  if (name.text.starts_with("cx_rs") && !lowering.handler_of(name.text)) return lowering.raise_to_bw(name);
  lowering.require(boolean(false), name.text, "the routine has raised an exception");
}

}  // namespace

Verbs control_statements() {
  const LowerStatement no_debugger = [](Lowering&, const Statement&) {};
  return {{"if", lower_if},
          {"case", lower_case_block},
          {"do", lower_counted_loop},
          {"while", lower_counted_loop},
          {"exit", lower_jump},
          {"continue", lower_jump},
          {"check", lower_jump},
          {"return", lower_jump},
          {"try", lower_try},
          {"raise", lower_raise},
          {"break-point", no_debugger},
          {"break", no_debugger},
          {"assert", [](Lowering& lowering, const Statement& assertion) {
             lowering.require(condition(lowering, assertion.words.front()), "assertion_failed", "this is not true");
           }}};
}

}  // namespace bwchain::abap
