#include "compiler/check/library.h"

#include <string>

namespace bwchain {

std::span<const LibraryScript> library_scripts() {
  static constexpr LibraryScript scripts[] = {
#include "library_scripts.inc"
  };
  return scripts;
}

std::optional<std::string_view> library_part_declaring(std::string_view heading) {
  for (const LibraryScript& script : library_scripts()) {
    if (script.text.contains("\n" + std::string(heading))) return script.name;
  }
  return std::nullopt;
}

}  // namespace bwchain
