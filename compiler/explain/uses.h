#pragma once

#include "compiler/program/program.h"

namespace bwchain::explaining {

/// A kernel, and its name for a reader: "rules of items -> orders".
struct Part {
  std::string title;
  const ir::Function* kernel = nullptr;
};

/// In the order in which a record passes them.
std::vector<Part> parts_of(const Transformation& transformation);
std::vector<Part> parts_of(const Dtp& dtp);

/// Those of every transformation, DTP, store, view and extractor, each once.
std::vector<Part> parts_of(const Program& program);

/// The select of a view or an extractor, else null.
const ir::Function* query_of(const Object& object);

/// What a function uses, also through calls and subqueries. It does not look into the views that it reads.
struct Uses {
  explicit Uses(const ir::Function& function);

  struct Read {
    const Table* table = nullptr;
    bool is_lookup = false;  ///< It never walks or joins the table.
  };

  std::vector<Read> reads;
  std::vector<const ir::Function*> functions;
  std::vector<const ir::Function*> subqueries;
};

}  // namespace bwchain::explaining
