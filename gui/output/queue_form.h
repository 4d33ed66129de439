#pragma once

#include "gui/output/queue_flow.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace raystage {

/// The queue's settings, which are the scene's, and what they come to.
class QueueForm : public QWidget {
    Q_OBJECT
public:
    QueueForm(Document& document, QueueFlow& flow);

signals:
    /// The fields should show the scene's values.
    void refreshed();

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    QWidget* makeChecklist(const Key<std::vector<Id>>& skipped, const QString& some, const QString& none);
    QLineEdit* makeTextField(const Key<std::string>& key, const std::function<void(const std::string&)>& set = {});
    QWidget* makeTurntableRow();
    void chooseTurntable(int item);
    void refresh();

    const Entity& settings() const { return document_.scene().render(); }
    void change(const Edits& edits);

    Document& document_;
    QLabel* summary_;
    JobQueue planner_;
};

} // namespace raystage
