#include "compiler/check/library.h"

#include <array>
#include <string>

namespace bwchain {

std::span<const LibraryScript> library_scripts() {
  static constexpr auto scripts = [] {
    auto files = std::to_array<LibraryScript>({
#include "library_scripts.inc"
    });
    for (LibraryScript& file : files) file.name.remove_suffix(std::string_view(".chain").size());
    return files;
  }();
  return scripts;
}

std::optional<std::string_view> library_part_declaring(std::string_view heading) {
  for (const LibraryScript& script : library_scripts()) {
    if (script.text.contains("\n" + std::string(heading))) return script.name;
  }
  return std::nullopt;
}

}  // namespace bwchain
