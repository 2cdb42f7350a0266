#include "rcg/server/worker.hpp"

#include <sys/time.h>

#include <algorithm>
#include <csignal>

#include "rcg/process/platform.hpp"
#include "rcg/support/error.hpp"
#include "server/answers.hpp"

namespace rcg::server {
namespace {

void end_process_after(double seconds) {
  // The server blocks signals, and its children inherit that.
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  static_cast<void>(std::signal(SIGALRM, SIG_DFL));
  constexpr long kMillion = 1'000'000;
  const long microseconds = std::max(1L, static_cast<long>(seconds * kMillion));
  const itimerval timer{.it_value = {microseconds / kMillion, static_cast<suseconds_t>(microseconds % kMillion)}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

}  // namespace

std::string work(std::string_view job) {
  // cpp-httplib leaves its connections open in child processes.
  close_other_descriptors();
  const Json order = Json::parse(job);
  end_process_after(order.at("seconds"));
  Outcome outcome;
  try {
    outcome = answer({order.at("operation"), order.at("arguments"), order.at("repository")}, order.at("use_store"));
  } catch (const Error& error) {
    outcome = {Outcome::Kind::failed, error.what()};
  }
  return compact_json({{"failed", outcome.kind == Outcome::Kind::failed}, {"warnings", outcome.warnings}}) + '\n' +
         outcome.text;
}

}  // namespace rcg::server
