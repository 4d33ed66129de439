#pragma once

#include "gui/shell/workbench.h"
#include "plugins/bridge/link_socket.h"

#include <QSocketNotifier>

namespace raystage {

class LinkSession;

/// Lets other programs keep their scenes in the document. Nothing can connect until `listen`.
class LiveLinks : public QObject {
    Q_OBJECT
public:
    LiveLinks(const Workbench& bench, QObject* parent) : QObject(parent), bench_(bench) {}

    /// Throws if it cannot.
    void listen(const std::filesystem::path& socket);
    /// Also ends the links that there are.
    void stop();

    bool isListening() const { return listener_ != nullptr; }
    /// The names of the programs that are linked.
    QStringList programs() const;
    /// Why the last link broke; empty once there is another.
    const QString& failure() const { return failure_; }

signals:
    void changed();

private:
    QList<LinkSession*> sessions() const;
    void admit();
    void greet(const LinkSession& session);
    void dismiss(LinkSession& session, const QString& failure);

    Workbench bench_;
    std::unique_ptr<bridge::LinkListener> listener_;
    std::optional<QSocketNotifier> notifier_;
    QString failure_;
};

} // namespace raystage
