#pragma once

#include <QScrollArea>
#include <QTimer>

namespace raystage {

class Document;

/// The tab of the property editor for what plugins keep in the scene: generated meshes and image filters.
class PluginsPage : public QScrollArea {
    Q_OBJECT
public:
    explicit PluginsPage(Document& document);

protected:
    void showEvent(QShowEvent* /*event*/) override { refreshSoon_.start(0); }

private:
    QTimer refreshSoon_; ///< a field must not be taken down while it reports an edit
};

} // namespace raystage
