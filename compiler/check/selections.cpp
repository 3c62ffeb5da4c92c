#include "compiler/check/selections.h"

#include <algorithm>

#include "compiler/check/expressions.h"
#include "compiler/check/options.h"
#include "compiler/check/typing.h"
#include "compiler/program/marks.h"
#include "compiler/program/operations.h"
#include "compiler/program/values.h"

namespace bwchain::check {
namespace {

using Syntax = ast::Expression::Kind;

bool is_spelt_bare(Type type) { return type == bool_type || (type.is_numeric() && type != float_type); }

class Speller {
 public:
  Speller(Scope& scope, const Schema& schema) : scope_(scope), schema_(schema) {}

  void spell(const ast::Expression& expression) {
    if (!reads_record(expression)) return add_value(expression);
    const std::span operands(expression.operands);
    switch (expression.kind) {
      case Syntax::name: return add(spelt_name(expression.text));
      case Syntax::member:
        if (operands[0].kind == Syntax::name && operands[0].text == "source") return add(spelt_name(expression.text));
        spell(operands[0]);
        return add("." + spelt_name(expression.text));
      case Syntax::call: return spell_list(expression.text + "(", operands, ")");
      case Syntax::interpolation: return spell_list("concat(", operands, ")");
      case Syntax::lookup: return spell_list(std::string(operands[0].span.text()) + "[", operands.subspan(1), "]");
      case Syntax::unary: return spell_between(operands, {expression.text + " "});
      case Syntax::binary: return spell_between(operands, {"", " " + expression.text + " "});
      case Syntax::between: return spell_between(operands, {"", " between ", " and "});
      case Syntax::conditional: return spell_between(operands, {"if ", " then ", " else "});
      case Syntax::in: spell_between(operands.first(1), {""}); return spell_list(" in [", operands.subspan(1), "]");
      default: return add(expression.span.text());
    }
  }

  std::vector<Node> parts;
  std::string fixed_text;

 private:
  bool reads_record(const ast::Expression& expression) const {
    if (expression.kind == Syntax::query) return true;
    if (expression.kind == Syntax::name) return schema_.find(expression.text) || expression.text == "source";
    const bool names_table =
        expression.kind == Syntax::lookup || (expression.kind == Syntax::call && expression.text == "count");
    return std::ranges::any_of(std::span(expression.operands).subspan(names_table ? 1 : 0),
                               [&](const ast::Expression& operand) { return reads_record(operand); });
  }

  void add(std::string_view text) {
    parts.push_back(scope_.text(text));
    fixed_text += text;
  }

  void add_value(const ast::Expression& expression) {
    Node value = check_value(scope_, expression);
    const Type type = value.type;
    const bool is_bare = is_spelt_bare(type);
    if (value.op == Op::constant && (is_bare || type.is_text())) {
      const std::string text = printed(value.constant, type);
      return add(is_bare ? text : operations::quoted(text));
    }
    fixed_text += value.op == Op::constant ? printed(value.constant, type) : expression.span.text();
    parts.push_back(spelt_value(scope_, std::move(value)));
  }

  void spell_between(std::span<const ast::Expression> operands, const std::vector<std::string>& before) {
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const Syntax kind = operands[i].kind;
      const bool needs_brackets = kind >= Syntax::unary && kind <= Syntax::conditional && reads_record(operands[i]);
      add(before[i] + (needs_brackets ? "(" : ""));
      spell(operands[i]);
      if (needs_brackets) add(")");
    }
  }

  void spell_list(const std::string& open, std::span<const ast::Expression> items, std::string_view close) {
    add(open);
    for (const ast::Expression& item : items) {
      if (&item != items.data()) add(item.label.text == "at" ? " at " : ", ");
      if (item.label && item.label.text != "at") add(item.label.text + ": ");
      spell(item);
    }
    add(close);
  }

  Scope& scope_;
  const Schema& schema_;
};

}  // namespace

std::string spelt_name(const std::string& name) {
  const bool is_plain =
      std::ranges::all_of(name, [](char c) { return (c >= 'a' && c <= 'z') || c == '_' || (c >= '0' && c <= '9'); });
  return is_plain ? name : "`" + name + "`";
}

Node spelt_value(Scope& scope, Node value) {
  const Type type = value.type;
  const Span span = value.span;
  Node text = converted(scope, std::move(value), string_type);
  if (is_spelt_bare(type)) return text;
  text = native(operations::quote, span, std::move(text));
  if (type.is_text() || type == record_mode_type) return text;
  return concatenation(scope, {scope.text(fmt::format("{}(", type)), std::move(text), scope.text(")")}, span);
}

RowKernel::RowKernel(const Scope& outside, std::string name, const Schema& schema, Span span)
    : scope(outside.within(outside.script.new_function(std::move(name), span))) {
  scope.function.variables[ir::package_variable].schema = &schema;
  scope.around.repeats = true;
  row = scope.variable(scope.new_row(&schema));
  scope.declare({.name = "source", .index = row.index, .schema = &schema, .opens_fields = true});
}

const ir::Function& RowKernel::finish(Node body) {
  body = statement(Op::temporary, 0, statement(Op::guard, 0, row, std::move(body)));
  scope.function.body = for_all_rows(scope.variable(ir::package_variable), row.index, std::move(body));
  return scope.function;
}

const ir::Function& RowKernel::keeping(Node condition) {
  return finish(
      marked(ir::Mark::filter, when(negation(std::move(condition)), statement(Op::drop, 0, row)), scope.function.span));
}

Spelling spell_out(const Scope& outside, const ast::Expression& condition, const Schema& schema) {
  Scope scope = outside.within(outside.script.new_function("selection", condition.span));
  Speller speller(scope, schema);
  speller.spell(condition);
  return {&give_value(scope, concatenation(scope, std::move(speller.parts), condition.span)),
          std::move(speller.fixed_text)};
}

}  // namespace bwchain::check
