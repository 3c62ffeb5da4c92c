#include "compiler/check/tables.h"

#include <algorithm>

namespace bwchain::check {
namespace {

using Facet = Table::Facet;
using Fields = std::vector<Field>;

const Field mode_field{.name = "recordmode", .type = record_mode_type, .place = Place::row_mode};
const Field request_field{.name = "request", .type = int_type, .place = Place::row_request};
const Field record_field{.name = "record", .type = int_type, .place = Place::row_number};

void check_companions(Script& script, const Object& object, const Fields& fields) {
  for (const Field& field : fields) {
    const Object* parent = field.characteristic ? field.characteristic->compound : nullptr;
    if (parent && !std::ranges::contains(fields, parent, &Field::characteristic)) {
      script.refuse(field.span, mistakes::bad_fields, field.name,
                    fmt::format("is compounded to `{}`, which `{}` must then hold too", parent->name, object.name));
    }
    if (field.measured_in.empty()) continue;
    const auto measure = std::ranges::find(fields, field.measured_in, &Field::name);
    const bool must_be_key = field.is_combined();
    if (measure == fields.end() || (must_be_key && !measure->is_key())) {
      throw Refusal(script
                        .report(field.span, mistakes::bad_fields, field.name,
                                fmt::format("is measured in `{}`, which is not a {}field of `{}`", field.measured_in,
                                            must_be_key ? "key " : "", object.name))
                        .note("amounts in different currencies or units must not be combined"));
    }
  }
}

}  // namespace

void add_table(Script& script, Object& object, Facet facet, std::string_view suffix, const Fields& added) {
  Fields fields = object.schema.fields();
  if (const Field* faults = object.schema.fault_field()) {
    Field& shown = fields[object.schema.index_of(*faults)];
    shown.name = "fault";
    shown.hidden = object.schema.find(shown.name) != nullptr;
  }
  for (const Field& field : added) {
    if (const Field* own = object.schema.find(field.name)) {
      throw Refusal(
          script.report(own->span, mistakes::reserved_field, object.name, field.name).cure("give it another name"));
    }
    fields.push_back(field);
  }
  object.tables[facet] = {object.name + std::string(suffix), facet, &object, nullptr, nullptr,
                          Schema(std::move(fields))};
}

void lay_out(Script& script, Object& object, Fields fields) {
  if (fields.empty()) script.refuse(object.span, mistakes::bad_fields, object.name, "has no fields");
  check_companions(script, object, fields);
  const bool has_key = std::ranges::any_of(fields, &Field::is_key);
  if (!has_key && object.is_keyed() && object.kind != ObjectKind::cube) {
    throw Refusal(script.report(object.span, mistakes::bad_fields, object.name, "has no key")
                      .cure("mark its key fields with `key`"));
  }
  const bool accumulates = std::ranges::any_of(fields, [](const Field& f) { return f.is_combined(); });
  const std::size_t own_count = fields.size();
  if (object.has_change_log() || (object.kind == ObjectKind::virtual_provider && (has_key || accumulates))) {
    fields.push_back({.name = "$writers", .type = Type::numc(9), .hidden = true});
    if (accumulates)
      fields.push_back({.name = "$feeds", .type = int_type, .aggregation = Aggregation::sum, .hidden = true});
  }
  object.schema = Schema(fields);
  if (fields.size() > own_count) object.writers = &object.schema[own_count];
  if (fields.size() > own_count + 1) object.feeds = &object.schema[own_count + 1];

  // A DataSource's own field of that name hides the one that every package has.
  fields.push_back(mode_field);
  fields.back().hidden = object.kind == ObjectKind::datasource && object.schema.find(mode_field.name);
  object.package = Schema(std::move(fields));

  switch (object.kind) {
    case ObjectKind::datasource: add_table(script, object, Facet::content, "", {request_field, record_field}); break;
    case ObjectKind::write_optimized:
    case ObjectKind::open_hub:
      add_table(script, object, Facet::content, "", {mode_field, request_field, record_field});
      break;
    default: add_table(script, object, Facet::content, "", {});
  }
  if (object.waits_for_activation()) add_table(script, object, Facet::inbound, ".inbound", {mode_field, request_field});
  if (object.has_change_log()) add_table(script, object, Facet::change_log, ".changelog", {mode_field, request_field});
  if (object.is_stored() && !object.system) {
    (object.tables[Facet::requests] = requests_table(object.name)).object = &object;
  }
}

Table requests_table(std::string_view owner) {
  return {.name = fmt::format("{}.requests", owner),
          .facet = Facet::requests,
          .schema = Schema({{.name = "request", .type = int_type, .place = Place::key},
                            {.name = "mode", .type = string_type},
                            {.name = "status", .type = Type::chars(5)},
                            {.name = "rows", .type = int_type},
                            {.name = "started", .type = timestamp_type},
                            {.name = "seconds", .type = Type::fixed(12, 3)},
                            {.name = "message", .type = string_type}})};
}

}  // namespace bwchain::check
