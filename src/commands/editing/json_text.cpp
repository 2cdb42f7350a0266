#include "commands/editing/json_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rcg/config/limits.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::commands {
namespace {

constexpr std::string_view kJsonSpace = " \t\r\n";
constexpr int kDeepestJson = 100;

JsonText::Value parsed_json(const std::string& bytes) {
  const auto within_depth = [](int depth, JsonText::Value::parse_event_t, JsonText::Value&) {
    if (depth > kDeepestJson) throw Error("it is nested too deeply");
    return true;
  };
  try {
    return JsonText::Value::parse(bytes, within_depth, true, true);
  } catch (const JsonText::Value::parse_error& error) {
    const std::string_view read = std::string_view(bytes).substr(0, error.byte - 1);
    throw Error(fmt::format("it is not valid JSON at line {}", std::ranges::count(read, '\n') + 1));
  } catch (const JsonText::Value::exception&) {
    throw Error("it is not valid JSON");
  }
}

}  // namespace

JsonText::JsonText(std::string bytes) : bytes_(std::move(bytes)) {
  config::require_modest_size(bytes_.size());
  if (trim(bytes_).empty() || trim(bytes_) == kByteOrderMark) bytes_ = std::string(trim(bytes_)) + "{}\n";
  value_ = parsed_json(bytes_);
  if (!value_.is_object()) throw Error("it is not a JSON object");
}

const JsonText::Value* JsonText::find(const Pointer& place) const {
  return value_.contains(place) ? &value_.at(place) : nullptr;
}

// A string, a comment, or else one byte.
std::size_t JsonText::end_of_token(std::size_t at) const {
  const std::string_view rest = std::string_view(bytes_).substr(at);
  if (rest.starts_with("//")) return std::min(bytes_.find_first_of("\r\n", at), bytes_.size());
  if (rest.starts_with("/*")) return bytes_.find("*/", at + 2) + 2;
  if (!rest.starts_with('"')) return at + 1;
  for (++at; bytes_[at] != '"';) at += bytes_[at] == '\\' ? 2 : 1;
  return at + 1;
}

std::size_t JsonText::next_token(std::size_t at) const {
  while (is_space(bytes_[at]) || bytes_[at] == '/') at = end_of_token(at);
  return at;
}

std::size_t JsonText::end_of_value(std::size_t at) const {
  if (!contains(std::string_view("{[\""), bytes_[at])) return bytes_.find_first_of(",]}/ \t\r\n", at);
  int depth = 0;
  do {
    if (bytes_[at] == '{' || bytes_[at] == '[') ++depth;
    if (bytes_[at] == '}' || bytes_[at] == ']') --depth;
    at = end_of_token(at);
  } while (depth > 0);
  return at;
}

std::vector<JsonText::Item> JsonText::items_in(Span container) const {
  std::vector<Item> items;
  for (std::size_t at = next_token(container.begin + 1); at + 1 < container.end;) {
    Item item{.begin = at};
    if (bytes_[container.begin] == '{') {
      item.key = Value::parse(bytes_.substr(at, end_of_token(at) - at)).get<std::string>();
      at = next_token(next_token(end_of_token(at)) + 1);
    }
    item.value = {at, end_of_value(at)};
    at = next_token(item.value.end);
    if (bytes_[at] == ',') item.comma = std::exchange(at, next_token(at + 1));
    items.push_back(std::move(item));
  }
  return items;
}

// Of two members with one key, the last counts.
std::size_t JsonText::index_of(const std::string& token, Span container, const std::vector<Item>& items) const {
  if (bytes_[container.begin] == '[') return std::stoul(token);
  std::size_t index = items.size() - 1;
  while (items.at(index).key != token) --index;
  return index;
}

JsonText::Span JsonText::span_of(const Pointer& place) const {
  if (place.empty()) {
    const std::size_t begin = next_token(bytes_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
    return {begin, end_of_value(begin)};
  }
  const Span container = span_of(place.parent_pointer());
  const std::vector<Item> items = items_in(container);
  return items.at(index_of(place.back(), container, items)).value;
}

std::string JsonText::margin_at(std::size_t at) const {
  const std::size_t line = bytes_.rfind('\n', at) + 1;
  return bytes_.substr(line, bytes_.find_first_not_of(" \t", line) - line);
}

std::string JsonText::indent_unit() const {
  const std::vector<Item> members = items_in(span_of(Pointer()));
  const std::string margin = members.empty() ? "" : margin_at(members.front().begin);
  return margin.empty() ? "  " : margin;
}

std::string JsonText::line_break() const { return has_text(bytes_, "\r\n") ? "\r\n" : "\n"; }

bool JsonText::is_blank(const Pointer& place) const {
  const Value* container = find(place);
  if (container == nullptr || !container->is_structured()) return false;
  const Span span = span_of(place);
  return bytes_.find_first_not_of(kJsonSpace, span.begin + 1) == span.end - 1;
}

void JsonText::add(const Pointer& place, const Value& item) {
  const Pointer parent = place.parent_pointer();
  const bool is_element = place.back() == "-";
  const Value* holder = find(parent);
  if (holder == nullptr) return add(parent, is_element ? Value::array({item}) : Value::object({{place.back(), item}}));
  if (is_element ? !holder->is_array() : !holder->is_object())
    throw Error(fmt::format("`{}` in it is not {}", parent.back(), is_element ? "a list" : "an object"));
  if (find(place) != nullptr) throw Error(fmt::format("`{}` in it is taken", place.back()));

  const Span container = span_of(parent);
  const std::vector<Item> items = items_in(container);
  const std::size_t close = container.end - 1;
  const bool is_one_line = bytes_.find('\n', container.begin) > close;
  const Span top = span_of(Pointer());
  const bool stays_on_line =
      is_one_line && (!items.empty() || (!parent.empty() && bytes_.find('\n', top.begin) >= top.end));
  const std::string key = is_element ? "" : Value(place.back()).dump() + ": ";
  const std::size_t after_last = bytes_.find_last_not_of(kJsonSpace, close - 1) + 1;
  std::string edited = bytes_;
  if (stays_on_line) {
    edited.insert(after_last, (items.empty() ? "" : " ") + key + item.dump());
  } else {
    const std::string unit = indent_unit();
    const bool has_own_line = !items.empty() && bytes_.find('\n', container.begin) < items.back().begin;
    const std::string margin = has_own_line ? margin_at(items.back().begin) : margin_at(container.begin) + unit;
    const std::string whole = key + item.dump(static_cast<int>(unit.size()), unit.front());
    std::string text;
    for (const std::string_view line : split(whole, '\n')) text.append(line_break()).append(margin).append(line);
    if (is_one_line) text += line_break() + margin_at(container.begin);
    // Spaces at the end of the last line stay on it.
    edited.insert(is_one_line ? close : bytes_.find_first_not_of(" \t", after_last), text);
  }
  if (!items.empty()) edited.insert(items.back().value.end, ",");
  Value expected = value_;
  expected[place] = item;
  adopt(std::move(edited), expected);
}

void JsonText::erase(const Pointer& place) {
  const Pointer parent = place.parent_pointer();
  const Span container = span_of(parent);
  const std::vector<Item> items = items_in(container);
  const std::size_t index = index_of(place.back(), container, items);
  const Item& item = items[index];

  const std::size_t after_earlier = bytes_.find_last_not_of(kJsonSpace, item.begin - 1) + 1;
  const std::size_t own_line = bytes_.find_first_not_of(" \t", after_earlier);
  const bool starts_line = own_line < item.begin;
  std::string comments;
  for (std::size_t at = item.begin; at < item.value.end; at = end_of_token(at)) {
    if (bytes_[at] == '/')
      comments.append(line_break()).append(margin_at(item.begin)).append(bytes_, at, end_of_token(at) - at);
  }
  // What follows on its last line must not join a comment.
  const std::size_t next = bytes_.find_first_not_of(" \t,", item.value.end);
  const std::size_t gap = index == 0 ? container.begin : items[index - 1].value.end;
  const bool follows_comment = !comments.empty() || (starts_line && bytes_.find("//", gap) < item.begin);
  if (follows_comment && !is_space(bytes_[next])) comments += line_break();

  std::string edited = bytes_;
  if (item.comma != std::string::npos) edited.erase(item.comma, 1);
  const std::size_t begin = starts_line ? own_line : after_earlier;
  edited.replace(begin, item.value.end - begin, comments);
  if (item.comma == std::string::npos && index > 0) edited.erase(items[index - 1].comma, 1);
  const std::size_t inside = container.begin + 1;
  const std::size_t first = edited.find_first_not_of(kJsonSpace, inside);
  if (items.size() == 1 && edited[first] != '/' && starts_line) edited.erase(inside, first - inside);

  Value expected = value_;
  if (expected[parent].is_array()) {
    expected[parent].erase(index);
  } else {
    expected[parent].erase(place.back());
  }
  adopt(std::move(edited), expected);
}

void JsonText::adopt(std::string edited, const Value& expected) {
  if (Value::parse(edited, nullptr, false, true) != expected)
    throw Error("rcg cannot edit it without changing the rest");
  bytes_ = std::move(edited);
  value_ = expected;
}

}  // namespace rcg::commands
