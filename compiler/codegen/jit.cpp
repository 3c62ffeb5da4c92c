#include "compiler/codegen/jit.h"

#include <llvm/Analysis/CGSCCPassManager.h>
#include <llvm/Analysis/LoopAnalysisManager.h>
#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>

#include <mutex>
#include <set>

#include "compiler/codegen/frame.h"

namespace bwchain {
namespace {

namespace orc = llvm::orc;

void succeed(llvm::Error error) {
  if (error) throw std::logic_error("internal error in the JIT: " + llvm::toString(std::move(error)));
}

template <typename T>
T succeed(llvm::Expected<T> expected) {
  succeed(expected.takeError());
  return std::move(*expected);
}

void verify(const llvm::Module& module) {
  std::string problems;
  llvm::raw_string_ostream stream(problems);
  if (llvm::verifyModule(module, &stream)) throw std::logic_error("internal error in generated code: " + problems);
}

/// Kernels are straight-line code around loads and calls; more passes than these cost time and gain none.
void optimise(llvm::Module& module, llvm::TargetMachine& machine) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager call_graph;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine);
  builder.registerModuleAnalyses(modules);
  builder.registerFunctionAnalyses(functions);
  builder.crossRegisterProxies(loops, functions, call_graph, modules);

  llvm::FunctionPassManager passes;
  passes.addPass(llvm::SROAPass(llvm::SROAOptions::ModifyCFG));
  passes.addPass(llvm::SimplifyCFGPass());
  passes.addPass(llvm::EarlyCSEPass());
  passes.addPass(llvm::InstCombinePass());
  passes.addPass(llvm::SimplifyCFGPass());
  llvm::createModuleToFunctionPassAdaptor(std::move(passes)).run(module, modules);
}

// What LLVM calls for 128-bit division. The executable need not export the compiler's own.
Int128 divide_128(Int128 dividend, Int128 divisor) { return dividend / divisor; }
UInt128 divide_unsigned_128(UInt128 dividend, UInt128 divisor) { return dividend / divisor; }
Int128 remainder_128(Int128 dividend, Int128 divisor) { return dividend % divisor; }
UInt128 remainder_unsigned_128(UInt128 dividend, UInt128 divisor) { return dividend % divisor; }

}  // namespace

struct Jit::Session {
  void start() {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    orc::JITTargetMachineBuilder host = succeed(orc::JITTargetMachineBuilder::detectHost());
    host.setRelocationModel(llvm::Reloc::PIC_).setCodeModel(llvm::CodeModel::Small);
    machine = succeed(host.createTargetMachine());
    linker = succeed(orc::LLJITBuilder().setJITTargetMachineBuilder(std::move(host)).create());
    define("__divti3", divide_128);
    define("__udivti3", divide_unsigned_128);
    define("__modti3", remainder_128);
    define("__umodti3", remainder_unsigned_128);
  }

  template <typename Function>
  void define(const std::string& name, Function* function) {
    if (!defined.insert(name).second) return;
    const orc::ExecutorSymbolDef symbol(orc::ExecutorAddr::fromPtr(function),
                                        llvm::JITSymbolFlags::Exported | llvm::JITSymbolFlags::Callable);
    succeed(linker->getMainJITDylib().define(orc::absoluteSymbols({{linker->mangleAndIntern(name), symbol}})));
  }

  Kernel compile(const ir::Function& function, Effort effort) {
    if (!linker) start();
    const std::string name = fmt::format("kernel.{}", kernels.size());
    llvm::LLVMContext context;
    context.setDiscardValueNames(true);
    llvm::Module module(name, context);
    module.setDataLayout(machine->createDataLayout());
    module.setTargetTriple(machine->getTargetTriple());
    codegen::Unit unit{module};
    codegen::write_kernel(unit, function, name);
    verify(module);

    const bool is_quick = effort == Effort::quick;
    if (!is_quick) optimise(module, *machine);
    machine->setOptLevel(is_quick ? llvm::CodeGenOptLevel::None : llvm::CodeGenOptLevel::Less);
    machine->setFastISel(is_quick);
    for (const auto& [symbol, native] : unit.natives) define(symbol, native);
    succeed(linker->addObjectFile(succeed(orc::SimpleCompiler(*machine)(module))));
    return {succeed(linker->lookup(name)).toPtr<bool(KernelContext*)>(), std::move(unit.sites), function.span};
  }

  std::mutex mutex;
  std::unique_ptr<llvm::TargetMachine> machine;
  std::unique_ptr<orc::LLJIT> linker;
  std::set<std::string> defined;
  std::map<std::pair<const ir::Function*, Effort>, Kernel> kernels;
};

Jit::Jit() : session_(std::make_unique<Session>()) {}
Jit::~Jit() = default;

const Kernel& Jit::kernel(const ir::Function& function, Effort effort) {
  const std::scoped_lock lock(session_->mutex);
  auto& kernels = session_->kernels;
  for (const Effort good_enough : {Effort::optimised, effort}) {
    if (const auto known = kernels.find({&function, good_enough}); known != kernels.end()) return known->second;
  }
  return kernels.emplace(std::pair(&function, effort), session_->compile(function, effort)).first->second;
}

}  // namespace bwchain
