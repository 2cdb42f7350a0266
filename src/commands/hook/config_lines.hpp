#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rcg::commands {

// Lines to add, indented from the first.
using LineBlock = std::vector<std::string>;

// Someone else's script or configuration, edited by whole lines so that the rest keeps its bytes.
class ConfigLines {
 public:
  explicit ConfigLines(std::string_view bytes);

  std::size_t size() const { return lines_.size(); }
  // Without its line break.
  std::string_view line(std::size_t index) const;
  std::string bytes() const;

  void insert(std::size_t index, const LineBlock& block, std::size_t margin = 0);
  // As the first child of the YAML key on that line. False if the key has its value on the line.
  bool insert_below_key(std::size_t index, const LineBlock& block);
  // False unless the block is there as it was inserted, with no child added to it.
  bool erase(const LineBlock& block, std::size_t from = 0);

 private:
  // The margin of the first line from `index` that is neither blank nor a comment.
  std::optional<std::size_t> next_margin(std::size_t index) const;

  std::string byte_order_mark_;
  std::string line_break_;
  std::vector<std::string> lines_;  // each with its own line break
};

}  // namespace rcg::commands
