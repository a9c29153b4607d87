// A WebAssembly plugin in C. It finds pairs of black or white bars on opposite
// sides of a photo, and makes each bar a region.
#include <stdbool.h>

#include "descry.h"

// Compression leaves a bar this far from pure black or white.
enum { tolerance = 20 };

// The share of a row or column that is not of the given shade.
static double unlike(const descry_photo *photo, bool row, int line, int shade) {
    int length = row ? photo->width : photo->height, others = 0, samples = 0;
    for (int at = 0; at < length; at += 3, samples++) {
        const uint8_t *rgb = row ? descry_rgb(photo, at, line) : descry_rgb(photo, line, at);
        others += abs(rgb[0] - shade) > tolerance || abs(rgb[1] - shade) > tolerance || abs(rgb[2] - shade) > tolerance;
    }
    return (double)others / samples;
}

// The thickness of the bar at one side, as a share of the photo. A bar ends in a straight edge, which a night sky does not.
static double bar(const descry_photo *photo, bool rows, bool far_side, int shade) {
    int lines = rows ? photo->height : photo->width, first = far_side ? lines - 1 : 0, step = far_side ? -1 : 1;
    int thickness = 0;
    while (thickness < lines / 3 && unlike(photo, rows, first + step * thickness, shade) < 0.02) thickness++;
    if (thickness < 2 || unlike(photo, rows, first + step * (thickness + 1), shade) < 0.4) return 0;
    return (double)thickness / lines;
}

static bool find_pair(const descry_photo *photo, bool rows, int shade) {
    const double thinnest = 0.015, score = 0.95;
    double near = bar(photo, rows, false, shade), far = bar(photo, rows, true, shade);
    if (near < thinnest || far < thinnest) return false;
    descry_region("margin", score, 0, 0, rows ? 1 : near, rows ? near : 1);
    descry_region("margin", score, rows ? 0 : 1 - far, rows ? 1 - far : 0, 1, 1);
    return true;
}

int main(void) {
    descry_photo photo = descry_read();
    bool found = false;
    for (int shade = 0; shade <= 255; shade += 255) {
        found |= find_pair(&photo, true, shade);
        found |= find_pair(&photo, false, shade);
    }
    if (found) descry_scene("letterboxed", 0.95);
    descry_reply();
}
