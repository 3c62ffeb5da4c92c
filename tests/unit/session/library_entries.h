#pragma once

#include <string>
#include <vector>

namespace bwchain {

/// A public declaration of the standard library, with the comment above it.
struct LibraryEntry {
  std::string part;
  bool is_function = false;
  std::string name;
  std::string signature;  ///< Of a table, its name and fields.
  std::string summary;
  std::string example;
  std::string answer;
};

std::vector<LibraryEntry> library_entries();

}  // namespace bwchain
