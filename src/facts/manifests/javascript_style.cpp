#include "facts/manifest.hpp"

namespace rcg::facts {

void add_prettier_options(Manifest& manifest, const Value& options) {
  manifest.setting(kLineLength, "js", at(options, "printWidth"));
  if (const Value& tabs = at(options, "useTabs"); tabs.text == "true") {
    manifest.setting(kIndentation, "js", "tab", manifest.line_of(tabs));
  } else {
    manifest.setting(kIndentation, "js", at(options, "tabWidth"));
  }
  for (const char* key : {"singleQuote", "jsxSingleQuote"}) {
    const Value& single = at(options, key);
    if (is_given(single))
      manifest.setting(kQuoteStyle, "js", single.text == "true" ? "single quote" : "double quote",
                       manifest.line_of(single));
  }
  for (const Value& narrower : at(options, "overrides").items) add_prettier_options(manifest, at(narrower, "options"));
}

void read_prettier(Manifest& manifest) {
  static const Pattern option(R"(^\s*(\w+): *(\w+),? *$)");
  const std::string extension = extension_of(manifest.name());
  if (!extension.ends_with("js") && !extension.ends_with("ts")) {
    const std::string_view text = manifest.text();
    add_prettier_options(manifest, trim(text).starts_with('{') ? parse_json(text)
                                   : extension == ".toml"      ? parse_toml(text)
                                                               : config::parse_yaml(text));
    return;
  }
  // A program is not run, so only its literal options are known.
  for (const Pattern::Match& match : option.find_all(manifest.text())) {
    const Value literal{
        Value::Kind::scalar, std::string(match[2]), {}, std::string(match[1]), manifest.line_at(match[1])};
    if (is_digit(match[2].front()) || match[2] == "true" || match[2] == "false")
      add_prettier_options(manifest, {Value::Kind::map, "", {literal}});
  }
}

void read_biome(Manifest& manifest) {
  const Value file = parse_json(manifest.text());
  for (const char* section : {"formatter", "javascript/formatter"}) {
    const Value& formatter = at(file, section);
    if (at(formatter, "enabled").text == "false") return;
    manifest.setting(kLineLength, "js", at(formatter, "lineWidth"));
    manifest.setting(kIndentation, "js", at(formatter, "indentStyle"));
    if (at(formatter, "indentStyle").text == "space")
      manifest.setting(kIndentation, "js", at(formatter, "indentWidth"));
    if (const Value& quotes = at(formatter, "quoteStyle"); is_given(quotes))
      manifest.setting(kQuoteStyle, "js", quotes.text + " quote", manifest.line_of(quotes));
  }
}

void read_test_runner_config(Manifest& manifest) {
  static const Pattern floor(R"(\b(?:lines|statements|branches|functions)["]?: *(\d+))");
  for (const Pattern::Match& match : floor.find_all(manifest.text()))
    manifest.setting(kCoverage, "js", match[1], manifest.line_at(match[0]));
}

}  // namespace rcg::facts
