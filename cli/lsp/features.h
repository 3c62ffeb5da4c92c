#pragma once

#include <nlohmann/json_fwd.hpp>

#include "cli/lsp/positions.h"
#include "cli/lsp/workspace.h"
#include "compiler/assist/declared_symbols.h"

/// What the server knows of scripts, in the shapes of the protocol.
namespace bwchain::cli::lsp {

using Json = nlohmann::json;

/// What the client has said that it can show.
struct Abilities {
  bool markdown_in_hover = false;
  bool markdown_in_completion = false;
  bool related_information = false;
  bool nested_symbols = false;
};

/// Lives for one message, as it points into the documents.
class Features {
 public:
  Features(Workspace& workspace, Abilities abilities) : workspace_(workspace), abilities_(abilities) {}

  /// An array for each URI that is open or has mistakes.
  std::map<std::string, Json> diagnostics();

  Json completion(Document& document, Position position);
  Json hover(Document& document, Position position);
  Json definition(Document& document, Position position);
  Json symbols(const Document& document);
  Json formatting(const Document& document);

 private:
  const Lines& lines_of(const SourceFile& file);
  Json range(Span span);
  Json location(Span span);
  Json diagnostic(const Diagnostic& found);
  void add_symbol(const assist::Heading& heading, Json& list);

  Workspace& workspace_;
  Abilities abilities_;
  std::map<const SourceFile*, Lines> lines_;
};

}  // namespace bwchain::cli::lsp
