#include "compiler/check/calls.h"

#include <ranges>

#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/expressions.h"
#include "compiler/check/abap/functions.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/abap/operands.h"
#include "compiler/check/abap/statements.h"
#include "compiler/check/declarations.h"
#include "compiler/check/expressions.h"
#include "compiler/check/library.h"
#include "compiler/source/characters.h"

namespace bwchain::abap {
namespace {

std::span<const Term> section(const Terms& terms, std::string_view name) { return terms.from(name).operands(); }

/// BW's own methods, which number the records that a routine adds.
void new_record(Lowering& lowering, const Terms& parameters, Span span) {
  for (const Term& given : section(parameters, "exporting"))
    lowering.block([&] { value_of(lowering, given.parts.front()); });
  const std::span<const Term> results = section(parameters, "importing");
  if (lowering.last_record.type == Type{} || results.size() != 1 || results.front().text != "record_new")
    lowering.refuse(span, "this is called in an end or expert routine, with IMPORTING record_new");
  lowering.set(lowering.last_record, plus(lowering.last_record, integer(1)));
  store(lowering, target_of(lowering, results.front().parts.front(), integer_scalar),
        integer_value(lowering.last_record));
}

/// It takes the width from its result, as no function of a script can.
void convert_by_alpha(Lowering& lowering, const Terms& terms, bool pads, Span span) {
  const std::span<const Term> inputs = section(terms, "exporting");
  const std::span<const Term> outputs = section(terms, "importing");
  if (inputs.size() != 1 || outputs.size() != 1 || inputs.front().text != "input" || outputs.front().text != "output")
    lowering.refuse(span, "this takes EXPORTING input and IMPORTING output");
  const Node text = lowering.now(text_of(lowering, value_of(lowering, inputs.front().parts.front())));
  const Data to = target_of(lowering, outputs.front().parts.front());
  const Scalar scalar = value_of(lowering, to).scalar;
  Node width = scalar.has_fixed_length() ? integer(scalar.length) : invoke(lowering, "length", {text});
  store(lowering, to,
        string_value(pads ? invoke(lowering, "alpha_in", {text, std::move(width)})
                          : invoke(lowering, "alpha_out", {text})));
  lowering.set_system_field("subrc", integer(0));
}

Declared& function_named(Lowering& lowering, const Term& name) {
  Script& script = lowering.script;
  const std::string wanted = lower_case(name.text);
  if (const auto own = script.functions.find(wanted); own != script.functions.end()) return own->second;
  if (library_part_declaring(fmt::format("function {}(", wanted)) == "function_modules")
    import_library(script, "function_modules");
  if (const auto standard = script.library_functions.find(wanted); standard != script.library_functions.end())
    return standard->second;
  lowering.refuse_construct(
      name.span, fmt::format("the function module {}", name.text),
      fmt::format("declare `function {}(...)` in the script, with the parameters that follow EXPORTING", wanted));
}

Node call_of(Lowering& lowering, Declared& declared, std::span<const Term> arguments, Span span) {
  check_function(lowering.script, declared);
  lowering.script.note_need_of(declared);
  const std::vector<ast::Parameter>& parameters = declared.syntax->parameters;
  const auto name_of = [](const ast::Parameter& parameter) { return parameter.name.text; };
  for (const Term& argument : arguments) {
    if (!std::ranges::contains(parameters, argument.text, name_of))
      lowering.script.refuse(argument.span, mistakes::bad_arguments, declared.function->name,
                             fmt::format("has no parameter `{}`", argument.text));
  }
  Node call{.op = Op::call, .type = declared.result, .span = span, .function = declared.function};
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Type type = declared.function->variables[ir::first_parameter + i].type;
    const auto given = std::ranges::find(arguments, name_of(parameters[i]), &Term::text);
    if (given == arguments.end() && !declared.defaults[i])
      lowering.script.refuse(span, mistakes::bad_arguments, declared.function->name,
                             fmt::format("needs a value for `{}`", name_of(parameters[i])));
    if (given == arguments.end()) {
      call.in.push_back(result_of(*declared.defaults[i], span));
      continue;
    }
    const Value value =
        lowering.now(moved(lowering, value_of(lowering, given->parts.front(), scalar_of(type)), scalar_of(type)));
    call.in.push_back(lowering.captured([&] { return held_in(lowering, value, type); }));
  }
  return call;
}

/// A fault of the function is its first exception.
void call_function(Lowering& lowering, const Statement& statement) {
  const Terms terms = statement.terms();
  const Term& name = terms.subject();
  const std::string lower_name = lower_case(name.text);
  if (lower_name.starts_with("conversion_exit_alpha_") && !lowering.script.functions.contains(lower_name))
    return convert_by_alpha(lowering, terms, lower_name.ends_with("input"), statement.span);
  const std::span<const Term> results = section(terms, "importing");
  const std::span<const Term> exceptions = section(terms, "exceptions");
  if (results.size() > 1)
    lowering.refuse_construct(results[1].span, "a second result", "a `function` gives one value; call one for each");
  Node call = call_of(lowering, function_named(lowering, name), section(terms, "exporting"), statement.span);
  const Node result = lowering.variable(call.type);
  const Node has_failed = lowering.variable(bool_type);
  Node attempt = check::statement(Op::assign, result.index, std::move(call));
  lowering.set(has_failed, boolean(false));
  lowering.emit(exceptions.empty()
                    ? std::move(attempt)
                    : check::statement(Op::attempt, 0, std::move(attempt),
                                       check::statement(Op::overwrite, has_failed.index, boolean(true))));
  const Node code =
      exceptions.empty() ? integer(0) : integer_of(lowering, value_of(lowering, exceptions.front().parts.front()));
  lowering.succeed_if(
      negation(has_failed),
      [&] {
        if (!results.empty())
          store(lowering, target_of(lowering, results.front().parts.front()), {result, scalar_of(result.type)});
      },
      [] {}, code);
}

}  // namespace

void lower_call(Lowering& lowering, const Statement& statement) {
  const Terms terms = statement.terms();
  if (terms.has("function")) return call_function(lowering, statement);
  const Term& method = terms.subject();
  const std::string_view name = std::string_view(method.text).substr(method.text.starts_with("me->") ? 4 : 0);
  if (name != "new_record__end_routine" && name != "new_record__expert_routine")
    refuse_method(lowering, method.span, method.text);
  new_record(lowering, method.kind == Term::Kind::call ? method.terms() : terms, statement.span);
}

}  // namespace bwchain::abap
