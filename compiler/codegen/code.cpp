#include "compiler/codegen/code.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include <limits>

namespace bwchain::codegen {

struct Code::Builder : llvm::IRBuilder<> {
  Builder(llvm::Module& module, llvm::Function* function)
      : IRBuilder(llvm::BasicBlock::Create(module.getContext(), "", function)), module(module), function(function) {}

  llvm::IRBuilder<> at_entry() const { return {&function->getEntryBlock(), function->getEntryBlock().begin()}; }
  llvm::Value* load(llvm::Type* type, llvm::Value* pointer) { return CreateAlignedLoad(type, pointer, llvm::Align(1)); }

  llvm::Module& module;
  llvm::Function* function;
  std::map<std::string, llvm::Value*, std::less<>> constants;
  bool is_reached = true;
};

namespace {

bool is_real(const llvm::Value* value) { return value->getType()->isDoubleTy(); }
bool is_pointer(const llvm::Value* value) { return value->getType()->isPointerTy(); }

}  // namespace

std::optional<Int128> Word::known() const {
  const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(value_);
  if (!constant) return std::nullopt;
  const llvm::APInt wide =
      constant->getBitWidth() == 1 ? constant->getValue().zext(128) : constant->getValue().sext(128);
  return bwchain::load<Int128>(wide.getRawData());
}

Word Word::operator+(Word other) const {
  Code::Builder& b = *code_->builder_;
  if (is_pointer(value_)) return {*code_, b.CreatePtrAdd(value_, other.value_)};
  return {*code_, is_real(value_) ? b.CreateFAdd(value_, other.value_) : b.CreateAdd(value_, other.value_)};
}

Word Word::operator-(Word other) const {
  Code::Builder& b = *code_->builder_;
  return {*code_, is_real(value_) ? b.CreateFSub(value_, other.value_) : b.CreateSub(value_, other.value_)};
}

Word Word::operator*(Word other) const {
  Code::Builder& b = *code_->builder_;
  return {*code_, is_real(value_) ? b.CreateFMul(value_, other.value_) : b.CreateMul(value_, other.value_)};
}

Word Word::operator/(Word other) const {
  Code::Builder& b = *code_->builder_;
  return {*code_, is_real(value_) ? b.CreateFDiv(value_, other.value_) : b.CreateSDiv(value_, other.value_)};
}

Word Word::operator%(Word other) const { return {*code_, code_->builder_->CreateSRem(value_, other.value_)}; }
Word Word::operator&(Word other) const { return {*code_, code_->builder_->CreateAnd(value_, other.value_)}; }
Word Word::operator|(Word other) const { return {*code_, code_->builder_->CreateOr(value_, other.value_)}; }
Word Word::operator~() const { return {*code_, code_->builder_->CreateNot(value_)}; }

Word Word::is(Word other) const {
  Code::Builder& b = *code_->builder_;
  return {*code_, is_real(value_) ? b.CreateFCmpOEQ(value_, other.value_) : b.CreateICmpEQ(value_, other.value_)};
}

Word Word::is_less(Word other) const {
  Code::Builder& b = *code_->builder_;
  if (value_->getType()->isIntegerTy(1)) return is_below_unsigned(other);
  return {*code_, is_real(value_) ? b.CreateFCmpOLT(value_, other.value_) : b.CreateICmpSLT(value_, other.value_)};
}

Word Word::is_below_unsigned(Word other) const {
  return {*code_, code_->builder_->CreateICmpULT(value_, other.value_)};
}
Word Word::is_null() const { return {*code_, code_->builder_->CreateIsNull(value_)}; }

Word Word::like(Int128 number) const {
  if (is_real(value_)) return code_->real(static_cast<double>(number));
  return code_->number(number, is_pointer(value_) ? 64 : value_->getType()->getIntegerBitWidth());
}

Word Word::resized(unsigned bits) const {
  Code::Builder& b = *code_->builder_;
  return {*code_, b.CreateIntCast(value_, b.getIntNTy(bits), !value_->getType()->isIntegerTy(1))};
}

Word Word::to_real() const { return {*code_, code_->builder_->CreateSIToFP(value_, code_->builder_->getDoubleTy())}; }

Word Word::is_finite() const {
  const Word magnitude{*code_, code_->builder_->CreateUnaryIntrinsic(llvm::Intrinsic::fabs, value_)};
  return magnitude.is_less(code_->real(std::numeric_limits<double>::infinity()));
}

std::pair<Word, Word> Word::checked(char op, Word other) const {
  Code::Builder& b = *code_->builder_;
  const llvm::Intrinsic::ID id = op == '+'   ? llvm::Intrinsic::sadd_with_overflow
                                 : op == '-' ? llvm::Intrinsic::ssub_with_overflow
                                             : llvm::Intrinsic::smul_with_overflow;
  llvm::Value* const pair = b.CreateBinaryIntrinsic(id, value_, other.value_);
  return {{*code_, b.CreateExtractValue(pair, 0)}, {*code_, b.CreateExtractValue(pair, 1)}};
}

Word Word::load(unsigned width) const {
  if (width <= 2) return load_unsigned(width);
  Code::Builder& b = *code_->builder_;
  return Word(*code_, b.load(b.getIntNTy(8 * width), value_)).resized(std::max(64U, 8 * width));
}

Word Word::load_unsigned(unsigned width) const {
  Code::Builder& b = *code_->builder_;
  return {*code_, b.CreateZExt(b.load(b.getIntNTy(8 * width), value_), b.getInt64Ty())};
}

Word Word::load_pointer() const { return {*code_, code_->builder_->load(code_->builder_->getPtrTy(), value_)}; }
Word Word::load_real() const { return {*code_, code_->builder_->load(code_->builder_->getDoubleTy(), value_)}; }

Word Word::load_flag_set_by_others() const {
  Code::Builder& b = *code_->builder_;
  llvm::LoadInst* const flag = b.CreateAlignedLoad(b.getInt8Ty(), value_, llvm::Align(1), true);
  return {*code_, b.CreateIsNotNull(flag)};
}

void Word::store(Word value) const { code_->builder_->CreateAlignedStore(value.value_, value_, llvm::Align(1)); }

void Word::copy_from(Word from, Word size) const {
  code_->builder_->CreateMemMove(value_, llvm::Align(1), from.value_, llvm::Align(1), size.value_);
}

Word Word::has_same_bytes(Word other, Word size) const {
  Code::Builder& b = *code_->builder_;
  const llvm::FunctionCallee memcmp =
      b.module.getOrInsertFunction("memcmp", b.getInt32Ty(), b.getPtrTy(), b.getPtrTy(), b.getInt64Ty());
  return {*code_, b.CreateIsNull(b.CreateCall(memcmp, {value_, other.value_, size.value_}))};
}

Code::Code(llvm::Module& module, const std::string& name, unsigned pointers, unsigned integers, bool is_exported) {
  llvm::LLVMContext& context = module.getContext();
  std::vector<llvm::Type*> parameters(pointers, llvm::PointerType::getUnqual(context));
  parameters.insert(parameters.end(), integers, llvm::Type::getInt64Ty(context));
  llvm::Function* const function = llvm::Function::Create(
      llvm::FunctionType::get(llvm::Type::getInt1Ty(context), parameters, false),
      is_exported ? llvm::Function::ExternalLinkage : llvm::Function::InternalLinkage, name, module);
  function->addRetAttr(llvm::Attribute::ZExt);
  // The runtime's exceptions unwind through kernels.
  function->setUWTableKind(llvm::UWTableKind::Sync);
  builder_ = std::make_unique<Builder>(module, function);
}

Code::~Code() {
  for (llvm::BasicBlock& block : *builder_->function) {
    if (!block.getTerminator()) llvm::IRBuilder<>(&block).CreateUnreachable();
  }
}

Word Code::parameter(unsigned index) { return {*this, builder_->function->getArg(index)}; }

void Code::finish(bool result) {
  builder_->CreateRet(builder_->getInt1(result));
  builder_->SetInsertPoint(label().block);
  builder_->is_reached = false;
}

Word Code::number(Int128 value, unsigned bits) {
  const std::uint64_t halves[] = {static_cast<std::uint64_t>(value), static_cast<std::uint64_t>(value >> 64)};
  return {*this, builder_->getInt(llvm::APInt(128, halves).trunc(bits))};
}

Word Code::real(double value) { return {*this, llvm::ConstantFP::get(builder_->getDoubleTy(), value)}; }
Word Code::null() { return {*this, llvm::ConstantPointerNull::get(builder_->getPtrTy())}; }

Word Code::bytes(std::string_view content) {
  llvm::Value*& constant = builder_->constants[std::string(content)];
  if (!constant) constant = builder_->CreateGlobalString(std::string(content) + std::string(buffer_slack, '\0'));
  return {*this, constant};
}

Word Code::local(std::size_t size) {
  llvm::AllocaInst* const memory = builder_->at_entry().CreateAlloca(llvm::ArrayType::get(builder_->getInt8Ty(), size));
  memory->setAlignment(llvm::Align(alignof(Datum)));
  return {*this, memory};
}

Word Code::local_like(Word sample, Word initial) {
  llvm::IRBuilder<> entry = builder_->at_entry();
  llvm::Value* const memory = entry.CreateAlloca(sample.raw()->getType());
  if (initial) entry.CreateStore(initial.raw(), memory);
  return {*this, memory};
}

Word Code::load_like(Word sample, Word pointer) {
  return {*this, builder_->load(sample.raw()->getType(), pointer.raw())};
}

Label Code::label() { return {llvm::BasicBlock::Create(builder_->getContext(), "", builder_->function)}; }

bool Code::is_reached() const { return builder_->is_reached; }

void Code::jump(Label target) {
  if (!is_reached()) return;
  builder_->CreateBr(target.block);
  builder_->SetInsertPoint(label().block);
  builder_->is_reached = false;
}

void Code::branch(Word condition, Label then, Label otherwise, bool is_rare) {
  if (const std::optional<Int128> known = condition.known()) return jump(*known ? then : otherwise);
  if (!is_reached()) return;
  llvm::MDNode* const weights =
      is_rare ? llvm::MDBuilder(builder_->getContext()).createUnlikelyBranchWeights() : nullptr;
  builder_->CreateCondBr(condition.raw(), then.block, otherwise.block, weights);
  builder_->SetInsertPoint(label().block);
  builder_->is_reached = false;
}

void Code::enter(Label label) {
  if (is_reached()) {
    builder_->CreateBr(label.block);
  } else if (builder_->GetInsertBlock()->empty() && builder_->GetInsertBlock()->use_empty()) {
    builder_->GetInsertBlock()->eraseFromParent();
  }
  builder_->SetInsertPoint(label.block);
  builder_->is_reached = !label.block->use_empty();
}

Word Code::select(Word condition, Word then, Word otherwise) {
  return {*this, builder_->CreateSelect(condition.raw(), then.raw(), otherwise.raw())};
}

Word Code::call(Word function, Returns returns, std::initializer_list<Word> arguments) {
  std::vector<llvm::Value*> values;
  std::vector<llvm::Type*> types;
  for (const Word& argument : arguments) {
    values.push_back(argument.raw());
    types.push_back(argument.raw()->getType());
  }
  llvm::Type* const result_types[] = {builder_->getVoidTy(), builder_->getInt1Ty(), builder_->getInt64Ty(),
                                      builder_->getPtrTy()};
  llvm::CallInst* const call = builder_->CreateCall(
      llvm::FunctionType::get(result_types[std::to_underlying(returns)], types, false), function.raw(), values);
  if (returns == Returns::truth) call->addRetAttr(llvm::Attribute::ZExt);
  return {*this, call};
}

Word Code::symbol(const std::string& name) {
  llvm::Type* const pointer = builder_->getPtrTy();
  return {*this, builder_->module.getOrInsertFunction(name, builder_->getInt1Ty(), pointer, pointer).getCallee()};
}

}  // namespace bwchain::codegen
