#pragma once

#include "gui/document/document.h"

#include <QStatusBar>

class QLabel;
class QToolButton;

namespace raystage {

/// The running job with its Cancel button, and counts of missing files and of the warnings that the user has not looked
/// at.
class StatusBar : public QStatusBar {
    Q_OBJECT
public:
    explicit StatusBar(Document& document);

    /// Shows a line of text for a few seconds.
    void announce(const QString& text);

signals:
    void logWanted();
    void relinkWanted();

private:
    void addMissingFilesButton();
    void showJob();
    void addWarnings(const Warnings& warnings);
    void setUnread(int count);

    Document& document_;
    QWidget* job_;
    QLabel* jobTitle_;
    QToolButton* warnings_;
    int unread_ = 0;
};

} // namespace raystage
