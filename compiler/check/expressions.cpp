#include "compiler/check/expressions.h"

#include <algorithm>

#include "compiler/check/calls.h"
#include "compiler/check/fields.h"
#include "compiler/check/grouping.h"
#include "compiler/check/lookups.h"
#include "compiler/check/select.h"
#include "compiler/check/typing.h"
#include "compiler/program/marks.h"
#include "compiler/program/operations.h"
#include "compiler/program/values.h"
#include "stdlib/primitives/text.h"

namespace bwchain::check {
namespace {

using Syntax = ast::Expression::Kind;

Node input(std::uint32_t index, Type type, Span span) {
  return {.op = Op::input, .type = type, .span = span, .index = index};
}

[[noreturn]] void refuse_row(Scope& scope, Span span, const Schema& schema) {
  throw Refusal(scope.script.report(span, mistakes::not_a_value, "a row")
                    .cure(fmt::format("name one of its fields: `{}.{}`", span.text(), schema.names().back())));
}

Node value_of(Scope& scope, const Local& local, Span span) {
  if (local.kind == Local::Kind::input && local.schema) refuse_row(scope, span, *local.schema);
  if (local.kind == Local::Kind::input) return input(local.index, local.type, span);
  if (local.kind != Local::Kind::variable || scope.function.variables[local.index].role == ir::Variable::Role::table) {
    scope.script.refuse(span, mistakes::not_a_value, fmt::format("`{}`", local.name));
  }
  return scope.variable(local.index, span);
}

[[noreturn]] void refuse_unknown_name(Scope& scope, const ast::Expression& name) {
  std::vector<std::string> known = names_of(scope.script.values);
  for (const Local* local : scope.in_reach()) {
    known.push_back(local->name);
    if (local->opens_fields) std::ranges::move(local->schema->names(), std::back_inserter(known));
  }
  Diagnostic& diagnostic = scope.script.report(name.span, mistakes::unknown_name, name.text);
  for (const Local* local : scope.in_reach()) {
    if (local->schema && !local->opens_fields && !local->name.empty() && local->schema->find(name.text)) {
      throw Refusal(diagnostic.cure(fmt::format("did you mean `{}.{}`?", local->name, name.text)));
    }
  }
  if (scope.script.objects.contains(name.text)) {
    throw Refusal(diagnostic.cure(fmt::format("`{0}` is an object: look a row up with `{0}[key]`", name.text)));
  }
  const bool has_exponent = is_digits(name.text.substr(0, 1)) && std::ranges::count(name.text, 'e') == 1 &&
                            name.text.find_first_not_of("0123456789e") == std::string::npos;
  if (has_exponent) throw Refusal(diagnostic.cure("a number has no exponent: write it out, or use `pow(10, n)`"));
  throw Refusal(diagnostic.suggest(name.text, known));
}

Declared* declared_value(Scope& scope, std::string_view name) {
  Script& script = scope.script;
  if (const auto own = script.values.find(name); own != script.values.end() && !scope.around.in_library) {
    return &own->second;
  }
  const auto library = script.library_values.find(name);
  const bool is_visible = scope.around.in_library || !name.starts_with('_');
  return library != script.library_values.end() && is_visible ? &library->second : nullptr;
}

Node check_name(Scope& scope, const ast::Expression& name) {
  if (const Local* local = scope.find(name.text)) {
    if (local->kind == Local::Kind::poisoned) throw Refusal();
    if (local->kind == Local::Kind::alias) {
      scope.count_as_repeated(*local->column, name.span);
      return *local->column;
    }
  }
  struct Meaning {
    const Local* local;
    const Field* field;
    std::string description;
  };
  std::vector<Meaning> meanings;
  for (const Local* local : scope.rows_in_reach(name.text)) {
    const Field* field = local->opens_fields ? local->schema->find(name.text) : nullptr;
    // As in SQL, a field of an inner select hides that of an outer one.
    const bool is_hidden = field && local->of_select && !meanings.empty() && meanings.front().local->of_select &&
                           meanings.front().local->of_select != local->of_select;
    if (field && !is_hidden) {
      const std::string owner = local->name.empty() ? "the row" : fmt::format("`{}`", local->name);
      meanings.push_back({local, field, "a field of " + owner});
    }
    const bool is_qualifier = local->opens_fields || local->kind == Local::Kind::results ||
                              local->kind == Local::Kind::groups || (local->schema && local->name == "package");
    if (local->name == name.text && !is_qualifier) meanings.push_back({local, nullptr, "a variable"});
  }
  Declared* const declared = declared_value(scope, name.text);
  if (declared) meanings.push_back({nullptr, nullptr, "a parameter or constant"});

  if (meanings.empty()) refuse_unknown_name(scope, name);
  if (meanings.size() > 1) {
    Diagnostic& diagnostic = scope.script.report(name.span, mistakes::ambiguous_name, name.text,
                                                 meanings[0].description, meanings[1].description);
    const auto qualifiable =
        std::ranges::find_if(meanings, [](const Meaning& m) { return m.field && !m.local->name.empty(); });
    if (qualifiable == meanings.end()) throw Refusal(diagnostic.cure("rename one of them"));
    throw Refusal(
        diagnostic.cure(fmt::format("write `{}.{}`, or rename one of them", qualifiable->local->name, name.text)));
  }
  const Meaning& meaning = meanings.front();
  if (declared) return check_declared_value(scope, *declared, name.span);
  if (!meaning.field) return value_of(scope, *meaning.local, name.span);
  return as_grouped(scope, field_of(scope.variable(meaning.local->index), *meaning.field, name.span));
}

/// `local.name`, where `local` has fields.
Node field_of_local(Scope& scope, const Local& local, const ast::Expression& member) {
  const Field& field = field_named(scope.script, *local.schema, local.name, member.text, member.text_span);
  const std::uint32_t index = local.schema->index_of(field);
  if (local.kind == Local::Kind::input) return input(local.index + index, field.type, member.span);
  if (local.first_copy) return scope.variable(*local.first_copy + index, member.span);
  if (local.kind == Local::Kind::results) {
    const std::optional<std::uint32_t> variable = (*scope.around.results)[index];
    if (!variable) {
      throw Refusal(scope.script.report(member.span, mistakes::unassigned_result, field.name)
                        .cure("move its rule above this one"));
    }
    return scope.variable(*variable, member.span);
  }
  return as_grouped(scope, field_of(scope.variable(local.index), field, member.span));
}

Node check_member(Scope& scope, const ast::Expression& member) {
  const ast::Expression& base = member.operands[0];
  if (const Local* local = base.kind == Syntax::name ? scope.find(base.text) : nullptr; local && local->schema) {
    const bool is_table = local->kind == Local::Kind::variable &&
                          scope.function.variables[local->index].role == ir::Variable::Role::table;
    const bool names_its_own_field = local->opens_fields && local->schema->find(base.text);
    if (!is_table && (local->schema->find(member.text) || !names_its_own_field)) {
      return field_of_local(scope, *local, member);
    }
  }
  Node owner = check_value_or_row(scope, base);
  if (!owner.schema) return check_attribute(scope, std::move(owner), member);
  const std::string_view name = base.kind == Syntax::lookup ? base.operands[0].span.text() : base.span.text();
  const Field& field = field_named(scope.script, *owner.schema, name, member.text, member.text_span);
  return field_of(std::move(owner), field, member.span);
}

Node check_unary(Scope& scope, const ast::Expression& unary) {
  const ast::Expression& operand = unary.operands[0];
  if (unary.text == "not") return negation(check_condition(scope, operand));
  if (operand.kind == Syntax::number) return number_literal(scope, "-" + operand.text, unary.span);
  Node value = check_value(scope, operand);
  if (!value.type.is_number() && value.type.kind != Kind::numc)
    scope.script.refuse(operand.span, mistakes::wrong_type, "a number", value.type);
  return arithmetic(scope, "-", integer(0), std::move(value), unary.span);
}

Node check_binary(Scope& scope, const ast::Expression& binary) {
  const std::string& op = binary.text;
  if (op == "and" || op == "or") {
    Node left = check_condition(scope, binary.operands[0]);
    return (op == "and" ? both : either)(std::move(left), check_condition(scope, binary.operands[1]));
  }
  Node left = check_value(scope, binary.operands[0]);
  Node right = check_value(scope, binary.operands[1]);
  if (op == "like") {
    left = assigned(scope, std::move(left), string_type);
    return native(operations::like, binary.span, std::move(left), assigned(scope, std::move(right), string_type));
  }
  const bool compares = op.contains('=') || op == "<" || op == ">";
  return (compares ? comparison : arithmetic)(scope, op, std::move(left), std::move(right), binary.span);
}

/// `in` and `between`, which evaluate their subject once.
Node check_membership(Scope& scope, const ast::Expression& test) {
  std::vector<Node> steps;
  const Node subject = scope.share(check_value(scope, test.operands[0]), steps);
  const auto compared = [&](std::string_view op, const ast::Expression& other) {
    return comparison(scope, op, subject, check_value(scope, other), test.span);
  };
  if (test.kind == Syntax::between) {
    Node low = compared(">=", test.operands[1]);
    steps.push_back(both(std::move(low), compared("<=", test.operands[2])));
  } else {
    std::vector<Node> tests;
    for (const ast::Expression& candidate : std::span(test.operands).subspan(1))
      tests.push_back(compared("==", candidate));
    steps.push_back(any_of(std::move(tests)));
  }
  return sequence(std::move(steps));
}

Node check_conditional(Scope& scope, const ast::Expression& conditional) {
  Node condition = check_condition(scope, conditional.operands[0]);
  std::array branches{check_value(scope, conditional.operands[1]), check_value(scope, conditional.operands[2])};
  unify(scope, branches, "if");
  return marked(ir::Mark::branch, choice(std::move(condition), std::move(branches[0]), std::move(branches[1])));
}

Node check_interpolation(Scope& scope, const ast::Expression& text) {
  std::vector<Node> parts;
  parts.reserve(text.operands.size());
  for (const ast::Expression& part : text.operands) parts.push_back(check_value(scope, part));
  return concatenation(scope, std::move(parts), text.span);
}

Node lower(Scope& scope, const ast::Expression& expression) {
  if (std::optional<Node> key = as_group_key(scope, expression)) return std::move(*key);
  switch (expression.kind) {
    case Syntax::number: return number_literal(scope, expression.text, expression.span);
    case Syntax::text: return scope.text(expression.text);
    case Syntax::interpolation: return check_interpolation(scope, expression);
    case Syntax::boolean: return boolean(expression.text == "true");
    case Syntax::name: return check_name(scope, expression);
    case Syntax::member: return check_member(scope, expression);
    case Syntax::call: return check_call(scope, expression);
    case Syntax::lookup: return check_lookup(scope, expression);
    case Syntax::unary: return check_unary(scope, expression);
    case Syntax::binary: return check_binary(scope, expression);
    case Syntax::in:
    case Syntax::between: return check_membership(scope, expression);
    case Syntax::conditional: return check_conditional(scope, expression);
    case Syntax::query: return check_single_value(scope, *expression.query);
    case Syntax::list: scope.script.refuse(expression.span, mistakes::not_a_value, "a list");
    case Syntax::star: scope.script.refuse(expression.span, mistakes::not_a_value, "`*`");
  }
  std::unreachable();
}

Node check_parameter(Scope& scope, const ast::Declaration& parameter) {
  Script& script = scope.script;
  const std::string& name = parameter.name.text;
  const bool is_path = parameter.type->name.text == "path";
  const Type type = is_path ? string_type : check_type(script, *parameter.type);
  const auto given = script.given_parameters.find(name);
  if (given == script.given_parameters.end() && !parameter.value) {
    throw Refusal(script.report(parameter.span, mistakes::bad_parameter, name, "has no value")
                      .cure(fmt::format("give it one with `--set {}=VALUE`", name)));
  }
  const bool is_given = given != script.given_parameters.end();
  Node value = is_given ? scope.text(given->second) : check_value(scope, *parameter.value, type);
  if (is_path) {
    if (value.op != Op::constant) script.refuse(parameter.span, mistakes::bad_parameter, name, "must be a plain text");
    const std::filesystem::path folder = is_given ? std::filesystem::current_path() : parameter.span.file->folder();
    return scope.text((folder / value.constant.text()).lexically_normal().string());
  }
  if (!is_given) return value;
  const Outcome<Datum> read = convert(value.constant, string_type, type, script.program.constants);
  if (!read)
    script.refuse(parameter.span, mistakes::bad_parameter, name, "cannot take its --set value: " + read.error());
  return constant(*read, type);
}

}  // namespace

Node check_value_or_row(Scope& scope, const ast::Expression& expression) {
  const Nesting nesting(scope.script, expression.span);
  Node node = lower(scope, expression);
  node.span = expression.span;
  return node;
}

Node check_value(Scope& scope, const ast::Expression& expression) {
  Node node = check_value_or_row(scope, expression);
  if (node.schema) refuse_row(scope, expression.span, *node.schema);
  return node;
}

Node check_value(Scope& scope, const ast::Expression& expression, Type wanted) {
  return assigned(scope, check_value(scope, expression), wanted);
}

Node concatenation(Scope& scope, std::vector<Node> parts, Span span) {
  // Constants that each double the one before would take all memory.
  constexpr std::size_t longest_folded = 16 << 10;
  std::vector<Node> texts;
  for (Node& part : parts) {
    Node text = converted(scope, std::move(part), string_type);
    if (text.op == Op::constant && !texts.empty() && texts.back().op == Op::constant &&
        texts.back().constant.text().size() + text.constant.text().size() <= longest_folded) {
      Datum& head = texts.back().constant;
      head = Datum::of_text(scope.script.program.constants.join(head.text(), text.constant.text()));
    } else {
      texts.push_back(std::move(text));
    }
  }
  if (texts.empty()) return scope.text("");
  return paired_up(std::move(texts), [&](Node head, Node tail) {
    return native(operations::join, span, std::move(head), std::move(tail));
  });
}

const Field& field_named(Script& script, const Schema& schema, std::string_view owner, std::string_view name,
                         Span span) {
  const Field* field = schema.find(name);
  if (!field) throw Refusal(script.report(span, mistakes::unknown_field, owner, name).suggest(name, schema.names()));
  return *field;
}

Node check_declared_value(Scope& scope, Declared& declared, Span use) {
  const ast::Declaration& syntax = *declared.syntax;
  scope.script.once(declared, [&] {
    ir::Function& function = scope.script.new_function(syntax.name.text, syntax.span);
    Scope own(scope.script, function);
    own.around.in_library = declared.in_library;
    own.around.repeats = true;
    if (syntax.kind == ast::Declaration::Kind::parameter) {
      function.body = check_parameter(own, syntax);
    } else {
      function.body = check_value(own, *syntax.value);
      if (syntax.type) function.body = assigned(own, std::move(function.body), check_type(own.script, *syntax.type));
    }
    declared.function = &function;
  });
  return result_of(*declared.function, use);
}

Node result_of(const ir::Function& function, Span use) {
  const Node& body = function.body;
  if (body.op == Op::constant) return constant(body.constant, body.type, use);
  return {.op = Op::call, .type = body.type, .span = use, .function = &function};
}

}  // namespace bwchain::check
