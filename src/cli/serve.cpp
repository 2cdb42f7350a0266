#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <iostream>
#include <iterator>
#include <memory>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "rcg/process/platform.hpp"
#include "rcg/server/api.hpp"
#include "rcg/server/mcp.hpp"
#include "rcg/server/worker.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

struct WorkerOptions {
  std::optional<double> seconds;
  bool no_cache = false;

  void declare(Arguments& arguments) {
    arguments.positive("--timeout", seconds, "Stop the work on a request after this long (default: 60)", "SECONDS");
    arguments.flag("--no-cache", no_cache, "Neither read nor write the store");
  }

  server::Workers workers() const {
    server::Workers workers{.program = running_program(), .use_store = !no_cache};
    if (seconds) workers.seconds = *seconds;
    return workers;
  }
};

struct ServeOptions : WorkerOptions {
  std::vector<std::string> folders;
  std::optional<std::string> host;
  bool describe = false;
  server::Settings settings;
};

struct McpOptions : WorkerOptions {
  std::optional<std::string> folder;
};

[[noreturn]] void become_server(const server::Settings& settings) {
  std::string program = std::filesystem::path(settings.workers.program).replace_filename("rcg-http");
  std::vector<std::string> words = settings.to_words();
  std::vector<char*> pointers{program.data()};
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  execv(program.c_str(), pointers.data());
  throw Error(fmt::format("cannot run {}: {}. It is built and installed with rcg, and belongs in the same folder",
                          program, std::generic_category().message(errno)));
}

}  // namespace

Action define_serve(Arguments& arguments) {
  const auto options = std::make_shared<ServeOptions>();
  server::Settings& defaults = options->settings;
  arguments.list("DIR", options->folders, "The repositories to serve, each DIR or NAME=DIR (default: this one)");
  arguments.text("--host", options->host,
                 "The address to listen on (default: 127.0.0.1). Any but loopback needs a token in RCG_SERVE_TOKEN",
                 "ADDRESS");
  arguments.bounded("--port", defaults.port, 0, 65535, "The port (default: 7240); 0 takes a free one");
  arguments.repeated("--allow-host", defaults.allowed_hosts, "Another name by which clients reach the server", "NAME");
  arguments.bounded("--jobs", defaults.jobs, 1, 256, "Work on this many requests at once (default: 4)");
  arguments.bounded("--max-body", defaults.max_body, 1, std::size_t{1} << 30,
                    "Refuse a larger request body (default: 1048576)", "BYTES");
  options->declare(arguments);
  arguments.flag("--openapi", options->describe, "Print the OpenAPI description, and serve nothing");
  arguments.examples("  rcg serve\n  rcg serve --port 8000 ~/shop billing=/srv/git/billing");
  return [options] {
    if (options->describe) {
      print_result(server::openapi());
      return Exit::passed;
    }
    server::Settings& settings = options->settings;
    settings.repositories = server::repositories_of(options->folders);
    if (options->host) settings.host = *options->host;
    settings.workers = options->workers();
    become_server(settings);
  };
}

Action define_mcp(Arguments& arguments) {
  const auto options = std::make_shared<McpOptions>();
  arguments.text("DIR", options->folder, "The corpus root (default: the whole work tree)");
  options->declare(arguments);
  arguments.examples("  claude mcp add rcg -- rcg mcp");
  return [options] {
    server::serve_mcp(std::cin, std::cout, server::corpus_root(options->folder), options->workers());
    return Exit::passed;
  };
}

Action define_worker(Arguments& /*arguments*/) {
  return [] {
    print_result(server::work(std::string(std::istreambuf_iterator<char>(std::cin), {})));
    return Exit::passed;
  };
}

}  // namespace rcg::cli
