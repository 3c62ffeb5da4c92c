#pragma once

#include "compiler/explain/lineage.h"

namespace bwchain::explaining {

/// Where the trails of a field end, which they do at a lookup too. They first lead back along `path`.
std::vector<std::string> roots_of(Lineage& lineage, Column column, std::span<const Transformation* const> path = {});

/// The trails in full as an indented tree, also those of what is looked up.
std::string tree_of(Lineage& lineage, Column column);

/// Why a trail ends here: `column "Net" of csv("items.csv")`.
std::string entry_of(Column column);

}  // namespace bwchain::explaining
