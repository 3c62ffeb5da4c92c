#pragma once

#include <span>

#include "compiler/program/program.h"

/// The settings and verbs of the language. The grammar knows none of them.
namespace bwchain {

/// A setting of a declaration, an option of a verb, or an argument of a source.
struct Option {
  enum class Takes : std::uint8_t {
    word,       ///< One of `words`; the first is the default of a setting.
    value,      ///< An expression of `type`.
    structure,  ///< Something that the checker reads itself.
  };

  std::string_view name;
  Takes takes;
  std::string_view help;
  Type type;
  std::vector<std::string_view> words;
};

struct OptionSet {
  std::string_view owner;  ///< As messages name it.
  std::vector<Option> options;
};

extern const OptionSet characteristic_settings;
extern const OptionSet datasource_settings;
extern const OptionSet datastore_settings;
extern const OptionSet dtp_settings;
extern const OptionSet chain_settings;
extern const OptionSet step_settings;
extern const OptionSet open_hub_settings;
extern const OptionSet extractor_settings;

/// A source or destination, such as `csv(...)`.
struct EndpointEntry {
  std::string_view name;
  Endpoint::Format format;
  std::vector<std::string_view> unnamed;
  std::string_view help;
  std::vector<Option> from;
  std::optional<std::vector<Option>> to;  ///< Nothing if it is only a source.

  /// "csv(PATH)"
  std::string form() const;
};

std::span<const EndpointEntry> endpoints();

struct VerbEntry {
  std::string_view name;
  Verb verb;
  std::string_view form;
  std::string_view help;
  std::vector<Option> options;
};

std::span<const VerbEntry> verbs();

}  // namespace bwchain
