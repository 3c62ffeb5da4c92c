#pragma once

#include <variant>

#include "compiler/check/abap/lowering.h"

/// The names that BW and SAP's dictionary give a routine, in terms of the script.
namespace bwchain::abap {

/// A line of the object's package: laid out as that is while its leaves allow, with RECORD and the tie at its end.
const DataType* record_type(Lowering& lowering, const Object& object);

/// A store as SELECT sees it.
struct StoredTable {
  const Table* table = nullptr;
  const DataType* type = nullptr;
  const DataType* stored = nullptr;  ///< The same, with its leaves held as the store has them.
  /// By leaf, the field that it shows, or else the text that it always has.
  std::vector<std::variant<const Field*, std::string_view>> columns;
  /// A P table has one row for a key, and so shows only the last interval of time-dependent master data.
  const Field* must_be_last_day = nullptr;

  Data row(Lowering& lowering, const Node& variable) const;
};

std::optional<StoredTable> stored_table(Lowering& lowering, const Term& name);

/// A built-in type, a data element, an InfoObject or a table; null if there is none. `id` names its leaves.
const DataType* dictionary_type(Lowering& lowering, const Term& name, const std::string& id);

using Components = std::vector<std::pair<std::string_view, Scalar>>;
const DataType* structure_of(Lowering& lowering, const Components& components, const std::string& id);
/// SIGN, OPTION, LOW and HIGH
const DataType* range_line(Lowering& lowering, Scalar scalar, const std::string& id);

}  // namespace bwchain::abap
