#pragma once

#include "compiler/program/objects.h"

/// A DTP's error stack holds source records as they were sent, with where each came from and why it is there.
namespace bwchain {

inline const Schema& stack_schema(const Dtp& dtp) { return dtp.tables.at(Table::Facet::errors).schema; }

/// `is_negated` says whether the row, if a reversal, has its key figures negated already.
char* stack_record(const Dtp& dtp, const Row& source_row, bool is_negated, std::string_view message, Arena& arena);

/// The source's row again, with the request and number that it had.
Row unstacked(const Dtp& dtp, const Row& stack_row, Arena& arena);

}  // namespace bwchain
