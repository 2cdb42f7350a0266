#include "formats/markdown/blocks.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>

#include <memory>
#include <utility>

#include "formats/copy_budget.hpp"
#include "formats/markdown/cost.hpp"
#include "formats/markdown/imports.hpp"
#include "formats/markdown/outline.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

using Tree = std::unique_ptr<cmark_node, decltype(&cmark_node_free)>;

Tree parse_tree(const std::vector<Line>& lines, bool with_tables) {
  // Registering is not safe from two threads at once.
  static auto* const tables = [] {
    cmark_gfm_core_extensions_ensure_registered();
    return cmark_find_syntax_extension("table");
  }();
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(cmark_parser_new(CMARK_OPT_DEFAULT),
                                                                           &cmark_parser_free);
  if (with_tables) cmark_parser_attach_syntax_extension(parser.get(), tables);
  std::string text;
  for (const auto& line : lines) text.append(line.text).append("\n");
  cmark_parser_feed(parser.get(), text.data(), text.size());
  return {cmark_parser_finish(parser.get()), &cmark_node_free};
}

std::string_view view_of(const char* text) { return text == nullptr ? "" : text; }

// The source of a leaf block. Text nodes would have lost the `_` of `__init__.py`.
std::string source_of(cmark_node* node) {
  // cmark leaves the buffer of an empty heading or cell unterminated.
  if (cmark_node_first_child(node) == nullptr) return "";
  const std::string_view content = trim(view_of(cmark_node_get_string_content(node)));
  if (!has_text(content, "\n")) return std::string(content);
  std::string source;
  for (const auto line : split(content, '\n')) source.append(trim(line)).push_back('\n');
  source.pop_back();
  return source;
}

int breaks_in(std::string_view text) { return static_cast<int>(std::ranges::count(text, '\n')); }

class BlockReader {
 public:
  explicit BlockReader(const TidyText& text) : text_(text) {}

  std::vector<Passage> read(cmark_node* root) && {
    const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(root), &cmark_iter_free);
    for (auto event = cmark_iter_next(walk.get()); event != CMARK_EVENT_DONE; event = cmark_iter_next(walk.get())) {
      auto* node = cmark_iter_get_node(walk.get());
      const auto type = cmark_node_get_type(node);
      if (event == CMARK_EVENT_ENTER) {
        enter(node);
      } else if (type == CMARK_NODE_BLOCK_QUOTE || type == CMARK_NODE_LIST || type == CMARK_NODE_ITEM) {
        contexts_.pop_back();
      }
    }
    return std::move(passages_);
  }

 private:
  // What a quote, list or item gives the blocks within it.
  struct Context {
    int parent = -1;
    bool in_item = false;
    int step = 0;  // in a list, of its next item
  };

  void enter(cmark_node* node) {
    auto context = contexts_.back();
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_BLOCK_QUOTE:
        return contexts_.push_back(context);
      case CMARK_NODE_LIST:
        context.parent = introducer_of(node);
        context.step =
            cmark_node_get_list_type(node) == CMARK_ORDERED_LIST ? std::max(1, cmark_node_get_list_start(node)) : 0;
        return contexts_.push_back(context);
      case CMARK_NODE_ITEM:
        if (context.step > 0) ++contexts_.back().step;
        return contexts_.push_back(context);
      case CMARK_NODE_PARAGRAPH:
        return add_paragraph(node);
      case CMARK_NODE_HEADING:
        return add_heading(node);
      case CMARK_NODE_CODE_BLOCK:
        return add_code(node);
      case CMARK_NODE_HTML_BLOCK:
        return add_html(node);
      default:
        const bool is_block = (cmark_node_get_type(node) & CMARK_NODE_TYPE_MASK) == CMARK_NODE_TYPE_BLOCK;
        if (is_block && view_of(cmark_node_get_type_string(node)) == "table") add_table(node);
    }
  }

  int introducer_of(cmark_node* node) const {
    const bool follows_paragraph = last_paragraph_ != nullptr && cmark_node_previous(node) == last_paragraph_;
    // An import stands for another file's text, and says nothing of what follows it.
    const bool introduces = follows_paragraph && !contexts_.back().in_item && !ends_with_import(passages_.back().text);
    return introduces ? last_index() : contexts_.back().parent;
  }

  void add_paragraph(cmark_node* node) {
    auto text = source_of(node);
    // Link definitions are cut from the start, so count from the end. Directly above a table a paragraph has no
    // position, and the table has the paragraph's.
    int first = cmark_node_get_end_line(node) - breaks_in(text);
    if (cmark_node_get_start_line(node) == 0) first = cmark_node_get_start_line(cmark_node_next(node));

    const bool is_item =
        cmark_node_get_type(cmark_node_parent(node)) == CMARK_NODE_ITEM && cmark_node_previous(node) == nullptr;
    const bool has_box = is_item && (text.starts_with("[ ] ") || text.starts_with("[x] ") || text.starts_with("[X] "));
    if (has_box) text = std::string(trim(std::string_view(text).substr(4)));
    if (text.empty()) return;
    auto& context = contexts_.back();
    auto& passage = add(is_item ? PassageKind::list_item : PassageKind::paragraph, text, first, context.parent);
    last_paragraph_ = node;
    if (!is_item) return;
    passage.step = context.step;
    context.parent = last_index();
    context.in_item = true;
  }

  void add_heading(cmark_node* node) {
    const auto text = source_of(node);
    int first = cmark_node_get_start_line(node);
    // An underlined heading starts at the link definitions that were cut from it.
    const auto opening = std::string_view(text).substr(0, text.find('\n'));
    while (first < cmark_node_get_end_line(node) && !has_text(line_at(first).text, opening)) ++first;
    const int level = cmark_node_get_heading_level(node);
    apply_tags(first);
    outline_.close_for_heading(level);
    if (text.empty()) return;
    add(PassageKind::heading, text, first, contexts_.back().parent);
    outline_.open_heading(level, text);
  }

  void add_code(cmark_node* node) {
    int size = 0;
    int offset = 0;
    char character = 0;
    const int first = cmark_node_get_start_line(node) + cmark_node_get_fenced(node, &size, &offset, &character);
    const auto literal = view_of(cmark_node_get_literal(node));
    const auto code = trim(literal);
    if (code.empty()) return;
    const int skipped = breaks_in(literal.substr(0, static_cast<std::size_t>(code.data() - literal.data())));
    add(PassageKind::code_block, code, first + skipped, introducer_of(node)).language =
        view_of(cmark_node_get_fence_info(node));
  }

  // What `tidy` left as HTML: <pre> and its like, and tags that span lines or stand in a list item.
  void add_html(cmark_node* node) {
    const auto literal = trim(view_of(cmark_node_get_literal(node)));
    const auto start = ascii_lower(literal.substr(0, 7));
    int line = cmark_node_get_start_line(node);
    if (start.starts_with("<pre") || start == "<script" || start.starts_with("<style")) {
      add(PassageKind::code_block, literal, line, introducer_of(node)).language = "html";
      return;
    }
    for (auto text : split(literal, '\n')) {
      text = trim(text);
      const auto marker = marker_size(text);
      const auto kind = marker > 0 ? PassageKind::list_item : PassageKind::paragraph;
      if (!text.empty()) add(kind, text.substr(marker), line, contexts_.back().parent);
      ++line;
    }
  }

  void add_table(cmark_node* table) {
    const int parent = introducer_of(table);
    const auto cells_of = [](cmark_node* row) {
      std::vector<std::string> cells;
      for (auto* cell = cmark_node_first_child(row); cell != nullptr; cell = cmark_node_next(cell)) {
        cells.push_back(source_of(cell));
      }
      return cells;
    };
    auto* row = cmark_node_first_child(table);
    const auto columns = cells_of(row);
    for (row = cmark_node_next(row); row != nullptr; row = cmark_node_next(row)) {
      const int line = cmark_node_get_start_line(row);
      std::string_view text = line_at(line).text;
      text.remove_prefix(std::min(text.find_first_not_of("> \t"), text.size()));
      if (!has_text(text, "|")) {  // prose directly below the table
        add(PassageKind::paragraph, text, line, contexts_.back().parent);
        continue;
      }
      auto& passage = add(PassageKind::table_row, text, line, parent);
      passage.cells = cells_of(row);
      budget_.spend(weight_of(columns), passage.line);
      passage.columns = columns;
    }
  }

  // `first` counts tidy lines, from 1.
  Passage& add(PassageKind kind, std::string_view text, int first, int parent) {
    apply_tags(first);
    last_paragraph_ = nullptr;
    auto& passage = passages_.emplace_back();
    passage.kind = kind;
    passage.line = passage.end_line = line_at(first).number;
    for (const auto piece : split(text, '\n')) {
      // Within raw HTML, a line that `tidy` added is no line of the source.
      const int number = std::max(passage.end_line, line_at(first++).number);
      passage.text.append(static_cast<std::size_t>(number - passage.end_line), '\n').append(piece);
      passage.end_line = number;
    }
    passage.headings = outline_.titles();
    budget_.spend(weight_of(passage.headings), passage.line);
    passage.parent = parent;
    return passage;
  }

  void apply_tags(int line) {
    for (; next_tag_ < text_.tags.size() && std::cmp_less(text_.tags[next_tag_].before, line); ++next_tag_) {
      outline_.apply(text_.tags[next_tag_].tag);
    }
  }

  const Line& line_at(int line) const {
    return text_.lines[std::min(static_cast<std::size_t>(std::max(line, 1)), text_.lines.size()) - 1];
  }

  int last_index() const { return static_cast<int>(passages_.size()) - 1; }

  const TidyText& text_;
  std::vector<Passage> passages_;
  std::vector<Context> contexts_{{}};
  Outline outline_;
  CopyBudget budget_;
  std::size_t next_tag_ = 0;
  cmark_node* last_paragraph_ = nullptr;  // if it gave the last passage
};

}  // namespace

std::vector<Passage> read_blocks(const TidyText& text, std::vector<Diagnostic>& diagnostics) {
  require_plain_paragraphs(text.lines);
  const int costly = costly_table_line(text.lines);
  if (costly > 0) {
    diagnostics.push_back({{"", costly, costly},
                           "table_too_large",
                           Level::warning,
                           "this table is too large or too irregular; rcg reads the file's tables as plain text"});
  }
  return BlockReader(text).read(parse_tree(text.lines, costly == 0).get());
}

}  // namespace rcg::formats
