#include "rcg/process/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "rcg/process/platform.hpp"

#if defined(__GLIBC__) && __GLIBC_MINOR__ < 29
#define RCG_SPAWN_MAY_LACK_CHDIR
extern "C" [[gnu::weak]] int posix_spawn_file_actions_addchdir_np(posix_spawn_file_actions_t*, const char*) noexcept;
#endif

namespace rcg {
namespace {

// A program must not inherit the channels of one that another thread starts. macOS sees to that when spawning, and
// Linux when opening.
#ifdef __APPLE__
constexpr short kSpawnFlags = POSIX_SPAWN_CLOEXEC_DEFAULT;
constexpr int kSocketType = SOCK_STREAM;
int open_pipe(int* ends) { return pipe(ends); }
#else
constexpr short kSpawnFlags = 0;
constexpr int kSocketType = SOCK_STREAM | SOCK_CLOEXEC;
int open_pipe(int* ends) { return pipe2(ends, O_CLOEXEC); }
#endif

struct Channel {
  Descriptor ours;
  Descriptor theirs;
};

Channel output_channel() {
  std::array<int, 2> ends{};
  if (open_pipe(ends.data()) != 0) throw Error(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

// A socket, because only send() can write to a program that has exited without raising SIGPIPE.
Channel input_channel() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, kSocketType, 0, ends.data()) != 0) {
    throw Error(fmt::format("cannot make a socket pair: {}", std::strerror(errno)));
  }
  // macOS ignores MSG_DONTWAIT when sending.
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::vector<std::string> environment_with(const EnvChanges& changes) {
  std::vector<std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string variable = *entry;
    if (!changes.contains(variable.substr(0, variable.find('=')))) variables.push_back(variable);
  }
  for (const auto& [name, value] : changes) {
    if (value) variables.push_back(name + "=" + *value);
  }
  return variables;
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

void start_in(const std::filesystem::path& folder, posix_spawn_file_actions_t& actions,
              [[maybe_unused]] std::vector<std::string>& arguments) {
#ifdef RCG_SPAWN_MAY_LACK_CHDIR
  if (posix_spawn_file_actions_addchdir_np == nullptr) {
    arguments.insert(arguments.begin(), {"/usr/bin/env", "--chdir", folder, "--"});
    return;
  }
#endif
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
}

void receive(Descriptor& source, std::string& buffer) {
  std::array<char, 65536> chunk;
  const ssize_t count = ::read(source.get(), chunk.data(), chunk.size());
  if (count > 0) {
    buffer.append(chunk.data(), static_cast<std::size_t>(count));
  } else if (count == 0 || errno != EINTR) {
    source.close();
  }
}

}  // namespace

Process::Process(const ProcessSpec& spec) : limits_(spec.limits) {
  Channel in = input_channel();
  Channel out = output_channel();
  Channel err = output_channel();
  std::vector<std::string> arguments = spec.arguments;
  std::vector<std::string> variables = environment_with(spec.env);
  const std::string& program = spec.arguments.at(0);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in.theirs.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out.theirs.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err.theirs.get(), STDERR_FILENO);
  if (!spec.folder.empty()) start_in(spec.folder, actions, arguments);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // A background thread blocks Ctrl-C and SIGTERM, and the program must not inherit that.
  sigset_t unblocked;
  sigemptyset(&unblocked);
  posix_spawnattr_setsigmask(&attributes, &unblocked);
  constexpr short kFlags = kSpawnFlags | POSIX_SPAWN_SETSIGMASK;
  posix_spawnattr_setflags(&attributes, limits_ ? kFlags | POSIX_SPAWN_SETPGROUP : kFlags);
  const int failure = posix_spawnp(&pid_, arguments[0].c_str(), &actions, &attributes,
                                   null_terminated(arguments).data(), null_terminated(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);

  if (failure == ENOENT && (spec.folder.empty() || std::filesystem::exists(spec.folder))) {
    throw ProgramNotFound(fmt::format("cannot run '{}': it is not installed, or not in PATH", program));
  }
  if (failure != 0) {
    throw Error(fmt::format("cannot run '{}' in '{}': {}", program, spec.folder.string(), std::strerror(failure)));
  }
  in_ = std::move(in.ours);
  out_ = std::move(out.ours);
  err_ = std::move(err.ours);
}

Process::~Process() {
  if (pid_ == 0) return;
  kill(limits_ ? -pid_ : pid_, limits_ ? SIGKILL : SIGTERM);
  in_.close();
  out_.close();
  err_.close();
  wait();
}

std::optional<std::string> Process::read_line() {
  while (output_.find('\n') == std::string::npos && out_.is_open()) exchange();
  const std::size_t length = output_.find('\n');
  if (length == std::string::npos) return std::nullopt;
  std::string line = output_.substr(0, length);
  output_.erase(0, length + 1);
  return line;
}

std::optional<std::string> Process::read(std::size_t count) {
  while (output_.size() < count && out_.is_open()) exchange();
  if (output_.size() < count) return std::nullopt;
  std::string bytes = output_.substr(0, count);
  output_.erase(0, count);
  return bytes;
}

ProcessResult Process::finish() {
  while (!input_.empty()) exchange();
  in_.close();
  while (out_.is_open() || err_.is_open()) exchange();
  // It may have closed its output and gone on.
  for (siginfo_t end{};
       limits_ && waitid(P_PID, static_cast<id_t>(pid_), &end, WEXITED | WNOHANG | WNOWAIT) == 0 && end.si_pid == 0;)
    poll(nullptr, 0, std::min(time_left(), 5));
  return {wait(), std::move(output_), std::move(errors_)};
}

int Process::time_left() const {
  if (!limits_) return -1;
  const auto left =
      std::chrono::ceil<std::chrono::milliseconds>(start_ + limits_->time - std::chrono::steady_clock::now());
  if (left.count() <= 0) throw LimitPassed(fmt::format("did not finish in {} s", limits_->time.count()));
  if (output_.size() + errors_.size() > limits_->output_bytes)
    throw LimitPassed(fmt::format("printed more than {} bytes", limits_->output_bytes));
  return static_cast<int>(left.count());
}

void Process::exchange() {
  std::array<pollfd, 3> streams{
      {{input_.empty() ? -1 : in_.get(), POLLOUT, 0}, {out_.get(), POLLIN, 0}, {err_.get(), POLLIN, 0}}};
  if (poll(streams.data(), streams.size(), time_left()) < 0) {
    if (errno == EINTR) return;
    throw Error(fmt::format("cannot wait for a program: {}", std::strerror(errno)));
  }
  if (streams[0].revents != 0) {
    const ssize_t sent = send(in_.get(), input_.data(), input_.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      input_.erase(0, static_cast<std::size_t>(sent));
    } else if (errno != EAGAIN && errno != EINTR) {
      input_.clear();  // The program has stopped reading; its exit status tells whether that is a failure.
    }
  }
  if (streams[1].revents != 0) receive(out_, output_);
  if (streams[2].revents != 0) receive(err_, errors_);
}

int Process::wait() {
  int status = 0;
  while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
  }
  pid_ = 0;
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

ProcessResult run_process(const ProcessSpec& spec, std::string_view input) {
  Process process(spec);
  process.write(input);
  return process.finish();
}

std::optional<std::string> env_value(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

}  // namespace rcg
