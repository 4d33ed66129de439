#pragma once

#include "gui/properties/fields.h"

#include <QScrollArea>

#include <map>

class QGridLayout;

namespace raystage {

/// A field for each property that some entities have in common, as the schema declares it.
class PropertyForm : public QScrollArea {
public:
    PropertyForm(Document& document, std::function<double()> lengthStep);

    /// Shows the current values. The fields are made anew only if the targets are other ones. Many targets are
    /// surveyed on a worker first.
    void showTargets(const std::vector<Id>& targets, const QString& textIfNone = {});
    /// For when the IDs may have come to mean something else.
    void clear();

private:
    /// Its widgets are made when the property first applies.
    struct Row {
        SharedBinding binding;
        QString caption;
        bool isDetail; ///< of the row above it
        bool isMap;    ///< of the input above it
        int image;     ///< the row of the map that this one lays out, or -1
        bool isOpen;   ///< whether the rows that lay out this map are shown
        QWidget* label = nullptr;
        QWidget* reset = nullptr;
        QWidget* addMap = nullptr;
        Field field{};
    };

    void showSurvey(TargetSurvey survey, const QString& textIfNone);
    void rebuild(const QString& textIfNone);
    void refresh();
    /// Returns whether it is shown.
    bool refreshRow(Row& row, int line);
    QWidget* makeLabel(int line);
    void makeWidgets(Row& row, int line);
    void orderTabs();

    Document& document_;
    std::function<double()> lengthStep_;
    std::shared_ptr<Targets> targets_;
    std::vector<Row> rows_;
    std::map<int, QWidget*> headings_; ///< by the row that each stands above
    bool hasGrown_ = false;
    QGridLayout* grid_ = nullptr;
    JobQueue surveyor_;
};

} // namespace raystage
