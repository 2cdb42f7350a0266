#include "rcg/store/store.hpp"
#include "store/queries.hpp"

namespace rcg::store {
namespace {

// Before the task. So the mark stays with its reply in a file of replies, and through the recovery of a store.
constexpr const char* kPersonal = "personal/";

providers::Reply reply_in(SQLite::Statement& row) {
  return {.value = row.getColumn(0).getString(),
          .input_tokens = row.getColumn(1).getUInt(),
          .output_tokens = row.getColumn(2).getUInt()};
}

}  // namespace

bool is_personal(const providers::ReplyKey& key) { return key.task.starts_with(kPersonal); }

std::optional<providers::Reply> Store::find_reply(const providers::ReplyKey& key) {
  std::optional<providers::Reply> reply;
  bool was_personal = false;
  read([&](Database& db) {
    db.each_row(
        "SELECT value, input_tokens, output_tokens, task FROM stored_reply "
        "WHERE provider = ? AND model = ? AND version = ? AND task IN (?, ?) AND input = ? ORDER BY rowid DESC LIMIT 1",
        [&](SQLite::Statement& row) {
          reply = reply_in(row);
          was_personal = row.getColumn(3).getString() != key.task;
        },
        key.provider, key.model, key.version, key.task, kPersonal + key.task, key.input);
  });
  if (was_personal && !are_replies_personal_ && is_writable()) {
    attempt([&](Database& db) {
      db.run(
          "UPDATE OR REPLACE stored_reply SET task = ? "
          "WHERE provider = ? AND model = ? AND version = ? AND task = ? AND input = ?",
          key.task, key.provider, key.model, key.version, kPersonal + key.task, key.input);
    });
  }
  return reply;
}

void Store::put_replies(const providers::KeyedReplies& replies) {
  settle();
  for (const auto& keyed : replies) {
    if (!database_ || !keyed.second.problem.empty()) continue;
    std::string& task = unsaved_replies_.emplace_back(keyed).first.task;
    if (are_replies_personal_ && task != providers::kVersionTask) task.insert(0, kPersonal);
  }
  if (writable_) save_replies();
}

void Store::save_replies() {
  const auto save = [&](Database& db) {
    db.set_durable(true);
    db.in_transaction([&] {
      for (const auto& [key, reply] : unsaved_replies_) insert_reply(db, key, reply);
    });
  };
  if (!unsaved_replies_.empty() && attempt(save)) unsaved_replies_.clear();
}

providers::KeyedReplies Store::all_replies() {
  providers::KeyedReplies replies;
  read([&](Database& db) {
    replies.clear();
    db.each_row(
        "SELECT value, input_tokens, output_tokens, provider, model, version, task, input FROM stored_reply "
        "ORDER BY provider, model, version, task, input",
        [&](SQLite::Statement& row) {
          const auto text = [&](int column) { return row.getColumn(column).getString(); };
          replies.emplace_back(providers::ReplyKey{text(3), text(4), text(5), text(6), text(7)}, reply_in(row));
        });
  });
  return replies;
}

void Store::remove_replies(const std::string& provider, const std::string& model) {
  pending_.emplace_back(
      [&](Database& db) { db.run("DELETE FROM stored_reply WHERE provider = ? AND model = ?", provider, model); });
  flush();
}

}  // namespace rcg::store
