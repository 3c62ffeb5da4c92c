#include "compiler/check/abap/trace.h"

#include "compiler/program/marks.h"
#include "compiler/program/values.h"

namespace bwchain::abap {

using namespace check;
using ir::Node;
using ir::Op;

Trace::Trace(const ir::Function& kernel, Span routine, const Outside& outside, bool by_sign)
    : outside_(outside), routine_(routine), by_sign_(by_sign), state_(kernel.variables.size()) {}

const Fact& Trace::operator[](std::uint32_t variable) const {
  static const Fact unknown;
  return !state_.empty() && state_[variable] ? *state_[variable] : unknown;
}

void Trace::set(std::uint32_t variable, Fact fact) {
  if (!state_.empty()) state_[variable] = std::make_shared<const Fact>(std::move(fact));
}

Influence Trace::other_records(Span span) const {
  return {.is_set = true, .causes = {{Cause::Kind::package, "package", span.file ? span : routine_}}};
}

Influence Trace::control() const {
  Influence all = control_;
  for (const Block& open : blocks_) mix_in(all, open.left_if);
  return all;
}

Fact Trace::run(const Node& node) {
  if (state_.empty() || has_given_up()) return {.influence = {}};
  --steps_left_;
  switch (node.op) {
    case Op::constant: {
      Fact fact{.number = node.type.is_text() || node.type == float_type || node.type == decimal_type
                              ? std::nullopt
                              : std::optional(node.constant.number)};
      if (is_initial(node.constant, node.type)) fact.influence.degree = Degree::zero;
      return fact;
    }
    case Op::variable: return (*this)[node.index];
    case Op::now: return {.influence = {.is_set = true, .causes = {{Cause::Kind::clock, "today", node.span}}}};
    case Op::convert: {
      Fact value{.influence = run(node.in[0]).influence};
      if (!node.type.is_number() && value.influence.degree > Degree::independent)
        value.influence.degree = Degree::other;
      return value;
    }
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::divide: return arithmetic(node);
    case Op::equal:
    case Op::less:
    case Op::negation: return test(node);
    case Op::native:
    case Op::call: return native(node);
    case Op::sequence: {
      Fact last;
      for (const Node& step : node.in) last = run(step);
      return last;
    }
    case Op::choice: return choice(node);
    case Op::attempt: return attempt(node);
    case Op::let:
    case Op::assign:
    case Op::overwrite: set(node.index, run(node.in[0])); return {};
    case Op::block: return block(node);
    case Op::leave: return leave(node);
    case Op::loop: repeat([&] { run(node.in[0]); }, {}, false, false); return {};
    case Op::guard: {
      const State before = state_;
      run(node.in[1]);
      if (state_.empty()) state_ = before;
      return {};
    }
    case Op::temporary:
    case Op::reversed: return run(node.in[0]);
    case Op::fail:
    case Op::abort: state_.clear(); return {};
    case Op::bookkeeping:
    case Op::warn: return {};
    case Op::whole_quotient:
    case Op::remainder: return mixture(node.in);
    default: return table_operation(node);
  }
}

Fact Trace::mixture(std::span<const Node> nodes) {
  Fact result;
  for (const Node& node : nodes) mix_in(result.influence, run(node).influence);
  return result;
}

Fact Trace::arithmetic(const Node& node) {
  const Influence left = run(node.in[0]).influence;
  const Influence right = run(node.in[1]).influence;
  Fact result{.influence = influence_of_arithmetic(node.op, left, right)};
  const bool scales = node.op == Op::multiply || node.op == Op::divide;
  if (by_sign_ && scales && right.degree == Degree::proportional && left.degree != Degree::other &&
      left.degree != Degree::zero)
    result.influence.degree = left.degree == Degree::proportional ? Degree::independent : Degree::proportional;
  return result;
}

Fact Trace::test(const Node& node) {
  const Fact left = run(node.in[0]);
  const Fact right = node.op == Op::negation ? Fact{.number = 0} : run(node.in[1]);
  Fact result;
  if (left.number && right.number)
    return {.number = (node.op == Op::less ? *left.number < *right.number : left.number == right.number) ? 1 : 0};
  Influence sides = left.influence;
  sides.join(right.influence);
  mix_in(result.influence, left.influence);
  mix_in(result.influence, right.influence);
  // Two numbers that both turn their sign are equal as before.
  if (by_sign_ && node.op == Op::equal && sides.degree == Degree::proportional)
    result.influence.degree = Degree::independent;
  return result;
}

Fact Trace::native(const Node& node) {
  std::vector<Influence> arguments;
  arguments.reserve(node.in.size());
  for (const Node& argument : node.in) arguments.push_back(run(argument).influence);
  if (node.op == Op::call) return {.influence = outside_.call(node, std::move(arguments))};
  const std::string_view name = node.native->name;
  // These only change how a value is held.
  constexpr std::string_view copying[] = {"date_text", "date_in", "time_text", "time_in", "stamp_digits", "stamp_in"};
  if (std::ranges::contains(copying, name) && arguments.front().degree <= Degree::independent)
    return {.influence = arguments.front()};
  Fact result;
  for (const Influence& argument : arguments) mix_in(result.influence, argument);
  if (!by_sign_ || arguments.empty() || arguments.front().degree != Degree::proportional) return result;
  if (name == "abs") result.influence.degree = Degree::independent;
  if (name == "round" || name == "trunc" || name == "frac" || name == "sign")
    result.influence.degree = Degree::proportional;
  return result;
}

/// Where `sy-subrc` is 0, what its statement has set stands in place of what was there before.
State Trace::after_success(const Node& condition, bool holds) const {
  if (condition.op == Op::negation) return after_success(condition.in[0], !holds);
  if (ir::is_conjunction(condition)) return holds ? after_success(condition.in[0], true) : state_;
  const Node* test = &condition;
  const Node* code = nullptr;
  if (test->op == Op::sequence && test->in.size() == 2 && test->in[0].op == Op::let) {
    code = &test->in[0].in[0];
    test = &test->in[1];
  }
  for (; test->op == Op::negation; holds = !holds) test = &test->in[0];
  if (!holds || test->op != Op::equal || test->in[1].op != Op::constant || test->in[1].constant.number != 0)
    return state_;
  if (!code) code = &test->in[0];
  const bool is_code = code->op == Op::variable && !on_success_.empty() && on_success_[code->index] &&
                       on_success_[code->index]->number == 0 && behind_success_[code->index] == state_[code->index] &&
                       behind_success_[code->index] != on_success_[code->index];
  State refined = state_;
  for (std::size_t i = 0; is_code && i < refined.size(); ++i) {
    if (refined[i] == behind_success_[i]) refined[i] = on_success_[i];
  }
  return refined;
}

Fact Trace::choice(const Node& node) {
  const Fact condition = run(node.in[0]);
  if (state_.empty()) return {.influence = {}};
  if (condition.number) return run(node.in[*condition.number != 0 ? 1 : 2]);
  steps_left_ -= std::min(steps_left_, state_.size() / 8);
  const Influence outer = control_;
  mix_in(control_, condition.influence);
  State otherwise = after_success(node.in[0], false);
  state_ = after_success(node.in[0], true);
  const Fact first = run(node.in[1]);
  const State then = std::exchange(state_, std::move(otherwise));
  const Fact second = run(node.in[2]);
  control_ = outer;
  Fact value = then.empty() ? second : state_.empty() ? first : joined(first, second);
  if (!then.empty() && !state_.empty() && !value.number) mix_in(value.influence, condition.influence);
  state_ = joined(then, state_, condition.influence);
  if (mark_of(node) == ir::Mark::success) {
    on_success_ = then;
    behind_success_ = state_;
  }
  return value;
}

Fact Trace::attempt(const Node& node) {
  const State before = state_;
  const Fact first = run(node.in[0]);
  // An assignment fails by what it would have assigned.
  Influence why = node.in[0].op == Op::assign ? (*this)[node.in[0].index].influence : first.influence;
  if (why.degree != Degree::other) why.degree = Degree::independent;
  const State succeeded = std::exchange(state_, before);
  const Influence outer = control_;
  mix_in(control_, why);
  const Fact second = run(node.in[1]);
  control_ = outer;
  Fact value = state_.empty() ? first : joined(first, second);
  state_ = joined(succeeded, state_, why);
  return value;
}

Fact Trace::block(const Node& node) {
  blocks_.push_back({node.index, passes_});
  run(node.in[0]);
  const Block closed = std::move(blocks_.back());
  blocks_.pop_back();
  state_ = joined(state_, closed.left_with, closed.left_if);
  return {};
}

Fact Trace::leave(const Node& node) {
  Influence condition = control();
  Block& left = *std::ranges::find(blocks_, node.index, &Block::label);
  // It passes over the records that remain.
  if (passes_ > left.passes) mix_in(condition, other_records());
  mix_in(left.left_if, condition);
  left.left_with = joined(left.left_with, std::exchange(state_, {}), condition);
  return {};
}

void Trace::repeat(const std::function<void()>& body, const Influence& condition, bool is_pass, bool may_end) {
  const Influence outer = control_;
  mix_in(control_, condition);
  passes_ += is_pass ? 1 : 0;
  State head = state_;
  for (bool grows = true; grows && !has_given_up();) {
    const Influence controlled = control();
    steps_left_ -= std::min(steps_left_, head.size());
    state_ = head;
    body();
    // What one record's pass has changed tells the next of another record.
    for (std::size_t i = 0; is_pass && i < state_.size(); ++i) {
      if (!state_[i] || state_[i] == head[i] || (head[i] && state_[i]->number && state_[i]->number == head[i]->number))
        continue;
      Fact fact = *state_[i];
      const bool is_as_it_was = head[i] && !fact.table && fact.influence.degree == Degree::zero &&
                                fact.influence.causes.empty() && head[i]->influence == fact.influence;
      fact.current_line_of.reset();
      fact.holds_records = fact.table != nullptr;
      if (!fact.table && !is_as_it_was) mix_in(fact.influence, other_records());
      set(static_cast<std::uint32_t>(i), std::move(fact));
    }
    State next = joined(head, state_, is_pass ? condition : control());
    grows = !is_same(next, head) || control() != controlled;
    head = std::move(next);
  }
  passes_ -= is_pass ? 1 : 0;
  control_ = outer;
  state_ = may_end ? std::move(head) : State();
}

}  // namespace bwchain::abap
