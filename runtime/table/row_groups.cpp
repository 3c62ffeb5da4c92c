#include "runtime/table/row_groups.h"

#include <limits>
#include <numeric>

#include "compiler/program/values.h"

namespace bwchain {
namespace {

constexpr std::uint32_t no_group = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t header_words = 2;

std::size_t words_for(std::size_t bytes) { return (bytes + sizeof(std::uint32_t) - 1) / sizeof(std::uint32_t); }
const std::uint32_t* after_key(const std::uint32_t* group) { return group + header_words + words_for(group[1]); }

/// Nothing for a row whose values do not fit the types in which they are compared: no key can equal them.
std::optional<std::string_view> key_of(const Access& access, const Schema& schema, const Row& row,
                                       std::span<Datum> values, Arena& arena) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Field& field = schema[access.fields[i]];
    const Type type = access.key[i].type;
    values[i] = read_field(field, row);
    if (field.type != type) {
      const Outcome<Datum> value = convert(values[i], field.type, type, arena);
      if (!value) return std::nullopt;
      values[i] = *value;
    }
    if (type == decimal_type) values[i] = Datum::of_decimal(without_trailing_zeros(values[i].decimal(type)));
  }
  return record_key(encode_record(access.key, values, arena));
}

}  // namespace

RowGroups::RowGroups(const Access& access, const Schema& schema, std::span<const Row> rows)
    : is_dated_(access.method == Access::Method::by_date) {
  KeySet keys;
  std::vector<std::uint32_t> group_of(rows.size(), no_group);
  std::vector<std::uint32_t> sizes;
  std::vector<Datum> values(access.fields.size());
  Arena arena;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    arena.clear();
    const std::optional<std::string_view> key = key_of(access, schema, rows[i], values, arena);
    if (!key) continue;
    const bool is_as_before = i > 0 && group_of[i - 1] != no_group && keys[group_of[i - 1]] == *key;
    group_of[i] = is_as_before ? group_of[i - 1] : keys.insert(*key).first;
    sizes.resize(keys.size());
    ++sizes[group_of[i]];
  }

  std::vector<std::size_t> next(keys.size());
  index_.reserve(keys.size());
  for (std::size_t group = 0; group < keys.size(); ++group) {
    const std::string_view key = keys[group];
    const std::size_t start = words_.size();
    next[group] = start + header_words + words_for(key.size()) + (is_dated_ ? sizes[group] : 0);
    if (next[group] + sizes[group] >= no_group)
      throw ProcessError("a table is too large to be looked up by other fields than its key");
    words_.resize(next[group] + sizes[group]);
    words_[start] = sizes[group];
    words_[start + 1] = static_cast<std::uint32_t>(key.size());
    std::ranges::copy(key, reinterpret_cast<char*>(words_.data() + start + header_words));
    index_.insert(key_hash(key), static_cast<std::uint32_t>(start));
  }
  for (std::uint32_t i = 0; i < rows.size(); ++i) {
    if (group_of[i] != no_group) words_[next[group_of[i]]++] = i;
  }
  if (!is_dated_) return;

  const auto date_of = [&](std::uint32_t position) {
    return static_cast<std::uint32_t>(read_field(schema[access.date_field], rows[position]).number);
  };
  for (std::size_t group = 0; group < keys.size(); ++group) {
    const std::span positions(&words_[next[group] - sizes[group]], sizes[group]);
    std::ranges::sort(positions, {}, [&](std::uint32_t position) { return std::pair(date_of(position), position); });
    std::ranges::transform(positions, positions.data() - positions.size(), date_of);
  }
}

void RowGroups::save(std::vector<std::uint64_t>& saved) const {
  const std::vector<std::uint64_t> slots = index_.saved();
  saved.push_back(slots.size());
  saved.insert(saved.end(), slots.begin(), slots.end());
  const std::size_t start = saved.size();
  saved.resize(start + (words_.size() + 1) / 2);
  std::ranges::copy(std::as_bytes(std::span(words_)), std::as_writable_bytes(std::span(saved).subspan(start)).begin());
}

RowGroups::RowGroups(const Access& access, std::span<const std::uint64_t> saved)
    : is_dated_(access.method == Access::Method::by_date) {
  index_.restore(saved.subspan(1, saved.front()));
  const std::span<const std::uint64_t> words = saved.subspan(1 + saved.front());
  words_.resize(2 * words.size());
  std::ranges::copy(std::as_bytes(words), std::as_writable_bytes(std::span(words_)).begin());
}

const std::uint32_t* RowGroups::group(std::string_view key, std::uint64_t hash) const {
  const std::optional<std::uint32_t> start = index_.find(hash, [&](std::uint32_t at) {
    return same_key(key, {reinterpret_cast<const char*>(words_.data() + at + header_words), words_[at + 1]});
  });
  return start ? &words_[*start] : nullptr;
}

std::span<const std::uint32_t> RowGroups::positions(std::string_view key) const {
  const std::uint32_t* const found = group(key, key_hash(key));
  if (!found) return {};
  return {after_key(found) + (is_dated_ ? *found : 0), *found};
}

std::optional<std::uint32_t> RowGroups::last(std::string_view key, std::uint64_t hash, std::int32_t date) const {
  const std::uint32_t* const found = group(key, hash);
  if (!found) return std::nullopt;
  if (!is_dated_) return after_key(found)[*found - 1];
  // A search with no branch on the dates, which a processor could not predict.
  const std::uint32_t* newest = after_key(found);
  for (std::uint32_t length = *found; length > 1; length -= length / 2) {
    newest += newest[length / 2] <= static_cast<std::uint32_t>(date) ? length / 2 : 0;
  }
  if (*newest > static_cast<std::uint32_t>(date)) return std::nullopt;
  return newest[*found];
}

}  // namespace bwchain
