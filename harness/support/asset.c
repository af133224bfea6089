#include "harness/support/asset.h"

#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <stdlib.h>
#include <zstd.h>

struct packed_asset {
    const char *name;
    const void *frame;
    size_t frame_size;
};

// The Makefile assembles this table. A NULL name ends it.
extern const struct packed_asset packed_assets[];

static struct bytes unpack(const struct packed_asset *asset) {
    size_t size = ZSTD_getFrameContentSize(asset->frame, asset->frame_size);
    struct bytes bytes = {allocate(size + 1, 1), size};
    if (ZSTD_decompress(bytes.data, size, asset->frame, asset->frame_size) != size)
        exit(fail_with(STATUS_UNAVAILABLE, "built-in %s is damaged: reinstall halfmark",
                       asset->name));
    return bytes;
}

struct bytes asset_read(const char *name_format, ...) {
    va_list arguments;
    va_start(arguments, name_format);
    char *name = text_vformat(name_format, arguments);
    va_end(arguments);
    const struct packed_asset *asset = packed_assets;
    while (asset->name && !text_equal(asset->name, name))
        asset++;
    free(name);
    return asset->name ? unpack(asset) : (struct bytes){0};
}

const char *asset_name(size_t index) {
    return packed_assets[index].name;
}
