/* The interface between Raystage and a plugin, in plain C. docs/plugins.md describes the manifest and the edits. */
#ifndef RAYSTAGE_PLUGIN_H
#define RAYSTAGE_PLUGIN_H

/* NOLINTBEGIN(modernize-deprecated-headers, modernize-use-using, modernize-macro-to-enum, modernize-redundant-void-arg)
 */
#include <stddef.h>
#include <stdint.h>

#define RAYSTAGE_PLUGIN_API_VERSION 1
#define RAYSTAGE_EXPORT __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

typedef struct RaystageMesh {
    size_t vertexCount;
    const float* positions; /* 3 per vertex, in metres */
    const float* normals;   /* 3 per vertex, or null for flat shading */
    const float* uvs;       /* 2 per vertex, or null; V points up the image */
    size_t triangleCount;
    const uint32_t* triangles; /* 3 vertex indices each, anticlockwise, sorted by material slot */
    size_t slotCount;          /* 0 means one slot */
    const uint32_t* slotEnds;  /* slot i ends before triangle slotEnds[i] */
    const float* secondUvs;    /* 2 per vertex, or null */
    const float* colors;       /* 4 per vertex, or null; scene-linear with straight alpha */
} RaystageMesh;

/* What a plugin may ask of Raystage. Each call copies what it is given. Make one call at a time.
 * Edits refer to meshes and images by the names given here, so add those first. */
typedef struct RaystageHost {
    void (*addMesh)(const char* name, const RaystageMesh* mesh);
    /* The bytes of an image file, and its extension without the dot. */
    void (*addEmbeddedImage)(const char* name, const void* bytes, size_t size, const char* extension);
    /* For an image that is missing, the path where it should be. */
    void (*addLinkedImage)(const char* name, const char* path);
    /* A JSON list of edits, in UTF-8. */
    void (*applyEdits)(const char* json);
    void (*warn)(const char* message);
    /* Discards all that was added. Raystage puts the file's name in front of the cause. */
    void (*fail)(const char* cause);
    /* The matrix, column by column, that the plugin applied to bring the file to metres with Z up, and whether the
     * file itself declares it. Without this call, the file counts as being in metres with Z up. */
    void (*describeSpace)(const double* toRaystage, int isDeclared);
    /* A file other than an image that the model needs, whether or not it is there. */
    void (*noteSideFile)(const char* path);
    /* The file at `path` stands in for one that is not where the model says. */
    void (*noteSubstitute)(const char* named, const char* path);
} RaystageHost;

/* Returns the RAYSTAGE_PLUGIN_API_VERSION that the plugin was built with. */
RAYSTAGE_EXPORT uint32_t raystage_plugin_api_version(void);

/* Reads one file, named by its absolute path. The import has succeeded if this returns without calling `fail`. */
RAYSTAGE_EXPORT void raystage_import(const RaystageHost* host, const char* file);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-deprecated-headers, modernize-use-using, modernize-macro-to-enum, modernize-redundant-void-arg)
 */

#endif
