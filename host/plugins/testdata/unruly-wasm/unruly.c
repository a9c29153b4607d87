// Misbehaves in a way that the photo's width chooses. It calls any other photo tamed, if it finds itself shut in.
#include <math.h>
#include <wasi/api.h>

#include "descry.h"

extern char **environ;
static char noise[1 << 16];
static volatile int forever = 1;

static int descend(int depth) { return forever ? descend(depth + 1) * 3 + forever : depth; }

__attribute__((disable_tail_calls)) static int branch(int depth) { return depth ? (branch(depth - 1) ^ forever) - branch(depth - 1) : forever; }

static void exhaust(void) {
    while (__builtin_wasm_memory_grow(0, 512) != (size_t)-1) continue;
    while (__builtin_wasm_memory_grow(0, 1) != (size_t)-1) continue;
    fprintf(stderr, "out of memory at %zu MiB\n", __builtin_wasm_memory_size(0) / 16);
    abort();
}

int main(void) {
    descry_photo photo = descry_read();
    switch (photo.width) {
    case 99: return branch(99);
    case 101: while (forever) continue;
    case 102: exhaust();
    case 103: __builtin_trap();
    case 104: while (forever) write(STDOUT_FILENO, noise, sizeof noise);
    case 105: descry_scene("tamed", NAN); break;
    case 106: descry_label(9999, "tamed", 1); break;
    case 107: return descend(0);
    case 108: descry_scene("person", 1); break;
    case 109: while (forever) write(STDERR_FILENO, noise, sizeof noise);
    }
    __wasi_prestat_t folder;
    __wasi_fdstat_t stream;
    descry_scene("tamed", !environ[0] && __wasi_fd_prestat_get(3, &folder) != 0 && __wasi_fd_fdstat_get(3, &stream) != 0);
    descry_reply();
}
