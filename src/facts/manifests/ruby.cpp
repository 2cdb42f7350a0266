#include "facts/manifest.hpp"

namespace rcg::facts {

// Ruby is not run, so a task is known by its last name alone, and any code that may define more leaves the list open.
void read_rakefile(Manifest& manifest) {
  static const Pattern task(R"(^\s*(?:multi)?task[ (]+[:"']?([\w:-]*\w))");
  static const Pattern other_source(
      R"(^\s*(?:require|load|import)|Task\.new|load_tasks|task[ (]+(?:"[^"\n]*#\{|\w+\s*(?:=>|do|$)))");
  for (const Pattern::Match& match : task.find_all(manifest.text())) {
    manifest.task("rake", match[1], "", manifest.line_at(match[1]));
    manifest.task("rake", "*:" + std::string(match[1]));
  }
  if (other_source.is_in(manifest.text())) manifest.task("rake", "*");
}

void read_gemfile(Manifest& manifest) {
  static const Pattern gem(
      R"((?:^\s*gem|_dependency)[ (]+['"]([\w.-]+)['"](?:, *['"]([^'"\n]+))?|^    ([\w.-]+) \((\d[\d.]*))");
  static const Pattern ruby(R"(^ruby +['"]([^'"\n]+)|required_ruby_version *= *\[?['"]([^'"\n]+))");
  for (const Pattern::Match& match : gem.find_all(manifest.text())) {
    const std::size_t name = match[1].empty() ? 3 : 1;
    manifest.dependency(match[name], match[name + 1], manifest.line_at(match[name]));
  }
  for (const Pattern::Match& match : ruby.find_all(manifest.text())) {
    const bool is_pin = !match[1].empty();
    manifest.version("ruby", match[is_pin ? 1 : 2], manifest.line_at(match[0]),
                     is_pin ? Fact::Bound::exact : Fact::Bound::requirement);
  }
}

void read_rubocop(Manifest& manifest) {
  const Value file = config::parse_yaml(manifest.text());
  manifest.version("ruby", at(file, "AllCops/TargetRubyVersion"), Fact::Bound::incidental);
  for (const Value& cop : file.items) {
    if (at(cop, "Enabled").text == "false") continue;
    if (cop.key == "Layout/LineLength") manifest.setting(kLineLength, "ruby", at(cop, "Max"));
    if (cop.key == "Layout/IndentationWidth") manifest.setting(kIndentation, "ruby", at(cop, "Width"));
    if (const Value& style = at(cop, "EnforcedStyle"); cop.key == "Style/StringLiterals" && is_given(style))
      manifest.setting(kQuoteStyle, "ruby", has_text(style.text, "single") ? "single quote" : "double quote",
                       style.line);
  }
}

}  // namespace rcg::facts
