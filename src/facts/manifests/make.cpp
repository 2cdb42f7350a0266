#include <map>
#include "facts/manifest.hpp"

namespace rcg::facts {

namespace {

using MakeVariables = std::map<std::string_view, std::string>;

// What only running make could tell becomes `*`.
std::string expand_make(std::string_view text, const MakeVariables& variables) {
  static const Pattern reference(R"(\$((\((?:[^()]++|(?2))*+\))|\{[^}]*\}|.)|%)");
  constexpr std::size_t kLongest = 4096;
  std::string expanded;
  std::size_t done = 0;
  for (const Pattern::Match& match : reference.find_all(text)) {
    expanded += text.substr(done, offset_in(text, match[0]) - done);
    const auto known = match[1].size() > 2 ? variables.find(match[1].substr(1, match[1].size() - 2)) : variables.end();
    expanded += known == variables.end() || expanded.size() > kLongest ? "*" : known->second;
    done = offset_in(text, match[0]) + match[0].size();
  }
  return expanded.append(text.substr(done));
}

}  // namespace

void read_makefile(Manifest& manifest) {
  static const Pattern variable(R"(^ *(?:export |override )?([\w.-]+)[ \t]*(\+|\?|!|:{1,3})?=[ \t]*((?:.*\\\n)*.*))");
  static const Pattern rule(
      R"(^ *((?:\$(\((?:[^()\n]++|(?2))*\))|\\\n|[^\s:#=]|[ \t](?<!^\t))++)::?(?![:=])(?:.*\\\n)*.*((?:\n\t.*)*))");
  static const Pattern include(R"(^ *[-s]?include +([^#\n]+))");
  static const Pattern computed(R"(^ *\$\((?:eval|foreach|call) |^\.DEFAULT *:)");
  static const Pattern environment(R"((?:\.env[\w.*]*|\.d)\z)");
  MakeVariables variables;
  for (const Pattern::Match& match : variable.find_all(manifest.text())) {
    // Of two branches of a conditional, either may hold.
    std::string value = match[2] == "!" ? "*" : expand_make(trim(match[3].substr(0, match[3].find('#'))), variables);
    std::string& known = variables[match[1]];
    known += (known.empty() ? "" : " ") + value;
  }
  for (const Pattern::Match& match : rule.find_all(manifest.text())) {
    const std::string targets = expand_make(match[1], variables);
    for (const std::string_view target : split_words(targets))
      manifest.task("make", target, trim(match[3]), manifest.line_at(match[0]));
  }
  for (const Pattern::Match& match : include.find_all(manifest.text())) {
    const std::string files = expand_make(match[1], variables);
    for (const std::string_view file : split_words(files)) {
      if (!environment.is_in(file)) manifest.add(Fact::Kind::include, "make", file, "", manifest.line_at(match[0]));
    }
  }
  if (computed.is_in(manifest.text())) manifest.task("make", "*");
}

}  // namespace rcg::facts
