#pragma once

#include "gui/plugins/options_form.h"

#include <QDialog>

namespace raystage {

/// A plugin's help and form, with OK and Cancel. It deletes itself when it is closed.
class OptionsDialog : public QDialog {
public:
    OptionsDialog(QWidget* parent, const Plugin& plugin, const Options& options);

    OptionsForm& form() const { return *form_; }

protected:
    void showState(const QString& message, bool canAccept);

private:
    OptionsForm* form_;
    QLabel* message_;
    QWidget* accept_;
};

} // namespace raystage
