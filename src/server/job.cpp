#include "server/job.hpp"

#include <fmt/format.h>

#include <csignal>
#include <cstdio>

#include "rcg/process/process.hpp"
#include "rcg/server/worker.hpp"

namespace rcg::server {

Outcome dispatch(const Job& job, const std::string& folder, const Workers& workers) {
  const Json order{{"operation", job.operation},
                   {"arguments", job.arguments},
                   {"repository", job.repository},
                   {"seconds", workers.seconds},
                   {"use_store", workers.use_store}};
  ProcessResult result;
  try {
    result =
        run_process({{workers.program, kWorkerCommand}, folder, {{kTokenVariable, std::nullopt}}}, compact_json(order));
  } catch (const Error& error) {
    return {Outcome::Kind::crashed, error.what()};
  }
  static_cast<void>(std::fputs(result.err.c_str(), stderr));
  if (result.status == 128 + SIGALRM) {
    return {Outcome::Kind::too_slow, "the request was stopped at the time limit, which --timeout sets"};
  }
  // One line of JSON, then the text.
  const std::size_t end = result.out.find('\n');
  if (result.status != 0 || end == std::string::npos) {
    return {Outcome::Kind::crashed, fmt::format("rcg ended with status {} while it answered", result.status)};
  }
  const Json head = Json::parse(result.out.substr(0, end));
  result.out.erase(0, end + 1);
  return {head.at("failed") ? Outcome::Kind::failed : Outcome::Kind::answered, std::move(result.out),
          head.at("warnings").get<std::vector<std::string>>()};
}

}  // namespace rcg::server
