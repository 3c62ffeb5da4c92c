#pragma once

#include "compiler/check/scope.h"

/// `select * from csv("file")`: a file that has no DataSource.
namespace bwchain::check {

bool names_file(const ast::Expression& table);

/// A virtual provider that reads the file, with the fields that its content suggests.
const Table& file_table(const Scope& scope, const ast::Expression& call);

}  // namespace bwchain::check
