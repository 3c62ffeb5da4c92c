#pragma once

#include "compiler/check/abap/lowering.h"

/// The steps that the statements on internal tables are made of. Open loops and field symbols follow their lines.
namespace bwchain::abap {

/// While global data is declared, it is one that lives for the request.
Lines new_lines(Lowering& lowering, const DataType* type, const std::string& name);
Data table_data(Lines lines, Span span);

Node line_count(const Lines& lines, Span span = {});
/// The number of the line that has just been appended.
Node last_line(const Lines& lines);
Node has_line(const Lines& lines, Node number);
/// It must be there.
Data line_at(Lowering& lowering, const Lines& lines, Node number);

/// For a body that leaves the table's lines where they are.
void for_each_line(Lowering& lowering, const Lines& lines, const std::function<void(const Data& line)>& body);

/// These take any data that can be assigned to a line.
void append_line(Lowering& lowering, const Lines& lines, const Data& line);
void insert_line(Lowering& lowering, const Lines& lines, const Node& number, const Data& line);
/// Where the table's kind puts it. Gives its number, or 0 if the key is unique and taken.
Node insert_by_key(Lowering& lowering, const Lines& lines, const Data& line);

void remove_line(Lowering& lowering, const Lines& lines, Node number);
void remove_lines_where(Lowering& lowering, const Lines& lines, const std::function<Node(const Data& line)>& condition);
void remove_all_lines(Lowering& lowering, const Lines& lines);

/// `op` is `sort` or `dedupe`.
void reorder(Lowering& lowering, const Lines& lines, Op op, std::vector<ir::SortField> order);
/// After lines have been appended to a sorted or hashed table.
void restore_order(Lowering& lowering, const Lines& lines);

/// Leaves of the line, each with a value of any type.
using Key = std::vector<std::pair<std::uint32_t, Value>>;
/// The table's own, from data of the type of its lines.
Key key_of(Lowering& lowering, const Lines& lines, const Data& line);
Node search(Lowering& lowering, const Lines& lines, Key key, ir::Search kind = ir::Search::linear,
            Node from = integer(1));

/// `a-b`, or `table_line`.
Data component_of(Lowering& lowering, const Data& whole, std::string_view path, Span span);
/// The places of that component's leaves.
std::vector<std::uint32_t> leaves_named(Lowering& lowering, const DataType& line, const Term& name);

}  // namespace bwchain::abap
