#pragma once

#include "plugins/bridge/frame.h"
#include "scenegraph/io/entity_json.h"

#include <glm/mat4x4.hpp>

namespace raystage::bridge {

/// A JSON object of a client's, with the buffers of its frame. Each getter throws if the field is not as it should be,
/// or if it is absent and there is no `otherwise`. A field that is null counts as absent.
class Message {
public:
    Message(const Json& fields, std::span<const Buffer> buffers) : fields_(fields), buffers_(buffers) {}

    /// An object inside this one. It must outlive the result.
    Message part(const Json& fields) const { return {fields, buffers_}; }

    const Json& fields() const { return fields_; }
    /// Null if it is absent.
    const Json& operator[](std::string_view key) const;
    bool has(std::string_view key) const;

    std::string text(std::string_view key, const std::optional<std::string>& otherwise = {}) const;
    /// Text that can serve as a key: 1 to 1024 bytes with no control characters.
    std::string keyText(std::string_view key) const;
    /// None if it is absent.
    std::vector<std::string> texts(std::string_view key) const;
    std::filesystem::path absolutePath(std::string_view key) const;
    bool flag(std::string_view key, bool otherwise) const;
    int integer(std::string_view key, int least, int greatest) const;
    double number(std::string_view key, double least, double greatest, double otherwise) const;
    glm::dmat4 matrix(std::string_view key) const;

    template <class T>
    std::span<const T> buffer(std::string_view key) const {
        return bufferOf(key, sizeof(T)).template as<const T>();
    }

private:
    const Buffer& bufferOf(std::string_view key, std::size_t itemBytes) const;

    const Json& fields_;
    std::span<const Buffer> buffers_;
};

/// What a request is answered under: the client's number, if it gave one.
using RequestId = std::optional<std::int64_t>;
Json toJson(RequestId id);

Frame frameOf(const Json& header, std::vector<Buffer> buffers = {});
Frame errorFrame(RequestId id, std::string_view message);

} // namespace raystage::bridge
