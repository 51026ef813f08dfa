/* ---- utf8.c: code points as bytes ---- */

LUCID_INLINE bool is_continuation(unsigned char byte) { return (byte & 0xc0) == 0x80; }
LUCID_INLINE int utf8_width(unsigned char first) { return first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4; }

LUCID_INLINE uint32_t utf8_decode(const unsigned char *bytes) {
    if (bytes[0] < 0x80) return bytes[0];
    int width = utf8_width(bytes[0]);
    uint32_t code = bytes[0] & (0x7fu >> width);
    for (int index = 1; index < width; index++) code = code << 6 | (bytes[index] & 0x3fu);
    return code;
}

/* Gives the width. */
static int utf8_encode(unsigned char *bytes, uint32_t code) {
    int width = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (int index = width - 1; index > 0; index--, code >>= 6) bytes[index] = (unsigned char)(0x80 | (code & 0x3f));
    bytes[0] = (unsigned char)(width == 1 ? code : 0xff00u >> width | code);
    return width;
}

/* How many of the bytes are known to be ASCII. It counts whole blocks, so a few more may be. */
LUCID_INLINE int64_t ascii_blocks(const unsigned char *bytes, int64_t size) {
    int64_t offset = 0;
    for (; offset + 32 <= size; offset += 32) {
        const unsigned char *block = bytes + offset;
        int64_t bits = load_word(block) | load_word(block + 8) | load_word(block + 16) | load_word(block + 24);
        if (((uint64_t)bits & UINT64_C(0x8080808080808080)) != 0) break;
    }
    return offset;
}

LUCID_INLINE int64_t utf8_length(const unsigned char *bytes, int64_t size) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    int64_t length = size, offset = 0;
    while (offset + 8 <= size) {
        offset += ascii_blocks(bytes + offset, size - offset);
        /* A continuation has its highest bit set and the next one clear. The product adds up one bit of each byte. */
        for (int64_t end = smaller(offset + 128, size); offset + 8 <= end; offset += 8) {
            uint64_t word = (uint64_t)load_word(bytes + offset);
            length -= (int64_t)((word >> 7 & ~word >> 6 & ones) * ones >> 56);
        }
    }
    for (; offset < size; offset++) length -= is_continuation(bytes[offset]);
    return length;
}

/* The width of the first code point or, if it is malformed, minus the number of bytes that could have begun one. */
static int utf8_check(const unsigned char *bytes, int64_t size) {
    unsigned char first = bytes[0];
    if (first < 0x80) return 1;
    if (first < 0xc2 || first > 0xf4) return -1;
    /* The second byte's range rules out overlong forms, surrogates, and what lies past U+10FFFF. */
    unsigned char lowest = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
    unsigned char highest = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
    if (size < 2 || bytes[1] < lowest || bytes[1] > highest) return -1;
    int width = utf8_width(first);
    for (int index = 2; index < width; index++) {
        if (index == size || !is_continuation(bytes[index])) return -index;
    }
    return width;
}
