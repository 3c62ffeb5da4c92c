#include "runtime/io/arrow/field_reader.h"

#include <algorithm>

#include "runtime/io/arrow/direct_values.h"
#include "runtime/io/arrow/spelling.h"
#include "runtime/io/cell_rows.h"

namespace bwchain {
namespace {

Schema schema_of(Field field) {
  field.place = Place::data;
  field.text_start = 0;
  return Schema({std::move(field)});
}

}  // namespace

FieldReader::FieldReader(const Field& field, FileConventions& conventions, Arena& scratch)
    : field_(field),
      alone_(schema_of(field)),
      conventions_(conventions),
      known_(conventions.stated()),
      builder_(alone_, {0}, conventions),
      scratch_(scratch) {}

void FieldReader::read_texts(const ArrowColumn* column, std::span<std::string_view> texts,
                             std::vector<std::uint32_t>& faulty) {
  const std::string_view empty = empty_cell();
  if (!column) {
    std::ranges::fill(texts, empty);
    return;
  }
  const bool are_cells = column->type().is_text() && column->read_texts(texts, scratch_);
  const std::size_t longest = !field_.letters.empty()           ? 0
                              : field_.type.kind == Kind::chars ? field_.type.length
                                                                : max_cell_size;
  const std::size_t alpha = field_.type.alpha;
  const auto stays = [&](std::string_view text) {
    return text.empty() || (text.size() <= longest && text.back() != ' ' &&
                            (alpha == 0 || (text.size() == alpha && text.front() != ' ')));
  };
  for (std::uint32_t row = 0; row < texts.size(); ++row) {
    if (are_cells && stays(texts[row])) [[likely]] {
      continue;
    }
    const Outcome<std::string_view> text = are_cells ? texts[row] : cell(*column, row);
    const char* const record = text ? convert(*text) : nullptr;
    const std::string_view value = record ? read_field(alone_[0], record).text() : empty;
    texts[row] = value.empty() ? empty : scratch_.copy(value);
    if (!record) faulty.push_back(row);
  }
}

void FieldReader::store_numbers(const ArrowColumn* column, std::span<char* const> parts,
                                std::vector<std::uint32_t>& faulty) {
  if (!column) {
    for (char* const part : parts) std::memset(part + field_.offset, 0, field_.width);
    return;
  }
  const auto store_from = [&](std::uint32_t row, const char* record) {
    if (!record) return faulty.push_back(row);
    char* const to = parts[row] + field_.offset;
    const char* const from = record + record_header_size;
    if (field_.width == 4) return store(to, load<std::int32_t>(from));
    if (field_.width == 8) return store(to, load<std::int64_t>(from));
    std::memcpy(to, from, field_.width);
  };
  cells_.resize(parts.size());
  if (column->type().is_text() && column->read_texts(cells_, scratch_)) {
    for (std::uint32_t row = 0; row < parts.size(); ++row) store_from(row, convert(cells_[row]));
    return;
  }
  left_.clear();
  store_values(*column, field_.type, parts, field_.offset, left_);
  for (const std::uint32_t row : left_) {
    const Outcome<std::string_view> text = cell(*column, row);
    store_from(row, text ? convert(*text) : nullptr);
  }
}

Outcome<std::string_view> FieldReader::cell(const ArrowColumn& column, std::size_t row) {
  spelled_.clear();
  if (const std::optional<std::string_view> bytes = column.bytes(row)) {
    // A typed number is spelled with the mark that the numbers in text columns have.
    if (!column.type().is_text()) conventions_.settle(known_, "0.5", field_.type);
    const Outcome<void> done = spell_value(spelled_, *bytes, column.type(), field_.type, known_.decimal);
    if (!done) return std::unexpected(done.error());
  }
  char* const copy = scratch_.allocate(spelled_.size());
  return std::string_view(copy, spelled_.copy(copy, spelled_.size()));
}

[[gnu::always_inline]] inline const char* FieldReader::convert(std::string_view cell) {
  builder_.truncate(0);
  return builder_.append(cell.size(), [&](std::uint32_t) { return cell; }) ? builder_.records().data() : nullptr;
}

}  // namespace bwchain
