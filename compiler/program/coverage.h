#pragma once

#include <atomic>
#include <map>
#include <string>
#include <vector>

#include "compiler/program/program.h"

namespace bwchain {

/// The places in transformations, filters and functions, and which of them have been reached. Programs that read the
/// same file share its places.
class Coverage {
 public:
  /// Files go by their canonical paths.
  struct Position {
    std::filesystem::path file;
    std::uint32_t offset = 0;

    auto operator<=>(const Position&) const = default;
  };

  struct Place {
    std::string line;  ///< "sales.chain:12"
    bool is_rule = false;
    std::atomic<bool> is_reached = false;
    /// The place that it lies in, if any.
    const Place* outer = nullptr;
  };

  /// A transformation, a DTP's filter or a function.
  struct Unit {
    std::string name;
    std::string line;
    /// By where they are and what it means not to reach them: "`if n < 0` is never true".
    std::map<std::pair<std::uint32_t, std::string>, Place> places;
  };

  /// Puts a step that notes it at the start of each place. The program must be checked, and none of it compiled.
  /// Unlike other kernels, these hold addresses: those of the places.
  void add(Program& program);

  const std::map<Position, Unit>& units() const { return units_; }

 private:
  std::map<Position, Unit> units_;
};

}  // namespace bwchain
