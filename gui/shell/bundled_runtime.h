#pragma once

namespace raystage {

/// Qt, fontconfig and xkbcommon look for their files where they were built. In an installation this points them at
/// the copies that came with it. It must be called before the application is made.
void useBundledRuntime();

} // namespace raystage
