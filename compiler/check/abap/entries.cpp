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

void Entries::with_entry(const std::function<Node(std::size_t leaf)>& read, const std::function<void()>& body) const {
  auto header = lowering_.header_lines.extract(name_);
  lowering_.header_lines[name_] = {.type = &lines_.line(), .leaves = lines_.line().leaves, .read = read};
  body();
  lowering_.header_lines.erase(name_);
  lowering_.header_lines.insert(std::move(header));
}

std::vector<std::size_t> Entries::leaves_compared() const {
  std::set<std::size_t> leaves;
  const auto note = [&](std::size_t leaf) {
    leaves.insert(leaf);
    return line_at(lowering_, lines_, integer(1)).read(leaf);
  };
  lowering_.block([&] { with_entry(note, [&] { const Where unused(lowering_, where_, *table_.stored, true); }); });
  if (leaves.empty()) lowering_.refuse(lowering_.place, "FOR ALL ENTRIES needs a WHERE that compares with its table");
  return {leaves.begin(), leaves.end()};
}

Lines Entries::distinct_values(std::span<const std::size_t> leaves) const {
  DataType type{.shape = DataType::Shape::structure};
  std::vector<ir::SortField> all;
  for (const std::size_t leaf : leaves) {
    const Leaf& own = lines_.line().leaves[leaf];
    all.push_back({static_cast<std::uint32_t>(all.size())});
    type.leaves.push_back({fmt::format("${}", leaf), own.scalar, own.held});
  }
  const Lines values = new_lines(lowering_, lowering_.table_of(lowering_.keep(std::move(type))), "");
  remove_all_lines(lowering_, values);
  for_each_line(lowering_, lines_, [&](const Data& entry) {
    std::vector<Node> own;
    own.reserve(leaves.size());
    for (const std::size_t leaf : leaves) own.push_back(entry.read(leaf));
    lowering_.emit(append(values.variable, std::move(own)));
  });
  reorder(lowering_, values, Op::dedupe, std::move(all));
  return values;
}

void Entries::for_each(const std::function<void(const Data& row)>& body) const {
  const std::vector<std::size_t> leaves = leaves_compared();
  const Node values = distinct_values(leaves).variable;
  const Node row = lowering_.scope.variable(lowering_.scope.new_row(values.schema));
  const auto read = [&](std::size_t leaf) {
    return field_of(row, (*values.schema)[std::ranges::find(leaves, leaf) - leaves.begin()]);
  };
  Node matches =
      lowering_.block([&] { with_entry(read, [&] { StoredRows(lowering_, table_, where_).for_each(body); }); });
  lowering_.emit(for_all_rows(values, row.index, std::move(matches)));
  // With no entries, ABAP leaves the whole WHERE out.
  lowering_.when(negation(has_line(lines_, integer(1))),
                 [&] { StoredRows(lowering_, table_, nullptr).for_each(body); });
}

}  // namespace bwchain::abap
