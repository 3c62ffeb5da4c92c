#include "compiler/check/system_verbs.h"

#include "compiler/check/command.h"
#include "compiler/check/endpoints.h"
#include "compiler/check/select.h"
#include "compiler/check/systems.h"

namespace bwchain::check {
namespace {

using Part = Shape::Part;
using Facet = Table::Facet;

class SystemVerbCheck : Command {
 public:
  using Command::Command;

  Process finish() {
    switch (entry_.verb) {
      case Verb::post: post(); break;
      case Verb::collect:
        object({}, "an extractor with a queue", [](const Object& o) { return o.tables.contains(Facet::pending); });
        break;
      case Verb::fill_setup: fill_setup(); break;
      case Verb::probe: probe(); break;
      case Verb::reset_pointers:
        object({}, "a DataSource with change pointers",
               [](const Object& o) { return o.tables.contains(Facet::pointers); });
        required("since");
        break;
      case Verb::enable_delta:
        object({}, "a DataSource with a queue or change pointers",
               [](const Object& o) { return o.extractor && o.extractor->capture.method != Capture::Method::none; });
        break;
      case Verb::mirror: mirror(); break;
      case Verb::adopt: request_on(&required("from")); break;
      default: request_on(options_.find("on"));
    }
    return std::move(process_);
  }

 private:
  const ast::Expression& required(std::string_view option) {
    if (!options_.find(option)) script_.refuse(command_.span, mistakes::bad_statement, entry_.name, entry_.form);
    return *options_.find(option);
  }

  void post() {
    const ast::Expression* from = options_.find("from");
    const Object& table = object({.table = from ? Part::never : Part::always}, "an application table",
                                 [](const Object& o) { return o.kind == ObjectKind::application_table; });
    if (!from) return read_rows_of(table);
    process_.endpoint = check_endpoint(scope_, *from, false);
    const bool reads_whole_table = process_.endpoint.format == Endpoint::Format::database &&
                                   !argument_of(*from, "delta_field") && !argument_of(*from, "safety");
    if (!process_.endpoint.is_file() && !reads_whole_table)
      script_.refuse(from->span, mistakes::bad_setting, "from", "takes files, or a whole table of a database");
  }

  void fill_setup() {
    const Object& extractor = object({.where = Part::maybe}, "an extractor with `delta = abr` or `add`",
                                     [](const Object& o) { return o.tables.contains(Facet::setup); });
    if (!command_.where) return;
    RowKernel kernel(scope_, "range", extractor.schema, command_.where->span);
    process_.kernel = &kernel.keeping(condition(kernel));
  }

  void probe() {
    const Object& extractor =
        object({.where = Part::maybe}, "an extractor", [](const Object& o) { return o.kind == ObjectKind::extractor; });
    const ast::Expression setup{
        .kind = ast::Expression::Kind::member, .span = target().span, .text = "setup", .operands = {target()}};
    ast::Query query = all_of(extractor.has_setup_table() ? setup : target());
    query.selects.front().where = command_.where;
    process_.kernel = &query_kernel(scope_, query);
  }

  void mirror() {
    shape({});
    const System& original = system_named(script_, target(), nullptr);
    if (original.original) refuse_target("a source system", "a mirror");
    const ast::Expression& name = required("name");
    process_.system = &system_named(script_, name, &original);
    if (process_.system == &original) script_.refuse(name.span, mistakes::declared_twice, name.text);
  }

  void request_on(const ast::Expression* name) {
    const Object& datasource =
        object({}, "a DataSource on an extractor", [](const Object& o) { return o.extractor != nullptr; });
    const System* production = datasource.extractor->system;
    process_.system = name ? &system_named(script_, *name, production) : production;
  }
};

}  // namespace

Process check_system_verb(Scope& scope, const ast::Statement& command, const VerbEntry& entry) {
  return SystemVerbCheck(scope, command, entry).finish();
}

}  // namespace bwchain::check
