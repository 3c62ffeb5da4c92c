#include "compiler/check/select_keys.h"

#include "compiler/check/names.h"

namespace bwchain::check {
namespace {

using Syntax = ast::Expression::Kind;

class JoinKeys {
 public:
  JoinKeys(Script& script, const ast::Select& select) {
    const auto add = [&](const ast::Expression& table) {
      const Schema* schema = table.query ? nullptr : &table_named(script, table).schema;
      tables_.push_back({table.label ? table.label.text : table.text, schema});
    };
    add(*select.from);
    for (const ast::Select::Join& join : select.joins) add(join.table);
    if (std::ranges::contains(tables_, nullptr, &Joined::schema)) return;
    for (std::size_t i = 0; i < select.joins.size(); ++i)
      add_equalities(select.joins[i].condition, select.joins[i].left ? std::optional(i + 1) : std::nullopt);
    if (select.where) add_equalities(*select.where, std::nullopt);
    for (const ast::Expression& column : select.columns) add_column(column);
  }

  std::vector<std::uint32_t> key() const {
    for (std::size_t table = 0; table < tables_.size() && !columns_.empty(); ++table) {
      if (!leads_to_all(table)) continue;
      std::vector<std::uint32_t> key;
      for (const std::uint32_t field : tables_[table].schema->keys()) {
        if (const std::optional<std::uint32_t> column = column_with({table, field})) key.push_back(*column);
      }
      if (key.size() == tables_[table].schema->keys().size()) return key;
    }
    return {};
  }

 private:
  struct Joined {
    std::string name;
    const Schema* schema;
  };
  using Place = std::pair<std::size_t, std::uint32_t>;

  /// The first is known once the second is, which is nothing for a literal.
  struct Follows {
    Place field;
    std::optional<Place> from;
    bool is_always_equal;  ///< Not so where a left join finds no row.
  };

  std::optional<Place> place_of(const ast::Expression& value) const {
    const bool is_qualified = value.kind == Syntax::member && value.operands[0].kind == Syntax::name;
    for (std::size_t table = 0; table < tables_.size() && (is_qualified || value.kind == Syntax::name); ++table) {
      const Field* field = tables_[table].schema->find(value.text);
      if (field && (!is_qualified || value.operands[0].text == tables_[table].name))
        return Place(table, tables_[table].schema->index_of(*field));
    }
    return std::nullopt;
  }

  /// The condition of a left join says something only about its own table.
  void add_equalities(const ast::Expression& condition, std::optional<std::size_t> left_joined) {
    if (condition.kind != Syntax::binary) return;
    for (const std::size_t side : {0U, 1U}) {
      if (condition.text == "and") add_equalities(condition.operands[side], left_joined);
      const std::optional<Place> field = place_of(condition.operands[side]);
      const ast::Expression& other = condition.operands[1 - side];
      const bool is_known = place_of(other) || other.kind == Syntax::text || other.kind == Syntax::number;
      if (condition.text == "==" && field && is_known && left_joined.value_or(field->first) == field->first)
        equalities_.push_back({*field, place_of(other), !left_joined});
    }
  }

  void add_column(const ast::Expression& column) {
    if (column.kind != Syntax::star) return columns_.push_back(place_of(column));
    for (std::size_t table = 0; table < tables_.size(); ++table) {
      if (!column.operands.empty() && column.operands[0].text != tables_[table].name) continue;
      for (std::uint32_t field = 0; field < tables_[table].schema->size(); ++field)
        columns_.emplace_back(Place(table, field));
    }
  }

  bool leads_to_all(std::size_t start) const {
    std::vector<bool> is_reached(tables_.size());
    is_reached[start] = true;
    for (std::size_t round = 1; round < tables_.size(); ++round) {
      for (std::size_t table = 0; table < tables_.size(); ++table) {
        const auto is_given = [&](std::uint32_t key) {
          return std::ranges::any_of(equalities_, [&](const Follows& equality) {
            return equality.field == Place(table, key) && (!equality.from || is_reached[equality.from->first]);
          });
        };
        if (std::ranges::all_of(tables_[table].schema->keys(), is_given)) is_reached[table] = true;
      }
    }
    return !std::ranges::contains(is_reached, false);
  }

  std::optional<std::uint32_t> column_with(Place field) const {
    std::vector<Place> same{field};
    for (const Follows& equality : equalities_) {
      if (equality.field == field && equality.from && equality.is_always_equal) same.push_back(*equality.from);
    }
    for (const Place& place : same) {
      const auto column = std::ranges::find(columns_, place);
      if (column != columns_.end()) return column - columns_.begin();
    }
    return std::nullopt;
  }

  std::vector<Joined> tables_;
  std::vector<Follows> equalities_;
  std::vector<std::optional<Place>> columns_;
};

std::vector<std::uint32_t> grouped_columns(const ast::Select& select) {
  std::vector<std::uint32_t> key;
  for (const ast::Expression& group : select.group_by) {
    const auto column = std::ranges::find_if(select.columns, [&](const ast::Expression& c) {
      return c.span.text() == group.span.text() || (group.kind == Syntax::name && c.label.text == group.text);
    });
    if (column == select.columns.end() || std::ranges::contains(select.columns, Syntax::star, &ast::Expression::kind))
      return {};
    key.push_back(column - select.columns.begin());
  }
  return key;
}

}  // namespace

std::vector<std::uint32_t> key_columns(Script& script, const ast::Query& query) {
  const ast::Select& select = query.selects.front();
  if (query.selects.size() > 1 || !select.from) return {};
  return select.group_by.empty() ? JoinKeys(script, select).key() : grouped_columns(select);
}

}  // namespace bwchain::check
