// The input is a local note and a remote one, parted by a form feed.

#include "rcg/results/note.hpp"

#include "fuzz/target.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

void rcg::fuzz::try_input(std::string_view input) {
  const auto notes = split(input, '\f');
  const std::string local(notes.front());
  const std::string combined = results::combined_note(local, std::string(notes.back()));
  require(results::combined_note(combined, combined) == combined, "a second fetch changes nothing");
  results::CommitEffect effect;
  try {
    effect = results::parse_note(local).effect;
  } catch (const Error&) {
    if (results::note_version(local) > results::kNoteVersion) return;
  }
  const std::string updated = results::updated_note(effect, local);
  require(results::updated_note(effect, updated) == updated, "a second update changes nothing");
  require(results::parse_note(updated).effect.rule_count == effect.rule_count, "a note reads back");
}
