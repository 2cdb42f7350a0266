#include "store/recovery.hpp"

#include <fmt/format.h>
#include <sqlite3.h>
#include <sys/stat.h>

#include "rcg/process/folder_lock.hpp"
#include "rcg/process/uninterrupted.hpp"
#include "store/queries.hpp"
#include "store/schema.hpp"

namespace rcg::store {
namespace {

constexpr std::chrono::seconds kFolderPatience{2};
// More rows than one damaged inner page of a table can hide.
constexpr int kLongestLostRun = 50'000;

// A page that was cut short reads as zeros.
constexpr const char* kWholeReplies = R"sql(
SELECT rowid, provider, model, version, task, input, value, input_tokens, output_tokens FROM stored_reply
WHERE rowid >= ? AND typeof(input_tokens) = 'integer' AND typeof(output_tokens) = 'integer'
  AND instr(provider || model || version || task || input || value, char(0)) = 0
ORDER BY rowid)sql";

ino_t inode_of(const std::filesystem::path& file) {
  struct stat status {};
  return stat(file.c_str(), &status) == 0 ? status.st_ino : 0;
}

// SQLite stops at a damaged page, so each stop is followed by a search for the next row.
void copy_replies(const std::filesystem::path& damaged_file, Database& fresh) {
  SQLite::Database damaged(damaged_file.string(), SQLite::OPEN_READWRITE);
  // The first has SQLite read a file that is shorter than its header says.
  damaged.exec("PRAGMA writable_schema = ON; PRAGMA query_only = ON");
  SQLite::Statement rows(damaged, kWholeReplies);
  const auto text = [&](int column) { return rows.getColumn(column).getString(); };
  std::int64_t next = 0;
  for (int lost = 0; lost < kLongestLostRun; ++lost, ++next) {
    rows.tryReset();
    rows.bind(1, next);
    int status = SQLITE_ROW;
    while ((status = rows.tryExecuteStep()) == SQLITE_ROW) {
      insert_reply(fresh, {text(1), text(2), text(3), text(4), text(5)},
                   {.value = text(6),
                    .input_tokens = rows.getColumn(7).getUInt(),
                    .output_tokens = rows.getColumn(8).getUInt()});
      if (const std::int64_t row = rows.getColumn(0).getInt64(); row > next) {
        next = row;
        lost = 0;
      }
    }
    if (status == SQLITE_DONE) return;
    if (status != SQLITE_CORRUPT && status != SQLITE_TOOBIG) throw SQLite::Exception(damaged.getHandle(), status);
  }
}

void remove_with_log(const std::string& file) {
  std::error_code ignored;
  for (const char* suffix : {"-journal", "-wal", "-shm", ""}) std::filesystem::remove(file + suffix, ignored);
}

std::size_t write_replacement(const std::filesystem::path& damaged_file, const std::string& draft) {
  Database fresh(draft, kFileSchema);
  fresh.set_durable(true);
  fresh.in_transaction([&] {
    try {
      copy_replies(damaged_file, fresh);
    } catch (const SQLite::Exception& error) {
      // Without the file's first pages there is no table to read.
      if (!means_corruption(error) && error.getErrorCode() != SQLITE_ERROR) throw;
    }
  });
  // Closing would do this too, but say nothing if it failed.
  fresh.connection().exec("PRAGMA wal_checkpoint(TRUNCATE)");
  return count_replies(fresh);
}

}  // namespace

bool means_corruption(const std::exception& error) {
  if (const auto* sqlite = dynamic_cast<const SQLite::Exception*>(&error)) {
    return sqlite->getErrorCode() == SQLITE_CORRUPT || sqlite->getErrorCode() == SQLITE_NOTADB;
  }
  return dynamic_cast<const Corruption*>(&error) != nullptr;
}

std::unique_ptr<Database> open_store(const std::filesystem::path& file, ino_t& inode) {
  std::filesystem::create_directories(file.parent_path());
  const FolderLock lock(file.parent_path(), FolderLock::Mode::shared, kFolderPatience);
  inode = inode_of(file);
  auto database = std::make_unique<Database>(file, kFileSchema);
  if (inode == 0) inode = inode_of(file);
  return database;
}

std::string replace_store(const std::filesystem::path& file, ino_t inode) {
  namespace fs = std::filesystem;
  const FolderLock lock(file.parent_path(), FolderLock::Mode::exclusive, kFolderPatience);
  if (inode_of(file) != inode) return "another process has replaced it";

  const std::string draft = file.string() + ".new";
  remove_with_log(draft);
  std::size_t replies = 0;
  try {
    replies = write_replacement(file, draft);
  } catch (const std::runtime_error&) {
    remove_with_log(draft);
    throw;
  }

  std::string aside;
  for (int number = 1; aside.empty() || fs::exists(aside); ++number) {
    aside = fmt::format("{}.corrupt-{}", file.string(), number);
  }
  const Uninterrupted uninterrupted;
  // The log goes first: SQLite would replay it into the next file of this name.
  for (const char* suffix : {"-wal", "-shm"}) {
    if (fs::exists(file.string() + suffix)) fs::rename(file.string() + suffix, aside + suffix);
  }
  // With a link there is a store at every moment, so a crash cannot strand the replies.
  std::error_code no_links;
  fs::create_hard_link(file, aside, no_links);
  if (no_links) fs::rename(file, aside);
  fs::rename(draft, file);
  return fmt::format("moved it to {}; models' replies saved from it: {}", aside, replies);
}

}  // namespace rcg::store
