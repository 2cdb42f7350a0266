#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/support/error.hpp"

// Text and YAML as people save them, for rcg's settings and for rule files alike.
namespace rcg::config {

// A mistake in a file whose name the thrower does not know.
class InputError : public Error {
 public:
  InputError(int line, const std::string& message) : Error(message), line_(line) {}
  int line() const { return line_; }

 private:
  int line_;
};

// UTF-8 without its byte order mark, every line break made '\n' and every no-break space a plain one.
// Throws InputError for any other encoding.
std::string decode_text(std::string_view bytes);

// A YAML or JSON value, with aliases and merge keys resolved.
struct Value {
  enum class Kind { null, scalar, list, map };

  Kind kind = Kind::null;
  std::string text;          // of a scalar
  std::vector<Value> items;  // of a list or a map, in order; a key can repeat
  std::string key;           // in the map that holds it
  int line = 0;              // of its key, if it has one
  std::size_t offset = 0;    // of the value in the text
};

// `text` comes from `decode_text`. Throws InputError.
Value parse_yaml(std::string_view text);

// In lower case, without '-', '_' and spaces, so that "alwaysApply" and "always_apply" are one key.
std::string plain_key(std::string_view key);
// The one of `known` that `word` is probably a misspelling of, or "".
std::string_view nearest(std::string_view word, const std::vector<std::string_view>& known);
std::optional<bool> to_bool(std::string_view text);
std::optional<int> to_int(std::string_view text);

}  // namespace rcg::config
