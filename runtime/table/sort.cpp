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

/// UTF-8 has no byte 255, so adding one to each frees zero to mark the end.
void append_text(std::string& key, std::string_view text) {
  const std::size_t start = key.size();
  const std::size_t size = start + text.size() + 1;
  // It goes by whole words, into the slack behind a record. No byte carries into the next.
  key.resize_and_overwrite(size + sizeof(std::uint64_t), [&](char* bytes, std::size_t) {
    constexpr std::uint64_t one_each = 0x0101'0101'0101'0101;
    for (std::size_t at = 0; at < text.size(); at += sizeof one_each)
      store(bytes + start + at, load<std::uint64_t>(text.data() + at) + one_each);
    bytes[size - 1] = '\0';
    return size;
  });
}

void append_number(std::string& key, Datum value, const Field& field) {
  if (field.type == float_type) {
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

  static constexpr std::size_t rows_per_task = std::size_t{1} << 15;

  KeySort(const Schema& schema, std::span<const ir::SortField> order, std::span<const Row> rows, const Workers& workers)
      : stretches_((rows.size() + rows_per_task - 1) / rows_per_task) {
    workers.run(stretches_.size(), [&](std::size_t task, unsigned) {
      const std::span<const Row> own =
          rows.subspan(task * rows_per_task).first(std::min(rows_per_task, rows.size() - task * rows_per_task));
      Stretch stretch;
      stretch.ends.reserve(own.size() + 1);
      for (const Row& row : own) {
        append_sort_key(stretch.keys, schema, order, row);
        stretch.ends.push_back(stretch.keys.size());
      }
      stretches_[task] = std::move(stretch);
    });
  }

  static std::uint32_t position(const Entry& entry) { return static_cast<std::uint32_t>(entry.lo); }

  /// The runs that tie in the first bytes are sorted side by side.
  void sort(std::span<Entry> entries, const Workers& workers) const {
    if (entries.size() <= rows_per_task) return sort(entries, 0);
    sort_by_step(entries, 0);
    std::vector<std::size_t> cuts{0};
    while (cuts.back() < entries.size()) {
      const std::size_t planned = std::min(cuts.back() + rows_per_task, entries.size()) - 1;
      cuts.push_back(planned + tied_with_first(entries.subspan(planned)).size());
    }
    workers.run(cuts.size() - 1, [&](std::size_t task, unsigned) {
      break_ties(entries.subspan(cuts[task], cuts[task + 1] - cuts[task]), 0);
    });
  }

 private:
  static constexpr std::size_t step = 12;

  struct Stretch {
    std::string keys;
    std::vector<std::size_t> ends{0};
  };

  std::string_view rest(const Entry& entry, std::size_t depth) const {
    const Stretch& stretch = stretches_[position(entry) / rows_per_task];
    const std::size_t row = position(entry) % rows_per_task;
    return {stretch.keys.data() + stretch.ends[row] + depth, stretch.keys.data() + stretch.ends[row + 1]};
  }

  static std::span<Entry> tied_with_first(std::span<Entry> entries) {
    const Entry first = entries.front();
    return {entries.begin(), std::ranges::find_if(entries, [&](const Entry& e) {
              return e.hi != first.hi || e.lo >> 32 != first.lo >> 32;
            })};
  }

  void sort_by_step(std::span<Entry> entries, std::size_t depth) const {
    for (Entry& entry : entries) {
      std::array<char, sizeof(Entry)> bytes{};
      rest(entry, depth).copy(bytes.data(), step);
      entry.hi = std::byteswap(load<std::uint64_t>(bytes.data()));
      entry.lo = std::byteswap(load<std::uint64_t>(bytes.data() + sizeof entry.hi)) | position(entry);
    }
    hwy::VQSort(entries.data(), entries.size(), hwy::SortAscending());
  }

  void break_ties(std::span<Entry> entries, std::size_t depth) const {
    while (!entries.empty()) {
      const std::span<Entry> tied = tied_with_first(entries);
      entries = entries.subspan(tied.size());
      // No key is the start of another, so those that agree so far either all end here or all go on.
      if (tied.size() > 1 && rest(tied.front(), depth).size() > step) sort(tied, depth + step);
    }
  }

  void sort(std::span<Entry> entries, std::size_t depth) const {
    constexpr std::size_t few = 24;
    constexpr std::size_t deepest = 40 * step;
    if (entries.size() <= few || depth >= deepest) {
      std::ranges::sort(entries, {},
                        [&](const Entry& entry) { return std::pair(rest(entry, depth), position(entry)); });
      return;
    }
    sort_by_step(entries, depth);
    break_ties(entries, depth);
  }

  std::vector<Stretch> stretches_;
};

}  // namespace

[[gnu::flatten]] void append_sort_key(std::string& key, const Schema& schema, std::span<const ir::SortField> order,
                                      const Row& row) {
  for (const auto& [index, descending] : order) {
    const std::size_t start = key.size();
    const Field& field = schema[index];
    field.type.is_text() ? append_text(key, read_field(field, row.record).text())
                         : append_number(key, read_field(field, row), field);
    if (!descending) continue;
    for (char& byte : std::span(key).subspan(start)) byte = static_cast<char>(~byte);
  }
}

std::vector<ir::SortField> ascending(std::span<const std::uint32_t> fields) {
  std::vector<ir::SortField> order;
  for (const std::uint32_t field : fields) order.push_back({field});
  return order;
}

void sort_rows(const Schema& schema, std::span<const ir::SortField> order, std::span<Row> rows,
               const Workers& workers) {
  if (rows.size() < 2) return;
  std::vector<KeySort::Entry> entries(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) entries[i].lo = i;
  KeySort(schema, order, rows, workers).sort(entries, workers);
  const std::vector<Row> unsorted(rows.begin(), rows.end());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = unsorted[KeySort::position(entries[i])];
}

void sort_numbers(std::span<std::uint64_t> numbers) {
  hwy::VQSort(numbers.data(), numbers.size(), hwy::SortAscending());
}

}  // namespace bwchain
