#include "compiler/program/schema.h"

#include <algorithm>
#include <limits>

namespace bwchain {

Schema::Schema(std::vector<Field> fields) : fields_(std::move(fields)) {
  key_part_ = lay_out(Place::key);
  data_part_ = lay_out(Place::data);
  for (const Field& field : fields_) {
    if (field.is_key()) keys_.push_back(index_of(field));
  }
}

Schema::Part Schema::lay_out(Place place) {
  Part part;
  std::size_t longest_part = 0;
  bool has_string = false;
  for (Field& field : fields_) {
    if (field.place != place) continue;
    if (field.type.is_text()) {
      part.texts.push_back(index_of(field));
      longest_part += sizeof(std::uint16_t) + longest_character * field.type.length;
      has_string |= field.type.kind == Kind::string;
    } else {
      part.numbers.push_back(index_of(field));
      field.offset = part.fixed_size;
      field.width = field.type.width();
      part.fixed_size += field.width;
    }
  }
  const bool fits_16_bits = !has_string && part.fixed_size + longest_part <= std::numeric_limits<std::uint16_t>::max();
  for (const std::uint32_t index : part.texts) {
    Field& field = fields_[index];
    field.offset = part.fixed_size;
    field.width = place == Place::key || fits_16_bits ? 2 : 4;
    field.text_start = 0;
    part.fixed_size += field.width;
  }
  if (!part.texts.empty()) fields_[part.texts.front()].text_start = part.fixed_size;
  return part;
}

const Field* Schema::find(std::string_view name) const {
  const auto found = std::ranges::find_if(fields_, [&](const Field& f) { return f.name == name && !f.hidden; });
  return found == fields_.end() ? nullptr : &*found;
}

const Field* Schema::fault_field() const {
  const auto found = std::ranges::find(fields_, fault_field_name, &Field::name);
  return found == fields_.end() ? nullptr : &*found;
}

std::vector<std::string> Schema::names() const {
  std::vector<std::string> names;
  for (const Field& field : fields_) {
    if (!field.hidden) names.push_back(field.name);
  }
  return names;
}

}  // namespace bwchain
