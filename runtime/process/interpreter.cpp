#include "runtime/process/interpreter.h"

#include "compiler/program/values.h"
#include "runtime/process/chain/step_run.h"
#include "runtime/process/chain/verbs.h"
#include "runtime/process/erp/verbs.h"
#include "runtime/process/verbs.h"

namespace bwchain {
namespace {

class Interpreter {
 public:
  explicit Interpreter(Run& run) : run_(run), texts_(run.program.input_count) {
    run.kernels.inputs.resize(run.program.input_count);
    if (run.clock.is_stopped()) read_clock(run);
  }

  bool holds(const Process& decision) { return decided_number(decision, *decision.kernel) != 0; }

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
  /// A resumed run gets the rows that the kernel gave the first time, whatever has been loaded since.
  std::shared_ptr<LocalTable> decided(const Process& statement, const ir::Function& kernel) {
    const auto query = [&] { return Step(run_, no_options_, {}).evaluator.query(kernel); };
    if (!run_.chain_step || !statement.is_remembered) return query();
    std::string label = fmt::format("{}\n", statement.span.text());
    for (const Field& column : kernel.result_schema()->fields()) label += fmt::format(" {}", column.type);
    const std::string bytes = run_.chain_step->decide(label, [&] {
      const std::shared_ptr<LocalTable> rows = query();
      std::string records;
      for (const Row& row : rows->all()) records += record_bytes(row.record);
      return records;
    });
    const auto rows = std::make_shared<LocalTable>();
    for_each_record(rows->arena().copy(bytes), [&](const char* record) { rows->add({record}); });
    return rows;
  }

  Int128 decided_number(const Process& statement, const ir::Function& kernel) {
    return read_field((*kernel.result_schema())[0], decided(statement, kernel)->all().front()).number;
  }

  /// Sets the statement's variables to each row of its kernel in turn, and runs its body.
  void for_rows(const Process& statement) {
    const Schema& schema = *statement.kernel->result_schema();
    const std::shared_ptr<LocalTable> rows = texts_[statement.first_input] = decided(statement, *statement.kernel);
    for (const Row& row : rows->all()) {
      decode_record(schema, row, std::span(run_.kernels.inputs).subspan(statement.first_input));
      run(statement.body);
    }
  }

  void for_range(const Process& statement) {
    const Int128 first = decided_number(statement, *statement.options.at("first"));
    const Int128 last = decided_number(statement, *statement.options.at("last"));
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
    run_.clock.stop_at(Timestamp{Step(run_, no_options_, {}).evaluator.value(*statement.kernel).integer()});
    read_clock(run_);
  }

  void expect_error(const Process& statement) {
    const std::string wanted = text_of(run_, *statement.kernel);
    try {
      run(statement.body);
    } catch (const ExpectationError&) {
      throw;
    } catch (const ProcessError& error) {
      if (!std::string_view(error.what()).contains(wanted)) {
        throw ExpectationError("{}: expected an error with \"{}\", but it is\n{}", statement.span.place(), wanted,
                               error.what());
      }
      if (run_.chain_step) run_.chain_step->accept_failure(error.what());
      return;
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
      case Verb::choose: return run(holds(statement) ? statement.body : statement.otherwise);
      case Verb::for_range: return for_range(statement);
      case Verb::clock: return set_clock(statement);
      case Verb::refresh: return refresh(run_, statement);
      case Verb::expect_error: return expect_error(statement);
      default:
        if (run_.chain_step && statement.verb == Verb::run_chain) run_.chain_step->count_call(*statement.chain);
        once(run_, label_of(statement), [&] { act(statement); }, action_of(statement.verb));
    }
  }

  /// Its first line is shown, which must not have the arguments of a program.
  static std::string label_of(const Process& statement) {
    const std::string_view text = statement.span.text();
    return statement.verb == Verb::exec ? fmt::format("exec {}\n{}", statement.operands.front()->span.text(), text)
                                        : std::string(text);
  }

  static StepRun::Action action_of(Verb verb) {
    if (verb == Verb::exec || verb == Verb::export_rows) return StepRun::Action::reaches_out;
    const bool may_wait = verb == Verb::await || verb == Verb::run_chain;
    return may_wait ? StepRun::Action::waits : StepRun::Action::works;
  }

  void call_chain(const Process& statement) {
    run_chain(run_, *statement.chain);
    if (run_.clock.is_stopped()) read_clock(run_);
  }

  void act(const Process& statement) {
    switch (statement.verb) {
      case Verb::run_chain: return call_chain(statement);
      case Verb::probe:
      case Verb::select: return select(statement);
      case Verb::print: return run_.reporter.result(text_of(run_, *statement.kernel));
      case Verb::load: return load(run_, *statement.object, statement);
      case Verb::run_dtp: return run_dtp(run_, *statement.dtp, statement.options);
      case Verb::activate: return activate(run_, *statement.object, statement.options);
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
      case Verb::exec: return exec(run_, statement);
      case Verb::raise: return raise_event(run_, text_of(run_, *statement.kernel));
      case Verb::await: return await_event(run_, text_of(run_, *statement.kernel));
      default: ensure(false);
    }
  }

  Run& run_;
  const Arguments no_options_;
  /// By script variable, the rows that its text lies in.
  std::vector<std::shared_ptr<LocalTable>> texts_;
};

}  // namespace

bool holds(Run& run, const Process& decision) { return Interpreter(run).holds(decision); }

std::string text_of(Run& run, const ir::Function& kernel) {
  const Arguments none;
  return printed(Step(run, none, {}).evaluator.value(kernel), (*kernel.result_schema())[0].type);
}

void run_processes(Run& run, std::span<const Process> statements) { Interpreter(run).run(statements); }

}  // namespace bwchain
