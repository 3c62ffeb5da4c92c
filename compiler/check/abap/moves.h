#pragma once

#include "compiler/check/abap/lowering.h"

/// Assignments between fields, structures and tables.
namespace bwchain::abap {

/// Data of the routine's own, which is initial at its start. A name makes it something that a field symbol can point
/// to.
Data new_data(Lowering& lowering, const DataType* type, const std::string& name = "");
/// Read-only.
Data data_of(Lowering& lowering, Value value);
/// A copy that later statements do not change.
Data snapshot(Lowering& lowering, const Data& data);

/// A structure of characters counts as a c field.
Value value_of(Lowering& lowering, const Data& data);
void store(Lowering& lowering, const Data& to, Value value);

/// What each leaf of `to` would hold after `to = from`.
std::vector<Node> leaves_after_move(Lowering& lowering, const Data& from, const DataType& to,
                                    std::span<const Leaf> leaves);
/// The same for one leaf and its value, of any type.
Node leaf_after_move(Lowering& lowering, const Leaf& leaf, Value value);

void move(Lowering& lowering, const Data& to, const Data& from);
/// `renamed` has a source's name by that of a component, and an empty one for those to leave alone.
void move_corresponding(Lowering& lowering, const Data& to, const Data& from,
                        const std::map<std::string, std::string>& renamed = {});
void clear(Lowering& lowering, const Data& data);
Node is_initial(Lowering& lowering, const Data& data);

void write(Lowering& lowering, const Data& to, Writes writes);

}  // namespace bwchain::abap
