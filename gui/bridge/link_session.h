#pragma once

#include "gui/shell/workbench.h"
#include "plugins/bridge/connection.h"
#include "plugins/bridge/link_merge.h"

#include <future>

namespace raystage {

/// One client's connection to the editor. Its own thread reads, decodes and merges; the GUI thread only takes the
/// edits.
class LinkSession : public QObject, private bridge::Host {
    Q_OBJECT
public:
    LinkSession(const Workbench& bench, bridge::Descriptor socket);
    ~LinkSession() override;

    /// Empty until it has said hello.
    const bridge::Client& client() const { return greeted_; }
    /// Tells the client why, and applies nothing more. It does not wait: `ended` follows.
    void end(const QString& reason);
    bool isEnding() const { return thread_.get_stop_token().stop_requested(); }

signals:
    void greeted();
    /// With no failure if either side chose to end it.
    void ended(const QString& failure);

private:
    enum class Verdict { Done, Outdated, Impossible };
    using Answer = std::shared_ptr<std::promise<Verdict>>;

    // On the session's thread.
    void run(const std::stop_token& stop);
    std::string role() const override { return "editor"; }
    void welcome(const bridge::Client& client) override;
    void apply(const bridge::EditBatch& batch) override;
    void save(const std::filesystem::path& file) override;
    Outcome handle(const std::string& type, const bridge::Message& message, bridge::RequestId id) override;
    Scene snapshot();
    /// Runs the task on the GUI thread, and waits for its answer. One that is dropped counts as Impossible.
    Verdict ask(std::function<void(const Answer&)> task);

    // On the GUI thread.
    struct Delivery;
    void deliver(const std::shared_ptr<const Delivery>& delivery, const Answer& answer);
    void showFirst(bool wasEmpty);
    void awaitPicture(const Answer& answer);

    Workbench bench_;
    bridge::Client greeted_;
    std::pair<std::string, std::vector<std::pair<Id, const Property*>>> lastMerge_;
    QString stepName_; ///< from the first of the batches that are merged

    std::mutex mutex_;
    Scene latest_; ///< the document's
    std::string reason_;

    std::optional<bridge::Connection> connection_;
    std::unique_ptr<bridge::LinkMerger> merger_;
    std::stop_token stop_;
    std::jthread thread_;
};

} // namespace raystage
