#pragma once

#include <span>
#include <string>

#include "compiler/program/ir.h"
#include "runtime/table/parallel.h"

namespace bwchain {

/// Appends bytes that compare as the row's fields do, and are equal only if the fields are.
void append_sort_key(std::string& key, const Schema& schema, std::span<const ir::SortField> order, const Row& row);

std::vector<ir::SortField> ascending(std::span<const std::uint32_t> fields);

/// Rows that compare equal keep their order.
void sort_rows(const Schema& schema, std::span<const ir::SortField> order, std::span<Row> rows, const Workers& workers);

void sort_numbers(std::span<std::uint64_t> numbers);

}  // namespace bwchain
