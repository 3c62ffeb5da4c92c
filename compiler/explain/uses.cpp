#include "compiler/explain/uses.h"

#include <fmt/core.h>

#include "compiler/check/reads.h"
#include "compiler/explain/subject.h"

namespace bwchain::explaining {
namespace {

void add_filter(std::vector<Part>& parts, const Dtp& dtp) {
  if (dtp.filter) parts.push_back({"filter of " + dtp.name, dtp.filter});
}

void add_checks(std::vector<Part>& parts, const Object& store) {
  if (store.write_check) parts.push_back({"checks of " + store.name, store.write_check});
}

void add_stages(std::vector<Part>& parts, const Transformation& transformation) {
  for (const Transformation::Stage& stage : transformation.stages)
    parts.push_back({fmt::format("{} of {}", stage.name, route_of(transformation)), stage.kernel});
}

}  // namespace

std::vector<Part> parts_of(const Transformation& transformation) {
  std::vector<Part> parts;
  add_stages(parts, transformation);
  return parts;
}

std::vector<Part> parts_of(const Dtp& dtp) {
  std::vector<Part> parts;
  add_filter(parts, dtp);
  for (const Transformation* step : dtp.path) add_stages(parts, *step);
  add_checks(parts, *dtp.target);
  return parts;
}

std::vector<Part> parts_of(const Program& program) {
  std::vector<Part> parts;
  for (const Dtp& dtp : program.dtps) add_filter(parts, dtp);
  for (const Transformation& transformation : program.transformations) add_stages(parts, transformation);
  for (const Object& object : program.objects) {
    add_checks(parts, object);
    if (const ir::Function* query = query_of(object)) parts.push_back({"select of " + object.name, query});
  }
  return parts;
}

const ir::Function* query_of(const Object& object) { return object.content().query; }

Uses::Uses(const ir::Function& function) {
  std::set<const ir::Function*> seen;
  check::walk_with_calls(function, seen, [&](const ir::Node& node) {
    if (node.function && !seen.contains(node.function)) functions.push_back(node.function);
    const Table* table = node.access ? node.access->table : nullptr;
    if (!table) return;
    if (table->facet == Table::Facet::query) {
      if (!seen.contains(table->query)) subqueries.push_back(table->query);
      return;
    }
    if (table->query) seen.insert(table->query);
    const auto known = std::ranges::find(reads, table, &Read::table);
    Read& read = known == reads.end() ? reads.emplace_back(table, true) : *known;
    read.is_lookup &= node.op == ir::Op::find;
  });
}

}  // namespace bwchain::explaining
