// Descry's plugin contract, version 1, for a WASI command in C. The program reads one
// photo with descry_read, adds to its reply, and sends that with descry_reply.
#ifndef DESCRY_H
#define DESCRY_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    int width, height;
    // Red, green and blue bytes, row by row.
    const uint8_t *pixels;
    // Each pixel's region id, in two bytes, little-endian.
    const uint8_t *mask;
    // The request's JSON, which holds the regions and their earlier labels.
    const char *json;
} descry_photo;

typedef struct {
    char text[1 << 16];
    size_t length;
} descry_list;

static descry_list descry_scenes, descry_labels, descry_regions;

// Gives up on this photo. The user is shown the cause.
static inline _Noreturn void descry_fail(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    exit(1);
}

static inline int descry_number(const char *json, const char *key) {
    const char *at = strstr(json, key);
    if (!at) descry_fail("the request is not about a photo");
    return atoi(at + strlen(key));
}

static inline descry_photo descry_read(void) {
    // A request is at most 448 by 448 pixels of five bytes, and its JSON.
    enum { room = 448 * 448 * 5 + (256 << 10) };
    char *message = malloc(room);
    if (!message) descry_fail("out of memory");
    size_t size = 0;
    for (ssize_t got; (got = read(STDIN_FILENO, message + size, room - size)) > 0;) size += got;
    char *end = memchr(message, '\n', size);
    if (!end) descry_fail("the request is cut short");
    *end++ = 0;
    descry_photo photo = {.width = descry_number(message, "\"width\":"), .height = descry_number(message, "\"height\":"), .json = message};
    size_t count = (size_t)photo.width * photo.height;
    if ((size_t)(message + size - end) < 5 * count) descry_fail("the request is cut short");
    photo.pixels = (const uint8_t *)end;
    photo.mask = photo.pixels + 3 * count;
    return photo;
}

// Returns a pixel's red, green and blue.
static inline const uint8_t *descry_rgb(const descry_photo *photo, int x, int y) {
    return photo->pixels + 3 * (y * photo->width + x);
}

// Returns the id of the region that a pixel lies in.
static inline int descry_region_at(const descry_photo *photo, int x, int y) {
    const uint8_t *id = photo->mask + 2 * (y * photo->width + x);
    return id[0] | id[1] << 8;
}

#define DESCRY_ADD(list, format, ...)                                                                                \
    do {                                                                                                             \
        size_t room = sizeof list.text - list.length;                                                                \
        size_t added = snprintf(list.text + list.length, room, "%s" format, list.length ? "," : "", __VA_ARGS__);    \
        if (added >= room) descry_fail("the reply is too long");                                                     \
        list.length += added;                                                                                        \
    } while (0)

// Scores the photo as a whole, from 0 to 1.
static inline void descry_scene(const char *concept, double score) {
    DESCRY_ADD(descry_scenes, "\"%s\":%.4f", concept, score);
}

// Gives one of the photo's regions a further label.
static inline void descry_label(int region, const char *concept, double score) {
    DESCRY_ADD(descry_labels, "{\"region\":%d,\"concept\":\"%s\",\"score\":%.4f}", region, concept, score);
}

// Adds a region. Its sides are fractions of the photo.
static inline void descry_region(const char *concept, double score, double left, double top, double right, double bottom) {
    DESCRY_ADD(descry_regions, "{\"concept\":\"%s\",\"score\":%.4f,\"box\":[%.4f,%.4f,%.4f,%.4f]}", concept, score, left, top, right, bottom);
}

static inline void descry_reply(void) {
    printf("{\"contract\":1,\"reply\":{\"scenes\":{%s},\"labels\":[%s],\"regions\":[%s]}}\n", descry_scenes.text, descry_labels.text, descry_regions.text);
}

#endif
