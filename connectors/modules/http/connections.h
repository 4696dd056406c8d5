// A server's connections: a thread for each, a limit on their number, and a deadline for slow clients.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "connectors/files/descriptor.h"

namespace penstock::connectors {

class Connections {
 public:
  using Clock = std::chrono::steady_clock;

  // `patience` is the time from connecting, or from one answer, until the next request's headers are in.
  Connections(size_t limit, Clock::duration patience) : limit_(limit), patience_(patience) {}

  // These three are for the thread that accepts. If the first says no, the connection is to be closed.
  bool start(std::function<void()> serve);
  void cut_overdue();
  void wait_for_all();

  // The rest are for a connection's own thread.

  static bool is_turned_away();  // It is beyond the limit, and is served only to be told so.

  // While this lives, the socket is shut down if it misses its deadline.
  class Watch {
   public:
    Watch(Connections& connections, int socket);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

   private:
    Connections& connections_;
  };

  // While this lives there is no deadline, since a body and a commit have their own.
  class Answering {
   public:
    explicit Answering(Connections& connections) : connections_(connections) {
      connections_.set_deadline(Clock::time_point::max());
    }
    Answering(const Answering&) = delete;
    Answering& operator=(const Answering&) = delete;
    ~Answering() { connections_.set_deadline(Clock::now() + connections_.patience_); }

   private:
    Connections& connections_;
  };

 private:
  struct Watched {
    Descriptor socket;  // A duplicate, since the number of one that is closed may go to another.
    Clock::time_point deadline;
  };

  void set_deadline(Clock::time_point deadline);

  const size_t limit_;
  const Clock::duration patience_;
  std::mutex mutex_;
  std::condition_variable ended_;
  size_t served_ = 0;
  size_t turned_away_ = 0;
  std::map<std::thread::id, Watched> watched_;
};

}  // namespace penstock::connectors
