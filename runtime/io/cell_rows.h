#pragma once

#include <atomic>

#include "runtime/io/file_options.h"
#include "runtime/io/reading.h"
#include "runtime/io/record_builder.h"

/// From the rows of a format whose cells may be text or typed, to records.
namespace bwchain {

constexpr std::size_t max_cell_size = std::size_t{16} << 20;

enum class CellKind : std::uint8_t {
  absent,
  text,   ///< As someone wrote it, with the decimal mark and date order of its file.
  typed,  ///< Spelled by the reader, with a decimal point or as an ISO date.
  fault,  ///< Its text is the cause.
};

/// A cell for each field of a schema.
class CellRow {
 public:
  explicit CellRow(const Schema& schema) : cells_(schema.size()) {}

  void clear();

  /// `text` is valid UTF-8, and no part of this row.
  void set(std::uint32_t field, CellKind kind, std::string_view text) {
    cells_[field] = {bytes_.size(), text.size(), kind};
    bytes_ += text;
  }

  CellKind kind(std::uint32_t field) const { return cells_[field].kind; }
  std::string_view text(std::uint32_t field) const {
    return {bytes_.data() + cells_[field].offset, cells_[field].size};
  }

  /// Of the row as a whole.
  std::string fault;

 private:
  friend class RowConversion;

  struct Cell {
    std::size_t offset = 0;
    std::size_t size = 0;
    CellKind kind = CellKind::absent;
  };

  std::vector<Cell> cells_;
  std::string bytes_;
};

/// Is given a row and its place, and says whether it wants more.
using TakeRow = std::function<bool(CellRow& row, std::uint64_t place)>;
using ScanRows = std::function<void(const TakeRow&)>;

class RowConversion {
 public:
  struct Source {
    std::string name;
    std::string_view unit;  ///< What its places are counted in.
    /// Whether the text `1.234` has a decimal point if no other text proves a mark.
    bool presumes_point = false;
    /// Goes through all rows from the start, to seek such a proof. It may be called while another scan is under way.
    ScanRows scan;
  };

  RowConversion(Source source, const FileOptions& options, const Reading& reading);

  /// Sends the rows of `scan` to the sink. Several threads may call it at once, each for a task of its own.
  void convert(std::size_t task, const ScanRows& scan);

  /// Whether a fault at this place could still change the message.
  bool is_open_at(std::uint64_t place) const { return faults_.is_open_at(place); }

  /// Throws the faults, or gives the number of records.
  std::size_t finish() const;

 private:
  bool append(CellRow& row, std::uint64_t place, RecordBuilder& builder, CellConventions& known);
  void respell_number(CellRow& row, std::uint32_t field, CellConventions& known);
  std::uint64_t seek_proof(FileConventions::Wants wants, const FileConventions::Proves& proves) const;

  Source source_;
  const Reading& reading_;
  /// The builder gets every number with a decimal point, so the mark of text cells is settled apart.
  FileConventions of_text_;
  FileConventions of_builder_;
  ColumnMap columns_;
  FileFaults faults_;
  std::atomic<std::size_t> rows_ = 0;
};

}  // namespace bwchain
