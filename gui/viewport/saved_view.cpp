#include "gui/viewport/saved_view.h"

#include "gui/viewport/viewport.h"

namespace raystage {
namespace {

using namespace keys;

Edits describeView(Viewport& viewport) {
    const Orbit& orbit = viewport.navigator().freeOrbit();
    return {setTo(Id::Render, view::mode, viewport.mode()),
            setTo(Id::Render, view::sampleCap, viewport.sampleCap()),
            setTo(Id::Render, view::inCamera, viewport.navigator().isInCamera()),
            setTo(Id::Render, view::pivot, orbit.pivot),
            setTo(Id::Render, view::angles, {orbit.azimuth, orbit.elevation}),
            setTo(Id::Render, view::distance, orbit.distance),
            setTo(Id::Render, view::slope, orbit.slope),
            setTo(Id::Render, view::look, orbit.look)};
}

void restoreView(Viewport& viewport, const Entity& saved) {
    if (saved.given(view::mode))
        viewport.setMode(saved.get(view::mode));
    if (saved.get(view::sampleCap) != viewport.sampleCap())
        viewport.setSampleCap(saved.get(view::sampleCap));
    if (saved.given(view::pivot))
        viewport.navigator().restore({saved.get(view::pivot), saved.get(view::angles).x, saved.get(view::angles).y,
                                      saved.get(view::distance), saved.get(view::slope), saved.get(view::look)},
                                     saved.get(view::inCamera));
}

} // namespace

void keepViewWithScene(Viewport& viewport) {
    const Document& document = viewport.document();
    QObject::connect(&document, &Document::viewWanted, &viewport,
                     [&viewport](Edits& edits) { edits = describeView(viewport); });
    QObject::connect(&document, &Document::replaced, &viewport,
                     [&viewport] { restoreView(viewport, viewport.document().viewOnOpening()); });
}

} // namespace raystage
