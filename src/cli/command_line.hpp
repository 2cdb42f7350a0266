#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace rcg::cli {

enum class Exit { passed = 0, gate_failed = 1, trouble = 2 };

// Where a command declares its arguments. It keeps CLI11, which is slow to compile, to one source file.
// `names` are CLI11's: "--rev" is an option and "PATH" a positional argument.
class Arguments {
 public:
  explicit Arguments(CLI::App& command) : command_(command) {}

  void flag(const std::string& names, bool& value, const std::string& help);
  void text(const std::string& names, std::optional<std::string>& value, const std::string& help,
            const std::string& placeholder = "");
  void list(const std::string& names, std::vector<std::string>& values, const std::string& help);
  void choice(const std::string& names, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);
  void fraction(const std::string& names, std::optional<double>& value, const std::string& help);
  void positive(const std::string& names, std::optional<double>& value, const std::string& help,
                const std::string& placeholder);
  void bounded(const std::string& names, std::size_t& value, std::size_t least, std::size_t most,
               const std::string& help, const std::string& placeholder = "N");
  // An option that takes one value each time it is given.
  void repeated(const std::string& names, std::vector<std::string>& values, const std::string& help,
                const std::string& placeholder);
  // The help lists the options that `declare` adds apart from the others.
  void under_heading(const std::string& heading, const std::function<void()>& declare);
  void exclusive(const std::string& name, const std::string& other);
  void examples(const std::string& lines);

 private:
  CLI::App& command_;
};

using Action = std::function<Exit()>;

}  // namespace rcg::cli
