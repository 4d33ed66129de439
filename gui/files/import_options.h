#pragma once

#include "scenegraph/schema/model_record.h"

#include <QWidget>

class QCheckBox;
class QComboBox;

namespace raystage {

/// Fields for the units, the up axis and grounding.
class ImportOptionsForm : public QWidget {
    Q_OBJECT
public:
    ImportOptionsForm();

    void showOptions(const ModelRecord& options);
    /// A record that holds only the options.
    ModelRecord options() const;

private:
    QComboBox *units_, *upAxis_;
    QCheckBox* grounds_;
};

/// Calls back unless the user cancels.
void askImportOptions(QWidget* parent, const std::function<void(const ModelRecord& options)>& chosen);

} // namespace raystage
