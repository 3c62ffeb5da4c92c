#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bwchain::explaining {

/// Boxes and arrows, in no particular notation. All text is plain.
struct Diagram {
  enum class Shape : std::uint8_t { source, store, master_data, computed, exit, start, step, junction };
  enum class Line : std::uint8_t { flow, lookup, failure };

  struct Box {
    Shape shape = Shape::step;
    std::vector<std::string> lines;
  };

  struct Arrow {
    std::size_t from = 0;
    std::size_t to = 0;
    Line line = Line::flow;
    std::string label;
  };

  /// A frame around the boxes from `begin` up to `end`.
  struct Frame {
    std::string title;
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  std::size_t add(Shape shape, std::vector<std::string> lines) {
    boxes.push_back({shape, std::move(lines)});
    return boxes.size() - 1;
  }

  std::vector<Box> boxes;
  std::vector<Arrow> arrows;
  std::vector<Frame> frames;
};

std::string as_mermaid(const Diagram& diagram);
std::string as_dot(const Diagram& diagram);

}  // namespace bwchain::explaining
