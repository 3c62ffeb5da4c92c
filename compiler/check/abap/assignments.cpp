#include <ranges>

#include "compiler/check/abap/arithmetic.h"
#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/expressions.h"
#include "compiler/check/abap/field_symbols.h"
#include "compiler/check/abap/lines.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/abap/operands.h"
#include "compiler/check/abap/statements.h"
#include "compiler/check/abap/templates.h"
#include "compiler/check/expressions.h"
#include "compiler/source/characters.h"

namespace bwchain::abap {
namespace {

void assign(Lowering& lowering, const Term& target, const Term& source) {
  if (target.kind != Term::Kind::declaration) {
    const Data to = target_of(lowering, target);
    return move(lowering, to, data_of(lowering, source, to.type));
  }
  const Data from = data_of(lowering, source);
  // Where a calculation of type p declares its target, that has no decimals.
  const bool is_one_function =
      source.kind == Term::Kind::call && is_calculation(source) && !is_calculation(source.parts.front());
  const bool is_packed = is_calculation(source) && !is_one_function && from.leaves.front().scalar.letter == Letter::p;
  move(lowering, is_packed ? target_of(lowering, target, Scalar{Letter::p, 8}) : target_of(lowering, target, &from),
       from);
}

/// `a = b = c` goes from right to left.
void lower_assignment(Lowering& lowering, const Statement& statement) {
  const Term* source = &statement.words.back();
  for (const Term& target : statement.words | std::views::reverse | std::views::drop(1)) {
    if (target.kind != Term::Kind::keyword) assign(lowering, target, *std::exchange(source, &target));
  }
}

void change_by(Lowering& lowering, const Term& target, std::string_view sign, const Term& operand) {
  const Data to = target_of(lowering, target);
  const Value own = lowering.now(value_of(lowering, to));
  store(lowering, to, calculated(lowering, sign, own, value_of(lowering, operand, own.scalar)));
}

void lower_change(Lowering& lowering, const Statement& statement) {
  if (statement.words.size() > 2) lowering.refuse(statement.span, "only `=` can be chained");
  if (statement.verb != "&&=")
    return change_by(lowering, statement.words.front(), statement.verb.substr(0, 1), statement.words.back());
  const Data to = target_of(lowering, statement.words.front());
  Node head = lowering.now(embedded_text(lowering, value_of(lowering, to)));
  store(lowering, to,
        string_value(concatenation(
            lowering.scope, {std::move(head), embedded_text(lowering, value_of(lowering, statement.words.back()))},
            statement.span)));
}

void lower_arithmetic_verb(Lowering& lowering, const Statement& statement) {
  const Term& first = statement.words.front();
  const Term& last = statement.words.back();
  if (statement.terms().has("by")) return change_by(lowering, first, statement.verb == "multiply" ? "*" : "/", last);
  change_by(lowering, last, statement.verb == "add" ? "+" : "-", first);
}

void lower_unpack(Lowering& lowering, const Statement& statement) {
  const Data to = target_of(lowering, statement.words.back());
  const Scalar scalar = value_of(lowering, to).scalar;
  const Value from = value_of(lowering, statement.words.front());
  if (!scalar.has_fixed_length() || from.scalar.decimals > 0)
    lowering.refuse_construct(statement.span, "UNPACK of decimals, or into anything but a c or n field",
                              "use a string template");
  const Value whole = moved(lowering, moved(lowering, from, {Letter::p, 16}), {Letter::n, max_digits});
  Node digits = invoke(lowering, "pad_left", {text_of(lowering, whole), integer(scalar.length), lowering.text("0")});
  store(lowering, to, string_value(invoke(lowering, "right", {std::move(digits), integer(scalar.length)})));
}

void lower_clear(Lowering& lowering, const Statement& statement) {
  const Term& name = statement.words.front();
  const bool means_body =
      statement.verb == "refresh" || (statement.verb == "free" && lowering.header_lines.contains(name.text));
  clear(lowering, means_body ? table_data(lines_of(lowering, name), name.span) : target_of(lowering, name));
}

void lower_assign(Lowering& lowering, const Statement& statement) {
  const Terms terms = statement.terms();
  const Term& symbol = statement.words.back();
  if (const Term* const name = terms.after("component")) {
    const Data whole = data_of(lowering, *terms.after("structure"));
    const Value which = value_of(lowering, *name);
    if (which.node.op != Op::constant)
      lowering.refuse_construct(name->span, "dynamic access", "name the component itself, with CASE if it varies");
    const std::span components(whole.type->components);
    const Int128 place = which.node.type == int_type ? which.node.constant.number - 1 : -1;
    const DataType::Component* const component =
        which.node.type.is_text()                      ? whole.type->component(lower_case(which.node.constant.text()))
        : place >= 0 && place < std::ssize(components) ? &components[static_cast<std::size_t>(place)]
                                                       : nullptr;
    if (component) assign_field_symbol(lowering, symbol, whole.part(*component));
    return lowering.set_system_field("subrc", integer(component ? 0 : 4));
  }
  const Term& source = terms.subject();
  if (source.kind != Term::Kind::line) return assign_field_symbol(lowering, symbol, data_of(lowering, source));
  const Node number = line_number_in(lowering, source);
  lowering.succeed_if(has_line(lines_of(lowering, source.parts.front()), number),
                      [&] { assign_field_symbol(lowering, symbol, line_in(lowering, source, number)); });
}

}  // namespace

Verbs assignment_statements() {
  return {
      {"=", lower_assignment},
      {"compute", lower_assignment},
      {"+=", lower_change},
      {"-=", lower_change},
      {"*=", lower_change},
      {"/=", lower_change},
      {"&&=", lower_change},
      {"add", lower_arithmetic_verb},
      {"subtract", lower_arithmetic_verb},
      {"multiply", lower_arithmetic_verb},
      {"divide", lower_arithmetic_verb},
      {"move", [](Lowering& lowering,
                  const Statement& statement) { assign(lowering, statement.words.back(), statement.words.front()); }},
      {"move-corresponding",
       [](Lowering& lowering, const Statement& statement) {
         const Data from = data_of(lowering, statement.words.front());
         move_corresponding(lowering, target_of(lowering, statement.words.back()), from);
       }},
      {"unpack", lower_unpack},
      {"clear", lower_clear},
      {"refresh", lower_clear},
      {"free", lower_clear},
      {"assign", lower_assign},
      {"unassign",
       [](Lowering& lowering, const Statement& statement) { unassign(lowering, statement.words.front()); }}};
}

}  // namespace bwchain::abap
