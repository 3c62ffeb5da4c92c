#include "compiler/codegen/jit.h"

#include <llvm/Analysis/CGSCCPassManager.h>
#include <llvm/Analysis/LoopAnalysisManager.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>

#include <mutex>
#include <set>

#include "compiler/codegen/frame.h"
#include "compiler/codegen/listing.h"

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

orc::JITTargetMachineBuilder host() {
  static const orc::JITTargetMachineBuilder found = [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    return succeed(orc::JITTargetMachineBuilder::detectHost())
        .setRelocationModel(llvm::Reloc::PIC_)
        .setCodeModel(llvm::CodeModel::Small);
  }();
  return found;
}

/// A target machine serves one thread at a time and is slow to make, so all JITs borrow them from one pool.
std::shared_ptr<llvm::TargetMachine> borrow_machine() {
  static std::mutex mutex;
  static std::vector<std::unique_ptr<llvm::TargetMachine>> idle;
  const std::scoped_lock lock(mutex);
  if (idle.empty()) idle.push_back(succeed(host().createTargetMachine()));
  std::unique_ptr<llvm::TargetMachine> machine = std::move(idle.back());
  idle.pop_back();
  return {machine.release(), [](llvm::TargetMachine* returned) {
            const std::scoped_lock lock(mutex);
            idle.emplace_back(returned);
          }};
}

/// A kernel's module as it is first written.
struct Draft {
  static constexpr const char* name = "kernel";

  explicit Draft(const ir::Function& function) {
    context.setDiscardValueNames(true);
    module.setDataLayout(machine->createDataLayout());
    module.setTargetTriple(machine->getTargetTriple());
    codegen::write_kernel(unit, function, name);
  }

  const std::shared_ptr<llvm::TargetMachine> machine = borrow_machine();
  llvm::LLVMContext context;
  llvm::Module module{name, context};
  codegen::Unit unit{module};
};

/// Does all that comes before machine code.
void prepare(llvm::Module& module, Jit::Effort effort, llvm::TargetMachine& machine) {
  verify(module);
  const bool is_quick = effort == Jit::Effort::quick;
  if (!is_quick) optimise(module, machine);
  machine.setOptLevel(is_quick ? llvm::CodeGenOptLevel::None : llvm::CodeGenOptLevel::Less);
  machine.setFastISel(is_quick);
}

llvm::BLAKE3Result<> fingerprint(const llvm::Module& module) {
  llvm::SmallString<0> bitcode;
  llvm::BitcodeWriter writer(bitcode);
  writer.writeModule(module);
  writer.writeStrtab();
  return llvm::BLAKE3::hash(llvm::arrayRefFromStringRef(bitcode));
}

/// Each value is made by the first thread that needs it. Only those that need the same one wait.
template <typename Key, typename Value>
class Memo {
 public:
  const Value* find(const Key& key) {
    const std::scoped_lock lock(mutex_);
    const auto entry = entries_.find(key);
    return entry != entries_.end() && entry->second.is_made ? &entry->second.value : nullptr;
  }

  const Value& get(const Key& key, const std::function<Value()>& make) {
    std::unique_lock lock(mutex_);
    Entry& entry = entries_[key];
    lock.unlock();
    const std::scoped_lock making(entry.mutex);
    if (!entry.is_made) entry.value = make();
    entry.is_made = true;
    return entry.value;
  }

 private:
  struct Entry {
    std::mutex mutex;
    std::atomic<bool> is_made = false;
    Value value{};
  };

  std::mutex mutex_;
  std::map<Key, Entry> entries_;
};

}  // namespace

struct Jit::Session {
  using Entry = decltype(Kernel::entry);

  void start() {
    linker = succeed(orc::LLJITBuilder().setJITTargetMachineBuilder(host()).create());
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

  Entry generate(codegen::Unit& unit, llvm::Function& kernel, Effort effort, llvm::TargetMachine& machine) {
    const std::string name = fmt::format("kernel.{}", generated++);
    kernel.setName(name);
    prepare(unit.module, effort, machine);
    std::unique_ptr<llvm::MemoryBuffer> object = succeed(orc::SimpleCompiler(machine)(unit.module));

    const std::scoped_lock lock(linking);
    if (!linker) start();
    for (const auto& [symbol, native] : unit.natives) define(symbol, native);
    succeed(linker->addObjectFile(std::move(object)));
    return succeed(linker->lookup(name)).toPtr<Entry>();
  }

  /// Code names a site only by its number, so kernels that read alike, as those of tests often do, can share it.
  Kernel compile(const ir::Function& function, Effort effort) {
    Draft draft(function);
    const Entry entry = code.get({fingerprint(draft.module), effort}, [&] {
      return generate(draft.unit, *draft.module.getFunction(Draft::name), effort, *draft.machine);
    });
    return {entry, std::move(draft.unit.sites), function.span};
  }

  std::mutex linking;
  std::unique_ptr<orc::LLJIT> linker;
  std::set<std::string> defined;
  std::atomic<std::size_t> generated = 0;
  Memo<std::pair<llvm::BLAKE3Result<>, Effort>, Entry> code;
  Memo<std::pair<const ir::Function*, Effort>, Kernel> kernels;
};

Jit::Jit() : session_(std::make_unique<Session>()) {}
Jit::~Jit() = default;

const Kernel& Jit::kernel(const ir::Function& function, Effort effort) {
  if (const Kernel* best = session_->kernels.find({&function, Effort::optimised})) return *best;
  return session_->kernels.get({&function, effort}, [&] { return session_->compile(function, effort); });
}

std::string listing_of(const ir::Function& kernel, CodeForm form) {
  Draft draft(kernel);
  prepare(draft.module, Jit::Effort::optimised, *draft.machine);
  llvm::SmallString<0> text;
  llvm::raw_svector_ostream stream(text);
  if (form == CodeForm::llvm) {
    stream << draft.module;
  } else {
    llvm::legacy::PassManager passes;
    if (draft.machine->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::AssemblyFile))
      throw std::logic_error("internal error in the JIT: this machine has no assembly");
    passes.run(draft.module);
  }
  return std::string(text);
}

}  // namespace bwchain
