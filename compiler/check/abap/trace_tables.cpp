#include "compiler/check/abap/trace.h"

namespace bwchain::abap {
namespace {

using namespace check;
using ir::Node;
using ir::Op;

void widen(Influence& target, Influence value, const Influence& condition) {
  value.is_set = true;
  mix_in(value, condition);
  target.join(value);
}

bool is_unchanged(const Node& value, const Node& table, std::size_t field) {
  return value.op == Op::field && value.index == field && value.in[0].op == Op::line &&
         value.in[0].in[0].index == table.index;
}

}  // namespace

Fact Trace::keep_table(const Node& node) {
  const auto number = static_cast<std::size_t>(node.constant.number);
  outside_.kept.resize(std::max(outside_.kept.size(), number + 1));
  kept_[node.index] = number;
  // In a field routine, it goes on from the last record.
  if (!(*this)[node.index].table) set(node.index, {.table = std::make_shared<TableInfluence>(outside_.kept[number])});
  return {};
}

void Trace::save_kept_tables() const {
  for (const auto& [variable, number] : kept_) {
    const Fact& fact = (*this)[variable];
    if (!fact.table) continue;
    TableInfluence& kept = outside_.kept[number];
    kept = *joined(fact, {.table = std::make_shared<TableInfluence>(kept)}).table;
    if (fact.holds_records) widen(kept.presence, other_records(), {});
  }
}

Fact Trace::stored_rows(const Node& node, std::span<const Node> keys) {
  Influence found = mixture(keys).influence;
  TableInfluence rows = outside_.read(node);
  mix_in(found, rows.presence);
  rows.fields.resize(node.access->table->schema.size());
  for (Influence& field : rows.fields) widen(field, {}, found);
  rows.presence = found;
  return {.influence = found, .table = std::make_shared<TableInfluence>(std::move(rows))};
}

/// A row's own influence is what decides which row it is.
Fact Trace::line(std::uint32_t table, const Fact& number, Span span) const {
  const Fact& whole = (*this)[table];
  Fact row{.table = whole.table};
  if (number.current_line_of == table && whole.holds_records) return row;
  mix_in(row.influence, number.influence);
  mix_in(row.influence, presence_of(table, span).influence);
  return row;
}

Fact Trace::presence_of(std::uint32_t table, Span span) const {
  const Fact& whole = (*this)[table];
  Fact result;
  if (whole.table) mix_in(result.influence, whole.table->presence);
  if (whole.holds_records) mix_in(result.influence, other_records(span));
  return result;
}

void Trace::change(const Node& table, const std::function<void(TableInfluence&)>& edit) {
  Fact fact = (*this)[table.index];
  const auto changed = std::make_shared<TableInfluence>(fact.table ? *fact.table : TableInfluence{});
  changed->fields.resize(std::max(changed->fields.size(), table.schema->size()));
  steps_left_ -= std::min(steps_left_, changed->fields.size());
  edit(*changed);
  fact.table = changed;
  set(table.index, std::move(fact));
}

void Trace::scan(const Node& node, const Node& body) {
  const std::uint32_t table = node.in[0].index;
  const Fact whole = (*this)[table];
  const bool is_pass = whole.holds_records;
  Influence condition;
  // The package has no rows that earlier steps have dropped, and those steps answer for that.
  if (whole.table && table != ir::package_variable) mix_in(condition, whole.table->presence);
  if (is_pass && passes_ > 0) mix_in(condition, other_records(node.span));
  const auto each = [&] {
    Fact number = presence_of(table, node.span);
    number.current_line_of = table;
    set(node.index, node.op == Op::scan ? number : line(table, number, node.span));
    if (node.op == Op::for_rows) open_lines_[node.index] = {&node.in[0], number};
    run(body);
  };
  repeat(each, condition, is_pass);
}

void Trace::put_line(const Node& node) {
  const Node& table = node.in[0];
  const bool replaces = node.op == Op::replace_line;
  const Fact number = replaces ? run(node.in[1]) : Fact{};
  Influence where = control();
  if (replaces) mix_in(where, line(table.index, number, node.span).influence);
  std::vector<Influence> values;
  for (const Node& value : std::span(node.in).subspan(2)) values.push_back(run(value).influence);
  change(table, [&](TableInfluence& rows) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      const bool is_as_it_was =
          replaces && (is_unchanged(node.in[2 + i], table, i) || (values[i].copy_of && values[i] == rows.fields[i]));
      if (!is_as_it_was) widen(rows.fields[i], values[i], replaces ? where : Influence{});
    }
    if (!replaces) widen(rows.presence, {}, where);
  });
}

Fact Trace::table_operation(const Node& node) {
  const std::span operands(node.in);
  const std::uint32_t table = operands.empty() ? 0 : operands.front().index;
  switch (node.op) {
    case Op::field: {
      const Fact row = run(operands[0]);
      Fact value;
      if (row.table && node.index < row.table->fields.size()) value.influence = row.table->fields[node.index];
      if (!value.influence.is_set) value.influence = {.is_set = true, .degree = Degree::zero};
      mix_in(value.influence, row.influence);
      return value;
    }
    case Op::find: return stored_rows(node, operands);
    case Op::exists: return {.influence = run(operands[0]).influence};
    case Op::read_matches: set(table, {.table = stored_rows(node, operands.subspan(2)).table}); break;
    case Op::keep_table: return keep_table(node);
    case Op::new_table: set(node.index, {.table = std::make_shared<TableInfluence>()}); break;
    case Op::line: return line(table, run(operands[1]), node.span);
    case Op::count: {
      Fact count = presence_of(table, node.span);
      // That of the line which has just been appended.
      if (node.index != 0) count = {.current_line_of = table};
      return count;
    }
    case Op::has_line: {
      const Fact number = run(operands[1]);
      // A routine never runs on an empty package.
      if (number.current_line_of == table || (table == ir::package_variable && number.number == 1)) return {};
      return {.influence = line(table, number, node.span).influence};
    }
    case Op::search: {
      Fact found = mixture(operands.subspan(2));
      const Fact row = line(table, {}, node.span);
      mix_in(found.influence, row.influence);
      for (const std::uint32_t field : node.access->fields) {
        if (row.table && field < row.table->fields.size()) mix_in(found.influence, row.table->fields[field]);
      }
      return found;
    }
    case Op::scan:
    case Op::for_rows: scan(node, operands.back()); break;
    case Op::with_line:
      open_lines_[node.index] = {&operands[0], run(operands[1])};
      run(operands[2]);
      break;
    case Op::set_field:
    case Op::drop:
    case Op::remove_line: {
      const auto [lines, number] =
          node.op == Op::remove_line ? std::pair(&operands[0], run(operands[1])) : open_lines_.at(table);
      Influence where = control();
      mix_in(where, line(lines->index, number, node.span).influence);
      const Influence value = node.op == Op::set_field ? run(operands[1]).influence : Influence{};
      change(*lines, [&](TableInfluence& rows) {
        widen(node.op == Op::set_field ? rows.fields[node.index] : rows.presence, value, where);
      });
      break;
    }
    case Op::append:
    case Op::insert_line:
    case Op::replace_line: put_line(node); break;
    case Op::truncate: {
      const Fact most = run(operands[1]);
      Influence where = control();
      mix_in(where, most.influence);
      if (most.number == 0) set(table, {.table = std::make_shared<TableInfluence>()});
      change(operands[0], [&](TableInfluence& rows) { widen(rows.presence, {}, where); });
      break;
    }
    case Op::sort:
    case Op::dedupe:
      // The order of a package shows only to reads that tell of other records anyway.
      if ((*this)[table].holds_records) break;
      change(operands[0], [&](TableInfluence& rows) {
        for (const ir::SortField& key : node.order) widen(rows.presence, {}, Influence(rows.fields[key.field]));
      });
      break;
    default: return mixture(operands);
  }
  return {};
}

}  // namespace bwchain::abap
