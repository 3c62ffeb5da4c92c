#include "compiler/check/calls.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "compiler/check/expressions.h"
#include "compiler/check/fields.h"
#include "compiler/check/intrinsics.h"
#include "compiler/check/library.h"
#include "compiler/check/statements.h"
#include "compiler/check/typing.h"
#include "compiler/program/marks.h"

namespace bwchain::check {
namespace {

/// For each parameter, the index of its argument.
using Binding = std::vector<std::optional<std::size_t>>;

Binding bind_arguments(Script& script, const ast::Expression& call, const std::vector<std::string>& parameters) {
  Binding binding(parameters.size());
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    const ast::Expression& argument = call.operands[i];
    std::size_t place = i;
    if (argument.label) {
      place = static_cast<std::size_t>(std::ranges::find(parameters, argument.label.text) - parameters.begin());
      if (place == parameters.size()) {
        const std::string problem = fmt::format("has no parameter `{}`", argument.label.text);
        throw Refusal(script.report(argument.label.span, mistakes::bad_arguments, call.text, problem)
                          .suggest(argument.label.text, parameters));
      }
    } else if (place >= parameters.size()) {
      script.refuse(argument.span, mistakes::bad_arguments, call.text,
                    fmt::format("takes only ({})", fmt::join(parameters, ", ")));
    }
    if (binding[place]) script.refuse(argument.span, mistakes::given_twice, parameters[place]);
    binding[place] = i;
  }
  return binding;
}

[[noreturn]] void refuse_missing(Script& script, const ast::Expression& call,
                                 const std::vector<std::string>& parameters, std::size_t missing) {
  throw Refusal(script
                    .report(call.span, mistakes::bad_arguments, call.text,
                            fmt::format("needs a value for `{}`", parameters[missing]))
                    .cure(fmt::format("call it as `{}({})`", call.text, fmt::join(parameters, ", "))));
}

/// A default value sees neither the other parameters nor the names of the caller.
const ir::Function& check_default(Script& script, const Declared& callee, const ast::Expression& value, Type type) {
  Scope top_level(script, script.new_function("default", value.span));
  top_level.around.in_library = callee.in_library;
  top_level.function.body = check_value(top_level, value, type);
  return top_level.function;
}

Node call_function(Scope& scope, const ast::Expression& call, Declared& declared) {
  check_function(scope.script, declared);
  scope.script.note_need_of(declared);
  const std::vector<ast::Parameter>& parameters = declared.syntax->parameters;
  std::vector<std::string> names;
  names.reserve(parameters.size());
  for (const ast::Parameter& parameter : parameters) names.push_back(parameter.name.text);
  const Binding binding = bind_arguments(scope.script, call, names);

  Node node{.op = Op::call, .type = declared.result, .span = call.span, .function = declared.function};
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Type type = declared.function->variables[ir::first_parameter + i].type;
    if (binding[i]) {
      node.in.push_back(check_value(scope, call.operands[*binding[i]], type));
      continue;
    }
    if (!parameters[i].default_value) refuse_missing(scope.script, call, names, i);
    node.in.push_back(result_of(*declared.defaults[i], parameters[i].default_value->span));
  }
  return node;
}

/// Whether passing loses nothing.
bool suits(const Node& argument, Type parameter) {
  const Kind kind = argument.type.kind;
  const bool is_quoted = argument.op == Op::constant && argument.type == string_type;
  if (parameter == int_type && is_quoted) return !argument.constant.text().contains('.');
  if (parameter == int_type && argument.type.is_number()) return kind == Kind::integer;
  return is_assignable(argument, parameter) && (parameter != decimal_type || kind != Kind::real);
}

Node call_builtin(Scope& scope, const ast::Expression& call, const std::vector<const Builtin*>& entries) {
  std::vector<Node> arguments;
  arguments.reserve(call.operands.size());
  for (const ast::Expression& argument : call.operands) arguments.push_back(check_value(scope, argument));

  const auto names_of_parameters = [](const Builtin& entry) {
    std::vector<std::string> names;
    names.reserve(entry.parameters.size());
    for (const Builtin::Parameter& parameter : entry.parameters) names.emplace_back(parameter.name);
    return names;
  };
  const auto takes_arguments = [&](const Builtin* entry) {
    if (arguments.size() > entry->parameters.size()) return false;
    const Binding binding = bind_arguments(scope.script, call, names_of_parameters(*entry));
    for (std::size_t i = 0; i < binding.size(); ++i) {
      const Builtin::Parameter& parameter = entry->parameters[i];
      if (binding[i] ? !suits(arguments[*binding[i]], parameter.type) : !parameter.default_value) return false;
    }
    return true;
  };
  const auto match = std::ranges::find_if(entries, takes_arguments);
  // Failing that, the last of those with the most parameters is the most lenient, and says best what is wrong.
  const auto parameter_count = [](const Builtin* entry) { return entry->parameters.size(); };
  const Builtin& entry =
      match != entries.end() ? **match : *std::ranges::max(entries | std::views::reverse, {}, parameter_count);

  const std::vector<std::string> names = names_of_parameters(entry);
  const Binding binding = bind_arguments(scope.script, call, names);
  Node node = native(entry, call.span);
  for (std::size_t i = 0; i < binding.size(); ++i) {
    const Builtin::Parameter& parameter = entry.parameters[i];
    if (!binding[i] && !parameter.default_value) refuse_missing(scope.script, call, names, i);
    Node value = binding[i] ? std::move(arguments[*binding[i]]) : scope.text(*parameter.default_value);
    node.in.push_back(assigned(scope, std::move(value), parameter.type));
  }
  return node;
}

[[noreturn]] void refuse_unknown_function(Script& script, const ast::Expression& call) {
  Diagnostic& diagnostic = script.report(call.text_span, mistakes::unknown_function, call.text);
  if (const auto part = library_part_declaring("function " + call.text + "(")) {
    throw Refusal(diagnostic.cure(fmt::format("add `import std.{}`", *part)));
  }
  std::vector<std::string> known = names_of(script.functions);
  std::ranges::move(names_of(script.library_functions), std::back_inserter(known));
  for (const Builtin& builtin : builtins()) known.emplace_back(builtin.name);
  throw Refusal(diagnostic.suggest(call.text, known));
}

}  // namespace

Node check_call(Scope& scope, const ast::Expression& call) {
  Script& script = scope.script;
  const bool in_library = scope.around.in_library;
  if (const auto own = script.functions.find(call.text); own != script.functions.end() && !in_library) {
    return call_function(scope, call, own->second);
  }
  if (const auto library = script.library_functions.find(call.text);
      library != script.library_functions.end() && (in_library || !call.text.starts_with('_'))) {
    return call_function(scope, call, library->second);
  }
  std::vector<const Builtin*> entries;
  for (const Builtin& builtin : builtins()) {
    if (builtin.name == call.text) entries.push_back(&builtin);
  }
  if (entries.empty()) refuse_unknown_function(script, call);
  return entries.front()->native ? call_builtin(scope, call, entries) : check_intrinsic(scope, call);
}

void check_function(Script& script, Declared& declared) {
  if (declared.function) return;
  const ast::Declaration& syntax = *declared.syntax;
  ir::Function& function = script.new_function(syntax.name.text, syntax.span);
  Scope scope(script, function);
  scope.around.in_library = declared.in_library;
  scope.around.repeats = true;
  script.once(declared, [&] {
    script.require_at_most(most_parameters, syntax.parameters.size(), syntax.name.span, "parameters");
    for (const ast::Parameter& parameter : syntax.parameters) {
      const Field field = typed_field(script, parameter.type);
      const Type type = field.type;
      scope.declare(parameter.name, {.index = scope.new_variable(ir::Variable::Role::value, type),
                                     .characteristic = field.characteristic});
      declared.defaults.push_back(
          parameter.default_value ? &check_default(script, declared, *parameter.default_value, type) : nullptr);
      ++function.parameter_count;
    }
    if (!syntax.type)
      script.refuse(syntax.span, mistakes::bad_statement, "function", "function name(a: int) -> int { ... }");
    declared.result = check_type(script, *syntax.type);
  });
  // From here on the function can be called, by itself too.
  declared.function = &function;
  script.attend_to(declared, [&] {
    function.body = marked(ir::Mark::function,
                           check_returning_body(scope, syntax.body, declared.result, syntax.span, "the function"));
  });
}

void expect_arguments(Script& script, const ast::Expression& call, std::size_t least, std::size_t most) {
  const std::size_t count = call.operands.size();
  const bool names_one = std::ranges::any_of(call.operands, [](const ast::Expression& a) { return bool(a.label); });
  if (count >= least && count <= most && !names_one) return;
  const Builtin& entry = *std::ranges::find(builtins(), call.text, &Builtin::name);
  script.refuse(call.span, mistakes::bad_arguments, call.text, fmt::format("is called as `{}`", entry.signature));
}

}  // namespace bwchain::check
