// Exactly once rests on two rules. After one of a writer's shipments fails, none of its later ones is
// stored, so the committed token never passes a gap. And a token is handed out only by the store, after
// the channel's last writer has been fenced and its shipments settled.
#include "connectors/ingest/committer.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "connectors/counts.h"
#include "connectors/failure.h"
#include "connectors/ingest/footprint.h"

namespace penstock::connectors {
namespace {

constexpr WriterId kSharedWriter = 0;
constexpr std::chrono::milliseconds kProbeInterval{500};

}  // namespace

// The sink of one writer, and what has become of its shipments.
class Committer::Lane final : public ChannelSink, public std::enable_shared_from_this<Lane> {
 public:
  Lane(Committer& committer, ChannelKey channel, WriterId id)
      : key(std::move(channel)), writer(id), committer_(committer) {}

  Outcome write(const Delivery& delivery) override {
    if (const auto reason = failure()) throw Failure(*reason);
    ++unsettled_;
    try {
      committer_.enqueue(shared_from_this(), delivery);
    } catch (const std::bad_alloc&) {
      fail("out of memory", {});  // Its rows may be queued without their token.
      throw;
    }
    return Outcome::Deferred;
  }

  void settle(const std::string& /*pipe*/, const std::string& /*channel*/) override {
    if (unsettled_ > 0) committer_.flush();
  }

  void succeed(ChannelRecord record, std::span<Receipt> receipts) {
    {
      const std::scoped_lock lock(mutex_);
      committed_ = std::move(record);
    }
    for (Receipt& receipt : receipts) receipt.commit();
    unsettled_ -= receipts.size();
  }

  void fail(const std::string& reason, std::span<Receipt> receipts) {
    {
      const std::scoped_lock lock(mutex_);
      failure_ = reason;
    }
    for (Receipt& receipt : receipts) receipt.fail(reason);
    unsettled_ -= receipts.size();
  }

  ChannelRecord committed() const {
    const std::scoped_lock lock(mutex_);
    return committed_;
  }

  std::optional<std::string> failure() const {
    const std::scoped_lock lock(mutex_);
    return failure_;
  }

  const ChannelKey key;
  const WriterId writer;

 private:
  Committer& committer_;
  std::atomic<size_t> unsettled_ = 0;
  mutable std::mutex mutex_;
  ChannelRecord committed_;
  std::optional<std::string> failure_;
};

ChannelRecord Committer::Writer::committed() const { return lane_->committed(); }
std::optional<std::string> Committer::Writer::failure() const { return lane_->failure(); }

Committer::Committer(std::unique_ptr<Store> store, CommitPolicy policy, Log log)
    : policy_(policy),
      log_(std::move(log)),
      store_id_(store->id()),
      needs_origins_(store->needs_origins()),
      store_(std::move(store)),
      thread_([this] { run(); }) {}

Committer::~Committer() {
  flush();
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Committer::prepare(const Pipe& pipe) {
  {
    const std::scoped_lock lock(store_mutex_);
    if (targets_.contains(pipe.name())) return;
    Target target(pipe);
    store_->prepare(target);
    targets_.emplace(pipe.name(), std::move(target));
  }
  const std::scoped_lock lock(mutex_);
  totals_.try_emplace(pipe.name());
}

Committer::Writer Committer::open(const Pipe& pipe, const std::string& channel, const OpenOptions& options) {
  prepare(pipe);
  if (const auto failure = totals()[pipe.name()].failure) throw Failure(*failure);

  const auto lane = std::make_shared<Lane>(*this, ChannelKey{pipe.name(), channel},
                                           options.shared ? kSharedWriter : random_id());
  ChannelOptions settings{.sink = lane, .deliver_rejects = true};
  settings.keep_origins = needs_origins_;
  settings.fail_on_uncommitted = options.fail_on_uncommitted;
  // The store's token is final only once the last writer is fenced and settled, which opening does.
  if (pipe.channel_status(channel)) pipe.open_channel(channel, settings);
  try {
    const std::scoped_lock lock(store_mutex_);
    lane->succeed(store_->claim(lane->key, lane->writer, options.offset_token), {});
  } catch (const std::exception& error) {
    account(pipe.name(), {}, error.what());
    throw Failure(error.what());
  }
  settings.offset_token = lane->committed().offset_token;
  return {pipe.open_channel(channel, settings), lane};
}

bool Committer::drop(const Pipe& pipe, const std::string& channel) {
  pipe.drop_channel(channel);
  flush();
  const std::scoped_lock lock(store_mutex_);
  return store_->drop({pipe.name(), channel});
}

std::optional<ChannelRecord> Committer::find(const ChannelKey& key) {
  const std::scoped_lock lock(store_mutex_);
  return store_->find(key);
}

bool Committer::wait_for_room(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  return changed_.wait_for(lock, patience, [this] { return queued_bytes_ < policy_.bytes; });
}

void Committer::flush() {
  std::unique_lock lock(mutex_);
  const uint64_t round = rounds_taken_ + (queue_.empty() ? 0 : 1);
  if (!queue_.empty()) make_due_within({});
  changed_.wait(lock, [&] { return rounds_done_ >= round; });
}

std::map<std::string, PipeTotals> Committer::totals() const {
  const std::scoped_lock lock(mutex_);
  return totals_;
}

size_t Committer::queued_bytes() const {
  const std::scoped_lock lock(mutex_);
  return queued_bytes_;
}

void Committer::enqueue(const std::shared_ptr<Lane>& lane, const Delivery& delivery) {
  const size_t bytes = footprint(delivery, needs_origins_);
  const std::scoped_lock lock(mutex_);
  Parcel& parcel = queue_[lane->key.pipe][{lane->key.channel, lane.get()}];
  parcel.lane = lane;
  parcel.receipts.push_back(delivery.receipt);
  Shipment& shipment = parcel.shipment;
  shipment.channel = lane->key.channel;
  shipment.writer = lane->writer;
  std::ranges::copy(delivery.batches, std::back_inserter(shipment.batches));
  std::ranges::copy(delivery.rejects, std::back_inserter(shipment.rejects));
  shipment.offset_token = delivery.offset_token;
  add_to(shipment.counts, delivery.counts);

  queued_bytes_ += bytes;
  make_due_within(queued_bytes_ < policy_.bytes ? policy_.interval : Clock::duration());
}

// The caller holds the mutex.
void Committer::make_due_within(Clock::duration delay) {
  const Clock::time_point due = Clock::now() + delay;
  if (due_ && *due_ <= due) return;
  due_ = due;
  changed_.notify_all();
}

void Committer::run() {
  for (Queue queue; !(queue = take_when_due()).empty();) {
    for (auto& [pipe, parcels] : queue) commit(pipe, std::move(parcels));
    const std::scoped_lock lock(mutex_);
    ++rounds_done_;
    changed_.notify_all();
  }
}

// Empty when it is time to stop.
Committer::Queue Committer::take_when_due() {
  std::unique_lock lock(mutex_);
  while (!stopping_ && !(due_ && *due_ <= Clock::now())) {
    if (const auto due = due_) {
      changed_.wait_until(lock, *due);
    } else {
      changed_.wait(lock);
    }
  }
  if (stopping_) return {};
  due_.reset();
  queued_bytes_ = 0;
  ++rounds_taken_;
  changed_.notify_all();
  return std::exchange(queue_, {});
}

void Committer::commit(const std::string& pipe, Parcels parcels) {
  std::vector<Shipment> shipments;
  std::vector<Parcel*> senders;
  for (Parcel& parcel : std::views::values(parcels)) {
    if (const auto earlier = parcel.lane->failure()) {
      parcel.lane->fail(*earlier, parcel.receipts);
    } else {
      shipments.push_back(std::move(parcel.shipment));
      senders.push_back(&parcel);
    }
  }
  const std::optional<std::string> failure = try_commit(pipe, shipments);
  account(pipe, shipments, failure);
  for (const auto& [shipment, sender] : std::views::zip(shipments, senders)) {
    if (failure || !shipment.committed) {
      sender->lane->fail(failure.value_or("another process has opened or dropped it"), sender->receipts);
    } else {
      sender->lane->succeed(*shipment.committed, sender->receipts);
    }
  }
}

// Returns why it failed, if it did.
std::optional<std::string> Committer::try_commit(const std::string& pipe, std::span<Shipment> shipments) {
  const std::scoped_lock lock(store_mutex_);
  try {
    store_->commit(targets_.at(pipe), shipments);
    return std::nullopt;
  } catch (const std::exception& error) {
    return error.what();
  }
}

void Committer::account(const std::string& pipe, std::span<const Shipment> shipments,
                        const std::optional<std::string>& failure) {
  std::unique_lock lock(mutex_);
  PipeTotals& totals = totals_[pipe];
  if (!shipments.empty()) ++(failure ? totals.failed_commits : totals.commits);
  for (const Shipment& shipment : shipments) {
    if (!failure && shipment.committed) add_to(totals.counts, shipment.counts);
  }
  if (failure) {
    // An empty commit finds out when the store works again, even if no client is left to try.
    queue_.try_emplace(pipe);
    make_due_within(kProbeInterval);
  }
  if (std::exchange(totals.failure, failure) == failure) return;
  lock.unlock();
  log_(failure ? fmt::format("Pipe {} cannot commit: {}", pipe, *failure)
               : fmt::format("Pipe {} can commit again.", pipe));
}

}  // namespace penstock::connectors
