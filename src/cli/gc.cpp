#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "rcg/commands/gc.hpp"
#include "rcg/report/garbage.hpp"

namespace rcg::cli {

Action define_gc(Arguments& arguments) {
  const auto options = std::make_shared<CommonOptions>();
  arguments.choice("--format", options->format, {"text", "json"}, "The report's format (default: text)");
  arguments.examples("  rcg gc\n  git fetch --prune && rcg gc --format json");
  return [options] {
    engine::Workspace workspace({}, {});
    options->print_answer(workspace, [&] {
      return report::render_collection(commands::collect_garbage(workspace), options->format == "json");
    });
    return Exit::passed;
  };
}

}  // namespace rcg::cli
