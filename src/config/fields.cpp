#include "config/fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <set>

#include "rcg/config/limits.hpp"
#include "rcg/support/text.hpp"

namespace rcg::config {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    auto diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const auto above = row[j];
      row[j] = std::min({above + 1, row[j - 1] + 1, diagonal + (c == b[j - 1] ? 0 : 1)});
      diagonal = above;
    }
  }
  return row.back();
}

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

std::string_view nearest(std::string_view word, const std::vector<std::string_view>& known) {
  const auto plain = plain_key(word);
  std::string_view best;
  auto least = std::max<std::size_t>(2, plain.size() / 3) + 1;
  for (const auto candidate : known) {
    if (const auto distance = edit_distance(plain, plain_key(candidate)); distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::string_view one_of(std::string_view word, const std::vector<std::string_view>& known, std::string_view what,
                        int line) {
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

std::vector<Value> scalars_of(const Value& value, std::string_view what) {
  if (value.kind == Value::Kind::null) return {};
  auto items = value.kind == Value::Kind::list ? value.items : std::vector{value};
  for (const auto& item : items) {
    if (item.kind != Value::Kind::scalar || trim(item.text).empty()) {
      throw InputError(item.kind == Value::Kind::null ? value.line : item.line,
                       fmt::format("`{}` must be a list of non-empty strings", what));
    }
  }
  return items;
}

}  // namespace rcg::config
