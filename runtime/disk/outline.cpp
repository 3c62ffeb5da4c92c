#include "runtime/disk/outline.h"

namespace bwchain {

Declaration::Declaration(const Object& object, const Schema& schema) : kind(object.kind), delta(object.delta) {
  for (const Field& field : schema.fields()) {
    if (field.is_stored())
      fields.push_back({field.name, field.type, field.is_key(), field.aggregation, field.keeps_sign,
                        field.time_dependent, field.hidden});
  }
}

Schema Declaration::schema() const {
  std::vector<Field> all;
  all.reserve(fields.size());
  for (const StoredField& field : fields) {
    all.push_back({.name = field.name,
                   .type = field.type,
                   .place = field.is_key ? Place::key : Place::data,
                   .aggregation = field.aggregation,
                   .keeps_sign = field.keeps_sign,
                   .hidden = field.hidden});
  }
  return Schema(std::move(all));
}

Outline::Outline(const Object& object) : own(object, object.schema) {
  for (const Dtp* dtp : object.incoming)
    dtps[dtp->name] = {dtp->source->name, {*dtp->source, dtp->tables.at(Table::Facet::errors).schema}};
}

std::vector<std::string> Outline::dtps_missing_from(const Outline& other, std::string_view source) const {
  std::vector<std::string> names;
  for (const auto& [name, route] : dtps) {
    if (route.source == source && !other.dtps.contains(name)) names.push_back(name);
  }
  return names;
}

bool Outline::suits(const Outline& now) const {
  return own == now.own && std::ranges::all_of(now.dtps, [&](const auto& dtp) {
           const auto known = dtps.find(dtp.first);
           return known == dtps.end() ? dtps_missing_from(now, dtp.second.source).empty() : known->second == dtp.second;
         });
}

void Outline::take_on(const Outline& now) {
  own = now.own;
  for (const auto& [name, route] : now.dtps) dtps[name] = route;
}

}  // namespace bwchain
