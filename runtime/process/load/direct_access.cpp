#include "runtime/process/load/direct_access.h"

#include "runtime/io/file_glob.h"
#include "runtime/io/formats.h"
#include "runtime/process/endpoints.h"
#include "runtime/store/record_log.h"

namespace bwchain {

std::shared_ptr<const ReadableTable> read_directly(Step& step, const Object& provider) {
  const Endpoint& source = provider.endpoint;
  const auto records = std::make_shared<RecordLog>();
  for (const std::filesystem::path& file : matching_files(path_of(step, source))) {
    const std::unique_ptr<SegmentWriter> writer = step.transaction->new_segment();
    const Progress progress = [&](double share) { step.run.reporter.progress(provider.name, share); };
    read_file(source.format, shown(file), file_options(step, source),
              {provider.schema, step.workers(), *writer, progress});
    records->add(0, writer->finish());
  }
  return records;
}

}  // namespace bwchain
