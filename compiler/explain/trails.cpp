#include "compiler/explain/trails.h"

#include <deque>

#include "compiler/explain/page.h"
#include "compiler/program/operations.h"

namespace bwchain::explaining {
namespace {

class Tree {
 public:
  explicit Tree(Lineage& lineage) : lineage_(lineage) {}

  std::string grow(Column root) {
    seen_.insert(root.field);
    add_branches(root, 0);
    for (; !put_off_.empty(); put_off_.pop_front()) {
      text_ += fmt::format("\n{}\n", put_off_.front().name());
      add_branches(put_off_.front(), 0);
    }
    return std::move(text_);
  }

 private:
  /// A longer trail goes on in a tree of its own, so that the indentation stays within a page.
  static constexpr std::size_t deepest = 10;

  void add_line(std::size_t indent, std::string_view line) { text_ += fmt::format("{:{}}{}\n", "", 2 * indent, line); }

  void add_branches(Column column, std::size_t depth) {
    const std::vector<const Derivation*> derivations = lineage_.derivations(column);
    if (derivations.empty()) add_line(1, entry_of(column));
    for (const Derivation* derivation : derivations) {
      add_line(2 * depth + 1, fmt::format("{}: {} ({})", derivation->by, derivation->rule, derivation->span.place()));
      for (const Origin& origin : derivation->origins) add_origin(origin, depth + 1);
    }
  }

  void add_origin(const Origin& origin, std::size_t depth) {
    if (!origin.column.field) return add_line(2 * depth, origin.text);
    if (lineage_.derivations(origin.column).empty())
      return add_line(2 * depth, fmt::format("{}: {}", origin.text, entry_of(origin.column)));

    if (!seen_.insert(origin.column.field).second) return add_line(2 * depth, origin.text + " (shown elsewhere)");
    if (depth == deepest) {
      put_off_.push_back(origin.column);
      return add_line(2 * depth, origin.text + " (continued below)");
    }
    add_line(2 * depth, origin.text);
    add_branches(origin.column, depth);
  }

  Lineage& lineage_;
  std::string text_;
  std::set<const Field*> seen_;
  std::deque<Column> put_off_;
};

}  // namespace

std::vector<std::string> roots_of(Lineage& lineage, Column column, std::span<const Transformation* const> path) {
  std::set<std::string> fields;
  std::set<std::string> others;
  // Each with the number of steps of the path that are still ahead.
  std::vector<std::pair<Column, std::size_t>> open{{column, path.size()}};
  std::set<std::pair<const Field*, std::size_t>> seen{{column.field, path.size()}};
  while (!open.empty()) {
    const auto [here, steps] = open.back();
    open.pop_back();
    std::vector<const Derivation*> derivations;
    if (steps == 0) {
      derivations = lineage.derivations(here);
    } else if (const Derivation* on_path = lineage.derivation(*path[steps - 1], *here.field)) {
      derivations.push_back(on_path);
    }
    if (derivations.empty() && here.field != column.field) fields.insert(here.name());
    const std::size_t ahead = steps == 0 ? 0 : steps - 1;
    for (const Derivation* derivation : derivations) {
      for (const Origin& origin : derivation->origins) {
        if (!origin.column.field || origin.is_lookup) {
          others.insert(origin.text);
        } else if (seen.emplace(origin.column.field, ahead).second) {
          open.emplace_back(origin.column, ahead);
        }
      }
    }
  }
  std::vector<std::string> roots(fields.begin(), fields.end());
  roots.insert(roots.end(), others.begin(), others.end());
  return roots;
}

std::string tree_of(Lineage& lineage, Column column) { return Tree(lineage).grow(column); }

std::string entry_of(Column column) {
  const Object& object = *column.object;
  if (object.kind == ObjectKind::application_table) return "posted in " + object.system->name;
  if (object.system) return "set by " + object.system->name;
  if (object.kind != ObjectKind::datasource) return "no transformation writes it";
  if (object.endpoint.format == Endpoint::Format::push) return "pushed or inserted";
  const Field& field = *column.field;
  return fmt::format("column {} of {}", operations::quoted(field.column.empty() ? field.name : field.column),
                     one_line(object.endpoint.span));
}

}  // namespace bwchain::explaining
