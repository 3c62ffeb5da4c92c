#include "runtime/io/documents/named_cells.h"

#include <ranges>
#include <set>

namespace bwchain {

void NamedCells::start_record(std::uint64_t place) {
  row_.clear();
  last_ = &start_;
  place_ = place;
  has_records_ = true;
}

NamedCells::Name& NamedCells::find(std::string_view name) {
  if (!last_->follower || last_->follower->text != name) [[unlikely]] {
    auto found = names_.find(name);
    if (found == names_.end()) {
      if (names_.size() == max_document_columns) {
        throw ProcessError("{} has more than {} columns", file_, max_document_columns);
      }
      found = names_.emplace(name, Name{}).first;
      found->second = {found->first, matcher_.fields_of(name), place_, names_.size()};
    }
    last_->follower = &found->second;
  }
  last_ = last_->follower;
  return *last_;
}

void NamedCells::set(const Name& name, CellKind kind, std::string_view text) {
  for (const std::uint32_t field : name.fields) {
    if (row_.kind(field) == CellKind::absent) {
      row_.set(field, kind, text);
    } else {
      row_.set(field, CellKind::fault, fmt::format("the record has {} more than once", shown_cell(name.text)));
    }
  }
}

void NamedCells::merge(const NamedCells& other) {
  has_records_ |= other.has_records_;
  for (const auto& [text, theirs] : other.names_) {
    Name& ours = find(text);
    if (ours.first_seen == 0 || theirs.first_seen < ours.first_seen) {
      ours.first_seen = theirs.first_seen;
      ours.rank = theirs.rank;
    }
    ours.is_nested |= theirs.is_nested;
  }
}

std::vector<const NamedCells::Name*> NamedCells::in_order() const {
  std::vector<const Name*> names;
  names.reserve(names_.size());
  for (const auto& [text, name] : names_) names.push_back(&name);
  std::ranges::sort(names, {}, [](const Name* name) { return std::pair(name->first_seen, name->rank); });
  return names;
}

std::vector<Column> NamedCells::columns() const {
  std::vector<Column> columns;
  std::set<std::string> listed;
  const std::set<std::string_view> paths = names_ | std::views::keys | std::ranges::to<std::set<std::string_view>>();
  const auto has_parts = [&](std::string_view path) {
    return std::ranges::any_of(std::array{'.', '/'}, [&](char step) {
      const std::string prefix = std::string(path) + step;
      const auto next = paths.lower_bound(prefix);
      return next != paths.end() && next->starts_with(prefix);
    });
  };
  for (const Name* name : in_order()) {
    const std::string folded = folded_header(name->text);
    if ((name->is_nested && has_parts(name->text)) || !listed.insert(folded).second) continue;
    columns.emplace_back(std::string(name->text), std::nullopt, !name->is_nested && !folded.empty());
  }
  return columns;
}

void NamedCells::require_columns() const {
  if (!has_records_) return;
  // Records may differ in how they spell a name, which is not to have it twice.
  std::vector<std::string> header;
  std::set<std::string> listed;
  for (const Name* name : in_order()) {
    if (listed.insert(folded_header(name->text)).second) header.emplace_back(name->text);
  }
  if (const Outcome<ColumnMap> columns = matcher_.match(header, "the file"); !columns) {
    throw ProcessError("{}: {}", file_, columns.error());
  }
}

}  // namespace bwchain
