#include "runtime/io/documents/xml/xml_records.h"

#include <ranges>

#include "runtime/io/documents/xml/xml_outline.h"
#include "runtime/io/documents/xml/xml_text.h"

namespace bwchain {

XmlRecords::XmlRecords(std::string_view record, const Schema& schema, const std::string& file, TakeRow take)
    : schema_(schema), file_(file), take_(std::move(take)), cells_(schema, file) {
  takes_any_path_ = skip_prefix(record, "*/");
  is_from_root_ = skip_prefix(record, "/");
  for (const auto part : std::views::split(record, '/')) {
    const std::string_view name(part);
    wanted_path_.append("/").append(name.substr(name.find(':') + 1));
  }
  for (const Field& field : schema.fields()) {
    Outer outer{field.column};
    std::string_view rest = field.column;
    while (skip_prefix(rest, "../")) ++outer.levels_up;
    outer.levels_down = std::ranges::count(rest, '/') + 1;
    if (outer.levels_up > 0 && !std::ranges::contains(outers_, field.column, &Outer::column)) outers_.push_back(outer);
  }
}

void XmlRecords::enter(std::string_view name) {
  levels_.emplace_back(path_.size(), count_);
  path_ += '/';
  path_ += without_hex_escapes(name, scratch_);
}

void XmlRecords::leave() {
  if (!is_in_record_) {
    for (Outer& outer : outers_) outer.values.erase(levels_.size());
  }
  path_.resize(levels_.back().start);
  levels_.pop_back();
}

bool XmlRecords::is_record() const { return is_from_root_ ? path_ == wanted_path_ : path_.ends_with(wanted_path_); }

void XmlRecords::start(std::string_view name, XmlAttributes attributes) {
  enter(name);
  if (!is_in_record_ && is_record()) start_record();
  for (const XmlAttribute& attribute : attributes | std::views::filter(is_data)) {
    enter(attribute.name);
    take_value(attribute.value);
    leave();
  }
  is_leaf_ = true;
}

void XmlRecords::start_record() {
  if (count_ > 0 && path_ != record_path_ && !takes_any_path_) {
    throw ProcessError(
        R"({} has records both at {} and at {}; give `record:` more of one path, or take all with "*{}")", file_,
        shown_cell(record_path_, 200), shown_cell(path_, 200), wanted_path_);
  }
  record_path_ = path_;
  record_depth_ = levels_.size();
  is_in_record_ = true;
  cells_.start_record(++count_);
  for (const Outer& outer : outers_) {
    const auto [first, last] = outer.values.equal_range(record_depth_ - outer.levels_up);
    for (const auto& [depth, value] : std::ranges::subrange(first, last)) set(outer.column, value);
  }
}

void XmlRecords::end(std::string_view /*name*/, std::string_view text) {
  const bool is_leaf = std::exchange(is_leaf_, false);
  if (is_in_record_ && levels_.size() == record_depth_) {
    if (is_leaf && !is_white_space(text)) set(std::string_view(path_).substr(levels_.back().start + 1), text);
    is_in_record_ = false;
    has_enough = !take_(cells_.row(), count_);
  } else if (is_leaf) {
    take_value(text);
  } else if (is_in_record_) {
    NamedCells::Name& column = cells_.find(std::string_view(path_).substr(record_path_.size() + 1));
    column.is_nested = true;
    if (!column.fields.empty()) {
      cells_.set(column, CellKind::fault,
                 fmt::format("it holds other elements; name one, as in `column \"{}/name\"`", column.text));
    }
  }
  leave();
}

void XmlRecords::take_value(std::string_view text) {
  if (!is_in_record_) return take_outer_value(text);
  set(std::string_view(path_).substr(record_path_.size() + 1), text);
}

void XmlRecords::set(std::string_view column, std::string_view text) {
  NamedCells::Name& name = cells_.find(column);
  name.is_nested |= std::exchange(name.last_seen, count_) == count_;
  const auto holds_text = [&](std::uint32_t field) { return schema_[field].type.is_text(); };
  if (text.contains('\n') && std::ranges::none_of(name.fields, holds_text)) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  }
  cells_.set(name, CellKind::text, text);
}

void XmlRecords::take_outer_value(std::string_view text) {
  const auto same_letter = [](char a, char b) { return a == b || (a >= 'A' && (a | 0x20) == (b | 0x20)); };
  for (Outer& outer : outers_) {
    if (levels_.size() <= outer.levels_down) continue;
    const std::size_t depth = levels_.size() - outer.levels_down;
    const std::string_view below = std::string_view(path_).substr(levels_[depth].start + 1);
    if (!std::ranges::equal(below, std::string_view(outer.column).substr(3 * outer.levels_up), same_letter)) continue;
    if (count_ > levels_[depth - 1].count_before && depth + outer.levels_up == record_depth_) {
      throw ProcessError("{}, record {}: {} comes after the record; a value from outside must come before it", file_,
                         count_, shown_cell(outer.column));
    }
    // Two are enough to make a fault.
    if (outer.values.count(depth) < 2) outer.values.emplace(depth, text);
  }
}

}  // namespace bwchain
