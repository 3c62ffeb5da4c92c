#include "runtime/process/interpreter.h"

#include "compiler/program/values.h"
#include "runtime/process/erp/verbs.h"
#include "runtime/process/recompute.h"
#include "runtime/process/verbs.h"

namespace bwchain {
namespace {

class Interpreter {
 public:
  explicit Interpreter(Run& run) : run_(run), texts_(run.program.input_count) {
    run.kernels.inputs.resize(run.program.input_count);
    run.read_virtual = read_virtual;
    read_clock();
  }

  void run(std::span<const Process> statements) {
    for (const Process& statement : statements) {
      run_.kernels.workers.stop_if_interrupted();
      try {
        run(statement);
      } catch (const std::bad_alloc&) {
        throw ProcessError(
            "{}: this needs more memory than the limit of {} MiB. Raise `--memory-limit`; stores take none if the "
            "warehouse is on disk",
            statement.span.place(), memory_limit() >> 20);
      } catch (const std::filesystem::filesystem_error& error) {
        throw ProcessError("{}: cannot use {}: {}", statement.span.place(), error.path1().string(),
                           error.code().message());
      }
    }
  }

 private:
  void read_clock() {
    run_.kernels.now = run_.clock.now();
    run_.kernels.today = run_.clock.today();
  }

  std::shared_ptr<LocalTable> query(const ir::Function& kernel) {
    return Step(run_, no_options_, {}).evaluator.query(kernel);
  }

  /// For a value that is no text.
  Datum value(const ir::Function& kernel) { return Step(run_, no_options_, {}).evaluator.value(kernel); }

  std::string text(const ir::Function& kernel) {
    Step step(run_, no_options_, {});
    return printed(step.evaluator.value(kernel), (*kernel.result_schema())[0].type);
  }

  /// Sets the statement's variables to each row of its kernel in turn, and runs its body.
  void for_rows(const Process& statement) {
    const Schema& schema = *statement.kernel->result_schema();
    const std::shared_ptr<LocalTable> rows = texts_[statement.first_input] = query(*statement.kernel);
    for (const Row& row : rows->all()) {
      decode_record(schema, row, std::span(run_.kernels.inputs).subspan(statement.first_input));
      run(statement.body);
    }
  }

  void for_range(const Process& statement) {
    const Int128 first = value(*statement.options.at("first")).number;
    const Int128 last = value(*statement.options.at("last")).number;
    for (Int128 i = first; i <= last; ++i) {
      run_.kernels.workers.stop_if_interrupted();
      run_.kernels.inputs[statement.first_input] = Datum::of_number(i);
      run(statement.body);
    }
  }

  void select(const Process& statement) {
    Step step(run_, no_options_, {});
    const std::shared_ptr<LocalTable> rows = step.evaluator.query(*statement.kernel);
    run_.reporter.result(*statement.kernel->result_schema(), *rows, step.workers());
    step.log("select", statement.span.place(), rows->count, counted(rows->count, "row"));
  }

  void set_clock(const Process& statement) {
    run_.clock.stop_at(Timestamp{value(*statement.kernel).integer()});
    read_clock();
  }

  void expect_error(const Process& statement) {
    const std::string wanted = text(*statement.kernel);
    try {
      run(statement.body);
    } catch (const ExpectationError&) {
      throw;
    } catch (const ProcessError& error) {
      if (std::string_view(error.what()).contains(wanted)) return;
      throw ExpectationError("{}: expected an error with \"{}\", but it is\n{}", statement.span.place(), wanted,
                             error.what());
    }
    throw ExpectationError("{}: expected an error, but there is none", statement.span.place());
  }

  /// `update` and `delete`
  void change(const Process& statement) {
    if (!statement.object->system) return edit(run_, statement);
    if (statement.table->facet == Table::Facet::setup) return delete_setup(run_, statement);
    statement.table->subscriber ? delete_queue(run_, statement) : post(run_, statement);
  }

  void run(const Process& statement) {
    switch (statement.verb) {
      case Verb::let:
      case Verb::for_rows: return for_rows(statement);
      case Verb::choose: return run(value(*statement.kernel).number ? statement.body : statement.otherwise);
      case Verb::for_range: return for_range(statement);
      case Verb::run_chain: return run(statement.chain->body);
      case Verb::probe:
      case Verb::select: return select(statement);
      case Verb::print: return run_.reporter.result(text(*statement.kernel));
      case Verb::clock: return set_clock(statement);
      case Verb::expect_error: return expect_error(statement);
      case Verb::load: return load(run_, *statement.object, statement);
      case Verb::run_dtp: return run_dtp(run_, *statement.dtp, statement.options);
      case Verb::activate: return activate(run_, *statement.object, statement.options);
      case Verb::refresh: return refresh(run_, statement);
      case Verb::insert: return insert(run_, statement);
      case Verb::update:
      case Verb::delete_rows: return change(statement);
      case Verb::rollback: return rollback(run_, statement);
      case Verb::release: return release(run_, statement);
      case Verb::compress: return compress(run_, statement);
      case Verb::purge: return (statement.table->subscriber ? purge_pointers : purge)(run_, statement);
      case Verb::verify: return verify(run_, statement);
      case Verb::export_rows: return export_rows(run_, statement);
      case Verb::post: return post(run_, statement);
      case Verb::collect: return collect(run_, statement);
      case Verb::fill_setup: return fill_setup(run_, statement);
      case Verb::reset_pointers: return reset_pointers(run_, statement);
      case Verb::enable_delta: return enable_delta(run_, statement);
      case Verb::mirror: return mirror(run_, statement);
      case Verb::process:
      case Verb::replay: return process_idoc(run_, statement);
      case Verb::adopt: return adopt(run_, statement);
      case Verb::expect: return expect(run_, statement);
      case Verb::expect_rows: return expect_rows(run_, statement);
    }
  }

  Run& run_;
  const Arguments no_options_;
  /// By script variable, the rows that its text lies in.
  std::vector<std::shared_ptr<LocalTable>> texts_;
};

}  // namespace

void run_processes(Run& run, std::span<const Process> statements) { Interpreter(run).run(statements); }

}  // namespace bwchain
