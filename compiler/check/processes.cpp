#include "compiler/check/processes.h"

#include <algorithm>

#include "compiler/check/expressions.h"
#include "compiler/check/fields.h"
#include "compiler/check/options.h"
#include "compiler/check/reads.h"
#include "compiler/check/select.h"
#include "compiler/check/verbs.h"
#include "compiler/program/operations.h"

namespace bwchain::check {
namespace {

using Statement = const ast::Statement&;
using Syntax = ast::Statement::Kind;

/// Makes room for a script variable, or for one for each field of a row.
std::uint32_t declare_input(Scope& scope, const ast::Name& name, Type type, const Schema* row = nullptr) {
  std::uint32_t& count = scope.script.program.input_count;
  const std::uint32_t first = std::exchange(count, count + (row ? row->size() : 1));
  scope.declare(name, {.kind = Local::Kind::input, .index = first, .type = type, .schema = row});
  return first;
}

/// Settles whether a run remembers the value of the process, which sets `count` script variables.
void note_origin(Script& script, Process& process, std::size_t count) {
  bool is_secret = false;
  std::set<const ir::Function*> seen;
  walk_with_calls(*process.kernel, seen, [&](const Node& node) {
    is_secret |= node.native == &operations::environment_variable ||
                 (node.op == Op::input && script.secret_inputs.contains(node.index));
  });
  process.is_remembered = !is_secret || count == 0;
  for (std::uint32_t i = 0; is_secret && i < count; ++i) script.secret_inputs.insert(process.first_input + i);
}

Process check_let(Scope& scope, Statement let) {
  if (let.values.empty()) scope.script.refuse(let.span, mistakes::misplaced, "a table", "in a routine or function");
  Process process{.verb = Verb::let};
  process.kernel = &value_kernel(scope, let.values[0], let.type ? check_type(scope.script, *let.type) : Type{});
  process.first_input = declare_input(scope, let.name, (*process.kernel->result_schema())[0].type);
  note_origin(scope.script, process, 1);
  return process;
}

Process check_if(Scope& scope, Statement branch) {
  std::vector<Process> body = check_processes(scope, branch.body);
  std::vector<Process> otherwise = check_processes(scope, branch.otherwise);
  Process process = check_decision(scope, branch.values[0]);
  process.body = std::move(body);
  process.otherwise = std::move(otherwise);
  return process;
}

Process check_for(Scope& outside, Statement loop) {
  Scope scope = outside.nested();
  Process process{.verb = loop.kind == Syntax::for_range ? Verb::for_range : Verb::for_rows};
  if (process.verb == Verb::for_range) {
    process.options = {{"first", &value_kernel(scope, loop.values[0], int_type)},
                       {"last", &value_kernel(scope, loop.values[1], int_type)}};
    process.first_input = declare_input(scope, loop.name, int_type);
    process.is_remembered = true;
  } else {
    process.kernel = &query_kernel(scope, rows_to_walk(scope.script, loop.values[0]));
    process.first_input = declare_input(scope, loop.name, {}, process.kernel->result_schema());
    note_origin(scope.script, process, process.kernel->result_schema()->size());
  }
  process.body = check_processes(scope, loop.body);
  return process;
}

std::string describe(Statement statement) {
  if (statement.kind == Syntax::assignment) return "an assignment";
  const std::string_view text = statement.span.text();
  return fmt::format("`{}`", text.substr(0, text.find_first_of(" \t\r\n")));
}

Process check_process(Scope& scope, Statement statement) {
  Script& script = scope.script;
  switch (statement.kind) {
    case Syntax::let: return check_let(scope, statement);
    case Syntax::if_: return check_if(scope, statement);
    case Syntax::for_range:
    case Syntax::for_each: return check_for(scope, statement);
    case Syntax::select: return {.verb = Verb::select, .kernel = &query_kernel(scope, *statement.values[0].query)};
    case Syntax::command: return check_verb(scope, statement);
    case Syntax::expect_error:
      return {.verb = Verb::expect_error,
              .kernel = &value_kernel(scope, statement.values[0], string_type),
              .body = check_processes(scope, statement.body)};
    case Syntax::step: script.refuse(statement.span, mistakes::misplaced, "a step", "directly in a chain");
    case Syntax::assume:
    case Syntax::routine: script.refuse(statement.span, mistakes::misplaced, "this", "in a transformation");
    default:
      script.refuse(statement.span, mistakes::misplaced, describe(statement),
                    "in a routine or function; between processes there are `let`, `if` and `for`");
  }
}

}  // namespace

Process check_decision(const Scope& scope, const ast::Expression& condition) {
  Process process{.verb = Verb::choose, .span = condition.span, .kernel = &value_kernel(scope, condition, bool_type)};
  note_origin(scope.script, process, 0);
  return process;
}

std::vector<Process> check_processes(const Scope& outside, const ast::Block& block) {
  Scope scope = outside.nested();
  std::vector<Process> processes;
  for (Statement statement : block) {
    const bool is_sound = passes([&] {
      const Nesting nesting(scope.script, statement.span);
      processes.push_back(check_process(scope, statement));
      processes.back().span = statement.span;
    });
    if (!is_sound && (statement.kind == Syntax::let || statement.kind == Syntax::var)) {
      scope.declare({.name = statement.name.text, .kind = Local::Kind::poisoned});
    }
  }
  return processes;
}

}  // namespace bwchain::check
