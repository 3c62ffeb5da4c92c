#pragma once

#include <optional>
#include <vector>

#include "runtime/io/documents/xlsx/sheet_numbers.h"
#include "runtime/io/documents/xlsx/zip_archive.h"
#include "stdlib/primitives/arena.h"

namespace bwchain {

constexpr std::uint32_t max_sheet_rows = 1 << 20;
constexpr std::uint32_t max_sheet_columns = 1 << 14;

struct Sheet {
  std::string name;
  std::string part;
  bool is_hidden = false;
};

struct CellStyle {
  NumberFormat format;
  bool is_quoted = false;  ///< Typed with an apostrophe in front.
};

/// What the sheets of an xlsx file share. Its texts are all in memory.
struct Workbook {
  Workbook(const std::filesystem::path& path, const Workers& workers);

  ZipArchive archive;
  std::vector<Sheet> sheets;  ///< Those with cells, of which there is at least one.
  std::vector<CellStyle> styles;
  std::vector<std::string_view> texts;
  Arena text_bytes;
  bool counts_from_1904 = false;
};

/// Joins the runs of a text with several fonts, and leaves out its phonetic guide.
class RichText {
 public:
  void clear() { text_.clear(); }
  void start(std::string_view element) { is_phonetic_ |= element == "rPh"; }
  void end(std::string_view element, std::string_view text);
  std::string_view text() const { return text_; }

 private:
  std::string text_;
  std::string scratch_;
  bool is_phonetic_ = false;
};

/// Nothing unless the text is all digits, and not too many.
std::optional<std::uint32_t> parse_index(std::string_view text);

/// "A" for 0.
std::string column_letters(std::uint32_t column);

/// Removes the letters that "AB7" starts with and gives their column, counted from 1. It stops past a sheet's last.
std::uint32_t take_column(std::string_view& reference);

}  // namespace bwchain
