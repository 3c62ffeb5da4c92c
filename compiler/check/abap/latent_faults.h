#pragma once

#include "compiler/check/script.h"
#include "compiler/syntax/abap/tree.h"

/// Warnings of valid ABAP that goes wrong on some data. They go by the text alone, and keep quiet when in doubt.
namespace bwchain::abap {

void warn_of_latent_faults(check::Script& script, const File& file);

/// The files are those that share their global tables.
void warn_of_unsorted_searches(check::Script& script, std::span<const File* const> files);

}  // namespace bwchain::abap
