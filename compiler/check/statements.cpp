#include "compiler/check/statements.h"

#include <algorithm>

#include "compiler/check/expressions.h"
#include "compiler/check/fields.h"
#include "compiler/check/lookups.h"
#include "compiler/check/table_statements.h"
#include "compiler/check/typing.h"
#include "compiler/program/marks.h"
#include "compiler/program/vocabulary.h"

namespace bwchain::check {
namespace {

using Statement = const ast::Statement&;
using Syntax = ast::Statement::Kind;
using Role = ir::Variable::Role;

bool always_ends(const ast::Block& block);

bool may_break(const ast::Block& block) {
  return std::ranges::any_of(block, [](Statement statement) {
    const bool is_loop =
        statement.kind == Syntax::while_ || statement.kind == Syntax::for_range || statement.kind == Syntax::for_each;
    return statement.kind == Syntax::break_ ||
           (!is_loop && (may_break(statement.body) || may_break(statement.otherwise)));
  });
}

bool always_ends(Statement statement) {
  const auto arm_ends = [](Statement arm) { return always_ends(arm.body); };
  switch (statement.kind) {
    case Syntax::return_: return true;
    case Syntax::command:
      return statement.name.text == "fail" || statement.name.text == "abort" || statement.name.text == "skip";
    case Syntax::if_: return always_ends(statement.body) && always_ends(statement.otherwise);
    case Syntax::match:
      return !statement.body.empty() && statement.body.back().values.empty() &&
             std::ranges::all_of(statement.body, arm_ends);
    case Syntax::while_:
      return statement.values[0].kind == ast::Expression::Kind::boolean && statement.values[0].text == "true" &&
             !may_break(statement.body);
    default: return false;
  }
}

bool always_ends(const ast::Block& block) {
  return std::ranges::any_of(block, [](Statement statement) { return always_ends(statement); });
}

/// `let` keeps the fields of a local table's row as they are now, whatever becomes of the table.
Node check_row_declaration(Scope& scope, const ast::Name& name, Node lookup) {
  if (lookup.op == Op::variable) {
    throw Refusal(
        scope.script.report(lookup.span, mistakes::not_a_value, "a row")
            .cure(fmt::format("keep the fields that you need: `let {} = {}.FIELD`", name.text, lookup.span.text())));
  }
  const bool may_change =
      ir::contains(lookup, [&](const Node& part) { return part.op == Op::find_local && part.schema == lookup.schema; });
  std::vector<Node> steps;
  const Node row = scope.bind(std::move(lookup), steps);
  Local local{.index = row.index, .schema = row.schema};
  if (may_change) {
    local.first_copy = row.index + 1;
    for (const Field& field : row.schema->fields()) scope.bind(field_of(row, field), steps);
  }
  scope.declare(name, std::move(local));
  return sequence(std::move(steps));
}

Node check_declaration(Scope& scope, Statement declaration) {
  if (declaration.type && declaration.type->name.text == "table") return check_new_table(scope, declaration);
  const bool is_let = declaration.kind == Syntax::let;
  if (declaration.values.empty() && (is_let || !declaration.type)) {
    scope.script.refuse(declaration.span, mistakes::bad_statement, is_let ? "let" : "var",
                        is_let ? "let name = value" : "var name: type [= value]");
  }
  Node value;
  const Object* characteristic = nullptr;
  if (declaration.type) {
    const Field field = typed_field(scope.script, *declaration.type);
    characteristic = field.characteristic;
    value = declaration.values.empty() ? initial(field.type) : check_value(scope, declaration.values[0], field.type);
  } else if (is_let) {
    value = check_value_or_row(scope, declaration.values[0]);
    if (value.schema) return check_row_declaration(scope, declaration.name, std::move(value));
    characteristic = characteristic_of(scope, value);
  } else {
    value = check_value(scope, declaration.values[0]);
    const Type type = widened(value.type);
    value = converted(scope, std::move(value), type);
  }
  std::vector<Node> steps;
  const Node variable = is_let ? scope.bind(std::move(value), steps) : scope.counter(std::move(value), steps);
  scope.declare(declaration.name, {.index = variable.index, .characteristic = characteristic});
  return sequence(std::move(steps));
}

Node check_assignment(Scope& scope, Statement assignment) {
  const ast::Expression& target = assignment.values[0];
  const Node place = check_value(scope, target);
  Node value = check_value(scope, assignment.values[1]);
  if (assignment.name.text != "=") {
    value = arithmetic(scope, assignment.name.text.substr(0, 1), place, std::move(value), assignment.span);
  }
  value = assigned(scope, std::move(value), place.type);
  if (place.op == Op::variable && scope.function.variables[place.index].role == Role::changeable) {
    return statement(Op::assign, place.index, std::move(value));
  }
  if (place.op == Op::field && place.in[0].op == Op::variable) return check_set_field(scope, place, std::move(value));
  scope.script.refuse(target.span, mistakes::not_assignable, target.span.text(),
                      "only what `var` declares can change, and a row in a loop over it");
}

Node check_if(Scope& scope, Statement branch) {
  Node condition;
  Node then;
  Node otherwise;
  bool all_pass = passes([&] { condition = check_condition(scope, branch.values[0]); });
  all_pass &= passes([&] { then = check_block(scope, branch.body); });
  all_pass &= passes([&] { otherwise = check_block(scope, branch.otherwise); });
  if (!all_pass) throw Refusal();
  return marked(ir::Mark::branch,
                make(Op::choice, {}, branch.span, std::move(condition), std::move(then), std::move(otherwise)));
}

Node check_match(Scope& scope, Statement match) {
  std::vector<Node> steps;
  const Node subject = scope.share(check_value(scope, match.values[0]), steps);
  const std::uint32_t done = scope.new_label();
  for (Statement arm : match.body) {
    if (arm.values.empty() && &arm != &match.body.back())
      scope.script.refuse(arm.span, mistakes::misplaced, "`else`", "last");
    std::vector<Node> tests;
    tests.reserve(arm.values.size());
    for (const ast::Expression& value : arm.values)
      tests.push_back(comparison(scope, "==", subject, check_value(scope, value), value.span));
    Node body = marked_block(ir::Mark::arm, arm.span, check_block(scope, arm.body));
    steps.push_back(tests.empty()
                        ? std::move(body)
                        : when(any_of(std::move(tests)), in_order(std::move(body), statement(Op::leave, done))));
  }
  if (match.body.empty() || !match.body.back().values.empty())
    steps.push_back(marked_block(ir::Mark::no_arm, match.span, nothing()));
  return statement(Op::block, done, sequence(std::move(steps)));
}

Node check_while(Scope& outside, Statement loop) {
  Scope scope = outside.nested();
  Node condition = check_condition(scope, loop.values[0]);
  return check_loop(scope, loop, [&](Node body) {
    Node stop = when(negation(std::move(condition)), statement(Op::leave, scope.around.loop->break_label));
    return statement(Op::loop, 0, in_order(std::move(stop), std::move(body)));
  });
}

Node check_range(Scope& outside, Statement loop) {
  Scope scope = outside.nested();
  std::vector<Node> steps;
  const Node next = scope.counter(check_value(scope, loop.values[0], int_type), steps);
  const Node last = scope.bind(check_value(scope, loop.values[1], int_type), steps);
  std::vector<Node> each;
  const Node current = scope.bind(next, each);
  scope.declare(loop.name, {.index = current.index});
  steps.push_back(check_loop(scope, loop, [&](Node body) {
    const Node stop = statement(Op::leave, scope.around.loop->break_label);
    each.push_back(std::move(body));
    each.push_back(when(equal(current, last), stop));
    each.push_back(statement(Op::assign, next.index, make(Op::add, int_type, loop.span, current, integer(1))));
    return in_order(when(less(last, next), stop), statement(Op::loop, 0, sequence(std::move(each))));
  }));
  return sequence(std::move(steps));
}

Node check_jump(Scope& scope, Statement jump) {
  const auto& loop = scope.around.loop;
  if (!loop) scope.script.refuse(jump.span, mistakes::misplaced, fmt::format("`{}`", jump.span.text()), "in a loop");
  return statement(Op::leave, jump.kind == Syntax::break_ ? loop->break_label : loop->continue_label);
}

Node check_return(Scope& scope, Statement exit) {
  const Surroundings::Exit target = *scope.around.exit;
  if (exit.values.empty() == target.value.has_value()) {
    scope.script.refuse(exit.span, mistakes::bad_statement, "return", target.value ? "return VALUE" : "return");
  }
  Node leave = statement(Op::leave, target.label);
  if (!target.value) return leave;
  Node value = check_value(scope, exit.values[0], scope.variable(*target.value).type);
  return in_order(statement(Op::assign, *target.value, std::move(value)), std::move(leave));
}

Node check_command(Scope& scope, Statement command) {
  const std::string& verb = command.name.text;
  static const std::map<std::string_view, Op> messages{{"fail", Op::fail}, {"abort", Op::abort}, {"warn", Op::warn}};
  if (const auto message = messages.find(verb); message != messages.end()) {
    expect_shape(scope.script, command, {}, verb + " \"why\"");
    return make(message->second, {}, command.span, check_value(scope, command.values[0], string_type));
  }
  if (verb == "skip") {
    expect_shape(scope.script, command, {.values = 0}, "skip");
    if (!scope.around.skip)
      scope.script.refuse(command.span, mistakes::misplaced, "`skip`", "in a field routine or a loop over the package");
    return scope.around.skip();
  }
  if (verb == "delete") return check_delete(scope, command);
  if (verb == "append" || verb == "collect") return check_add_row(scope, command);
  if (verb == "emit") return check_emit(scope, command);
  if (std::ranges::contains(verbs(), verb, &VerbEntry::name)) {
    scope.script.refuse(command.name.span, mistakes::misplaced, fmt::format("`{}`", verb),
                        "at the top level, in a chain or in a test");
  }
  throw Refusal(
      scope.script.report(command.name.span, mistakes::unknown_verb, verb)
          .suggest(verb, {"fail", "abort", "warn", "skip", "delete", "append", "collect", "emit", "return", "break"}));
}

Node check_statement(Scope& scope, Statement statement) {
  switch (statement.kind) {
    case Syntax::let:
    case Syntax::var: return check_declaration(scope, statement);
    case Syntax::assignment: return check_assignment(scope, statement);
    case Syntax::if_: return check_if(scope, statement);
    case Syntax::match: return check_match(scope, statement);
    case Syntax::for_range: return check_range(scope, statement);
    case Syntax::for_each: return check_for_each(scope, statement);
    case Syntax::while_: return check_while(scope, statement);
    case Syntax::break_:
    case Syntax::continue_: return check_jump(scope, statement);
    case Syntax::return_: return check_return(scope, statement);
    case Syntax::sort:
    case Syntax::dedupe: return check_sort_or_dedupe(scope, statement);
    case Syntax::command: return check_command(scope, statement);
    case Syntax::select:
      scope.script.refuse(statement.span, mistakes::misplaced, "a select",
                          "after `for row in`, or in parentheses as a value");
    default: scope.script.refuse(statement.span, mistakes::misplaced, "this", "outside any routine or function");
  }
}

}  // namespace

Node check_block(const Scope& outside, const ast::Block& block) {
  Scope scope = outside.nested();
  std::vector<Node> steps;
  for (Statement statement : block) {
    const bool is_sound = passes([&] {
      const Nesting nesting(scope.script, statement.span);
      steps.push_back(check_statement(scope, statement));
    });
    if (is_sound) continue;
    if (statement.kind == Syntax::let || statement.kind == Syntax::var) {
      scope.declare({.name = statement.name.text, .kind = Local::Kind::poisoned});
    }
  }
  if (steps.size() != block.size()) throw Refusal();
  return sequence(std::move(steps));
}

Node check_returning_body(const Scope& outside, const ast::Block& body, Type type, Span span, std::string_view what) {
  Scope scope = outside.nested();
  const std::uint32_t value = scope.new_variable(Role::changeable, type);
  const std::uint32_t label = scope.new_label();
  scope.around.exit = {label, value};
  Node steps = check_block(scope, body);
  if (!always_ends(body)) {
    throw Refusal(
        scope.script.report(span, mistakes::missing_return, what).cure("end it with `return VALUE` or `fail \"why\"`"));
  }
  return in_order(statement(Op::block, label, std::move(steps)), scope.variable(value, span));
}

Node check_loop(Scope& scope, Statement syntax, const std::function<Node(Node)>& loop) {
  const Surroundings::Loop labels{scope.new_label(), scope.new_label()};
  scope.around.loop = labels;
  Node body = marked_block(ir::Mark::loop, syntax.span, check_block(scope, syntax.body));
  return statement(Op::block, labels.break_label, loop(statement(Op::block, labels.continue_label, std::move(body))));
}

void expect_shape(Script& script, Statement statement, Shape shape, std::string_view form) {
  const auto suits = [](Shape::Part part, bool is_there) {
    return part == Shape::Part::maybe || is_there == (part == Shape::Part::always);
  };
  if (statement.values.size() != shape.values || !suits(shape.where, statement.where.has_value()) ||
      !suits(shape.body, statement.has_body && !statement.table) || !suits(shape.table, statement.table.has_value()) ||
      (!shape.options && !statement.options.empty())) {
    script.refuse(statement.span, mistakes::bad_statement, statement.name.text, form);
  }
}

}  // namespace bwchain::check
