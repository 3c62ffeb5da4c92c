#include "runtime/io/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <optional>
#include <thread>
#include <utility>

#include "stdlib/primitives/outcome.h"

namespace bwchain {
namespace {

using namespace std::chrono_literals;

[[noreturn]] void refuse_start(int code) {
  throw ProcessError("cannot start it: {}", std::generic_category().message(code));
}

struct Pipe {
  Pipe() {
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) refuse_start(errno);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    for (const int end : ends) ::close(end);
  }

  int reader() const { return ends[0]; }
  int writer() const { return ends[1]; }
  void close_writer() { ::close(std::exchange(ends[1], -1)); }

  std::array<int, 2> ends{-1, -1};
};

/// Not posix_spawn, which cannot make the child end with this process: a resumed run would meet it still running.
[[noreturn]] void become(char* const* words, const char* folder, int output, int failure) {
  ::setpgid(0, 0);
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  sigset_t none;
  sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  for (const int ignored : {SIGPIPE, SIGXFSZ}) (void)std::signal(ignored, SIG_DFL);
  ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  ::dup2(output, STDOUT_FILENO);
  ::dup2(output, STDERR_FILENO);
  if (::chdir(folder) == 0) ::execvp(words[0], words);
  const int code = errno;
  [[maybe_unused]] const ssize_t written = ::write(failure, &code, sizeof code);
  ::_exit(EXIT_FAILURE);
}

class Child {
 public:
  Child(std::span<const std::string> words, const std::filesystem::path& folder) {
    std::vector<char*> arguments;
    for (const std::string& word : words) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    Pipe failure;
    id_ = ::fork();
    if (id_ == 0) become(arguments.data(), folder.c_str(), output_.writer(), failure.writer());
    if (id_ < 0) refuse_start(errno);
    output_.close_writer();
    failure.close_writer();
    if (int code = 0; ::read(failure.reader(), &code, sizeof code) == sizeof code) {
      ::waitpid(id_, nullptr, 0);
      refuse_start(code);
    }
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  ~Child() {
    if (status_) return;
    ::kill(-id_, SIGTERM);
    const auto end_of_grace = std::chrono::steady_clock::now() + 2s;
    while (!has_ended() && std::chrono::steady_clock::now() < end_of_grace) std::this_thread::sleep_for(10ms);
    ::kill(-id_, SIGKILL);
    if (!status_) ::waitpid(id_, nullptr, 0);
  }

  bool has_ended() {
    if (int status = 0; !status_ && ::waitpid(id_, &status, WNOHANG) == id_) status_ = status;
    return status_.has_value();
  }
  int status() const { return *status_; }

  /// What it writes within a moment.
  std::string read() {
    pollfd waiting{output_.reader(), POLLIN, 0};
    if (::poll(&waiting, 1, 10) <= 0) return {};
    std::string bytes(pipe_size, '\0');
    bytes.resize(std::max<ssize_t>(::read(output_.reader(), bytes.data(), bytes.size()), 0));
    if (bytes.empty()) std::this_thread::sleep_for(1ms);
    return bytes;
  }

 private:
  static constexpr std::size_t pipe_size = 64 << 10;

  Pipe output_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

}  // namespace

void run_program(std::span<const std::string> words, const std::filesystem::path& folder, const Workers& workers,
                 const std::function<void(std::string_view line)>& output) {
  constexpr std::size_t longest_line = 4096;
  Child child(words, folder);
  std::string line;
  // What it has left running may keep the pipe open, so its end is not waited for.
  for (bool has_ended = false; !has_ended;) {
    workers.stop_if_interrupted();
    has_ended = child.has_ended();
    for (const char c : child.read()) {
      if (c != '\n') line += c;
      if (c == '\n' || line.size() == longest_line) output(std::exchange(line, {}));
    }
  }
  if (!line.empty()) output(line);
  if (WIFSIGNALED(child.status())) throw ProcessError("it has been ended by signal {}", WTERMSIG(child.status()));
  if (child.status() != 0) throw ProcessError("it has ended with status {}", WEXITSTATUS(child.status()));
}

}  // namespace bwchain
