#pragma once

#include "gui/properties/fields.h"
#include "plugins/host/manifest.h"

class QLabel;

namespace raystage {

/// Wraps its text, and takes no room while it has none.
QLabel* makeNote(const QString& objectName, const QString& text = {});
void setNote(QLabel& note, const QString& text);

/// A field for each option that a plugin declares.
class OptionsForm : public QWidget {
    Q_OBJECT
public:
    explicit OptionsForm(Plugin plugin);
    ~OptionsForm() override;

    const Plugin& plugin() const { return plugin_; }
    const Options& options() const { return options_; }
    void showOptions(Options options);

signals:
    /// The user has changed this option.
    void edited(std::size_t index);
    void gestureEnded();

private:
    class OptionBinding;
    struct Row {
        QWidget* label;
        Field field;
        QWidget* reset;
    };

    void addRow(std::size_t index);
    void set(std::size_t index, const Value& value);
    void endGesture();
    void refresh();

    Plugin plugin_;
    Options options_;
    std::optional<Options> gestureStart_;
    std::vector<Row> rows_;
};

} // namespace raystage
