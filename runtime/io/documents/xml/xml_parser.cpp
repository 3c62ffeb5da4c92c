#include "runtime/io/documents/xml/xml_parser.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include <memory>

#include "runtime/io/documents/named_cells.h"

namespace bwchain {
namespace {

constexpr std::size_t block_size = 64 << 10;

std::string_view view(const xmlChar* text) { return text ? reinterpret_cast<const char*>(text) : ""; }

std::string_view view(const xmlChar* start, const xmlChar* end) {
  return {reinterpret_cast<const char*>(start), reinterpret_cast<const char*>(end)};
}

/// A declaration that reads as ASCII is not in UTF-16, whatever it says: SAP writes so, and a file that had a
/// byte-order mark has been converted by now.
bool is_utf8_despite_declaration(std::string_view head) {
  if (head.starts_with("\xEF\xBB\xBF")) return true;
  const std::string_view declaration = head.substr(0, head.find('>'));
  return declaration.starts_with("<?xml") && (declaration.contains("utf-") || declaration.contains("UTF-"));
}

class Parsing {
 public:
  Parsing(const std::string& name, XmlHandler& handler) : name_(name), handler_(handler) {
    xmlInitParser();
    xmlSAXHandler events{};
    events.initialized = XML_SAX2_MAGIC;
    events.startElementNs = call<&Parsing::start>;
    events.endElementNs = call<&Parsing::end>;
    events.characters = events.ignorableWhitespace = events.cdataBlock = call<&Parsing::characters>;
    events.entityDecl = call<&Parsing::declare_entity>;
    events.serror = call<&Parsing::report>;
    context_.reset(xmlCreatePushParserCtxt(&events, this, nullptr, 0, nullptr));
    if (!context_) throw std::bad_alloc();
  }

  void run(const ReadBytes& read, const Workers& workers) {
    std::string block(block_size, '\0');
    std::size_t size = read(block);
    if (size == 0) throw ProcessError("{} is empty", name_);
    // With no entity declared, NOENT only resolves `&amp;` in attributes. HUGE makes way for our own limits.
    xmlCtxtSetOptions(context_.get(),
                      XML_PARSE_NO_XXE | XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE |
                          (is_utf8_despite_declaration({block.data(), size}) ? XML_PARSE_IGNORE_ENC : 0));
    for (;; size = read(block)) {
      workers.stop_if_interrupted();
      is_at_end_ = size == 0;
      bytes_since_tag_ += size;
      const int status = xmlParseChunk(context_.get(), block.data(), static_cast<int>(size), is_at_end_);
      if (failure_) std::rethrow_exception(failure_);
      if (handler_.has_enough) return;
      if (!context_->wellFormed) refuse(fmt::format("this is not XML (error {})", status));
      if (is_at_end_) return;
      if (text_.size() > max_cell_size || bytes_since_tag_ > longest_escape * max_cell_size) {
        refuse(fmt::format("a text or tag takes more than {} MiB", max_cell_size >> 20));
      }
    }
  }

 private:
  static constexpr std::size_t longest_escape = 6;

  /// No exception may pass through the library.
  template <auto Method, typename... Arguments>
  static void call(void* self, Arguments... arguments) {
    Parsing& parsing = *static_cast<Parsing*>(self);
    if (parsing.failure_ || parsing.handler_.has_enough) return;
    try {
      (parsing.*Method)(arguments...);
    } catch (...) {
      parsing.failure_ = std::current_exception();
    }
    if (parsing.failure_ || parsing.handler_.has_enough) xmlStopParser(parsing.context_.get());
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    throw ProcessError("{}, line {}: {}", name_, xmlSAX2GetLineNumber(context_.get()), cause);
  }

  void start(const xmlChar* name, const xmlChar* /*prefix*/, const xmlChar* /*space*/, int /*namespace_count*/,
             const xmlChar** /*namespaces*/, int count, int /*defaulted*/, const xmlChar** parts) {
    constexpr int parts_of_an_attribute = 5;
    if (++depth_ > max_nesting) refuse(fmt::format("elements are nested more than {} deep", max_nesting));
    attributes_.clear();
    for (; count > 0; --count, parts += parts_of_an_attribute) {
      attributes_.emplace_back(view(parts[0]), view(parts[3], parts[4]), view(parts[2]));
    }
    handler_.start(view(name), attributes_);
    text_.clear();
    bytes_since_tag_ = 0;
  }

  void end(const xmlChar* name, const xmlChar* /*prefix*/, const xmlChar* /*space*/) {
    --depth_;
    handler_.end(view(name), text_);
    text_.clear();
    bytes_since_tag_ = 0;
  }

  void characters(const xmlChar* text, int size) { text_ += view(text, text + size); }

  void declare_entity(const xmlChar* name, int /*type*/, const xmlChar* /*public_id*/, const xmlChar* /*system_id*/,
                      xmlChar* /*content*/) {
    refuse(fmt::format("it declares the entity {}; entities are not expanded, so write their text in their place",
                       shown_cell(view(name))));
  }

  void report(const xmlError* error) {
    const bool loses_text = error->code == XML_WAR_UNDECLARED_ENTITY;
    if (error->domain == XML_FROM_NAMESPACE || (error->level < XML_ERR_ERROR && !loses_text)) return;
    if (error->code == XML_ERR_NO_MEMORY) throw std::bad_alloc();
    if (is_at_end_ && depth_ > 0) refuse("the file is cut off: it ends inside an element");
    if (error->code == XML_ERR_DOCUMENT_EMPTY) refuse("this is not XML: it does not start with an element");
    if (error->code == XML_ERR_INVALID_ENCODING) {
      refuse(R"(the bytes are not in the file's encoding; name the right one in its first line, as in )"
             R"(`<?xml version="1.0" encoding="windows-1252"?>`)");
    }
    const std::string_view words = error->message ? error->message : "";
    std::string cause = "this is not well-formed XML: ";
    append_visibly(cause, words.substr(0, words.find('\n')));
    refuse(cause);
  }

  const std::string& name_;
  XmlHandler& handler_;
  std::unique_ptr<xmlParserCtxt, void (*)(xmlParserCtxt*)> context_{nullptr, xmlFreeParserCtxt};
  std::exception_ptr failure_;
  std::vector<XmlAttribute> attributes_;
  std::string text_;
  std::size_t depth_ = 0;
  std::size_t bytes_since_tag_ = 0;
  bool is_at_end_ = false;
};

}  // namespace

std::string_view attribute(XmlAttributes attributes, std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &XmlAttribute::name);
  return found == attributes.end() ? "" : found->value;
}

void parse_xml(const ReadBytes& read, const std::string& name, XmlHandler& handler, const Workers& workers) {
  Parsing(name, handler).run(read, workers);
}

}  // namespace bwchain
