#include "compiler/check/extractors.h"

#include "compiler/check/datasources.h"
#include "compiler/check/endpoints.h"
#include "compiler/check/expressions.h"
#include "compiler/check/grouping.h"
#include "compiler/check/names.h"
#include "compiler/check/options.h"
#include "compiler/check/reads.h"
#include "compiler/check/select.h"
#include "compiler/check/select_keys.h"
#include "compiler/check/tables.h"

namespace bwchain::check {
namespace {

using Syntax = ast::Expression::Kind;
using Facet = Table::Facet;
using Method = Capture::Method;

bool has_subquery(const ast::Expression& expression) {
  return expression.query || std::ranges::any_of(expression.operands, has_subquery);
}

/// The field that a column only renames, or else its own name.
std::string_view name_in_table(const ast::Query& query, std::string_view column) {
  for (const ast::Expression& value : query.selects.front().columns) {
    if (value.label.text == column && (value.kind == Syntax::name || value.kind == Syntax::member)) return value.text;
  }
  return column;
}

class ExtractorCheck {
 public:
  ExtractorCheck(Script& script, Object& extractor, const ast::Declaration& syntax)
      : script_(script),
        extractor_(extractor),
        syntax_(syntax),
        settings_(settings_of(script, syntax, extractor_settings)),
        scope_(script, script.new_function("extractor", syntax.span)),
        outer_(script.within_system) {}
  ExtractorCheck(const ExtractorCheck&) = delete;
  ExtractorCheck& operator=(const ExtractorCheck&) = delete;
  ~ExtractorCheck() { script_.within_system = outer_; }

  void run() {
    const ast::Expression* from = settings_.find("from");
    if (!from) {
      throw Refusal(script_.report(syntax_.span, mistakes::bad_setting, "from", "is missing")
                        .cure("name a table of the system, or write `(select ...)`"));
    }
    script_.within_system = {extractor_.system, from->span};
    const ast::Query query = from->query ? *from->query : all_of(*from);
    const ir::Function& kernel = query_kernel(scope_, query);
    check_reads(kernel, from->span);
    if (from->query) {
      find_tables_read_row_by_row(query, kernel);
    } else {
      extractor_.capture.table = extractor_.reads.front();
    }
    const ast::Expression* generic = check_delta();
    check_update();

    lay_out(script_, extractor_, fields_of(query, *kernel.result_schema()));
    extractor_.mode_field = extractor_.schema.find("rocancel");
    if (generic) check_delta_field(scope_, extractor_, generic->operands.front(), argument_of(*generic, "safety"));
    extractor_.tables[Facet::content] = {extractor_.name, Facet::content, &extractor_,
                                         nullptr,         &kernel,        *kernel.result_schema()};
    if (extractor_.has_setup_table()) add_table(script_, extractor_, Facet::setup, ".setup", {});
    if (has_queue()) add_table(script_, extractor_, Facet::pending, ".pending", {});
  }

 private:
  bool has_queue() const {
    return extractor_.capture.method != Method::none && extractor_.capture.method != Method::pointers;
  }

  void check_reads(const ir::Function& kernel, Span from) {
    add_objects_read(kernel, extractor_.reads);
    if (extractor_.reads.empty()) script_.refuse(from, mistakes::bad_setting, "from", "reads no table");
    for (const Object* read : extractor_.reads) {
      if (read->kind == ObjectKind::application_table && read->system == extractor_.system) continue;
      script_.refuse(from, mistakes::wrong_object, "an extractor", "the tables of its own system", read->name,
                     describe(*read));
    }
    std::set<const ir::Function*> seen;
    walk_with_calls(kernel, seen, [&](const Node& node) {
      if (node.op == Op::now)
        script_.refuse(from, mistakes::bad_setting, "from",
                       "reads the clock, so its rows would change with no posting");
    });
  }

  void find_tables_read_row_by_row(const ast::Query& query, const ir::Function& kernel) {
    const ast::Select& select = query.selects.front();
    const auto sees_other_rows = [&](const ast::Expression& e) { return has_subquery(e) || has_aggregate(scope_, e); };
    if (query.selects.size() > 1 || query.limit || !select.from || !select.group_by.empty() || select.having) return;
    if (std::ranges::any_of(select.columns, sees_other_rows) || (select.where && has_subquery(*select.where))) return;
    if (has_subquery(*select.from)) return;

    std::vector<const Object*> joined{table_named(script_, *select.from).object};
    std::vector<const Object*> read_otherwise;
    for (const ast::Select::Join& join : select.joins) {
      if (has_subquery(join.table) || has_subquery(join.condition)) return;
      (join.left ? read_otherwise : joined).push_back(table_named(script_, join.table).object);
    }
    ir::walk(kernel.body, [&](const Node& node) {
      if (node.function) add_objects_read(*node.function, read_otherwise);
      if (node.access && (node.op == Op::find || node.op == Op::count))
        read_otherwise.push_back(node.access->table->object);
    });
    std::ranges::copy_if(joined, std::back_inserter(extractor_.capture.row_by_row), [&](const Object* table) {
      return std::ranges::count(joined, table) == 1 && !std::ranges::contains(read_otherwise, table);
    });
  }

  /// Gives the call, if it is a generic delta.
  const ast::Expression* check_delta() {
    static const std::map<std::string_view, std::pair<DeltaKind, Method>> kinds{
        {"full", {DeltaKind::full, Method::none}},
        {"abr", {DeltaKind::abr, Method::queued}},
        {"aim", {DeltaKind::aim, Method::queued}},
        {"add", {DeltaKind::add, Method::queued}},
        {"pointers", {DeltaKind::aim, Method::pointers}}};
    const ast::Expression* delta = settings_.find("delta");
    if (!delta) return nullptr;
    if (const auto kind = kinds.find(delta->text); delta->kind == Syntax::name && kind != kinds.end()) {
      std::tie(extractor_.delta, extractor_.capture.method) = kind->second;
      return nullptr;
    }
    const std::size_t arguments = argument_of(*delta, "safety") ? 2 : 1;
    if (delta->kind != Syntax::call || delta->text != "generic" || delta->operands.size() != arguments ||
        delta->operands.front().label) {
      throw Refusal(script_
                        .report(delta->span, mistakes::bad_setting, "delta",
                                "takes one of full, abr, aim, add, pointers and generic(field, safety: ...)")
                        .suggest(delta->text, names_of(kinds)));
    }
    extractor_.delta = DeltaKind::aim;
    return delta;
  }

  void check_update() {
    const auto refuse_if = [&](bool is_wrong, std::string_view setting, std::string_view why) {
      if (is_wrong && settings_.find(setting))
        script_.refuse(settings_.find(setting)->span, mistakes::bad_setting, setting, why);
    };
    for (const std::string_view setting : {"update", "application"})
      refuse_if(!has_queue(), setting, "is for an extractor with a queue: `delta = abr`, `aim` or `add`");
    Capture& capture = extractor_.capture;
    const std::string_view update = settings_.word("update");
    if (update != "queued") capture.method = update == "direct" ? Method::direct : Method::unserialized;
    refuse_if(capture.method == Method::unserialized && extractor_.delta == DeltaKind::aim, "update",
              "cannot be `unserialized` for after images, which only their order tells apart");
    refuse_if(capture.method != Method::unserialized, "seed", "is for `update = unserialized`");
    capture.application = settings_.number("application", 0);
    capture.seed = settings_.number("seed", 0).value_or(capture.seed);
  }

  std::vector<std::uint32_t> key_of(const ast::Query& query, const Schema& columns) {
    std::vector<std::uint32_t> key;
    for (const ast::Field& field : syntax_.fields) {
      if (!field.key || field.type || !field.modifiers.empty())
        script_.refuse(field.span, mistakes::bad_fields, field.name.text,
                       "comes from `from`; only `key NAME` can stand here");
      key.push_back(columns.index_of(field_named(script_, columns, extractor_.name, field.name.text, field.span)));
    }
    if (key.empty()) key = key_columns(script_, query);
    if (!key.empty()) return key;
    throw Refusal(
        script_.report(syntax_.span, mistakes::bad_fields, extractor_.name, "has a select that does not show its key")
            .cure("select the key of the most detailed table, or mark the columns with `key NAME`"));
  }

  std::vector<Field> fields_of(const ast::Query& query, const Schema& columns) {
    const std::vector<std::uint32_t> key = key_of(query, columns);
    std::vector<Field> fields;
    for (const Field& column : columns.fields()) {
      if (column.hidden) continue;
      if (column.name == "rocancel" || column.type == record_mode_type)
        script_.refuse(column.span, mistakes::reserved_field, extractor_.name, column.name);
      if (std::ranges::contains(fields, column.name, &Field::name))
        throw Refusal(
            script_.report(column.span, mistakes::declared_twice, column.name).cure("name the columns with `as`"));
      if (column.type == decimal_type)
        script_.refuse(column.span, mistakes::bad_type, "dec",
                       "a column of an extractor needs a size: write dec(x, 15, 2)");
      Field& field = fields.emplace_back(column);
      if (std::ranges::contains(key, columns.index_of(column))) field.place = Place::key;
      field.keeps_sign = std::ranges::any_of(extractor_.reads, [&](const Object* table) {
        const Field* same = table->schema.find(name_in_table(query, column.name));
        return same && (same->keeps_sign || (same->is_key() && same->type.is_number()));
      });
    }
    if (extractor_.delta != DeltaKind::full) fields.push_back({.name = "rocancel", .type = record_mode_type});
    return fields;
  }

  Script& script_;
  Object& extractor_;
  const ast::Declaration& syntax_;
  const Options settings_;
  Scope scope_;
  const std::pair<const System*, Span> outer_;
};

}  // namespace

void check_extractor(Script& script, Object& extractor, const ast::Declaration& syntax) {
  ExtractorCheck(script, extractor, syntax).run();
}

void add_subscriber_tables(Script& script, Object& datasource) {
  const Method method = datasource.extractor->capture.method;
  if (method == Method::none) return;
  const Facet facet = method == Method::pointers ? Facet::pointers : Facet::queue;
  if (facet == Facet::queue) {
    add_table(script, datasource, facet, ".queue", {{.name = "luw", .type = int_type, .place = Place::row_request}});
  } else {
    std::vector<Field> fields;
    for (const std::uint32_t key : datasource.schema.keys()) fields.push_back(datasource.schema[key]);
    for (const auto& [name, type] :
         {std::pair("change", Type::chars(1)), {"changed_at", timestamp_type}, {"processed", bool_type}})
      fields.push_back({.name = datasource.schema.find(name) ? fmt::format("pointer_{}", name) : name, .type = type});
    datasource.tables[facet] = {
        .name = datasource.name + ".pointers", .facet = facet, .schema = Schema(std::move(fields))};
  }
  datasource.tables[facet].object = datasource.extractor;
  datasource.tables[facet].subscriber = &datasource;
}

}  // namespace bwchain::check
