#pragma once

#include "plugins/assimp/fbx_records.h"

namespace raystage::importer {

/// The numbers of a record that holds an array, as doubles, ints or vectors of floats. Empty if it holds none.
template <class Item>
std::vector<Item> arrayIn(const FbxRecord& record);

} // namespace raystage::importer
