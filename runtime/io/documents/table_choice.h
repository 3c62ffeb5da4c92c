#pragma once

#include <span>

#include "runtime/io/column_map.h"
#include "runtime/io/file.h"

namespace bwchain {

/// A sheet, list or element of a file that may hold its records.
struct Candidate {
  std::string name;
  std::vector<std::string> columns;
};

/// The index of the one that has all the fields, or else of the nearest. There is at least one. If several have all
/// the fields, it throws and asks for `option`.
std::size_t choose_table(std::span<const Candidate> candidates, const Schema& schema, std::string_view file,
                         std::string_view option);

/// Throws if the first bytes show another format than `expected`, the name of an endpoint, and says which.
void refuse_other_format(const File& file, std::string_view expected);

}  // namespace bwchain
