#pragma once

#include <span>

#include "runtime/io/file.h"
#include "runtime/io/parquet/codec.h"
#include "stdlib/primitives/outcome.h"

namespace bwchain {

/// A Parquet file whose footer has been read. A foreign, truncated or damaged one throws a `ProcessError`.
class ParquetFile {
 public:
  /// Some rows of one row group that are decoded together.
  struct Batch {
    std::size_t group;
    std::size_t number;  ///< Within its group.
    std::size_t rows;
    std::uint64_t first_row;  ///< In the file, from 1.
    bool is_last;             ///< Of its group.
  };

  explicit ParquetFile(const std::filesystem::path& path);

  const std::string& name() const { return file_.name(); }
  const ArrowSchema& schema() const { return schema_; }

  /// Cuts the rows into batches of a size that suits these columns, in the file's order. Call it once, before `decode`.
  std::vector<Batch> plan(std::span<const std::uint32_t> columns);

  /// A column of a batch, through the cursor that has decoded the batches before it in its group. Any thread may call
  /// it. The cursor is empty after the last batch, and after a failure.
  Outcome<ParquetCursor::Batch> decode(const Batch& batch, std::uint32_t column,
                                       std::unique_ptr<ParquetCursor>& cursor) const;

  /// Throws if the values that a load has decoded, or is going to, are past the limit for a file of this size.
  void limit_expansion(double bytes) const;

 private:
  void require_magic() const;

  template <typename Read>
  auto from_footer(Read read) const;

  File file_;
  std::unique_ptr<ParquetInput> input_;
  Owned<ArrowSchema> schema_;
};

}  // namespace bwchain
