#include "config/fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "rcg/config/limits.hpp"
#include "rcg/support/text.hpp"

namespace rcg::config {
namespace {

void check_version(const Value& member, int newest_version) {
  const auto version = to_int(member.text);
  if (!version || *version < 1) throw InputError(member.line, fmt::format("`version` must be {}", newest_version));
  if (*version > newest_version) {
    throw InputError(member.line, fmt::format("this file is of version {}, and this rcg reads version {}; upgrade rcg",
                                              *version, newest_version));
  }
}

}  // namespace

void read_versioned(std::string_view bytes, std::string_view path, const std::function<void(const Value&)>& read,
                    int newest_version) {
  try {
    require_modest_size(bytes.size());
    const auto root = parse_yaml(decode_text(bytes));
    for (const auto& member : root.items) {
      if (plain_key(member.key) == "version") check_version(member, newest_version);
    }
    read(root);
  } catch (const InputError& error) {
    throw SettingsError(fmt::format("{}:{}: {}", path, std::max(1, error.line()), error.what()));
  }
}

std::string_view one_of(std::string_view word, const std::vector<std::string_view>& known, std::string_view what,
                        int line) {
  if (const auto same = std::ranges::find(known, word); same != known.end()) return *same;
  const auto best = nearest(word, known);
  if (best.empty()) {
    throw InputError(line, fmt::format("unknown {} `{}`; expected one of {}", what, word, fmt::join(known, ", ")));
  }
  if (plain_key(best) != plain_key(word)) {
    throw InputError(line, fmt::format("unknown {} `{}`; did you mean `{}`?", what, word, best));
  }
  return best;
}

const std::vector<Value>& members_of(const Value& value, std::string_view what) {
  if (value.kind != Value::Kind::map && value.kind != Value::Kind::null) {
    throw InputError(value.line, fmt::format("{} must be written as `key: value` pairs", what));
  }
  std::set<std::string> keys;
  for (const auto& member : value.items) {
    if (!keys.insert(plain_key(member.key)).second) {
      throw InputError(member.line, fmt::format("`{}` is given twice", member.key));
    }
  }
  return value.items;
}

std::vector<Value> scalars_of(const Value& member) {
  if (member.kind == Value::Kind::null) return {};
  auto items = member.kind == Value::Kind::list ? member.items : std::vector{member};
  for (const auto& item : items) {
    if (item.kind != Value::Kind::scalar || trim(item.text).empty()) {
      throw InputError(item.kind == Value::Kind::null ? member.line : item.line,
                       fmt::format("`{}` must be a list of non-empty strings", member.key));
    }
  }
  return items;
}

std::vector<std::string> texts_of(const Value& member) {
  std::vector<std::string> texts;
  for (const auto& item : scalars_of(member)) texts.push_back(item.text);
  return texts;
}

bool to_switch(const Value& member) {
  if (const auto on = to_bool(member.text)) return *on;
  throw InputError(member.line, fmt::format("`{}` must be true or false, not `{}`", member.key, member.text));
}

}  // namespace rcg::config
