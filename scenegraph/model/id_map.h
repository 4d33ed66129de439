#pragma once

#include "scenegraph/schema/property.h"

#include <memory>
#include <variant>

namespace raystage {

/// Tells one run of changes from all others. It starts at 1.
using ChangeRun = std::uint64_t;

/// A map in ID order. Copying costs a pointer. A change takes O(log n) time, and leaves copies as they are.
///
/// It is a treap (Seidel and Aragon, "Randomized Search Trees") whose priorities are a hash of the ID. Equal sets
/// of IDs then have equal shapes, which lets `compare` skip everything that two maps share.
template <class T>
class IdMap {
public:
    bool empty() const { return !root_; }

    const T* find(Id id) const {
        const Node* node = root_.get();
        while (node && node->id != id)
            node = (id < node->id ? node->left : node->right).get();
        return node ? &node->value : nullptr;
    }

    /// What a run has made, it changes in place, so no copy that is taken during one may be used afterwards.
    /// An absent value is added.
    T& toChange(Id id, ChangeRun run) {
        Link& link = wayTo(id, run);
        if (link && link->id == id)
            return own(link, run).value;
        auto [below, above] = split(link, id);
        link = std::make_shared<Node>(id, run, T(), std::move(below), std::move(above));
        return link->value;
    }

    void erase(Id id, ChangeRun run) {
        if (Link& link = wayTo(id, run); link && link->id == id)
            link = join(link->left, link->right);
    }

    /// Calls visit(id, value).
    template <class Visit>
    void forEach(Visit&& visit) const {
        walk(root_.get(), visit);
    }

    /// Calls visit(before, after) for each ID whose value differs; null stands for absent.
    template <class Visit>
    static void compare(const IdMap& before, const IdMap& after, Visit&& visit) {
        compare(before.root_, after.root_, visit);
    }

private:
    struct Node;
    using Link = std::shared_ptr<Node>;
    struct Node {
        Id id;
        ChangeRun run; ///< that made it, or 0
        T value;
        Link left, right;
    };

    /// A bijection, so that no two IDs tie.
    static std::uint32_t priority(Id id) {
        auto bits = static_cast<std::uint32_t>(id) * 0x9e3779b1u;
        bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
        return bits ^ (bits >> 13);
    }

    static Link relink(const Node& node, Link left, Link right) {
        return std::make_shared<Node>(node.id, ChangeRun(0), node.value, std::move(left), std::move(right));
    }

    static std::pair<Link, Link> split(const Link& node, Id id) {
        if (!node)
            return {};
        if (id < node->id) {
            auto [below, above] = split(node->left, id);
            return {below, relink(*node, above, node->right)};
        }
        auto [below, above] = split(node->right, id);
        return {relink(*node, node->left, below), above};
    }

    static Link join(const Link& below, const Link& above) {
        if (!below || !above)
            return below ? below : above;
        return priority(below->id) > priority(above->id) ? relink(*below, below->left, join(below->right, above))
                                                         : relink(*above, join(below, above->left), above->right);
    }

    static Node& own(Link& link, ChangeRun run) {
        if (link->run != run) {
            link = relink(*link, link->left, link->right);
            link->run = run;
        }
        return *link;
    }

    /// The place where the ID is or belongs. All above it becomes the run's own.
    Link& wayTo(Id id, ChangeRun run) {
        Link* link = &root_;
        while (*link && priority((*link)->id) > priority(id)) {
            Node& node = own(*link, run);
            link = id < node.id ? &node.left : &node.right;
        }
        return *link;
    }

    template <class Visit>
    static void walk(const Node* node, Visit& visit) {
        for (; node; node = node->right.get()) {
            walk(node->left.get(), visit);
            visit(node->id, node->value);
        }
    }

    template <class Visit>
    static void compare(const Link& before, const Link& after, Visit& visit) {
        if (before == after)
            return;
        if (before && after && before->id == after->id) {
            compare(before->left, after->left, visit);
            if (before->value != after->value)
                visit(&before->value, &after->value);
            compare(before->right, after->right, visit);
        } else if (before && (!after || priority(before->id) > priority(after->id))) {
            // The root with the higher priority would be the other tree's root too, if it were there.
            visit(&before->value, nullptr);
            const auto [below, above] = split(after, before->id);
            compare(before->left, below, visit);
            compare(before->right, above, visit);
        } else {
            visit(nullptr, &after->value);
            const auto [below, above] = split(before, after->id);
            compare(below, after->left, visit);
            compare(above, after->right, visit);
        }
    }

    Link root_;
};

using IdSet = IdMap<std::monostate>;

} // namespace raystage
