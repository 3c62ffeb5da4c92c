#include "runtime/io/csv/csv_chunk.h"

#include "stdlib/primitives/cells.h"

namespace bwchain {
namespace {

constexpr std::size_t usual_overhang = 4 << 10;
constexpr char dos_end_of_file = '\x1A';

}  // namespace

void CsvChunk::load(std::uint64_t begin, std::uint32_t size) {
  begin_ = begin;
  stop_ = size;
  read(size + usual_overhang);
}

void CsvChunk::read(std::size_t count) {
  count = std::min(count, file_.size() - std::min(begin_, file_.size()));
  if (count >= capacity_) {
    capacity_ = count + 1;
    bytes_ = allocate_buffer(capacity_);
  }
  size_ = file_.read(begin_, bytes_.get(), count);
  reaches_end_ = begin_ + size_ >= file_.size();
  if (reaches_end_) {
    if (size_ > 0 && bytes_[size_ - 1] == dos_end_of_file) --size_;
    if (size_ == 0 || bytes_[size_ - 1] != dialect_.line_end) bytes_[size_++] = dialect_.line_end;
    stop_ = std::min(stop_, size_ - 1);
  }
  is_indexed_ = false;
}

void CsvChunk::index(std::uint32_t start) {
  start_ = start;
  is_indexed_ = true;
  unquoted_.clear();
  index_csv({bytes_.get(), size_}, start, stop_, dialect_, index_);
}

void CsvChunk::index_by_guess() {
  const std::size_t line_end = std::string_view(bytes_.get(), stop_).find(dialect_.line_end);
  if (line_end != std::string_view::npos) index(line_end + 1);
}

void CsvChunk::index_from(std::uint64_t start) {
  if (!is_indexed_ || start != begin_ + start_) index(start - begin_);
  while (!is_complete() && !reaches_end_ && rest().size() <= max_csv_row_size + 1) {
    read(std::min<std::size_t>(size_ + 8 * rest().size() + usual_overhang, index_.end + max_csv_row_size + 2));
    index(start_);
  }
}

std::string_view CsvChunk::unwrapped(std::string_view raw) {
  while (!raw.empty() && (raw.back() == '\r' || is_cell_blank(raw.back()))) raw.remove_suffix(1);
  std::string_view cell = without_blanks(raw);
  if (is_quoted(cell)) {
    cell = cell.substr(1, cell.size() - 2);
    if (cell.contains('"')) {
      char* const start = unquoted_.allocate(cell.size());
      char* end = start;
      for (std::size_t at = 0; at < cell.size(); at += cell.substr(at).starts_with("\"\"") ? 2 : 1) *end++ = cell[at];
      cell = {start, end};
    }
  }
  return without_formula_guard(cell);
}

std::vector<std::string> CsvChunk::cells(const CsvRow& row) {
  std::vector<std::string> all(row.cell_count);
  for (std::uint32_t column = 0; column < row.cell_count; ++column) all[column] = cell(row, column);
  return all;
}

}  // namespace bwchain
