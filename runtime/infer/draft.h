#pragma once

#include <set>
#include <string>
#include <vector>

#include "compiler/program/schema.h"

/// Writing declarations. Text from a file never becomes more than a name, a text or a comment.
namespace bwchain::inference {

constexpr int most_decimal_digits = 31;

/// Makes names that a script can use, each only once.
class Names {
 public:
  explicit Names(std::set<std::string> taken = {}) : taken_(std::move(taken)) {}

  /// The letters and digits of `text`. Without a letter, they follow `noun`.
  std::string take(std::string_view text, std::string_view noun);

 private:
  std::set<std::string> taken_;
};

/// With the names taken that the engine adds to a table of that kind.
Names data_source_field_names();
Names store_field_names();

std::string quoted_text(std::string_view text);

struct DraftField {
  Field field;
  std::string comment;
  std::string_view measure;  ///< `currency` or `unit`, if the field is measured.
};

struct Draft {
  std::string_view kind;
  std::string name;
  std::vector<std::string> comments;
  std::vector<std::string> settings;
  std::vector<DraftField> fields;

  std::string text() const;
};

}  // namespace bwchain::inference
