#include "formats/format.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {

namespace {

Trigger rulesync_trigger(FrontMatter& front_matter) {
  Trigger trigger;
  if (!front_matter.flag("root").value_or(false)) trigger = front_matter.globs({"globs"}).value_or(trigger);
  trigger.made_for = front_matter.values("targets");
  if (contains(trigger.made_for, "*")) trigger.made_for.clear();
  return trigger;
}

}  // namespace

// Rulesync writes each agent's files from these.
Format rulesync_format() {
  return {.name = "rulesync",
          .folders = {".rulesync/rules/"},
          .extensions = {".md"},
          .trigger = rulesync_trigger,
          .binds_all = true,
          .holds_lists = false};
}

}  // namespace rcg::formats
