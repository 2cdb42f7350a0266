#include "graph/citations.hpp"

#include <algorithm>

#include "rcg/support/paths.hpp"
#include "rcg/support/text.hpp"

namespace rcg::graph {
namespace {

constexpr std::size_t kShortestQuote = 4;  // words

// So that a title equals its anchor, and a quote survives markup and wrapping.
std::string letters_of(std::string_view text) {
  std::string letters = fold_case(text);
  for (const std::string_view mark : {"’", "‘", "“", "”", "–", "—"}) {
    for (auto at = letters.find(mark); at != std::string::npos; at = letters.find(mark, at))
      letters.erase(at, mark.size());
  }
  std::erase_if(letters, [](char c) { return !is_alnum(c) && static_cast<unsigned char>(c) < 0x80; });
  return letters;
}

std::string file_name_of(std::string_view path) { return ascii_lower(name_of_file(path)); }

bool is_document_name(std::string_view word) {
  return contains(std::initializer_list<std::string_view>{".md", ".markdown", ".txt", ".pdf", ".docx", ".html"},
                  extension_of(word));
}

}  // namespace

Numbered split_number(std::string_view text) {
  std::string_view rest = trim(text);
  for (const std::string_view sign : {"**", "§", "section ", "article ", "clause ", "paragraph "}) {
    if (ascii_lower(rest.substr(0, sign.size())) == sign) rest = trim(rest.substr(sign.size()));
  }
  std::string_view number = rest.substr(0, rest.find_first_not_of("0123456789."));
  rest.remove_prefix(number.size());
  while (number.ends_with('.')) number.remove_suffix(1);
  if (number.empty() || (!rest.empty() && !is_space(rest[0]) && !contains(std::string_view("*:)"), rest[0]))) {
    return {"", text};
  }
  return {number, rest.substr(std::min(rest.size(), rest.find_first_not_of("*:) \n")))};
}

Citations::Citations(std::string_view document, const std::vector<Paragraph>& paragraphs)
    : document_(file_name_of(document)) {
  for (const Paragraph& paragraph : paragraphs) {
    Address address{.number = paragraph.number, .text = letters_of(paragraph.text)};
    for (const std::string& heading : paragraph.headings) {
      const auto [number, title] = split_number(heading);
      address.section_numbers.emplace_back(number);
      address.titles.insert(address.titles.end(), {letters_of(heading), letters_of(title)});
    }
    addresses_.push_back(std::move(address));
  }
}

template <class Test>
std::vector<std::size_t> Citations::where(const Test& test) const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < addresses_.size(); ++i) {
    if (test(addresses_[i])) found.push_back(i);
  }
  return found;
}

Citations::Cited Citations::follow(std::string_view citation) const {
  std::string_view file = trim(citation.substr(0, citation.find('#')));
  if (!is_document_name(file) && file_name_of(file) != document_) file = file.substr(0, file.find_first_of(" ,:"));
  const bool names_this = file_name_of(file) == document_;
  if (!names_this && is_document_name(file)) return {};
  std::string_view part = citation.substr(names_this ? file.size() : 0);
  part.remove_prefix(std::min(part.size(), part.find_first_not_of("#,: ")));
  const std::string letters = letters_of(part);
  if (letters.empty()) return {};

  Cited cited;
  const Numbered numbered = split_number(part);
  const bool is_number = !numbered.number.empty() && numbered.rest.empty();
  if (is_number) {
    cited.paragraphs = where([&](const Address& address) { return address.number == numbered.number; });
    if (cited.paragraphs.empty()) {
      cited.paragraphs = where([&](const Address& address) {
        return contains(address.section_numbers, numbered.number) ||
               address.number.starts_with(std::string(numbered.number) + '.');
      });
    }
  } else {
    cited.paragraphs = where([&](const Address& address) { return contains(address.titles, letters); });
    if (cited.paragraphs.empty() && split_words(part).size() >= kShortestQuote) {
      cited.paragraphs = where([&](const Address& address) { return has_text(address.text, letters); });
      cited.is_quote = true;
    }
  }
  cited.is_lost = cited.paragraphs.empty() && (names_this || is_number);
  return cited;
}

}  // namespace rcg::graph
