#include "cli/lsp/features.h"

#include <nlohmann/json.hpp>

#include <set>

#include "compiler/assist/assist.h"
#include "compiler/assist/catalog.h"
#include "compiler/assist/format.h"
#include "compiler/check/mistakes.h"

namespace bwchain::cli::lsp {
namespace {

constexpr std::size_t most_diagnostics = 500;

/// The protocol's CompletionItemKind and SymbolKind, from those that every client knows.
struct Icons {
  int completion;
  int symbol;
};

Icons icons_of(Symbol::Kind kind) {
  using enum Symbol::Kind;
  switch (kind) {
    case keyword:
    case verb: return {14, 13};
    case type: return {8, 11};
    case function: return {3, 12};
    case option: return {10, 7};
    case word: return {12, 15};
    case object:
    case table: return {7, 5};
    case field: return {5, 8};
    case constant: return {12, 14};
    case variable: return {6, 13};
    case chain: return {2, 6};
    case transformation: return {4, 9};
    case test: return {3, 12};
    case module: return {9, 2};
  }
  std::unreachable();
}

Json markup(const Symbol& symbol, bool as_markdown) {
  const std::string form = as_markdown ? fmt::format("```bwchain\n{}\n```", symbol.form) : symbol.form;
  return {{"kind", as_markdown ? "markdown" : "plaintext"},
          {"value", symbol.meaning.empty() ? form : form + "\n\n" + symbol.meaning}};
}

std::string first_line(std::string_view text) { return std::string(text.substr(0, text.find_first_of("\r\n"))); }

/// Where a mistake in another file is noted: where the script names it, or else at the first `import`, which may lead
/// to it.
Span import_of(const SourceFile& root, const SourceFile& imported) {
  const assist::Outline outline(root);
  const std::string name = std::filesystem::path(imported.name()).filename();
  if (const std::size_t at = root.text().find(name + "\")"); at != std::string_view::npos)
    return {&root, static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(at + name.size())};
  std::optional<Span> found;
  for (const assist::Entry& entry : outline.entries()) {
    const bool is_file = entry[0].is(TokenKind::IMPORT) && entry[1].is(TokenKind::TEXT, TokenKind::RAW_TEXT);
    if (is_file && (!found || entry.span.text().contains(name))) found = entry.span;
  }
  return found.value_or(Span{&root, root.start(), root.start()});
}

/// Each has a place in a file of the user's.
std::vector<Diagnostic> placed_diagnostics(const Analysis& analysis) {
  std::vector<Diagnostic> placed;
  const SourceFile& root = analysis.program.files.front();
  std::set<const SourceFile*> noted{&root};
  for (const Diagnostic& found : analysis.diagnostics.all()) {
    // One `--set` serves all the scripts that are open.
    if (found.id == mistakes::unknown_parameter.id) continue;
    if (placed.size() >= most_diagnostics) break;
    Span& span = placed.emplace_back(found).span;
    if (!span.file || assist::is_in_library(*span.file)) {
      span = {&root, root.start(), root.start()};
    } else if (!found.is_warning && noted.insert(span.file).second) {
      const char* const kind = found.id.starts_with("abap-") ? "an ABAP routine" : "an imported script";
      Diagnostic echo{
          .id = found.id, .span = import_of(root, *span.file), .message = fmt::format("{} has mistakes", kind)};
      placed.push_back(echo.note(found.message, found.span));
    }
  }
  return placed;
}

}  // namespace

const Lines& Features::lines_of(const SourceFile& file) {
  if (const auto known = lines_.find(&file); known != lines_.end()) return known->second;
  // An editor drops the byte order mark of a file that it opens.
  return lines_.try_emplace(&file, file.text(), workspace_.document_of(file) ? 0 : file.start()).first->second;
}

Json Features::range(Span span) {
  const auto at = [&](std::size_t offset) {
    const Position position = lines_of(*span.file).position(offset);
    return Json{{"line", position.line}, {"character", position.character}};
  };
  return {{"start", at(span.begin)}, {"end", at(span.end)}};
}

Json Features::location(Span span) { return {{"uri", workspace_.uri_for(*span.file)}, {"range", range(span)}}; }

Json Features::diagnostic(const Diagnostic& found) {
  std::string message = found.message;
  Json result{
      {"range", range(found.span)}, {"severity", found.is_warning ? 2 : 1}, {"code", found.id}, {"source", "bwchain"}};
  for (const auto& [span, text] : found.notes) {
    if (span.file && abilities_.related_information) {
      result["relatedInformation"].push_back({{"location", location(span)}, {"message", text}});
    } else {
      message += span.file ? fmt::format("\nnote: {}: {}", span.place(), text) : "\nnote: " + text;
    }
  }
  for (const std::string& cure : found.cures) message += "\nhelp: " + cure;
  result["message"] = message;
  return result;
}

std::map<std::string, Json> Features::diagnostics() {
  std::map<std::string, Json> by_uri;
  std::set<std::tuple<std::string, std::uint32_t, std::string>> seen;
  for (auto& [own_uri, document] : workspace_.documents()) {
    by_uri.try_emplace(own_uri, Json::array());
    if (&workspace_.root_of(document) != &document) continue;
    for (const Diagnostic& found : placed_diagnostics(workspace_.checked(document))) {
      const std::string uri = workspace_.uri_for(*found.span.file);
      if (seen.emplace(uri, found.span.begin, found.message).second) by_uri[uri].push_back(diagnostic(found));
    }
  }
  return by_uri;
}

Json Features::completion(Document& document, Position position) {
  const SourceFile& file = *document.file;
  const std::size_t offset = lines_of(file).offset(position);
  const Completion found = complete(workspace_.program_of(document), file.text(), offset, file.name());
  const Json typed = range({&file, static_cast<std::uint32_t>(found.start), static_cast<std::uint32_t>(offset)});
  Json items = Json::array();
  for (const Symbol& symbol : found.candidates) {
    const bool hides_backtick = symbol.name.starts_with('`') && !file.text().substr(found.start).starts_with('`');
    items.push_back({{"label", symbol.name},
                     {"kind", icons_of(symbol.kind).completion},
                     {"detail", first_line(symbol.form)},
                     {"documentation", markup(symbol, abilities_.markdown_in_completion)},
                     {"sortText", fmt::format("{:06}", items.size())},
                     {"filterText", symbol.name.substr(hides_backtick ? 1 : 0)},
                     {"textEdit", {{"range", typed}, {"newText", symbol.name}}}});
  }
  return {{"isIncomplete", found.start != offset}, {"items", std::move(items)}};
}

Json Features::hover(Document& document, Position position) {
  const auto mention =
      mention_at(workspace_.program_of(document), *document.file, lines_of(*document.file).offset(position));
  if (!mention) return nullptr;
  return {{"contents", markup(mention->symbol, abilities_.markdown_in_hover)}, {"range", range(mention->word)}};
}

Json Features::definition(Document& document, Position position) {
  const auto mention =
      mention_at(workspace_.program_of(document), *document.file, lines_of(*document.file).offset(position));
  return mention && mention->symbol.span.file ? location(mention->symbol.span) : Json();
}

void Features::add_symbol(const assist::Heading& heading, Json& list) {
  const Symbol& symbol = heading.symbol;
  const bool is_blank = symbol.name.find_first_not_of(" \t\r") == std::string::npos;
  Json entry{{"name", is_blank ? symbol.form : symbol.name}, {"kind", icons_of(symbol.kind).symbol}};
  if (abilities_.nested_symbols) {
    entry["detail"] = first_line(symbol.form.substr(0, symbol.form.find(" {")));
    entry["range"] = range(heading.whole);
    entry["selectionRange"] = range(symbol.span);
  } else {
    entry["location"] = location(heading.whole);
  }
  list.push_back(std::move(entry));
  for (const assist::Heading& part : heading.parts)
    add_symbol(part, abilities_.nested_symbols ? list.back()["children"] : list);
}

Json Features::symbols(const Document& document) {
  Json list = Json::array();
  for (const assist::Heading& heading : assist::headings(*document.file)) add_symbol(heading, list);
  return list;
}

Json Features::formatting(const Document& document) {
  const SourceFile& file = *document.file;
  Diagnostics shown_already;
  const std::optional<std::string> text = format_script(file, shown_already);
  if (!text) return nullptr;
  Json edits = Json::array();
  if (*text != file.text())
    edits.push_back({{"range", range({&file, 0, static_cast<std::uint32_t>(file.text().size())})}, {"newText", *text}});
  return edits;
}

}  // namespace bwchain::cli::lsp
