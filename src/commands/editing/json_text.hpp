#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace rcg::commands {

// Someone else's JSON, which may have comments, edited so that the rest keeps its bytes. No library here tells where a
// value stands. Each edit is read back, and throws Error if it did anything else.
class JsonText {
 public:
  using Value = nlohmann::ordered_json;
  using Pointer = Value::json_pointer;

  // Throws Error, with the line, unless it is an object. A blank text counts as an empty one.
  explicit JsonText(std::string bytes);

  const std::string& bytes() const { return bytes_; }
  const Value& value() const { return value_; }
  // Null if there is nothing.
  const Value* find(const Pointer& place) const;

  // Adds a member, or with the last token "-" an element, after the others. Makes the containers that lead to it.
  void add(const Pointer& place, const Value& item);
  // Comments within it stay.
  void erase(const Pointer& place);
  // Whether it is an object or array with nothing in it, not even a comment.
  bool is_blank(const Pointer& place) const;

 private:
  struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
  };
  struct Item {
    std::string key;
    std::size_t begin = 0;  // of the key, if there is one
    Span value;
    std::size_t comma = std::string::npos;  // after it
  };

  std::size_t end_of_token(std::size_t at) const;
  std::size_t next_token(std::size_t at) const;
  std::size_t end_of_value(std::size_t at) const;
  std::vector<Item> items_in(Span container) const;
  std::size_t index_of(const std::string& token, Span container, const std::vector<Item>& items) const;
  Span span_of(const Pointer& place) const;
  std::string margin_at(std::size_t at) const;
  std::string indent_unit() const;
  std::string line_break() const;
  void adopt(std::string edited, const Value& expected);

  std::string bytes_;
  Value value_;
};

}  // namespace rcg::commands
