#include "tests/unit/syntax/parsed.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <utility>

namespace bwchain {
namespace {

using bwchain::shape;
std::string shape(const ast::Statement& statement);

std::string shape(const ast::SortKey& key) { return shape(key.value) + (key.descending ? " desc" : ""); }

template <typename Node>
std::string joined(const std::vector<Node>& nodes, std::string_view separator) {
  std::vector<std::string> shapes;
  shapes.reserve(nodes.size());
  for (const Node& node : nodes) shapes.push_back(shape(node));
  return fmt::to_string(fmt::join(shapes, separator));
}

template <typename Node>
std::string clause(std::string_view lead, const std::vector<Node>& nodes) {
  return nodes.empty() ? "" : fmt::format("{}{}", lead, joined(nodes, " "));
}

std::string clause(std::string_view lead, const std::optional<ast::Expression>& node) {
  return node ? fmt::format("{}{}", lead, shape(*node)) : "";
}

std::string shape(const ast::Query& query) {
  std::vector<std::string> selects;
  for (const ast::Select& select : query.selects) {
    std::string text = clause("select ", select.columns) + clause(" from ", select.from);
    for (const auto& join : select.joins) {
      text += fmt::format(" {}join {} on {}", join.left ? "left " : "", shape(join.table), shape(join.condition));
    }
    selects.push_back(text + clause(" where ", select.where) + clause(" group ", select.group_by) +
                      clause(" having ", select.having));
  }
  return fmt::format("<{}{}{}>", fmt::join(selects, " union "), clause(" order ", query.order_by),
                     clause(" limit ", query.limit));
}

std::string unlabelled(const ast::Expression& expression) {
  using enum ast::Expression::Kind;
  const std::string operands = joined(expression.operands, " ");
  switch (expression.kind) {
    case number:
    case boolean:
    case name: return expression.text;
    case text: return fmt::format("'{}'", expression.text);
    case interpolation: return fmt::format("(text {})", operands);
    case member: return fmt::format("{}.{}", operands, expression.text);
    case call: return fmt::format("{}({})", expression.text, operands);
    case lookup: return fmt::format("(lookup {})", operands);
    case unary:
    case binary: return fmt::format("({} {})", expression.text, operands);
    case in: return fmt::format("(in {})", operands);
    case between: return fmt::format("(between {})", operands);
    case conditional: return fmt::format("(if {})", operands);
    case list: return fmt::format("[{}]", operands);
    case query: return shape(*expression.query);
    case star: return operands + "*";
  }
  std::unreachable();
}

std::string shape(const ast::Statement& statement) {
  constexpr std::array kinds{"let",       "var",      "assignment", "routine", "if",           "match",  "arm",
                             "for_range", "for_each", "while",      "break",   "continue",     "return", "select",
                             "sort",      "dedupe",   "assume",     "step",    "expect_error", "command"};
  std::string text = kinds.at(std::to_underlying(statement.kind));
  if (statement.name) text += " " + statement.name.text;
  if (statement.type) text += fmt::format(": {}/{}", statement.type->name.text, statement.type->fields.size());
  text += clause(" ", statement.values) + clause(" where ", statement.where) + clause(", ", statement.options) +
          clause(" by ", statement.keys);
  if (statement.table) text += fmt::format(" |{}x{}|", statement.table->columns.size(), statement.table->rows.size());
  if (statement.has_body) text += fmt::format(" {{{}}}", joined(statement.body, "; "));
  if (!statement.otherwise.empty()) text += fmt::format(" else {{{}}}", joined(statement.otherwise, "; "));
  return text;
}

}  // namespace

std::string shape(const ast::Expression& expression) {
  return (expression.label ? expression.label.text + ":" : "") + unlabelled(expression);
}

std::string statements(const std::string& text) {
  const Parsed parsed(text);
  return parsed.script ? joined(parsed.script->statements, "; ") : parsed.diagnostics.render(false);
}

std::string value(const std::string& text) {
  const Parsed parsed("print " + text);
  return parsed.script ? shape(parsed.script->statements.at(0).values.at(0)) : parsed.diagnostics.render(false);
}

std::string mistakes(const std::string& text) {
  const Parsed parsed(text);
  std::vector<std::string> found;
  for (const Diagnostic& diagnostic : parsed.diagnostics.all()) {
    found.push_back(fmt::format("{}:{}", parsed.file.position(diagnostic.span.begin).line, diagnostic.id));
  }
  return fmt::to_string(fmt::join(found, " "));
}

}  // namespace bwchain
