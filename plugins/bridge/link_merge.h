#pragma once

#include "plugins/bridge/conversation.h"
#include "plugins/bridge/link_origin.h"

namespace raystage::bridge {

/// Carries a client's changes over to a scene that its user edits too. A value is carried only if it differs from the
/// last one that the client gave, so the user's own changes stay. The client's nodes go in a group of their own, which
/// also remembers what it gave for the settings.
class LinkMerger {
public:
    explicit LinkMerger(const Client& client) : client_(client), linked_(client.source) {}

    struct Merge {
        Edits edits;
        Scene scene;          ///< what the edits make
        bool isFirst = false; ///< whether the scene had nothing of this client's
    };
    /// Unless the batch is full, it takes time in proportion to what has changed on either side since the last one.
    Merge merge(const Scene& own, const EditBatch& batch);
    /// Whether the scene has anything of this client's.
    bool isLinkedTo(const Scene& own);

private:
    Client client_;
    LinkedEntities linked_;
};

/// The client's scene, as a link would bring it into an empty one.
Scene asLinked(const Client& client, const Scene& theirs);

} // namespace raystage::bridge
