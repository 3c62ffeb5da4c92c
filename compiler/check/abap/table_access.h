#pragma once

#include "compiler/check/abap/lines.h"

/// The additions that several statements on internal tables share.
namespace bwchain::abap {

/// Does what INTO or ASSIGNING asks for a line, or else fills the header line if `table` has one.
void deliver_line(Lowering& lowering, const Terms& terms, const Term& table, const Data& line);

/// Only the components after TRANSPORTING, if there are any.
void transport(Lowering& lowering, const Terms& terms, const Data& to, const Data& from);

/// The value after INDEX, FROM or TO.
Node line_number(Lowering& lowering, const Term& term);

/// The innermost LOOP over the table, or null.
const Lowering::Loop* loop_over(Lowering& lowering, const Lines& lines);

void require_index_table(Lowering& lowering, const Lines& lines);
/// A sorted or hashed table is searched by its key, with no BINARY SEARCH.
ir::Search search_kind(Lowering& lowering, const Lines& lines, const Key& key, bool is_binary);

}  // namespace bwchain::abap
