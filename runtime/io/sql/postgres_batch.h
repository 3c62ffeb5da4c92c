#pragma once

#include <arrow/c/abi.h>

#include <array>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "compiler/program/type.h"

namespace bwchain {

/// A view of a batch in which decimals and times are already as a binary COPY sends them. The driver has no encoding
/// for times, and its own for decimals changes some values.
class PostgresBatch {
 public:
  /// `schema` and `batch` must outlive it.
  PostgresBatch(const ArrowSchema& schema, const ArrowArray& batch, std::span<const Type> types);
  PostgresBatch(const PostgresBatch&) = delete;
  PostgresBatch& operator=(const PostgresBatch&) = delete;

  void rename(std::size_t column, const std::string& name) { columns_[column].schema.name = name.c_str(); }

  /// Releasing these frees nothing.
  ArrowSchema schema;
  ArrowArray batch;

 private:
  struct Column {
    ArrowSchema schema;
    ArrowArray values;
    std::vector<std::int32_t> ends;
    std::string bytes;
    std::array<const void*, 3> buffers;

    void encode_decimals(int scale);
  };

  std::deque<Column> columns_;
  std::vector<ArrowSchema*> schemas_;
  std::vector<ArrowArray*> arrays_;
};

}  // namespace bwchain
