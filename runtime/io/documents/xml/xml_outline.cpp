#include "runtime/io/documents/xml/xml_outline.h"

#include <ranges>

#include "runtime/io/documents/named_cells.h"
#include "runtime/io/documents/xml/xml_text.h"

namespace bwchain {

bool is_data(const XmlAttribute& attribute) { return attribute.space != "http://www.w3.org/2001/XMLSchema-instance"; }

bool is_white_space(std::string_view text) { return text.find_first_not_of(" \t\r\n") == std::string_view::npos; }

XmlOutline::Kind& XmlOutline::meet(std::string_view name) {
  std::string scratch;
  name = without_hex_escapes(name, scratch);
  auto found = open_->children.find(name);
  if (found == open_->children.end()) {
    if (kinds_.size() > max_document_columns) {
      throw ProcessError("{} has more than {} kinds of element", file_, max_document_columns);
    }
    found = open_->children.emplace(name, &kinds_.emplace_back(std::string(name), open_)).first;
  }
  Kind& kind = *found->second;
  ++kind.count;
  kind.repeats |= std::exchange(kind.last_parent, open_->count) == open_->count;
  return kind;
}

void XmlOutline::start(std::string_view name, XmlAttributes attributes) {
  const bool is_root = open_->parent == nullptr;
  open_->has_elements = true;
  open_ = &meet(name);
  for (const XmlAttribute& attribute : attributes | std::views::filter(is_data)) {
    meet(attribute.name);
    has_data_ |= !is_root;
  }
}

void XmlOutline::end(std::string_view /*name*/, std::string_view text) {
  open_->has_text |= !is_white_space(text);
  has_data_ |= open_->has_text;
  open_ = open_->parent;
}

std::string XmlOutline::path_of(const Kind& kind) { return kind.parent ? path_of(*kind.parent) + '/' + kind.name : ""; }

void XmlOutline::add_columns(const Kind& kind, const std::string& prefix, std::vector<std::string>& columns) {
  // Each element would otherwise be listed once for every element around it.
  constexpr std::ptrdiff_t most_levels = 8;
  if (std::ranges::count(prefix, '/') == most_levels) return;
  for (const auto& [name, child] : kind.children) {
    if (child->repeats) continue;
    if (!child->has_elements) columns.push_back(prefix + name);
    add_columns(*child, prefix + name + '/', columns);
  }
}

std::string XmlOutline::choose_records(const Schema& schema) const {
  const HeaderMatcher matcher(schema);
  std::vector<std::string> from_outside;
  for (const Field& field : schema.fields()) {
    if (field.column.starts_with("../")) from_outside.push_back(field.column);
  }
  std::vector<Candidate> candidates;
  std::vector<std::pair<bool, std::size_t>> weights;
  bool has_data = has_data_;
  for (const Kind& kind : kinds_ | std::views::drop(1)) {
    if (kind.children.empty() && !kind.repeats) continue;
    Candidate& candidate = candidates.emplace_back(path_of(kind));
    const bool has_own_text = kind.has_text && !kind.has_elements;
    if (has_own_text) candidate.columns.push_back(kind.name);
    add_columns(kind, "", candidate.columns);
    has_data |= matcher.count_matches(candidate.columns) > 0;
    weights.emplace_back(kind.repeats, kind.count * candidate.columns.size());
    if (!kind.repeats) {
      const auto is_value = [](const auto& child) { return !child.second->has_elements && !child.second->repeats; };
      weights.back().second = kind.count * std::ranges::count_if(kind.children, is_value);
    }
    std::ranges::copy(from_outside, std::back_inserter(candidate.columns));
  }
  if (!has_data) return {};
  if (candidates.empty()) return path_of(kinds_[1]);
  if (schema.size() == 0) return candidates[std::ranges::max_element(weights) - weights.begin()].name;
  // Of those that have none of the fields, the likeliest makes the best message.
  std::swap(candidates.front(), candidates[std::ranges::max_element(weights) - weights.begin()]);
  return candidates[choose_table(candidates, schema, file_, "record")].name;
}

}  // namespace bwchain
