#include "facts/manifest.hpp"

namespace rcg::facts {

// tox makes an environment of any mix of the factors that it knows, so a name with braces is open from the first.
void add_tox_environments(Manifest& manifest, std::string_view list) {
  static const Pattern environment(R"(([\w.*-]*)(\{[^}]*\}[^\s,]*)|([\w.*-]+))");
  manifest.add(Fact::Kind::runner, "tox", "", "", 0);
  for (const char* built_in : {"py*", "ALL"}) manifest.task("tox", built_in);
  for (const Pattern::Match& match : environment.find_all(list))
    manifest.task("tox", match[3].empty() ? std::string(match[1]) + '*' : std::string(match[3]));
}

void read_python_ini(Manifest& manifest) {
  static const Pattern factor(R"(^([\w,{}!-]+): )");
  const Value file = parse_ini(manifest.text());
  for (const Value& section : file.items) {
    if (section.key == "tox" || section.key == "tox:tox")
      add_tox_environments(manifest, at(section, "envlist").text + ' ' + at(section, "env_list").text);
    if (section.key.starts_with("testenv:"))
      add_tox_environments(manifest, section.key.substr(section.key.find(':') + 1));
    for (const Value& option : section.items) {
      if (option.key == "max-line-length" || option.key == "max_line_length")
        manifest.setting(kLineLength, "python", option);
      if (option.key == "fail_under") manifest.setting(kCoverage, "python", option);
      if (option.key == "python_requires") manifest.version("python", option, Fact::Bound::requirement);
      if (section.key != "testenv") continue;
      for (const Pattern::Match& match : factor.find_all(option.text)) add_tox_environments(manifest, match[1]);
    }
  }
}

}  // namespace rcg::facts
