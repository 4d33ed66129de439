#include "render/engine/view_session.h"
#include "scenegraph/io/scene_file.h"
#include "scenegraph/model/primitives.h"
#include "scenegraph/model/transform.h"
#include "scenegraph/staging/lowest_point.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

#include <condition_variable>
#include <mutex>
#include <random>

using namespace raystage;

namespace {

constexpr Id eye{3};

/// Makes valid edits of every kind, to every property, from a seed.
class EditMaker {
public:
    /// With `isRenderable`, it leaves the camera and the size alone, and uses no image files.
    EditMaker(unsigned seed, bool isRenderable) : random_(seed), isRenderable_(isRenderable) {}

    Edits editsFor(const Scene& scene) {
        std::vector<const Entity*> all = scene.all(), nodes = scene.descendantsOf(Id::None);
        if (isRenderable_)
            for (auto* list : {&all, &nodes})
                std::erase_if(*list,
                              [](const Entity* entity) { return entity->id == eye || entity->id == Id::Render; });
        const Entity& entity = *pick(all);
        const Id parent = nodes.empty() || below(2) ? Id::None : pick(nodes)->id;
        const unsigned choice = below(12);
        if (choice == 0 && entity.info().family != Family::Settings)
            return removal(scene, entity.id);
        if (choice == 1 && entity.info().isNode() && !scene.isInside(parent, entity.id))
            return {Reparent{entity.id, parent}};
        if (choice == 2 && !isRenderable_)
            return {Annotate{entity.id, fmt::format(R"({{"note":{}}})", below(9))}};
        if (choice > 4)
            return {setOf(scene, entity), setOf(scene, entity)};
        Entity added(pick(allKinds().subspan(std::size_t(Kind::Material))).kind, scene.nextId());
        added.parent = added.info().isNode() ? parent : Id::None;
        Edits edits{Add{added}};
        for (int count = 0; count < 6; ++count)
            edits.emplace_back(setOf(scene, added));
        return edits;
    }

private:
    unsigned below(std::size_t count) { return random_() % count; }
    template <class List>
    typename List::value_type pick(const List& list) {
        return list[below(list.size())];
    }

    /// A file holds a reference to what is gone as an empty one, so scenes that are to be equal must too.
    Edits removal(const Scene& scene, Id id) const {
        Edits edits{Remove{id}};
        const Scene after = applyEdits(scene, edits).scene;
        for (const Entity* entity : after.all()) {
            for (const auto& [property, value] : entity->givenValues())
                if (!isRenderable_ && std::ranges::any_of(referencesIn(value), [&](Id to) { return !after.find(to); }))
                    edits.emplace_back(Set{entity->id, property});
        }
        return edits;
    }

    Set setOf(const Scene& scene, const Entity& entity) {
        std::vector<const Property*> properties = entity.info().properties;
        if (isRenderable_) // so that most edits show
            std::erase_if(properties,
                          [&](const Property* each) { return each->appliesTo && !each->appliesTo(entity); });
        const Property& property = *pick(properties);
        return {entity.id, &property, below(8) == 0 ? std::nullopt : std::optional(valueOf(scene, property))};
    }

    Value valueOf(const Scene& scene, const Property& property) {
        const double least = std::max(property.minimum, -1.5), most = std::min(property.maximum, least + 3);
        const auto number = [&] { return least + (most - least) * std::generate_canonical<double, 53>(random_); };
        const auto reference = [&] {
            const std::vector<const Entity*> targets =
                property.takesAnyNode ? scene.descendantsOf(Id::None) : scene.all(property.target);
            return targets.empty() ? Id::None : pick(targets)->id;
        };
        switch (property.type) {
        case Type::Toggle:
            return below(2) == 0;
        case Type::Integer:
            return int(number());
        case Type::Number:
            return number();
        case Type::Pair:
            return glm::dvec2{number(), number()};
        case Type::Vector:
        case Type::Color:
            return glm::dvec3{number(), number(), number()};
        case Type::Text:
            return std::string(pick(std::array{"", "Stühl", R"(a "b" [{\)", "椅子\n"}));
        case Type::Choice:
            return int(below(property.choices.size()));
        case Type::Reference:
            return reference();
        case Type::References:
            return std::vector{reference(), reference()};
        case Type::Mesh:
            return meshOf(Entity(Kind::Torus).set(keys::shape::segments, 3 + below(6)));
        case Type::Source:
            return ModelLink();
        case Type::Image:
            break;
        }
        if (isRenderable_ || below(3) == 0)
            return property.takesPatterns ? ImageSource::ofPattern(pick(patternNames)) : ImageSource();
        return below(2) ? ImageSource::linked("/maps/ö.png") : ImageSource::embedded(std::to_string(below(5)), "png");
    }

    std::mt19937 random_;
    bool isRenderable_;
};

std::string describe(const Scene& scene, const Edits& edits) {
    std::string text;
    for (const Edit& edit : edits)
        if (const auto* set = std::get_if<Set>(&edit))
            text += fmt::format(" {}.{}", scene.at(set->id).info().key, set->property->key);
    return text;
}

/// Passes of other sizes add the same samples in another order, which can move a value by one level.
std::size_t differingChannels(const std::vector<std::uint8_t>& a, const std::vector<std::uint8_t>& b) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < a.size(); ++at)
        count += std::abs(a[at] - b.at(at)) > 1;
    return count;
}

class WatchedView {
public:
    std::vector<std::uint8_t> finished(const Scene& scene) {
        const ViewRequest request{scene, viewThrough(scene.at(eye), localMatrix(scene.at(eye)), 1.5), 24, 16,
                                  scene.render().get(keys::render::mode)};
        session_.post(request);
        std::unique_lock lock(mutex_);
        const auto isDone = [&] { return latest_ && latest_->request == request && latest_->isFinal; };
        arrived_.wait_for(lock, std::chrono::minutes(1), [&] { return isDone() || !failure_.empty(); });
        if (!isDone())
            throw Error("no finished frame came: {}", failure_);
        return latest_->rgba;
    }

private:
    template <class T>
    std::function<void(const T&)> keepIn(T& member) {
        return [this, &member](const T& news) {
            const std::scoped_lock lock(mutex_);
            member = news;
            arrived_.notify_one();
        };
    }

    std::mutex mutex_;
    std::condition_variable arrived_;
    std::shared_ptr<const ViewFrame> latest_;
    std::string failure_;
    ViewSession session_{{keepIn(latest_), keepIn(failure_)}};
};

} // namespace

class RandomEditsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 1; seed <= 9; ++seed)
            QTest::addRow("seed %u", seed) << seed;
    }

    void undoRetracesEveryStep() {
        QFETCH_GLOBAL(const unsigned, seed);
        EditMaker maker(seed, false);
        Scene scene;
        std::vector<Change> steps; // each holds the scene from before it
        for (int step = 0; step < 1000; ++step) {
            Change change = applyEdits(scene, maker.editsFor(scene));
            std::swap(scene, change.scene);
            steps.push_back(std::move(change));
        }
        QCOMPARE_GT(scene.all().size(), 20u);
        for (; !steps.empty(); steps.pop_back()) {
            scene = applyEdits(scene, steps.back().inverse).scene;
            QVERIFY(scene == steps.back().scene);
            for (const Entity* entity : scene.descendantsOf(Id::None))
                QVERIFY(scene.childrenOf(entity->id) == steps.back().scene.childrenOf(entity->id));
        }
        QVERIFY(scene == Scene() && !scene.hasChildren(Id::None));
    }

    void theLowestPointFollowsEveryStep() {
        QFETCH_GLOBAL(const unsigned, seed);
        EditMaker maker(seed, false);
        Scene scene;
        LowestPoint lowest;
        const auto follow = [&](const Edits& edits) {
            scene = applyEdits(scene, edits).scene;
            const Bounds bounds = boundsOf(visibleNodes(scene, Family::Shape));
            const double expected = bounds.empty() ? 0 : bounds.min.z;
            QCOMPARE_LE(std::abs(lowest.in(scene)-expected), 1e-9 * std::abs(expected));
        };
        for (int step = 0; step < 60; ++step) {
            follow(maker.editsFor(scene));
            if (const std::vector<Id> nodes = scene.nodeIds(); !nodes.empty())
                for (const double height : {-50.0, 50.0, 0.0})
                    follow({setTo(nodes[step % nodes.size()], keys::node::position, {0, 0, height})});
        }
    }

    void aSavedSceneLoadsEqual() {
        QFETCH_GLOBAL(const unsigned, seed);
        const Scratch scratch;
        EditMaker maker(seed, false);
        Scene scene;
        for (int round = 0; round < 20; ++round) {
            for (int step = 0; step < 40; ++step)
                scene = applyEdits(scene, maker.editsFor(scene)).scene;
            saveScene(scene, scratch / "a.raystage");
            QVERIFY(loadScene(scratch / "a.raystage").scene == scene);
        }
    }

    void anUpdatedViewRendersAsAFreshOneDoes() {
        QFETCH_GLOBAL(const unsigned, seed);
        Scene scene =
            sceneFrom(R"("render": {"samples": 4, "rays_per_pixel": 1, "noise_threshold": 0, "denoise": false},
            "world": {"environment": "uniform", "ground": true, "ground_height": -2},
            "materials": [{"name": "Paint"}, {"name": "Glow", "emission": [1, 0.5, 0]}],
            "nodes": [{"type": "camera", "id": 3, "position": [0, 0, 6]}, {"type": "box", "materials": ["Paint"]},
                      {"type": "sphere", "position": [1, 0, 0], "materials": ["Glow"]},
                      {"type": "point_light", "position": [0, 1, 2]}])");
        const Mode mode = seed % 3 == 0 ? Mode::Whitted : Mode::Path;
        scene = applyEdits(scene, {setTo(Id::Render, keys::render::mode, mode)}).scene;
        EditMaker maker(seed, true);
        WatchedView view;
        std::set<std::vector<std::uint8_t>> pictures;
        // Many edits do not show, so it goes on until enough have.
        for (int step = 0; step < 60 || (pictures.size() <= 10 && step < 600); ++step) {
            const Edits edits = maker.editsFor(scene);
            scene = applyEdits(scene, edits).scene;
            const std::vector<std::uint8_t> shown = view.finished(scene);
            const QByteArray where = fmt::format("step {}:{}", step, describe(scene, edits)).c_str();
            // Not a final render, whose other tree may choose otherwise between faces that coincide.
            QVERIFY2(differingChannels(shown, WatchedView().finished(scene)) == 0, where);
            pictures.insert(shown);
        }
        QCOMPARE_GT(pictures.size(), 10u);
    }
};

QTEST_GUILESS_MAIN(RandomEditsTest)
#include "random_edits_test.moc"
