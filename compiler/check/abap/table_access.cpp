#include "compiler/check/abap/table_access.h"

#include <ranges>

#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/expressions.h"
#include "compiler/check/abap/field_symbols.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/abap/operands.h"

namespace bwchain::abap {

void transport(Lowering& lowering, const Terms& terms, const Data& to, const Data& from) {
  const std::span<const Term> names = terms.from("transporting").operands();
  if (names.empty()) return move(lowering, to, from);
  Writes writes;
  for (const Term& name : names) {
    const Data target = component_of(lowering, to, name.text, name.span);
    std::vector<Node> values =
        leaves_after_move(lowering, component_of(lowering, from, name.text, name.span), *target.type, target.leaves);
    for (const auto& [leaf, value] : std::views::zip(leaves_named(lowering, *to.type, name), values)) {
      lowering.written.insert(to.leaves[leaf].id);
      writes.emplace_back(leaf, std::move(value));
    }
  }
  write(lowering, to, std::move(writes));
}

void deliver_line(Lowering& lowering, const Terms& terms, const Term& table, const Data& line) {
  if (const Term* const symbol = terms.after("assigning")) return assign_field_symbol(lowering, *symbol, line);
  if (terms.has("no")) return;
  const Term* const area = terms.after("into");
  transport(lowering, terms, area ? target_of(lowering, *area, &line) : header_line(lowering, table), line);
}

Node line_number(Lowering& lowering, const Term& term) {
  return lowering.now(integer_of(lowering, value_of(lowering, term, integer_scalar)));
}

const Lowering::Loop* loop_over(Lowering& lowering, const Lines& lines) {
  for (const Lowering::Loop& loop : lowering.loops | std::views::reverse) {
    if (loop.lines && loop.lines->variable.index == lines.variable.index) return &loop;
  }
  return nullptr;
}

void require_index_table(Lowering& lowering, const Lines& lines) {
  if (lines.type->order == DataType::Order::hashed)
    lowering.refuse(lowering.place, "a hashed table has no line numbers; use its key");
}

ir::Search search_kind(Lowering& lowering, const Lines& lines, const Key& key, bool is_binary) {
  const std::span own(lines.type->key);
  const bool starts_own_key =
      key.size() <= own.size() && std::ranges::equal(key | std::views::keys, own.first(key.size()));
  if (!is_binary && (lines.type->order != DataType::Order::sorted || !starts_own_key)) return ir::Search::linear;
  for (Lowering::Loop& loop : lowering.loops) loop.has_searched = true;
  return lowering.hindsight.reads_tabix ? ir::Search::binary : ir::Search::roughly_binary;
}

}  // namespace bwchain::abap
