#include "compiler/check/flow.h"

#include <algorithm>

namespace bwchain::check {
namespace {

bool is_assumed_stable(const Dtp& dtp, const std::string& name) {
  return std::ranges::any_of(
      dtp.path, [&](const Transformation* step) { return std::ranges::contains(step->assumed_stable, name); });
}

TableInfluence result_of(const Dtp& dtp, Influence& filter, const TableInfluence& source) {
  TableInfluence package = dtp.filter ? influence_after(*dtp.filter, false, source, source) : source;
  filter = package.presence;
  const auto transformed = [&](TableInfluence rows) {
    for (const Transformation* step : dtp.path) {
      for (const Transformation::Stage& stage : step->stages)
        rows = influence_after(*stage.kernel, stage.makes_rows, rows, source);
    }
    return rows;
  };
  TableInfluence first = transformed(package);
  if (first.kept.empty()) return first;
  // The next package finds the global data as this one has left it.
  package.kept = std::move(first.kept);
  return transformed(std::move(package));
}

std::vector<bool> written_along(std::span<const Transformation* const> path) {
  std::vector<bool> writes = path.back()->writes;
  if (path.size() == 1) return writes;
  const std::vector<bool> given = written_along(path.first(path.size() - 1));
  const TableInfluence source = source_influence(*path.back()->source);
  TableInfluence package = source;
  for (const Transformation::Stage& stage : path.back()->stages)
    package = influence_after(*stage.kernel, stage.makes_rows, package, source);
  for (std::size_t field = 0; field < writes.size(); ++field) {
    const std::optional<std::uint32_t> copied = package.fields[field].copy_of;
    if (copied && !given[*copied] && !path.back()->target->schema[field].is_key()) writes[field] = false;
  }
  return writes;
}

}  // namespace

void Sends::join(const Sends& other) {
  before_images |= other.before_images;
  after_images_only |= other.after_images_only;
  differences |= other.differences;
  each_record_once &= other.each_record_once;
  complete_loads |= other.complete_loads;
  unordered |= other.unordered;
  undeclared |= other.undeclared;
}

/// Such stores may feed one another in a circle, so changes are passed on until there are no more.
Relays::Relays(std::span<Dtp* const> dtps) {
  std::deque<const Dtp*> due(dtps.begin(), dtps.end());
  std::set<const Dtp*> is_due(dtps.begin(), dtps.end());
  for (; !due.empty(); due.pop_front()) {
    const Dtp& dtp = *due.front();
    is_due.erase(&dtp);
    if (dtp.target->kind != ObjectKind::write_optimized || !take_in(dtp)) continue;
    for (const Dtp* next : dtp.target->outgoing) {
      if (is_due.insert(next).second) due.push_back(next);
    }
  }
}

Sends Relays::sends(const Dtp& dtp) const {
  const Object& source = *dtp.source;
  Sends sends{.complete_loads = dtp.full};
  if (source.kind == ObjectKind::write_optimized) {
    if (relays_.contains(&source)) sends.join(relays_.at(&source).sends);
    return sends;
  }
  DeltaKind kind = source.kind == ObjectKind::cube ? DeltaKind::add : DeltaKind::abr;
  if (dtp.full) kind = DeltaKind::full;
  if (source.kind == ObjectKind::datasource) {
    kind = source.delta;
    sends.unordered = source.extractor && source.extractor->capture.method == Capture::Method::unserialized;
    sends.undeclared = !source.delta_is_declared;
  }
  sends.before_images = kind == DeltaKind::abr;
  sends.after_images_only = kind == DeltaKind::aim;
  sends.differences = kind == DeltaKind::add;
  sends.complete_loads |= kind == DeltaKind::full;
  sends.each_record_once = kind == DeltaKind::only_new || kind == DeltaKind::add;
  return sends;
}

TableInfluence Relays::extracted(const Object& source) const {
  return relays_.contains(&source) ? relays_.at(&source).package : source_influence(source);
}

bool Relays::take_in(const Dtp& dtp) {
  const Object& store = *dtp.target;
  const Sends sent = sends(dtp);
  Influence filter;
  const TableInfluence stored = result_of(dtp, filter, extracted(*dtp.source));
  if (!relays_.contains(&store)) relays_[&store].package = source_influence(store);
  Relay& relay = relays_.at(&store);

  const Sends before = relay.sends;
  relay.sends.join(sent);
  bool has_changed = relay.sends != before;
  const auto inherit = [&](Influence& own, const Influence& earlier) {
    for (const Cause& cause : earlier.causes) {
      const bool matters = (sent.before_images && cause.kind != Cause::Kind::field) ||
                           (sent.differences && cause.kind == Cause::Kind::package);
      if (matters && !is_assumed_stable(dtp, cause.name)) has_changed |= own.causes.insert(cause).second;
    }
    own.is_set = true;
  };
  inherit(relay.package.presence, stored.presence);
  for (std::size_t i = 0; i < store.schema.size(); ++i) {
    Influence& field = relay.package.fields[i];
    inherit(field, stored.fields[i]);
    const bool is_lost = sent.differences && stored.fields[i].is_set &&
                         stored.fields[i].degree != Degree::proportional && stored.fields[i].degree != Degree::zero;
    if (!is_lost || field.degree != Degree::proportional) continue;
    field.degree = Degree::other;
    has_changed = true;
  }
  return has_changed;
}

Flow::Flow(const Dtp& dtp, const Relays& relays) : dtp(dtp), sends(relays.sends(dtp)), writes(written_along(dtp.path)) {
  result = result_of(dtp, filter, relays.extracted(*dtp.source));
}

bool Flow::is_stable(const Cause& cause) const { return is_assumed_stable(dtp, cause.name); }

bool Flow::may_change(const Cause& cause) const {
  if (cause.kind != Cause::Kind::field || is_stable(cause)) return false;
  const Schema& source = dtp.source->schema;
  return !std::ranges::contains(dtp.path.front()->source_key, source.index_of(*source.find(cause.name)));
}

bool Flow::is_key_figure(const Cause& cause) const {
  return cause.kind == Cause::Kind::field && dtp.source->schema.find(cause.name)->is_negated_in_reversals();
}

void record_findings(const Flow& flow, Dtp& dtp) {
  const Object& target = *dtp.target;
  dtp.has_before_images = flow.sends.before_images;
  dtp.has_after_images_only = flow.sends.after_images_only;
  dtp.has_complete_loads = flow.sends.complete_loads;
  dtp.writes = flow.writes;
  dtp.accumulates = target.kind == ObjectKind::cube || !flow.written(&Field::is_combined).empty();

  const bool overwrites_a_field =
      !flow.written([&](const Field& field) { return !field.is_key() && !field.is_combined(); }).empty();
  const bool sets_own_modes = !flow.result.fields.back().causes.empty() && target.kind != ObjectKind::cube;
  dtp.overwrites =
      target.is_log() ? !flow.sends.each_record_once : !dtp.accumulates || overwrites_a_field || sets_own_modes;
  dtp.stack_key = dtp.group_by.empty() ? dtp.path.front()->source_key : dtp.group_by;

  for (const Field& field : dtp.source->schema.fields()) {
    if (is_assumed_stable(dtp, field.name)) dtp.stable_fields.push_back(dtp.source->schema.index_of(field));
  }
  for (const Field* field : flow.written([&](const Field& f) { return flow.of(f).copy_of && !f.is_combined(); })) {
    dtp.copies[target.schema.index_of(*field)] = *flow.of(*field).copy_of;
  }
}

}  // namespace bwchain::check
