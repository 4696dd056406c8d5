#include "connectors/modules/http/connections.h"

#include <fcntl.h>
#include <sys/socket.h>

#include <ranges>
#include <system_error>

namespace penstock::connectors {
namespace {

// So many connections beyond the limit are told that they are. Any more are closed unanswered.
constexpr size_t kMaxTurnedAway = 32;

thread_local bool is_over_limit = false;

}  // namespace

bool Connections::start(std::function<void()> serve) {
  cut_overdue();
  const std::scoped_lock lock(mutex_);
  const bool is_over = served_ >= limit_;
  if (is_over && turned_away_ >= kMaxTurnedAway) return false;
  size_t& count = is_over ? turned_away_ : served_;
  try {
    std::thread([this, &count, is_over, serve = std::move(serve)] {
      is_over_limit = is_over;
      serve();
      std::unique_lock ending(mutex_);
      --count;
      std::notify_all_at_thread_exit(ended_, std::move(ending));
    }).detach();
  } catch (const std::system_error&) {
    return false;
  }
  ++count;
  return true;
}

void Connections::cut_overdue() {
  const Clock::time_point now = Clock::now();
  const std::scoped_lock lock(mutex_);
  for (const auto& [socket, deadline] : std::views::values(watched_)) {
    if (deadline < now) ::shutdown(socket.get(), SHUT_RDWR);
  }
}

void Connections::wait_for_all() {
  while (true) {
    cut_overdue();
    std::unique_lock lock(mutex_);
    if (ended_.wait_for(lock, std::chrono::seconds(1), [this] { return served_ + turned_away_ == 0; }))
      return;
  }
}

bool Connections::is_turned_away() { return is_over_limit; }

void Connections::set_deadline(Clock::time_point deadline) {
  const std::scoped_lock lock(mutex_);
  watched_.at(std::this_thread::get_id()).deadline = deadline;
}

Connections::Watch::Watch(Connections& connections, int socket) : connections_(connections) {
  const std::scoped_lock lock(connections_.mutex_);
  connections_.watched_[std::this_thread::get_id()] = {Descriptor(::fcntl(socket, F_DUPFD_CLOEXEC, 0)),
                                                       Clock::now() + connections_.patience_};
}

Connections::Watch::~Watch() {
  const std::scoped_lock lock(connections_.mutex_);
  connections_.watched_.erase(std::this_thread::get_id());
}

}  // namespace penstock::connectors
