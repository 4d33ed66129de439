#include "tests/render/sessions.h"

#include <future>

using namespace raystage;

namespace {

std::vector<TracedRay> raysAt(Watched& watched, glm::dvec2 point, int sample = 0) {
    std::promise<std::vector<TracedRay>> answer;
    watched.session.inspect(point, sample, [&](std::vector<TracedRay> rays) { answer.set_value(std::move(rays)); });
    return answer.get_future().get();
}

} // namespace

class InspectionTest : public QObject {
    Q_OBJECT

private slots:
    void aPixelsRaysAddUpToIt() {
        for (const Mode mode : {Mode::Path, Mode::Whitted}) {
            const Scene scene =
                with(stillLife(), {"world.ground=false", "render.samples=4", "render.rays_per_pixel=4"});
            ViewRequest request = requestFor(scene, mode);
            request.wantsLinear = true;
            Watched watched;
            const auto frame = watched.finished(request);
            for (int x = 0; x < 75; x += 2) {
                glm::dvec3 sum(0);
                for (int sample = 0; sample < 4; ++sample)
                    for (const TracedRay& ray : raysAt(watched, {(x + 0.5) / 75, 0.51}, sample))
                        sum += ray.contribution / 4.0;
                COMPARE_NEAR(distance(sum, glm::dvec3(frame->linear[25 * 75 + x])), 0, 0.002 * (1 + length(sum)));
            }
        }
    }

    void raysSayWhatTheyMetEvenWhilePaused() {
        const Scene scene = sceneFrom(R"("materials": [{"name": "Mirror", "model": "phong", "reflectivity": 0.5}],
            "nodes": [{"type": "box", "name": "Box", "materials": ["Mirror"]},
                      {"type": "sphere", "name": "Shade", "position": [2, 0, 2.5]},
                      {"type": "point_light", "position": [4, 0, 4.5]},
                      {"type": "camera", "name": "Eye", "position": [0, 0, 6]}])");
        Watched watched;
        watched.session.setPaused(true);
        watched.session.post(requestFor(scene, Mode::Whitted));
        const std::vector<TracedRay> rays = raysAt(watched, {0.5, 0.5}, 4);
        QCOMPARE(rays.size(), 3);
        QCOMPARE(rays[0].node, named(scene, "Box").id);
        QCOMPARE(rays[0].material, named(scene, "Mirror").id);
        COMPARE_NEAR(rays[0].length, 5.5, 0.01);
        COMPARE_NEAR(rays[0].normal.z, 1, 1e-6);
        QVERIFY(rays[1].kind == RayKind::Shadow && rays[1].isBlocked);
        QCOMPARE(rays[1].node, named(scene, "Shade").id);
        QVERIFY(rays[2].kind == RayKind::Reflection && rays[2].depth == 1 && std::isinf(rays[2].length));
        QVERIFY(!watched.latest());
    }

    void aMatteSliceIsEvenAndAGlossyOnePeaksAtTheMirrorAngle() {
        using namespace keys::material;
        for (const Mode mode : {Mode::Path, Mode::Whitted}) {
            const Entity matte =
                Entity(Kind::Material).set(model, SurfaceModel::Lambert).set(baseColor, glm::dvec3(0.5));
            for (const glm::dvec3 value : reflectanceSlice(matte, mode, 60, 19))
                COMPARE_NEAR(value.g, 0.5 * 0.5 / std::numbers::pi, 1e-4);
            const auto slice =
                reflectanceSlice(Entity(Kind::Material).set(metallic, 1).set(roughness, 0), mode, 30, 181);
            QCOMPARE(std::ranges::max_element(slice, {}, [](glm::dvec3 v) { return v.g; }) - slice.begin(), 120);
        }
    }
};

QTEST_GUILESS_MAIN(InspectionTest)
#include "inspection_test.moc"
