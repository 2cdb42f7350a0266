#include "repo/tree_object.hpp"

#include "rcg/support/error.hpp"
#include "repo/object_id.hpp"

namespace rcg {

StoredEntry first_entry_of(std::string_view entries, const std::string& tree_id) {
  const std::size_t id_size = tree_id.size() / 2;
  unsigned mode = 0;
  std::size_t space = 0;
  for (; space < entries.size() && entries[space] >= '0' && entries[space] <= '7'; ++space)
    mode = mode * 8 + static_cast<unsigned>(entries[space] - '0');
  const std::size_t name_end = entries.find('\0', space);
  if (name_end == std::string_view::npos || entries[space] != ' ' || entries.size() - name_end <= id_size)
    throw Error("tree " + tree_id + " is damaged");
  return {entries.substr(0, name_end + 1 + id_size), entries.substr(space + 1, name_end - space - 1),
          entries.substr(name_end + 1, id_size), kind_of_mode(mode), (mode & 0100U) != 0};
}

std::vector<TreeEntry> read_tree(Objects& objects, const std::string& id) {
  const std::string tree = objects.read_whole(id, "tree");
  std::vector<TreeEntry> entries;
  for (std::string_view rest = tree; !rest.empty();) {
    const StoredEntry entry = first_entry_of(rest, id);
    entries.push_back({std::string(entry.name), entry.kind, hex_id(entry.raw_id), entry.executable});
    rest.remove_prefix(entry.bytes.size());
  }
  return entries;
}

}  // namespace rcg
