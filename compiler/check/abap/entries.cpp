#include "compiler/check/abap/entries.h"

#include "compiler/check/abap/operands.h"
#include "compiler/check/abap/stored_rows.h"

namespace bwchain::abap {

bool mentions(const Term& term, std::string_view name) {
  const auto root_of = [](std::string_view path) {
    if (path.starts_with("me->")) path.remove_prefix(4);
    return path.substr(0, path.find('-'));
  };
  return root_of(term.text) == root_of(name) ||
         std::ranges::any_of(term.parts, [&](const Term& part) { return mentions(part, name); });
}

Entries::Entries(Lowering& lowering, const Term& name, const StoredTable& table, const Term* where)
    : lowering_(lowering), name_(name.text), lines_(lines_of(lowering, name)), table_(table), where_(where) {}

/// Whether entries that differ in what the condition reads of them can have no row in common.
bool Entries::tells_entries_apart(const Term& condition) const {
  if (!mentions(condition, name_)) return true;
  if (condition.text == "and")
    return std::ranges::all_of(condition.parts, [&](const Term& part) { return tells_entries_apart(part); });
  const auto is_whole = [](const Term& side) { return side.kind == Term::Kind::name && side.parts.empty(); };
  if (condition.text != "=" || !std::ranges::all_of(condition.parts, is_whole)) return false;
  const std::string_view path = condition.parts.back().text;
  if (!path.starts_with(name_ + "-")) return false;
  const DataType::Component* const column = table_.type->component(condition.parts.front().text);
  const DataType::Component* const own = lines_.line().component(path.substr(name_.size() + 1));
  return column && own && own->type->leaves.size() == 1 &&
         column->type->leaves.front().scalar == own->type->leaves.front().scalar;
}

/// Passing over an entry like an earlier one changes no result, so the delta checks need not know of it.
Node Entries::is_first_with(const Data& entry, const std::set<std::size_t>& leaves) const {
  DataType type{.shape = DataType::Shape::structure};
  Key key;
  std::vector<Node> values;
  for (const std::size_t leaf : leaves) {
    key.emplace_back(type.leaves.size(), entry.value(leaf));
    values.push_back(entry.read(leaf));
    type.leaves.push_back({fmt::format("${}", leaf), entry.leaves[leaf].scalar, entry.leaves[leaf].held});
  }
  const Lines seen = new_lines(lowering_, lowering_.table_of(lowering_.keep(std::move(type))), "");
  const Node is_first = lowering_.variable(bool_type);
  lowering_.set(is_first, boolean(true));
  lowering_.emit(statement(Op::bookkeeping, 0, lowering_.block([&] {
    lowering_.when(equal(entry.line_number, integer(1)), [&] { remove_all_lines(lowering_, seen); });
    lowering_.set(is_first, is_zero(search(lowering_, seen, std::move(key))));
    lowering_.emit(when(is_first, append(seen.variable, std::move(values))));
  })));
  return is_first;
}

void Entries::for_each(const std::function<void(const Data& row)>& body) const {
  for_each_line(lowering_, lines_, [&](const Data& entry) {
    std::set<std::size_t> read;
    Data watched = entry;
    watched.read = [&](std::size_t leaf) { return entry.read(*read.insert(leaf).first); };
    auto header = lowering_.header_lines.extract(name_);
    lowering_.header_lines[name_] = watched;
    Node matches = lowering_.block([&] { StoredRows(lowering_, table_, where_).for_each(body); });
    lowering_.header_lines.erase(name_);
    lowering_.header_lines.insert(std::move(header));
    if (read.empty()) lowering_.refuse(lowering_.place, "FOR ALL ENTRIES needs a WHERE that compares with its table");
    lowering_.emit(when(is_first_with(entry, read), std::move(matches)));
  });
  // With no entries, ABAP leaves the whole WHERE out.
  lowering_.when(negation(has_line(lines_, integer(1))),
                 [&] { StoredRows(lowering_, table_, nullptr).for_each(body); });
}

}  // namespace bwchain::abap
