#pragma once

#include <memory>

#include "runtime/io/arrow/batch_converter.h"
#include "runtime/io/file_options.h"
#include "runtime/io/reading.h"

namespace bwchain {

/// Makes the records of a `Reading` from batches of Arrow rows, for a source that shares them out to workers itself.
class BatchReader {
 public:
  /// Shows `Visit` the given columns of all rows from the first, until it returns true.
  using Visit = std::function<bool(const ArrowRows&)>;
  using Replay = std::function<void(std::span<const std::uint32_t> columns, const Visit&)>;

  /// `schema` is a struct of the columns. Throws if a field lacks its column or cannot read it. With a `Replay`, the
  /// text columns settle the decimal mark and date order as a CSV file's do; without, the mark is the point.
  BatchReader(const ArrowSchema& schema, const std::string& name, const FileOptions& options, const Reading& reading,
              Replay replay = {});

  /// The columns that some field reads, in order.
  std::vector<std::uint32_t> wanted_columns() const;

  /// Workers may call this side by side. `task` places the records in the sink.
  void read(const ArrowRows& rows, std::size_t task, unsigned worker);

  /// Counted in rows. The source calls `throw_if_any` at its end.
  FileFaults& faults() { return faults_; }

 private:
  std::vector<std::uint32_t> text_columns_for(FileConventions::Wants wants) const;
  CellConventions stated(const FileOptions& options) const;
  std::uint64_t seek_proof(FileConventions::Wants wants, const FileConventions::Proves& proves) const;

  const Reading& reading_;
  Replay replay_;
  std::vector<ArrowType> types_;
  ColumnMap columns_;
  FileConventions conventions_;
  FileFaults faults_;
  std::vector<std::unique_ptr<BatchConverter>> converters_;
};

}  // namespace bwchain
