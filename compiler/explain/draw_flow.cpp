#include <set>

#include "compiler/check/names.h"
#include "compiler/explain/drawing.h"
#include "compiler/explain/page.h"
#include "compiler/explain/subject.h"
#include "compiler/explain/uses.h"

namespace bwchain::explaining {
namespace {

using Line = Diagram::Line;
using Shape = Diagram::Shape;
using Objects = std::set<const Object*>;

struct Edge {
  const Object* from = nullptr;
  const Object* to = nullptr;
  Line line = Line::flow;
  std::string label;
};

class Edges {
 public:
  explicit Edges(const Program& program) {
    std::map<const Transformation*, std::vector<std::string>> dtps;
    for (const Dtp& dtp : program.dtps) {
      if (is_declared(dtp)) dtps[dtp.path.front()].push_back(dtp.full ? dtp.name + " (full)" : dtp.name);
    }
    for (const Transformation& step : program.transformations) {
      all.push_back({step.source, step.target, Line::flow, listed(dtps[&step])});
      for (const Transformation::Stage& stage : step.stages) add_reads(stage.kernel, *step.target, "lookup");
    }
    for (const Dtp& dtp : program.dtps) add_reads(dtp.filter, *dtp.target, "lookup");
    for (const Object& object : program.objects) {
      if (object.system && object.system->original) continue;
      if (object.extractor) all.push_back({object.extractor, &object});
      add_reads(query_of(object), object, "lookup");
      if (!object.incoming.empty()) add_reads(object.write_check, object, "check");
    }
  }

  std::vector<Edge> all;

 private:
  void add_reads(const ir::Function* kernel, const Object& reader, const std::string& label) {
    if (!kernel) return;
    for (const Uses::Read& read : Uses(*kernel).reads) {
      const Object* object = read.table->object;
      if (!object || !read_.emplace(object, &reader).second) continue;
      const bool is_source = kernel == query_of(reader) && !read.is_lookup;
      all.push_back(is_source ? Edge{object, &reader} : Edge{object, &reader, Line::lookup, label});
    }
  }

  std::set<std::pair<const Object*, const Object*>> read_;
};

/// `start`, and all that edges lead to when they are walked from their `near` to their `far` end.
Objects reached(const std::vector<Edge>& edges, const Object* start, const Object* Edge::* near,
                const Object* Edge::* far) {
  std::multimap<const Object*, const Object*> next;
  for (const Edge& edge : edges) next.emplace(edge.*near, edge.*far);
  Objects found{start};
  for (std::vector open{start}; !open.empty();) {
    auto [way, end] = next.equal_range(open.back());
    for (open.pop_back(); way != end; ++way) {
      if (found.insert(way->second).second) open.push_back(way->second);
    }
  }
  return found;
}

void keep_in_focus(std::vector<Edge>& edges, Focus focus) {
  const Objects before = focus.upstream ? reached(edges, focus.object, &Edge::to, &Edge::from) : Objects{};
  const Objects after = focus.downstream ? reached(edges, focus.object, &Edge::from, &Edge::to) : Objects{};
  std::erase_if(edges, [&](const Edge& edge) { return !before.contains(edge.to) && !after.contains(edge.from); });
}

/// Many characteristics are only types, and a library brings stores that the script may have no use for.
bool is_drawn_on_its_own(const Object& object) {
  return !object.is_master_data() && !object.system && !object.span.file->name().starts_with("std.");
}

Shape shape_of(const Object& object) {
  if (object.kind == ObjectKind::datasource || object.kind == ObjectKind::extractor) return Shape::source;
  if (object.kind == ObjectKind::open_hub) return Shape::exit;
  if (object.is_master_data()) return Shape::master_data;
  return object.is_stored() ? Shape::store : Shape::computed;
}

std::string kind_of(const Object& object) {
  const std::string_view with_article = check::describe(object);
  return std::string(with_article.substr(with_article.find(' ') + 1));
}

}  // namespace

void draw_flow(Diagram& diagram, const Program& program, Focus focus) {
  std::vector<Edge> edges = Edges(program).all;
  if (focus.object) keep_in_focus(edges, focus);
  Objects connected{focus.object};
  for (const Edge& edge : edges) connected.insert({edge.from, edge.to});

  std::map<const Object*, std::size_t> boxes;
  for (const Object& object : program.objects) {
    if (connected.contains(&object) || (!focus.object && is_drawn_on_its_own(object)))
      boxes[&object] = diagram.add(shape_of(object), {object.name, kind_of(object)});
  }
  for (Edge& edge : edges)
    diagram.arrows.push_back({boxes.at(edge.from), boxes.at(edge.to), edge.line, std::move(edge.label)});
}

}  // namespace bwchain::explaining
