# Zips SOURCE/raystage into ARCHIVE, with the VERSION filled in. It runs in the folder that holds the manifest.
file(REMOVE_RECURSE raystage)
file(COPY ${SOURCE}/raystage DESTINATION . FILES_MATCHING PATTERN *.py PATTERN __pycache__ EXCLUDE)
file(COPY_FILE ${SOURCE}/../../LICENSE raystage/LICENSE)
file(COPY_FILE blender_manifest.toml raystage/blender_manifest.toml)

file(READ raystage/__init__.py text)
string(REPLACE "." ", " numbers ${VERSION})
string(REPLACE "\"version\": (0, 0, 0)" "\"version\": (${numbers})" text "${text}")
file(WRITE raystage/__init__.py "${text}")

file(ARCHIVE_CREATE OUTPUT ${ARCHIVE} PATHS raystage FORMAT zip)
