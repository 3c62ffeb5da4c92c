#include "runtime/session/overview.h"

#include <fmt/ranges.h>

#include <ranges>

#include "compiler/check/names.h"
#include "compiler/program/vocabulary.h"
#include "runtime/process/figures.h"
#include "runtime/table/local_table.h"

namespace bwchain {
namespace {

class TextTable {
 public:
  explicit TextTable(std::initializer_list<std::string_view> names)
      : schema_(names |
                std::views::transform([](std::string_view name) { return Field{std::string(name), string_type}; }) |
                std::ranges::to<std::vector>()) {}

  void add(std::initializer_list<std::string_view> cells) {
    rows_.add_values(schema_, cells | std::views::transform(Datum::of_text) | std::ranges::to<std::vector>());
  }
  void show(Reporter& reporter, const Workers& workers) const { reporter.result(schema_, rows_, workers); }

 private:
  Schema schema_;
  LocalTable rows_;
};

std::string_view kind_of(const Object& object) {
  const std::string_view with_article = check::describe(object);
  return with_article.substr(with_article.find(' ') + 1);
}

template <typename Range, typename Name>
std::string listed(Range&& range, Name name) {
  return fmt::format("{}", fmt::join(std::forward<Range>(range) | std::views::transform(name), ", "));
}

std::string sources_of(const Object& object) {
  if (object.kind == ObjectKind::view) return listed(object.reads, &Object::name);
  if (object.extractor) return object.extractor->name;
  if (object.kind == ObjectKind::datasource)
    return std::string(std::ranges::find(endpoints(), object.endpoint.format, &EndpointEntry::format)->name);
  return listed(object.incoming, [](const Dtp* dtp) { return dtp->source->name; });
}

std::string notes_on(const Field& field) {
  constexpr std::string_view aggregations[] = {"overwrite", "sum", "min", "max"};
  std::vector<std::string> notes;
  if (field.is_combined()) notes.emplace_back(aggregations[std::to_underlying(field.aggregation)]);
  if (field.characteristic && field.characteristic->name != field.name) notes.push_back(field.characteristic->name);
  if (!field.measured_in.empty()) notes.push_back("in " + field.measured_in);
  if (field.references) notes.push_back("references " + field.references->name);
  if (field.time_dependent) notes.emplace_back("time-dependent");
  if (!field.column.empty()) notes.push_back("column " + field.column);
  if (!field.is_stored()) notes.emplace_back("added by the engine");
  return fmt::format("{}", fmt::join(notes, ", "));
}

const Table* find_table(const Program& program, std::string_view name) {
  const Table* found = nullptr;
  const auto search = [&](const auto& owners) {
    for (const auto& owner : owners) {
      for (const Table& table : owner.tables | std::views::values) found = table.name == name ? &table : found;
    }
  };
  search(program.objects);
  search(program.dtps);
  search(program.chains);
  return found;
}

}  // namespace

void list_objects(Run& run) {
  const std::unique_ptr<Transaction> reading = run.warehouse.begin({}, {});
  TextTable table{"name", "kind", "rows", "from"};
  for (const Object& object : run.program.objects) {
    const std::size_t rows = object.is_stored() ? rows_held(*reading->get(object), object.is_log()) : 0;
    if (object.owner && rows == 0 && object.incoming.empty()) continue;
    table.add({object.name, kind_of(object), object.is_stored() ? std::to_string(rows) : "", sources_of(object)});
  }
  for (const Dtp& dtp : run.program.dtps) {
    if (!dtp.name.contains(" -> ")) table.add({dtp.name, "DTP", "", dtp.source->name + " -> " + dtp.target->name});
  }
  for (const Chain& chain : run.program.chains) table.add({chain.name, "chain", "", ""});
  table.show(run.reporter, run.kernels.workers);
}

void describe_fields(const Schema& schema, Reporter& reporter, const Workers& workers) {
  TextTable fields{"field", "type", "key", "notes"};
  for (const Field& field : schema.fields()) {
    if (!field.hidden) fields.add({field.name, format_as(field.type), field.is_key() ? "key" : "", notes_on(field)});
  }
  fields.show(reporter, workers);
}

bool describe_table(const Program& program, std::string_view name, Reporter& reporter, const Workers& workers) {
  const Table* const table = find_table(program, name);
  if (!table) return false;
  if (const Object* object = table->object; object && !table->dtp && table->facet == Table::Facet::content) {
    reporter.note(fmt::format("{} is {}, declared at {}", name, check::describe(*object), object->span.place()));
    if (!object->incoming.empty()) reporter.note("filled by " + listed(object->incoming, &Dtp::name));
    if (!object->outgoing.empty()) reporter.note("read by " + listed(object->outgoing, &Dtp::name));
    if (object->tables.size() > 1)
      reporter.note("with " +
                    listed(object->tables | std::views::drop(1), [](const auto& facet) { return facet.second.name; }));
  }
  describe_fields(table->schema, reporter, workers);
  return true;
}

}  // namespace bwchain
