#include "gui/output/results.h"

#include <algorithm>

namespace raystage {
namespace {

Results::Painted paint(const Results::Subject& subject) {
    const Picture& picture = subject.rendering->result.picture;
    if (subject.pass.isColor())
        return {subject, toImage(picture, subject.look)};
    return {subject, toImage(subject.pass.pictureOf(picture), subject.look), subject.pass.maskNamesIn(picture)};
}

} // namespace

Results::Results(QObject* parent) : QObject(parent) {
    connect(&painter_, &JobQueue::failed, this, &Results::failed);
}

Results::Subject Results::subject() const {
    const SharedRendering& rendering = preview_ ? preview_ : current_;
    if (!rendering)
        return {};
    const PassView pass = std::ranges::count(PassView::allOf(rendering->result.picture), pass_) ? pass_ : PassView();
    return {rendering, pass, pass.lookFor(rendering->lookUnder(scene_))};
}

void Results::add(const FinishedRender& render, bool shows) {
    if (shows || followsNewest_)
        current_ = render.rendering;
    if (shows)
        preview_ = {};
    followsNewest_ = followsNewest_ && !shows;
    history_.add(render, current_);
    if (const Subject ready{render.rendering, {}, render.look}; ready == subject()) {
        painter_.cancel();
        present({requested_ = ready, render.image});
    }
    repaint();
    emit subjectChanged();
}

void Results::select(const SharedRendering& rendering) {
    current_ = rendering;
    followsNewest_ = !rendering;
    repaint();
}

void Results::removeCurrent() {
    const int row = history_.rowOf(current_);
    if (row < 0)
        return;
    history_.remove(row);
    select(history_.rowCount() == 0 ? nullptr : history_.at(std::min(row, history_.rowCount() - 1)));
}

void Results::preview(const SharedRendering& rendering) {
    preview_ = rendering;
    repaint();
}

void Results::choosePass(const PassView& pass) {
    pass_ = pass;
    repaint();
}

void Results::follow(const Scene& scene) {
    scene_ = scene;
    repaint();
}

void Results::repaint() {
    if (subject() == requested_)
        return;
    requested_ = subject();
    if (requested_.rendering) {
        painter_.replaceWaiting([subject = requested_](const auto&) { return paint(subject); },
                                std::bind_front(&Results::present, this));
    } else {
        painter_.cancel();
        present({});
    }
    emit subjectChanged();
}

void Results::present(Painted painted) {
    painted_ = std::move(painted);
    emit imageChanged();
}

} // namespace raystage
