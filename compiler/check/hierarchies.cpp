#include "compiler/check/hierarchies.h"

#include "compiler/check/calls.h"
#include "compiler/check/expressions.h"
#include "compiler/check/lookups.h"
#include "compiler/check/names.h"
#include "compiler/check/typing.h"

namespace bwchain::check {
namespace {

/// Builds the steps of walks from a value towards the root of its hierarchy.
class Climb {
 public:
  Climb(Scope& scope, const ast::Expression& call) : scope_(scope), span_(call.span) {
    expect_arguments(scope.script, call, 3, 3);
    Node value = check_value(scope, call.operands[0]);
    const Object* characteristic = characteristic_of(scope, value);
    if (!characteristic) scope.script.refuse(value.span, mistakes::wrong_type, "a characteristic", value.type);
    require_sound(scope.script, *characteristic);
    table_ = &characteristic->hierarchy->content();
    start_ = scope.bind(converted(scope, std::move(value), node_type()), steps);
    hierarchy_ = scope.share(check_value(scope, call.operands[1]), steps);
    at = scope.counter(start_, steps);
  }

  Type node_type() const { return table_->schema.find("node")->type; }

  Node restart() const { return statement(Op::assign, at.index, start_); }

  /// Moves `at` up, running `each` after every move, until `stop` holds or it is no node of the hierarchy.
  void climb(Node stop, Node each) {
    const std::uint32_t done = scope_.new_label();
    std::vector<Node> body;
    body.push_back(when(std::move(stop), statement(Op::leave, done)));
    const Node row = scope_.bind(lookup(scope_, *table_, {hierarchy_, at}, false, span_), body);
    body.push_back(when(negation(make(Op::exists, bool_type, span_, row)), statement(Op::leave, done)));
    body.push_back(statement(Op::assign, at.index, field_of(row, *table_->schema.find("parent"))));
    body.push_back(std::move(each));
    steps.push_back(statement(Op::block, done, statement(Op::loop, 0, sequence(std::move(body)))));
  }

  std::vector<Node> steps;
  Node at;

 private:
  Scope& scope_;
  Span span_;
  const Table* table_ = nullptr;
  Node start_;
  Node hierarchy_;
};

Node add_to(const Node& counter, std::int64_t amount) {
  return statement(Op::assign, counter.index, make(Op::add, int_type, {}, counter, integer(amount)));
}

}  // namespace

Node check_under(Scope& scope, const ast::Expression& call) {
  Climb walk(scope, call);
  const Node node = scope.share(check_value(scope, call.operands[2], walk.node_type()), walk.steps);
  walk.climb(equal(walk.at, node), nothing());
  walk.steps.push_back(equal(walk.at, node));
  return sequence(std::move(walk.steps));
}

Node check_ancestor(Scope& scope, const ast::Expression& call) {
  Climb walk(scope, call);
  const Node wanted = scope.share(check_value(scope, call.operands[2], int_type), walk.steps);
  const Node level = scope.counter(integer(0), walk.steps);
  walk.climb(boolean(false), add_to(level, 1));
  walk.steps.push_back(walk.restart());
  walk.climb(negation(less(wanted, level)), add_to(level, -1));
  // A value above the wanted level stands for itself, and one outside the hierarchy has no node.
  walk.steps.push_back(choice(less(integer(0), level), walk.at, initial(walk.node_type())));
  return sequence(std::move(walk.steps));
}

}  // namespace bwchain::check
