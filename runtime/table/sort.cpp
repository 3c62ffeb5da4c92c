#include "runtime/table/sort.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>

namespace bwchain {
namespace {

template <typename Unsigned>
void append_big_endian(std::string& key, Unsigned number) {
  number = std::byteswap(number);
  key.append(reinterpret_cast<const char*>(&number), sizeof number);
}

template <typename Unsigned>
void append_signed(std::string& key, Int128 number) {
  append_big_endian<Unsigned>(key, static_cast<Unsigned>(number) ^ (Unsigned{1} << (8 * sizeof(Unsigned) - 1)));
}

/// Its magnitude first, then its digits from the left.
void append_decimal(std::string& key, Decimal value) {
  constexpr int lowest_magnitude = -max_decimal_scale - 1;
  const int digits = digit_count(value.coefficient);
  const int sign = value.coefficient < 0 ? -1 : value.coefficient > 0 ? 1 : 0;
  append_signed<std::uint16_t>(key, Int128{sign} * (digits - value.scale - lowest_magnitude));
  append_signed<UInt128>(key, value.coefficient * powers_of_ten[max_digits - digits]);
}

void append_value(std::string& key, Datum value, const Field& field) {
  if (field.type.is_text()) {
    // UTF-8 has no byte 255, so adding one to each frees zero to mark the end.
    const std::size_t start = key.size();
    key.append(value.text()).push_back('\0');
    for (char& byte : std::span(key).subspan(start, value.bytes.size)) ++byte;
  } else if (field.type == float_type) {
    const auto bits = std::bit_cast<std::uint64_t>(value.real);
    append_big_endian(key, value.real < 0 ? ~bits : bits | (std::uint64_t{1} << 63));
  } else if (field.type == decimal_type) {
    append_decimal(key, value.decimal(field.type));
  } else if (field.type.width() <= sizeof(std::uint32_t)) {
    append_signed<std::uint32_t>(key, value.number);
  } else if (field.type.width() == sizeof(std::uint64_t)) {
    append_signed<std::uint64_t>(key, value.number);
  } else {
    append_signed<UInt128>(key, value.number);
  }
}

/// Sorts by twelve bytes of the keys at a time, with the row's position in the last four bytes of each entry.
class KeySort {
 public:
  using Entry = hwy::uint128_t;

  KeySort(const Schema& schema, std::span<const ir::SortField> order, std::span<const Row> rows) {
    ends_.reserve(rows.size() + 1);
    ends_.push_back(0);
    for (const Row& row : rows) {
      append_sort_key(keys_, schema, order, row);
      ends_.push_back(keys_.size());
    }
  }

  static std::uint32_t position(const Entry& entry) { return static_cast<std::uint32_t>(entry.lo); }

  void sort(std::span<Entry> entries, std::size_t depth) const {
    constexpr std::size_t few = 24;
    constexpr std::size_t deepest = 40 * step;
    if (entries.size() <= few || depth >= deepest) {
      std::ranges::sort(entries, {},
                        [&](const Entry& entry) { return std::pair(rest(entry, depth), position(entry)); });
      return;
    }
    for (Entry& entry : entries) {
      std::array<char, sizeof(Entry)> bytes{};
      rest(entry, depth).copy(bytes.data(), step);
      entry.hi = std::byteswap(load<std::uint64_t>(bytes.data()));
      entry.lo = std::byteswap(load<std::uint64_t>(bytes.data() + sizeof entry.hi)) | position(entry);
    }
    hwy::VQSort(entries.data(), entries.size(), hwy::SortAscending());
    for (auto first = entries.begin(); first != entries.end();) {
      const auto last = std::find_if(
          first, entries.end(), [&](const Entry& e) { return e.hi != first->hi || e.lo >> 32 != first->lo >> 32; });
      // No key is the start of another, so those that agree so far either all end here or all go on.
      if (last - first > 1 && rest(*first, depth).size() > step) sort({first, last}, depth + step);
      first = last;
    }
  }

 private:
  static constexpr std::size_t step = 12;

  std::string_view rest(const Entry& entry, std::size_t depth) const {
    return {keys_.data() + ends_[position(entry)] + depth, keys_.data() + ends_[position(entry) + 1]};
  }

  std::string keys_;
  std::vector<std::size_t> ends_;
};

}  // namespace

void append_sort_key(std::string& key, const Schema& schema, std::span<const ir::SortField> order, const Row& row) {
  for (const auto& [index, descending] : order) {
    const std::size_t start = key.size();
    append_value(key, read_field(schema[index], row), schema[index]);
    if (!descending) continue;
    for (char& byte : std::span(key).subspan(start)) byte = static_cast<char>(~byte);
  }
}

std::vector<ir::SortField> ascending(std::span<const std::uint32_t> fields) {
  std::vector<ir::SortField> order;
  for (const std::uint32_t field : fields) order.push_back({field});
  return order;
}

void sort_rows(const Schema& schema, std::span<const ir::SortField> order, std::span<Row> rows) {
  if (rows.size() < 2) return;
  std::vector<KeySort::Entry> entries(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) entries[i].lo = i;
  KeySort(schema, order, rows).sort(entries, 0);
  const std::vector<Row> unsorted(rows.begin(), rows.end());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = unsorted[KeySort::position(entries[i])];
}

void sort_numbers(std::span<std::uint64_t> numbers) {
  hwy::VQSort(numbers.data(), numbers.size(), hwy::SortAscending());
}

}  // namespace bwchain
