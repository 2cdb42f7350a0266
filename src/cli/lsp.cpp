#include <memory>

#include "cli/commands.hpp"
#include "rcg/lsp/server.hpp"

namespace rcg::cli {

Action define_lsp(Arguments& arguments) {
  const auto uses_stdio = std::make_shared<bool>();
  arguments.flag("--stdio", *uses_stdio, "Changes nothing; some editors add it");
  arguments.examples("  rcg lsp");
  // The protocol sets the status 1.
  return [uses_stdio] { return lsp::serve() ? Exit::passed : Exit::gate_failed; };
}

}  // namespace rcg::cli
