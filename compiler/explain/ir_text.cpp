#include "compiler/explain/ir_text.h"

#include <fmt/core.h>

#include <utility>

#include "compiler/explain/page.h"
#include "compiler/program/objects.h"
#include "compiler/program/operations.h"
#include "compiler/program/values.h"
#include "compiler/source/excerpt.h"

namespace bwchain::explaining {
namespace {

using ir::Node;
using ir::Op;

constexpr std::size_t line_width = 110;

std::string variable(std::uint32_t index) {
  if (index == ir::package_variable) return "package";
  return index == ir::result_variable ? "result" : fmt::format("v{}", index);
}

std::string field_name(const Schema& schema, std::size_t index) {
  return schema[index].name.empty() ? fmt::format("#{}", index) : schema[index].name;
}

std::string table_type(const Schema& schema) {
  std::vector<std::string> fields;
  fields.reserve(schema.size());
  for (std::size_t i = 0; i < schema.size(); ++i)
    fields.push_back(fmt::format("{}{}: {}", schema[i].is_key() ? "key " : "", field_name(schema, i), schema[i].type));
  return fmt::format("table {{ {} }}", listed(fields));
}

std::string access_text(const Node& node) {
  if (!node.access || !node.access->table) return "";
  const Table& table = *node.access->table;
  std::string text = " " + (table.facet == Table::Facet::query ? "select at " + table.query->span.place() : table.name);
  std::vector<std::string> keys;
  keys.reserve(node.access->fields.size() + 1);
  for (const std::uint32_t key : node.access->fields) keys.push_back(field_name(table.schema, key));
  if (node.access->method == Access::Method::by_date)
    keys.push_back("at " + table.schema[node.access->date_field].name);
  return keys.empty() ? text : fmt::format("{}[{}]", text, listed(keys));
}

std::string order_text(const Node& node) {
  std::vector<std::string> keys;
  keys.reserve(node.order.size());
  for (const ir::SortField& key : node.order)
    keys.push_back(field_name(*node.in[0].schema, key.field) + (key.descending ? " desc" : ""));
  return fmt::format("[{}]", listed(keys));
}

std::string operation(const Node& node) {
  switch (node.op) {
    case Op::constant: return literal(node.constant, node.type);
    case Op::variable: return variable(node.index);
    case Op::input: return fmt::format("input{}", node.index);
    case Op::now: return "now";
    case Op::field: return "field " + field_name(*node.in[0].schema, node.index);
    case Op::convert: return "convert";
    case Op::convert_key: return "convert_key";
    case Op::add: return "add";
    case Op::subtract: return "subtract";
    case Op::multiply: return "multiply";
    case Op::divide: return "divide";
    case Op::whole_quotient: return "div";
    case Op::remainder: return "mod";
    case Op::equal: return "equal";
    case Op::less: return "less";
    case Op::negation: return "not";
    case Op::call: return "call " + node.function->name;
    case Op::native: return fmt::format("native {}", node.native->name);
    case Op::attempt: return "try";
    case Op::sequence: return node.in.empty() ? "nothing" : "do";
    case Op::choice: return "if";
    case Op::let: return fmt::format("let {} =", variable(node.index));
    case Op::overwrite:
    case Op::assign: return fmt::format("{} =", variable(node.index));
    case Op::block: return fmt::format("block L{}", node.index);
    case Op::leave: return fmt::format("leave L{}", node.index);
    case Op::loop: return "loop";
    case Op::temporary: return "temporary";
    case Op::rule: return fmt::format("rule {}", node.constant.text());
    case Op::guard: return "guard";
    case Op::fail: return "fail";
    case Op::abort: return "abort";
    case Op::warn: return "warn";
    case Op::find: return "find" + access_text(node);
    case Op::find_local: return "find_local";
    case Op::no_row: return "no_row";
    case Op::exists: return "exists";
    case Op::source_of: return "source_of";
    case Op::row_at: return "row_at";
    case Op::set_field: return "set_field " + field_name(*node.in[0].schema, node.index);
    case Op::drop: return "drop";
    case Op::new_table: return "new_table " + variable(node.index);
    case Op::count: return "count" + access_text(node);
    case Op::for_rows: return fmt::format("for {} in rows", variable(node.index));
    case Op::append: return "append";
    case Op::upsert: return "upsert " + variable(node.index);
    case Op::sweep: return "sweep";
    case Op::truncate: return "truncate";
    case Op::sort: return "sort" + order_text(node);
    case Op::dedupe: return "dedupe" + order_text(node);
    case Op::regroup: return "regroup";
    case Op::group_end: return "group_end";
    case Op::read_piece: return "read_piece" + access_text(node);
    case Op::read_matches: return "read_matches" + access_text(node);
    case Op::abap: return "abap";
    case Op::bookkeeping: return "bookkeeping";
    case Op::reversed: return "reversed";
    case Op::keep_table: return "keep_table " + variable(node.index);
    case Op::scan: return fmt::format("for {} in lines", variable(node.index));
    case Op::has_line: return "has_line";
    case Op::line: return "line";
    case Op::with_line: return "with_line " + variable(node.index);
    case Op::insert_line: return "insert_line";
    case Op::replace_line: return "replace_line";
    case Op::remove_line: return "remove_line";
    case Op::search: return "search";
  }
  std::unreachable();
}

std::string head(const Node& node) {
  const bool shows_type = node.type != Type{} && node.op != Op::variable;
  return shows_type ? fmt::format("{}<{}>", operation(node), node.type) : operation(node);
}

/// What stands before an operand whose place alone would not tell its meaning.
std::string label(const Node& node, std::size_t operand) {
  if (node.op == Op::choice && operand > 0) return operand == 1 ? "then: " : "else: ";
  if (node.op == Op::attempt && operand == 1) return "or_else: ";
  const bool is_value = (node.op == Op::append || node.op == Op::upsert) && operand >= 2;
  return is_value ? field_name(*node.in[0].schema, operand - 2) + ": " : "";
}

bool is_nothing(const Node& node) { return node.op == Op::sequence && node.in.empty(); }
bool has_body(const Node& node) {
  return node.op == Op::for_rows || node.op == Op::guard || node.op == Op::scan || node.op == Op::with_line;
}
bool binds(const Node& node) { return node.op == Op::let || node.op == Op::assign || node.op == Op::overwrite; }

/// Adds the node with its first `count` operands to the line. False as soon as they do not fit.
bool add_flat(std::string& line, const Node& node, std::size_t count) {
  const bool holds_steps = node.op == Op::sequence || node.op == Op::block || node.op == Op::loop || has_body(node);
  if (line.size() > line_width || (holds_steps && count > 0 && count == node.in.size())) return false;
  if (node.op == Op::field && node.in[0].op == Op::variable) {
    line += fmt::format("{}.{}", variable(node.in[0].index), field_name(*node.in[0].schema, node.index));
    return true;
  }
  line += head(node);
  for (std::size_t i = 0; i < count; ++i) {
    if (node.op == Op::choice && i == 2 && is_nothing(node.in[i])) continue;
    line += (i > 0 ? ", " : binds(node) ? " " : "(") + label(node, i);
    if (!add_flat(line, node.in[i], node.in[i].in.size())) return false;
  }
  if (count > 0 && !binds(node)) line += ')';
  return count == 0 || line.size() <= line_width;
}

void add_lines(std::string& text, const Node& node, std::size_t depth, const std::string& before = "") {
  if (node.op == Op::sequence && node.type == Type{} && before.empty()) {
    for (const Node& step : node.in) add_lines(text, step, depth);
    return;
  }
  const std::string start = std::string(2 * depth, ' ') + before;
  if (binds(node)) return add_lines(text, node.in[0], depth, before + head(node) + " ");
  std::string line = start;
  const std::size_t leading = has_body(node) ? node.in.size() - 1 : node.op == Op::choice ? 1 : 0;
  std::size_t shown = node.in.size();
  if (!add_flat(line, node, shown)) {
    line = start;
    shown = leading;
    if (shown == 0 || !add_flat(line, node, shown)) {
      line = start + head(node);
      shown = 0;
    }
  }
  text += line + '\n';
  for (std::size_t i = shown; i < node.in.size(); ++i) {
    if (node.op != Op::choice || !is_nothing(node.in[i])) add_lines(text, node.in[i], depth + 1, label(node, i));
  }
}

}  // namespace

std::string literal(Datum value, Type type) {
  const std::string text = printed(value, type);
  return type.is_numeric() || type == bool_type ? text : without_password(operations::quoted(text));
}

std::string ir_text(const ir::Function& function) {
  using Role = ir::Variable::Role;
  std::string text;
  for (std::uint32_t index = 0; index < function.variables.size(); ++index) {
    const ir::Variable& known = function.variables[index];
    const bool is_parameter = index >= ir::first_parameter && index - ir::first_parameter < function.parameter_count;
    if (is_parameter || known.role == Role::changeable)
      text += fmt::format("{} {}: {}\n", is_parameter ? "parameter" : "var", variable(index), known.type);
    if (known.role == Role::table && known.schema)
      text += fmt::format("var {}: {}\n", variable(index), table_type(*known.schema));
  }
  add_lines(text, function.body, 0);
  return text;
}

}  // namespace bwchain::explaining
