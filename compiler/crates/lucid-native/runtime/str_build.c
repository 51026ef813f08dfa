/* ---- str_build.c: new strings out of others ---- */

/* Gives the end of what it wrote. */
LUCID_INLINE unsigned char *put_bytes(unsigned char *out, const void *bytes, int64_t size) {
    const unsigned char *from = bytes;
    /* Most pieces are short. Two moves that may overlap copy one without a call. */
    if (size == 1) {
        out[0] = from[0];
    } else if (size > 16) {
        memcpy(out, from, (size_t)size);
    } else if (size >= 8) {
        memcpy(out, from, 8);
        memcpy(out + size - 8, from + size - 8, 8);
    } else if (size >= 4) {
        memcpy(out, from, 4);
        memcpy(out + size - 4, from + size - 4, 4);
    } else if (size > 1) {
        memcpy(out, from, 2);
        out[size - 1] = from[size - 1];
    }
    return out + size;
}

LUCID_INLINE unsigned char *put_str(unsigned char *out, lucid_str *text) {
    return put_bytes(out, bytes_of(text), text->size);
}

/* Repeats the first `once > 0` bytes until there are `size`. */
static void fill_by_doubling(unsigned char *bytes, int64_t once, int64_t size) {
    for (int64_t done = once; done < size; done *= 2) memcpy(bytes + done, bytes, (size_t)smaller(done, size - done));
}

/* As `put_str`, with free use of all the room up to `end`. A string's bytes fill whole words, so a short one is one
 * move. */
LUCID_INLINE unsigned char *put_part(unsigned char *out, const unsigned char *end, lucid_str *text) {
    if ((uint64_t)text->size - 1 >= 8 || end - out < 8) return put_str(out, text);
    memcpy(out, bytes_of(text), 8);
    return out + text->size;
}

static lucid_str *join_parts(lucid_context *context, lucid_str *separator, const unsigned char *parts, int64_t count) {
    if (count <= 1) return retain_str(count == 0 ? context->empty_str : load_pointer(parts));
    int64_t size = checked_product(context, count - 1, separator->size), length = (count - 1) * separator->length;
    for (int64_t index = 0; index < count; index++) {
        lucid_str *part = load_pointer(parts + index * 8);
        size += part->size;
        length += part->length;
        if (size > LUCID_LARGEST_SIZE) lucid_out_of_memory(context);
    }
    lucid_str *joined = new_str(context, size, length);
    unsigned char *end = bytes_of(joined) + round_to_words(size), *out = bytes_of(joined);
    for (int64_t index = 0; index < count; index++) {
        if (separator->size > 0 && index > 0) out = put_part(out, end, separator);
        out = put_part(out, end, load_pointer(parts + index * 8));
    }
    return finish_str(context, joined);
}

lucid_str *lucid_str_concat_all(lucid_context *context, const void *parts, int64_t count) {
    return join_parts(context, context->empty_str, parts, count);
}

lucid_str *lucid_str_join(lucid_context *context, lucid_str *separator, lucid_list *parts) {
    return join_parts(context, separator, parts->items, parts->length);
}

static lucid_str *concatenate(lucid_context *context, uint32_t info, lucid_str *a, lucid_str *b) {
    if (a->size == 0 || b->size == 0) return retain_str(a->size == 0 ? b : a);
    lucid_str *both = new_text(context, info, a->size + b->size, a->length + b->length);
    put_str(put_str(bytes_of(both), a), b);
    return both;
}

lucid_str *lucid_str_concat(lucid_context *context, lucid_str *a, lucid_str *b) {
    return concatenate(context, context->str_info, a, b);
}

/* A long text that grows by appending gets its pages this many bytes at a time, and a huge one asks for huge pages. */
enum { APPEND_STEP = 1 << 19, HUGE_TEXT = 1 << 23 };

/* Gives where the piece's bytes go. */
LUCID_INLINE unsigned char *lengthen(lucid_str *text, lucid_str *piece) {
    unsigned char *end = bytes_of(text) + text->size;
    text->size += piece->size;
    text->hash = 0;
    return end;
}

LUCID_NOINLINE static lucid_str *append_in_place(lucid_str *text, lucid_str *piece) {
    put_str(lengthen(text, piece), piece);
    text->length += piece->length;
    return text;
}

LUCID_NOINLINE static lucid_str *append_elsewhere(lucid_context *context, lucid_str *text, lucid_str *piece) {
    if (text->header.count > 1 || text == piece || text->size == 0) {
        lucid_str *both = concatenate(context, context->str_info | LUCID_ROOMY, text, piece);
        release_str(context, text);
        return both;
    }
    int64_t block_size = str_block_size(text->size, (text->header.info & LUCID_ROOMY) != 0);
    int64_t grown = str_block_size(text->size + piece->size, true), used = (int64_t)sizeof *text + text->size;
    if (grown != block_size) text = reallocate(context, text, block_size, grown);
    if (grown != block_size && grown >= HUGE_TEXT) lucid_system_expect_filling(text, grown);
    text->header.info |= LUCID_ROOMY;
    if (used >= APPEND_STEP && grown - used >= APPEND_STEP)
        lucid_system_expect_use((unsigned char *)text + used, APPEND_STEP);
    return append_in_place(text, piece);
}

lucid_str *lucid_str_append(lucid_context *context, lucid_str *text, lucid_str *piece) {
    /* The last byte stays in a roomy block as long as its offset gains no higher bit, and in its step likewise. */
    int64_t last = (int64_t)sizeof *text + text->size - 1, bound = smaller(last, APPEND_STEP);
    bool is_roomy = (text->header.info & LUCID_ROOMY) != 0;
    if (LUCID_LIKELY(is_roomy && (uint64_t)piece->size - 1 < 16 && (last ^ (last + 16)) < bound && text != piece &&
                     text->header.count == 1)) {
        /* A string's bytes fill whole words, so these moves need no branch on how many there are. */
        int64_t second = (piece->size - 1) & 8;
        unsigned char *end = lengthen(text, piece);
        memcpy(end, bytes_of(piece), 8);
        memcpy(end + second, bytes_of(piece) + second, 8);
        text->length += piece->length;
        return text;
    }
    bool fits = is_roomy && (last ^ (last + piece->size)) < bound;
    bool is_own = text->header.count == 1 && text != piece;
    return fits && is_own ? append_in_place(text, piece) : append_elsewhere(context, text, piece);
}

lucid_str *lucid_str_repeat(lucid_context *context, lucid_str *text, int64_t count) {
    if (count == 1) return retain_str(text);
    int64_t size = checked_product(context, count, text->size);
    if (size == 0) return retain_str(context->empty_str);
    lucid_str *repeated = new_str(context, size, count * text->length);
    put_str(bytes_of(repeated), text);
    fill_by_doubling(bytes_of(repeated), text->size, size);
    return repeated;
}

lucid_str *lucid_str_reverse(lucid_context *context, lucid_str *text) {
    if (text->length <= 1) return retain_str(text);
    lucid_str *reversed = new_str(context, text->size, text->length);
    const unsigned char *bytes = bytes_of(text);
    for (int64_t offset = 0, width; offset < text->size; offset += width) {
        width = utf8_width(bytes[offset]);
        put_bytes(bytes_of(reversed) + text->size - offset - width, bytes + offset, width);
    }
    return reversed;
}

/* Flips the case of the 26 letters from `first`. */
static lucid_str *flip_ascii_case(lucid_context *context, lucid_str *text, unsigned char first) {
    int64_t size = text->size;
    lucid_str *flipped = new_str(context, size, text->length);
    const unsigned char *bytes = bytes_of(text);
    unsigned char *out = bytes_of(flipped);
    for (int64_t offset = 0; offset < size; offset++) {
        out[offset] = (unsigned char)(bytes[offset] ^ ((unsigned char)(bytes[offset] - first) < 26 ? 0x20 : 0));
    }
    return finish_str(context, flipped);
}

lucid_str *lucid_str_ascii_upper(lucid_context *context, lucid_str *text) {
    return flip_ascii_case(context, text, 'a');
}
lucid_str *lucid_str_ascii_lower(lucid_context *context, lucid_str *text) {
    return flip_ascii_case(context, text, 'A');
}
