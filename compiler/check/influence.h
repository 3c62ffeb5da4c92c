#pragma once

#include <set>

#include "compiler/check/script.h"

/// Works out, without running anything, what each result of a flow depends on.
namespace bwchain::check {

struct Cause {
  enum class Kind : std::uint8_t { field, lookup, clock, package, environment, sign };

  Kind kind = Kind::field;
  std::string name;  ///< What `assume stable` would name: a source field, an object, "today", "package" or "sign".
  Span span;

  bool operator<(const Cause& other) const { return std::tie(kind, name) < std::tie(other.kind, other.name); }
  bool operator==(const Cause& other) const { return kind == other.kind && name == other.name; }
};

/// How a value grows with the source's key figures.
enum class Degree : std::uint8_t { zero, independent, proportional, other };

struct Influence {
  bool is_set = false;
  std::set<Cause> causes;
  Degree degree = Degree::independent;
  std::optional<std::uint32_t> copy_of;  ///< The source field that it always equals.

  /// Widens this to cover `other` too.
  void join(const Influence& other);
  bool operator==(const Influence&) const = default;
};

/// Makes `value` depend on `other` in no particular way.
void mix_in(Influence& value, const Influence& other);
/// Of a sum, difference, product or quotient.
Influence influence_of_arithmetic(ir::Op op, Influence left, const Influence& right);

struct TableInfluence {
  std::vector<Influence> fields;
  Influence presence;  ///< What decides which rows there are.
  /// Of a package: by number, the tables that its routines keep for a request.
  std::vector<TableInfluence> kept;
};

/// A package as it leaves its source: each field depends on itself.
TableInfluence source_influence(const Object& source);

/// What the fields of the table that a node reads stand for.
using TableReader = std::function<TableInfluence(const ir::Node&)>;

/// The table that a kernel leaves: its result if it makes rows, else its package.
/// With `read`, it tells where values come from, and not whether they can change: a lookup is followed to its fields,
/// `env()` is a cause, and the keys of a group are none for its other fields.
TableInfluence influence_after(const ir::Function& kernel, bool makes_rows, const TableInfluence& package,
                               const TableInfluence& source, const TableReader& read = {});

}  // namespace bwchain::check
