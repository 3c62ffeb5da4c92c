#include "compiler/check/verbs.h"

#include <algorithm>

#include "compiler/check/chains.h"
#include "compiler/check/command.h"
#include "compiler/check/dtps.h"
#include "compiler/check/endpoints.h"
#include "compiler/check/expressions.h"
#include "compiler/check/names.h"
#include "compiler/check/options.h"
#include "compiler/check/select.h"
#include "compiler/check/selections.h"
#include "compiler/check/statements.h"
#include "compiler/check/system_verbs.h"
#include "compiler/check/table_statements.h"
#include "compiler/check/transformations.h"

namespace bwchain::check {
namespace {

using Part = Shape::Part;
using Facet = Table::Facet;

/// What an open hub holds has left the warehouse.
bool holds_own_data(const Object& object) {
  return object.is_stored() && object.kind != ObjectKind::open_hub && !object.system;
}

class VerbCheck : Command {
 public:
  using Command::Command;

  Process finish() {
    switch (entry_.verb) {
      case Verb::load: load(); break;
      case Verb::run_dtp: run(); break;
      case Verb::insert: insert(); break;
      case Verb::update: update(); break;
      case Verb::delete_rows: delete_rows(); break;
      case Verb::purge: purge(); break;
      case Verb::export_rows: export_rows(); break;
      case Verb::expect: expect(); break;
      case Verb::print: value({}); break;
      case Verb::exec: exec(); break;
      case Verb::raise:
      case Verb::await: value(string_type); break;
      case Verb::clock: value(timestamp_type); break;
      case Verb::activate:
        object({}, "a DataStore or a characteristic", [](const Object& o) { return o.has_change_log(); });
        break;
      case Verb::compress: object({}, "a cube", [](const Object& o) { return o.kind == ObjectKind::cube; }); break;
      case Verb::rollback:
        object({}, "an object with requests", [](const Object& o) { return o.is_stored() && !o.system; });
        break;
      case Verb::refresh:
        object({}, "an object", [](const Object& o) { return o.kind != ObjectKind::infosource && !o.system; });
        break;
      case Verb::verify:
        object({}, "a store with a row for each key that a DTP fills",
               [](const Object& o) { return o.is_keyed() && !o.incoming.empty(); });
        break;
      default: object({}, "the target of a DTP", [](const Object& o) { return o.is_stored() && !o.incoming.empty(); });
    }
    return std::move(process_);
  }

 private:
  void value(Type type) {
    shape({});
    process_.kernel = &value_kernel(scope_, target(), type);
  }

  void exec() {
    shape({});
    if (target().kind != ast::Expression::Kind::list || target().operands.empty())
      script_.refuse(target().span, mistakes::bad_statement, "exec", entry_.form);
    for (const ast::Expression& word : target().operands) process_.operands.push_back(&value_kernel(scope_, word));
  }

  void load() {
    const Object& source = object({.where = Part::maybe}, "a DataSource",
                                  [](const Object& o) { return o.kind == ObjectKind::datasource; });
    if (source.endpoint.format == Endpoint::Format::push && !options_.find("file")) {
      refuse_target("a DataSource that reads files, or the option `file:`", "filled by `insert`");
    }
    if (options_.find("file") && !source.endpoint.is_file() && source.endpoint.format != Endpoint::Format::push)
      script_.refuse(options_.find("file")->span, mistakes::bad_setting, "file",
                     "is for a DataSource that reads files");
    for (const std::string_view option : {"hold", "package_size"}) {
      if (options_.find(option) && !source.extractor)
        script_.refuse(options_.find(option)->span, mistakes::bad_setting, option,
                       "is for a DataSource on an extractor");
    }
    if (!command_.where) return;
    RowKernel kernel(scope_, "selection", source.package, command_.where->span);
    const Node wanted = condition(kernel);
    process_.kernel = &kernel.keeping(
        may_send_deletions(source) ? sparing_deletions(wanted, kernel.row, source.schema.keys()) : wanted);
    process_.selection = spell_out(scope_, *command_.where, source.package).kernel;
  }

  void run() {
    shape({.values = command_.values.size() == 2 ? 2U : 1U});
    if (command_.values.size() == 2) {
      process_.dtp = &dtp_between(script_, target(), command_.values[1]);
    } else if (Declared& declared = declared_as(script_, target(), "DTP or chain");
               target().kind != ast::Expression::Kind::name || (!declared.dtp && !declared.chain)) {
      refuse_target("a DTP, a chain or `SOURCE -> TARGET`", describe(declared));
    } else if (declared.dtp) {
      process_.dtp = declared.dtp;
    } else {
      if (!command_.options.empty()) script_.refuse(command_.span, mistakes::bad_statement, "run", "run CHAIN");
      process_.verb = Verb::run_chain;
      process_.chain = &check_chain(script_, declared);
      return;
    }
    process_.object = process_.dtp->target;
    if (!process_.object->is_stored())
      refuse_target("a target that keeps data", "read into a virtual provider whenever that is read");
  }

  void insert() {
    const Object& store = object({.table = Part::always}, "an object that holds data", holds_own_data);
    read_rows_of(store);
  }

  void refuse_idle_force(const Table& edited) {
    const bool is_posting = edited.facet == Facet::content && edited.object->kind == ObjectKind::application_table;
    if (options_.find("force") && !is_posting)
      script_.refuse(options_.find("force")->span, mistakes::bad_setting, "force", "is for an application table");
  }

  void update() {
    const Table& edited =
        table({.where = Part::maybe, .body = Part::always},
              "an error stack, a PSA, an application table or a direct-update DataStore", [](const Table& t) {
                return t.facet == Facet::errors ||
                       (t.facet == Facet::content &&
                        (t.object->kind == ObjectKind::datasource || t.object->kind == ObjectKind::direct ||
                         t.object->kind == ObjectKind::application_table));
              });
    refuse_idle_force(edited);
    RowKernel kernel(scope_, "update", edited.schema, command_.span);
    Node wanted = condition(kernel);
    std::vector<std::optional<Node>> values =
        check_field_values(kernel.scope, command_.body, edited.schema, edited.name);
    const Schema& own = (edited.dtp ? edited.dtp->source : edited.object)->schema;
    // Every value is worked out from the row as it was.
    std::vector<Node> steps;
    std::vector<Node> assignments;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!values[i]) continue;
      if (i >= own.size() || own[i].hidden)
        script_.refuse(values[i]->span, mistakes::not_assignable, edited.schema[i].name, "the engine keeps it");
      if (edited.schema[i].is_key() && edited.object && edited.object->is_keyed()) {
        script_.refuse(values[i]->span, mistakes::not_assignable, edited.schema[i].name,
                       "it is part of the key; delete the row and insert another");
      }
      process_.assigned.push_back(edited.schema[i].name);
      assignments.push_back(set_field(kernel.row, edited.schema[i], kernel.scope.bind(std::move(*values[i]), steps)));
    }
    std::ranges::move(assignments, std::back_inserter(steps));
    process_.kernel = &kernel.finish(make(Op::choice, {}, command_.span, std::move(wanted), sequence(std::move(steps)),
                                          statement(Op::drop, 0, kernel.row)));
  }

  void delete_rows() {
    const Table& edited =
        table({.where = Part::maybe}, "a store, a PSA, an error stack, an application table, a setup table or a queue",
              [](const Table& t) {
                return t.facet == Facet::errors || t.facet == Facet::setup || t.facet == Facet::queue ||
                       (t.facet == Facet::content &&
                        (holds_own_data(*t.object) || t.object->kind == ObjectKind::application_table));
              });
    if (edited.facet == Facet::queue && command_.where)
      script_.refuse(command_.where->span, mistakes::bad_statement, "delete", "delete DATASOURCE.queue");
    refuse_idle_force(edited);
    RowKernel kernel(scope_, "delete", edited.schema, command_.span);
    process_.kernel = &kernel.keeping(condition(kernel));
  }

  void purge() {
    table({}, "a PSA, a write-optimized DataStore, an open hub, a change log, change pointers or IDocs",
          [](const Table& t) {
            return t.facet == Facet::change_log || t.facet == Facet::pointers ||
                   (t.facet == Facet::content && t.object->is_log() && !t.query);
          });
    if (!options_.find("older_than")) script_.refuse(command_.span, mistakes::bad_statement, "purge", entry_.form);
  }

  const ir::Function& rows_of_target() {
    if (target().query && !command_.where) return query_kernel(scope_, *target().query);
    ast::Query query = all_of(target());
    query.selects.front().where = command_.where;
    return query_kernel(scope_, query);
  }

  void export_rows() {
    shape({.where = Part::maybe});
    if (!options_.find("to")) script_.refuse(command_.span, mistakes::bad_statement, "export", entry_.form);
    process_.kernel = &rows_of_target();
    process_.endpoint = check_endpoint(scope_, *options_.find("to"), true);
  }

  void expect() {
    if (!command_.table) return expect_condition();
    shape({.where = Part::maybe, .table = Part::always});
    process_.verb = Verb::expect_rows;
    process_.kernel = &rows_of_target();
    process_.ordered = target().query && !target().query->order_by.empty();
    std::vector<Field> fields;
    std::vector<std::uint32_t> places;
    for (const Field* field :
         columns(*process_.kernel->result_schema(), target().query ? "select" : target().span.text())) {
      places.push_back(static_cast<std::uint32_t>(fields.size()));
      fields.push_back({.name = field->name, .type = field->type});
    }
    process_.columns = script_.keep(std::move(fields));
    read_literal(*process_.columns, places);
  }

  /// Also keeps kernels for the sides of each comparison, so that a failure can show their values.
  void expect_condition() {
    value(bool_type);
    add_operands(target());
  }

  void add_operands(const ast::Expression& condition) {
    using Syntax = ast::Expression::Kind;
    if (condition.kind != Syntax::binary) return;
    for (const ast::Expression& operand : condition.operands) {
      if (condition.text == "and" || condition.text == "or") {
        add_operands(operand);
      } else if (const ir::Function& kernel = value_kernel(scope_, operand); !kernel.constant) {
        process_.operands.push_back(&kernel);
      }
    }
  }
};

}  // namespace

Process check_verb(Scope& scope, const ast::Statement& command) {
  const std::string& verb = command.name.text;
  const auto entry = std::ranges::find(verbs(), verb, &VerbEntry::name);
  if (entry != verbs().end()) {
    return entry->verb >= Verb::post ? check_system_verb(scope, command, *entry)
                                     : VerbCheck(scope, command, *entry).finish();
  }
  constexpr std::string_view routine_verbs[] = {"skip", "fail", "abort", "warn", "append", "emit"};
  if (std::ranges::contains(routine_verbs, verb))
    scope.script.refuse(command.name.span, mistakes::misplaced, fmt::format("`{}`", verb), "in a routine");
  std::vector<std::string> known{"select", "chain", "cube", "datastore", "datasource", "test", "import", "view"};
  for (const VerbEntry& other : verbs()) known.emplace_back(other.name);
  throw Refusal(scope.script.report(command.name.span, mistakes::unknown_verb, verb).suggest(verb, known));
}

}  // namespace bwchain::check
