#include "cli/lsp/workspace.h"

#include <fmt/core.h>

#include <cstdlib>

#include "cli/lsp/positions.h"
#include "compiler/assist/catalog.h"
#include "compiler/assist/salvage.h"
#include "compiler/check/checker.h"
#include "runtime/io/file.h"

namespace bwchain::cli::lsp {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path canonical = fs::weakly_canonical(path, error);
  return error ? path : canonical;
}

/// Whether a declaration lacks a name that the importer has. Tests and processes do not count: it skips those.
bool needs(const Document& part, const Analysis& importer) {
  const SourceFile* own = part.checked->files.at(part.path);
  const SourceFile* imported = importer.files.at(part.path);
  const assist::Outline outline(*own);
  return std::ranges::any_of(part.checked->diagnostics.all(), [&](const Diagnostic& alone) {
    if (!alone.id.starts_with("unknown-") || alone.span.file != own) return false;
    const auto holds = [&](const assist::Entry& entry) {
      return entry.span.begin <= alone.span.begin && alone.span.begin < entry.span.end && entry.is_declaration() &&
             !entry[0].is(TokenKind::TEST);
    };
    const auto is_same = [&](const Diagnostic& other) {
      return other.span.file == imported && other.span.begin == alone.span.begin;
    };
    return std::ranges::any_of(outline.entries(), holds) && std::ranges::none_of(importer.diagnostics.all(), is_same);
  });
}

}  // namespace

Workspace::~Workspace() {
  std::error_code ignored;
  if (!library_folder_.empty()) fs::remove_all(library_folder_, ignored);
}

void Workspace::set(const std::string& uri, std::int64_t version, std::string text) {
  const auto [entry, is_new] = documents_.try_emplace(uri);
  Document& document = entry->second;
  // A buffer that has never been saved imports from the current folder.
  const fs::path path =
      path_of(uri).value_or(fs::current_path() / fmt::format("unsaved-{:x}", std::hash<std::string>()(uri)));
  document = {.uri = uri,
              .path = resolved(path),
              .version = version,
              .file = std::make_unique<SourceFile>(path.string(), path.parent_path(), std::move(text))};
  if (is_new) return forget_checks();
  for (auto& [name, other] : documents_) {
    if (other.salvaged && other.salvaged->files.contains(document.path)) other.salvaged.reset();
    if (other.checked && other.checked->files.contains(document.path)) other.checked.reset();
  }
}

void Workspace::close(const std::string& uri) {
  documents_.erase(uri);
  forget_checks();
}

void Workspace::forget_checks() {
  for (auto& [uri, document] : documents_) {
    document.checked.reset();
    document.salvaged.reset();
  }
}

const Document* Workspace::document_of(const SourceFile& file) const {
  if (assist::is_in_library(file)) return nullptr;
  const fs::path path = resolved(file.name());
  for (const auto& [uri, document] : documents_) {
    if (document.path == path) return &document;
  }
  return nullptr;
}

std::string Workspace::uri_for(const SourceFile& file) {
  if (const Document* document = document_of(file)) return document->uri;
  if (!assist::is_in_library(file)) return uri_of(file.name());
  if (library_folder_.empty()) {
    std::string name = fs::temp_directory_path() / "bwchain-XXXXXX";
    if (!mkdtemp(name.data())) throw std::system_error(errno, std::generic_category(), "cannot make " + name);
    library_folder_ = name;
  }
  const fs::path copy = library_folder_ / (file.name() + ".chain");
  if (!fs::exists(copy)) {
    File::create(copy).append(file.text());
    fs::permissions(copy, fs::perms::owner_read);
  }
  return uri_of(copy);
}

std::unique_ptr<Analysis> Workspace::check(const Document& root, bool salvages) const {
  auto analysis = std::make_unique<Analysis>();
  Checker checker(analysis->program, analysis->diagnostics, parameters_);
  for (const auto& [uri, document] : documents_) {
    const bool is_salvaged = salvages && root.checked->files.contains(document.path);
    checker.stand_in(document.file->name(),
                     is_salvaged ? without_syntax_errors(*document.file) : std::string(document.file->text()));
  }
  checker.check_file(root.file->name());
  for (const SourceFile& file : analysis->program.files) {
    if (!assist::is_in_library(file)) analysis->files.emplace(resolved(file.name()), &file);
  }
  return analysis;
}

const Analysis& Workspace::checked(Document& document) {
  if (!document.checked) document.checked = check(document, false);
  return *document.checked;
}

Document& Workspace::root_of(Document& document) {
  if (!checked(document).diagnostics.has_errors()) return document;
  for (auto& [uri, other] : documents_) {
    if (document.checked->files.contains(other.path) || !checked(other).files.contains(document.path)) continue;
    if (!document.checked->is_parsed() || needs(document, *other.checked)) return other;
  }
  return document;
}

const Program& Workspace::program_of(Document& document) {
  Document& root = root_of(document);
  if (checked(root).is_parsed()) return root.checked->program;
  if (!root.salvaged) root.salvaged = check(root, true);
  return root.salvaged->program;
}

}  // namespace bwchain::cli::lsp
