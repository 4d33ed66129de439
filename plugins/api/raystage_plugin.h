/* The interface between Raystage and a plugin, in plain C. docs/plugin-sdk.md has the manifest and the edits. */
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

/* A decoded image. */
typedef struct RaystageTexels {
    size_t width, height;
    const uint8_t* values; /* RGBA with straight alpha, top row first; null if the image cannot be read */
    int isLinear;          /* they come from floats, and so are not sRGB even if they are colours */
    const char* problem;   /* why it cannot be read */
} RaystageTexels;

/* A rendered picture. */
typedef struct RaystagePicture {
    size_t width, height;
    float* pixels; /* RGBA, top row first; scene-linear Rec.709 with associated alpha */
} RaystagePicture;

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
    /* Discards all that was done. Raystage puts the name of the file or the plugin in front of the cause. */
    void (*fail)(const char* cause);

    /* These three are for importers. */
    /* The matrix, column by column, that the plugin applied to bring the file to metres with Z up, and whether the
     * file itself declares it. Without this call, the file counts as being in metres with Z up. */
    void (*describeSpace)(const double* toRaystage, int isDeclared);
    /* A file other than an image that the model needs, whether or not it is there. */
    void (*noteSideFile)(const char* path);
    /* The file at `path` stands in for one that is not where the model says. */
    void (*noteSubstitute)(const char* named, const char* path);

    /* The ID of the plugin that is being run, for a library that holds several. */
    const char* plugin;
    /* An option that the manifest declares, already checked. A toggle is 0 or 1, and a choice is its index.
     * `component` picks from a pair, a vector or a colour, and is 0 otherwise. */
    double (*number)(const char* key, size_t component);
    /* A text option, or a choice's word. */
    const char* (*text)(const char* key);

    /* What each of these returns lasts until it is called again. */
    /* All options, as a JSON object. */
    const char* (*readOptions)(void);
    /* The scene and its selection, as JSON. Only exporters and commands are given one that is not empty. */
    const char* (*readScene)(void);
    /* A node's triangles, as it is shaded and in its own space. Null if it is no shape, or its file is missing. */
    const RaystageMesh* (*readMesh)(uint32_t node);
    /* The bytes of the file of an image that the scene names. Null if it is missing. */
    const void* (*readImageFile)(const char* name, size_t* size);
    const RaystageTexels* (*readTexels)(const char* name);
} RaystageHost;

/* Returns the RAYSTAGE_PLUGIN_API_VERSION that the plugin was built with. */
RAYSTAGE_EXPORT uint32_t raystage_plugin_api_version(void);

/* A library has the entry point of each kind that its manifest lists. Each is called once, in a process of its own,
 * and has succeeded if it returns without calling `fail`. */

/* Reads one file, named by its absolute path. */
RAYSTAGE_EXPORT void raystage_import(const RaystageHost* host, const char* file);

/* Writes the scene to `file`, which lies in an empty folder. Afterwards Raystage moves all that the folder holds to
 * where the user asked for it. */
RAYSTAGE_EXPORT void raystage_export(const RaystageHost* host, const char* file);

/* Adds one mesh, under any name. Or else makes an edit that adds one shape. */
RAYSTAGE_EXPORT void raystage_generate(const RaystageHost* host);

/* Changes the scene by edits, which become one undo step. */
RAYSTAGE_EXPORT void raystage_command(const RaystageHost* host);

/* Changes the pixels in place. */
RAYSTAGE_EXPORT void raystage_filter(const RaystageHost* host, const RaystagePicture* picture);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-deprecated-headers, modernize-use-using, modernize-macro-to-enum, modernize-redundant-void-arg)
 */

#endif
