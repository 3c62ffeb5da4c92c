#include "runtime/process/packages.h"

#include <limits>
#include <numeric>

#include "runtime/table/key_index.h"
#include "runtime/table/sort.h"

namespace bwchain {
namespace {

/// Numbers the rows' values of some fields in the order in which they first come.
std::vector<std::uint32_t> numbered_by(const Schema& schema, std::span<const std::uint32_t> fields,
                                       std::span<const Row> rows) {
  const std::vector<ir::SortField> order = ascending(fields);
  std::vector<std::uint32_t> numbers;
  numbers.reserve(rows.size());
  KeySet keys;
  std::string key;
  for (const Row& row : rows) {
    key.clear();
    append_sort_key(key, schema, order, row);
    numbers.push_back(!numbers.empty() && keys[numbers.back()] == key ? numbers.back() : keys.insert(key).first);
  }
  return numbers;
}

/// Groups that must share a package, each set named after its first.
class Bonds {
 public:
  explicit Bonds(std::size_t groups) : parent_(groups) { std::ranges::iota(parent_, 0U); }

  std::uint32_t first_of(std::uint32_t group) {
    while (parent_[group] != group) group = parent_[group] = parent_[parent_[group]];
    return group;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    a = first_of(a);
    b = first_of(b);
    parent_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::uint32_t> parent_;
};

}  // namespace

bool is_pair(const Schema& source, const Row& first, const Row& second) {
  return first.mode == RecordMode::before && (second.mode == RecordMode::after || second.mode == RecordMode::fresh) &&
         (source.keys().empty() || record_key(first.record) == record_key(second.record));
}

Packages::Packages(const Dtp& dtp, const ReadableTable& source, std::size_t size)
    : source_(source), size_(size), has_pairs_(dtp.has_before_images) {
  for (std::size_t piece = 0; piece < source.piece_count(); ++piece)
    starts_.push_back(starts_.back() + source.rows_in(piece));
  count_ = row_count() / size + (row_count() % size == 0 ? 0 : 1);
  if (!dtp.group_by.empty() && count_ > 0) form_groups(dtp);
}

void Packages::form_groups(const Dtp& dtp) {
  if (row_count() > std::numeric_limits<std::uint32_t>::max())
    throw ProcessError("a DTP with `group_by` may read 4,294,967,295 records");
  rows_.reserve(row_count());
  for (std::size_t piece = 0; piece < source_.piece_count(); ++piece) source_.read(piece, rows_, scratch_);
  const Schema& schema = dtp.source->schema;
  group_of_ = numbered_by(schema, dtp.group_by, rows_);

  // A record that moves between groups ties them, or its images would be written out of their order.
  Bonds bonds(std::ranges::max(group_of_) + std::size_t{1});
  for (std::size_t i = 1; i < rows_.size(); ++i) {
    if (is_pair(schema, rows_[i - 1], rows_[i])) bonds.join(group_of_[i - 1], group_of_[i]);
  }
  if (dtp.overwrites && dtp.groups_cut_across_keys()) {
    std::vector<std::uint32_t> first_group;
    const std::vector<std::uint32_t> key_of = numbered_by(schema, dtp.path.front()->source_key, rows_);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if (key_of[i] == first_group.size()) first_group.push_back(group_of_[i]);
      bonds.join(first_group[key_of[i]], group_of_[i]);
    }
  }

  std::vector<std::uint32_t> sizes(std::ranges::max(group_of_) + std::size_t{1});
  for (const std::uint32_t group : group_of_) ++sizes[bonds.first_of(group)];
  std::vector<std::uint32_t> package_of(sizes.size());
  std::size_t filled = size_;
  for (std::size_t group = 0; group < sizes.size(); ++group) {
    if (sizes[group] == 0) continue;
    if (filled >= size_) {
      members_.emplace_back();
      filled = 0;
    }
    package_of[group] = static_cast<std::uint32_t>(members_.size() - 1);
    filled += sizes[group];
  }
  for (std::uint32_t i = 0; i < rows_.size(); ++i) members_[package_of[bonds.first_of(group_of_[i])]].push_back(i);
  count_ = members_.size();
}

std::span<const Row> Packages::Reader::from(std::size_t place) {
  if (place < piece_start_ || place >= piece_start_ + piece_.size()) {
    const std::size_t piece = std::ranges::upper_bound(packages_.starts_, place) - packages_.starts_.begin() - 1;
    piece_start_ = packages_.starts_[piece];
    piece_.clear();
    packages_.source_.read(piece, piece_, scratch_);
  }
  return std::span(piece_).subspan(place - piece_start_);
}

std::size_t Packages::Reader::cut_near(std::size_t place) {
  const std::size_t end = packages_.row_count();
  while (packages_.has_pairs_ && place > 0 && place < end && from(place - 1).front().mode == RecordMode::before)
    ++place;
  return std::min(place, end);
}

const Package& Packages::Reader::read(std::size_t number) {
  package_.rows.clear();
  if (!packages_.members_.empty()) {
    package_.places = packages_.members_[number];
    package_.groups.clear();
    for (const std::uint32_t place : package_.places) {
      package_.rows.push_back(packages_.rows_[place]);
      package_.groups.push_back(packages_.group_of_[place]);
    }
    return package_;
  }
  std::size_t place = package_.first = cut_near(number * packages_.size_);
  const auto take_until = [&](std::size_t end) {
    while (place < end) {
      const std::span<const Row> rest = from(place);
      const std::span<const Row> rows = rest.first(std::min(rest.size(), end - place));
      package_.rows.insert(package_.rows.end(), rows.begin(), rows.end());
      place += rows.size();
    }
  };
  const std::size_t planned_end =
      number * packages_.size_ + std::min(packages_.size_, packages_.row_count() - number * packages_.size_);
  take_until(planned_end);
  take_until(cut_near(planned_end));
  return package_;
}

}  // namespace bwchain
