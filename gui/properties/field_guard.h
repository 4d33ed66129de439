#pragma once

class QWidget;

namespace raystage {

/// Keeps a field's inputs from taking the wheel as the form scrolls past, and from keeping Undo to themselves when
/// nothing is being typed.
void guardField(QWidget* field);

} // namespace raystage
