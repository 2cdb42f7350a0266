#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/process/descriptor.hpp"
#include "rcg/support/error.hpp"

namespace rcg {

// Changes to the inherited environment. A variable without a value is removed.
using EnvChanges = std::map<std::string, std::optional<std::string>>;

struct ProcessLimits {
  std::chrono::seconds time{};
  std::size_t output_bytes = 0;
};

struct ProcessSpec {
  std::vector<std::string> arguments;  // the first is the program, looked up in PATH; no shell is involved
  std::filesystem::path folder;        // empty: the current one
  EnvChanges env;
  std::optional<ProcessLimits> limits;  // past them it is killed, with all that it has started
};

struct ProcessResult {
  int status = 0;  // the exit code, or 128 plus the signal
  std::string out;
  std::string err;
};

class ProgramNotFound : public Error {
 public:
  using Error::Error;
};

// The message goes on from the program's name: "did not finish in 5 s".
class LimitPassed : public Error {
 public:
  using Error::Error;
};

// A running program. Its three streams are served together, so no amount of input or output can deadlock.
class Process {
 public:
  explicit Process(const ProcessSpec& spec);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Terminates the program unless finish() was called.
  ~Process();

  void write(std::string_view bytes) { input_ += bytes; }
  // These give nothing if the output ends first.
  std::optional<std::string> read_line();
  std::optional<std::string> read(std::size_t count);
  // Ends the input and waits. The result has the output that was not read yet.
  ProcessResult finish();

 private:
  void exchange();
  int wait();
  // In milliseconds, or -1 for no limit. Throws LimitPassed.
  int time_left() const;

  std::optional<ProcessLimits> limits_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  pid_t pid_ = 0;
  Descriptor in_;
  Descriptor out_;
  Descriptor err_;
  std::string input_;
  std::string output_;
  std::string errors_;
};

ProcessResult run_process(const ProcessSpec& spec, std::string_view input = {});

// The value of an environment variable, unless it is unset or empty.
std::optional<std::string> env_value(const char* name);

}  // namespace rcg
