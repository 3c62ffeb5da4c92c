#include "runtime/io/table_output.h"
#include "runtime/process/files.h"
#include "runtime/process/verbs.h"

namespace bwchain {

void export_rows(Run& run, const Process& statement) {
  Step step(run, statement.options, {});
  const Endpoint& destination = statement.destination;
  const std::filesystem::path file = shown(path_of(step, destination));
  named("export", file.string(), [&] {
    const std::shared_ptr<LocalTable> rows = step.evaluator.query(*statement.kernel);
    const auto guard = destination.arguments.find("guard");
    const bool is_guarded = guard == destination.arguments.end() || step.evaluator.value(*guard->second).number != 0;
    if (!run.is_test)
      export_csv(*statement.kernel->result_schema(), *rows, file, csv_options(step, destination), is_guarded,
                 step.workers());
    step.log("export", file.string(), rows->count,
             fmt::format("{} {}", grouped(rows->count), run.is_test ? "rows, which a test does not write" : "written"));
  });
}

}  // namespace bwchain
