#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "runtime/io/arrow/owned.h"

/// What the module that links libparquet offers. Its failures are exceptions that know no file name.
namespace bwchain {

/// For a sound file that needs what the module lacks, or more than it allows.
struct UnsupportedParquet : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Reads one column of one row group from its start, a page at a time.
class ParquetCursor {
 public:
  struct Batch {
    Owned<ArrowArray> array;
    std::uint64_t bytes = 0;
  };

  virtual ~ParquetCursor() = default;

  /// `rows` is the size of a batch, or what is left if that is less.
  virtual Batch next(std::size_t rows) = 0;
};

/// A column is named by its place in the schema, and must not be nested.
class ParquetInput {
 public:
  virtual ~ParquetInput() = default;

  virtual Owned<ArrowSchema> schema() const = 0;
  virtual std::vector<std::uint64_t> row_group_sizes() const = 0;

  /// What a column's pages in a row group take once they are decompressed, as the file states it.
  virtual std::uint64_t unpacked_size(std::size_t group, std::size_t column) const = 0;

  /// Must be called before the next, which any thread may call.
  virtual void set_batch_size(std::size_t rows) = 0;
  virtual std::unique_ptr<ParquetCursor> open(std::size_t group, std::size_t column) const = 0;
};

class ParquetOutput {
 public:
  virtual ~ParquetOutput() = default;

  /// Writes out the one before.
  virtual void start_row_group() = 0;

  /// Takes the array over. Threads may write different columns at once.
  virtual void write(std::size_t column, ArrowArray& array) = 0;
  virtual void finish() = 0;
};

struct ParquetCodec {
  using Append = std::function<void(std::string_view bytes)>;

  /// The descriptor stays the caller's, and the schema does not.
  std::unique_ptr<ParquetInput> (*open)(int descriptor);
  std::unique_ptr<ParquetOutput> (*create)(ArrowSchema& schema, Append append);
};

/// Loads the module on first use, since Arrow's libraries would add 40 ms to every start.
const ParquetCodec& parquet_codec();

}  // namespace bwchain
