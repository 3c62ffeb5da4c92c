#pragma once

#include <map>

#include "compiler/check/typed.h"
#include "runtime/table/parallel.h"

namespace bwchain {

/// Infers a DataSource for each file that is selected from, and keeps it for as long as the file stays as it is.
class FileDeclarations {
 public:
  /// Of a glob, the first file counts.
  Outcome<std::string> declare(const Endpoint& source, const Workers& workers);

 private:
  std::map<std::string, std::string> known_;
};

}  // namespace bwchain
