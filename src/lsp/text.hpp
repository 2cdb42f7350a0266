#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "lsp/channel.hpp"
#include "rcg/model/statement.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::lsp {

// What the protocol's columns count.
enum class Encoding { utf16, utf8 };

// In bytes. The end is not included.
struct Span {
  std::size_t start = 0;
  std::size_t end = 0;

  auto operator<=>(const Span&) const = default;
};

// A file's bytes, which turn rcg's lines and columns into the protocol's. What lies outside it is moved to its edge.
class Text {
 public:
  Text(std::string bytes, Encoding encoding);

  const std::string& bytes() const { return bytes_; }
  std::string_view bytes_in(Span span) const {
    return std::string_view(bytes_).substr(span.start, span.end - span.start);
  }
  std::string_view line_break() const;

  // Lines, and columns of code points, count from 1. A line is without its break, and without a byte order mark.
  Span line(int number) const;
  int line_at(std::size_t offset) const;
  std::size_t offset_of(int line_number, int column) const;
  // Without the white space around them.
  Span lines(int first, int last) const;
  Span span_of(const Statement& statement) const;

  std::size_t offset_of(const Json& position) const;
  Span span_of_range(const Json& range) const;
  Json range_of(Span span) const;

 private:
  std::size_t width_of(std::size_t character_bytes) const;
  Json position_of(std::size_t offset) const;

  std::string bytes_;
  Encoding encoding_;
  std::vector<Span> lines_;
};

}  // namespace rcg::lsp
