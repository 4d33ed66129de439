#include "plugins/bridge/message.h"

#include "scenegraph/io/files.h"

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace raystage::bridge {
namespace {

void require(bool holds, std::string_view key, std::string_view expected) {
    if (!holds)
        throw Error("{} must be {}", key, expected);
}

} // namespace

const Json& Message::operator[](std::string_view key) const {
    static const Json absent;
    const auto found = fields_.find(key);
    return found == fields_.end() ? absent : *found;
}

bool Message::has(std::string_view key) const {
    return !(*this)[key].is_null();
}

std::string Message::text(std::string_view key, const std::optional<std::string>& otherwise) const {
    if (otherwise && !has(key))
        return *otherwise;
    require((*this)[key].is_string(), key, "text");
    return (*this)[key].get<std::string>();
}

std::string Message::keyText(std::string_view key) const {
    constexpr std::size_t longest = 1024;
    std::string found = text(key);
    require(!found.empty() && found.size() <= longest &&
                std::ranges::none_of(found, [](unsigned char letter) { return letter < ' '; }),
            key, "1 to 1024 bytes of text with no control characters");
    return found;
}

std::vector<std::string> Message::texts(std::string_view key) const {
    if (!has(key))
        return {};
    const Json& list = (*this)[key];
    require(list.is_array() && std::ranges::all_of(list, &Json::is_string), key, "a list of texts");
    return list.get<std::vector<std::string>>();
}

std::filesystem::path Message::absolutePath(std::string_view key) const {
    std::filesystem::path file = pathOfText(text(key));
    require(file.is_absolute() && file.native().find('\0') == std::string::npos, key, "an absolute path");
    return file;
}

bool Message::flag(std::string_view key, bool otherwise) const {
    if (!has(key))
        return otherwise;
    require((*this)[key].is_boolean(), key, "true or false");
    return (*this)[key].get<bool>();
}

int Message::integer(std::string_view key, int least, int greatest) const {
    const Json& json = (*this)[key];
    if (!json.is_number_integer() || json.get<double>() < least || json.get<double>() > greatest)
        throw Error("{} must be a whole number from {} to {}", key, least, greatest);
    return json.get<int>();
}

double Message::number(std::string_view key, double least, double greatest, double otherwise) const {
    if (!has(key))
        return otherwise;
    const Json& json = (*this)[key];
    if (!json.is_number() || json.get<double>() < least || json.get<double>() > greatest)
        throw Error("{} must be a number from {} to {}", key, least, greatest);
    return json.get<double>();
}

glm::dmat4 Message::matrix(std::string_view key) const {
    const Json& list = (*this)[key];
    require(list.is_array() && list.size() == 16 && std::ranges::all_of(list, &Json::is_number), key, "16 numbers");
    return glm::make_mat4(list.get<std::array<double, 16>>().data());
}

const Buffer& Message::bufferOf(std::string_view key, std::size_t itemBytes) const {
    const Json& number = (*this)[key];
    require(number.is_number_unsigned() && number.get<std::size_t>() < buffers_.size(), key,
            "the number of one of the message's buffers");
    const Buffer& found = buffers_[number.get<std::size_t>()];
    if (found.size() % itemBytes != 0)
        throw Error("{} has {} bytes, which is not a multiple of {}", key, found.size(), itemBytes);
    return found;
}

Json toJson(RequestId id) {
    return id ? Json(*id) : Json();
}

Frame frameOf(const Json& header, std::vector<Buffer> buffers) {
    // A message may quote a file's name or a broken header, which need not be UTF-8.
    return {header.dump(-1, ' ', false, Json::error_handler_t::replace), std::move(buffers)};
}

Frame errorFrame(RequestId id, std::string_view message) {
    return frameOf({{"type", "error"}, {"id", toJson(id)}, {"message", message}});
}

} // namespace raystage::bridge
