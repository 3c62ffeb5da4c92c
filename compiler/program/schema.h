#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/program/type.h"
#include "compiler/source/source_file.h"

namespace bwchain {

struct Object;

enum class Aggregation : std::uint8_t { overwrite, sum, min, max };

/// Where a field's value is. The last three are not in the record but in the `Row` that points to it.
enum class Place : std::uint8_t { key, data, row_mode, row_request, row_number };

struct Field {
  std::string name;
  Type type;
  Place place = Place::data;
  Span span;

  Aggregation aggregation = Aggregation::overwrite;
  bool keeps_sign = false;
  bool time_dependent = false;
  bool hidden = false;       ///< Bookkeeping of the engine, which no script can name.
  bool optional = false;     ///< A file may lack its column.
  std::string column;        ///< Its header in a file, where that is not its name.
  std::string_view letters;  ///< If any are given, a cell for it is one of these or blank.
  std::string measured_in;   ///< The field that holds its currency or unit.
  const Object* characteristic = nullptr;
  const Object* references = nullptr;

  /// Within its part: of the value, or for text of its end. Set by `Schema`, as are the next two.
  std::uint32_t offset = 0;
  std::uint32_t width = 0;
  /// Where the first text of a part starts. It is zero for the others, which start at the end stored before theirs.
  std::uint32_t text_start = 0;

  bool is_key() const { return place == Place::key; }
  bool is_stored() const { return place == Place::key || place == Place::data; }
  bool is_combined() const { return aggregation != Aggregation::overwrite; }
  bool is_key_figure() const { return type.is_number() && place == Place::data && !keeps_sign && !hidden; }
  bool is_negated_in_reversals() const {
    return is_key_figure() && aggregation != Aggregation::min && aggregation != Aggregation::max;
  }
};

/// A DataSource with `errors = keep` has this hidden text, with a line for each fault of a record. The line for a cell
/// starts with its field's name and a colon.
constexpr std::string_view fault_field_name = "$fault";

/// The fields of a table, and how its records are laid out; see record.h.
class Schema {
 public:
  struct Part {
    std::uint32_t fixed_size = 0;
    std::vector<std::uint32_t> numbers;  ///< Indices of the fields that are not text.
    std::vector<std::uint32_t> texts;
  };

  Schema() = default;
  explicit Schema(std::vector<Field> fields);

  const std::vector<Field>& fields() const { return fields_; }
  const Field& operator[](std::size_t index) const { return fields_[index]; }
  std::size_t size() const { return fields_.size(); }
  std::uint32_t index_of(const Field& field) const { return static_cast<std::uint32_t>(&field - fields_.data()); }

  /// These two leave hidden fields out.
  const Field* find(std::string_view name) const;
  std::vector<std::string> names() const;

  const Field* fault_field() const;

  /// Indices of the key fields, in order.
  const std::vector<std::uint32_t>& keys() const { return keys_; }

  const Part& key_part() const { return key_part_; }
  const Part& data_part() const { return data_part_; }

 private:
  Part lay_out(Place place);

  std::vector<Field> fields_;
  std::vector<std::uint32_t> keys_;
  Part key_part_;
  Part data_part_;
};

}  // namespace bwchain
