#include "gui/bridge/live_links.h"

#include "gui/bridge/link_session.h"
#include "gui/common/plain_text.h"

namespace raystage {

void LiveLinks::listen(const std::filesystem::path& socket) {
    stop();
    listener_ = std::make_unique<bridge::LinkListener>(socket);
    auto& notifier = notifier_.emplace(listener_->descriptor(), QSocketNotifier::Read);
    connect(&notifier, &QSocketNotifier::activated, this, &LiveLinks::admit);
    emit changed();
}

void LiveLinks::stop() {
    notifier_.reset();
    listener_.reset();
    failure_.clear();
    for (LinkSession* session : sessions())
        session->end(tr("the editor no longer accepts live links"));
    emit changed();
}

QStringList LiveLinks::programs() const {
    QStringList names;
    for (const LinkSession* session : sessions())
        if (!session->isEnding() && !session->client().program.empty())
            names << toQt(session->client().program);
    return names;
}

QList<LinkSession*> LiveLinks::sessions() const {
    return findChildren<LinkSession*>();
}

void LiveLinks::admit() {
    constexpr int mostSessions = 16;
    bridge::Descriptor socket = listener_->accept();
    if (!socket)
        return;
    try {
        auto* session = new LinkSession(bench_, std::move(socket));
        session->setParent(this);
        connect(session, &LinkSession::greeted, this, [=, this] { greet(*session); });
        connect(session, &LinkSession::ended, this, [=, this](const QString& failure) { dismiss(*session, failure); });
        if (sessions().size() > mostSessions)
            session->end(tr("the editor has %1 connections already").arg(mostSessions));
    } catch (const std::exception& failure) {
        emit bench_.document.warned({failure.what()});
    }
}

void LiveLinks::greet(const LinkSession& session) {
    // Two that use the same keys would undo each other's work.
    for (LinkSession* other : sessions())
        if (other != &session && other->client().source == session.client().source)
            other->end(tr("a newer link from %1 has taken over").arg(toQt(session.client().program)));
    failure_.clear();
    emit changed();
}

void LiveLinks::dismiss(LinkSession& session, const QString& failure) {
    session.end({});
    session.deleteLater();
    if (!failure.isEmpty()) {
        failure_ = tr("The live link broke, and the scene is as its last whole update left it: %1").arg(failure);
        emit bench_.document.warned({failure_.toStdString()});
    }
    emit changed();
}

} // namespace raystage
