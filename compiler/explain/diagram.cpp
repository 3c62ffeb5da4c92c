#include "compiler/explain/diagram.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "compiler/source/excerpt.h"

namespace bwchain::explaining {
namespace {

using Line = Diagram::Line;

struct Look {
  std::string_view name;
  std::string_view mermaid_start;
  std::string_view mermaid_end;
  std::string_view dot_shape;
  std::string_view fill;
};

/// By `Diagram::Shape`.
constexpr std::array looks{
    Look{"source", "[/", "/]", "note", "#fff3d6"},     Look{"store", "[(", ")]", "cylinder", "#dcebfa"},
    Look{"master", "[(", ")]", "cylinder", "#dff2df"}, Look{"computed", "(", ")", "component", "#f1f1f1"},
    Look{"exit", "[/", "/]", "note", "#f0e2f7"},       Look{"start", "([", "])", "oval", "#fff3d6"},
    Look{"step", "[", "]", "box", "#f1f1f1"},          Look{"junction", "((", "))", "circle", "#ffffff"}};

constexpr std::string_view failure_colour = "#c62828";

const Look& look_of(const Diagram::Box& box) { return looks[std::to_underlying(box.shape)]; }

/// Mermaid reads a label as HTML, Markdown and formulas, and a line with "direction TB" as an order. So whatever might
/// mean something becomes the number of its character.
std::string mermaid_text(std::string_view plain) {
  const std::string text = printable(plain);
  const auto is_letter = [&](std::size_t i) {
    return i < text.size() && (std::isalnum(static_cast<unsigned char>(text[i])) || (text[i] & 0x80) != 0);
  };
  std::string safe;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view before(text.data(), i);
    const bool joins_words = std::string_view("_.-/").contains(text[i]) && is_letter(i - 1) && is_letter(i + 1);
    const bool is_harmless = is_letter(i) || (joins_words && !before.ends_with("www")) || text[i] == ',' ||
                             (text[i] == ' ' && i > 0 && !before.ends_with("direction"));
    safe += is_harmless ? std::string(1, text[i]) : fmt::format("#{};", static_cast<int>(text[i]));
  }
  return safe;
}

std::string dot_text(std::string_view plain) {
  std::string safe;
  for (const char character : printable(plain)) {
    if (character == '"' || character == '\\') safe += '\\';
    safe += character;
    if (character == '&') safe += "amp;";
  }
  return safe;
}

std::string label_of(const Diagram::Box& box, std::string (*escape)(std::string_view), std::string_view line_break) {
  std::vector<std::string> lines;
  lines.reserve(box.lines.size());
  for (const std::string& line : box.lines) lines.push_back(escape(line));
  return fmt::format("\"{}\"", fmt::join(lines, line_break));
}

/// The boxes, each written by `box_line`, within the frames that `frame_start` opens and `frame_end` closes.
template <typename BoxLine, typename FrameStart>
std::string boxes_of(const Diagram& diagram, const BoxLine& box_line, const FrameStart& frame_start,
                     std::string_view frame_end) {
  std::string text;
  auto frame = diagram.frames.begin();
  for (std::size_t i = 0; i < diagram.boxes.size(); ++i) {
    const bool is_framed = frame != diagram.frames.end() && i >= frame->begin;
    if (is_framed && i == frame->begin) text += frame_start(*frame);
    text += fmt::format("{}n{}{}\n", is_framed ? "    " : "  ", i, box_line(diagram.boxes[i]));
    if (is_framed && i + 1 == frame->end) {
      text += frame_end;
      ++frame;
    }
  }
  return text;
}

}  // namespace

std::string as_mermaid(const Diagram& diagram) {
  const auto box_line = [](const Diagram::Box& box) {
    const Look& look = look_of(box);
    return fmt::format("{}{}{}:::{}", look.mermaid_start, label_of(box, mermaid_text, "<br>"), look.mermaid_end,
                       look.name);
  };
  const auto frame_start = [](const Diagram::Frame& frame) {
    return fmt::format("  subgraph f{} [\"{}\"]\n    direction LR\n", frame.begin, mermaid_text(frame.title));
  };
  std::string text = "flowchart LR\n" + boxes_of(diagram, box_line, frame_start, "  end\n");
  std::vector<std::size_t> failures;
  for (std::size_t i = 0; i < diagram.arrows.size(); ++i) {
    const Diagram::Arrow& arrow = diagram.arrows[i];
    const std::string label = arrow.label.empty() ? "" : fmt::format("|\"{}\"|", mermaid_text(arrow.label));
    text += fmt::format("  n{} {}{} n{}\n", arrow.from, arrow.line == Line::lookup ? "-.->" : "-->", label, arrow.to);
    if (arrow.line == Line::failure) failures.push_back(i);
  }
  if (!failures.empty()) text += fmt::format("  linkStyle {} stroke:{}\n", fmt::join(failures, ","), failure_colour);
  for (const Look& look : looks) {
    if (std::ranges::any_of(diagram.boxes, [&](const Diagram::Box& box) { return &look_of(box) == &look; }))
      text += fmt::format("  classDef {} fill:{},stroke:#555,color:#000\n", look.name, look.fill);
  }
  return text;
}

std::string as_dot(const Diagram& diagram) {
  const auto box_line = [](const Diagram::Box& box) {
    return fmt::format(R"( [label={}, shape={}, fillcolor="{}"])", label_of(box, dot_text, "\\n"),
                       look_of(box).dot_shape, look_of(box).fill);
  };
  const auto frame_start = [](const Diagram::Frame& frame) {
    return fmt::format("  subgraph cluster_{} {{\n    label=\"{}\"\n", frame.begin, dot_text(frame.title));
  };
  std::string text =
      "digraph {\n"
      "  graph [rankdir=LR, fontname=Helvetica, color=gray, labeljust=l]\n"
      "  node [fontname=Helvetica, fontsize=11, style=filled]\n"
      "  edge [fontname=Helvetica, fontsize=10]\n" +
      boxes_of(diagram, box_line, frame_start, "  }\n");
  for (const Diagram::Arrow& arrow : diagram.arrows) {
    std::vector<std::string> traits;
    if (!arrow.label.empty()) traits.push_back(fmt::format("label=\"{}\"", dot_text(arrow.label)));
    if (arrow.line == Line::lookup) traits.emplace_back("style=dashed, arrowhead=empty");
    if (arrow.line == Line::failure) traits.push_back(fmt::format("color=\"{}\"", failure_colour));
    text += fmt::format("  n{} -> n{}", arrow.from, arrow.to);
    text += traits.empty() ? "\n" : fmt::format(" [{}]\n", fmt::join(traits, ", "));
  }
  return text + "}\n";
}

}  // namespace bwchain::explaining
