#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "rcg/commands/gc.hpp"
#include "rcg/report/garbage.hpp"

namespace rcg::cli {

Action define_gc(Arguments& arguments) {
  const auto options = std::make_shared<CommonOptions>();
  options->declare_format(arguments, Formats::text_and_json);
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
