#include "compiler/check/abap/facts.h"

#include <algorithm>

namespace bwchain::abap {
namespace {

bool is_same(const FactPtr& left, const FactPtr& right) { return left == right || (left && right && *left == *right); }

}  // namespace

bool Fact::operator==(const Fact& other) const {
  const bool has_same_table = table == other.table || (table && other.table && table->fields == other.table->fields &&
                                                       table->presence == other.table->presence);
  return influence == other.influence && number == other.number && current_line_of == other.current_line_of &&
         holds_records == other.holds_records && has_same_table;
}

Fact joined(const Fact& left, const Fact& right) {
  Fact both = left;
  both.influence.join(right.influence);
  if (left.number != right.number) both.number.reset();
  if (left.current_line_of != right.current_line_of) both.current_line_of.reset();
  both.holds_records |= right.holds_records;
  if (!left.table || !right.table || left.table == right.table) {
    both.table = left.table ? left.table : right.table;
    return both;
  }
  auto table = std::make_shared<check::TableInfluence>(*left.table);
  table->fields.resize(std::max(table->fields.size(), right.table->fields.size()));
  for (std::size_t i = 0; i < right.table->fields.size(); ++i) table->fields[i].join(right.table->fields[i]);
  table->presence.join(right.table->presence);
  both.table = std::move(table);
  return both;
}

State joined(const State& left, const State& right, const check::Influence& condition) {
  if (left.empty() || right.empty()) return left.empty() ? right : left;
  State both = left;
  for (std::size_t i = 0; i < both.size(); ++i) {
    if (!left[i] || !right[i]) both[i] = left[i] ? left[i] : right[i];
    if (!left[i] || !right[i] || left[i] == right[i]) continue;
    Fact fact = joined(*left[i], *right[i]);
    if (!fact.table && !fact.number && !fact.current_line_of) mix_in(fact.influence, condition);
    both[i] = std::make_shared<const Fact>(std::move(fact));
  }
  return both;
}

bool is_same(const State& left, const State& right) {
  return std::ranges::equal(left, right, [](const FactPtr& a, const FactPtr& b) { return is_same(a, b); });
}

}  // namespace bwchain::abap
