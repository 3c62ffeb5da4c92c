#pragma once

#include <map>
#include <memory>

#include "compiler/program/program.h"
#include "compiler/source/diagnostics.h"

namespace bwchain::cli::lsp {

/// A script with its imports, as the checker has left it.
struct Analysis {
  Program program;
  Diagnostics diagnostics;
  /// Its files by canonical path, without the library.
  std::map<std::filesystem::path, const SourceFile*> files;

  /// Whether the checker has got past reading the files, which is when it makes its first kernel.
  bool is_parsed() const { return !program.functions.empty(); }
};

/// A script that the editor has open.
struct Document {
  std::string uri;
  std::filesystem::path path;  ///< Canonical.
  std::int64_t version = 0;
  std::unique_ptr<SourceFile> file;
  /// Null until they are needed. The second leaves out what does not parse.
  std::unique_ptr<Analysis> checked;
  std::unique_ptr<Analysis> salvaged;
};

/// The open documents, which take the place of their files. Each is checked when it is needed.
class Workspace {
 public:
  explicit Workspace(std::map<std::string, std::string> parameters) : parameters_(std::move(parameters)) {}
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  void set(const std::string& uri, std::int64_t version, std::string text);
  void close(const std::string& uri);
  /// For when files on disk may have changed.
  void forget_checks();

  std::map<std::string, Document>& documents() { return documents_; }
  /// Null if the file is not open.
  const Document* document_of(const SourceFile& file) const;
  /// A part of the library is given a read-only copy on disk, which lasts as long as the workspace.
  std::string uri_for(const SourceFile& file);

  const Analysis& checked(Document& document);
  /// The document itself or, if it uses what only an open script that imports it declares, that script.
  Document& root_of(Document& document);
  /// As much as can be known of the document's script, whatever its mistakes.
  const Program& program_of(Document& document);

 private:
  std::unique_ptr<Analysis> check(const Document& root, bool salvages) const;

  std::map<std::string, std::string> parameters_;
  std::map<std::string, Document> documents_;
  std::filesystem::path library_folder_;
};

}  // namespace bwchain::cli::lsp
