#pragma once

#include "compiler/explain/subject.h"

namespace bwchain::explaining {

std::string summary(const Program& program, const Dtp* dtp);
std::string summary(const Program& program, const Transformation* transformation);
std::string summary(const Program& program, const Object* object);
std::string summary(const Program& program, Column column);
std::string summary(const Program& program, const ir::Function* function);
std::string summary(const Program& program, const Chain* chain);

}  // namespace bwchain::explaining
