#include "formats/declared.hpp"

#include "rcg/config/input.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {

bool read_rank(const Setting& setting, Declared& declared, std::vector<Diagnostic>& diagnostics) {
  if (setting.key == "priority") {
    declared.priority = config::to_int(join(setting.values, ","));
    if (!declared.priority) {
      diagnostics.push_back({{"", setting.line, setting.line},
                             "ignored_setting",
                             Level::note,
                             "this `priority` ranks nothing; to rank rules, give a whole number (the higher wins)"});
    }
    return true;
  }
  if (setting.key != "supersedes" && setting.key != "overrides") return false;
  for (const auto& name : glob::split_list(join(setting.values, ","))) {
    declared.supersedes.push_back(name.starts_with("./") ? name.substr(2) : name);
  }
  return true;
}

}  // namespace rcg::formats
