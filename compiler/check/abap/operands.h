#pragma once

#include "compiler/check/abap/lowering.h"

/// What names, field symbols and table expressions stand for.
namespace bwchain::abap {

/// Whether a variable or field symbol has that name.
bool is_known(Lowering& lowering, const std::string& name);

/// A name with its components, offset and length; a table with a header line is that line.
Data named_data(Lowering& lowering, const Term& name);
/// `whole` with the name's offset and length.
Data with_bounds(Lowering& lowering, Data whole, const Term& name);
Scalar system_scalar(Lowering& lowering, const Term& name);

Lines lines_of(Lowering& lowering, const Term& table);
/// The header line of the table, for a statement that names no work area.
Data header_line(Lowering& lowering, const Term& table);

/// The number of the line that a table expression means, which need not be there.
Node line_number_in(Lowering& lowering, const Term& expression);
Data line_in(Lowering& lowering, const Term& expression, const Node& number);
/// The key that `pair`s give.
std::vector<std::pair<std::uint32_t, Value>> written_key(Lowering& lowering, const Lines& lines,
                                                         std::span<const Term> pairs);

/// Something to write to. An inline declaration gets the type of `like`.
Data target_of(Lowering& lowering, const Term& target, const Data* like = nullptr);
Data target_of(Lowering& lowering, const Term& target, Scalar scalar);

}  // namespace bwchain::abap
