#include "runtime/io/arrow/arrow_column.h"

#include <simdutf.h>

#include <utility>

#include "runtime/io/cell_rows.h"
#include "stdlib/primitives/outcome.h"

namespace bwchain {
namespace {

using Family = ArrowType::Family;

std::uint64_t load_unsigned(const char* from, std::uint32_t width) {
  switch (width) {
    case 1: return load<std::uint8_t>(from);
    case 2: return load<std::uint16_t>(from);
    case 4: return load<std::uint32_t>(from);
    default: return load<std::uint64_t>(from);
  }
}

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace

bool is_utf8(std::string_view bytes) { return simdutf::validate_utf8(bytes.data(), bytes.size()); }

std::optional<std::string_view> ArrowColumn::bytes(std::size_t row) const {
  if (type_.index_width == 0) return bytes_without_dictionary(row);
  if (is_null(row)) return std::nullopt;
  const char* const indices = static_cast<const char*>(array_.buffers[1]);
  const std::uint64_t index = load_unsigned(indices + (start_ + row) * type_.index_width, type_.index_width);
  if (std::cmp_greater_equal(index, array_.dictionary->length)) {
    throw ProcessError("the data is damaged: a value is missing from its column's dictionary");
  }
  return ArrowColumn(type_, *array_.dictionary, 0).bytes_without_dictionary(index);
}

std::optional<std::string_view> ArrowColumn::bytes_without_dictionary(std::size_t row) const {
  if (type_.family == Family::null || is_null(row)) return std::nullopt;
  if (type_.family == Family::boolean) return std::string_view(truth(row) ? "\1" : "\0", 1);
  const auto buffer = [&](std::size_t number) { return static_cast<const char*>(array_.buffers[number]); };
  const char* const at = values() + row * type_.width;
  if (type_.family == Family::text) {
    return std::string_view(buffer(2) + load_unsigned(at, type_.width),
                            buffer(2) + load_unsigned(at + type_.width, type_.width));
  }
  if (type_.family == Family::text_view) {
    constexpr std::uint32_t longest_inline = 12;
    const auto size = load<std::uint32_t>(at);
    if (size <= longest_inline) return std::string_view(at + 4, size);
    return std::string_view(buffer(2 + load<std::uint32_t>(at + 8)) + load<std::uint32_t>(at + 12), size);
  }
  return std::string_view(at, type_.width);
}

bool ArrowColumn::read_texts(std::span<std::string_view> texts, Arena& arena) const {
  if (type_.family == Family::text && type_.index_width == 0) {
    return type_.width == 4 ? read_adjacent_texts<std::int32_t>(texts, arena)
                            : read_adjacent_texts<std::int64_t>(texts, arena);
  }
  std::size_t size = 0;
  for (std::size_t row = 0; row < texts.size(); ++row) {
    texts[row] = bytes(row).value_or("");
    size += texts[row].size();
  }
  if (size > max_cell_size) return false;
  char* const start = arena.allocate(size);
  char* end = start;
  for (std::string_view& text : texts) {
    if (text.empty()) {
      text = {end, end};
      continue;
    }
    if (continues_character(text.front())) return false;
    std::memcpy(end, text.data(), text.size());
    text = {std::exchange(end, end + text.size()), text.size()};
  }
  return is_utf8({start, size});
}

/// Texts that are UTF-8 together are so one by one, unless one starts in the middle of a character.
template <typename Offset>
bool ArrowColumn::read_adjacent_texts(std::span<std::string_view> texts, Arena& arena) const {
  const auto offset = [offsets = values()](std::size_t row) { return load<Offset>(offsets + row * sizeof(Offset)); };
  const Offset first = offset(0);
  const std::string_view all(static_cast<const char*>(array_.buffers[2]) + first, offset(texts.size()) - first);
  if (all.size() > max_cell_size) return false;
  const bool is_ascii = simdutf::validate_ascii(all.data(), all.size());
  if (!is_ascii && !is_utf8(all)) return false;
  char* const copy = arena.allocate(all.size() + 1);
  all.copy(copy, all.size());
  for (std::size_t row = 0; row < texts.size(); ++row) {
    texts[row] = {copy + (offset(row) - first), static_cast<std::size_t>(offset(row + 1) - offset(row))};
  }
  if (!is_ascii) {
    // An empty text starts where the next one does, or at the end.
    copy[all.size()] = '\0';
    if (std::ranges::any_of(texts, [](std::string_view text) { return continues_character(*text.data()); }))
      return false;
  }
  for_each_null(texts.size(), [&](std::size_t row) { texts[row] = {copy, copy}; });
  return true;
}

}  // namespace bwchain
