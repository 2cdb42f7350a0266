// The input is a local note and a remote one, parted by a form feed.

#include "rcg/report/note.hpp"

#include "fuzz/target.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

void rcg::fuzz::try_input(std::string_view input) {
  const auto notes = split(input, '\f');
  const std::string local(notes.front());
  const std::string combined = report::combined_note(local, std::string(notes.back()));
  require(report::combined_note(combined, combined) == combined, "a second fetch changes nothing");
  report::CommitEffect effect;
  try {
    effect = report::parse_note(local).effect;
  } catch (const Error&) {
    if (report::note_version(local) > report::kNoteVersion) return;
  }
  const std::string updated = report::updated_note(effect, local);
  require(report::updated_note(effect, updated) == updated, "a second update changes nothing");
  require(report::parse_note(updated).effect.rule_count == effect.rule_count, "a note reads back");
}
