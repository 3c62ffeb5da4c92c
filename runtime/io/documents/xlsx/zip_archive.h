#pragma once

#include <memory>
#include <span>

#include "runtime/io/documents/xml/xml_parser.h"
#include "runtime/io/file.h"

struct zip;

namespace bwchain {

/// For one thread, which may start on a part while it is in the middle of another.
class ZipArchive {
 public:
  ZipArchive(const File& file, const Workers& workers);

  const std::string& name() const { return name_; }
  bool has(const std::string& part) const;

  /// `progress` is told the share of the part that has been read.
  void parse(const std::string& part, XmlHandler& handler, const std::function<void(double)>& progress = {}) const;

 private:
  std::string name_;
  std::uint64_t size_;
  const Workers& workers_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
};

struct ZipPart {
  std::string name;
  std::string text;
  const File* file = nullptr;  ///< In place of the text.
};

/// The same parts give the same bytes.
void write_zip(std::span<const ZipPart> parts, const Workers& workers, PendingFile& out);

}  // namespace bwchain
