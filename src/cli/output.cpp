#include "cli/output.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "rcg/model/names.hpp"
#include "rcg/process/process.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::cli {
namespace {

bool write_all(std::FILE* stream, std::string_view text) {
  // The exit status should tell of the gate, whoever reads the report.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

}  // namespace

bool wants_colour(std::string_view when) {
  if (when != "auto") return when == "always";
  return !env_value("NO_COLOR") && env_value("TERM") != "dumb" && isatty(STDOUT_FILENO) == 1;
}

void print_result(std::string_view text) { print_verbatim(inert_in_log(text)); }

void print_verbatim(std::string_view text) {
  if (write_all(stdout, text) || errno == EPIPE) return;
  throw Error("cannot write the report: " + std::generic_category().message(errno));
}

void print_aside(std::string_view text) { write_all(stderr, inert_in_log(text)); }

void print_message(std::string_view level, std::string_view message) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(trim(message), '\n')) lines.push_back(printable(line));
  print_aside(fmt::format("rcg: {}: {}\n", level, join(lines, "\n  ")));
}

void print_diagnostic(const Diagnostic& diagnostic) {
  const auto& [file, line, end_line] = diagnostic.place;
  const std::string place = file.empty() ? "" : line > 0 ? fmt::format("{}:{}: ", file, line) : file + ": ";
  print_message(name_of(diagnostic.level), printable(place) + one_line(diagnostic.message));
}

}  // namespace rcg::cli
