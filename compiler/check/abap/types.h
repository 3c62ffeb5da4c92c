#pragma once

#include <optional>
#include <span>

#include "compiler/program/schema.h"

/// ABAP's data types. A structure is the flat list of its elementary fields, which are called leaves.
namespace bwchain::abap {

/// The numeric ones rise as calculation types do.
enum class Letter : std::uint8_t { c, n, d, t, string, i, int8, p, f, decfloat };

struct Scalar {
  Letter letter = Letter::c;
  int length = 0;  ///< In characters, or for a p in bytes.
  int decimals = 0;

  bool operator==(const Scalar&) const = default;
  bool is_numeric() const { return letter >= Letter::i; }
  bool has_fixed_length() const { return letter < Letter::string; }
  /// The type that can hold anything that such a field can.
  Type plain() const;
};

constexpr Scalar integer_scalar{Letter::i};
constexpr Scalar string_scalar{Letter::string};
constexpr Scalar date_scalar{Letter::d, 8};
constexpr Scalar time_scalar{Letter::t, 6};
constexpr Scalar float_scalar{Letter::f};
constexpr Scalar flag_scalar{Letter::c, 1};

/// As BW's dictionary would have a field of that type.
Scalar scalar_of(Type type);
std::string format_as(Scalar scalar);

struct Leaf {
  std::string name;
  Scalar scalar;
  /// How it is kept. A date is kept as one, and not as eight characters, for as long as the routine allows.
  Type held;
  std::string id;  ///< The same in every pass over a routine.
  Place place = Place::data;
  bool hidden = false;
};

struct DataType {
  enum class Shape : std::uint8_t { elementary, structure, table, exception };
  enum class Order : std::uint8_t { standard, sorted, hashed };

  struct Component {
    std::string name;
    const DataType* type = nullptr;
    std::size_t first_leaf = 0;
    bool is_of_bw = false;  ///< It also answers to its name with /BIC/ or without a leading 0.
  };

  Shape shape = Shape::elementary;
  std::vector<Leaf> leaves;
  std::vector<Component> components;

  const DataType* line = nullptr;
  Order order = Order::standard;
  std::vector<std::uint32_t> key;
  bool is_unique = false;

  bool is_table() const { return shape == Shape::table; }
  const Component* component(std::string_view name) const;
  std::vector<std::string> component_names() const;
  void add(Component component, std::span<const Leaf> own_leaves);

  /// The leaf of a package's line that says which record it was made from.
  std::optional<std::size_t> tie() const;
  /// All that are not numbers, or the whole of an elementary line.
  std::vector<std::uint32_t> default_key() const;
};

/// Without /BIC/, /BI0/ or a leading 0.
std::string_view bare_name(std::string_view name);

}  // namespace bwchain::abap
