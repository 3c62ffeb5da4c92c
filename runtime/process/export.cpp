#include "runtime/io/formats.h"
#include "runtime/process/endpoints.h"
#include "runtime/process/verbs.h"

namespace bwchain {

void export_rows(Run& run, const Process& statement) {
  Step step(run, statement.options, {});
  const Endpoint& destination = statement.endpoint;
  // A test may lack the environment that names a database.
  const std::string name = destination.is_file() ? shown(path_of(step, destination)).string()
                           : run.is_test         ? text_argument(step, destination, "table")
                                                 : sql_table(step, destination).name();
  named("export", name, [&] {
    const Schema& schema = *statement.kernel->result_schema();
    const std::shared_ptr<LocalTable> rows = step.evaluator.query(*statement.kernel);
    if (run.is_test)
      return step.log("export", name, rows->count, grouped(rows->count) + " rows, which a test does not write");
    if (destination.is_file()) {
      PendingFile file(name);
      write_file(destination.format, schema, *rows, file_options(step, destination), step.workers(), file);
      file.publish();
    } else {
      const std::unique_ptr<SqlWriter> table = write_sql(sql_table(step, destination), step.workers());
      table->replace(schema, *rows);
      table->commit();
    }
    step.log("export", name, rows->count, grouped(rows->count) + " written");
  });
}

}  // namespace bwchain
