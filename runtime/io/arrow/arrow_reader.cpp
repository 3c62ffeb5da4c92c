#include "runtime/io/arrow/arrow_reader.h"

#include <system_error>

#include "runtime/io/arrow/batch_reader.h"

namespace bwchain {
namespace {

constexpr std::size_t task_rows = 16 << 10;

void check(int status, ArrowArrayStream& stream, const std::string& name) {
  if (status == 0) return;
  const char* const cause = stream.get_last_error(&stream);
  throw ProcessError("cannot read {}: {}", name, cause && *cause ? cause : std::generic_category().message(status));
}

}  // namespace

ReadSummary read_arrow(ArrowArrayStream& stream, const std::string& name, const FileOptions& options,
                       const Reading& reading) {
  Owned<ArrowSchema> schema;
  check(stream.get_schema(&stream, &schema), stream, name);
  BatchReader reader(schema, name, options, reading);
  std::size_t rows = 0;
  std::size_t tasks_done = 0;
  for (bool is_over = false; !is_over && reader.faults().is_open_at(rows + 1);) {
    std::vector<Owned<ArrowArray>> batches;
    std::vector<ArrowRows> tasks;
    while (!is_over && tasks.size() < reading.workers.count()) {
      reading.workers.stop_if_interrupted();
      Owned<ArrowArray>& batch = batches.emplace_back();
      check(stream.get_next(&stream, &batch), stream, name);
      is_over = batch.release == nullptr;
      const std::size_t length = is_over ? 0 : batch.length;
      for (std::size_t done = 0; done < length; done += task_rows) {
        tasks.push_back({{batch.children, static_cast<std::size_t>(batch.n_children)},
                         batch.offset + done,
                         std::min(task_rows, length - done),
                         rows + done + 1});
      }
      rows += length;
    }
    reading.workers.run(
        tasks.size(), [&](std::size_t task, unsigned worker) { reader.read(tasks[task], tasks_done + task, worker); });
    tasks_done += tasks.size();
  }
  reader.faults().throw_if_any();
  return {rows};
}

std::vector<Column> arrow_columns(const ArrowSchema& schema) {
  std::vector<Column> columns;
  for (const ArrowSchema* column : std::span(schema.children, schema.n_children)) {
    const ArrowType type = ArrowType::of(*column);
    if (!column->name || !is_utf8(column->name)) continue;
    const bool is_readable = type.family != ArrowType::Family::unreadable;
    columns.emplace_back(column->name, is_readable ? type.declared() : std::nullopt, is_readable);
  }
  return columns;
}

}  // namespace bwchain
