#include "cli/history_options.hpp"

#include "cli/progress_meter.hpp"

namespace rcg::cli {

void HistoryOptions::declare(Arguments& arguments) {
  declare_format(arguments, Formats::text_and_json);
  declare_agent(arguments);
  declare_colour(arguments);
  declare_stats(arguments);
  declare_no_cache(arguments);
  declare_models(arguments);
}

Exit HistoryOptions::answer(
    const std::function<std::string(engine::Workspace&, const commands::Progress&)>& work) const {
  engine::Workspace workspace({}, overrides(), !no_cache);
  print_with_usage(workspace, [&] {
    ProgressMeter meter(models.progress);
    return work(workspace, [&](std::size_t done, std::size_t total) { meter.update("commit", done, total); });
  });
  return Exit::passed;
}

}  // namespace rcg::cli
