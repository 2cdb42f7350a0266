#include <fmt/format.h>

#include "formats/format.hpp"
#include "formats/hidden_text.hpp"
#include "formats/named_things.hpp"
#include "rcg/config/input.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

constexpr std::size_t largest_file = std::size_t{1} << 20U;

Document unreadable(int line, const char* code, const std::string& cause) {
  Document document;
  document.header.content = Header::Content::unreadable;
  document.header.problem = {{"", line, line}, code, Level::error, cause + ". None of its rules were checked"};
  return document;
}

}  // namespace

Document parse(std::string_view format, std::string_view bytes) {
  const auto* known = find_format(format);
  if (known == nullptr) throw Error(fmt::format("unknown format `{}`", format));
  if (bytes.size() > largest_file) {
    return unreadable(0, "too_large", "this file is larger than 1 MiB; split it, or list it under `exclude`");
  }
  const char* code = "not_utf8";
  try {
    const auto text = config::decode_text(bytes);
    code = "invalid_rule_list";
    Document document = known->read(text);
    document.header.bytes = trim(text).empty() ? 0 : bytes.size();
    document.header.named = find_named_things(document.passages);
    report_hidden_text(text, document.diagnostics);
    return document;
  } catch (const config::InputError& error) {
    return unreadable(error.line(), code, error.what());
  }
}

}  // namespace rcg::formats
