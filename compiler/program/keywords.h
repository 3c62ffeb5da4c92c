#pragma once

#include "compiler/program/vocabulary.h"

/// The words of the language that are neither functions, verbs nor settings.
namespace bwchain {

struct Keyword {
  /// Where it stands. A word with several uses has an entry for each.
  enum class Use : std::uint8_t {
    declaration,
    system,     ///< Starts a part of a source system.
    field,      ///< Starts a field.
    type,       ///<
    modifier,   ///< Follows a field's type.
    rule,       ///< Starts a line of a transformation.
    routine,    ///< Starts a statement of a routine or function.
    statement,  ///< Starts a statement there, or a process.
    process,    ///< Starts a process, and is no verb.
    chain,      ///< Starts a line of a chain.
    link,       ///< In the condition after `after`.
    value,      ///< Starts a value.
    joint,      ///< Follows a value or another keyword.
  };

  Use use;
  std::string_view name;
  std::string_view form;
  std::string_view help;
  const OptionSet* settings = nullptr;  ///< Of the block that it opens.
};

std::span<const Keyword> keywords();
std::vector<std::string> keyword_names(Keyword::Use use);

/// What may stand in a `schedule`.
struct TriggerEntry {
  std::string_view name;
  Trigger::Kind kind;
  std::string_view form;
  std::string_view help;
  std::vector<Option> options;
};

std::span<const TriggerEntry> triggers();

}  // namespace bwchain
