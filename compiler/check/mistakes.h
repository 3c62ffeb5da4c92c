#pragma once

#include "compiler/source/diagnostics.h"

/// Every mistake that the checker reports. tests/refused has a script for each.
namespace bwchain::mistakes {

// Files and declarations
constexpr Mistake unreadable_import{"unreadable-import", "cannot read {}: {}"};
constexpr Mistake unknown_library{"unknown-library", "the standard library has no part `{}`"};
constexpr Mistake declared_twice{"declared-twice", "`{}` is declared twice"};
constexpr Mistake circular{"circular", "`{}` depends on itself"};
constexpr Mistake long_dependency{"long-dependency",
                                  "`{}` ends a row of more than {} declarations that each need the next"};
constexpr Mistake too_large{"too-large", "this goes past the limit of {} {}"};
constexpr Mistake too_many_mistakes{"too-many-mistakes", "checking has stopped after {} mistakes"};
constexpr Mistake unknown_parameter{"unknown-parameter", "--set names `{}`, but the script has no such parameter"};
constexpr Mistake bad_parameter{"bad-parameter", "the parameter `{}` {}"};

// Types, fields and settings
constexpr Mistake unknown_type{"unknown-type", "there is no type or InfoObject `{}`"};
constexpr Mistake bad_type{"bad-type", "`{}` is not a type: {}"};
constexpr Mistake unknown_modifier{"unknown-modifier", "there is no modifier `{}`"};
constexpr Mistake bad_modifier{"bad-modifier", "`{}` does not apply here: {}"};
constexpr Mistake reserved_field{"reserved-field", "`{}` cannot have a field `{}`, because the engine adds one"};
constexpr Mistake bad_fields{"bad-fields", "`{}` {}"};
constexpr Mistake unknown_setting{"unknown-setting", "{} has no {} `{}`"};
constexpr Mistake bad_setting{"bad-setting", "`{}` {}"};
constexpr Mistake given_twice{"given-twice", "`{}` is given twice"};

// Names
constexpr Mistake unknown_name{"unknown-name", "there is no field, variable, parameter or constant `{}` here"};
constexpr Mistake unknown_object{"unknown-object", "there is no {} `{}`"};
constexpr Mistake unknown_field{"unknown-field", "`{}` has no field `{}`"};
constexpr Mistake unknown_function{"unknown-function", "there is no function `{}`"};
constexpr Mistake ambiguous_name{"ambiguous-name", "`{}` could be {} or {}"};
constexpr Mistake wrong_object{"wrong-object", "{} needs {}, and `{}` is {}"};
constexpr Mistake unassigned_result{"unassigned-result", "no rule above has given `{}` a value"};

// Expressions
constexpr Mistake wrong_type{"wrong-type", "expected {}, but this is {}"};
constexpr Mistake bad_operands{"bad-operands", "`{}` cannot take {} and {}"};
constexpr Mistake bad_literal{"bad-literal", "{}"};
constexpr Mistake not_a_value{"not-a-value", "{} is not a value"};
constexpr Mistake bad_arguments{"bad-arguments", "`{}` {}"};
constexpr Mistake bad_lookup{"bad-lookup", "`{}` {}"};

// Selects
constexpr Mistake ungrouped_field{"ungrouped-field", "`{}` is neither grouped by nor inside an aggregate"};
constexpr Mistake bad_select{"bad-select", "{}"};

// Statements
constexpr Mistake misplaced{"misplaced", "{} cannot stand here: it belongs {}"};
constexpr Mistake unknown_verb{"unknown-verb", "there is no statement `{}`"};
constexpr Mistake bad_statement{"bad-statement", "`{}` is written `{}`"};
constexpr Mistake not_assignable{"not-assignable", "cannot assign to `{}`: {}"};
constexpr Mistake missing_return{"missing-return", "{} can end without `return`"};
constexpr Mistake reshaped_while_walked{"reshaped-while-walked", "`{}` cannot change `{}` inside a loop over it"};

// Chains
constexpr Mistake step_loop{"step-loop", "these steps wait for each other: {}"};
constexpr Mistake bad_link{"bad-link",
                           "`after` takes steps, `failed(step)` and `ended(step)`, joined by `and` and `or`"};
constexpr Mistake unlinked_steps{"unlinked-steps",
                                 "the step `{}` reads `{}`, which `{}` fills, but neither waits for the other", true};

// Transformations and DTPs
constexpr Mistake key_without_rule{"key-without-rule", "the key field `{}` of `{}` gets no value"};
constexpr Mistake expert_with_rules{"expert-with-rules", "an expert routine stands in place of all rules and routines"};
constexpr Mistake groups_overwrite{"groups-overwrite",
                                   "the rule groups all write the same row of `{}`, so the last one overwrites `{}`"};
constexpr Mistake no_transformation{"no-transformation", "no transformation leads from `{}` to `{}`"};
constexpr Mistake several_routes{"several-routes", "several {} lead from `{}` to `{}`"};
constexpr Mistake bad_groups{"bad-groups", "{}"};
constexpr Mistake bad_snapshot{"bad-snapshot",
                               "the filter of `{}` reads `{}`, which no field of the snapshot `{}` copies"};

// ABAP
constexpr Mistake abap_outside_subset{"abap-outside-subset", "{} is outside the ABAP that bwchain runs"};
constexpr Mistake abap_wrong{"abap-wrong", "{}"};
constexpr Mistake abap_latent_fault{"abap-latent-fault", "{}", true};

// Flows in which delta would not equal full
constexpr Mistake abr_without_mode{"abr-without-mode",
                                   "`{}` sends before and after images, but has no field to tell them apart"};
constexpr Mistake after_images_summed{"after-images-summed",
                                      "`{}` sends after images only, which cannot be summed into `{}`"};
constexpr Mistake undeclared_full_summed{"undeclared-full-summed",
                                         "`{}` is summed into `{}`, but does not say what it sends"};
constexpr Mistake differences_overwrite{"differences-overwrite",
                                        "`{}` sends differences, which cannot overwrite the key figure `{}`"};
constexpr Mistake unordered_overwrite{
    "unordered-overwrite", "`{}` has an unserialized update, which keeps no order, so it cannot overwrite `{}`"};
constexpr Mistake irreversible_field{"irreversible-field",
                                     "a before image cannot be taken back out of `{}`, which is {}"};
constexpr Mistake key_figure_in_key{"key-figure-in-key",
                                    "the key field `{}` copies the key figure `{}`, which before images negate"};
constexpr Mistake disproportionate{"disproportionate", "`{}` sends differences, but {}"};
constexpr Mistake unstable_reversal{"unstable-reversal",
                                    "{} decides {}, so a before image may not take back what its record added"};
constexpr Mistake package_dependent{
    "package-dependent",
    "other records of the package decide {}, but a delta from `{}` brings only those that changed"};
constexpr Mistake after_images_selected{"after-images-selected",
                                        "`{}` sends after images only, but {} reads `{}`, which is not in its key"};
constexpr Mistake split_outside_key{
    "split-outside-key", "`{}` and `{}` both overwrite `{}` and are split on `{}`, which is not in the source's key"};
constexpr Mistake coarser_key{"coarser-key",
                              "the key of `{}` leaves out `{}`, so several records of `{}` overwrite one row"};
constexpr Mistake overlapping_filters{"overlapping-filters", "`{}` and `{}` would both post the same records to `{}`"};
constexpr Mistake sign_dependent{
    "sign-dependent", "this routine gets the reversals of `{}` with negated key figures, and their sign decides {}"};
constexpr Mistake dropped_deletions{"dropped-deletions",
                                    "this routine drops records by fields that a deletion from `{}` does not have"};
constexpr Mistake irreversible_routine{"irreversible-routine", "{}, so a before image from `{}` cannot take it back"};
constexpr Mistake several_complete_loads{"several-complete-loads",
                                         "`{}` and `{}` both sum into `{}`, but a complete load replaces its totals"};
constexpr Mistake negated_identifier{"negated-identifier",
                                     "`{}` is a key figure in `{}`, so before images would be sent with it negated"};
constexpr Mistake mixed_hub{"mixed-hub", "`{}` would get complete loads by `{}` and deltas by `{}`"};
constexpr Mistake delta_file_overwritten{"delta-file-overwritten",
                                         "`{}` gets deltas, and each would overwrite the file of the one before"};

}  // namespace bwchain::mistakes
